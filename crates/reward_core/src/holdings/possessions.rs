//! The things that a looter holds by the count: money, items and curios.

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;
#[cfg(feature = "bevy")]
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use super::{counts::Counts, prop_stacks::PropStacks, wardrobe::Wardrobe};
use crate::words::{id::Id, props::Props, reward::Reward};

/// A looter's money, by currency. After it is built, it is changed through grants and spends and
/// not directly, so that the ledger misses nothing.
///
/// ```
/// use reward_core::holdings::Wallet;
///
/// let wallet = Wallet::default().with("gold", 50).with("gems", 2);
/// assert_eq!(wallet.get("gold"), 50);
/// assert_eq!(wallet.get("keys"), 0);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Component, bevy_reflect::Reflect),
    reflect(Component, Default)
)]
#[serde(transparent)]
pub struct Wallet(pub(crate) Counts);

impl Wallet {
    /// This wallet, starting with `amount` of a currency. When its looter joins a run, the tables'
    /// `start` and what earlier runs left in the profile are added. If the tables mark the currency
    /// as `kept` between runs, `amount` counts as earned, each time that a looter is spawned
    /// with it.
    #[must_use]
    pub fn with(mut self, currency: impl Into<Id>, amount: u64) -> Self {
        self.0.set(currency.into(), amount);
        self
    }

    /// How much of a currency it holds.
    pub fn get(&self, currency: impl Into<Id>) -> u64 {
        self.0.get(currency)
    }

    /// Each currency that it holds any of, by id.
    pub fn iter(&self) -> impl Iterator<Item = (Id, u64)> {
        self.0.iter()
    }
}

/// A looter's items and gear.
///
/// ```
/// use reward_core::holdings::Inventory;
///
/// let inventory = Inventory::default().with("potion", 3).with("key", 1);
/// assert_eq!(inventory.count("potion"), 3);
/// assert_eq!(inventory.count("sword"), 0);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Component, bevy_reflect::Reflect),
    reflect(Component, Default)
)]
#[serde(default, deny_unknown_fields)]
pub struct Inventory {
    pub(crate) items: Counts,
    pub(crate) gear: Wardrobe,
    #[cfg_attr(feature = "bevy", reflect(default))]
    pub(crate) props: PropStacks,
}

impl Inventory {
    /// This inventory, starting with `count` of an item.
    #[must_use]
    pub fn with(mut self, item: impl Into<Id>, count: u64) -> Self {
        self.items.set(item.into(), count);
        self.props.keep_within(&self.items);
        self
    }

    /// How many of an item it holds.
    pub fn count(&self, item: impl Into<Id>) -> u64 {
        self.items.get(item)
    }

    /// Each item that it holds, by id, with its count.
    pub fn iter(&self) -> impl Iterator<Item = (Id, u64)> {
        self.items.iter()
    }

    /// What it holds of an item, parted by their [properties](Reward::props): first those that have
    /// none. To spend, sell or drop particular ones, name one of these.
    pub fn stacks(&self, item: impl Into<Id>) -> impl Iterator<Item = Reward> {
        let id = item.into();
        let plain = Reward::item(id, 1).part(self.count_with(id, &Props::new()));
        let others =
            (self.props.of(id)).map(|it| Reward::item(it.id, it.count).with_props(it.props));
        plain.into_iter().chain(others)
    }

    /// How many of an item have just these properties.
    pub(super) fn count_with(&self, id: Id, props: &Props) -> u64 {
        match props.is_empty() {
            true => self.count(id).saturating_sub(self.props.total(id)),
            false => self.props.count(id, props),
        }
    }

    /// Adds as many as can be counted, and returns that number.
    pub(super) fn add(&mut self, id: Id, props: &Props, count: u64) -> u64 {
        let count = self.items.add_up_to(id, count, u64::MAX);
        self.props.add(id, props, count);
        count
    }

    /// Takes out up to `count` of those that have just these properties.
    pub(super) fn take(&mut self, id: Id, props: &Props, count: u64) {
        let count = count.min(self.count_with(id, props));
        self.items.take(id, count);
        self.props.take(id, props, count);
    }

    /// The gear that it holds and wears.
    pub fn gear(&self) -> &Wardrobe {
        &self.gear
    }
}

/// A looter's relics, boons, upgrades and contracts. All end with the run, except that contracts
/// last if the tables' `contracts` section says `kept`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Component, bevy_reflect::Reflect),
    reflect(Component, Default)
)]
#[serde(default, deny_unknown_fields)]
pub struct Curios {
    pub(crate) ranks: Counts,
    /// The part of `ranks` that has no effect yet: ranks of one-fight curios that were gained
    /// during this fight, and are meant for the next.
    pub(crate) waiting: Counts,
}

impl Curios {
    /// Whether a curio is held.
    pub fn has(&self, curio: impl Into<Id>) -> bool {
        self.rank(curio) > 0
    }

    /// How many times a curio was gained; 0 if it is not held.
    pub fn rank(&self, curio: impl Into<Id>) -> u64 {
        self.ranks.get(curio)
    }

    /// Each curio that is held, by id, with its rank.
    pub fn iter(&self) -> impl Iterator<Item = (Id, u64)> {
        self.ranks.iter()
    }

    /// The ranks that have their effect now.
    pub(crate) fn active(&self, curio: Id) -> u64 {
        self.rank(curio).saturating_sub(self.waiting.get(curio))
    }
}
