//! The states that a node can end in.

use std::collections::{BTreeMap, btree_map::Entry};

use crate::loot::odds::{
    budget::{Budget, OverBudget},
    node_analysis::Mask,
    state::State,
    stateless::Visits,
};

/// What is known of the drops over some of the ways that a roll can go, weighted by their chance.
pub(in crate::loot::odds) trait Tally: Clone {
    /// One certain way, with no drop.
    fn empty() -> Self;

    /// How many numbers it holds.
    fn size(&self) -> usize;

    fn scale(&mut self, chance: f64);

    /// Takes in other ways.
    fn add(&mut self, other: &Self);

    /// Each of these ways, followed by each of the next.
    fn then(&self, next: &Self, budget: &mut Budget) -> Result<Self, OverBudget>;
}

pub(super) struct Outcomes<T> {
    pub(super) ways: BTreeMap<State, T>,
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

    /// Nothing happens.
    pub(super) fn stay(state: &State, live: Mask) -> Self {
        Self::one(state.clone().keeping(live), T::empty())
    }

    pub(super) fn add(
        &mut self,
        state: State,
        mut tally: T,
        chance: f64,
        budget: &mut Budget,
    ) -> Result<(), OverBudget> {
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

    /// Takes in outcomes that come about with `chance`.
    pub(super) fn mix(
        &mut self,
        other: Self,
        chance: f64,
        budget: &mut Budget,
    ) -> Result<(), OverBudget> {
        self.visits = self.visits.max(other.visits);
        (other.ways.into_iter())
            .try_for_each(|(state, tally)| self.add(state, tally, chance, budget))
    }

    /// As [`mix`](Self::mix), forgetting all but `live`.
    pub(super) fn mix_keeping(
        &mut self,
        other: &Self,
        chance: f64,
        live: Mask,
        budget: &mut Budget,
    ) -> Result<(), OverBudget> {
        self.visits = self.visits.max(other.visits);
        for (state, tally) in other.ways.iter().take_while(|_| chance > 0.0) {
            self.add(state.clone().keeping(live), tally.clone(), chance, budget)?;
        }
        Ok(())
    }

    /// Takes in the outcomes that come after the ways of `before`.
    pub(super) fn follow(
        &mut self,
        before: &T,
        after: Self,
        budget: &mut Budget,
    ) -> Result<(), OverBudget> {
        self.visits = self.visits.max(after.visits);
        for (state, tally) in after.ways {
            self.add(state, before.then(&tally, budget)?, 1.0, budget)?;
        }
        Ok(())
    }

    /// These, with some slots that none of them holds.
    pub(super) fn beside(
        &self,
        slots: &[(u32, i64)],
        budget: &mut Budget,
    ) -> Result<Self, OverBudget> {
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
