//! Exact chances and means for subtrees in which no part of a roll can change the odds of another.
//!
//! Each subject can then be worked out separately, so a node's odds are one `Row` for each subject.
//! Rows are kept on a stack: a node pushes the rows of its children and merges them in place.
//! Throughout, `share` is the chance that the node is reached, and scales its rows.

pub(super) mod distinct;
mod downward;

use std::{collections::BTreeMap, ops::Range};

use super::{
    budget::{FREE_ENTRIES, NUMBERS_PER_STATE, NoExactAnswer},
    focus::Focus,
    odds_query::{Bindings, OddsQuery},
    state::State,
};
use crate::{
    loot::{
        amount::Amount,
        finder::Search,
        node::{Entries, Entry, Node, NodeId, TableId},
        variable::Variable,
    },
    words::limit,
};

/// The most nodes that one roll of a subtree can visit.
pub(super) type Visits = u64;

/// The odds of one subject.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    /// The subject's index in `NodeAnalysis::subjects`. Affix and token odds put their own here.
    pub(super) subject: u32,
    /// The chance of getting any.
    pub(super) any: f64,
    /// The expected total amount.
    pub(super) mean: f64,
}

impl Row {
    #[inline]
    pub(super) fn times(self, share: f64) -> Self {
        Self {
            subject: self.subject,
            any: self.any * share,
            mean: self.mean * share,
        }
    }
}

/// The chance of at least one of two independent events. It keeps tiny chances precise.
#[inline]
fn either(a: f64, b: f64) -> f64 {
    a + b * (1.0 - a)
}

/// The chance of either of two events that cannot both happen.
#[inline]
fn exclusive(a: f64, b: f64) -> f64 {
    a + b
}

/// A table that has been worked out; `rows` is its range in `Stateless::cached_rows`.
#[derive(Clone)]
struct CachedTable {
    rows: Range<usize>,
    visits: Visits,
}

/// Works out the rows of stateless nodes, and caches those of tables.
pub(super) struct Stateless<'a> {
    /// If present, only this subject gets a row.
    focus: Option<&'a Focus>,
    stack: Vec<Row>,
    /// For each subject: the index on the stack where `merge` last put its row. It is never
    /// cleared, so `merge` checks an index before it trusts it.
    places: Vec<u32>,
    /// The rows of all cached tables, end to end.
    cached_rows: Vec<Row>,
    /// The cache for tables that read no variable of an enclosing `With`, by table index.
    unbound: Vec<Option<CachedTable>>,
    /// The cache for the other tables, by table and by the bindings that it reads.
    bound: BTreeMap<(TableId, Bindings), CachedTable>,
    /// How many nodes and rows have been handled. `with` charges the budget from this.
    work: usize,
    /// If present, stateful and costly nodes give no rows and are listed here, to be estimated.
    pub(super) skipped: Option<Vec<NodeId>>,
    /// The root of the only table that will be asked about, if there is just one.
    pub(super) only_root: Option<NodeId>,
    /// While that is worked out `downward`, and no node around the current one merges its rows: for
    /// each table, the chance that the roll goes on there.
    postponed: Option<Vec<f64>>,
}

impl<'a> Stateless<'a> {
    pub(super) fn new(query: &OddsQuery, focus: Option<&'a Focus>) -> Self {
        Self {
            focus,
            stack: Vec::new(),
            places: vec![0; query.analysis.subjects.len()],
            cached_rows: Vec::new(),
            unbound: vec![None; query.loot.tables.len()],
            bound: BTreeMap::new(),
            work: 0,
            skipped: None,
            only_root: None,
            postponed: None,
        }
    }

    /// A node's rows, sorted by subject.
    pub(super) fn rows(
        &mut self,
        query: &mut OddsQuery,
        id: NodeId,
    ) -> Result<(Vec<Row>, Visits), NoExactAnswer> {
        self.stack.clear();
        let visits = match self.only_root == Some(id) && !query.analysis.footprint(id).open_ended {
            true => self.push_rows_downward(query, id)?,
            false => self.push_merged_rows(query, id)?,
        };
        query.check_formulas()?;
        self.stack.sort_unstable_by_key(|row| row.subject);
        Ok((self.stack.clone(), visits))
    }

    /// Pushes a node's rows, one for each subject.
    #[inline]
    fn push_merged_rows(
        &mut self,
        query: &mut OddsQuery,
        id: NodeId,
    ) -> Result<Visits, NoExactAnswer> {
        let from = self.stack.len();
        let postponed = self.postponed.take();
        let visits = self.push_rows(query, id, 1.0)?;
        self.postponed = postponed;
        self.merge(from, exclusive);
        Ok(visits)
    }

    /// Pushes the rows of a node that is reached with chance `share`. A subject may get several
    /// rows; they stand for events that exclude each other, so their chances add up.
    fn push_rows(
        &mut self,
        query: &mut OddsQuery,
        id: NodeId,
        share: f64,
    ) -> Result<Visits, NoExactAnswer> {
        self.work += 1;
        if share <= 0.0 || self.skips(query, id) {
            return Ok(0);
        }
        let below = match query.loot.node(id) {
            // Of these, only `Nothing` gets here. The others are stateful, so either the stateful
            // walk handles them or `skips` has left them out.
            Node::Nothing
            | Node::Pity(_)
            | Node::First(..)
            | Node::AddCounter(..)
            | Node::SetCounter(..) => 0,
            Node::Fixed(reward) => {
                self.push(query.analysis.leaf(id), 1.0, reward.amount() as f64, share)
            }
            Node::Varying(_, amount) => self.varying(query, id, amount, share)?,
            Node::Gear(_) => self.push(query.analysis.leaf(id), 1.0, 1.0, share),
            Node::Find(search) => self.find(query, search, share),
            Node::Table(table) => self.table(query, *table, share)?,
            Node::All(all) => self.all(query, all, share)?,
            Node::OneOf(entries) => self.one_of(query, entries, share)?,
            Node::Distinct(count, entries) => self.distinct(query, count, entries, share)?,
            Node::Repeat(times, node) => self.repeat(query, times, *node, share)?,
            Node::Chance(chance, hit, miss) => {
                let chance = chance.value(&query.view(State::START));
                let visits = self.push_rows(query, *hit, share * chance)?;
                match *miss {
                    Some(miss) => {
                        visits.max(self.push_rows(query, miss, share * (1.0 - chance))?)
                    }
                    None => visits,
                }
            }
            Node::If(condition, then, otherwise) => {
                let holds = condition.holds(&query.view(State::START));
                self.push_rows(query, if holds { *then } else { *otherwise }, share)?
            }
            Node::Shuffle(node) | Node::Unique(node) | Node::Props(_, node) => {
                self.push_rows(query, *node, share)?
            }
            Node::With(bindings, node) => self.with(query, bindings, *node, share)?,
        };
        Ok(below.saturating_add(1))
    }

    /// Whether to leave a node out: it makes no difference to the focus, or it is stateful or
    /// costly and `skipped` is present, in which case it is added to that list.
    #[inline]
    fn skips(&mut self, query: &OddsQuery, id: NodeId) -> bool {
        if self.focus.is_some_and(|focus| focus.ignores(query, id)) {
            return true;
        }
        let Some(skipped) = &mut self.skipped else {
            return false;
        };
        let costly = match query.loot.node(id) {
            Node::Distinct(_, entries) => entries.list.len() > FREE_ENTRIES,
            Node::With(bindings, _) => !bindings.iter().all(|it| matches!(it.1, Amount::Fixed(_))),
            Node::Nothing
            | Node::Fixed(_)
            | Node::Varying(..)
            | Node::Find(_)
            | Node::Gear(_)
            | Node::Table(_)
            | Node::All(_)
            | Node::OneOf(_)
            | Node::Repeat(..)
            | Node::Chance(..)
            | Node::If(..)
            | Node::Shuffle(_)
            | Node::Pity(_)
            | Node::Props(..)
            | Node::Unique(_)
            | Node::First(..)
            | Node::AddCounter(..)
            | Node::SetCounter(..) => false,
        };
        let skip = costly || query.analysis.is_stateful_itself(id);
        skipped.extend(skip.then_some(id));
        skip
    }

    /// Pushes a leaf's row. Returns the visits below a leaf, which are 0.
    #[inline]
    fn push(&mut self, subject: u32, any: f64, mean: f64, share: f64) -> Visits {
        if any > 0.0 && self.focus.is_none_or(|focus| focus.subject == subject) {
            self.stack.push(Row { subject, any, mean }.times(share));
        }
        0
    }

    /// Leaves one row for each subject among the rows from index `from` on. Means add up, and
    /// `chance` combines two chances: pass `either` or `exclusive`.
    #[inline]
    fn merge(&mut self, from: usize, chance: impl Fn(f64, f64) -> f64) {
        if self.stack.len() < from + 2 {
            return;
        }
        self.work += self.stack.len() - from;
        let mut end = from;
        for at in from..self.stack.len() {
            let row = self.stack[at];
            let place = &mut self.places[row.subject as usize];
            match self.stack[..end].get_mut(*place as usize) {
                Some(first) if *place as usize >= from && first.subject == row.subject => {
                    first.any = chance(first.any, row.any);
                    first.mean += row.mean;
                }
                _ => {
                    self.stack[end] = row;
                    *place = end as u32;
                    end += 1;
                }
            }
        }
        self.stack.truncate(end);
    }

    #[inline]
    fn scale(&mut self, from: usize, share: f64) {
        for row in &mut self.stack[from..] {
            *row = row.times(share);
        }
    }

    /// Merges the rows from index `from` on once they far outnumber the subjects, so that a long
    /// list cannot grow the stack without bound.
    #[inline]
    fn merge_if_long(&mut self, from: usize, chance: impl Fn(f64, f64) -> f64) {
        if self.stack.len() - from > 4 * self.places.len() {
            self.merge(from, chance);
        }
    }

    #[inline(never)]
    fn varying(
        &mut self,
        query: &mut OddsQuery,
        id: NodeId,
        amount: &Amount,
        share: f64,
    ) -> Result<Visits, NoExactAnswer> {
        let subject = query.analysis.leaf(id);
        let distribution = query.distribution(amount, State::START)?;
        let drop = distribution.as_drop(query.analysis.is_signed(subject));
        Ok(self.push(subject, drop.hit, drop.mean, share))
    }

    #[inline(never)]
    fn find(&mut self, query: &OddsQuery, search: &Search, share: f64) -> Visits {
        for found in query.view(State::START).find(search) {
            self.work += 1;
            if let Some(subject) = found.subject {
                self.push(subject, found.chance, found.chance, share);
            }
        }
        0
    }

    fn table(
        &mut self,
        query: &mut OddsQuery,
        table: TableId,
        share: f64,
    ) -> Result<Visits, NoExactAnswer> {
        let root = query.loot.table(table).root;
        let at = table.0 as usize;
        // A table with fewer than two references is not worth caching, except with a focus: then
        // the caller asks about every table in turn, and a cached table is at most one row.
        if self.focus.is_none() && query.analysis.references[at] < 2 {
            return self.push_rows(query, root, share);
        }
        if let Some(postponed) = &mut self.postponed
            && query.bindings.is_empty()
        {
            postponed[at] += share;
            return Ok(0);
        }
        let bindings = match query.analysis.footprint(root) {
            footprint if footprint.bound == 0 => Vec::new(),
            footprint => query.bindings_for(footprint),
        };
        let key = (table, bindings);
        let cached = match key.1.is_empty() {
            true => self.unbound[at].as_ref(),
            false => self.bound.get(&key),
        };
        if let Some(CachedTable { rows, visits }) = cached {
            let rows = self.cached_rows[rows.clone()].iter();
            self.stack.extend(rows.map(|row| row.times(share)));
            return Ok(*visits);
        }
        let from = self.stack.len();
        let visits = self.push_merged_rows(query, root)?;
        query.check_formulas()?;
        let start = self.cached_rows.len();
        self.cached_rows.extend_from_slice(&self.stack[from..]);
        self.scale(from, share);
        let rows = start..self.cached_rows.len();
        if key.1.is_empty() {
            self.unbound[at] = Some(CachedTable { rows, visits });
        } else {
            query.budget.carry(rows.len())?;
            self.bound.insert(key, CachedTable { rows, visits });
        }
        Ok(visits)
    }

    fn all(
        &mut self,
        query: &mut OddsQuery,
        all: &[NodeId],
        share: f64,
    ) -> Result<Visits, NoExactAnswer> {
        let from = self.stack.len();
        let mut visits = 0_u64;
        for node in all {
            visits = visits.saturating_add(self.push_merged_rows(query, *node)?);
            self.merge_if_long(from, either);
        }
        self.merge(from, either);
        self.scale(from, share);
        Ok(visits)
    }

    fn one_of(
        &mut self,
        query: &mut OddsQuery,
        entries: &Entries,
        share: f64,
    ) -> Result<Visits, NoExactAnswer> {
        let weight = |query: &OddsQuery, entry: &Entry| match entries.fixed {
            Some(_) => entry.weight,
            None => query.view(State::START).weight(entry),
        };
        let total: f64 = entries.list.iter().map(|entry| weight(query, entry)).sum();
        let from = self.stack.len();
        let mut visits = 0;
        for entry in entries.list.iter().filter(|_| total > 0.0) {
            let share = share * (weight(query, entry) / total);
            visits = visits.max(self.push_rows(query, entry.node, share)?);
            self.merge_if_long(from, exclusive);
        }
        Ok(visits)
    }

    #[inline(never)]
    fn repeat(
        &mut self,
        query: &mut OddsQuery,
        times: &Amount,
        node: NodeId,
        share: f64,
    ) -> Result<Visits, NoExactAnswer> {
        let times = query.distribution(times, State::START)?;
        let most = times.max.max(0).unsigned_abs();
        if most == 0 {
            return Ok(0);
        } else if most > limit::ROLL_VISITS {
            return Err(NoExactAnswer);
        }
        let from = self.stack.len();
        let visits = self.push_merged_rows(query, node)?;
        let counts: Vec<_> = times.held_within(0, i64::MAX).collect();
        let mean = times.as_drop(false).mean;
        self.work += counts.len() * (self.stack.len() - from);
        for row in &mut self.stack[from..] {
            let mut tries = 0;
            let mut any = 0.0;
            let mut sum = 0.0;
            for (count, chance) in &counts {
                any = either(any, in_any_of_by_squaring(count - tries, row.any));
                tries = *count;
                sum += chance * any;
            }
            row.any = sum * share;
            row.mean = row.mean * mean * share;
        }
        Ok(visits.saturating_mul(most))
    }

    #[inline(never)]
    fn with(
        &mut self,
        query: &mut OddsQuery,
        bindings: &[(Variable, Amount)],
        node: NodeId,
        share: f64,
    ) -> Result<Visits, NoExactAnswer> {
        let ways = query.ways_to_bind(State::START, bindings, node)?;
        let outer = query.bindings.len();
        let from = self.stack.len();
        let mut visits = 0;
        for (at, (bound, chance)) in ways.into_iter().enumerate() {
            let work = self.work;
            query.bindings.extend(bound);
            visits = visits.max(self.push_rows(query, node, share * chance)?);
            query.bindings.truncate(outer);
            self.merge_if_long(from, exclusive);
            // The first set of values is free; only walking `node` again is charged.
            if at > 0 {
                let states = (self.work - work) / NUMBERS_PER_STATE;
                query.budget.spend(states as u64)?;
            }
        }
        Ok(visits)
    }
}

/// The chance of at least one success in `tries` independent tries.
fn in_any_of_by_squaring(mut tries: i64, mut chance: f64) -> f64 {
    let mut any = 0.0;
    while tries > 0 {
        if tries & 1 == 1 {
            any = either(any, chance);
        }
        tries >>= 1;
        chance = either(chance, chance);
    }
    any
}
