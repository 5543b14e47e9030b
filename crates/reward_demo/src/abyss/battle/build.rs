//! All that a fight needs to know of the hero's level, gear, contracts and talents.

use reward_plugin::Id;
use serde::{Deserialize, Serialize};

use super::{Rule, share};
use crate::abyss::codex::{CODEX, Class, Percent, Skill};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Build {
    pub class: Id,
    pub summon_slots: usize,
    /// Skills learned in this descent, beyond those that the class starts with.
    pub learned: usize,
    pub cores: u64,
    pub max_health: i64,
    pub attack: i64,
    pub crit_chance: Percent,
    pub crit_damage: Percent,
    /// Hearts for each hit.
    pub lifesteal: u32,
    /// Hearts for each kill.
    pub kill_heal: u32,
    /// The chance that a hit slows.
    pub frost: Percent,
    pub shield_break: u32,
    /// Less damage taken.
    pub protection: Percent,
    /// These four are 100 without a bonus.
    pub speed: Percent,
    pub damage_dealt: Percent,
    pub damage_taken: Percent,
    pub healing: Percent,
    /// Monsters ignore the hero's allies.
    pub taunts: bool,
    /// Damage that is absorbed in each wave.
    #[serde(default)]
    pub max_shield: i64,
    #[serde(default)]
    pub rules: Vec<Rule>,
}

impl Build {
    pub fn class(&self) -> &'static Class {
        CODEX.class(self.class)
    }

    /// The skills that can be used.
    pub fn skills(&self) -> &'static [Skill] {
        let class = self.class();
        &class.skills[..class.skills.len().min(class.known + self.learned)]
    }

    /// The health in a heart, which grows with the hero's.
    pub fn heart(&self) -> i64 {
        let heart = &CODEX.hero.heart;
        share(self.max_health, heart.percent).max(heart.least.into())
    }
}
