//! The state of a roll in progress, as the stateful walk tracks it: all that the nodes rolled so
//! far have changed and that a later node may read.

use super::{
    amount_distribution::AmountDistribution,
    node_analysis::{Mask, SEEN, bit},
};

/// Slots and subjects are given by their numbers in `NodeAnalysis`. The lists are sorted so that
/// equal states compare equal, and can be merged.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State {
    /// Each slot (pity count, counter or claim) whose value differs from the context's.
    pub(super) slots: Vec<(u32, i64)>,
    /// Inside a `Unique`: the subjects dropped so far.
    pub(super) seen: Option<Vec<u32>>,
    /// Inside a `First`: how many more drops it accepts.
    pub(super) room: Option<u64>,
    /// Inside a `Shuffle` within a `First`: the drops so far. They are tallied only once the
    /// `Shuffle` ends and it is known which of them the `First` keeps.
    pub(super) pending: Option<Vec<(u32, AmountDistribution)>>,
}

impl State {
    /// The state before a roll has changed anything.
    pub(super) const START: &Self = &Self {
        slots: Vec::new(),
        seen: None,
        room: None,
        pending: None,
    };

    /// Forgets the slots, and the `seen` list, that are not in `live`: the set that the rest of the
    /// roll may read. States that differ only in what is forgotten become equal.
    pub(super) fn keeping(mut self, live: Mask) -> Self {
        self.slots.retain(|(slot, _)| bit(*slot) & live != 0);
        self.seen.take_if(|_| live & SEEN == 0);
        self
    }

    /// Whether a drop can change this state.
    pub(super) fn watches_drops(&self) -> bool {
        self.seen.is_some() || self.room.is_some() || self.pending.is_some()
    }

    /// Whether an enclosing `First` is full, so that no more nodes run in it.
    pub(super) fn is_stopped(&self) -> bool {
        self.room == Some(0)
    }

    /// How many list elements the state holds, for charging the budget.
    pub(super) fn size(&self) -> usize {
        let pending = self.pending.as_ref().map_or(0, Vec::len);
        self.slots.len() + self.seen.as_ref().map_or(0, Vec::len) + pending
    }
}
