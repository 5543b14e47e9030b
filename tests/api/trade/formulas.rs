//! Prices, costs and conditions that are formulas.

use reward_plugin::{prelude::*, shop::Sell};

use super::{gold, item, on_both_stores, with_built_in_store};
use crate::game::Game;

const MARKET: &str = r#"
    items: {"ore": (price: "2 * floor"), "axe": (), "map": ()},
    shops: {"smith": (
        stock: All([Item("ore", 3), Item("axe"), Item("map")]),
        prices: {"axe": "pick(floor, 0, 10, 25)", "map": [Currency("gold", "60 / floor"), Item("ore", "floor - 1")]},
        free_when: "guest and floor / luck > 1",
        buys: (percent: 50),
    )},
    services: {"anvil": (price: (base: "5 * floor", growth: 2), options: {
        "axe": (costs: [Item("ore", "floor")], gives: Item("axe"), when: "floor >= 2 or guest"),
        "map": (price: "12 / luck", gives: Item("map")),
    })}"#;

fn on_floor(game: &mut Game, floor: i64) {
    game.send(SetVars::var("floor", floor));
}

fn names(refusal: &Refusal, place: &str, formula: &str) -> bool {
    refusal.to_string()
        == format!("in `{place}`, the formula `{formula}` comes to no finite number")
}

#[test]
fn a_ware_is_priced_when_it_is_stocked_and_goods_when_they_are_sold() {
    on_both_stores(MARKET, |game| {
        on_floor(game, 3);
        let shop = game.stocked("smith");
        on_floor(game, 10);
        let wares = game
            .wares(shop)
            .into_iter()
            .map(|(_, it)| (it.price, it.costs));
        let expected = [(18, vec![]), (25, vec![]), (20, vec![item("ore", 2)])];
        assert_eq!(Vec::from_iter(wares), expected);
        game.give(item("ore", 1));
        game.send(Sell::new(shop, game.hero, item("ore", 1)));
        assert_eq!(game.holds(["ore"]), (10, [0]));
    });
}

#[test]
fn what_was_bought_cheaply_sells_for_no_more_once_the_price_has_risen() {
    let mut game = with_built_in_store(MARKET);
    on_floor(&mut game, 1);
    let shop = game.stocked("smith");
    game.give(gold(6));
    game.send(Buy::new(game.wares(shop)[0].0, game.hero));
    on_floor(&mut game, 100);
    game.send(Sell::new(shop, game.hero, item("ore", 3)));
    assert_eq!(game.holds(["ore"]), (6, [0]));
}

#[test]
fn a_service_works_out_its_price_its_costs_and_its_condition() {
    on_both_stores(MARKET, |game| {
        let anvil = game.spawn(Service::new("anvil"));
        let craft = UseService::new(anvil, game.hero).with_option("axe");
        game.give(gold(100));
        game.give(item("ore", 10));
        let locked = game.refusal_of(craft.clone()).to_string();
        assert!(locked.ends_with("floor >= 2 or guest"), "{locked}");
        on_floor(game, 2);
        game.send(craft.clone());
        game.send(craft);
        assert_eq!(game.holds(["ore", "axe"]), (100 - 10 - 20, [6, 2]));
    });
}

#[test]
fn a_price_or_a_condition_that_comes_to_no_number_refuses_by_name() {
    let mut game = with_built_in_store(MARKET);
    let hero = game.hero;
    game.give(gold(100));
    let shop = game.spawn(Shop::new("smith"));
    assert!(names(
        &game.refusal_of(StockShop::new(shop, hero)),
        "smith",
        "60 / floor"
    ));
    let anvil = game.spawn(Service::new("anvil"));
    let draw = UseService::new(anvil, hero).with_option("map");
    assert!(names(&game.refusal_of(draw), "anvil", "12 / luck"));

    on_floor(&mut game, 1);
    game.send(StockShop::new(shop, hero));
    game.send(SetVars::flag("guest", true));
    let buy = Buy::new(game.wares(shop)[0].0, hero);
    assert!(names(
        &game.refusal_of(buy),
        "smith",
        "guest and floor / luck > 1"
    ));
}

#[test]
fn a_kill_that_a_formula_refuses_pays_once_the_variable_is_set() {
    let mut game = with_built_in_store(
        r#"loot: {"rat": Currency("gold", "12 / players")}, monsters: {"rat": (loot: "rat")}"#,
    );
    let rat = game.spawn(crate::game::rat());
    assert!(names(
        &game.refusal_of(Defeated::new(rat, game.hero)),
        "rat",
        "12 / players"
    ));
    game.send(SetVars::var("players", 4));
    game.defeat(rat);
    assert_eq!(game.gold(), 3);
}

#[test]
fn the_chance_of_a_stored_chest_is_worked_out_at_each_kill() {
    let mut game = with_built_in_store(
        r#"loot: {"box": Item("map")},
        kills: (levels: [(exp: 1, gold: 5)], spread: 0, chest: (chance: "(floor - 1) / floor", table: "box"))"#,
    );
    let guard = game.spawn((Monster::new(1), StoredChest::default()));
    let refusal = game.refusal_of(Defeated::new(guard, game.hero));
    assert!(names(&refusal, "box", "(floor - 1) / floor"), "{refusal}");
    on_floor(&mut game, 1);
    game.defeat(guard);
    on_floor(&mut game, i64::MAX);
    game.kill((Monster::new(1), StoredChest::default()));
    assert_eq!(game.holds(["map"]), (5, [1]));
}

#[test]
fn an_offer_takes_the_other_branch_of_a_chance_whose_own_would_do_nothing() {
    let mut game = with_built_in_store(
        r#"curios: {"ward": (max_rank: 1)},
        loot: {"pick": Repeat(8, Chance("90% + luck", Curio("ward"), Item("bread")))}"#,
    );
    game.give(Reward::curio("ward"));
    game.give(Reward::offer("pick"));
    let choices = game.offer().1.into_iter().map(|it| it.rewards);
    assert_eq!(Vec::from_iter(choices), vec![vec![item("bread", 1)]; 8]);
}
