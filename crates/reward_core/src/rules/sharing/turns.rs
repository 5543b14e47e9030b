//! Whose turn it is, for a drop or for an odd coin.
//!
//! A party is only a list that comes with a kill, and may differ from one kill to the next. So no
//! order is kept for it: the turn is that of the member whose last is longest ago.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::words::{id::Id, key::as_pairs, subject::Subject};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Turns {
    /// How many turns were taken.
    taken: u64,
    /// Each looter's last turn, from 1: at the odd coin of a subject, or with `None` at a drop. With
    /// one order for all, the same member of a pair could get every odd coin and no odd point.
    #[serde(with = "as_pairs")]
    last: BTreeMap<(Option<Subject>, Id), u64>,
}

impl Turns {
    /// The next `count` members to have a turn.
    pub(super) fn take(
        &mut self,
        at: Option<Subject>,
        members: &BTreeSet<Id>,
        count: usize,
    ) -> BTreeSet<Id> {
        let mut order: Vec<_> = members.iter().copied().collect();
        order.sort_by_cached_key(|member| self.last.get(&(at, *member)).copied());
        order.truncate(count);
        for member in &order {
            self.taken = self.taken.saturating_add(1);
            self.last.insert((at, *member), self.taken);
        }
        order.into_iter().collect()
    }
}
