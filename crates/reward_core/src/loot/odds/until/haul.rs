//! The `Measure` that `Loot::until` walks a table with: how many of each wanted drop a roll gives.

use std::collections::BTreeMap;

use crate::{
    loot::{
        node::NodeId,
        odds::{
            Goal, Unanswered,
            amount_distribution::AmountDistribution,
            budget::{Budget, NoExactAnswer},
            node_analysis::NodeAnalysis,
            odds_query::OddsQuery,
            stateful::{Measure, Tally},
            stateless::{Stateless, Visits},
        },
    },
    words::{limit, rounding::rounded_to_certain},
};

/// A goal in the numbers of one set of tables. It has *parts*, each of which needs `copies`.
pub(super) struct GoalParts {
    /// Their indices in `NodeAnalysis::subjects`, sorted.
    pub(super) subjects: Vec<u32>,
    pub(super) needs_all: bool,
    /// In steps of the last of `decimals`.
    pub(super) copies: u32,
    /// The most that any of the subjects has; 0 if any drop of it will do.
    decimals: u8,
}

impl GoalParts {
    pub(super) fn new(
        analysis: &NodeAnalysis,
        subjects: Vec<u32>,
        goal: &Goal,
    ) -> Result<Self, Unanswered> {
        let decimals = subjects.iter().map(|it| analysis.decimals[*it as usize]);
        let decimals = decimals.max().filter(|_| goal.copies > 1).unwrap_or(0);
        let steps = 10_u64.pow(decimals.into());
        // Twice the count must fit, as two hauls are added.
        let most = limit::GOAL_COPIES.min(u64::from(u32::MAX / 2) / steps);
        Unanswered::check_range("copies", goal.copies, most)?;
        Ok(Self {
            subjects,
            needs_all: goal.needs_all,
            copies: (goal.copies * steps) as u32,
            decimals,
        })
    }

    /// What an amount of a subject counts for. A lowered stat counts by its size.
    pub(super) fn count_of(&self, analysis: &NodeAnalysis, subject: u32, amount: i64) -> u32 {
        let lacking = (self.decimals).saturating_sub(analysis.decimals[subject as usize]);
        let steps = (amount.unsigned_abs()).saturating_mul(10_u64.pow(lacking.into()));
        steps.min(self.copies.into()) as u32
    }

    /// Each subject is a part. But if one copy of any will do, it makes no difference which.
    pub(super) fn parts(&self) -> usize {
        match !self.needs_all && self.copies == 1 {
            true => 1,
            false => self.subjects.len(),
        }
    }

    pub(super) fn parts_needed(&self) -> usize {
        if self.needs_all { self.parts() } else { 1 }
    }

    pub(super) fn part_of(&self, subject: u32) -> Option<u32> {
        let at = self.subjects.binary_search(&subject).ok()?;
        Some(at.min(self.parts() - 1) as u32)
    }

    /// A part's count after `more` copies. Those past the goal are not counted.
    pub(super) fn add(&self, count: u32, more: u32) -> u32 {
        (count + more).min(self.copies)
    }
}

/// The count of each part that some drops hold, without the counts of 0.
pub(super) type Haul = BTreeMap<u32, u32>;

/// The chance of each haul, over some of the paths that a roll can take.
#[derive(Clone)]
pub(super) struct HaulChances {
    pub(super) chances: BTreeMap<Haul, f64>,
    /// The goal's copies, past which nothing is counted; 0 until a wanted drop says so.
    copies: u32,
}

impl HaulChances {
    fn of_part(part: u32, copies: u32, counts: impl IntoIterator<Item = (u32, f64)>) -> Self {
        let mut chances = BTreeMap::new();
        for (count, chance) in counts.into_iter().filter(|(_, chance)| *chance > 0.0) {
            let haul = Haul::from_iter((count > 0).then_some((part, count)));
            *chances.entry(haul).or_default() += chance;
        }
        Self { chances, copies }
    }
}

impl Tally for HaulChances {
    fn empty() -> Self {
        Self::of_part(0, 0, [(0, 1.0)])
    }

    fn size(&self) -> usize {
        self.chances.len()
    }

    fn scale(&mut self, by: f64) {
        self.chances.values_mut().for_each(|chance| *chance *= by);
    }

    fn add(&mut self, other: &Self) {
        self.copies = self.copies.max(other.copies);
        for (haul, chance) in &other.chances {
            *self.chances.entry(haul.clone()).or_default() += chance;
        }
    }

    fn then(&self, next: &Self, budget: &mut Budget) -> Result<Self, NoExactAnswer> {
        budget.spend((self.size() as u64 * next.size() as u64).saturating_sub(1))?;
        let copies = self.copies.max(next.copies);
        let mut chances = BTreeMap::new();
        for (first, first_chance) in &self.chances {
            for (second, second_chance) in &next.chances {
                let mut both = first.clone();
                for (part, more) in second {
                    let count = both.entry(*part).or_default();
                    *count = copies.min(*count + more);
                }
                *chances.entry(both).or_default() += first_chance * second_chance;
            }
        }
        Ok(Self { chances, copies })
    }
}

pub(super) struct Hauls<'a> {
    wanted: &'a GoalParts,
    stateless: Stateless<'a>,
}

impl<'a> Hauls<'a> {
    pub(super) fn new(query: &OddsQuery, wanted: &'a GoalParts) -> Self {
        let stateless = Stateless::new(query, None);
        Self { wanted, stateless }
    }
}

impl Measure for Hauls<'_> {
    type Tally = HaulChances;

    fn drop(
        &self,
        query: &mut OddsQuery,
        subject: u32,
        amount: AmountDistribution,
    ) -> Result<HaulChances, NoExactAnswer> {
        let Some(part) = self.wanted.part_of(subject) else {
            return Ok(HaulChances::empty());
        };
        let copies = self.wanted.copies;
        let signed = query.analysis.is_signed(subject);
        let hit = amount.as_drop(signed).hit;
        // No amount counts for more than the goal.
        let highest = i64::from(copies);
        let lowest = if signed { -highest } else { 0 };
        let ends = [amount.min, amount.max].map(|end| end.clamp(lowest, highest));
        (query.budget).spend(amount.width().min(ends[0].abs_diff(ends[1]) + 1))?;
        let count = |amount| self.wanted.count_of(query.analysis, subject, amount);
        let counts = (amount.held_within(lowest, highest))
            .filter(|(amount, _)| *amount != 0)
            .map(|(amount, chance)| (count(amount), chance / hit));
        Ok(HaulChances::of_part(part, copies, counts))
    }

    /// A node's rows tell its haul if it gives nothing wanted, or one subject that is wanted once.
    fn shortcut(
        &mut self,
        query: &mut OddsQuery,
        node: NodeId,
    ) -> Result<Option<(HaulChances, Visits)>, NoExactAnswer> {
        let (rows, visits) = self.stateless.rows(query, node)?;
        let mut wanted =
            (rows.iter()).filter_map(|row| Some((self.wanted.part_of(row.subject)?, row)));
        let tally = match (wanted.next(), wanted.next()) {
            (None, _) => HaulChances::empty(),
            (Some((part, row)), None) if self.wanted.copies == 1 => {
                let any = rounded_to_certain(row.any);
                HaulChances::of_part(part, 1, [(0, 1.0 - any), (1, any)])
            }
            (Some(_), _) => return Ok(None),
        };
        Ok(Some((tally, visits)))
    }
}
