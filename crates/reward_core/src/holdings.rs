//! What a looter has, and the one function that adds to it.

pub(crate) mod apply;
pub(crate) mod bounty;
pub(crate) mod catalog;
pub(crate) mod contract_slots;
pub(crate) mod counts;
pub(crate) mod experience;
pub(crate) mod health;
pub(crate) mod history;
pub(crate) mod holder;
pub(crate) mod lasting;
pub(crate) mod possessions;
pub(crate) mod profile;
pub(crate) mod quest_log;
pub(crate) mod stats;
pub(crate) mod wardrobe;
