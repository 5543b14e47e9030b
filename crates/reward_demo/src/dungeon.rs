//! The dungeon mode: three floors on one life.

mod bot;
mod descent;
mod encounter;
mod floor;
mod plan;
mod sites;
mod title;
mod view;
mod visit;
mod walk;

use std::collections::VecDeque;

use bevy::prelude::*;
use reward_plugin::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::plan::PLAN;
use self::{
    encounter::Visit,
    floor::{Floor, Slot, What},
};
use crate::{
    fight::{Foe, FoeKind},
    grid::Tile,
    language::t,
    mode::{Mode, ModeInfo},
    save,
};

pub static INFO: ModeInfo = ModeInfo {
    id: "dungeon",
    preset: Preset::Dungeon,
    layer: include_str!("../../../assets/demo/dungeon.ron"),
    name: || t!("mode-dungeon"),
    tagline: || t!("mode-dungeon-tagline"),
    floor: |number| t!("floor", number),
    look: || PLAN.floor(1).look,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        save::mode_plugin::<Dungeon>,
        descent::plugin,
        walk::plugin,
        encounter::plugin,
        bot::plugin,
    ));
}

pub fn screen_plugin(app: &mut App) {
    app.add_plugins((title::plugin, view::plugin, visit::plugin));
}

/// All of a dungeon run that is neither shared with other modes nor the plugin's.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub struct Dungeon {
    /// The difficulty's percentage of a monster's health and power.
    strength: i32,
    floor: Floor,
    /// The next floor's two lists, between their rolls and its laying out.
    #[serde(skip)]
    nodes: Vec<What>,
    #[serde(skip)]
    buildings: Vec<What>,
    /// The tiles that the hero is about to walk.
    path: VecDeque<Tile>,
    steps: u32,
    visit: Option<Visit>,
    /// The monster in the current fight.
    opponent: Option<Slot>,
}

impl save::ModeState for Dungeon {
    const MODE: Mode = Mode::Dungeon;
}

impl Dungeon {
    fn foe(&self, kind: &FoeKind, level: u32) -> Foe {
        Foe::new(kind.clone(), level, self.strength)
    }
}

#[cfg(test)]
impl Dungeon {
    pub fn hero_tile(&self) -> Tile {
        self.floor.hero
    }
}

#[cfg(test)]
impl Dungeon {
    /// Opens a building's screen, as walking into it would.
    pub fn open_counter(&mut self, building: Entity) {
        let thing = self
            .floor
            .things
            .iter()
            .find(|it| it.entity == Some(building));
        self.visit = thing.map(|thing| Visit::Counter(thing.slot));
    }
}
