//! The states on the way to a goal, and the chance that one roll moves from each to the next.

use std::{collections::BTreeMap, sync::Arc};

use super::{Curve, Wait, doubling::Powers, stepping};
use crate::loot::odds::budget::Budget;

/// Up to this many states, doubling is so cheap that nothing else is tried.
const FEW_STATES: usize = 32;

/// Where one roll leads from a state. The chances add up to 1.
#[derive(Clone, Default, PartialEq)]
pub(in crate::loot::odds) struct Moves {
    /// The next states by number, each once. It may hold the state itself.
    pub(super) to: Vec<(u32, f64)>,
    /// The chance of meeting the goal.
    pub(super) met: f64,
    /// The chance of going to a state from which the goal cannot be met.
    pub(super) lost: f64,
    /// The chance of going to a state that the budget did not reach.
    pub(super) unknown: f64,
}

/// State 0 is the start.
#[derive(PartialEq)]
pub(in crate::loot::odds) struct Graph(pub(super) Vec<Moves>);

/// Where a path of one roll ends.
pub(in crate::loot::odds) enum Next<K> {
    Met,
    State(K),
}

impl Graph {
    /// Finds the states that `start` leads to, the nearest first, and returns them with the graph.
    /// `paths` lists the ends of one roll from a state, or returns `None` once it has no budget.
    pub(in crate::loot::odds) fn explore<K: Ord + Clone>(
        start: K,
        most_states: usize,
        mut paths: impl FnMut(&K) -> Option<Vec<(Next<K>, f64)>>,
    ) -> (Self, Vec<K>) {
        let mut numbers = BTreeMap::from([(start.clone(), 0)]);
        let mut states = vec![start];
        let mut all = Vec::new();
        while let Some(paths) = states
            .get(all.len())
            .filter(|_| all.len() < most_states)
            .and_then(&mut paths)
        {
            let mut moves = Moves::default();
            for (next, chance) in paths.into_iter().filter(|(_, chance)| *chance > 0.0) {
                let Next::State(state) = next else {
                    moves.met += chance;
                    continue;
                };
                let number = *numbers.entry(state).or_insert_with_key(|state| {
                    states.push(state.clone());
                    states.len() as u32 - 1
                });
                moves.to.push((number, chance));
            }
            moves.to.sort_by_key(|(state, _)| *state);
            moves.to.dedup_by(|next, first| {
                let same = next.0 == first.0;
                first.1 += if same { next.1 } else { 0.0 };
                same
            });
            all.push(moves);
        }
        let walked = all.len() as u32;
        for moves in &mut all {
            let beyond = moves.to.extract_if(.., |(state, _)| *state >= walked);
            moves.unknown = beyond.fold(0.0, |sum, (_, chance)| sum + chance);
        }
        states.truncate(all.len());
        (Self(all), states)
    }

    /// Whether every state that the start leads to was explored.
    pub(in crate::loot::odds) fn is_whole(&self) -> bool {
        !self.0.is_empty() && self.0.iter().all(|moves| moves.unknown == 0.0)
    }

    /// The wait from the start; `None` if the `work` does not reach, or if the states that were not
    /// explored matter.
    pub(in crate::loot::odds) fn wait(&self, work: &mut Budget) -> Option<Wait> {
        let graph = self.without_hopeless_states()?;
        let Some(start) = graph.0.first() else {
            return Some(Wait::never());
        };
        let is_sure = graph.0.iter().all(|moves| moves.lost == 0.0);
        if graph.0.len() == 1 && is_sure && start.unknown == 0.0 {
            let chance = if start.to.is_empty() { 1.0 } else { start.met };
            return Some(Wait::geometric(chance, None));
        }
        let doubled = |work: &mut Budget| {
            let powers = Powers::until_settled(&graph, work)?;
            Some((powers.outcome(), Curve::Doubled(Arc::new(powers))))
        };
        let stepped = |pace: f64, work: &mut Budget| {
            // Half of the work is kept for the other methods.
            let mut half = Budget(work.0 / 2);
            work.0 -= half.0;
            let steps = stepping::until_settled(&graph, pace, &mut half);
            work.0 += half.0;
            steps.map(|steps| (steps.outcome, Curve::Stepped(Arc::new(steps))))
        };
        let pace = stepping::pace(&graph);
        let (outcome, curve) = (graph.0.len() <= FEW_STATES)
            .then(|| doubled(work))
            .flatten()
            .or_else(|| stepped(pace, work))
            .or_else(|| doubled(work))
            .or_else(|| (pace < 1.0).then(|| stepped(1.0, work)).flatten())?;
        Some(Wait {
            mean: is_sure.then_some(outcome.rolls),
            most: graph.longest_path(),
            eventually: if is_sure { 1.0 } else { outcome.met.min(1.0) },
            curve,
        })
    }

    /// The chance of meeting the goal within some rolls, without asking what comes after them.
    pub(in crate::loot::odds) fn met_within(&self, rolls: u64, work: &mut Budget) -> Option<f64> {
        let visits = self.visits(rolls, work)?;
        let met = visits.iter().zip(&self.0).map(|(n, moves)| n * moves.met);
        Some(met.sum())
    }

    /// For each state: how many of the first `rolls` rolls are made from it, on average.
    pub(in crate::loot::odds) fn visits(&self, rolls: u64, work: &mut Budget) -> Option<Vec<f64>> {
        self.0.first()?;
        let by_steps = rolls.saturating_mul(self.0.iter().map(|it| it.to.len() as u64).sum());
        let by_doubling = Powers::cost(self).saturating_mul(rolls.ilog2().into());
        if by_doubling < by_steps.min(work.0)
            && let Some(powers) = Powers::up_to(self, rolls, work)
        {
            return Some(powers.visits(rolls));
        }
        stepping::visits(self, rolls, work)
    }

    /// A copy in which each move to a state that cannot lead to the goal counts as `lost`. It is
    /// empty if the start is such a state, and `None` if not even the start was explored.
    fn without_hopeless_states(&self) -> Option<Self> {
        self.0.first()?;
        let sources = self.sources();
        let may_end = |moves: &Moves| moves.met > 0.0 || moves.unknown > 0.0;
        let mut has_hope: Vec<_> = self.0.iter().map(may_end).collect();
        let mut todo: Vec<_> = (0..self.0.len()).filter(|at| has_hope[*at]).collect();
        while let Some(state) = todo.pop() {
            let news = sources[state].iter().map(|source| *source as usize);
            todo.extend(news.filter(|it| !std::mem::replace(&mut has_hope[*it], true)));
        }
        let mut kept = 0..;
        let numbers: Vec<_> = (has_hope.iter())
            .map(|has_hope| has_hope.then(|| kept.next()).flatten())
            .collect();
        let renumbered = |(moves, _): (&Moves, _)| {
            let mut moves = moves.clone();
            moves.to.retain_mut(|(state, chance)| {
                let number = numbers[*state as usize];
                match number {
                    Some(number) => *state = number,
                    None => moves.lost += *chance,
                }
                number.is_some()
            });
            moves
        };
        let hopeful = self.0.iter().zip(&has_hope).filter(|(_, it)| **it);
        Some(Self(hopeful.map(renumbered).collect()))
    }

    /// For each state: those that move to it.
    fn sources(&self) -> Vec<Vec<u32>> {
        let mut sources = vec![Vec::new(); self.0.len()];
        for (moves, source) in self.0.iter().zip(0..) {
            for (state, _) in &moves.to {
                sources[*state as usize].push(source);
            }
        }
        sources
    }

    /// The most rolls on any way to the goal; `None` if a way can go round, or miss the goal.
    fn longest_path(&self) -> Option<u64> {
        if self.0.iter().any(|it| it.lost > 0.0 || it.unknown > 0.0) {
            return None;
        }
        let sources = self.sources();
        let mut open_moves: Vec<_> = self.0.iter().map(|moves| moves.to.len()).collect();
        let mut longest = vec![1; self.0.len()];
        let mut done: Vec<_> = (0..self.0.len())
            .filter(|it| open_moves[*it] == 0)
            .collect();
        while let Some(state) = done.pop() {
            for source in sources[state].iter().map(|source| *source as usize) {
                longest[source] = longest[source].max(longest[state] + 1);
                open_moves[source] -= 1;
                done.extend((open_moves[source] == 0).then_some(source));
            }
        }
        (open_moves[0] == 0).then_some(longest[0])
    }
}

/// How a wait ends, once nearly no chance is left in any state.
#[derive(Clone, Copy, Default)]
pub(super) struct WaitEnd {
    /// The chance that the goal was met.
    pub(super) met: f64,
    /// The mean number of rolls until it was met or lost.
    pub(super) rolls: f64,
}

/// A wait has settled once less than this chance is still on its way.
pub(super) const SETTLED: f64 = 1e-17;
