//! The things that a looter holds by the count: money, items and curios.

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;
#[cfg(feature = "bevy")]
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use super::{counts::Counts, wardrobe::Wardrobe};
use crate::words::id::Id;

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
}

impl Inventory {
    /// This inventory, starting with `count` of an item.
    #[must_use]
    pub fn with(mut self, item: impl Into<Id>, count: u64) -> Self {
        self.items.set(item.into(), count);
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
