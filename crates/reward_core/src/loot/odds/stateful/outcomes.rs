//! The result of walking a node: the states that it can end in, each with a tally of its drops.
//!
//! A path is one way that a roll's random choices can go. Paths that end in the same state share
//! one tally.

use std::collections::{BTreeMap, btree_map::Entry};

use crate::loot::odds::{
    budget::{Budget, NoExactAnswer},
    node_analysis::Mask,
    state::State,
    stateless::Visits,
};

/// A summary of the drops on some paths, weighted by the chance of each path.
pub(in crate::loot::odds) trait Tally: Clone {
    /// The tally of a single path that has chance 1 and drops nothing.
    fn empty() -> Self;

    /// How many rows the tally holds, for charging the budget.
    fn size(&self) -> usize;

    /// Multiplies the chance of every path by `chance`.
    fn scale(&mut self, chance: f64);

    /// Adds the paths of `other`, which are alternatives to those of `self`.
    fn add(&mut self, other: &Self);

    /// The tally of each path of `self` followed by each path of `next`.
    fn then(&self, next: &Self, budget: &mut Budget) -> Result<Self, NoExactAnswer>;
}

pub(super) struct Outcomes<T> {
    /// Each end state, with the tally of the paths that lead to it.
    pub(super) ways: BTreeMap<State, T>,
    /// The most nodes that any of the paths visits.
    pub(super) visits: Visits,
}

impl<T> Default for Outcomes<T> {
    fn default() -> Self {
        Self {
            ways: BTreeMap::new(),
            visits: 0,
        }
    }
}

impl<T: Tally> Outcomes<T> {
    pub(super) fn one(state: State, tally: T) -> Self {
        Self {
            ways: BTreeMap::from([(state, tally)]),
            visits: 0,
        }
    }

    /// The outcomes of a node that drops nothing and changes nothing.
    pub(super) fn unchanged(state: &State, live: Mask) -> Self {
        Self::one(state.clone().keeping(live), T::empty())
    }

    /// Adds paths that end in `state`, with their `tally` scaled by `chance`.
    pub(super) fn add(
        &mut self,
        state: State,
        mut tally: T,
        chance: f64,
        budget: &mut Budget,
    ) -> Result<(), NoExactAnswer> {
        if chance <= 0.0 {
            return Ok(());
        }
        tally.scale(chance);
        let size = state.size();
        let sum = match self.ways.entry(state) {
            Entry::Vacant(free) => free.insert(tally),
            Entry::Occupied(taken) => {
                let sum = taken.into_mut();
                sum.add(&tally);
                sum
            }
        };
        budget.carry(size + sum.size())
    }

    /// Adds `other` as an alternative that is taken with `chance`.
    pub(super) fn mix(
        &mut self,
        other: Self,
        chance: f64,
        budget: &mut Budget,
    ) -> Result<(), NoExactAnswer> {
        self.visits = self.visits.max(other.visits);
        (other.ways.into_iter())
            .try_for_each(|(state, tally)| self.add(state, tally, chance, budget))
    }

    /// As [`mix`](Self::mix), but the states of `other` forget the slots that are not in `live`.
    pub(super) fn mix_keeping(
        &mut self,
        other: &Self,
        chance: f64,
        live: Mask,
        budget: &mut Budget,
    ) -> Result<(), NoExactAnswer> {
        self.visits = self.visits.max(other.visits);
        for (state, tally) in other.ways.iter().take_while(|_| chance > 0.0) {
            self.add(state.clone().keeping(live), tally.clone(), chance, budget)?;
        }
        Ok(())
    }

    /// Adds the paths that are made of a path of `before` followed by a path of `after`.
    pub(super) fn follow(
        &mut self,
        before: &T,
        after: Self,
        budget: &mut Budget,
    ) -> Result<(), NoExactAnswer> {
        self.visits = self.visits.max(after.visits);
        for (state, tally) in after.ways {
            self.add(state, before.then(&tally, budget)?, 1.0, budget)?;
        }
        Ok(())
    }

    /// A copy with `slots` added to every state. No state may hold any of those slots already.
    pub(super) fn with_slots(
        &self,
        slots: &[(u32, i64)],
        budget: &mut Budget,
    ) -> Result<Self, NoExactAnswer> {
        let mut ways = BTreeMap::new();
        for (state, tally) in &self.ways {
            budget.carry(state.size() + slots.len())?;
            let mut state = state.clone();
            state.slots.extend(slots);
            state.slots.sort_unstable();
            ways.insert(state, tally.clone());
        }
        let visits = self.visits;
        Ok(Self { ways, visits })
    }
}
