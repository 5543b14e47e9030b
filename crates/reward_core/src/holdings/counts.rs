//! A number for each of some ids.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::words::id::Id;

/// A number for each id, sorted by id. An id that is absent counts 0, and 0 is never stored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[serde(transparent)]
pub struct Counts(BTreeMap<Id, u64>);

impl Counts {
    /// The number for `id`.
    #[inline]
    pub fn get(&self, id: impl Into<Id>) -> u64 {
        self.0.get(&id.into()).copied().unwrap_or(0)
    }

    /// Each id whose number is not 0.
    pub fn iter(&self) -> impl Iterator<Item = (Id, u64)> {
        self.0.iter().map(|(id, count)| (*id, *count))
    }

    /// The sum of all numbers, saturating.
    pub fn total(&self) -> u64 {
        self.0
            .values()
            .fold(0, |sum, count| sum.saturating_add(*count))
    }

    /// Whether every number is 0.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn set(&mut self, id: Id, count: u64) {
        match count {
            0 => self.0.remove(&id),
            _ => self.0.insert(id, count),
        };
    }

    pub(crate) fn add(&mut self, id: Id, amount: u64) {
        self.add_up_to(id, amount, u64::MAX);
    }

    /// Adds as much of `amount` as fits up to `max`, and returns how much was added.
    #[inline]
    pub(crate) fn add_up_to(&mut self, id: Id, amount: u64, max: u64) -> u64 {
        if let Some(count) = self.0.get_mut(&id) {
            let added = amount.min(max.saturating_sub(*count));
            *count += added;
            return added;
        }
        self.set(id, amount.min(max));
        amount.min(max)
    }

    pub(crate) fn take(&mut self, id: Id, amount: u64) {
        self.set(id, self.get(id).saturating_sub(amount));
    }

    /// Applies the difference from `before` to `after` to each number, stopping at 0.
    pub(crate) fn follow(&mut self, before: &Self, after: &Self) {
        for (id, count) in after.iter() {
            self.add(id, count.saturating_sub(before.get(id)));
        }
        for (id, count) in before.iter() {
            self.take(id, count.saturating_sub(after.get(id)));
        }
    }
}

impl FromIterator<(Id, u64)> for Counts {
    fn from_iter<I: IntoIterator<Item = (Id, u64)>>(pairs: I) -> Self {
        Self(pairs.into_iter().filter(|(_, count)| *count > 0).collect())
    }
}
