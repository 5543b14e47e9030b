//! Rolls of one table in a row, as a Markov chain: the states that lie between two rolls, and what
//! a roll from each can drop on its way to the next.

use std::collections::BTreeMap;

use super::{
    budget::NoExactAnswer,
    carried::CarriedSlots,
    node_analysis::Mask,
    state::State,
    stateful::{Measure, Walk},
};
use crate::loot::node::NodeId;

/// The paths of one roll that end in the state numbered `to`.
pub(super) struct Transition<T> {
    pub(super) to: u32,
    pub(super) tally: T,
}

/// States are numbered as they are found, and state 0 is the context's. A state is walked when it
/// is first asked about, so a question pays only for those that it reaches.
pub(super) struct Chain<'a, M: Measure> {
    pub(super) walk: Walk<'a, M>,
    root: NodeId,
    carried: &'a CarriedSlots,
    /// The slots that are carried from roll to roll.
    live: Mask,
    numbers: BTreeMap<State, u32>,
    states: Vec<State>,
    /// For each of `states`, once it is walked.
    transitions: Vec<Option<Vec<Transition<M::Tally>>>>,
    /// How many states have been walked, and the budget before the first.
    walked: u64,
    first_budget: u64,
    is_over_budget: bool,
}

impl<'a, M: Measure> Chain<'a, M> {
    pub(super) fn new(
        walk: Walk<'a, M>,
        root: NodeId,
        carried: &'a CarriedSlots,
        live: Mask,
    ) -> Self {
        Self {
            numbers: BTreeMap::from([(State::default(), 0)]),
            states: vec![State::default()],
            transitions: vec![None],
            walked: 0,
            first_budget: walk.query.budget.0,
            is_over_budget: false,
            walk,
            root,
            carried,
            live,
        }
    }

    /// Where one roll leads from a state; `None` if walking it passes the budget.
    pub(super) fn leaving(&mut self, state: u32) -> Option<&[Transition<M::Tally>]> {
        let at = state as usize;
        if self.transitions[at].is_none() && !self.is_over_budget {
            self.transitions[at] = self.walk_from(at).ok();
            self.walked += 1;
            self.is_over_budget = self.transitions[at].is_none() || self.cannot_finish();
        }
        self.transitions[at].as_deref()
    }

    /// Whether the states that are found already would cost more than is left, as with a long list
    /// of limits. The nearest are walked all the same, since they answer for the first few rolls.
    fn cannot_finish(&self) -> bool {
        let left = self.walk.query.budget.0;
        let spent = self.first_budget - left;
        let waiting = self.states.len() as u64 - self.walked;
        spent > self.first_budget / 16 && waiting.saturating_mul(spent / self.walked) > left
    }

    /// Walks every state, the nearest first. Returns whether the budget reached.
    pub(super) fn walk_all(&mut self) -> bool {
        let mut state = 0;
        while state < self.states.len() && self.leaving(state as u32).is_some() {
            state += 1;
        }
        state == self.states.len()
    }

    /// The transitions of each state that has been walked, with its number.
    pub(super) fn walked(&self) -> impl Iterator<Item = (usize, &[Transition<M::Tally>])> {
        let all = self.transitions.iter().enumerate();
        all.filter_map(|(state, transitions)| Some((state, transitions.as_deref()?)))
    }

    fn walk_from(&mut self, at: usize) -> Result<Vec<Transition<M::Tally>>, NoExactAnswer> {
        let ways = self
            .walk
            .roll_from(self.root, &self.states[at], self.live)?;
        let mut transitions = Vec::with_capacity(ways.len());
        for (state, tally) in ways {
            self.walk.query.budget.carry(state.size())?;
            let state = self.carried.capped(&self.walk.query, state, self.live);
            let to = *self.numbers.entry(state).or_insert_with_key(|state| {
                self.states.push(state.clone());
                self.transitions.push(None);
                self.states.len() as u32 - 1
            });
            transitions.push(Transition { to, tally });
        }
        Ok(transitions)
    }
}
