//! What the earlier part of a roll leaves for the later.

use super::{
    amount_distribution::AmountDistribution,
    node_analysis::{Mask, SEEN, bit},
};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State {
    /// The slots that differ from the context, sorted.
    pub(super) slots: Vec<(u32, i64)>,
    /// Inside a `Unique`: the subjects dropped, sorted.
    pub(super) seen: Option<Vec<u32>>,
    /// Inside a `First`: how many more drops it takes.
    pub(super) room: Option<u64>,
    /// Inside a `Shuffle` that a `First` will cut: its drops, sorted, which do not count yet.
    pub(super) pending: Option<Vec<(u32, AmountDistribution)>>,
}

impl State {
    pub(super) const START: &Self = &Self {
        slots: Vec::new(),
        seen: None,
        room: None,
        pending: None,
    };

    /// This, less what nothing in `live` will read. States that then agree are merged.
    pub(super) fn keeping(mut self, live: Mask) -> Self {
        self.slots.retain(|(slot, _)| bit(*slot) & live != 0);
        self.seen.take_if(|_| live & SEEN == 0);
        self
    }

    /// Whether a drop would change it.
    pub(super) fn watches_drops(&self) -> bool {
        self.seen.is_some() || self.room.is_some() || self.pending.is_some()
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.room == Some(0)
    }

    pub(super) fn size(&self) -> usize {
        let pending = self.pending.as_ref().map_or(0, Vec::len);
        self.slots.len() + self.seen.as_ref().map_or(0, Vec::len) + pending
    }
}
