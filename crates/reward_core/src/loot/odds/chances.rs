//! The `Measure` that `Loot::odds` walks a table with: it tallies each subject's chance and mean.

use std::cmp::Ordering;

use super::{
    amount_distribution::AmountDistribution,
    budget::{Budget, NoExactAnswer},
    focus::Focus,
    odds_query::OddsQuery,
    stateful::{Measure, Tally},
    stateless::{Row, Stateless, Visits},
};
use crate::loot::node::NodeId;

/// Each subject's chance and mean over some of the paths that a roll can take. The rows are
/// weighted by the paths' chance: `any` is the chance of taking one of the paths and getting the
/// subject, so it is at most `mass`.
#[derive(Clone)]
pub(super) struct Rows {
    /// The chance that a roll takes one of the paths.
    pub(super) mass: f64,
    /// Sorted by subject.
    pub(super) rows: Vec<Row>,
}

impl Rows {
    pub(super) fn row(&self, subject: u32) -> Option<&Row> {
        let at = self.rows.binary_search_by_key(&subject, |row| row.subject);
        at.ok().map(|at| &self.rows[at])
    }
}

/// Merges two lists that are sorted by subject. `both` makes a subject's `any` and `mean` from its
/// two rows, and gets a row of zeros for a list that lacks the subject.
fn join(mut a: &[Row], mut b: &[Row], both: impl Fn(Row, Row) -> (f64, f64)) -> Vec<Row> {
    let mut rows = Vec::with_capacity(a.len().max(b.len()) + 1);
    loop {
        let (x, y) = match (a.first(), b.first()) {
            (None, None) => return rows,
            (Some(x), Some(y)) => match x.subject.cmp(&y.subject) {
                Ordering::Less => (a.split_off_first(), None),
                Ordering::Equal => (a.split_off_first(), b.split_off_first()),
                Ordering::Greater => (None, b.split_off_first()),
            },
            _ => (a.split_off_first(), b.split_off_first()),
        };
        if let Some(row) = x.or(y) {
            let zero = row.times(0.0);
            let (any, mean) = both(*x.unwrap_or(&zero), *y.unwrap_or(&zero));
            rows.push(Row { any, mean, ..*row });
        }
    }
}

impl Tally for Rows {
    fn empty() -> Self {
        let rows = Vec::new();
        Self { mass: 1.0, rows }
    }

    fn size(&self) -> usize {
        self.rows.len()
    }

    fn scale(&mut self, chance: f64) {
        self.mass *= chance;
        self.rows
            .iter_mut()
            .for_each(|row| *row = row.times(chance));
    }

    fn add(&mut self, other: &Self) {
        self.mass += other.mass;
        if !other.rows.is_empty() {
            self.rows = join(&self.rows, &other.rows, |a, b| {
                (a.any + b.any, a.mean + b.mean)
            });
        }
    }

    fn then(&self, next: &Self, _: &mut Budget) -> Result<Self, NoExactAnswer> {
        let rows = join(&self.rows, &next.rows, |a, b| {
            // Either the first part gives the subject, or it does not and the next part does.
            let any = a.any * next.mass + (self.mass - a.any) * b.any;
            (any, a.mean * next.mass + self.mass * b.mean)
        });
        let mass = self.mass * next.mass;
        Ok(Self { mass, rows })
    }
}

/// Measures the chance and mean of each subject.
pub(super) struct Chances<'a> {
    focus: Option<&'a Focus>,
    stateless: Stateless<'a>,
}

impl<'a> Chances<'a> {
    /// With a `focus`, only its subject gets a row.
    pub(super) fn new(query: &OddsQuery, focus: Option<&'a Focus>) -> Self {
        let stateless = Stateless::new(query, focus);
        Self { focus, stateless }
    }

    /// These, for no other table than the one with this root.
    pub(super) fn only_for(mut self, root: NodeId) -> Self {
        self.stateless.only_root = Some(root);
        self
    }
}

impl Measure for Chances<'_> {
    type Tally = Rows;

    fn drop(
        &self,
        query: &mut OddsQuery,
        subject: u32,
        amount: AmountDistribution,
    ) -> Result<Rows, NoExactAnswer> {
        let mut tally = Rows::empty();
        if self.focus.is_none_or(|focus| focus.subject == subject) {
            let drop = amount.as_drop(query.analysis.is_signed(subject));
            let any = 1.0;
            // The mean given that the drop happens; the walk multiplies by `drop.hit` again.
            let mean = drop.mean / drop.hit;
            tally.rows.push(Row { subject, any, mean });
        }
        Ok(tally)
    }

    fn shortcut(
        &mut self,
        query: &mut OddsQuery,
        node: NodeId,
    ) -> Result<Option<(Rows, Visits)>, NoExactAnswer> {
        let (rows, visits) = self.stateless.rows(query, node)?;
        Ok(Some((Rows { mass: 1.0, rows }, visits)))
    }
}
