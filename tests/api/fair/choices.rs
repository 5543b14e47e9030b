//! A choice is a real choice.

use reward_plugin::prelude::*;

use super::{refusal, reload};
use crate::game::{Game, tables};

const CATALOG: &str = r#"
    currencies: {"gold": (), "rerolls": (start: 1000), "gems": (start: 5, max: 5)},
    stats: {"max_hp": (base: 100), "luck": (base: 3, max: 3)},
    curios: {"ward": (max_rank: 1), "fury": (max_rank: 1), "rage": ()}"#;

/// A hero at full health, with `ward` at its highest rank.
fn game(sections: &str) -> Game {
    let mut game = Game::with_sections(&format!("{CATALOG}, {sections}"));
    game.give(Reward::curio("ward"));
    game
}

/// Entries of weight 1 for these drops.
fn list(drops: &[&str]) -> String {
    let entries = drops.iter().map(|it| format!("(weight: 1, drop: {it}),"));
    format!("[{}]", entries.collect::<String>())
}

fn items(ids: &str) -> String {
    let drops: Vec<_> = ids.chars().map(|id| format!(r#"Item("{id}")"#)).collect();
    list(&drops.iter().map(String::as_str).collect::<Vec<_>>())
}

fn shown(game: &Game) -> Vec<String> {
    game.offer().1.iter().map(ToString::to_string).collect()
}

fn open(game: &mut Game) -> Vec<String> {
    game.send(OpenOffer::table(game.hero, "t"));
    shown(game)
}

/// The choices of many offers from `t`, each of which is skipped.
fn many_offers(game: &mut Game) -> Vec<Vec<String>> {
    let offer = |_| {
        let shown = open(game);
        game.send(SkipOffer::new(game.offer().0));
        shown
    };
    (0..60).map(offer).collect()
}

#[test]
fn an_entry_without_effect_is_left_out_however_deep_that_sits() {
    for futile in [
        r#"All([Curio("ward"), Heal(1)])"#,
        r#"All([Item("pie"), Table("ward")])"#,
        r#"Table("ward")"#,
        r#"Chance(0.5, Shuffle(Repeat(2, Table("ward"))))"#,
        r#"With({"n": 1}, If(AtLeast("n", 1), Curio("ward"), Item("pie")))"#,
        r#"OneOf([(weight: 1, when: Flag("never"), drop: Item("pie"))])"#,
        r#"All([StatPercent("luck", 50), Stat("luck", 1)])"#,
        r#"Currency("gems", (min: 1, max: 3))"#,
    ] {
        let entries = list(&[futile, r#"Item("a")"#, r#"Item("b")"#]);
        for node in [
            format!("Distinct(2, {entries})"),
            format!("Unique(Repeat(2, OneOf({entries})))"),
        ] {
            let mut game = game(&format!(r#"loot: {{"ward": Curio("ward"), "t": {node}}}"#));
            for mut choices in many_offers(&mut game) {
                choices.sort();
                assert_eq!(choices, ["a", "b"], "{node}");
            }
        }
    }
}

#[test]
fn a_trace_and_the_odds_of_the_choices_say_what_is_left_out() {
    let entries = list(&[r#"Table("ward")"#, r#"Item("a")"#, r#"Item("b")"#]);
    let sections = format!(r#"{CATALOG}, loot: {{"ward": Curio("ward"), "t": OneOf({entries})}}"#);
    let mut game = Game::new(RewardPlugin::new(tables(&sections)).with_traces());
    game.give(Reward::curio("ward"));
    let hero = game.hero;
    let odds = move |rewards: Rewards| rewards.of(hero).unwrap().choice_odds("t").unwrap();
    let system = game.world().register_system(odds);
    let odds = game.world().run_system(system).unwrap();
    assert!(odds.is_exact() && odds.drops.len() == 2);
    assert_eq!(odds.chance(Subject::item("a")), 0.5);

    open(&mut game);
    game.send(PickChoice::new(game.offer().0, 0));
    let trace = game.take::<Granted>()[1].trace.clone().unwrap().to_string();
    assert!(
        trace.contains("left out table ward: it would have no effect"),
        "{trace}"
    );
}

#[test]
fn an_offer_fills_up_while_any_candidate_is_left() {
    let tiers = list(&[r#"Table("common")"#, r#"Table("rare")"#]);
    let pity = r#"Pity(id: "p", rule: Hard(chance: 0.5, at: 9), hit: Table("rare"), miss: Table("common"))"#;
    let rare = r#"Table("rare")"#;
    let picks = list(&[rare, rare, rare, r#"Table("common")"#, r#"Item("x")"#]);
    for rare in [
        r#"(weight: 1, drop: Curio("ward"))"#,
        r#"(weight: 1, drop: Curio("fury"))"#,
        r#"(weight: 1, limit: 1, drop: Item("crown"))"#,
    ] {
        for (node, size) in [
            (format!("Unique(Repeat(3, OneOf({tiers})))"), 3),
            (format!("Unique(Repeat(3, {pity}))"), 3),
            (format!("Unique(Distinct(2, {picks}))"), 2),
        ] {
            let mut game = game(&format!(
                r#"loot: {{"common": OneOf({}), "rare": OneOf([{rare}]), "t": {node}}}"#,
                items("abcd")
            ));
            let offers = many_offers(&mut game);
            assert!(
                offers.iter().all(|it| it.len() == size),
                "{node} with {rare}"
            );
        }
    }
}

#[test]
fn a_stale_choice_is_refused_and_the_offer_stays() {
    let mut game = game(r#"loot: {"t": All([Curio("fury"), Stat("luck", 1), Item("a")])}"#);
    game.give(Reward::stat("luck", -1));
    assert_eq!(open(&mut game), ["fury", "+1 luck", "a"]);
    game.give(Reward::curio("fury"));
    game.give(Reward::stat("luck", 1));
    let offer = game.offer().0;
    let reason = refusal(&mut game, PickChoice::new(offer, 0));
    assert_eq!(reason, Refusal::HighestRank("fury".into()));
    assert_eq!(
        refusal(&mut game, PickChoice::new(offer, 1)),
        Refusal::NoEffect
    );
    game.send(PickChoice::new(offer, 2));
    assert_eq!(game.grants(), [Reward::item("a", 1)]);
}

#[test]
fn banishing_a_choice_takes_its_whole_entry() {
    let fury = list(&[r#"Curio("fury")"#]);
    for gift in [r#"Curio("fury")"#.to_owned(), format!("OneOf({fury})")] {
        let bargain = format!(r#"All([{gift}, Stat("max_hp", -5)])"#);
        for node in [
            format!("Distinct(2, {})", list(&[&bargain, r#"Item("a")"#])),
            format!(r#"All([Chance(1, {bargain}), Item("a")])"#),
        ] {
            let mut game = game(&format!(r#"loot: {{"t": {node}}}"#));
            assert_eq!(open(&mut game), ["fury and -5 max_hp", "a"]);
            game.send(BanishChoice::new(game.offer().0, 0));
            assert_eq!(shown(&game), ["a"]);
            game.send(SkipOffer::new(game.offer().0));
            assert_eq!(open(&mut game), ["a"]);
        }
    }
}

const TOKENS: &str = r#"tokens: (offer_size: 2, tiers: {"common": 9}, kinds: {
    "luck": (gives: Stat("luck"), tokens: {"common": (count: 6, value: 1)}),
    "gold": (gives: Currency("gold"), tokens: {"common": (count: 3, value: 1)})})"#;

#[test]
fn tokens_without_effect_are_left_out_of_an_offer_and_of_its_odds() {
    let mut game = game(TOKENS);
    let hero = game.hero;
    let odds = move |rewards: Rewards| rewards.of(hero).unwrap().offer_odds().unwrap();
    let system = game.world().register_system(odds);
    let odds = game.world().run_system(system).unwrap();
    assert_eq!((odds.kind("luck"), odds.kind("gold")), (0.0, 1.0));
    game.send(OpenOffer::tokens(hero));
    assert_eq!(shown(&game), ["1 gold", "1 gold"]);
    let reroll = RerollOffer::new(game.offer().0);
    assert_eq!(refusal(&mut game, reroll), Refusal::NothingElseToShow);
}

#[test]
fn a_reroll_is_refused_only_if_nothing_else_could_show() {
    let a = r#"Item("a")"#;
    for (node, is_refused) in [
        (format!("Distinct(3, {})", items("abc")), true),
        (format!("Unique(Repeat(2, OneOf({})))", items("ab")), true),
        (format!("OneOf({})", list(&[a, r#"Curio("ward")"#])), true),
        (
            r#"OneOf([(weight: 1, limit: 1, drop: Item("a"))])"#.into(),
            true,
        ),
        (format!("Distinct(3, {})", items("abcd")), false),
        (
            format!(r#"OneOf([(weight: 999, drop: {a}), (weight: 1, drop: Item("b"))])"#),
            false,
        ),
        (r#"Currency("gold", (min: 1, max: 2))"#.into(), false),
    ] {
        let mut game = game(&format!(r#"loot: {{"t": {node}}}"#));
        open(&mut game);
        let reroll = RerollOffer::new(game.offer().0);
        if is_refused {
            assert_eq!(
                refusal(&mut game, reroll),
                Refusal::NothingElseToShow,
                "{node}"
            );
        } else {
            (0..20).for_each(|_| game.send(reroll.clone()));
            assert_eq!(game.get::<Wallet>().get("rerolls"), 980, "{node}");
        }
    }
}

#[test]
fn a_table_can_ask_that_a_reroll_show_as_much_that_is_new_as_there_is() {
    for (ids, new) in [("abcdef", 3), ("abcd", 1)] {
        let mut game = game(&format!(
            r#"offers: (reroll_shows_new: true), loot: {{"t": Distinct(3, {})}}"#,
            items(ids)
        ));
        let mut old = open(&mut game);
        for _ in 0..20 {
            game.send(RerollOffer::new(game.offer().0));
            let now = shown(&game);
            let others = now.iter().filter(|it| !old.contains(it)).count();
            assert_eq!((now.len(), others), (3, new));
            old = now;
        }
    }
}

const BOOSTED: &str = r#"offers: (fallback: Currency("gold", (min: 0, per: {"boost": 1}))), loot: {
    "boss": With({"boost": 1, "far": 2}, With({"boost": 5}, Offer("t"))),
    "empty": With({"boost": 7}, Offer("none")),
    "none": Curio("ward"),
    "t": All([
        Item("a", (min: 0, per: {"boost": 1, "far": 10, "own": 100})),
        Item("b", (min: 0, per: {"monster:level": 1})),
        Currency("gold", (min: 1, max: 9)),
    ])}"#;

#[test]
fn an_offer_from_a_kill_keeps_its_variables_through_a_pickup_rerolls_and_saves() {
    for pickups in [vec![], vec![RewardKind::Offer]] {
        let plugin = RewardPlugin::new(tables(&format!("{CATALOG}, {BOOSTED}")));
        let mut game = Game::new(plugin.with_pickups(pickups));
        game.kill((
            Monster::new(9).with_loot("boss"),
            Vars::new().with("own", 3),
        ));
        reload(&mut game);
        for pickup in game.all::<Pickup>() {
            game.send(Collect::new(pickup, game.hero));
        }
        assert_eq!(game.grants(), [Reward::offer("t")]);
        for _ in 0..2 {
            assert_eq!(shown(&game)[..2], ["325 x a", "9 x b"]);
            reload(&mut game);
            game.send(RerollOffer::new(game.offer().0));
        }
        assert_eq!(game.refusals(), []);
    }
}

#[test]
fn an_offer_in_a_filled_chest_and_the_fallback_of_an_empty_one_keep_theirs_too() {
    let mut game = game(BOOSTED);
    let chest = game.spawn(Chest::new("boss"));
    game.send(FillChest::new(chest, game.hero));
    reload(&mut game);
    game.send(OpenChest::new(chest, game.hero));
    assert_eq!(shown(&game)[0], "25 x a");
    game.send(SkipOffer::new(game.offer().0));
    game.send(RollTable::new("empty").granted_to(game.hero));
    assert_eq!(game.gold(), 7);
}
