//! The traits through which the rules read and change a looter's holdings, whether those are an
//! entity's components or a plain `Holdings` value.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    experience::Experience,
    health::Health,
    history::History,
    lasting::Lasting,
    possessions::{Curios, Inventory, Wallet},
    stats::Stats,
    store::Stores,
};
use crate::words::{
    good::Good,
    id::Id,
    subject::{RewardKind, Subject},
    vars::Vars,
};

/// Only this crate and `reward_plugin` implement it.
#[doc(hidden)]
pub trait Sealed {}

impl Sealed for Holdings {}

/// Reads a looter's holdings, whether they are an owned [`Holdings`] or an entity's components.
///
/// The trait is sealed, so that a release can add kinds of holding. Outside Bevy, use a
/// [`Holdings`].
#[expect(missing_docs, reason = "each method gives the holding with its name")]
pub trait Holder: Sealed + Sync {
    /// The looter's stable id.
    fn id(&self) -> Id;
    fn wallet(&self) -> &Wallet;
    fn experience(&self) -> &Experience;
    fn stats(&self) -> &Stats;
    fn inventory(&self) -> &Inventory;
    fn curios(&self) -> &Curios;
    fn history(&self) -> &History;
    fn vars(&self) -> &Vars;
    fn health(&self) -> Option<&Health>;

    /// How much it holds of a currency, an item or a custom reward, wherever the game keeps that; or
    /// its rank in a curio. Anything else counts 0.
    fn held(&self, subject: Subject) -> u64 {
        let stored = Good::of(subject).map_or(0, |good| self.stores().count(good));
        self.held_built_in(subject).saturating_add(stored)
    }

    /// As `held`, without the game's own stores.
    #[doc(hidden)]
    fn held_built_in(&self, subject: Subject) -> u64 {
        match (subject.kind, subject.id) {
            (RewardKind::Currency, Some(id)) => self.wallet().get(id),
            (RewardKind::Item, Some(id)) => self.inventory().count(id),
            (RewardKind::Curio, Some(id)) => self.curios().rank(id),
            _ => 0,
        }
    }

    #[doc(hidden)]
    fn stores(&self) -> &Stores {
        Stores::none()
    }
}

impl fmt::Debug for dyn Holder + '_ {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Holdings::of(self).fmt(f)
    }
}

/// Changes a looter's holdings. The rules ask for a holding only when they will change it, so an
/// engine's change detection stays precise.
#[expect(missing_docs, reason = "each method gives the holding with its name")]
pub trait HolderMut: Holder {
    fn wallet_mut(&mut self) -> &mut Wallet;
    fn experience_mut(&mut self) -> &mut Experience;
    fn stats_mut(&mut self) -> &mut Stats;
    fn inventory_mut(&mut self) -> &mut Inventory;
    fn curios_mut(&mut self) -> &mut Curios;
    fn history_mut(&mut self) -> &mut History;
    fn vars_mut(&mut self) -> &mut Vars;
    fn health_mut(&mut self) -> Option<&mut Health>;

    #[doc(hidden)]
    fn stores_mut(&mut self) -> Option<&mut Stores> {
        None
    }
}

/// All that one looter holds, as a plain value: for saves, previews and simulations. What is in a
/// [`Store`](super::Store) of the game's own is not part of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field is the holding with its name")]
#[serde(deny_unknown_fields)]
pub struct Holdings {
    /// The looter's stable id.
    pub id: Id,
    pub wallet: Wallet,
    pub experience: Experience,
    pub stats: Stats,
    pub inventory: Inventory,
    pub curios: Curios,
    pub history: History,
    pub vars: Vars,
    pub health: Option<Health>,
}

impl Holdings {
    /// A looter with nothing, and without health.
    pub fn new(id: impl Into<Id>) -> Self {
        Self {
            id: id.into(),
            wallet: Wallet::default(),
            experience: Experience::default(),
            stats: Stats::default(),
            inventory: Inventory::default(),
            curios: Curios::default(),
            history: History::default(),
            vars: Vars::new(),
            health: None,
        }
    }

    /// A copy of what `holder` holds.
    pub fn of(holder: &dyn Holder) -> Self {
        Self {
            id: holder.id(),
            wallet: holder.wallet().clone(),
            experience: holder.experience().clone(),
            stats: holder.stats().clone(),
            inventory: holder.inventory().clone(),
            curios: holder.curios().clone(),
            history: holder.history().clone(),
            vars: holder.vars().clone(),
            health: holder.health().cloned(),
        }
    }

    /// What `holder` keeps when a run's state is thrown away: only its variables, and the base
    /// values that the game set for its stats. Its health, if it has any, is reset.
    #[doc(hidden)]
    pub fn fresh(holder: &dyn Holder) -> Self {
        Self {
            stats: holder.stats().bases(),
            vars: holder.vars().clone(),
            health: holder.health().map(|_| Health::default()),
            ..Self::new(holder.id())
        }
    }

    /// Gives these holdings to `successor`, a looter that takes over from their owner. The
    /// successor's own variables and stat bases override those here, and it keeps its own health if
    /// the health here is 0.
    #[doc(hidden)]
    pub fn merge_into(mut self, successor: &mut dyn HolderMut) {
        self.vars.merge(successor.vars());
        for (id, stat) in successor.stats().bases().iter() {
            self.stats.set_base(id, stat.base());
        }
        self.health = self.health.filter(|health| health.current() > 0);
        self.store_in(successor);
    }

    /// Makes these the holdings of a looter that was spawned with `new` instead of `old`. What it
    /// has gained or lost since stays so.
    #[doc(hidden)]
    pub fn rebase(&mut self, old: &Self, new: &Self) {
        self.wallet.0.follow(&old.wallet.0, &new.wallet.0);
        let inventory = &mut self.inventory;
        (inventory.items).follow(&old.inventory.items, &new.inventory.items);
        (inventory.props).follow(&old.inventory.props, &new.inventory.props, &inventory.items);
        (inventory.gear).follow(&old.inventory.gear, &new.inventory.gear);
        (self.curios.ranks).follow(&old.curios.ranks, &new.curios.ranks);
        self.experience.rebase(&old.experience, &new.experience);
        if old.stats != new.stats {
            self.stats.rebase(&old.stats, &new.stats);
        }
        if old.vars != new.vars {
            old.vars.names().for_each(|name| self.vars.unset(name));
            self.vars.merge(&new.vars);
        }
        if old.health != new.health {
            self.health.clone_from(&new.health);
        }
    }

    /// Whether it holds anything that version 1 of the save format has no field for.
    #[doc(hidden)]
    pub fn outgrows_version_1(&self) -> bool {
        let history = &self.history;
        history.carried_exp > 0
            || history.carried_gold > 0
            || !history.receipts.is_empty()
            || self.stats.outgrows_version_1()
            || self.inventory.gear.outgrows_version_1()
            || !self.inventory.props.is_empty()
            || (history.brought.iter().chain(&history.banked_early))
                .any(Lasting::outgrows_version_1)
    }

    /// Replaces what `holder` holds with these holdings. Health is replaced only if both have it.
    #[doc(hidden)]
    pub fn store_in(self, holder: &mut dyn HolderMut) {
        *holder.wallet_mut() = self.wallet;
        *holder.experience_mut() = self.experience;
        *holder.stats_mut() = self.stats;
        *holder.inventory_mut() = self.inventory;
        *holder.curios_mut() = self.curios;
        *holder.history_mut() = self.history;
        *holder.vars_mut() = self.vars;
        if let (Some(health), Some(place)) = (self.health, holder.health_mut()) {
            *place = health;
        }
    }
}

/// A copy of all that a looter has, its own stores included, to serve a request on for a try.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct HolderCopy {
    holdings: Holdings,
    stores: Stores,
}

impl HolderCopy {
    /// A copy of what `holder` has.
    pub fn of(holder: &dyn Holder) -> Self {
        Self {
            holdings: Holdings::of(holder),
            stores: holder.stores().clone(),
        }
    }
}

impl Sealed for HolderCopy {}

macro_rules! accessors {
    ($($field:ident $field_mut:ident $type:ty,)*) => {
        impl Holder for Holdings {
            fn id(&self) -> Id { self.id }
            fn health(&self) -> Option<&Health> { self.health.as_ref() }
            $(fn $field(&self) -> &$type { &self.$field })*
        }

        impl HolderMut for Holdings {
            fn health_mut(&mut self) -> Option<&mut Health> { self.health.as_mut() }
            $(fn $field_mut(&mut self) -> &mut $type { &mut self.$field })*
        }

        impl Holder for HolderCopy {
            fn id(&self) -> Id { self.holdings.id }
            fn health(&self) -> Option<&Health> { self.holdings.health() }
            fn stores(&self) -> &Stores { &self.stores }
            $(fn $field(&self) -> &$type { &self.holdings.$field })*
        }

        impl HolderMut for HolderCopy {
            fn health_mut(&mut self) -> Option<&mut Health> { self.holdings.health_mut() }
            fn stores_mut(&mut self) -> Option<&mut Stores> { Some(&mut self.stores) }
            $(fn $field_mut(&mut self) -> &mut $type { &mut self.holdings.$field })*
        }
    };
}

accessors! {
    wallet wallet_mut Wallet,
    experience experience_mut Experience,
    stats stats_mut Stats,
    inventory inventory_mut Inventory,
    curios curios_mut Curios,
    history history_mut History,
    vars vars_mut Vars,
}
