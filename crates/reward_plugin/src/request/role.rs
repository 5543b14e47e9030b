//! Requests about a building that has no role yet.
//!
//! A `Building` learns from the tables whether it is a chest. An `OpenChest` that is sent while they
//! load finds no `Chest`, and would be refused. So it is queued with the building's id, and gets the
//! chest's table in its turn. The building may be despawned or saved meanwhile.

use bevy::prelude::*;
use reward_core::Id;

/// The id of a building whose role is still to be inserted. `Building` requires it.
#[derive(Component, Clone, Copy, Default)]
#[component(clone_behavior = Ignore)]
pub(crate) struct AwaitsRole(pub(crate) Option<Id>);
