//! The twelve mechanics that a monster may have, and the boss's slam.

use reward_plugin::Id;
use serde::{Deserialize, Serialize};

use super::{Battle, Cue, Foe, MELEE, Origin, Serial, Timer, cue::Remark, foe::State, gap, share};
use crate::{
    abyss::codex::{CODEX, Percent, Seconds, Tiles},
    grid::Tile,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Mechanic {
    Charge,
    Split,
    Shield,
    Repair,
    Kite,
    Blink,
    Stealth,
    Explode,
    Snare,
    Curse,
    Revive,
    Mirage,
}

impl Mechanic {
    pub const ALL: [Self; 12] = [
        Self::Charge,
        Self::Split,
        Self::Shield,
        Self::Repair,
        Self::Kite,
        Self::Blink,
        Self::Stealth,
        Self::Explode,
        Self::Snare,
        Self::Curse,
        Self::Revive,
        Self::Mirage,
    ];

    /// Its name in `spawns.ron`.
    pub fn id(self) -> &'static str {
        match self {
            Self::Charge => "charge",
            Self::Split => "split",
            Self::Shield => "shield",
            Self::Repair => "repair",
            Self::Kite => "kite",
            Self::Blink => "blink",
            Self::Stealth => "stealth",
            Self::Explode => "explode",
            Self::Snare => "snare",
            Self::Curse => "curse",
            Self::Revive => "revive",
            Self::Mirage => "mirage",
        }
    }

    pub(super) fn named(id: Id) -> Option<Self> {
        Self::ALL.into_iter().find(|mechanic| id == mechanic.id())
    }
}

/// Where a monster will rise again, unless the hero steps there first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Circle {
    pub fallen: Foe,
    pub rises: Timer,
}

/// Marked ground that is about to be struck. Killing or stunning its owner calls it off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blast {
    owner: Serial,
    pub at: Tile,
    pub radius: Tiles,
    damage: i64,
    pub lands: Timer,
    /// Whether it is its owner that blows up.
    #[serde(default)]
    kills_owner: bool,
}

impl Battle {
    /// Lets each of a monster's mechanics act, and says whether that took its turn.
    pub(super) fn use_mechanics(&mut self, index: usize, goal: Tile) -> bool {
        let serial = self.foes[index].serial;
        if self.blasts.iter().any(|blast| blast.owner == serial) || self.slam(index) {
            return true;
        }
        for slot in 0..self.foes[index].mechanics.len() {
            let (mechanic, wait) = self.foes[index].mechanics[slot];
            if self.runs(wait) {
                continue;
            }
            let Some(period) = self.try_mechanic(index, mechanic, goal) else {
                continue;
            };
            let foe = &mut self.foes[index];
            foe.mechanics[slot].1.fire(self.clock, period);
            self.cues.push(Cue::Acted {
                at: foe.at,
                mechanic,
            });
            if !matches!(
                mechanic,
                Mechanic::Shield | Mechanic::Repair | Mechanic::Stealth
            ) {
                return true;
            }
        }
        false
    }

    /// Acts if the moment is right, and then returns the wait until the next time.
    fn try_mechanic(&mut self, index: usize, mechanic: Mechanic, goal: Tile) -> Option<Seconds> {
        /// Longer than any floor lasts.
        const ONCE: Seconds = 1e6;
        let rules = &CODEX.mechanics;
        let now = self.clock;
        let foe = &mut self.foes[index];
        let at = foe.at;
        let to_goal = gap(at, goal);
        let to_hero = gap(at, self.hero.at);
        Some(match mechanic {
            Mechanic::Charge if to_goal > foe.reach => {
                foe.state.hasted.extend(now, rules.charge.lasts);
                let to = self.approach(at, goal, MELEE, rules.charge.dash);
                self.foes[index].at = to;
                self.cues.push(Cue::Strike {
                    from: at,
                    to,
                    color: 0xf08a3c,
                });
                rules.charge.every
            }
            Mechanic::Shield => {
                foe.state.warded.extend(now, rules.shield.lasts);
                rules.shield.every
            }
            Mechanic::Repair if foe.health < foe.max_health && !foe.state.fighting.runs(now) => {
                foe.health = foe
                    .max_health
                    .min(foe.health + share(foe.max_health, rules.repair.percent).max(1));
                1.0
            }
            Mechanic::Kite if foe.is_ranged() && to_goal <= rules.kite.within => {
                self.foes[index].at =
                    Some(self.withdraw(at, goal, rules.kite.steps)).filter(|&to| to != at)?;
                rules.kite.every
            }
            Mechanic::Blink => {
                let facing = self.hero.facing;
                let behind = self.hero.at + Tile::new(-facing.x, -facing.y);
                self.foes[index].at = Some(behind)
                    .filter(|&to| to != at)
                    .map(|to| self.room_near(to))?;
                self.cues.push(Cue::Burst {
                    at,
                    radius: 0.8,
                    color: 0xb878e6,
                });
                rules.blink.every
            }
            Mechanic::Stealth if foe.is_below(rules.stealth.at_health) => {
                foe.state.unseen.extend(now, ONCE);
                ONCE
            }
            Mechanic::Explode if to_goal <= rules.explode.within => {
                let rule = &rules.explode;
                self.mark(index, at, rule.radius, rule.power, rule.fuse)
                    .kills_owner = true;
                rule.every
            }
            Mechanic::Snare if to_hero > MELEE && to_hero <= rules.snare.range => {
                self.hero.slowed.extend(now, rules.snare.lasts);
                self.cues.push(Cue::Strike {
                    from: at,
                    to: self.hero.at,
                    color: 0xf4f1e8,
                });
                rules.snare.every
            }
            Mechanic::Mirage if foe.is_below(rules.mirage.at_health) => {
                let mut double = foe.clone();
                double.attack = share(double.attack, rules.mirage.power);
                double.mechanics.clear();
                for _ in 0..rules.mirage.doubles {
                    self.copy(&double, Origin::Double, rules.mirage.health);
                }
                ONCE
            }
            _ => return None,
        })
    }

    fn slam(&mut self, index: usize) -> bool {
        let rule = &CODEX.mechanics.slam;
        let foe = &mut self.foes[index];
        let slams = foe.fights_as_boss() && foe.state.slam.fire(self.clock, rule.every);
        if slams {
            self.mark(index, self.hero.at, rule.radius, rule.power, rule.warning);
        }
        slams
    }

    fn mark(
        &mut self,
        index: usize,
        at: Tile,
        radius: Tiles,
        power: Percent,
        warning: Seconds,
    ) -> &mut Blast {
        let foe = &self.foes[index];
        let damage = share(foe.attack, power);
        let lands = Timer::due(self.clock, warning);
        self.blasts.push_mut(Blast {
            owner: foe.serial,
            at,
            radius,
            damage,
            lands,
            kills_owner: false,
        })
    }

    /// Whether the hero stands where a blast will land.
    pub fn is_marked(&self) -> bool {
        self.blasts
            .iter()
            .any(|blast| gap(blast.at, self.hero.at) <= blast.radius)
    }

    pub(super) fn call_off_blasts(&mut self, owner: Serial) {
        self.blasts.retain(|blast| blast.owner != owner);
    }

    pub(super) fn detonate(&mut self) {
        let now = self.clock;
        let landed: Vec<_> = self
            .blasts
            .extract_if(.., |blast| !blast.lands.runs(now))
            .collect();
        for Blast {
            owner,
            at,
            radius,
            damage,
            kills_owner,
            ..
        } in landed
        {
            let owner = self.foes.iter_mut().find(|foe| foe.serial == owner);
            let name = owner.as_ref().map(|owner| owner.name);
            if let Some(owner) = owner.filter(|_| kills_owner) {
                owner.health = 0;
            }
            self.cues.push(Cue::Burst {
                at,
                radius,
                color: 0xf08a3c,
            });
            for ally in self
                .allies
                .iter_mut()
                .filter(|ally| gap(ally.at, at) <= radius)
            {
                ally.hurt(damage);
            }
            if gap(self.hero.at, at) <= radius {
                self.last_attacker = name;
                self.hurt_hero(damage);
            }
        }
    }

    /// A melee hit on the hero may carry a curse.
    pub(super) fn curse(&mut self, index: usize) {
        let rule = &CODEX.mechanics.curse;
        let foe = &self.foes[index];
        let at = foe.at;
        if foe.has(Mechanic::Curse) && self.chance(rule.chance) {
            self.hero.weakened.extend(self.clock, rule.lasts);
            self.cues.push(Cue::Acted {
                at,
                mechanic: Mechanic::Curse,
            });
        }
    }

    /// What a monster leaves behind: copies, a circle, or both.
    pub(super) fn last_rites(&mut self, fallen: Foe) {
        let rules = &CODEX.mechanics;
        let at = fallen.at;
        if fallen.has(Mechanic::Split) {
            self.cues.push(Cue::Acted {
                at,
                mechanic: Mechanic::Split,
            });
            for _ in 0..self.count("copies") {
                self.copy(&fallen, Origin::Split, rules.split.health);
            }
        }
        if fallen.has(Mechanic::Revive) {
            self.cues.push(Cue::Acted {
                at,
                mechanic: Mechanic::Revive,
            });
            self.circles.push(Circle {
                fallen,
                rises: Timer::due(self.clock, rules.revive.after),
            });
        }
    }

    pub(super) fn raise_the_dead(&mut self) {
        let now = self.clock;
        let ripe: Vec<_> = self
            .circles
            .extract_if(.., |circle| !circle.rises.runs(now))
            .collect();
        for Circle { fallen, .. } in ripe {
            self.cues.push(Cue::Remark {
                at: fallen.at,
                remark: Remark::Risen,
            });
            self.copy(&fallen, Origin::Revived, CODEX.mechanics.revive.health);
        }
    }

    /// Adds a lesser copy beside a monster. It neither splits nor revives.
    fn copy(&mut self, of: &Foe, origin: Origin, health: Percent) {
        let health = share(of.max_health, health).max(1);
        let state = State {
            swing: Timer::due(self.clock, CODEX.mechanics.attack_every),
            ..State::default()
        };
        let mut copy = Foe {
            serial: self.next_serial(),
            origin,
            at: self.room_near(of.at),
            health,
            max_health: health,
            shield: of.max_shield,
            state,
            ..of.clone()
        };
        copy.mechanics
            .retain(|(mechanic, _)| !matches!(mechanic, Mechanic::Split | Mechanic::Revive));
        self.foes.push(copy);
    }
}
