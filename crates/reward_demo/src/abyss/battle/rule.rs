//! The rules that talent cards and unique gear add to a battle, and their wording.

use reward_plugin::Id;
use serde::{Deserialize, Serialize};

use super::{Battle, Cue, Rank, Timer, gap, share};
use crate::{
    abyss::codex::{CODEX, Percent, Seconds, Tiles},
    language::{Text, t},
};

/// When something happens in a battle, something else follows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub on: Trigger,
    pub when: Option<Condition>,
    pub chance: Option<Percent>,
    pub then: Action,
    #[serde(default)]
    pub amount: u16,
    /// Makes it reach each monster this near to the one in question, or else to the hero.
    pub within: Option<Tiles>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Trigger {
    /// A hit of the hero's. The damage of a rule is no hit.
    Hit,
    Critical,
    /// A monster strikes the hero.
    Struck,
    Kill,
    /// A monster's shield breaks.
    Break,
    Skill,
    Wave,
    Second,
}

/// Something about the monster in question, or about the hit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Condition {
    Burning,
    Slowed,
    Poisoned,
    Stunned,
    Ordinary,
    /// An elite or a boss.
    Mighty,
    Melee,
    /// The hit is one of this skill's.
    With(Id),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// The hit deals this percentage more.
    More,
    /// The blow at the hero misses.
    Dodge,
    /// A percentage of the hero's attack.
    Damage,
    /// As `Damage`, to the nearest other monster.
    Leap,
    /// For so many seconds.
    Burn,
    Slow,
    /// So many stacks.
    Poison,
    /// A percentage of a monster's whole shield.
    Chip,
    /// A percentage of max health.
    Heal,
    Absorb,
    Energy,
    /// Ends the hero's net and curse.
    Cleanse,
}

impl Rule {
    pub fn at_rank(self, rank: u64) -> Self {
        let amount = u64::from(self.amount).saturating_mul(rank).min(10_000) as u16;
        Self { amount, ..self }
    }

    pub fn text(&self) -> Text {
        let occasion = self.occasion();
        let result = self.result();
        match self.chance {
            None => t!("rule", occasion, result),
            Some(chance) => t!("talent-by-chance", occasion, chance, result),
        }
    }

    fn occasion(&self) -> Text {
        let monster = match self.when {
            Some(Condition::With(skill)) => {
                return t!("talent-on-skill-hit", skill = CODEX.skill_name(skill));
            }
            None => t!("talent-monster-any"),
            Some(Condition::Burning) => t!("talent-monster-burning"),
            Some(Condition::Slowed) => t!("talent-monster-slowed"),
            Some(Condition::Poisoned) => t!("talent-monster-poisoned"),
            Some(Condition::Stunned) => t!("talent-monster-stunned"),
            Some(Condition::Ordinary) => t!("talent-monster-ordinary"),
            Some(Condition::Mighty) => t!("talent-monster-mighty"),
            Some(Condition::Melee) => t!("talent-monster-melee"),
        };
        match self.on {
            Trigger::Hit => t!("talent-on-hit", monster),
            Trigger::Critical => t!("talent-on-critical", monster),
            Trigger::Struck => t!("talent-on-struck", monster),
            Trigger::Kill => t!("talent-on-kill", monster),
            Trigger::Break => t!("talent-on-break", monster),
            Trigger::Skill => t!("talent-on-skill"),
            Trigger::Wave => t!("talent-on-wave"),
            Trigger::Second => t!("talent-on-second"),
        }
    }

    fn result(&self) -> Text {
        let amount = self.amount;
        let whom = self
            .within
            .map_or(t!("talent-target"), |range| t!("talent-targets", range));
        let ailments = &CODEX.ailments;
        let poison = &ailments.poison;
        match self.then {
            Action::More => t!("talent-more", amount),
            Action::Dodge => t!("talent-dodge"),
            Action::Damage => t!("talent-damage", amount, whom),
            Action::Leap => t!("talent-leap", amount),
            Action::Burn => t!("talent-burn", whom, amount, power = ailments.burn),
            Action::Slow => t!("talent-slow", whom, amount),
            Action::Poison => t!(
                "talent-poison",
                whom,
                amount,
                stacks = poison.stacks,
                power = poison.power
            ),
            Action::Chip => t!("talent-chip", amount, whom),
            Action::Heal => t!("talent-heal", amount),
            Action::Absorb => t!("talent-absorb", amount),
            Action::Energy => t!("talent-energy", amount),
            Action::Cleanse => t!("talent-cleanse"),
        }
    }
}

/// The sum of the amounts of those `rules` that do this.
pub(super) fn total(rules: &[Rule], action: Action) -> Percent {
    let alike = rules.iter().filter(|rule| rule.then == action);
    alike.map(|rule| Percent::from(rule.amount)).sum()
}

impl Battle {
    /// The hero's rules that answer this, given the monster in question and the skill in use.
    pub(super) fn rules_for(
        &mut self,
        trigger: Trigger,
        foe: Option<usize>,
        skill: Option<Id>,
    ) -> Vec<Rule> {
        let mut rules = Vec::new();
        for place in 0..self.build.rules.len() {
            let rule = self.build.rules[place];
            if rule.on == trigger
                && rule
                    .when
                    .is_none_or(|condition| self.holds(condition, foe, skill))
                && rule.chance.is_none_or(|chance| self.chance(chance))
            {
                rules.push(rule);
            }
        }
        rules
    }

    /// Lets each rule act that answers this.
    pub(super) fn fire(&mut self, trigger: Trigger, foe: Option<usize>) {
        let rules = self.rules_for(trigger, foe, None);
        self.follow(&rules, foe);
    }

    fn holds(&self, condition: Condition, foe: Option<usize>, skill: Option<Id>) -> bool {
        let Some(foe) = foe.map(|index| &self.foes[index]) else {
            return false;
        };
        match condition {
            Condition::Burning => self.runs(foe.state.burning),
            Condition::Slowed => self.runs(foe.state.slowed),
            Condition::Poisoned => self.runs(foe.state.poisoned),
            Condition::Stunned => self.runs(foe.state.stunned),
            Condition::Ordinary => foe.rank == Rank::Ordinary,
            Condition::Mighty => foe.rank != Rank::Ordinary,
            Condition::Melee => !foe.is_ranged(),
            Condition::With(wanted) => skill == Some(wanted),
        }
    }

    pub(super) fn follow(&mut self, rules: &[Rule], foe: Option<usize>) {
        let now = self.clock;
        let center = foe.map_or(self.hero.at, |index| self.foes[index].at);
        for rule in rules {
            let of_health = share(self.build.max_health, rule.amount);
            match rule.then {
                // The blow itself has counted these.
                Action::More | Action::Dodge => {}
                Action::Heal => self.heal_hero(of_health),
                Action::Absorb => self.hero.absorb(now, of_health, CODEX.hero.absorbs_for),
                Action::Energy => self.hero.gain_energy(rule.amount.into()),
                Action::Cleanse => {
                    self.hero.slowed = Timer::default();
                    self.hero.weakened = Timer::default();
                }
                Action::Leap => {
                    let range = rule.within.unwrap_or(Tiles::MAX);
                    if let Some(next) = self.nearest_seen(center, range, foe.as_slice()) {
                        self.cues.push(Cue::Strike {
                            from: center,
                            to: self.foes[next].at,
                            color: 0xffd85a,
                        });
                        self.hurt_foe(next, share(self.build.attack, rule.amount), false);
                    }
                }
                Action::Damage | Action::Burn | Action::Slow | Action::Poison | Action::Chip => {
                    if let (Action::Damage, Some(radius)) = (rule.then, rule.within) {
                        self.cues.push(Cue::Burst {
                            at: center,
                            radius,
                            color: 0xffd85a,
                        });
                    }
                    for index in 0..self.foes.len() {
                        let other = &self.foes[index];
                        let is_near = |range| gap(center, other.at) <= range;
                        if other.health > 0 && rule.within.map_or(Some(index) == foe, is_near) {
                            self.afflict(index, rule);
                        }
                    }
                }
            }
        }
    }

    fn afflict(&mut self, index: usize, rule: &Rule) {
        let now = self.clock;
        let foe = &mut self.foes[index];
        match rule.then {
            Action::Burn => foe.state.burning.extend(now, Seconds::from(rule.amount)),
            Action::Slow => foe.state.slowed.extend(now, Seconds::from(rule.amount)),
            Action::Poison => {
                let poison = &CODEX.ailments.poison;
                foe.state.poison = poison.stacks.min(foe.state.poison + u32::from(rule.amount));
                foe.state.poisoned.extend(now, poison.lasts);
            }
            Action::Chip => {
                let points = share(foe.max_shield.into(), rule.amount).max(1);
                self.chip(index, points.try_into().unwrap_or(u32::MAX));
            }
            _ => self.hurt_foe(index, share(self.build.attack, rule.amount), false),
        }
    }
}
