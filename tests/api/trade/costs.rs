//! Prices in several things, and recipes.

use reward_plugin::prelude::*;

use super::{assert_lacks, gold, item, on_both_stores};
use crate::game::tables;

const SMITH: &str = r#"
    items: {"ore": (), "sword": (), "ingot": ()},
    stats: {"haggling": ()},
    inventory: (slots: 3),
    shops: {"smith": (stock: Item("sword"), discount: "haggling", free_when: Flag("thief"),
        prices: {"sword": [Currency("gold", 10), Item("ore", 2)]})},
    services: {"anvil": (options: {
        "sword": (costs: [Item("ore", 3), Currency("gold", 5)], gives: Item("sword")),
        "ingots": (costs: [Item("ore")], gives: Item("ingot", 2)),
        "twice": (price: 4, costs: [Currency("gold", 4)], gives: Item("ingot")),
    })}"#;

#[test]
fn a_price_in_several_things_takes_all_or_names_what_is_missing() {
    on_both_stores(SMITH, |game| {
        let hero = game.hero;
        let shop = game.stocked("smith");
        let (entity, ware) = game.wares(shop).remove(0);
        assert_eq!((ware.price, ware.costs), (10, vec![item("ore", 2)]));
        game.give(gold(10));
        game.give(item("ore", 1));
        assert_lacks(&game.refusal_of(Buy::new(entity, hero)), &item("ore", 2), 1);

        // The bag is full, and the ore makes room for the sword.
        game.give(item("ore", 2));
        game.give(Reward::stat("haggling", 50));
        game.send(Buy::new(entity, hero));
        assert_eq!(game.holds(["ore", "sword"]), (5, [1, 1]));
        let spent: Vec<_> = game.take::<Spent>().into_iter().map(|it| it.cost).collect();
        assert_eq!(spent, [gold(5), item("ore", 2)]);
    });
}

#[test]
fn what_is_free_costs_no_goods_either() {
    on_both_stores(SMITH, |game| {
        let shop = game.stocked("smith");
        game.send(SetVars::flag("thief", true));
        game.send(Buy::new(game.wares(shop)[0].0, game.hero));
        assert_eq!(game.holds(["sword"]), (0, [1]));
    });
}

#[test]
fn a_recipe_takes_its_costs_and_needs_room_for_what_it_makes() {
    on_both_stores(SMITH, |game| {
        let anvil = game.spawn(Service::new("anvil"));
        let hero = game.hero;
        let craft = |option: &str| UseService::new(anvil, hero).with_option(option);
        game.give(item("ore", 3));
        assert_lacks(&game.refusal_of(craft("sword")), &gold(5), 0);
        assert_eq!(
            game.refusal_of(craft("ingots")),
            Refusal::NoRoom(Subject::item("ingot"))
        );

        game.give(gold(12));
        game.watch::<ServiceUsed>();
        game.send(craft("sword"));
        assert_eq!(game.holds(["ore", "sword"]), (7, [0, 1]));
        assert_eq!(
            game.take::<ServiceUsed>()[0].costs,
            [item("ore", 3), gold(5)]
        );
        // Each of two costs in gold could be paid, but not both.
        assert_lacks(&game.refusal_of(craft("twice")), &gold(4), 3);
    });
}

#[test]
fn a_shop_that_only_barters_needs_no_gold_in_the_catalogue() {
    let sections =
        r#"currencies: {"gems": ()}, shops: {"s": (stock: Item("a"), prices: {"a": [Item("b")]})}"#;
    assert!(tables(sections).warnings().is_empty());
}

#[test]
fn a_mistake_in_a_cost_is_an_error_at_its_place() {
    for (cost, words) in [
        (r#"Item("oer", 2)"#, "did you mean `ore`?"),
        (r#"Item("ore", -2)"#, "a cost is -2"),
        (r#"Iten("ore", 2)"#, "did you mean `Item`?"),
        ("Heal(2)", "unknown cost `Heal`"),
    ] {
        let shop =
            format!("shops: {{\"s\": (stock: Item(\"ore\"), prices: {{\"ore\":\n[{cost}]}})}}");
        let service = format!(
            "services: {{\"s\": (options: {{\"o\": (gives: Nothing, costs:\n[{cost}])}})}}"
        );
        for section in [shop, service] {
            let text = format!(r#"(version: 1, items: {{"ore": ()}}, {section})"#);
            let errors = Tables::from_ron(&text).unwrap_err().to_string();
            assert!(errors.contains(words) && errors.contains(":2:"), "{errors}");
        }
    }
}

#[test]
fn a_cost_above_what_a_looter_can_hold_is_a_warning() {
    let recipe = r#"items: {"ore": (max: 2)},
        services: {"s": (options: {"o": (costs: [Item("ore", N)], gives: Exp(1))})}"#;
    let warnings = |count| tables(&recipe.replace('N', count)).warnings().to_string();
    assert!(warnings("3").contains("this costs 3 x ore, and a looter holds 2"));
    assert_eq!(warnings("2"), "");
}
