//! Nobody pays for nothing.

use bevy::prelude::*;
use reward_plugin::{
    gear::{ReforgeGear, SellGear},
    prelude::*,
    service::ServiceUsed,
};

use super::refusal;
use crate::game::Game;

/// A hero with 100 gold and all 5 gems, one rank of `ward` short of its highest, and `hero` at its.
fn game(sections: &str) -> Game {
    let mut game = Game::with_sections(&format!(
        r#"currencies: {{"gold": (start: 100), "gems": (start: 5, max: 5)}},
        stats: {{"max_hp": (base: 20), "luck": (base: 3, max: 3), "haggling": ()}},
        curios: {{"hero": (max_rank: 1), "ward": (max_rank: 2), "axe": (), "bow": ()}},
        levels: (last: 1), {sections}"#
    ));
    game.give(Reward::curio("hero"));
    game.give(Reward::curio("ward"));
    game
}

fn at_service(option: &str) -> (Game, UseService) {
    let mut game = game(&format!(
        r#"services: {{"service": (price: 2, options: {{"use": ({option})}})}},
        loot: {{"relic": Curio("hero"), "axe": Curio("axe"),
            "gated": If(AtLeast("n", 1), Curio("axe"))}}"#
    ));
    let request = UseService::new(game.spawn(Service::default()), game.hero);
    (game, request)
}

fn at_shop(stock: &str, key: &str, terms: &str) -> (Game, Buy) {
    let mut game = game(&format!(
        r#"shops: {{"shop": (stock: {stock}, prices: {{"{key}": 1}}, {terms})}},
        loot: {{"relic": Curio("hero")}}"#
    ));
    let shop = game.spawn(Shop::default());
    game.send(StockShop::new(shop, game.hero));
    let request = Buy::new(game.wares(shop)[0].0, game.hero);
    (game, request)
}

#[test]
fn a_ware_that_does_not_fit_whole_or_would_do_nothing_is_refused() {
    for (stock, key, reason) in [
        ("Heal(5)", "heal", Refusal::FullHealth),
        ("HealPercent(50)", "heal_percent", Refusal::FullHealth),
        (
            r#"Curio("ward", 3)"#,
            "ward",
            Refusal::HighestRank("ward".into()),
        ),
        (
            r#"Currency("gems", 1)"#,
            "gems",
            Refusal::FullWallet("gems".into()),
        ),
        (r#"Stat("luck", 1)"#, "luck", Refusal::NoEffect),
        ("Exp(5)", "exp", Refusal::NoEffect),
        (r#"Offer("relic")"#, "relic", Refusal::NoEffect),
    ] {
        let (mut game, buy) = at_shop(stock, key, "");
        assert_eq!(refusal(&mut game, buy), reason, "{stock}");
    }
}

#[test]
fn a_currency_is_sold_only_whole_and_a_heal_to_anyone_who_is_hurt_and_alive() {
    let (mut game, buy) = at_shop(r#"Currency("gems", 2)"#, "gems", "");
    let spend = Spend::new(game.hero, Reward::currency("gems", 1));
    game.send(spend.clone());
    assert_eq!(
        refusal(&mut game, buy.clone()),
        Refusal::FullWallet("gems".into())
    );
    game.send(spend);
    game.send(buy);
    assert_eq!(game.grants(), [Reward::currency("gems", 2)]);

    let (mut game, buy) = at_shop("Heal(5)", "heal", "");
    game.hurt(20);
    assert_eq!(refusal(&mut game, buy.clone()), Refusal::NoEffect);
    game.give(Reward::heal(19));
    game.send(buy);
    assert_eq!(game.grants(), [Reward::heal(1)]);
}

#[test]
fn only_a_whole_discount_or_sale_makes_a_ware_free() {
    for (percent, price) in [(1, 1), (99, 1), (100, 0)] {
        let (mut game, buy) = at_shop(r#"Item("pie")"#, "pie", r#"discount: "haggling""#);
        game.give(Reward::stat("haggling", percent));
        game.send(buy);
        assert_eq!(game.gold(), 100 - price);

        let sale = format!("sale: (percent: {percent})");
        let (mut game, buy) = at_shop(r#"Item("pie")"#, "pie", &sale);
        game.send(buy);
        assert_eq!(game.gold(), 100 - price);
    }
}

#[test]
fn a_service_is_refused_if_a_sure_drop_does_not_fit_or_no_roll_could_do_anything() {
    for gives in [
        r#"All([Curio("hero"), Currency("gems", 1)])"#,
        r#"All([Stat("luck", 1), Heal(3), Exp(1)])"#,
        r#"All([Item("pie"), Table("relic")])"#,
        r#"Repeat(2, Curio("ward"))"#,
        r#"With({"n": 2}, Curio("ward", (min: 0, max: 5, per: {"n": 1})))"#,
        r#"Chance(0.5, Curio("hero"))"#,
        r#"OneOf([(weight: 1, drop: Curio("hero")), (weight: 1, drop: Heal(1))])"#,
        r#"OneOf([(weight: 1, when: Flag("never"), drop: Item("pie"))])"#,
        r#"Offer("relic")"#,
        r#"With({"n": 0}, Offer("gated"))"#,
    ] {
        let (mut game, request) = at_service(&format!("gives: {gives}"));
        refusal(&mut game, request);
    }
}

#[test]
fn a_service_serves_if_it_may_do_anything_or_leaves_that_to_the_game() {
    for gives in [
        "Nothing",
        r#"Custom("wish")"#,
        r#"AddCounter("prayers", 1)"#,
        r#"All([Heal(3), Item("pie")])"#,
        r#"Offer("axe")"#,
        r#"With({"n": 1}, Offer("gated"))"#,
        r#"With({"n": (min: 0, max: 1)}, Offer("gated"))"#,
    ] {
        let (mut game, request) = at_service(&format!("gives: {gives}"));
        game.send(request);
        assert_eq!((game.refusals(), game.gold()), (vec![], 98), "{gives}");
    }
}

#[test]
fn a_service_that_gives_by_chance_is_never_judged_by_its_roll() {
    for other in [r#"Table("relic")"#, "Heal(1)", r#"Currency("gems", 1)"#] {
        let (mut game, request) = at_service(&format!(
            r#"gives: OneOf([(weight: 1, drop: {other}), (weight: 1, drop: Item("pie"))])"#
        ));
        (0..40).for_each(|_| game.send(request.clone()));
        assert_eq!((game.refusals(), game.gold()), (vec![], 20), "{other}");
        assert!((1..40).contains(&game.get::<Inventory>().count("pie")));
    }
}

#[test]
fn a_gamble_for_one_curio_serves_again_once_that_is_lost() {
    let (mut game, request) = at_service(r#"gives: Chance(0.5, Curio("hero"))"#);
    for _ in 0..5 {
        game.send(Spend::new(game.hero, Reward::curio("hero")));
        while !game.get::<Curios>().has("hero") {
            game.send(request.clone());
            assert_eq!(game.refusals(), []);
        }
        assert_eq!(
            refusal(&mut game, request.clone()),
            Refusal::HighestRank("hero".into())
        );
    }
}

#[test]
fn a_piece_is_not_sold_into_a_full_wallet_nor_reforged_without_affixes() {
    let mut game = game(
        r#"gear: (currency: "gems", slots: {"ring": ()}, affixes: {},
            rarities: {"plain": (sell: 2, reforge: 1)}), loot: {"ring": Gear()}"#,
    );
    let hero = game.hero;
    game.send(RollTable::new("ring").granted_to(hero));
    let ring = game.grants()[0].piece().unwrap().id();
    for _ in 0..2 {
        let reason = refusal(&mut game, SellGear::new(hero, ring));
        assert_eq!(reason, Refusal::FullWallet("gems".into()));
        game.send(Spend::new(hero, Reward::currency("gems", 1)));
    }
    let reason = refusal(&mut game, ReforgeGear::new(hero, ring));
    assert_eq!(reason, Refusal::CannotReforge("plain".into()));
    game.send(SellGear::new(hero, ring));
    assert_eq!(game.grants(), [Reward::currency("gems", 2)]);
}

fn targets(game: &mut Game, request: &UseService) -> Vec<String> {
    let quote = |In(request): In<UseService>, rewards: Rewards| {
        rewards
            .of(request.looter)
            .unwrap()
            .quote(request.building, None)
    };
    let quote = game.world().run_system_cached_with(quote, request.clone());
    let targets = quote.unwrap().unwrap().targets;
    targets.iter().map(ToString::to_string).collect()
}

#[test]
fn a_target_is_chosen_before_paying_and_only_it_uses_up_its_limit() {
    let (mut game, request) = at_service(
        r#"gives: Item("receipt"), targets: Distinct(3, [
            (weight: 1, drop: Table("relic")),
            (weight: 1, limit: 1, drop: Curio("axe")),
            (weight: 1, limit: 1, drop: Curio("bow")),
        ])"#,
    );
    assert_eq!(targets(&mut game, &request), ["axe", "bow"]);
    assert_eq!(refusal(&mut game, request.clone()), Refusal::NoTarget);
    refusal(&mut game, request.clone().with_target(2));
    game.send(request.clone().with_target(1));
    assert_eq!(
        game.grants(),
        [Reward::curio("bow"), Reward::item("receipt", 1)]
    );
    assert_eq!(targets(&mut game, &request), ["axe"]);
    game.send(request.clone().with_target(0));
    assert_eq!(
        refusal(&mut game, request.with_target(0)),
        Refusal::NoEffect
    );
    assert_eq!(game.gold(), 96);
}

#[test]
fn a_target_of_the_games_own_comes_back_with_the_use() {
    let (mut game, request) = at_service(r#"gives: Custom("upgrade")"#);
    game.watch::<ServiceUsed>();
    game.send(request.with_target(17));
    assert_eq!(game.take::<ServiceUsed>()[0].target, Some(17));
}
