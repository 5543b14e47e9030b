//! The Gear tab.

use reward_plugin::prelude::*;

use super::Panel;
use crate::game::Game;

/// A rare sword has one of two affixes, at odds of 3 to 1, and an epic one has both.
const SWORDS: &str = r#"
    currencies: {"gold": ()},
    stats: {"attack": (base: 10), "max_hp": (base: 100)},
    gear: (
        currency: "gold",
        slots: {"sword": ()},
        rarities: {
            "rare": (affixes: 1, reforge: 30, sell: 3),
            "epic": (affixes: 2, reforge: 50, sell: 7),
        },
        affixes: {"attack": (percent: [50], weight: 3), "max_hp": (flat: [20], weight: 1)},
    ),
    loot: {"sword": Gear(rarity: "epic")}"#;

fn gear_tab() -> Panel {
    let mut panel = Panel::new(Game::with_sections(SWORDS));
    panel.click("Gear");
    panel
}

#[test]
fn the_gear_tab_gives_each_affixs_chance_and_the_mean_cost_of_reforging_for_it() {
    let mut panel = gear_tab();
    panel.wait_for("The looter holds no gear.");
    panel.wait_for("max_hp · 20 · 100% · 50");
    panel.click("rare");
    panel.wait_for("attack · 50% · 75% · 40");
    panel.wait_for("max_hp · 20 · 25% · 120");
}

#[test]
fn the_gear_tab_equips_reforges_and_sells_the_selected_piece() {
    let mut panel = gear_tab();
    let hero = panel.hero();
    panel.game().send(RollTable::new("sword").granted_to(hero));
    panel.game().give(Reward::currency("gold", 60));
    panel.click_part("sword · ");

    panel.click("Equip");
    assert_eq!(panel.game().stat("attack"), 15);
    panel.click("Unequip");
    assert_eq!(panel.game().stat("attack"), 10);

    panel.click("Reforge");
    assert_eq!(panel.game().gold(), 10);
    // What is left cannot pay for another, so the button must not even ask.
    panel.click("Reforge");
    assert_eq!(panel.game().refusals(), []);

    panel.click("Sell for 7 gold");
    assert_eq!(panel.game().gold(), 17);
    panel.wait_for("The looter holds no gear.");
}

#[test]
fn the_gear_tab_gives_the_odds_of_each_tier_for_a_base_and_an_item_level() {
    let mut panel = Panel::new(Game::with_sections(
        r#"gear: (
            item_level: "ilvl",
            slots: {"weapon": ()},
            bases: {"maul": (slot: "weapon"), "axe": (slot: "weapon", tags: ["blade"])},
            rarities: {"magic": (affixes: 1, reforge: 30)},
            affixes: {
                "life": (kind: Suffix, tiers: [
                    (title: "of the Fox", flat: (min: 1, max: 5), weight: 3),
                    (title: "of the Whale", flat: 50, item_level: 20),
                ]),
                "bleed": (kind: Prefix, flat: 2, tags: ["blade"]),
            },
        )"#,
    ));
    panel.click("Gear");
    panel.wait_for("life (suffix) · 1 to 5 · 100% · 30");
    panel.set_number("Item level", 20);
    panel.wait_for("of the Whale · 50 · 25% · 120");
    panel.choose("Kind of piece", "magic axe");
    panel.wait_for("bleed (prefix) · 2 · 50% · 60");
}
