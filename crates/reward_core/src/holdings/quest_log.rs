//! How far a looter has come with its quests.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::counts::Counts;
use crate::words::id::Id;

/// It is banked together with the rewards of its quests, so neither is kept without the other.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[serde(default)]
pub(crate) struct QuestLog {
    /// The latest day that has begun.
    pub(crate) day: Option<u64>,
    pub(crate) daily: Page,
    pub(crate) once: Page,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[serde(default)]
pub(crate) struct Page {
    pub(crate) counts: Counts,
    pub(crate) paid: BTreeSet<Id>,
}

impl QuestLog {
    /// Changes this as `before` changed to become `after`. Where both moved on, the further wins.
    pub(crate) fn follow(&mut self, before: &Self, after: &Self) {
        if self == before {
            return self.clone_from(after);
        }
        self.once.merge(&after.once);
        self.turn_to(after.day);
        if self.day == after.day {
            self.daily.merge(&after.daily);
        }
    }

    /// Starts a fresh daily page if `day` is later than any before, and says whether it was.
    pub(crate) fn turn_to(&mut self, day: Option<u64>) -> bool {
        let is_new = day > self.day;
        if is_new {
            self.day = day;
            self.daily = Page::default();
        }
        is_new
    }
}

impl Page {
    fn merge(&mut self, other: &Self) {
        self.paid.extend(&other.paid);
        for (id, count) in other.counts.iter() {
            self.counts.set(id, count.max(self.counts.get(id)));
        }
    }
}
