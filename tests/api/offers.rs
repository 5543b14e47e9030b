//! Offers from loot tables.

use reward_plugin::{offer::Choice, prelude::*};

use crate::{game::Game, sample::text};

const ABCD: &str = r#"[(weight: 1, drop: Item("a")), (weight: 1, drop: Item("b")), (weight: 1, drop: Item("c")), (weight: 1, drop: Item("d"))]"#;

fn offering(node: &str, more: &str) -> Game {
    let mut game = Game::with_sections(&format!(r#"loot: {{"t": {node}}}, {more}"#));
    game.send(OpenOffer::table(game.hero, "t"));
    game.grants();
    game
}

fn choices(game: &Game) -> Vec<String> {
    game.offer().1.iter().map(ToString::to_string).collect()
}

#[test]
fn each_top_level_pick_is_one_choice_and_only_the_picked_one_is_paid() {
    let pair = r#"[(weight: 1, drop: All([Item("a"), Exp(2)]))]"#;
    let mut game = offering(
        &format!(
            r#"All([Distinct(1, {pair}), Repeat(2, OneOf({pair})), Chance(0, Item("b")), Heal(1)])"#
        ),
        "",
    );
    assert_eq!(
        choices(&game),
        ["a and 2 exp", "a and 2 exp", "a and 2 exp", "heal 1"]
    );
    game.send(PickChoice::new(game.offer().0, 1));
    assert_eq!(text(&game.grants()), ["a", "2 exp"]);
    assert_eq!(game.get::<History>().picked().get("a"), 1);
}

#[test]
fn a_second_offer_waits_its_turn() {
    let mut game = offering(r#"Custom("n", (min: 1, per: {"n": 1}))"#, "");
    game.send(OpenOffer::table(game.hero, "t").with_vars(Vars::new().with("n", 4)));
    assert_eq!(
        (
            choices(&game),
            game.resource::<Run>().offers_waiting("looter")
        ),
        (vec!["n".into()], 1)
    );
    game.send(SkipOffer::new(game.offer().0));
    assert_eq!(choices(&game), ["5 x n"]);
}

#[test]
fn an_upgrade_with_one_rank_left_cannot_be_taken_from_two_level_ups() {
    let rest =
        r#"levels: (costs: [1, 1], gives: Offer("t")), offers: (fallback: Currency("gold", 9))"#;
    for (entry, curios) in [
        (r#"when: AtMost("picked:x", 0),"#, ""),
        ("limit: 1,", ""),
        ("", r#"curios: {"x": (max_rank: 1)}"#),
    ] {
        let mut game = Game::with_sections(&format!(
            r#"loot: {{"t": Distinct(3, [(weight: 1, {entry} drop: Curio("x"))])}}, {rest}, {curios}"#
        ));
        game.give(Reward::exp(2));
        game.send(PickChoice::new(game.offer().0, 0));
        assert_eq!(text(&game.grants()), ["x", "9 gold"]);
        assert!(game.offer_of(game.hero).is_none());
    }
}

#[test]
fn a_choice_that_is_not_picked_gives_its_limit_back() {
    let mut game = offering(
        r#"Distinct(2, [(weight: 1, limit: 1, drop: Item("a")), (weight: 1, limit: 1, drop: Item("b"))])"#,
        "",
    );
    game.give(Reward::currency("rerolls", 1));
    game.send(RerollOffer::new(game.offer().0));
    assert_eq!(choices(&game), ["a", "b"]);
    game.send(PickChoice::new(game.offer().0, 0));
    game.send(OpenOffer::table(game.hero, "t"));
    assert_eq!(choices(&game), ["b"]);
}

#[test]
fn banishing_costs_its_currency_replaces_the_choice_and_ends_in_the_fallback() {
    let mut game = offering(
        &format!("Distinct(3, {ABCD})"),
        r#"offers: (banish: "seals", fallbacks: {"t": Exp(1)})"#,
    );
    let offer = game.offer().0;
    let before = choices(&game);
    game.send(BanishChoice::new(offer, 1));
    assert!(matches!(
        game.refusals()[..],
        [Refusal::CannotAfford { .. }]
    ));
    game.give(Reward::currency("seals", 4));
    game.send(BanishChoice::new(offer, 1));
    let after = choices(&game);
    assert!(after[0] == before[0] && after[2] == before[2] && !before.contains(&after[1]));
    (0..3).for_each(|_| game.send(BanishChoice::new(offer, 0)));
    assert_eq!(text(&game.grants()), ["1 exp"]);
    assert!(game.offer_of(game.hero).is_none());
}

#[test]
fn a_fallback_that_gives_an_empty_offer_does_not_go_round_for_ever() {
    let mut game =
        Game::with_sections(r#"loot: {"t": Nothing}, offers: (fallback: Repeat(2, Offer("t")))"#);
    game.watch::<OfferEmpty>();
    game.send(OpenOffer::table(game.hero, "t"));
    assert_eq!(game.take::<OfferEmpty>().len(), 3);
}

#[test]
fn an_offer_from_an_unknown_table_is_refused_with_the_nearest_name() {
    let mut game = Game::dungeon();
    game.send(OpenOffer::table(game.hero, "relics"));
    assert_eq!(
        game.refusals()[0].to_string(),
        "the tables have no table `relics`; did you mean `relic`?"
    );
}

#[test]
fn a_choice_always_has_a_first_reward_even_from_a_damaged_save() {
    let game = offering("OneOf([(weight: 1, drop: All([Exp(2), Heal(1)]))])", "");
    let choice = &game.offer().1[0];
    assert_eq!(*choice.reward(), Reward::exp(2));

    let saved = ron::to_string(choice).unwrap();
    assert_eq!(ron::from_str::<Choice>(&saved).as_ref(), Ok(choice));
    let damaged = saved.replace(&ron::to_string(&choice.rewards).unwrap(), "[]");
    let error = ron::from_str::<Choice>(&damaged).unwrap_err();
    assert!(error.to_string().contains("at least one reward"), "{error}");
}
