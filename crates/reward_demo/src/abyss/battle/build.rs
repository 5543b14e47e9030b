//! All that a fight needs to know of the hero's level, gear, contracts and talents.

use reward_plugin::Id;
use serde::{Deserialize, Serialize};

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
    pub talents: Vec<Talent>,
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

    pub fn has(&self, talent: Talent) -> bool {
        self.talents.contains(&talent)
    }
}

/// The talent cards that change a rule of combat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Talent {
    FlameEnchant,
    LavaSkin,
    FrostChain,
    FrozenHeart,
    ToxinStack,
    VenomResist,
    HolyMight,
    SacredGuard,
    ShadowStep,
    SoulLeech,
    ThunderChain,
    StormBlessing,
}

impl Talent {
    /// Each with its curio's id in the reward tables.
    pub const CARDS: [(&str, Self); 12] = [
        ("flame_enchant", Self::FlameEnchant),
        ("lava_skin", Self::LavaSkin),
        ("frost_chain", Self::FrostChain),
        ("frozen_heart", Self::FrozenHeart),
        ("toxin_stack", Self::ToxinStack),
        ("venom_resist", Self::VenomResist),
        ("holy_might", Self::HolyMight),
        ("sacred_guard", Self::SacredGuard),
        ("shadow_step", Self::ShadowStep),
        ("soul_leech", Self::SoulLeech),
        ("thunder_chain", Self::ThunderChain),
        ("storm_blessing", Self::StormBlessing),
    ];
}
