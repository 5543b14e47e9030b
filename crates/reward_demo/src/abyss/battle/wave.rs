//! Sends in the monsters: waves while a crystal stands, elites, and the boss.

use reward_plugin::Id;
use serde::{Deserialize, Serialize};

use super::{
    Battle, Cue, Deed, Foe, MELEE, Mechanic, Origin, Rank, Serial, Timer,
    foe::{State, Worn, shield_of},
    rule::Trigger,
};
use crate::abyss::{
    codex::{BossExtra, CODEX, Percent, Seconds, Species},
    spawns::{ISSUED, Spawns},
};

/// How strong a floor's monsters are, as the reward tables' depth curve says.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Threat {
    pub floor: u32,
    pub tier: u32,
    pub boss_floor: bool,
    pub ordinary: Figures,
    pub elite: Figures,
    pub boss: Figures,
    pub reference_break: u32,
    pub material: Id,
    /// The chance that a piece worn is enchanted.
    pub enchanted: Percent,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    pub health: i64,
    pub attack: i64,
}

impl Battle {
    /// The wait for the next wave, if one is to come.
    pub fn next_wave_in(&self) -> Option<Seconds> {
        let rules = &CODEX.floors;
        let coming = match self.boss() {
            Some(_) => self.waves < rules.boss_waves,
            None => !self.crystals.is_empty() && self.waves < rules.last_wave,
        };
        coming.then(|| self.next_wave.left(self.clock))
    }

    pub(super) fn send_waves(&mut self) {
        let rules = &CODEX.floors;
        if self.clock >= rules.crystals_fall_after {
            while let Some(&crystal) = self.crystals.last() {
                self.shatter(crystal);
            }
        }
        if self.next_wave_in() != Some(0.0) {
            return;
        }
        self.waves += 1;
        let (table, wait) = match self.waves {
            _ if self.threat.boss_floor => ("guards", rules.boss_wave_every),
            wave if wave < rules.early_waves => ("wave", rules.wave_every),
            _ => ("wave", rules.late_wave_every),
        };
        self.next_wave = Timer::due(self.clock, wait);
        self.deeds.push(Deed::WaveBegan);
        if self.foes.len() < rules.crowd {
            self.spawn_from(table, Rank::Ordinary);
            if !self.threat.boss_floor {
                self.spawn_from("elite", Rank::Elite);
            }
        }
        self.hero.shield = self.build.max_shield;
        self.fire(Trigger::Wave, None);
        self.speak();
    }

    /// Now and then the hero greets a wave.
    fn speak(&mut self) {
        let lines = &self.build.class().lines;
        if !lines.is_empty() && self.chance(CODEX.hero.speaks) {
            let line = self.stream().below(lines.len() as u64) as usize;
            self.cues.push(Cue::Said(line));
        }
    }

    /// Sends in a wave milestone's boss: the theme's own, with an elite's figures.
    pub fn spawn_champion(&mut self) {
        self.spawn_theme_boss(Rank::Elite).is_champion = true;
    }

    fn spawn_from(&mut self, table: &str, rank: Rank) {
        for id in self.pick(table) {
            if let Some(species) = CODEX.monsters.get(&id) {
                self.spawn(id, species, rank);
            }
        }
    }

    pub(super) fn spawn_boss(&mut self) {
        self.spawn_theme_boss(Rank::Boss).hide = CODEX.floors.boss_hide;
    }

    fn spawn_theme_boss(&mut self, rank: Rank) -> &mut Foe {
        let slam = &CODEX.mechanics.slam;
        let first_slam = Timer::due(
            self.clock,
            if rank == Rank::Boss {
                slam.every
            } else {
                slam.champions_first
            },
        );
        let boss = &self.theme().boss;
        let species = Species {
            name: boss.name,
            reach: None,
            speed: None,
            traits: vec!["boss".into()],
        };
        let foe = self.spawn(boss.sprite, &species, rank);
        foe.state.slam = first_slam;
        if boss.extra == Some(BossExtra::Doubles) {
            foe.mechanics.push((Mechanic::Mirage, Timer::default()));
        }
        foe
    }

    pub(super) fn spawn(&mut self, sprite: Id, species: &Species, rank: Rank) -> &mut Foe {
        let threat = self.threat;
        let reach = species.reach.unwrap_or(MELEE);
        let mut vars = self.vars();
        species
            .traits
            .iter()
            .for_each(|&name| vars.set_flag(name, true));
        vars.set_flag("ranged", reach > MELEE);
        vars.set_flag("elite", rank == Rank::Elite);

        let mechanics = Spawns::get().pick("mechanics", &vars, self.stream());
        // The first use waits a moment, so that the player sees the monster before its trick.
        let first_use = Timer::due(self.clock, 2.5);
        let mechanics = mechanics
            .into_iter()
            .filter_map(Mechanic::named)
            .map(|it| (it, first_use))
            .collect();
        let pieces = Spawns::get().pick("armor", &vars, self.stream());
        let wear = |piece: Id| Worn {
            material: if piece == ISSUED {
                threat.material
            } else {
                piece
            },
            enchanted: self.chance(threat.enchanted),
        };
        let worn: Vec<_> = pieces.into_iter().map(wear).collect();
        let shield = shield_of(&worn, threat.reference_break);
        let Figures { health, attack } = match rank {
            Rank::Ordinary => threat.ordinary,
            Rank::Elite => threat.elite,
            Rank::Boss => threat.boss,
        };
        let foe = Foe {
            serial: self.next_serial(),
            name: species.name,
            sprite,
            rank,
            origin: Origin::Spawned,
            at: self.entrance(),
            health,
            max_health: health,
            attack,
            reach,
            speed: species.speed.unwrap_or(100),
            worn,
            hide: 0,
            shield,
            max_shield: shield,
            mechanics,
            state: State::default(),
            is_champion: false,
        };
        self.cues.push(Cue::Burst {
            at: foe.at,
            radius: 0.8,
            color: self.theme().look.accent,
        });
        self.foes.push_mut(foe)
    }

    pub(super) fn next_serial(&mut self) -> Serial {
        self.last_serial.0 += 1;
        self.last_serial
    }
}
