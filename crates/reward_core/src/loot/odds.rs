//! The odds of a table, from the same compiled nodes that roll it.
//!
//! Of one roll, ask [`Loot::odds`], [`Loot::distribution`], [`Loot::solve`] or [`Loot::simulate`];
//! of many in a row, [`Loot::forecast`] or [`Loot::until`]; of a drop, [`Loot::sources_of`] and
//! [`Loot::gates_of`].

// `stateful` follows a roll through every state (pity, counters, limits) that it can reach. It
// hands each subtree whose parts cannot affect each other to `stateless`, which is much quicker.
// When that work passes the `budget`, `sample` estimates the odds by rolling. For many rolls, a
// `chain` links the states in which one roll ends and the next begins, and `wait` solves it.
pub(crate) mod affixes;
mod amount_distribution;
pub(crate) mod budget;
mod carried;
mod chain;
mod chances;
mod dice;
pub(crate) mod distribution;
pub(crate) mod every_table;
mod focus;
mod forecast;
mod gates;
pub(crate) mod node_analysis;
mod odds_query;
mod picks;
mod reach;
pub(crate) mod sample;
mod solve;
mod state;
mod stateful;
mod stateless;
mod unanswered;
mod until;
mod wait;

use std::collections::BTreeSet;

pub(crate) use self::stateless::distinct::without_replacement;
pub use self::{
    affixes::DroppedAffix,
    distribution::{Distribution, Total},
    forecast::Forecast,
    gates::Gate,
    sample::Sample,
    solve::Solution,
    unanswered::Unanswered,
    until::Goal,
    wait::Wait,
};
use self::{
    budget::Effort,
    chances::Chances,
    focus::Focus,
    node_analysis::NodeAnalysis,
    odds_query::OddsQuery,
    reach::Reach,
    sample::{Counter, repeat_for_estimate, roll_for_estimate},
    stateful::Walk,
    stateless::{Row, Stateless},
};
use super::{
    context::{Context, Slot},
    node::{Loot, Pity, Table},
    pity::PityRule,
};
use crate::words::{
    id::Id, limit, refusal::Refusal, rounding::rounded_to_certain, subject::Subject,
};

/// How many full budgets `sources_of` may use up. Each table after that gets `Effort::SLIGHT`.
const FULL_EFFORTS: u64 = 4;

/// The odds of one roll of a table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// One row for each subject that can drop, sorted by kind and id.
    pub drops: Vec<DropOdds>,
    /// One row for each pity counter that the roll can reach, sorted by id.
    pub pity: Vec<PityOdds>,
    /// One row for each affix that the roll's gear can have, sorted by id.
    pub affixes: Vec<DroppedAffix>,
}

/// The odds of one subject, over all the leaves that give it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DropOdds {
    /// What drops.
    pub subject: Subject,
    /// The chance of getting any.
    pub chance: f64,
    /// The expected total.
    pub mean: f64,
    /// Present where the figures come from rolls, and are not exact.
    pub intervals: Option<Intervals>,
}

/// The 95% confidence intervals of observed odds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Intervals {
    /// For the chance.
    pub chance: Interval,
    /// For the mean.
    pub mean: Interval,
}

/// A range that a true figure is likely to lie in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interval {
    /// Its lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// A pity counter, as the context has it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PityOdds {
    /// The counter's id.
    pub id: Id,
    /// The rule of the table's first node that uses it.
    pub rule: PityRule,
    /// The mean number of tries from one hit to the next; `None` where a hit never comes.
    pub mean_tries: Option<f64>,
    /// The misses since the last hit.
    pub misses: u64,
    /// The chance that the next try hits.
    pub next_chance: f64,
}

/// A table that can drop something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DropSource {
    /// The table's name.
    pub table: Id,
    /// The odds in one roll of it.
    pub odds: DropOdds,
}

impl Odds {
    /// The row of a subject, if it can drop.
    pub fn of(&self, subject: impl Into<Subject>) -> Option<&DropOdds> {
        let subject = subject.into();
        let at = self.drops.binary_search_by_key(&subject, |row| row.subject);
        at.ok().map(|at| &self.drops[at])
    }

    /// The chance of getting any of a subject; 0 if it cannot drop.
    pub fn chance(&self, subject: impl Into<Subject>) -> f64 {
        self.of(subject).map_or(0.0, |row| row.chance)
    }

    /// Whether every row is exact.
    pub fn is_exact(&self) -> bool {
        self.drops.iter().all(DropOdds::is_exact) && self.affixes.iter().all(|row| row.exact)
    }
}

impl DropOdds {
    /// Whether the figures are computed, rather than observed over rolls.
    pub fn is_exact(&self) -> bool {
        self.intervals.is_none()
    }

    /// How many rolls at this chance give at least one drop with the given `confidence`, such as
    /// 0.9; `None` if no number does. Pity that carries from roll to roll is not counted:
    /// [`Forecast::wait`] counts it.
    pub fn rolls_for(&self, confidence: f64) -> Option<u64> {
        wait::geometric_rolls(self.chance, confidence)
    }

    fn computed(analysis: &NodeAnalysis, row: Row) -> Self {
        Self {
            subject: analysis.subjects[row.subject as usize],
            chance: rounded_to_certain(row.any),
            mean: analysis.with_point(row.subject, row.mean),
            intervals: None,
        }
    }
}

impl Interval {
    /// Whether a figure lies within it.
    pub fn contains(&self, figure: f64) -> bool {
        (self.low..=self.high).contains(&figure)
    }
}

impl Loot {
    /// What each node reads and changes, worked out on the first call.
    fn analysis(&self) -> &NodeAnalysis {
        self.analysis.get_or_init(|| NodeAnalysis::new(self))
    }

    /// All that the tables name as a drop, sorted by kind and id.
    pub fn subjects(&self) -> &[Subject] {
        &self.analysis().subjects
    }

    /// Each drop's chance and mean in one roll of a table, from the context's counters.
    ///
    /// Rows are exact within [`limit::ODDS_STATES`] states. Past that, the rows that depend on
    /// the state are estimated from a fixed seed, and carry their intervals.
    ///
    /// # Errors
    ///
    /// There is no such table, a variable pushes its rolls past the limit on node visits, or a formula
    /// comes to no number in some roll.
    pub fn odds(&self, table: impl Into<Id>, context: &Context) -> Result<Odds, Refusal> {
        let table = self.table(self.find(table.into())?);
        let query = OddsQuery::new(self, context, Effort::FULL.states);
        let pity = pity_rows(&query, table);
        let chances = Chances::new(&query, None).only_for(table.root);
        let drops = match exact_rows(&mut Walk::new(query, chances), table)? {
            Some(drops) => drops,
            None => self.estimate(table, context, Effort::FULL, None)?,
        };
        let affixes = self.affix_rows(table, context, drops.iter().map(|row| row.subject))?;
        Ok(Odds {
            drops,
            pity,
            affixes,
        })
    }

    /// As [`odds`](Self::odds), for what the context's looter would be shown in an offer from a
    /// table. That leaves out what it has banished and what would have no effect. There are no rows
    /// for affixes.
    ///
    /// # Errors
    ///
    /// As for [`odds`](Self::odds).
    pub fn choice_odds(&self, table: impl Into<Id>, context: &Context) -> Result<Odds, Refusal> {
        let table = self.table(self.find(table.into())?);
        let nothing = BTreeSet::new();
        let banished = (context.looter).map_or(&nothing, |it| &it.history().banished);
        let mut query = OddsQuery::new(self, context, Effort::FULL.states);
        query.banished = Some(banished);
        let pity = pity_rows(&query, table);
        let chances = Chances::new(&query, None);
        let drops = match exact_rows(&mut Walk::new(query, chances), table)? {
            Some(drops) => drops,
            None => {
                let mut counter = Counter::new(self.analysis());
                repeat_for_estimate(self, table.name, Effort::FULL, |stream, roll| {
                    self.roll_choices(table.name, context, stream, roll, banished)?;
                    let shown = roll.choices.iter().map(|it| &roll.drops[it.drops.clone()]);
                    counter.count(&shown.collect::<Vec<_>>().concat());
                    Ok(())
                })?;
                counter.finish().drops
            }
        };
        Ok(Odds {
            drops,
            pity,
            affixes: Vec::new(),
        })
    }

    /// A table's exact rows without a looter, if they take little work.
    pub(crate) fn quick_odds(&self, table: Id) -> Option<Vec<DropOdds>> {
        let context = Context::new();
        let query = OddsQuery::new(self, &context, Effort::SLIGHT.states);
        let chances = Chances::new(&query, None);
        let table = self.table(self.find(table).ok()?);
        exact_rows(&mut Walk::new(query, chances), table).ok()?
    }

    /// Every table that can drop a subject, with the highest chance first. A table whose roll
    /// would be refused in this context is left out.
    pub fn sources_of(&self, subject: impl Into<Subject>, context: &Context) -> Vec<DropSource> {
        let subject = subject.into();
        let Some(focus) = Focus::new(self, subject) else {
            return Vec::new();
        };
        let query = OddsQuery::new(self, context, 0);
        let chances = Chances::new(&query, Some(&focus));
        let mut walk = Walk::new(query, chances);
        let mut sources = Vec::new();
        let mut spent = 0;
        let named = (self.leaves_first.iter()).filter(|it| (it.0 as usize) < self.names().len());
        let tables = named.map(|table| self.table(*table));
        for table in tables.filter(|table| focus.may_give(table.root)) {
            let effort = match spent / Effort::FULL.states {
                ..FULL_EFFORTS => Effort::FULL,
                _ => Effort::SLIGHT,
            };
            walk.query.budget.0 = effort.states;
            let Ok(rows) = exact_rows(&mut walk, table) else {
                continue;
            };
            let rows = rows.or_else(|| {
                // A table that needs an estimate counts as having used its whole budget.
                walk.query.budget.0 = 0;
                self.estimate(table, context, effort, Some(&focus)).ok()
            });
            // Only work beyond a slight effort counts, so cheap tables never lower the effort.
            spent += (effort.states - walk.query.budget.0).saturating_sub(Effort::SLIGHT.states);
            let table = table.name;
            let rows = rows.into_iter().flatten();
            sources.extend(rows.map(|odds| DropSource { table, odds }));
        }
        sources.sort_by(|a, b| {
            (b.odds.chance.total_cmp(&a.odds.chance))
                .then(b.odds.mean.total_cmp(&a.odds.mean))
                .then(a.table.cmp(&b.table))
        });
        sources
    }

    /// The rows of a table whose exact odds pass the budget. A subject under a stateful or costly
    /// node is estimated by rolling; the other subjects still get exact rows.
    fn estimate(
        &self,
        table: Table,
        context: &Context,
        effort: Effort,
        focus: Option<&Focus>,
    ) -> Result<Vec<DropOdds>, Refusal> {
        let mut query = OddsQuery::new(self, context, effort.states);
        let mut stateless = Stateless::new(&query, focus);
        stateless.skipped = Some(Vec::new());
        let (rows, skipped) = match stateless.rows(&mut query, table.root) {
            Ok((rows, ..=limit::ROLL_VISITS)) => (rows, stateless.skipped.unwrap_or_default()),
            // Even the stateless part is over budget or may visit too many nodes: estimate all.
            _ => (Vec::new(), vec![table.root]),
        };
        let mut counter = Counter::new(query.analysis);
        roll_for_estimate(self, table.name, context, effort, |it| counter.count(it))?;
        let sample = counter.finish();

        // Estimated: all that a skipped node may drop, and all that dropped but has no exact row.
        let mut observed = Reach::new(&query, skipped).subjects;
        let is_computed = |at: &u32| rows.binary_search_by_key(at, |row| row.subject).is_ok();
        let seen = sample
            .drops
            .iter()
            .filter_map(|it| query.analysis.place(it.subject));
        observed.extend(seen.filter(|at| !is_computed(at)));
        observed.retain(|at| focus.is_none_or(|focus| focus.subject == *at));
        let exact = rows.iter().filter(|row| !observed.contains(&row.subject));
        let mut drops: Vec<_> = (exact.map(|row| DropOdds::computed(query.analysis, *row)))
            .chain((observed.iter()).map(|at| sample.of(query.analysis.subjects[*at as usize])))
            .collect();
        drops.sort_by_key(|row| row.subject);
        Ok(drops)
    }
}

/// A table's exact rows; `None` if working them out passes the budget.
fn exact_rows(walk: &mut Walk<Chances>, table: Table) -> Result<Option<Vec<DropOdds>>, Refusal> {
    let Some(tally) = walk.tally(table)? else {
        return Ok(None);
    };
    let analysis = walk.query.analysis;
    let rows = tally.rows.into_iter().filter(|row| row.any > 0.0);
    // The mass should be 1. Dividing by it cancels the rounding error that the rows share with it.
    let odds = |row: Row| DropOdds::computed(analysis, row.times(1.0 / tally.mass));
    Ok(Some(rows.map(odds).collect()))
}

/// A row for each pity counter that a roll of `table` can reach, sorted by id.
fn pity_rows(query: &OddsQuery, table: Table) -> Vec<PityOdds> {
    if !query.analysis.footprint(table.root).pity {
        return Vec::new();
    }
    let nodes = Reach::new(query, vec![table.root]).pity.into_values();
    let row = |pity: &Pity| {
        let misses = query.context.slot(Slot::Pity(pity.scope, pity.id));
        let rule = pity.rule_in(query.context);
        PityOdds {
            id: pity.id,
            rule,
            mean_tries: rule.mean_tries(),
            misses: misses.unsigned_abs(),
            next_chance: rule.chance_after(misses.unsigned_abs()),
        }
    };
    nodes.map(row).collect()
}
