//! The loot tree: read, compiled to a flat form, and rolled.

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
pub(crate) mod odds;
pub(crate) mod outline;
pub(crate) mod pity;
pub(crate) mod roll;
pub(crate) mod roller;
pub(crate) mod trace;
pub(crate) mod variable;
pub(crate) mod weights;
pub(crate) mod written;
