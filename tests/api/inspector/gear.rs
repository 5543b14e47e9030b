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
