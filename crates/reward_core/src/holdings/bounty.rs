//! Bounties: room rewards that are granted only the first time.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::words::id::Id;

/// A room that pays something special the first time it is cleared under given terms, such as a
/// boss with this weapon at this difficulty.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct Bounty {
    /// The region.
    pub region: Id,
    /// The kind of room.
    pub room: Id,
    /// The value of each variable that the room's bounty goes `by`.
    pub terms: BTreeMap<Id, i64>,
}
