//! The layout of the gauntlet, from `gauntlet.ron`.

use std::{collections::BTreeMap, sync::LazyLock};

use reward_plugin::prelude::*;
use serde::Deserialize;

use crate::{
    art::terrain::Look,
    content,
    dice::Dice,
    fight::{Card, FoeKind},
    language::Text,
};

pub static PLAN: LazyLock<Plan> =
    LazyLock::new(|| content::parse("gauntlet/gauntlet.ron", include_str!("gauntlet.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub weapons: Vec<Weapon>,
    pub keepsakes: Vec<Id>,
    pub heat: Heat,
    pub wagers: Wagers,
    forks: BTreeMap<Id, Vec<Vec<Id>>>,
    rooms: BTreeMap<Id, Interior>,
    pub regions: Vec<Region>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub id: String,
    name: String,
    about: String,
    /// The sprite of whoever carries it.
    pub hero: String,
    pub builds: Vec<Id>,
    deck: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heat {
    pub most: u8,
    pub last_bounty: u8,
    pub strength: i32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wagers {
    pub trove: WagerTerms,
    pub rival: WagerTerms,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WagerTerms {
    /// The percentage of rooms that have it.
    pub chance: i32,
    pub rounds: u32,
    pub table: Id,
}

/// What is in a kind of room.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Interior {
    pub fight: Option<Bout>,
    /// Whether a wound forfeits the reward.
    pub unhurt: bool,
    /// The sprite over its door.
    pub badge: Option<Id>,
    pub building: Option<Id>,
    /// Whether it may have a wager.
    pub wagers: bool,
    /// Whether the keepsake can be swapped in it.
    pub keepsakes: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bout {
    pub foe: Rank,
    pub strength: i32,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum Rank {
    Shade,
    Champion,
    Boss,
}

impl Rank {
    /// Its entry in the tables' `monsters` section.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Shade => "shade",
            Self::Champion => "champion",
            Self::Boss => "boss",
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    pub id: Id,
    pub look: Look,
    monsters: Vec<FoeKind>,
    levels: (u32, u32),
    champion: FoeKind,
    boss: FoeKind,
    boss_level: u32,
    pub steps: Vec<Id>,
}

impl Weapon {
    pub fn name(&self) -> Text {
        Text::written(format_args!("weapon.{}.name", self.id), &self.name)
    }

    pub fn about(&self) -> Text {
        Text::written(format_args!("weapon.{}.about", self.id), &self.about)
    }

    pub fn deck(&self) -> Vec<Card> {
        self.deck.iter().filter_map(|id| Card::new(id)).collect()
    }
}

impl Region {
    /// The monster of the room at `step`, and its level, which rises through the region.
    pub fn foe(&self, rank: Rank, step: usize, dice: &mut Dice) -> (FoeKind, u32) {
        let (low, high) = self.levels;
        let level =
            (low + (high - low + 1) * step as u32 / (self.steps.len() as u32 - 2)).min(high);
        match rank {
            Rank::Shade => (
                dice.pick(&self.monsters).unwrap_or(&self.champion).clone(),
                level,
            ),
            Rank::Champion => (self.champion.clone(), level),
            Rank::Boss => (self.boss.clone(), self.boss_level),
        }
    }
}

impl Plan {
    /// The weapon with this id, or else the first, and the number that the tables know it by.
    pub fn weapon(&self, id: Option<&str>) -> (&Weapon, i64) {
        let at = self
            .weapons
            .iter()
            .position(|it| Some(&*it.id) == id)
            .unwrap_or(0);
        (&self.weapons[at], at as i64 + 1)
    }

    /// For the room behind this many earlier ones: its region's number, its region and its step.
    pub fn place(&self, mut depth: usize) -> Option<(usize, &Region, usize)> {
        for (number, region) in self.regions.iter().enumerate() {
            match depth.checked_sub(region.steps.len()) {
                Some(further) => depth = further,
                None => return Some((number, region, depth)),
            }
        }
        None
    }

    /// The kind of room behind each door of a step.
    pub fn exits(&self, step: Id, dice: &mut Dice) -> Vec<Id> {
        let fork = self.forks.get(&step).and_then(|sets| dice.pick(sets));
        fork.cloned().unwrap_or_else(|| vec![step])
    }

    /// Whether a step has several doors, and so room for one that a lure adds.
    pub fn is_fork(&self, step: Id) -> bool {
        self.forks.contains_key(&step)
    }

    /// What is in a kind of room, or in the first room of a fork.
    pub fn interior(&self, step: Id) -> Interior {
        let room = self.forks.get(&step).and_then(|sets| sets.first()?.first());
        self.rooms
            .get(room.unwrap_or(&step))
            .copied()
            .unwrap_or_default()
    }
}
