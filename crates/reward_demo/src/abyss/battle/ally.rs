//! The four summons, and the companion.

use serde::{Deserialize, Serialize};

use super::{Balk, Battle, Cue, MELEE, Serial, Timer, cue::Remark, gap, share};
use crate::{
    abyss::codex::{Brawler, CODEX, Tiles},
    grid::Tile,
    language::{Text, t},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AllyKind {
    Minion,
    Turret,
    FrostTower,
    Healer,
    /// Comes with a wave milestone, and takes no slot.
    Companion,
}

impl AllyKind {
    pub const SUMMONS: [Self; 4] = [Self::Minion, Self::Turret, Self::FrostTower, Self::Healer];

    pub fn name(self) -> Text {
        match self {
            Self::Minion => t!("ally-minion"),
            Self::Turret => t!("ally-turret"),
            Self::FrostTower => t!("ally-frost-tower"),
            Self::Healer => t!("ally-healer"),
            Self::Companion => t!("ally-companion"),
        }
    }

    /// The figures of the kinds that walk, fight and can be hurt.
    fn brawler(self) -> Option<&'static Brawler> {
        match self {
            Self::Minion => Some(&CODEX.summons.minion),
            Self::Companion => Some(&CODEX.summons.companion),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ally {
    pub serial: Serial,
    pub kind: AllyKind,
    pub at: Tile,
    /// Both are 0 for the kinds that monsters ignore.
    pub health: i64,
    pub max_health: i64,
    wait: Timer,
}

impl Ally {
    pub(super) fn hurt(&mut self, damage: i64) {
        self.health = (self.health - damage).max(0);
    }

    /// A fallen companion lies where it fell, and is up again on the next floor.
    pub fn is_down(&self) -> bool {
        self.max_health > 0 && self.health == 0
    }
}

impl Battle {
    pub fn summons(&self) -> impl Iterator<Item = &Ally> {
        self.allies
            .iter()
            .filter(|ally| ally.kind != AllyKind::Companion)
    }

    pub fn can_summon(&self) -> Result<(), Balk> {
        if self.build.summon_slots == 0 {
            Err(Balk::NotLearned)
        } else if self.runs(self.hero.summoning) {
            Err(Balk::NotReady)
        } else if self.hero.energy < CODEX.summons.energy {
            Err(Balk::NoEnergy)
        } else {
            Ok(())
        }
    }

    pub(super) fn summon(&mut self, kind: AllyKind) -> Result<(), Balk> {
        self.can_summon()?;
        self.hero.energy -= CODEX.summons.energy;
        self.hero.summoning = Timer::due(self.clock, CODEX.summons.cooldown);
        if self.summons().count() >= self.build.summon_slots {
            let oldest = self.summons().next().map(|ally| ally.serial);
            self.allies.retain(|ally| Some(ally.serial) != oldest);
        }
        self.cues.push(Cue::Summoned(kind));
        self.enlist(kind);
        Ok(())
    }

    /// Puts an ally beside the hero.
    pub fn enlist(&mut self, kind: AllyKind) {
        let health = kind
            .brawler()
            .map_or(0, |rule| share(self.build.max_health, rule.health).max(1));
        let serial = self.next_serial();
        let at = self.room_near(self.hero.at + self.hero.facing);
        self.cues.push(Cue::Burst {
            at,
            radius: 1.0,
            color: 0x84c95a,
        });
        self.allies.push(Ally {
            serial,
            kind,
            at,
            health,
            max_health: health,
            wait: Timer::default(),
        });
    }

    pub(super) fn allies_act(&mut self) {
        let now = self.clock;
        let rules = &CODEX.summons;
        for index in 0..self.allies.len() {
            let Ally { kind, at, .. } = self.allies[index];
            match (kind, kind.brawler()) {
                _ if self.allies[index].is_down() => {}
                (_, Some(rule)) => self.brawl(index, rule),
                (AllyKind::Turret, _) => {
                    if let Some(foe) = self.nearest_seen(at, rules.turret.range, &[])
                        && self.allies[index].wait.fire(now, rules.turret.every)
                    {
                        self.ally_strikes(at, foe, self.turret_damage());
                    }
                }
                (AllyKind::FrostTower, _) => {
                    let chilled = self
                        .foes
                        .iter_mut()
                        .filter(|foe| gap(at, foe.at) <= rules.frost_tower.range);
                    chilled.for_each(|foe| foe.state.slowed.extend(now, 0.5));
                }
                _ => {
                    self.allies[index].at = self.approach(at, self.hero.at, 3.0, 1);
                    if self.allies[index].wait.fire(now, rules.healer.every) {
                        self.heal_around(self.allies[index].at);
                    }
                }
            }
        }
    }

    pub fn turret_damage(&self) -> i64 {
        let turret = &CODEX.summons.turret;
        let plain = i64::from(turret.damage) + i64::from(self.threat.floor);
        plain.max(share(self.build.attack, turret.least_power))
    }

    /// One pulse of a healer's aura.
    fn heal_around(&mut self, center: Tile) {
        let healer = &CODEX.summons.healer;
        if gap(center, self.hero.at) <= healer.range {
            self.heal_hearts(healer.hearts);
        }
        let points = i64::from(healer.hearts) * self.build.heart();
        for ally in &mut self.allies {
            if !ally.is_down() && gap(center, ally.at) <= healer.range {
                ally.health = ally.max_health.min(ally.health + points);
            }
        }
    }

    fn brawl(&mut self, index: usize, rule: &Brawler) {
        let at = self.allies[index].at;
        match self.nearest_seen(at, Tiles::MAX, &[]) {
            Some(foe) if gap(at, self.foes[foe].at) <= MELEE => {
                if self.allies[index].wait.fire(self.clock, rule.every) {
                    self.ally_strikes(at, foe, share(self.build.attack, rule.power));
                }
            }
            Some(foe) => self.allies[index].at = self.approach(at, self.foes[foe].at, MELEE, 1),
            None => self.allies[index].at = self.approach(at, self.hero.at, 2.5, 1),
        }
    }

    fn ally_strikes(&mut self, from: Tile, foe: usize, damage: i64) {
        self.cues.push(Cue::Strike {
            from,
            to: self.foes[foe].at,
            color: 0x84c95a,
        });
        self.hurt_foe(foe, damage, false);
        self.chip(foe, 1);
    }

    pub(super) fn bury_allies(&mut self) {
        for fallen in self.allies.extract_if(.., |ally| {
            ally.is_down() && ally.kind != AllyKind::Companion
        }) {
            self.cues.push(Cue::Remark {
                at: fallen.at,
                remark: Remark::Crumbled,
            });
        }
    }
}
