//! Which of a looter's items have properties.

use std::collections::BTreeMap;

#[cfg(feature = "bevy")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize};
use serde::{Deserialize, Serialize};

use super::counts::Counts;
use crate::words::{id::Id, props::Props};

/// Some of one item, which all have the same properties.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PropStack {
    pub(crate) id: Id,
    pub(crate) props: Props,
    pub(crate) count: u64,
}

/// A part of the items that some `Counts` count. The rest of those have no properties.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(bevy_reflect::Reflect),
    reflect(opaque, Clone, Debug, PartialEq),
    reflect(Serialize, Deserialize)
)]
#[serde(from = "Vec<PropStack>", into = "Vec<PropStack>")]
pub(crate) struct PropStacks {
    counts: BTreeMap<(Id, Props), u64>,
    /// The sum of each item's `counts`.
    totals: Counts,
}

impl PropStacks {
    pub(crate) fn is_empty(&self) -> bool {
        self.counts.is_empty()
    }

    pub(crate) fn count(&self, id: Id, props: &Props) -> u64 {
        self.counts.get(&(id, props.clone())).copied().unwrap_or(0)
    }

    pub(crate) fn total(&self, id: Id) -> u64 {
        self.totals.get(id)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = PropStack> {
        self.counts.iter().map(stack)
    }

    /// Those of one item, in the order of their properties.
    pub(crate) fn of(&self, id: Id) -> impl Iterator<Item = PropStack> {
        let from_item = self.counts.range((id, Props::new())..).map(stack);
        from_item.take_while(move |it| it.id == id)
    }

    #[inline]
    pub(crate) fn add(&mut self, id: Id, props: &Props, count: u64) {
        if !props.is_empty() && count > 0 {
            let added = self.totals.add_up_to(id, count, u64::MAX);
            *self.counts.entry((id, props.clone())).or_default() += added;
        }
    }

    /// Takes out up to `count`, and returns how many there were to take.
    pub(crate) fn take(&mut self, id: Id, props: &Props, count: u64) -> u64 {
        let key = (id, props.clone());
        let held = self.counts.remove(&key).unwrap_or(0);
        (self.counts).extend((held > count).then(|| (key, held - count)));
        self.totals.take(id, held.min(count));
        held.min(count)
    }

    /// Applies the difference from `before` to `after`, and then keeps no more than `items` count.
    pub(crate) fn follow(&mut self, before: &Self, after: &Self, items: &Counts) {
        for PropStack { id, props, count } in after.iter() {
            self.add(id, &props, count.saturating_sub(before.count(id, &props)));
        }
        for PropStack { id, props, count } in before.iter() {
            self.take(id, &props, count.saturating_sub(after.count(id, &props)));
        }
        self.keep_within(items);
    }

    /// Forgets the properties of those that `items` do not count.
    pub(crate) fn keep_within(&mut self, items: &Counts) {
        let too_many = (self.totals.iter()).filter(|(id, total)| *total > items.get(*id));
        let stacks: Vec<_> = too_many.flat_map(|(id, _)| self.of(id)).collect();
        for PropStack { id, props, .. } in stacks {
            self.take(id, &props, self.total(id).saturating_sub(items.get(id)));
        }
    }
}

fn stack(((id, props), count): (&(Id, Props), &u64)) -> PropStack {
    PropStack {
        id: *id,
        props: props.clone(),
        count: *count,
    }
}

impl From<Vec<PropStack>> for PropStacks {
    fn from(list: Vec<PropStack>) -> Self {
        let mut stacks = Self::default();
        (list.iter()).for_each(|it| stacks.add(it.id, &it.props, it.count));
        stacks
    }
}

impl From<PropStacks> for Vec<PropStack> {
    fn from(stacks: PropStacks) -> Self {
        stacks.iter().collect()
    }
}
