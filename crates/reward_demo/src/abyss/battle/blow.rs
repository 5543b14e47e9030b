//! Damage, healing and death: where affixes, contracts and talents have their effect.

use reward_plugin::Id;

use super::{
    Battle, Cue, Deed, Foe, Origin, Timer,
    cue::Remark,
    foe::Quarry,
    rule::{self, Action, Trigger},
    share,
};
use crate::abyss::codex::{BossExtra, CODEX, Percent};

impl Battle {
    /// One hit by the hero, with `power` percent of its attack.
    pub(super) fn hero_strikes(&mut self, index: usize, power: Percent, skill: Option<Id>) {
        let now = self.clock;
        let critical = self.chance(self.build.crit_chance);
        let mut rules = self.rules_for(Trigger::Hit, Some(index), skill);
        if critical {
            rules.extend(self.rules_for(Trigger::Critical, Some(index), skill));
        }
        let build = &self.build;
        let factors = [
            (true, power),
            (true, build.damage_dealt),
            (critical, build.crit_damage),
            (true, 100 + rule::total(&rules, Action::More)),
            (
                self.runs(self.hero.weakened),
                CODEX.ailments.weakened_damage,
            ),
        ];
        let shield_break = build.shield_break + self.hero.rend.amount(now);
        self.hurt_foe(index, scale(build.attack, &factors), critical);
        let shields = &CODEX.shields;
        self.chip(index, shields.chip + shield_break / shields.break_per_chip);
        self.heal_hearts(self.build.lifesteal);
        if self.chance(self.build.frost) {
            self.foes[index].state.slowed.extend(now, CODEX.frost_affix);
        }
        self.follow(&rules, Some(index));
    }

    /// Damage from any source, through the monster's armour and ward. Its shield absorbs none.
    pub(super) fn hurt_foe(&mut self, index: usize, damage: i64, critical: bool) {
        let now = self.clock;
        let foe = &mut self.foes[index];
        let factors = [
            (true, 100 - foe.armor()),
            (foe.state.stunned.runs(now), CODEX.shields.stunned_damage),
            (foe.state.warded.runs(now), CODEX.mechanics.shield.damage),
        ];
        let damage = scale(damage, &factors).max(1);
        foe.health -= damage;
        foe.enter_combat(now);
        self.cues.push(Cue::FoeHit {
            serial: foe.serial,
            at: foe.at,
            damage,
            critical,
        });
    }

    /// Takes points off a monster's shield. At none it is stunned.
    pub(super) fn chip(&mut self, index: usize, points: u32) {
        let foe = &mut self.foes[index];
        if foe.shield == 0 || foe.health <= 0 {
            return;
        }
        foe.shield = foe.shield.saturating_sub(points);
        if foe.shield == 0 {
            foe.state.stunned = Timer::lasting(self.clock, CODEX.shields.stun);
            let serial = foe.serial;
            let at = foe.at;
            self.cues.push(Cue::Remark {
                at,
                remark: Remark::Break,
            });
            self.call_off_blasts(serial);
            self.fire(Trigger::Break, Some(index));
        }
    }

    pub(super) fn foe_strikes(&mut self, index: usize, quarry: Quarry) {
        let now = self.clock;

        let foe = &self.foes[index];
        let damage = scale(
            foe.attack,
            &[(foe.state.unseen.runs(now), CODEX.mechanics.stealth.damage)],
        );
        let melee = !foe.is_ranged();
        let is_boss = foe.fights_as_boss();
        let name = foe.name;
        if let Quarry::Ally(ally) = quarry {
            return self.allies[ally].hurt(damage);
        }
        let rules = self.rules_for(Trigger::Struck, Some(index), None);
        if rules.iter().any(|rule| rule.then == Action::Dodge) {
            return self.cues.push(Cue::Remark {
                at: self.hero.at,
                remark: Remark::Dodged,
            });
        }
        self.last_attacker = Some(name);
        self.hurt_hero(damage);
        if melee {
            self.curse(index);
        }
        self.follow(&rules, Some(index));
        if let (true, Some(BossExtra::Ignites(lasts))) = (is_boss, self.theme().boss.extra) {
            self.hero.burning.extend(now, lasts);
        }
    }

    pub(super) fn hurt_hero(&mut self, damage: i64) {
        let now = self.clock;
        let build = &self.build;
        let hero = &mut self.hero;
        let less = |percent: Percent| (true, 100u32.saturating_sub(percent));
        let factors = [
            (true, build.damage_taken),
            less(build.protection),
            less(build.class().toughness),
            less(hero.guard.amount(now)),
        ];
        let damage = scale(damage, &factors).max(1);
        let damage = damage - hero.barrier.drain(now, damage);
        let shielded = damage.min(hero.shield);
        hero.shield -= shielded;
        let lost = (damage - shielded).min(hero.health);
        hero.health -= lost;
        self.cues.push(Cue::HeroHit(lost));
    }

    pub(super) fn heal_hearts(&mut self, hearts: u32) {
        self.heal_hero(i64::from(hearts) * self.build.heart());
    }

    pub(super) fn heal_hero(&mut self, points: i64) {
        let healed =
            share(points, self.build.healing).min(self.build.max_health - self.hero.health);
        if healed > 0 && !self.is_lost() {
            self.hero.health += healed;
            self.cues.push(Cue::HeroHealed(healed));
        }
    }

    /// A second of fire and poison.
    pub(super) fn fester(&mut self) {
        let now = self.clock;
        let burn = CODEX.ailments.burn;
        let doused = self.foes.iter().any(Foe::fights_as_boss)
            && self.theme().boss.extra == Some(BossExtra::Douses);
        for index in 0..self.foes.len() {
            let at = self.foes[index].at;
            let state = &mut self.foes[index].state;
            if doused && state.burning.runs(now) {
                state.burning = Timer::default();
                self.cues.push(Cue::Remark {
                    at,
                    remark: Remark::Doused,
                });
            }
            if !state.poisoned.runs(now) {
                state.poison = 0;
            }
            let power = u32::from(state.burning.runs(now)) * burn
                + state.poison * CODEX.ailments.poison.power;
            if power > 0 {
                self.hurt_foe(index, share(self.build.attack, power), false);
            }
        }
        if self.runs(self.hero.burning) {
            self.hurt_hero(share(self.threat.boss.attack, burn));
        }
    }

    /// Clears away the dead.
    pub(super) fn reap(&mut self) {
        while let Some(index) = self.foes.iter().position(|foe| foe.health <= 0) {
            self.fire(Trigger::Kill, Some(index));
            let fallen = self.foes.remove(index);
            let serial = fallen.serial;
            let rank = fallen.rank;
            let at = fallen.at;
            self.cues.push(Cue::FoeFell {
                at,
                sprite: fallen.sprite.as_str(),
            });
            self.call_off_blasts(serial);
            self.hero.gain_energy(CODEX.hero.energy_per_kill);
            self.heal_hearts(self.build.kill_heal);
            if fallen.origin == Origin::Spawned {
                self.deeds.push(Deed::Slain { serial, rank, at });
            }
            if !self.foes.iter().any(Foe::fights_as_boss) {
                self.foes.retain(|foe| foe.origin != Origin::Double);
            }
            self.last_rites(fallen);
        }
        self.bury_allies();
    }
}

/// `amount` times each percentage that applies, rounded once.
fn scale(amount: i64, factors: &[(bool, Percent)]) -> i64 {
    let applying = factors.iter().filter(|(applies, _)| *applies);
    applying
        .fold(amount as f64, |amount, (_, percent)| {
            amount * f64::from(*percent) / 100.0
        })
        .round() as i64
}
