//! Damage, healing and death: where affixes, contracts and talents have their effect.

use super::{Battle, Cue, Deed, Origin, Rank, Talent, Timer, foe::Quarry, gap, share};
use crate::abyss::codex::{BossExtra, CODEX, Percent};

impl Battle {
    /// One hit by the hero, with `power` percent of its attack.
    pub(super) fn hero_strikes(&mut self, index: usize, power: Percent) {
        let now = self.clock;
        let talents = &CODEX.talents;
        let critical = self.chance(self.build.crit_chance);
        let build = &self.build;
        let mighty = build.has(Talent::HolyMight) && self.foes[index].rank != Rank::Ordinary;
        let factors = [
            (true, power),
            (true, build.damage_dealt),
            (critical, build.crit_damage),
            (mighty, 100 + talents.holy_might),
            (
                self.runs(self.hero.weakened),
                CODEX.ailments.weakened_damage,
            ),
        ];
        let shield_break = build.shield_break + self.hero.rend.amount(now);
        self.hurt_foe(index, scale(build.attack, &factors), critical);
        self.chip(index, 1 + shield_break / CODEX.shields.break_per_chip);
        self.heal_hearts(self.build.lifesteal);
        if self.chance(self.build.frost) {
            self.foes[index].state.slowed.extend(now, CODEX.frost_affix);
        }
        self.strike_with_talents(index);
    }

    fn strike_with_talents(&mut self, index: usize) {
        let now = self.clock;
        let talents = &CODEX.talents;
        let from = self.foes[index].at;
        let state = &mut self.foes[index].state;
        if self.build.has(Talent::FlameEnchant) {
            state.burning.extend(now, talents.flame_enchant);
        }
        if self.build.has(Talent::ToxinStack) {
            state.poison = talents.toxin_stack.stacks.min(state.poison + 1);
            state.poisoned.extend(now, talents.toxin_stack.lasts);
        }
        if self.build.has(Talent::FrostChain) {
            let rule = &talents.frost_chain;
            let chilled = self
                .foes
                .iter_mut()
                .filter(|foe| gap(from, foe.at) <= rule.range);
            chilled.for_each(|foe| foe.state.slowed.extend(now, rule.lasts));
        }
        let rule = &talents.thunder_chain;
        if self.build.has(Talent::ThunderChain)
            && let Some(next) = self.nearest_seen(from, rule.range, &[index])
            && self.chance(rule.chance)
        {
            self.cues.push(Cue::Strike {
                from,
                to: self.foes[next].at,
                color: 0xffd85a,
            });
            self.hurt_foe(next, share(self.build.attack, rule.power), false);
        }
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
            self.cues.push(Cue::Remark { at, text: "Break!" });
            self.call_off_blasts(serial);
        }
    }

    pub(super) fn foe_strikes(&mut self, index: usize, quarry: Quarry) {
        let now = self.clock;
        let talents = &CODEX.talents;
        let foe = &self.foes[index];
        let damage = scale(
            foe.attack,
            &[(foe.state.unseen.runs(now), CODEX.mechanics.stealth.damage)],
        );
        let melee = !foe.is_ranged();
        let rank = foe.rank;
        if let Quarry::Ally(ally) = quarry {
            return self.allies[ally].hurt(damage);
        }
        if self.build.has(Talent::ShadowStep) && self.chance(talents.shadow_step) {
            return self.cues.push(Cue::Remark {
                at: self.hero.at,
                text: "Dodged",
            });
        }
        self.hurt_hero(damage);
        if melee {
            self.curse(index);
        }
        let state = &mut self.foes[index].state;
        if self.build.has(Talent::FrozenHeart) {
            state.slowed.extend(now, talents.frozen_heart);
        }
        if self.build.has(Talent::LavaSkin) {
            if melee {
                state.burning.extend(now, talents.lava_skin);
            }
        } else if let (Rank::Boss, Some(BossExtra::Ignites(lasts))) =
            (rank, self.theme().boss.extra)
        {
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
        let lost = (damage - hero.barrier.drain(now, damage)).min(hero.health);
        hero.health -= lost;
        self.cues.push(Cue::HeroHit(lost));
    }

    pub(super) fn heal_hearts(&mut self, hearts: u32) {
        self.heal_hero(i64::from(hearts) * i64::from(CODEX.hero.heart));
    }

    fn heal_hero(&mut self, points: i64) {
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
        let doused = self.boss().is_some() && self.theme().boss.extra == Some(BossExtra::Douses);
        for index in 0..self.foes.len() {
            let at = self.foes[index].at;
            let state = &mut self.foes[index].state;
            if doused && state.burning.runs(now) {
                state.burning = Timer::default();
                self.cues.push(Cue::Remark { at, text: "Doused" });
            }
            if !state.poisoned.runs(now) {
                state.poison = 0;
            }
            let power = u32::from(state.burning.runs(now)) * burn
                + state.poison * CODEX.talents.toxin_stack.power;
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
            if self.build.has(Talent::SoulLeech) {
                self.heal_hero(share(self.build.max_health, CODEX.talents.soul_leech));
            }
            if fallen.origin == Origin::Spawned {
                self.deeds.push(Deed::Slain { serial, rank, at });
            }
            if self.boss().is_none() {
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
