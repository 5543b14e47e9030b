//! Levels: what each costs and pays, and the fights that they wait for.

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

/// Each level is an outcome of its own, so one grant must not be worth endless levels.
const HIGHEST_LEVEL: u32 = 100_000;

#[derive(Default, Deserialize)]
#[serde(rename = "Levels", default, deny_unknown_fields)]
pub(crate) struct WrittenLevels {
    costs: Vec<Raw>,
    then: Option<Raw>,
    last: Option<Raw>,
    gives: Option<WrittenNode>,
    growth: Map<Vec<WrittenPoint>>,
    death_loss: Option<Raw>,
    kept: bool,
}

/// The `levels` section.
#[derive(Clone, Debug)]
pub struct LevelRules {
    costs: Vec<u64>,
    then: Curve,
    last: u32,
    gives: Option<Id>,
    growth: Growth,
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
        let reach = match self.then {
            Some(_) => HIGHEST_LEVEL,
            None => (costs.len() as u32 + 1).min(HIGHEST_LEVEL),
        };
        LevelRules {
            then: self
                .then
                .map_or(Curve::FREE, |then| Curve::read(check, then)),
            last: self.last.map_or(reach, |last| {
                check.within("`last`", last, 1..=reach.into()) as u32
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

/// Tells a looter's experience what its next level costs, and gives it its level's growth.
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

/// Holds the looter's level-ups back.
pub(crate) fn begin_fight(cx: &mut RuleContext) {
    cx.looter.history_mut().in_fight = true;
}

/// Ends the looter's fight, and with it what lasted for one.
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

/// Raises the looter by each level that it has paid for, in order.
pub(crate) fn level_up(levels: &LevelRules, cx: &mut RuleContext) {
    while cx.looter.experience().is_level_up_pending()
        && let Some(cost) = levels.cost_after(cx.looter.experience().level())
        && cx.looter.experience().progress() >= cost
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

/// Takes what a death costs. Levels that were paid for come first, so that it never costs one.
pub(crate) fn die(levels: &LevelRules, cx: &mut RuleContext) -> Result<(), Refusal> {
    end_fight(cx);
    level_up(levels, cx);
    let exp_lost = percent_of(cx.looter.experience().progress(), levels.death_loss);
    cx.spend(Reward::exp(exp_lost), Source::Death)?;
    let history = cx.looter.history_mut();
    history.exp_lost = history.exp_lost.saturating_add(exp_lost);
    cx.report(Outcome::DeathSettled { exp_lost });
    Ok(())
}
