//! The hero's state in a fight, and the orders that it takes.

use std::collections::BTreeMap;

use reward_plugin::Id;
use serde::{Deserialize, Serialize};

use super::{
    AllyKind, Battle, Cue, Deed, Serial, Timer,
    cue::Remark,
    field::{heading, square_gap},
    gap,
    rule::Trigger,
};
use crate::{
    abyss::codex::{Boost, CODEX, Seconds, Tiles},
    grid::Tile,
    language::{Text, t},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fighter {
    pub at: Tile,
    pub facing: Tile,
    pub health: i64,
    pub energy: u32,
    /// The monster that attacks and skills prefer.
    pub target: Option<Serial>,
    /// By skill.
    pub cooldowns: BTreeMap<Id, Timer>,
    pub summoning: Timer,
    pub slowed: Timer,
    pub weakened: Timer,
    pub burning: Timer,
    /// Percent less damage taken.
    pub guard: Buff,
    /// Points of damage absorbed.
    pub barrier: Buff,
    /// What is left of its max shield in this wave.
    #[serde(default)]
    pub shield: i64,
    /// More break.
    pub rend: Buff,
    /// Percent more speed.
    pub haste: Buff,
    /// Thousandths of a second spent on steps, and not yet passed.
    lag: u32,
}

/// An amount that lasts a while.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Buff {
    amount: u32,
    timer: Timer,
}

impl Buff {
    pub(super) fn new(now: Seconds, boost: &Boost) -> Self {
        Self {
            amount: boost.amount,
            timer: Timer::lasting(now, boost.lasts),
        }
    }

    pub fn amount(self, now: Seconds) -> u32 {
        if self.timer.runs(now) { self.amount } else { 0 }
    }

    /// Uses up to `points` of it, and returns how many.
    pub(super) fn drain(&mut self, now: Seconds, points: i64) -> i64 {
        let used = points.min(self.amount(now).into());
        self.amount -= used as u32;
        used
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    /// In this direction; or into the monster or crystal that stands there.
    Step(Tile),
    Attack(Serial),
    /// The class's skill at this place on the hotbar.
    Cast(usize),
    Summon(AllyKind),
    Wait,
}

/// Why an order was not carried out. No time passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Balk {
    Blocked,
    NoCore,
    NoTarget,
    NotLearned,
    NotReady,
    NoEnergy,
}

impl Balk {
    pub fn text(self) -> Text {
        match self {
            Self::Blocked => t!("balk-blocked"),
            Self::NoCore => t!("balk-no-core"),
            Self::NoTarget => t!("balk-no-target"),
            Self::NotLearned => t!("balk-not-learned"),
            Self::NotReady => t!("balk-not-ready"),
            Self::NoEnergy => t!("balk-no-energy"),
        }
    }
}

impl Fighter {
    pub(super) fn new(at: Tile, health: i64) -> Self {
        Self {
            at,
            facing: Tile::RIGHT,
            health,
            energy: CODEX.hero.max_energy / 2,
            ..Self::default()
        }
    }

    pub(super) fn gain_energy(&mut self, points: u32) {
        self.energy = CODEX.hero.max_energy.min(self.energy + points);
    }

    /// Adds to the barrier, and renews it.
    pub(super) fn absorb(&mut self, now: Seconds, points: i64, lasts: Seconds) {
        let amount = self
            .barrier
            .amount(now)
            .saturating_add(points.try_into().unwrap_or(u32::MAX));
        self.barrier = Buff::new(now, &Boost { amount, lasts });
    }

    pub fn cooldown(&self, skill: Id) -> Timer {
        self.cooldowns.get(&skill).copied().unwrap_or_default()
    }
}

impl Battle {
    /// Carries out an order, and lets the time that it takes pass.
    pub fn act(&mut self, order: Order) -> Result<(), Balk> {
        const SECOND: u32 = 1000;
        let mut takes = SECOND;
        match order {
            Order::Step(step) => {
                let to = self.hero.at + step;
                if let Some(foe) = self.foes.iter().position(|foe| foe.at == to) {
                    self.attack(foe);
                } else if self.crystals.contains(&to) {
                    self.build.cores = self.build.cores.checked_sub(1).ok_or(Balk::NoCore)?;
                    self.deeds.push(Deed::CoreUsed);
                    self.shatter(to);
                } else if self.map.is_floor(to) {
                    takes = SECOND * 100 / self.speed().max(10);
                    self.move_hero(to);
                } else {
                    return Err(Balk::Blocked);
                }
            }
            Order::Attack(serial) => {
                self.hero.target = Some(serial);
                self.attack(self.aim(self.build.class().reach).ok_or(Balk::NoTarget)?);
            }
            Order::Cast(slot) => self.cast(slot)?,
            Order::Summon(kind) => self.summon(kind)?,
            Order::Wait => {}
        }
        self.reap();
        // A quick hero gets a step for free now and then, and a slowed one pays two turns for each.
        self.hero.lag += takes;
        while self.hero.lag >= SECOND && !self.is_lost() {
            self.hero.lag -= SECOND;
            self.pass_second();
        }
        Ok(())
    }

    /// The order that attacks a monster, or else closes in on it.
    pub fn engage(&self, serial: Serial) -> Option<Order> {
        let foe = self.seen().find(|foe| foe.serial == serial)?;
        let reach = self.build.class().reach;
        if gap(self.hero.at, foe.at) <= reach {
            return Some(Order::Attack(serial));
        }
        let in_the_way = || {
            self.aim(reach)
                .map(|index| Order::Attack(self.foes[index].serial))
        };
        self.step_toward(foe.at)
            .map(Order::Step)
            .or_else(in_the_way)
    }

    /// The order that goes for the hero's mark, or else seeks out the nearest monster in stealth.
    pub fn hunt(&self) -> Option<Order> {
        if let Some(serial) = self.mark_of_hero() {
            return self.engage(serial);
        }
        let lurker = self
            .foes
            .iter()
            .min_by_key(|foe| square_gap(self.hero.at, foe.at))?;
        self.step_toward(lurker.at).map(Order::Step)
    }

    /// The monster that a plain attack would go for: one in reach, or else the nearest.
    pub fn mark_of_hero(&self) -> Option<Serial> {
        let index = self
            .aim(self.build.class().reach)
            .or_else(|| self.nearest_seen(self.hero.at, Tiles::MAX, &[]))?;
        Some(self.foes[index].serial)
    }

    /// The index of the hero's target if it is within `range`, or else of the nearest that is.
    pub(super) fn aim(&self, range: Tiles) -> Option<usize> {
        let chosen = self.foes.iter().position(|foe| {
            Some(foe.serial) == self.hero.target
                && !self.is_hidden(foe)
                && gap(self.hero.at, foe.at) <= range
        });
        chosen.or_else(|| self.nearest_seen(self.hero.at, range, &[]))
    }

    fn speed(&self) -> u32 {
        let speed = self.build.speed + self.hero.haste.amount(self.clock);
        if self.runs(self.hero.slowed) {
            speed * CODEX.mechanics.snare.speed / 100
        } else {
            speed
        }
    }

    fn attack(&mut self, index: usize) {
        let class = self.build.class();
        let from = self.hero.at;
        let to = self.foes[index].at;
        self.hero.target = Some(self.foes[index].serial);
        self.hero.facing = heading(from, to);
        self.cues.push(Cue::Strike {
            from,
            to,
            color: class.color,
        });
        self.hero_strikes(index, 100, None);
        for other in 0..self.foes.len() {
            if class.cleave > 0 && other != index && gap(from, self.foes[other].at) <= class.reach {
                self.hero_strikes(other, class.cleave, None);
            }
        }
    }

    pub(super) fn move_hero(&mut self, to: Tile) {
        let from = std::mem::replace(&mut self.hero.at, to);
        if from != to {
            self.hero.facing = heading(from, to);
        }
        if let Some(ally) = self.allies.iter_mut().find(|ally| ally.at == to) {
            ally.at = from;
        }
        if self
            .circles
            .extract_if(.., |circle| circle.fallen.at == to)
            .count()
            > 0
        {
            self.cues.push(Cue::Remark {
                at: to,
                remark: Remark::StampedOut,
            });
        }
    }

    pub(super) fn shatter(&mut self, crystal: Tile) {
        self.crystals.retain(|&other| other != crystal);
        self.cues.push(Cue::Burst {
            at: crystal,
            radius: 2.5,
            color: 0x8fe8e8,
        });
        self.cues.push(Cue::Remark {
            at: crystal,
            remark: Remark::Shattered,
        });
    }

    pub(super) fn recover(&mut self) {
        self.hero.gain_energy(CODEX.hero.energy_per_second);
        self.fire(Trigger::Second, None);
    }
}
