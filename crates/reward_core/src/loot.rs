//! Loot tables: [`Loot`] rolls one in a [`Context`], and tells its [`odds`] and its [`trace`].

pub(crate) mod amount;
pub(crate) mod bands;
pub(crate) mod compile;
pub(crate) mod condition;
pub(crate) mod context;
mod dead_ends;
pub(crate) mod finder;
pub(crate) mod gear;
pub(crate) mod inputs;
pub(crate) mod link;
pub(crate) mod node;
pub mod odds;
pub(crate) mod outline;
pub(crate) mod pity;
pub(crate) mod roll;
pub(crate) mod roller;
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
