//! A monster, its shield, and its turn.

use reward_plugin::Id;
use serde::{Deserialize, Serialize};

use super::{Battle, Cue, MELEE, Mechanic, Timer, field::square_gap, gap, share};
use crate::{
    abyss::codex::{CODEX, Percent, Seconds, Tiles},
    grid::Tile,
};

/// Tells one monster or ally of a floor from the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Serial(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rank {
    Ordinary,
    Elite,
    Boss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    /// The only kind whose death pays.
    Spawned,
    Split,
    Revived,
    Double,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Worn {
    pub material: Id,
    pub enchanted: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Foe {
    pub serial: Serial,
    pub name: Id,
    pub sprite: Id,
    pub rank: Rank,
    pub origin: Origin,
    pub at: Tile,
    pub health: i64,
    pub max_health: i64,
    pub attack: i64,
    pub reach: Tiles,
    pub speed: Percent,
    pub worn: Vec<Worn>,
    /// Armour of its own, beside what it wears.
    pub hide: Percent,
    pub shield: u32,
    pub max_shield: u32,
    /// Each with the wait until it can act again.
    pub mechanics: Vec<(Mechanic, Timer)>,
    pub state: State,
    /// A wave milestone's boss, which has an elite's figures.
    #[serde(default)]
    pub is_champion: bool,
}

/// What wears off, and so is not handed on to a copy.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub stunned: Timer,
    pub slowed: Timer,
    pub burning: Timer,
    pub poisoned: Timer,
    pub poison: u32,
    pub hasted: Timer,
    pub warded: Timer,
    pub unseen: Timer,
    /// Runs until it has been out of combat long enough to repair itself.
    pub fighting: Timer,
    pub(super) swing: Timer,
    pub(super) slam: Timer,
    /// Hundredths of a step, saved up.
    pub(super) stride: u32,
}

/// Whom a monster is after.
#[derive(Clone, Copy)]
pub(super) enum Quarry {
    Hero,
    Ally(usize),
}

/// The points of the shield of a monster that wears this.
pub(super) fn shield_of(worn: &[Worn], reference_break: u32) -> u32 {
    let materials = worn
        .iter()
        .filter_map(|piece| CODEX.shields.materials.get(&piece.material));
    // The need is half of this sum, and counts twice.
    let twice_the_need: u32 = materials.map(|material| material.need).sum();
    CODEX.shields.least.max(reference_break + twice_the_need)
}

impl Foe {
    pub fn has(&self, mechanic: Mechanic) -> bool {
        self.mechanics.iter().any(|(held, _)| *held == mechanic)
    }

    pub fn fights_as_boss(&self) -> bool {
        self.origin == Origin::Spawned && (self.rank == Rank::Boss || self.is_champion)
    }

    pub fn is_ranged(&self) -> bool {
        self.reach > MELEE
    }

    /// The share of damage that its armour stops.
    pub fn armor(&self) -> Percent {
        let shields = &CODEX.shields;
        let points = |piece: &Worn| {
            let plain = shields
                .materials
                .get(&piece.material)
                .map_or(0, |material| material.armor);
            plain + u32::from(piece.enchanted) * shields.enchantment
        };
        (self.hide + self.worn.iter().map(points).sum::<u32>()).min(90)
    }

    pub(super) fn is_below(&self, percent: Percent) -> bool {
        self.health <= share(self.max_health, percent)
    }

    pub(super) fn enter_combat(&mut self, now: Seconds) {
        self.state
            .fighting
            .extend(now, CODEX.mechanics.repair.after);
    }

    /// How many steps it may take this turn.
    fn steps(&mut self, now: Seconds) -> u32 {
        let rules = &CODEX.mechanics;
        let state = &mut self.state;
        let effects = [
            (state.slowed, CODEX.ailments.slowed_speed),
            (state.hasted, rules.charge.speed),
            (state.unseen, rules.stealth.speed),
        ];
        let running = effects.into_iter().filter(|(timer, _)| timer.runs(now));
        let stride =
            state.stride + running.fold(self.speed, |speed, (_, percent)| speed * percent / 100);
        state.stride = stride % 100;
        stride / 100
    }
}

impl Battle {
    #[cfg(test)]
    pub fn foe(&self, serial: Serial) -> Option<&Foe> {
        self.foes.iter().find(|foe| foe.serial == serial)
    }

    pub fn boss(&self) -> Option<&Foe> {
        self.foes
            .iter()
            .find(|foe| foe.rank == Rank::Boss && foe.origin == Origin::Spawned)
    }

    /// Whether a monster is in stealth, and too far off to be noticed.
    pub fn is_hidden(&self, foe: &Foe) -> bool {
        self.runs(foe.state.unseen)
            && gap(self.hero.at, foe.at) > CODEX.mechanics.stealth.noticed_within
    }

    /// The monsters that can be aimed at.
    pub fn seen(&self) -> impl Iterator<Item = &Foe> {
        self.foes.iter().filter(|foe| !self.is_hidden(foe))
    }

    /// The index of the nearest monster that can be aimed at, leaving out some.
    pub(super) fn nearest_seen(&self, from: Tile, range: Tiles, except: &[usize]) -> Option<usize> {
        let eligible = |(index, foe): &(usize, &Foe)| {
            foe.health > 0
                && !self.is_hidden(foe)
                && gap(from, foe.at) <= range
                && !except.contains(index)
        };
        let nearest = self
            .foes
            .iter()
            .enumerate()
            .filter(eligible)
            .min_by_key(|(_, foe)| square_gap(from, foe.at));
        nearest.map(|(index, _)| index)
    }

    fn quarry(&self, from: Tile) -> (Quarry, Tile) {
        let allies = self
            .allies
            .iter()
            .enumerate()
            .filter(|(_, ally)| !self.build.taunts && ally.health > 0);
        let allies = allies.map(|(index, ally)| (Quarry::Ally(index), ally.at));
        let hero = (Quarry::Hero, self.hero.at);
        [hero]
            .into_iter()
            .chain(allies)
            .min_by_key(|(_, at)| square_gap(from, *at))
            .unwrap_or(hero)
    }

    pub(super) fn foe_acts(&mut self, index: usize) {
        let now = self.clock;
        let foe = &mut self.foes[index];
        if foe.health <= 0 || foe.state.stunned.runs(now) {
            return;
        }
        if foe.shield == 0 {
            foe.shield = foe.max_shield;
        }
        let from = foe.at;
        let (quarry, goal) = self.quarry(from);
        if self.use_mechanics(index, goal) {
            return;
        }
        let foe = &mut self.foes[index];
        if gap(from, goal) > foe.reach {
            let reach = foe.reach;
            let steps = foe.steps(now);
            self.foes[index].at = self.approach(from, goal, reach, steps);
            return;
        }
        // The slowed strike less often, too.
        let pause = CODEX.mechanics.attack_every + f32::from(foe.state.slowed.runs(now));
        if foe.state.swing.fire(now, pause) {
            foe.enter_combat(now);
            self.cues.push(Cue::Strike {
                from,
                to: goal,
                color: 0xe0484f,
            });
            self.foe_strikes(index, quarry);
        }
    }
}
