//! Keeps the count of a `limit` with its entry while the tables are edited.
//!
//! A run counts an entry's draws under a key, `TABLE/DROP`. Entries of one table that are described
//! alike are *twins*, and the later ones get `#2`, `#3` and so on. Adding or removing a twin shifts
//! those numbers. So the run also keeps a fingerprint of the entry behind each key, by which it finds
//! that entry again in other tables.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use crate::{holdings::counts::Counts, words::id::Id};

/// What tells an entry from its twins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Fingerprint {
    /// A hash of its node, and of all nodes under that.
    pub(crate) drop: u64,
    /// A hash of its weight, condition and limit.
    pub(crate) terms: u64,
}

/// The fingerprints of each group of twins in written order, by the key of the first.
type Twins = BTreeMap<Id, Vec<Fingerprint>>;

/// The entries with a `limit` in one table set. A run shares this with its tables.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Twins", into = "Twins")]
pub(crate) struct LimitedEntries(Arc<Twins>);

impl From<Twins> for LimitedEntries {
    fn from(twins: Twins) -> Self {
        Self(Arc::new(twins))
    }
}

impl From<LimitedEntries> for Twins {
    fn from(entries: LimitedEntries) -> Self {
        Arc::unwrap_or_clone(entries.0)
    }
}

/// The new key of each entry whose key has changed; `None` for one that was removed.
#[derive(Default)]
pub(crate) struct MovedKeys(BTreeMap<Id, Option<Id>>);

impl MovedKeys {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The key that the entry has now, unless it was removed.
    pub(crate) fn follow(&self, key: Id) -> Option<Id> {
        self.0.get(&key).copied().unwrap_or(Some(key))
    }
}

/// The key of the twin at this index.
fn key(first: Id, index: usize) -> Id {
    match index {
        0 => first,
        _ => format!("{first}#{}", index + 1).into(),
    }
}

impl LimitedEntries {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Lists one more entry among the twins of `first`, and returns its key.
    pub(crate) fn add(&mut self, first: Id, fingerprint: Fingerprint) -> Id {
        let twins = Arc::make_mut(&mut self.0).entry(first).or_default();
        twins.push(fingerprint);
        key(first, twins.len() - 1)
    }

    /// Only the groups of twins of which an entry was drawn.
    pub(crate) fn drawn(&self, draws: &Counts) -> Self {
        let drawn = self.0.iter().filter(|(first, twins)| {
            (0..twins.len()).any(|index| draws.get(key(**first, index)) > 0)
        });
        Twins::from_iter(drawn.map(|(first, twins)| (*first, twins.clone()))).into()
    }

    /// Where these entries are in `edited`. A group that `edited` lacks keeps its keys, in case
    /// tables that have it come back.
    pub(crate) fn find_in(&self, edited: &Self) -> MovedKeys {
        let mut moved = MovedKeys::default();
        if Arc::ptr_eq(&self.0, &edited.0) {
            return moved;
        }
        for (first, old) in self.0.iter() {
            let Some(new) = edited.0.get(first).filter(|new| *new != old) else {
                continue;
            };
            for (from, to) in pair(old, new).into_iter().enumerate() {
                let to = to.map(|to| key(*first, to));
                moved.0.insert(key(*first, from), to);
            }
        }
        moved
    }
}

/// For each of the `old` twins, its index among the `new`. Unchanged entries are paired first, then
/// those with the same drop, then those with the same terms, and then the rest in their order.
fn pair(old: &[Fingerprint], new: &[Fingerprint]) -> Vec<Option<usize>> {
    let likenesses: [fn(&Fingerprint) -> [u64; 2]; 4] = [
        |it| [it.drop, it.terms],
        |it| [it.drop, 0],
        |it| [0, it.terms],
        |_| [0, 0],
    ];
    let mut pairs = vec![None; old.len()];
    let mut is_paired = vec![false; new.len()];
    for likeness in likenesses {
        let mut unpaired = BTreeMap::<_, VecDeque<_>>::new();
        for at in (0..new.len()).filter(|at| !is_paired[*at]) {
            unpaired
                .entry(likeness(&new[at]))
                .or_default()
                .push_back(at);
        }
        for (entry, pair) in old.iter().zip(&mut pairs) {
            if pair.is_none()
                && let Some(at) = unpaired
                    .get_mut(&likeness(entry))
                    .and_then(VecDeque::pop_front)
            {
                *pair = Some(at);
                is_paired[at] = true;
            }
        }
    }
    pairs
}
