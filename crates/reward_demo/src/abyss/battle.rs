//! One floor's fight, a turn to a second. It knows nothing of Bevy or of rewards: the hero's stats
//! come in as a [`Build`], and what should be paid for goes out as [`Deed`]s.

mod ally;
mod blow;
mod build;
mod cue;
mod field;
mod foe;
mod hero;
mod mechanic;
mod rule;
mod skill;
#[cfg(test)]
mod tests;
mod timer;
mod wave;

use reward_plugin::{
    Id, RollKey,
    reward_core::{Domain, Stream},
    vars::Vars,
};
use serde::{Deserialize, Serialize};

pub use self::{
    ally::{Ally, AllyKind},
    build::Build,
    cue::{Cue, Deed},
    field::{MELEE, gap},
    foe::{Foe, Origin, Rank, Serial},
    hero::{Balk, Fighter, Order},
    mechanic::{Blast, Circle, Mechanic},
    rule::Rule,
    timer::Timer,
    wave::{Figures, Threat},
};
use super::{
    codex::{CODEX, Percent, Seconds, Theme},
    spawns::Spawns,
};
use crate::grid::{Map, Tile};

const COMBAT: Domain = Domain::new("abyss combat");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Battle {
    seed: u64,
    /// How many streams this floor has used.
    rolls: u64,
    theme: Id,
    pub threat: Threat,
    pub map: Map,
    /// The hero acts on the second, and everything else on the half second after it.
    pub clock: Seconds,
    pub build: Build,
    pub hero: Fighter,
    pub allies: Vec<Ally>,
    pub foes: Vec<Foe>,
    pub crystals: Vec<Tile>,
    pub circles: Vec<Circle>,
    pub blasts: Vec<Blast>,
    /// The waves that have come on this floor.
    pub waves: u32,
    next_wave: Timer,
    last_serial: Serial,
    /// What the game has yet to report to the reward plugin.
    pub deeds: Vec<Deed>,
    /// The name of the last thing to hurt the hero.
    #[serde(default)]
    pub last_attacker: Option<Id>,
    /// What the screen has yet to show.
    #[serde(skip)]
    pub cues: Vec<Cue>,
}

impl Battle {
    /// Lays out a floor. The hero's energy and allies come along from the floor `above`.
    pub fn new(seed: u64, threat: Threat, build: Build, above: Option<&Self>) -> Self {
        let mut battle = Self {
            seed,
            rolls: 0,
            theme: above.map_or(Id::new(""), |above| above.theme),
            threat,
            map: Map::hall(field::SIZE),
            clock: 0.0,
            hero: Fighter::new(field::START, build.max_health),
            build,
            allies: Vec::new(),
            foes: Vec::new(),
            crystals: Vec::new(),
            circles: Vec::new(),
            blasts: Vec::new(),
            waves: 0,
            next_wave: Timer::default(),
            last_serial: Serial::default(),
            deeds: Vec::new(),
            last_attacker: None,
            cues: Vec::new(),
        };
        let theme = battle.pick("theme").first().copied();
        battle.theme = theme.unwrap_or(CODEX.themes[0].id);
        battle.lay_out();
        if let Some(above) = above {
            battle.hero.energy = above.hero.energy;
            above
                .allies
                .iter()
                .for_each(|ally| battle.enlist(ally.kind));
        }
        if battle.threat.boss_floor {
            battle.spawn_boss();
        }
        battle.send_waves();
        battle
    }

    pub fn theme(&self) -> &'static Theme {
        CODEX.theme(self.theme)
    }

    pub fn is_won(&self) -> bool {
        !self.is_lost()
            && self.crystals.is_empty()
            && self.foes.is_empty()
            && self.circles.is_empty()
    }

    pub fn is_lost(&self) -> bool {
        self.hero.health <= 0
    }

    pub fn runs(&self, timer: Timer) -> bool {
        timer.runs(self.clock)
    }

    /// Everything but the hero takes its turn.
    fn pass_second(&mut self) {
        self.clock += 0.5;
        self.allies_act();
        self.fester();
        self.reap();
        self.detonate();
        for index in 0..self.foes.len() {
            self.foe_acts(index);
        }
        self.raise_the_dead();
        self.reap();
        self.clock += 0.5;
        self.recover();
        self.send_waves();
    }

    /// A fresh stream. Only their count is saved.
    fn stream(&mut self) -> Stream {
        self.rolls += 1;
        Stream::keyed(
            self.seed,
            COMBAT,
            RollKey::from(u64::from(self.threat.floor)),
            None,
            self.rolls,
        )
    }

    fn chance(&mut self, percent: Percent) -> bool {
        percent > 0 && self.stream().below(100) < percent.into()
    }

    fn vars(&self) -> Vars {
        let Threat { floor, tier, .. } = self.threat;
        Vars::new()
            .with("floor", floor.into())
            .with("tier", tier.into())
            .with_flag(self.theme)
    }

    fn pick(&mut self, table: &str) -> Vec<Id> {
        Spawns::get().pick(table, &self.vars(), self.stream())
    }

    fn count(&mut self, table: &str) -> usize {
        Spawns::get().count(table, &self.vars(), self.stream())
    }
}

/// `percent` of `amount`, to the nearest point.
pub fn share(amount: i64, percent: impl Into<i64>) -> i64 {
    amount
        .saturating_mul(percent.into().max(0))
        .saturating_add(50)
        / 100
}
