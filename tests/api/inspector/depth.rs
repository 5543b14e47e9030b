//! The Depth tab.

use reward_plugin::{depth::EnterFloor, prelude::*};

use super::Panel;
use crate::game::Game;

fn depth_tab() -> Panel {
    let mut panel = Panel::new(Game::new(RewardPlugin::new(Preset::Abyss).with_seed(7)));
    panel.click("Depth");
    panel
}

#[test]
fn the_depth_tab_gives_each_ranks_figures_for_a_floor_and_a_party() {
    let mut panel = depth_tab();
    panel.wait_for("ordinary · 60 · 5");
    panel.wait_for("At level 1, floors are open down to 10.");

    panel.set_number("floor", 20);
    panel.set_number("players", 3);
    panel.wait_for("Floor 20: tier 2, a boss floor");
    // Health is 160 x 1.18 x 2 x 45, and attack 9 x 1.18 x 1.8.
    panel.wait_for("boss · 16992 · 19");
}

#[test]
fn the_depth_tab_follows_the_looter_until_a_floor_is_typed() {
    let mut panel = depth_tab();
    let hero = panel.hero();
    panel.game().send(EnterFloor::new(hero, 1));
    panel.game().send(EnterFloor::new(hero, 2));
    panel.wait_for("Floor 2: tier 1");

    panel.set_number("floor", 35);
    panel.game().send(EnterFloor::new(hero, 3));
    panel.wait_for("Floor 35: tier 4");
    panel.click("Follow the looter");
    panel.wait_for("Floor 3: tier 1");
}
