//! The abyss mode: a camp, and descents through floors of waves for gear and levels.

mod battle;
mod bot;
mod codex;
mod descent;
pub mod screen;
mod spawns;
mod spoils;
mod tactics;
#[cfg(test)]
mod tests;
mod turn;

use bevy::prelude::*;
use reward_plugin::prelude::*;
use serde::{Deserialize, Serialize};

use self::{battle::Battle, codex::CODEX};
use crate::{
    mode::{Mode, ModeInfo},
    save,
};

pub static INFO: ModeInfo = ModeInfo {
    id: "abyss",
    name: "Abyss",
    tagline: "A hundred floors of waves and loot. Go down, come back, and go deeper.",
    preset: Preset::Abyss,
    floor: "Floor",
    look: || CODEX.themes[0].look,
};

/// The counter that the tables' milestones stand on.
const WAVE: &str = "wave";

pub fn plugin(app: &mut App) {
    codex::check();
    app.add_plugins((
        save::mode_plugin::<Abyss>,
        descent::plugin,
        turn::plugin,
        spoils::plugin,
        bot::plugin,
    ));
}

pub fn classes() -> impl Iterator<Item = &'static str> {
    CODEX.classes.iter().map(|class| class.id.as_str())
}

/// All of a descent that is neither shared with other modes nor the plugin's.
#[derive(Resource, Clone, Serialize, Deserialize)]
pub struct Abyss {
    class: Id,
    /// The floor that the descent starts on.
    first_floor: u32,
    /// The hero's level as it set out.
    first_level: u32,
    /// Skills that milestones have taught.
    learned: usize,
    /// The quests completed on the way.
    quests: Vec<Id>,
    /// `None` in the camp.
    battle: Option<Battle>,
    /// Whether this floor's clearing has been reported.
    cleared: bool,
    /// What lay on the ground when the hero died.
    left_behind: Vec<Reward>,
    #[serde(skip)]
    pack_open: bool,
}

impl save::ModeState for Abyss {
    const MODE: Mode = Mode::Abyss;
}

impl Abyss {
    /// Opens or closes the gear that the hero carries. In the camp it is always at hand.
    pub fn toggle_pack(&mut self) {
        self.pack_open = !self.pack_open && self.battle.is_some();
    }

    pub fn in_camp(&self) -> bool {
        self.battle.is_none()
    }
}

fn in_battle(abyss: Option<Res<Abyss>>) -> bool {
    abyss.is_some_and(|abyss| !abyss.in_camp())
}
