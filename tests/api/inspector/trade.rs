//! Stores, slots, the ground and shops that buy.

use reward_plugin::{prelude::*, shop::Sell, store::Good};

use super::panel::Panel;
use crate::trade::{Bag, gold, item, with_built_in_store, with_own_stores};

const TABLES: &str = r#"
    currencies: {"gold": ()},
    items: {"ore": (price: 10, stack: 5), "potion": (max: 3), "axe": ()},
    customs: {"relic": ()},
    inventory: (slots: 2),
    loot: {"chest": Item("ore", 12)},
    shops: {"smith": (stock: Item("axe"), prices: {"axe": [Currency("gold", 5), Item("ore", 2)]},
        buys: (percent: 80, buy_back: 1))}"#;

#[test]
fn the_looters_tab_shows_a_games_own_store_and_follows_its_changes() {
    let mut game = with_own_stores(TABLES);
    [gold(731), item("potion", 2)]
        .into_iter()
        .for_each(|it| game.give(it));
    let mut panel = Panel::new(game);
    panel.click("Looters");
    panel.wait_for_part("731");
    panel.click("Inventory (1)");
    panel.wait_for_part("potion · 2 / 3");
    let hero = panel.hero();
    let mut bag = panel.game().world().get_mut::<Bag>(hero).unwrap();
    bag.0.insert(Good::Custom("relic".into()), 4);
    panel.wait_for_part("relic · 4");
}

#[test]
fn the_world_tab_shows_what_would_not_fit_what_lies_about_and_a_shops_terms() {
    let mut game = with_built_in_store(TABLES);
    let smith = game.stocked("smith");
    game.give(item("ore", 11));
    game.send(Sell::new(smith, game.hero, item("ore", 2)));
    game.spawn(Chest::default());
    let mut panel = Panel::new(game);
    panel.click("Looters");
    panel.wait_for_part("2 / 2");
    panel.click("World");
    panel.click_part("chest · ");
    panel.wait_for("10 x ore · no room: stays in the chest");
    panel.click_part("shop smith, buys at 80% · ");
    panel.wait_for("axe · for 5 gold, 2 x ore");
    panel.wait_for("2 x ore · for 16 gold, to buy back");
    panel.click_part("pickup of ore · ");
    panel.click("Collect");
    assert_eq!(panel.game().holds(["ore"]), (16, [9]));
}

#[test]
fn the_looters_tab_shows_the_properties_of_what_is_held() {
    let mut game = with_built_in_store(TABLES);
    game.give(item("axe", 1).with_props(reward_plugin::Props::new().with("wood", "yew")));
    let mut panel = Panel::new(game);
    panel.click("Looters");
    panel.click_part("Inventory (");
    panel.wait_for_part("axe · 1 · wood yew");
}
