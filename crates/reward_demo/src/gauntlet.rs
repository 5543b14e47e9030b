//! The gauntlet mode: four regions of rooms, where each door shows the reward behind it.

mod bot;
mod camp;
mod combat;
mod exits;
mod hall;
mod here;
mod input;
mod plan;
mod prize;
mod rooms;
mod signs;
#[cfg(test)]
mod tests;
mod title;
mod visit;
mod wager;

use bevy::prelude::*;
use reward_plugin::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::plan::PLAN;
#[cfg(test)]
pub use self::tests::doors_ahead;
use self::{plan::Region, wager::Wager};
use crate::{
    language::t,
    mode::{Mode, ModeInfo},
    save,
};

pub static INFO: ModeInfo = ModeInfo {
    id: "gauntlet",
    preset: Preset::Gauntlet,
    layer: include_str!("../../../assets/demo/gauntlet.ron"),
    name: || t!("mode-gauntlet"),
    tagline: || t!("mode-gauntlet-tagline"),
    floor: |number| t!("region", number),
    look: || PLAN.regions[0].look,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        save::mode_plugin::<Gauntlet>,
        rooms::plugin,
        input::plugin,
        combat::plugin,
        exits::plugin,
        bot::plugin,
    ));
}

pub fn screen_plugin(app: &mut App) {
    app.add_plugins((
        camp::plugin,
        title::plugin,
        hall::plugin,
        prize::plugin,
        visit::plugin,
    ));
}

/// All of a gauntlet run that is neither shared with other modes nor the plugin's.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub struct Gauntlet {
    heat: u8,
    /// How many doors the hero has gone through.
    depth: usize,
    phase: Phase,
    /// The shop or fountain in this room.
    building: Option<Id>,
    /// The gods whose keepsakes the hero has put on, each of which works once in a run. It wears the last.
    #[serde(default)]
    keepsakes: Vec<Id>,
    #[serde(default)]
    wager: Option<Wager>,
}

/// What comes next in the present room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Phase {
    /// The player says which god of a trial comes first.
    Trial,
    BeforeFight,
    Fighting,
    /// The room's reward is due.
    Won,
    /// The reward is taken, and the building is next.
    Paid,
    Shopping,
    /// The player says whether to fight for a trove.
    Trove,
    /// The player may swap the keepsake.
    Keepsakes,

    /// The exits are to be drawn.
    #[default]
    Leaving,
    AtTheDoors,
}

impl save::ModeState for Gauntlet {
    const MODE: Mode = Mode::Gauntlet;
}

impl Gauntlet {
    /// The present room's region, with its number from 0, and the room's place in it from 0.
    fn room(&self) -> (usize, &'static Region, usize) {
        let last = PLAN.regions.len() - 1;
        PLAN.place(self.depth.saturating_sub(1))
            .unwrap_or((last, &PLAN.regions[last], 0))
    }
}
