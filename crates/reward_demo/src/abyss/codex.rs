//! The numbers of combat, read from `combat.ron`, where each is explained.

use std::collections::BTreeMap;

use reward_plugin::{
    Id,
    reward_core::diagnostic::{Diagnostic, Place, read_ron},
    tables::Diagnostics,
};
use serde::{Deserialize, Deserializer, de::Error};

pub use super::figures::CODEX;
use crate::{
    art::{Rgb, terrain::Look},
    language::Text,
};

pub const FILE: &str = "demo/abyss/combat.ron";
pub const TEXT: &str = include_str!("../../../../assets/demo/abyss/combat.ron");

pub type Seconds = f32;
pub type Tiles = f32;
pub type Percent = u32;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Codex {
    pub hero: HeroRules,
    #[serde(deserialize_with = "at_least_one")]
    pub classes: Vec<Class>,
    pub summons: Summons,
    pub ailments: Ailments,

    pub frost_affix: Seconds,
    pub floors: Floors,
    pub shields: Shields,
    pub mechanics: Mechanics,
    pub monsters: BTreeMap<Id, Species>,
    #[serde(deserialize_with = "at_least_one")]
    pub themes: Vec<Theme>,
}

fn at_least_one<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<Vec<T>, D::Error> {
    let list = Vec::deserialize(from)?;
    if list.is_empty() {
        Err(D::Error::custom("this list needs at least one entry"))
    } else {
        Ok(list)
    }
}

impl Codex {
    pub fn read(text: &str) -> Result<Self, Diagnostics> {
        let codex: Self = read_ron(FILE, text.as_bytes())?;
        let Some(name) = codex
            .sprites()
            .find(|name| !crate::art::exists(name.as_str()))
        else {
            return Ok(codex);
        };
        let quoted = format!("\"{}\"", name.as_str());
        let start = text.find(&quoted).unwrap_or(0);
        let error = Diagnostic::error(format_args!("there is no sprite named `{name}`"))
            .at(Place::new(FILE, text, start..start + quoted.len()))
            .with_help("draw one in the demo's src/abyss/sprites.txt");
        Err(error.into())
    }

    fn sprites(&self) -> impl Iterator<Item = Id> {
        let skills = self
            .classes
            .iter()
            .flat_map(|class| &class.skills)
            .map(|skill| skill.id);
        let bosses = self.themes.iter().map(|theme| theme.boss.sprite);
        let heroes = self.classes.iter().map(|class| class.sprite);
        heroes
            .chain(skills)
            .chain(self.monsters.keys().copied())
            .chain(bosses)
    }

    /// The class with this id, or else the first.
    pub fn class(&self, id: Id) -> &Class {
        self.classes
            .iter()
            .find(|class| class.id == id)
            .unwrap_or(&self.classes[0])
    }

    /// The name of the skill with this id, or else the id.
    pub fn skill_name(&self, id: Id) -> Text {
        let mut skills = self.classes.iter().flat_map(|class| &class.skills);
        skills
            .find(|skill| skill.id == id)
            .map_or_else(|| Text::plain(id), Skill::name)
    }

    /// A battle and its save know a monster by its English name.
    pub fn monster_name(&self, name: Id) -> Text {
        let species = self.monsters.iter().map(|(id, it)| (*id, it.name));
        let bosses = self.themes.iter().map(|it| (it.boss.sprite, it.boss.name));
        match species.chain(bosses).find(|it| it.1 == name) {
            Some((id, _)) => Text::written(format_args!("species.{id}.name"), name.as_str()),
            None => Text::plain(name),
        }
    }

    /// The theme with this id, or else the first.
    pub fn theme(&self, id: Id) -> &Theme {
        self.themes
            .iter()
            .find(|theme| theme.id == id)
            .unwrap_or(&self.themes[0])
    }
}

/// Declares the plain records of `combat.ron`.
macro_rules! records {
    ($($name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty),* $(,)? })*) => {$(
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name { $($(#[$attribute])* pub $field: $type),* }
    )*};
}

records! {
    HeroRules {
        heart: Heart,
        max_energy: u32,
        energy_per_second: u32,
        energy_per_kill: u32,
        grasp: Tiles,
        absorbs_for: Seconds,
        speaks: Percent,
    }
    Heart { percent: Percent, least: u32 }
    Class {
        id: Id,
        name: String,
        sprite: Id,
        about: String,
        reach: Tiles,
        #[serde(default)] cleave: Percent,
        #[serde(default)] toughness: Percent,
        color: Rgb,
        builds: Vec<Id>,
        lines: Vec<String>,
        known: usize,
        skills: Vec<Skill>,
    }
    Skill {
        id: Id,
        name: String,
        energy: u32,
        cooldown: Seconds,
        color: Rgb,
        /// Toward the nearest monster, or if negative away from it.
        #[serde(default)] dash: i32,
        #[serde(default)] power: Percent,
        aim: Option<Aim>,
        #[serde(default)] knockback: u32,
        burn: Option<Seconds>,
        slow: Option<Seconds>,
        guard: Option<Boost>,
        absorb: Option<Boost>,
        rend: Option<Boost>,
        haste: Option<Boost>,
    }
    Boost { amount: u32, lasts: Seconds }

    Summons {
        energy: u32,
        cooldown: Seconds,
        minion: Brawler,
        companion: Brawler,
        turret: Turret,
        frost_tower: FrostTower,
        healer: Healer,
    }
    Brawler { health: Percent, power: Percent, every: Seconds }
    Turret { damage: u32, least_power: Percent, every: Seconds, range: Tiles }
    FrostTower { range: Tiles }
    Healer { hearts: u32, every: Seconds, range: Tiles }

    Ailments { slowed_speed: Percent, weakened_damage: Percent, burn: Percent, poison: Poison }
    Poison { power: Percent, stacks: u32, lasts: Seconds }

    Floors {
        wave_every: Seconds,
        early_waves: u32,
        late_wave_every: Seconds,
        last_wave: u32,
        crowd: usize,
        crystals_fall_after: Seconds,
        boss_waves: u32,
        boss_wave_every: Seconds,
        boss_hide: Percent,
    }
    Shields {
        least: u32,
        chip: u32,
        break_per_chip: std::num::NonZeroU32,
        stun: Seconds,
        stunned_damage: Percent,
        enchantment: u32,
        materials: BTreeMap<Id, Material>,
    }
    Material { armor: u32, #[serde(rename = "break")] need: u32 }

    Mechanics {
        attack_every: Seconds,
        charge: Charge,
        split: Split,
        shield: Ward,
        repair: Repair,
        kite: Kite,
        blink: Blink,
        stealth: Stealth,
        explode: Explode,
        snare: Snare,
        curse: Curse,
        revive: Revive,
        mirage: Mirage,
        slam: Slam,
    }
    Charge { every: Seconds, dash: u32, speed: Percent, lasts: Seconds }
    Split { health: Percent }
    Ward { every: Seconds, lasts: Seconds, damage: Percent }
    Repair { after: Seconds, percent: Percent }
    Kite { every: Seconds, within: Tiles, steps: u32 }
    Blink { every: Seconds }
    Stealth { at_health: Percent, noticed_within: Tiles, speed: Percent, damage: Percent }
    Explode { every: Seconds, within: Tiles, fuse: Seconds, radius: Tiles, power: Percent }
    Snare { every: Seconds, range: Tiles, lasts: Seconds, speed: Percent }
    Curse { chance: Percent, lasts: Seconds }
    Revive { after: Seconds, health: Percent }
    Mirage { at_health: Percent, doubles: u32, health: Percent, power: Percent }
    Slam { every: Seconds, champions_first: Seconds, warning: Seconds, radius: Tiles, power: Percent }

    Species { name: Id, reach: Option<Tiles>, speed: Option<Percent>, #[serde(default)] traits: Vec<Id> }
    Theme { id: Id, name: String, boss: Boss, look: Look, particles: (Particles, Rgb) }
    Boss { name: Id, sprite: Id, extra: Option<BossExtra> }
}

impl Class {
    pub fn name(&self) -> Text {
        Text::written(format_args!("class.{}.name", self.id), &self.name)
    }

    pub fn about(&self) -> Text {
        Text::written(format_args!("class.{}.about", self.id), &self.about)
    }

    /// What it may say as a wave begins.
    pub fn line(&self, index: usize) -> Text {
        let line = self.lines.get(index).map_or("", String::as_str);
        Text::written(format_args!("class.{}.line_{index}", self.id), line)
    }
}

impl Skill {
    pub fn name(&self) -> Text {
        Text::written(format_args!("skill.{}.name", self.id), &self.name)
    }
}

impl Theme {
    pub fn name(&self) -> Text {
        Text::written(format_args!("theme.{}.name", self.id), &self.name)
    }
}

pub fn material_name(id: Id) -> Text {
    Text::written(format_args!("material.{id}.name"), id.as_str())
}

/// Whom a skill hits.
#[derive(Clone, Copy, Deserialize)]
pub enum Aim {
    /// One monster within this range.
    One(Tiles),
    /// Everything within this range, seen or not.
    Around(Tiles),
    /// A shot at each monster that can be seen within this range.
    Volley(Tiles),
    /// From each monster to the next nearest.
    Chain { targets: usize, range: Tiles },
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum BossExtra {
    /// Its hits set the hero alight for this long.
    Ignites(Seconds),
    /// It puts out fire on every monster.
    Douses,
    /// It has the mirage mechanic.
    Doubles,
}

#[derive(Clone, Copy, Deserialize)]
pub enum Particles {
    Flames,
    Snow,
    Spores,
    Petals,
    Sparks,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_is_reported_with_its_file_and_line() {
        for (right, wrong, cause) in [
            ("knockback: 2", "knokback: 2", "knockback"),
            ("crowd: 10", "crowd: -10", ""),
            (
                "sprite: \"rime_king\"",
                "sprite: \"rime_kong\"",
                "no sprite named `rime_kong`",
            ),
        ] {
            let line = TEXT.lines().position(|line| line.contains(right)).unwrap() + 1;
            let report = Codex::read(&TEXT.replace(right, wrong))
                .err()
                .unwrap()
                .to_string();
            assert!(report.contains(&format!("combat.ron:{line}:")), "{report}");
            assert!(report.contains(cause), "{report}");
        }
    }
}
