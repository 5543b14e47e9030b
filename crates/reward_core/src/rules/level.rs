//! Levels: what each costs in experience and what it pays. By default, level-ups that are earned in
//! a fight wait until it ends. Also here: the experience that a death costs.

mod growth;

use serde::Deserialize;

use self::growth::{Growth, WrittenPoint};
use super::{curve::Curve, outcome::Outcome, rule_context::RuleContext};
use crate::{
    holdings::{apply::set_effects, catalog::Catalog, experience::NextLevel, holder::HolderMut},
    loot::{compile::Compiler, written::WrittenNode},
    reading::spanned::{Map, Raw, Span},
    words::{id::Id, refusal::Refusal, reward::Reward, rounding::percent_of, source::Source},
};

/// The highest level that tables may have. Each level-up is reported separately, so without a limit
/// one huge grant of experience could produce endless outcomes.
const HIGHEST_LEVEL: u32 = 100_000;

#[derive(Default, Deserialize)]
#[serde(rename = "Levels", default, deny_unknown_fields)]
pub(crate) struct WrittenLevels {
    costs: Vec<Raw>,
    then: Option<Raw>,
    last: Option<Raw>,
    pub(crate) gives: Option<WrittenNode>,
    growth: Map<Vec<WrittenPoint>>,
    death_loss: Option<Raw>,
    kept: bool,
}

/// The `levels` section.
#[derive(Clone, Debug)]
pub struct LevelRules {
    /// The experience from each level to the next, starting at level 1.
    costs: Vec<u64>,
    /// The costs after those listed, with n = 0 for the first.
    then: Curve,
    last: u32,
    gives: Option<Id>,
    growth: Growth,
    /// The percentage of the progress towards the next level that a death takes.
    death_loss: u64,
    kept: bool,
}

impl WrittenLevels {
    pub(crate) fn read(&self, compiler: &mut Compiler, span: Span) -> LevelRules {
        let check = &mut compiler.check;
        let cost = |raw: &Raw| {
            check
                .within("a level's cost", *raw, 1..=i64::MAX)
                .unsigned_abs()
        };
        let costs: Vec<_> = self.costs.iter().map(cost).collect();
        let highest = match self.then {
            Some(_) => HIGHEST_LEVEL,
            None => (costs.len() as u32 + 1).min(HIGHEST_LEVEL),
        };
        LevelRules {
            then: self
                .then
                .map_or(Curve::FREE, |then| Curve::read(check, then)),
            last: self.last.map_or(highest, |last| {
                check.within("`last`", last, 1..=highest.into()) as u32
            }),
            growth: Growth::read(check, &self.growth),
            death_loss: self.death_loss.map_or(0, |raw| {
                check.within("`death_loss`", raw, 0..=100).unsigned_abs()
            }),
            kept: self.kept,
            gives: self
                .gives
                .as_ref()
                .map(|node| compiler.inline("levels.gives", span, node)),
            costs,
        }
    }
}

impl LevelRules {
    /// The experience that takes a looter from `level` to the next; `None` at the last.
    pub fn cost_after(&self, level: u32) -> Option<u64> {
        let at = level.saturating_sub(1) as usize;
        let beyond = || self.then.at((at - self.costs.len()) as u64).max(1);
        (level < self.last).then(|| self.costs.get(at).copied().unwrap_or_else(beyond))
    }

    /// The highest level.
    pub fn last(&self) -> u32 {
        self.last
    }

    /// Whether the level and its progress go to the profile when the run ends.
    pub fn is_kept(&self) -> bool {
        self.kept
    }
}

/// Brings a looter in step with the rules for its level: sets its stat growth and the next level's
/// cost.
pub(crate) fn adopt(levels: Option<&LevelRules>, catalog: &Catalog, looter: &mut dyn HolderMut) {
    let growth = levels.map(|levels| levels.growth.at(looter.experience().level));
    set_effects(looter, Source::LevelUp, &growth.unwrap_or_default(), 1);
    catalog.follow_stats(looter);
    let experience = looter.experience_mut();
    experience.next = match levels.map(|levels| levels.cost_after(experience.level)) {
        None => NextLevel::Unknown,
        Some(Some(cost)) => NextLevel::Costs(cost),
        Some(None) => NextLevel::None,
    };
}

/// Marks the looter as in a fight, which delays its level-ups unless they are set to be immediate.
pub(crate) fn begin_fight(cx: &mut RuleContext) {
    cx.looter.history_mut().in_fight = true;
}

/// Ends the looter's fight, and removes the stat modifiers and curios that last for one fight.
pub(crate) fn end_fight(cx: &mut RuleContext) {
    if !cx.looter.history().in_fight {
        return;
    }
    cx.looter.history_mut().in_fight = false;
    for cost in cx.catalog.end_fight(cx.looter) {
        let source = cost.id().map_or(Source::Game, Source::Curio);
        cx.report(Outcome::Spent { cost, source });
    }
}

/// Gives the looter each level that it has enough experience for, in order. Experience beyond the
/// last level is dropped. Levels that the request has no time for stay pending.
pub(crate) fn level_up(levels: &LevelRules, cx: &mut RuleContext) {
    while cx.looter.experience().is_level_up_pending()
        && let Some(cost) = levels.cost_after(cx.looter.experience().level())
        && cx.looter.experience().progress() >= cost
        && cx.has_time_for_backlog()
    {
        let experience = cx.looter.experience_mut();
        experience.level += 1;
        let level = experience.level;
        experience.progress = if level < levels.last {
            experience.progress - cost
        } else {
            0
        };
        adopt(Some(levels), cx.catalog, cx.looter);
        cx.report(Outcome::LeveledUp { level });
        if let Some(gives) = levels.gives {
            cx.follow_up(gives, Source::LevelUp);
        }
    }
}

/// Takes the experience that a death costs. Pending level-ups are given first, so that a death
/// never costs a level that was already earned. While any are left waiting, it costs nothing.
pub(crate) fn die(levels: &LevelRules, cx: &mut RuleContext) -> Result<(), Refusal> {
    end_fight(cx);
    level_up(levels, cx);
    let experience = cx.looter.experience();
    let exp_lost = match experience.is_level_up_pending() {
        true => 0,
        false => percent_of(experience.progress(), levels.death_loss),
    };
    cx.spend([Reward::exp(exp_lost)], Source::Death)?;
    let history = cx.looter.history_mut();
    history.exp_lost = history.exp_lost.saturating_add(exp_lost);
    cx.report(Outcome::DeathSettled { exp_lost });
    Ok(())
}
