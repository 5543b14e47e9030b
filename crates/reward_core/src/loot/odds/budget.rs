//! How much work exact odds may take before they are estimated instead. Work is counted in states
//! rather than in time, so every machine gives the same answer.

use crate::words::limit::ODDS_STATES;

/// A stateless `Distinct` of up to this many entries is not charged to the budget.
pub(super) const FREE_ENTRIES: usize = 16;

/// A large state is charged as one more state for every this many numbers that it holds.
pub(super) const NUMBERS_PER_STATE: usize = 32;

/// The budget is used up, a formula fails, a roll may pass the limit on visits, or an offer cannot be
/// followed.
#[derive(Debug)]
pub(super) struct NoExactAnswer;

/// How many more states may be handled.
pub(super) struct Budget(pub(super) u64);

impl Budget {
    pub(super) fn spend(&mut self, states: u64) -> Result<(), NoExactAnswer> {
        self.0 = self.0.checked_sub(states).ok_or(NoExactAnswer)?;
        Ok(())
    }

    /// Charges for one state that holds `numbers` numbers.
    pub(super) fn carry(&mut self, numbers: usize) -> Result<(), NoExactAnswer> {
        self.spend(1 + (numbers / NUMBERS_PER_STATE) as u64)
    }
}

/// The work allowed for one table: `states` for the exact answer, then `rolls` for an estimate.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub(super) states: u64,
    pub(super) rolls: u64,
    /// An estimate stops early once its rolls have visited this many nodes. A visit counts for more
    /// in a table with long lists.
    pub(super) visits: u64,
    /// Past this sum of `Roll::work`, an estimate stops even if it has made very few rolls.
    pub(super) most_work: u64,
}

impl Effort {
    pub(super) const FULL: Self = Self {
        states: ODDS_STATES,
        rolls: 100_000,
        visits: 10_000_000,
        most_work: 4_000_000,
    };

    /// For the remaining tables of a set, once several have needed an estimate.
    pub(super) const MODEST: Self = Self {
        states: Self::FULL.states / 10,
        rolls: Self::FULL.rolls / 10,
        visits: Self::FULL.visits / 10,
        most_work: Self::FULL.most_work / 10,
    };

    /// For the remaining tables, once `Loot::sources_of` has used several full efforts.
    pub(super) const SLIGHT: Self = Self {
        states: Self::FULL.states / 1000,
        rolls: Self::FULL.rolls / 100,
        visits: Self::FULL.visits / 1000,
        most_work: Self::FULL.most_work / 10,
    };

    /// How often an exact answer about many rolls may move a chance from one state to the next.
    pub(super) fn moves(self) -> u64 {
        self.states * 200
    }

    /// The sum of `Roll::work` that an estimate about many rolls may take.
    pub(super) fn series_work(self) -> u64 {
        self.visits * 10
    }
}
