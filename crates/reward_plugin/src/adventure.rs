//! An adventure: floors on one life, each of which pays when it is cleared.

use bevy::prelude::*;
pub use reward_core::rules::adventure::AdventureRules;
use reward_core::session::Request;

use crate::request::{RewardRequest, lookup::Lookup, receive, resolved::Resolved};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<FloorCleared>()
        .add_observer(receive::<ClearFloor>);
}

/// Pays a looter for clearing a floor, once, by the `adventure` section.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct ClearFloor {
    /// Who cleared it.
    pub looter: Entity,
    /// Which floor, from 1.
    pub floor: u32,
}

impl ClearFloor {
    /// Says that `looter` has cleared `floor`.
    pub fn new(looter: Entity, floor: u32) -> Self {
        Self { looter, floor }
    }
}

impl RewardRequest for ClearFloor {
    fn resolve(&self, _: Lookup) -> Resolved {
        Resolved::new(self.looter, Request::clear_floor(self.floor))
    }
}

/// A [`ClearFloor`] was served. Its grants follow.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FloorCleared {
    /// Who cleared it.
    #[event_target]
    pub looter: Entity,
    /// Which floor.
    pub floor: u32,
    /// Whether it was the adventure's last, which pays nothing.
    pub last: bool,
}
