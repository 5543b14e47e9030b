//! The Doors tab.

use reward_plugin::{door::*, prelude::*};

use super::Panel;
use crate::game::Game;

#[test]
fn the_doors_tab_follows_the_formula_and_the_bags() {
    let mut panel = Panel::new(Game::new(RewardPlugin::new(Preset::Gauntlet).with_seed(7)));
    panel.click("Doors");
    panel.wait_for("raw chance: 0.450");
    panel.wait_for("meta · darkness · 5 of 5 · 18.75%");

    let hero = panel.hero();
    let game = panel.game();
    game.watch::<DoorsShown>();
    game.send(ShowDoors::new(hero, "catacombs", ["rest"]));
    let door = game.take::<DoorsShown>()[0].doors[0];
    game.send(TakeDoor::new(door, hero));
    game.send(ShowDoors::new(hero, "catacombs", ["combat"; 4]));
    panel.wait_for("0.450 + 10 x (0.450 - 0 / 1) = 4.950");
    panel.wait_for("clamped: 100%");
    // Four siblings take one copy of each of the four meta rewards.
    panel.wait_for("meta · darkness · 4 of 5 · 50%");
    panel.wait_for("meta · nectar · 0 of 1 · 0%");
}
