//! How far a looter has come with its quests.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::counts::Counts;
use crate::words::id::Id;

/// A looter's quest progress. It is banked together with the quests' rewards, so the profile never
/// has one without the other.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct QuestLog {
    /// The latest day that has begun.
    pub(crate) day: Option<u64>,
    /// The daily quests, for `day` only.
    pub(crate) daily: Page,
    /// The quests that do not reset with the day.
    pub(crate) once: Page,
}

/// The progress of one group of quests.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Page {
    /// How far each quest has come.
    pub(crate) counts: Counts,
    /// The quests whose rewards were granted.
    pub(crate) paid: BTreeSet<Id>,
}

impl QuestLog {
    /// Applies the change from `before` to `after`. If `self` has changed from `before` too, the
    /// two are merged: the later day wins, and so does the higher count of each quest.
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

    /// Resets the daily quests if `day` is later than every day so far, and returns whether it was.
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
