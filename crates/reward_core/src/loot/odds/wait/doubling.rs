//! Solves a small graph by squaring its matrix, so that a billion rolls take thirty steps.

use super::graph::{Graph, SETTLED, WaitEnd};
use crate::loot::odds::budget::Budget;

/// A wait that has not settled after 2 to this power rolls is given up.
const MOST_LEVELS: usize = 256;

/// This many multiplications in a row take about as long as one move of `stepping`.
const PRODUCTS_PER_MOVE: u64 = 4;

/// The chance of being in each state after 1, 2, 4, ... rolls from each other.
///
/// Two more states follow the graph's own, and are never left: met, and then lost.
pub(super) struct Powers {
    states: usize,
    /// Square matrices, row by row.
    levels: Vec<Vec<f64>>,
}

impl Powers {
    /// The work of one squaring.
    pub(super) fn cost(graph: &Graph) -> u64 {
        (graph.0.len() as u64 + 2).saturating_pow(3) / PRODUCTS_PER_MOVE
    }

    pub(super) fn until_settled(graph: &Graph, work: &mut Budget) -> Option<Self> {
        Self::until(graph, work, |powers| {
            let last = powers.levels.last();
            last.is_some_and(|last| last[..powers.states].iter().sum::<f64>() < SETTLED)
        })
    }

    /// Enough levels for [`visits`](Self::visits) to cover `rolls`.
    pub(super) fn up_to(graph: &Graph, rolls: u64, work: &mut Budget) -> Option<Self> {
        Self::until(graph, work, |it| it.levels.len() > rolls.ilog2() as usize)
    }

    fn until(graph: &Graph, work: &mut Budget, is_done: impl Fn(&Self) -> bool) -> Option<Self> {
        // No wait worth doubling takes fewer levels, so a graph too large is not even laid out.
        let is_affordable = Self::cost(graph).saturating_mul(4) <= work.0;
        if !is_affordable || graph.0.iter().any(|moves| moves.unknown > 0.0) {
            return None;
        }
        let states = graph.0.len();
        let size = states + 2;
        let mut matrix = vec![0.0; size * size];
        for (row, moves) in matrix.chunks_mut(size).zip(&graph.0) {
            for (state, chance) in &moves.to {
                row[*state as usize] = *chance;
            }
            row[states] = moves.met;
            row[states + 1] = moves.lost;
        }
        let levels = vec![balanced(matrix, size)];
        let mut powers = Self { states, levels };
        while !is_done(&powers) {
            work.spend(Self::cost(graph)).ok()?;
            let last = powers
                .levels
                .last()
                .filter(|_| powers.levels.len() < MOST_LEVELS)?;
            let squared = last.chunks(size).flat_map(|row| times(row, last));
            powers.levels.push(balanced(squared.collect(), size));
        }
        Some(powers)
    }

    fn start(&self) -> Vec<f64> {
        let mut start = vec![0.0; self.states + 2];
        start[0] = 1.0;
        start
    }

    pub(super) fn met_within(&self, rolls: u64) -> f64 {
        let last = self.levels.len() - 1;
        if rolls.checked_shr(last as u32).is_some_and(|it| it > 0) {
            return self.levels[last][self.states];
        }
        let levels = self.levels.iter().zip(0..u64::BITS);
        let used = levels.filter(|(_, power)| rolls >> power & 1 == 1);
        used.fold(self.start(), |chances, (level, _)| times(&chances, level))[self.states]
    }

    /// For each state: how many of the first `rolls` rolls are made from it, on average.
    pub(super) fn visits(&self, rolls: u64) -> Vec<f64> {
        let mut total = vec![0.0; self.states + 2];
        // The visits in as many rolls as the current level spans.
        let mut block = self.start();
        for (level, power) in self.levels.iter().zip(0..u64::BITS) {
            if rolls >> power & 1 == 1 {
                total = followed_by(&block, level, &total);
            }
            block = followed_by(&block, level, &block);
        }
        total.truncate(self.states);
        total
    }

    pub(super) fn outcome(&self) -> WaitEnd {
        let double = |block: Vec<f64>, level: &Vec<f64>| followed_by(&block, level, &block);
        let visits = self.levels.iter().fold(self.start(), double);
        WaitEnd {
            met: self.levels[self.levels.len() - 1][self.states],
            rolls: visits[..self.states].iter().sum(),
        }
    }
}

/// The visits of `first`, whose rolls `level` spans, and then those of `second`.
fn followed_by(first: &[f64], level: &[f64], second: &[f64]) -> Vec<f64> {
    let later = times(second, level);
    first.iter().zip(later).map(|(a, b)| a + b).collect()
}

/// A row times a matrix.
fn times(row: &[f64], matrix: &[f64]) -> Vec<f64> {
    let mut product = vec![0.0; row.len()];
    for (share, other) in row.iter().zip(matrix.chunks(row.len())) {
        // Smaller shares change nothing, and their products would be slow subnormal numbers.
        if *share > 1e-150 {
            for (sum, chance) in product.iter_mut().zip(other) {
                *sum += share * chance;
            }
        }
    }
    product
}

/// Makes each row add up to 1 again. Squaring would otherwise double the rounding error each time,
/// and that of a chance such as 1 - 1e-9 is large beside the 1e-9 that matters.
fn balanced(mut matrix: Vec<f64>, size: usize) -> Vec<f64> {
    for (state, row) in matrix.chunks_mut(size).enumerate() {
        let stays = std::mem::take(&mut row[state]);
        let leaves: f64 = row.iter().sum();
        if leaves < 0.5 {
            row[state] = 1.0 - leaves;
        } else {
            row[state] = stays;
            row.iter_mut().for_each(|chance| *chance /= stays + leaves);
        }
    }
    matrix
}
