//! The abyss mode: a camp, and descents through floors of waves for gear and levels.

mod battle;
mod bot;
mod codex;
mod descent;
mod figures;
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

pub use self::battle::Rule;
#[cfg(test)]
pub use self::tests::{builds, every_text, spar};
use self::{battle::Battle, codex::CODEX};
use crate::{
    language::{Text, t},
    mode::{Mode, ModeInfo},
    run::Playthrough,
    save,
};

pub static INFO: ModeInfo = ModeInfo {
    id: "abyss",
    name: || t!("mode-abyss"),
    tagline: || t!("mode-abyss-tagline"),
    preset: Preset::Abyss,
    layer: include_str!("../../../assets/demo/abyss.ron"),
    floor: |number| t!("floor", number),
    look: || CODEX.themes[0].look,
};

/// The counter that the tables' milestones stand on.
const WAVE: &str = "wave";

pub fn plugin(app: &mut App) {
    app.add_plugins((
        save::mode_plugin::<Abyss>,
        descent::plugin,
        figures::plugin,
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

    fn place(&self, run: &Playthrough) -> Text {
        if self.in_camp() {
            t!("save-in-camp")
        } else {
            t!("save-place", floor = (INFO.floor)(run.floor))
        }
    }

    fn cost_of_ending(&self) -> Text {
        if self.is_fighting() {
            t!("save-cost-in-fight")
        } else {
            t!("save-cost-abyss")
        }
    }
}

impl Abyss {
    /// Opens or closes the gear that the hero carries. In the camp it is always at hand.
    pub fn toggle_pack(&mut self) {
        self.pack_open = !self.pack_open && self.battle.is_some();
    }

    /// Whether the hero is on a floor that it has not cleared.
    fn is_fighting(&self) -> bool {
        !self.in_camp() && !self.cleared
    }

    /// How many seconds this floor's boss took, if the hero has beaten one here.
    pub fn boss_fight_won(&self) -> Option<u32> {
        let battle = self.battle.as_ref()?;
        (battle.threat.boss_floor && self.cleared).then_some(battle.clock as u32)
    }

    pub fn in_camp(&self) -> bool {
        self.battle.is_none()
    }
}

fn in_battle(abyss: Option<Res<Abyss>>) -> bool {
    abyss.is_some_and(|abyss| !abyss.in_camp())
}
