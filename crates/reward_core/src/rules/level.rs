//! Levels: what each costs, and what it pays.

use serde::Deserialize;

use super::{curve::Curve, desk::Desk, outcome::Outcome};
use crate::{
    holdings::{experience::NextLevel, holder::HolderMut},
    loot::{compile::Compiler, written::WrittenNode},
    reading::spanned::{Raw, Span},
    words::{id::Id, source::Source},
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
}

/// The `levels` section.
#[derive(Clone, Debug)]
pub struct Levels {
    costs: Vec<u64>,
    then: Curve,
    last: u32,
    gives: Option<Id>,
}

impl WrittenLevels {
    pub(crate) fn read(&self, compiler: &mut Compiler, span: Span) -> Levels {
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
        Levels {
            then: self
                .then
                .map_or(Curve::FREE, |then| Curve::read(check, then)),
            last: self.last.map_or(reach, |last| {
                check.within("`last`", last, 1..=reach.into()) as u32
            }),
            gives: self
                .gives
                .as_ref()
                .map(|node| compiler.inline("levels.gives", span, node)),
            costs,
        }
    }
}

impl Levels {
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
}

/// Tells a looter's experience what its next level costs.
pub(crate) fn adopt(levels: Option<&Levels>, looter: &mut dyn HolderMut) {
    let experience = looter.experience_mut();
    experience.next = match levels.map(|levels| levels.cost_after(experience.level)) {
        None => NextLevel::Unknown,
        Some(Some(cost)) => NextLevel::Costs(cost),
        Some(None) => NextLevel::None,
    };
}

/// Raises the looter by each level that it has paid for, in order.
pub(crate) fn level_up(levels: &Levels, desk: &mut Desk) {
    while desk.looter.experience().is_level_up_pending()
        && let Some(cost) = levels.cost_after(desk.looter.experience().level())
        && desk.looter.experience().progress() >= cost
    {
        let experience = desk.looter.experience_mut();
        experience.level += 1;
        let level = experience.level;
        experience.progress = if level < levels.last {
            experience.progress - cost
        } else {
            0
        };
        adopt(Some(levels), desk.looter);
        desk.report(Outcome::LeveledUp { level });
        if let Some(gives) = levels.gives {
            desk.follow_up(gives, Source::LevelUp);
        }
    }
}
