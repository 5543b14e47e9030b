//! Loot tables: [`Loot`] rolls one in a [`Context`], and tells its [`odds`] and its [`trace`].
//!
//! A table is read as `written` nodes, and `compile` turns those into the flat form in `node`. The
//! `roller` and `odds` both work from that form.

// Every match on a node names all variants, so that a new node does not compile until each part of
// compiling, checking, rolling and odds has said what it does with it.
#![deny(
    clippy::wildcard_enum_match_arm,
    clippy::match_wildcard_for_single_variants
)]

pub(crate) mod amount;
pub(crate) mod bands;
pub(crate) mod compile;
pub(crate) mod condition;
pub(crate) mod context;
mod dead_ends;
mod eligibility;
pub(crate) mod extension;
pub(crate) mod finder;
pub(crate) mod formula;
pub(crate) mod gear;
pub(crate) mod inputs;
pub(crate) mod leaves;
pub(crate) mod limits;
pub(crate) mod link;
pub(crate) mod node;
pub mod odds;
pub(crate) mod outline;
pub(crate) mod pity;
mod properties;
pub(crate) mod prospect;
pub(crate) mod roll;
pub(crate) mod roller;
mod shortcut;
mod stat_amount;
mod sure_drops;
mod survey;
pub mod trace;
pub(crate) mod variable;
pub(crate) mod weights;
pub(crate) mod written;

pub use self::{
    context::Context,
    inputs::Inputs,
    node::{Loot, PityInfo},
    outline::OutlineRow,
    pity::{PityRule, PityScope},
    roll::Roll,
    weights::Weights,
};
pub use crate::words::location::Location;
