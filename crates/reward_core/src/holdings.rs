//! What a looter holds in a run, and the part of it that the profile keeps between runs.

pub(crate) mod apply;
pub(crate) mod bounty;
pub mod catalog;
pub(crate) mod contract_slots;
pub(crate) mod counts;
pub(crate) mod data;
mod effect;
pub(crate) mod experience;
pub(crate) mod health;
pub(crate) mod history;
pub(crate) mod holder;
pub(crate) mod lasting;
mod listing;
pub(crate) mod possessions;
pub(crate) mod profile;
pub(crate) mod prop_stacks;
pub(crate) mod quest_log;
pub(crate) mod receipts;
pub(crate) mod room;
pub(crate) mod stats;
pub(crate) mod store;
mod totals;
pub(crate) mod trial;
pub(crate) mod wardrobe;

pub use self::{
    counts::Counts,
    experience::Experience,
    health::Health,
    history::History,
    holder::{Holder, HolderMut, Holdings},
    possessions::{Curios, Inventory, Wallet},
    profile::{Account, Profile},
    stats::{Lifespan, Modifier, Stat, StatKind, Stats},
    store::Store,
};
#[doc(hidden)]
pub use self::{
    holder::{HolderCopy, Sealed},
    store::Stores,
};
