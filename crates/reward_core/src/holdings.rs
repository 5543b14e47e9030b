//! What a looter holds in a run, and the part of it that the profile keeps between runs.

pub(crate) mod apply;
pub(crate) mod bounty;
pub mod catalog;
pub(crate) mod contract_slots;
pub(crate) mod counts;
mod effect;
pub(crate) mod experience;
pub(crate) mod health;
pub(crate) mod history;
pub(crate) mod holder;
pub(crate) mod lasting;
mod listing;
pub(crate) mod possessions;
pub(crate) mod profile;
pub(crate) mod quest_log;
pub(crate) mod stats;
mod totals;
pub(crate) mod wardrobe;

#[doc(hidden)]
pub use self::holder::Sealed;
pub use self::{
    counts::Counts,
    experience::Experience,
    health::Health,
    history::History,
    holder::{Holder, HolderMut, Holdings},
    possessions::{Curios, Inventory, Wallet},
    profile::{Account, Profile},
    stats::{Lifespan, Modifier, Stat, StatKind, Stats},
};
