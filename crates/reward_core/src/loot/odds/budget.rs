//! How much work exact odds may take. It is counted in states, so every machine agrees.

use crate::words::limit::ODDS_STATES;

/// A `Distinct` of up to this many entries is not counted against the budget.
pub(super) const FREE_ENTRIES: usize = 16;

/// A state counts once more for every so many numbers that it carries.
pub(super) const NUMBERS_A_STATE: usize = 32;

/// The budget is used up.
#[derive(Debug)]
pub(super) struct OverBudget;

pub(super) struct Budget(pub(super) u64);

impl Budget {
    pub(super) fn spend(&mut self, states: u64) -> Result<(), OverBudget> {
        self.0 = self.0.checked_sub(states).ok_or(OverBudget)?;
        Ok(())
    }

    /// Counts one state that carries so many numbers.
    pub(super) fn carry(&mut self, numbers: usize) -> Result<(), OverBudget> {
        self.spend(1 + (numbers / NUMBERS_A_STATE) as u64)
    }
}

/// What one table is given: states for the exact answer, then rolls for the estimate.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub(super) states: u64,
    pub(super) rolls: u64,
    /// An estimate stops early once its rolls have visited so many nodes. A visit counts for
    /// more in a table with long lists.
    pub(super) visits: u64,
}

impl Effort {
    pub(super) const FULL: Self = Self {
        states: ODDS_STATES,
        rolls: 100_000,
        visits: 10_000_000,
    };

    /// For each further table, in a question about all tables that has used several full efforts.
    pub(super) const SLIGHT: Self = Self {
        states: Self::FULL.states / 1000,
        rolls: Self::FULL.rolls / 100,
        visits: Self::FULL.visits / 1000,
    };
}
