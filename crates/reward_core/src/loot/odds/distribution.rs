//! How likely each total of one subject is.
//!
//! The stateful walk works it out, with `Focus` as the measure and `Totals` as the tally. If that
//! passes the budget, the totals are counted over many rolls instead.

use std::collections::BTreeMap;

use super::{
    Unanswered,
    amount_distribution::AmountDistribution,
    budget::{Budget, Effort, NoExactAnswer},
    focus::Focus,
    odds_query::OddsQuery,
    sample::roll_for_estimate,
    stateful::{Measure, Tally, Walk},
    stateless::Visits,
};
use crate::{
    loot::{
        amount::Amount,
        context::Context,
        extension::Extension,
        node::{Loot, Node, NodeId},
    },
    words::{id::Id, limit, refusal::Refusal, reward::Reward, subject::Subject},
};

/// How likely each total of one subject is, in one roll.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Distribution {
    /// Each total that can come about, in rising order. A roll without the subject counts as 0.
    pub totals: Vec<Total>,
    /// Whether the chances are computed, rather than estimated from rolls.
    pub exact: bool,
    /// How many of the digits of each total are decimals. Only a stat can have any.
    pub decimals: u8,
}

/// One total of a [`Distribution`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Total {
    /// The sum of the amounts dropped.
    pub amount: i64,
    /// The chance of exactly that.
    pub chance: f64,
}

impl Distribution {
    /// The chance of a total of `amount` or more.
    pub fn at_least(&self, amount: i64) -> f64 {
        let enough = self.totals.iter().filter(|total| total.amount >= amount);
        enough.fold(0.0, |sum, total| sum + total.chance).min(1.0)
    }

    /// The lowest total such that `share` of all rolls give it or less: 0.5 gives the median.
    pub fn percentile(&self, share: f64) -> i64 {
        let mut so_far = 0.0;
        let reached = self.totals.iter().find(|total| {
            so_far += total.chance;
            // The margin allows for rounding in the sum.
            so_far >= share - 1e-12
        });
        (reached.or(self.totals.last())).map_or(0, |total| total.amount)
    }
}

impl Loot {
    /// How likely each total of `subject` is in one roll of a table.
    ///
    /// # Errors
    ///
    /// As for [`odds`](Self::odds).
    pub fn distribution(
        &self,
        table: impl Into<Id>,
        subject: impl Into<Subject>,
        context: &Context,
    ) -> Result<Distribution, Refusal> {
        let subject = subject.into();
        let table = self.table(self.find(table.into())?);
        let analysis = self.analysis();
        let decimals = (analysis.place(subject)).map_or(0, |at| analysis.decimals[at as usize]);
        let computed = match Focus::new(self, subject) {
            Some(focus) => {
                let query = OddsQuery::new(self, context, Effort::FULL.states);
                Walk::new(query, focus).tally(table)?
            }
            None => Some(Totals::empty()),
        };
        if let Some(Totals(mut totals)) = computed {
            totals.retain(|total| total.chance > 0.0);
            return Ok(Distribution {
                totals,
                exact: true,
                decimals,
            });
        }
        let mut counts = BTreeMap::<i64, f64>::new();
        let rolls = roll_for_estimate(self, table.name, context, Effort::FULL, |drops| {
            let own = drops.iter().filter(|drop| drop.subject() == subject);
            let total = own.map(Reward::amount).fold(0, i64::saturating_add);
            *counts.entry(total).or_default() += 1.0;
        })?;
        let total = |(amount, count): (i64, f64)| Total {
            amount,
            chance: count / rolls as f64,
        };
        let totals = counts.into_iter().map(total).collect();
        Ok(Distribution {
            totals,
            exact: false,
            decimals,
        })
    }

    /// As [`distribution`](Self::distribution), over `rolls` rolls in a row with pity, limits and
    /// counters carried.
    ///
    /// # Errors
    ///
    /// There is no such table, or the rolls together pass the limits of one.
    pub fn distribution_over(
        &self,
        table: impl Into<Id>,
        subject: impl Into<Subject>,
        rolls: u64,
        context: &Context,
    ) -> Result<Distribution, Unanswered> {
        let name = table.into();
        let table = self.find(name)?;
        if rolls == 1 {
            return Ok(self.distribution(name, subject, context)?);
        }
        let most = limit::ROLL_VISITS / (2 + self.most_visits[table.0 as usize]);
        Unanswered::check_range("rolls of this table", rolls, most.max(1))?;
        let mut tables = Extension::new(self);
        let once = tables.push(Node::Table(table));
        let root = tables.push(Node::Repeat(Amount::Fixed(rolls.cast_signed()), once));
        // It takes over the name, which is then the one that a refusal gives.
        let repeated = tables.reserve(name);
        tables.define(repeated, root);
        Ok(tables.finish().distribution(name, subject, context)?)
    }
}

/// `Totals::then` charges the budget one state for every this many pairs of totals.
const PAIRS_PER_STATE: u64 = 4;

/// The chance of each total over some of the paths that a roll can take, sorted by amount.
#[derive(Clone)]
pub(super) struct Totals(Vec<Total>);

impl Totals {
    /// Sorts by amount, and adds up the chances of equal amounts.
    fn sort_and_merge(&mut self) {
        self.0.sort_by_key(|total| total.amount);
        self.0.dedup_by(|next, first| {
            let same = next.amount == first.amount;
            first.chance += if same { next.chance } else { 0.0 };
            same
        });
    }
}

impl Tally for Totals {
    fn empty() -> Self {
        let amount = 0;
        let chance = 1.0;
        Self(vec![Total { amount, chance }])
    }

    fn size(&self) -> usize {
        self.0.len()
    }

    fn scale(&mut self, chance: f64) {
        self.0.iter_mut().for_each(|total| total.chance *= chance);
    }

    fn add(&mut self, other: &Self) {
        self.0.extend(&other.0);
        self.sort_and_merge();
    }

    fn then(&self, next: &Self, budget: &mut Budget) -> Result<Self, NoExactAnswer> {
        budget.spend(self.size() as u64 * next.size() as u64 / PAIRS_PER_STATE)?;
        let pairs = next.0.iter().flat_map(|b| {
            self.0.iter().map(|a| Total {
                amount: a.amount.saturating_add(b.amount),
                chance: a.chance * b.chance,
            })
        });
        let mut sums = Self(pairs.collect());
        sums.sort_and_merge();
        Ok(sums)
    }
}

impl Measure for Focus {
    type Tally = Totals;

    fn drop(
        &self,
        query: &mut OddsQuery,
        subject: u32,
        amount: AmountDistribution,
    ) -> Result<Totals, NoExactAnswer> {
        if subject != self.subject {
            return Ok(Totals::empty());
        }
        query.budget.spend(amount.width())?;
        let signed = query.analysis.is_signed(subject);
        let hit = amount.as_drop(signed).hit;
        let dropped =
            (amount.values()).filter(|(amount, _)| *amount > 0 || (signed && *amount < 0));
        // The chances given that the drop happens; the walk multiplies by `hit` again.
        let total = |(amount, chance): (i64, f64)| Total {
            amount,
            chance: chance / hit,
        };
        Ok(Totals(dropped.map(total).collect()))
    }

    fn shortcut(
        &mut self,
        query: &mut OddsQuery,
        node: NodeId,
    ) -> Result<Option<(Totals, Visits)>, NoExactAnswer> {
        Ok(self.ignores(query, node).then(|| (Totals::empty(), 1)))
    }
}
