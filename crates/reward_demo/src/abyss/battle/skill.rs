//! The hero's skills. Each is a few of the same parts, which `combat.ron` puts together.

use super::{Balk, Battle, Cue, MELEE, Timer, gap, hero::Buff, rule::Trigger};
use crate::abyss::codex::{Aim, Skill, Tiles};

impl Battle {
    /// The skill at this place on the hotbar, if it can be used now.
    pub fn castable(&self, slot: usize) -> Result<&'static Skill, Balk> {
        let skill = self.build.skills().get(slot).ok_or(Balk::NotLearned)?;
        if self.runs(self.hero.cooldown(skill.id)) {
            return Err(Balk::NotReady);
        }
        if self.hero.energy < skill.energy {
            return Err(Balk::NoEnergy);
        }
        let in_range = match skill.aim {
            None => true,
            Some(Aim::Around(radius)) if skill.dash > 0 => {
                self.aim(radius + skill.dash as f32).is_some()
            }
            Some(aim) => !self.victims(aim).is_empty(),
        };
        if in_range {
            Ok(skill)
        } else {
            Err(Balk::NoTarget)
        }
    }

    /// The indices of the monsters that would be hit from where the hero stands.
    pub fn victims(&self, aim: Aim) -> Vec<usize> {
        let within = |range| {
            (0..self.foes.len())
                .filter(move |&index| gap(self.hero.at, self.foes[index].at) <= range)
        };
        match aim {
            Aim::One(range) => self.aim(range).into_iter().collect(),
            Aim::Around(radius) => within(radius).collect(),
            Aim::Volley(range) => within(range)
                .filter(|&index| !self.is_hidden(&self.foes[index]))
                .collect(),
            Aim::Chain { targets, range } => {
                let mut chain = Vec::from_iter(self.aim(range));
                while let Some(&last) = chain.last().filter(|_| chain.len() < targets)
                    && let Some(next) = self.nearest_seen(self.foes[last].at, range, &chain)
                {
                    chain.push(next);
                }
                chain
            }
        }
    }

    pub(super) fn cast(&mut self, slot: usize) -> Result<(), Balk> {
        let skill = self.castable(slot)?;
        let now = self.clock;
        let heart = self.build.heart();
        let hero = &mut self.hero;
        hero.energy -= skill.energy;
        hero.cooldowns
            .insert(skill.id, Timer::due(now, skill.cooldown));
        for (buff, boost) in [
            (&mut hero.guard, &skill.guard),
            (&mut hero.rend, &skill.rend),
            (&mut hero.haste, &skill.haste),
        ] {
            if let Some(boost) = boost {
                *buff = Buff::new(now, boost);
            }
        }
        if let Some(boost) = &skill.absorb {
            hero.absorb(now, i64::from(boost.amount) * heart, boost.lasts);
        }
        self.cues.push(Cue::SkillUsed(skill.id));
        if skill.dash != 0 {
            self.dash(skill);
        }
        match skill.aim {
            Some(aim) => self.unleash(skill, aim),
            None => self.cues.push(Cue::Burst {
                at: self.hero.at,
                radius: 1.0,
                color: skill.color,
            }),
        }
        self.fire(Trigger::Skill, None);
        Ok(())
    }

    fn dash(&mut self, skill: &Skill) {
        let from = self.hero.at;
        let steps = skill.dash.unsigned_abs();
        let foe = self
            .aim(steps as f32 + MELEE)
            .or_else(|| self.aim(Tiles::MAX));
        let ahead = foe.map_or(from + self.hero.facing, |index| self.foes[index].at);
        let to = if skill.dash > 0 {
            self.approach(from, ahead, MELEE, steps)
        } else {
            self.withdraw(from, ahead, steps)
        };
        self.cues.push(Cue::Strike {
            from,
            to,
            color: skill.color,
        });
        self.move_hero(to);
    }

    fn unleash(&mut self, skill: &Skill, aim: Aim) {
        let now = self.clock;
        let color = skill.color;
        let mut from = self.hero.at;
        if let Aim::Around(radius) = aim {
            self.cues.push(Cue::Burst {
                at: from,
                radius,
                color,
            });
        }
        for index in self.victims(aim) {
            let to = self.foes[index].at;
            match aim {
                Aim::Around(_) => {}
                Aim::Chain { .. } => self.cues.push(Cue::Strike {
                    from: std::mem::replace(&mut from, to),
                    to,
                    color,
                }),
                Aim::One(_) | Aim::Volley(_) => self.cues.push(Cue::Strike { from, to, color }),
            }
            self.cues.push(Cue::Burst {
                at: to,
                radius: 0.7,
                color,
            });
            self.hero_strikes(index, skill.power, Some(skill.id));
            self.foes[index].at = self.withdraw(to, self.hero.at, skill.knockback);
            let state = &mut self.foes[index].state;
            for (ailment, lasts) in [
                (&mut state.burning, skill.burn),
                (&mut state.slowed, skill.slow),
            ] {
                if let Some(lasts) = lasts {
                    ailment.extend(now, lasts);
                }
            }
        }
    }
}
