//! Cleared floors and achievements.

use bevy::prelude::*;
use reward_core::{Id, Request};

use crate::request::{Asked, RewardRequest, receive};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<FloorCleared>()
        .add_message::<Achieved>()
        .add_observer(receive::<ClearFloor>)
        .add_observer(receive::<Achieve>);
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
    fn resolve(&self, _: &World) -> Asked {
        Asked::new(self.looter, Request::ClearFloor(self.floor))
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

/// Earns an entry of the `achievements` section. It pays once, and is a flag from then on.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct Achieve {
    /// Who is paid.
    pub looter: Entity,
    /// Which achievement.
    pub id: Id,
}

impl Achieve {
    /// Says that `looter` has earned this achievement.
    pub fn new(looter: Entity, id: impl Into<Id>) -> Self {
        Self {
            looter,
            id: id.into(),
        }
    }
}

impl RewardRequest for Achieve {
    fn resolve(&self, _: &World) -> Asked {
        Asked::new(self.looter, Request::Achieve(self.id))
    }
}

/// An achievement went into the [`Profile`](crate::Profile). Its grants follow.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Achieved {
    /// Who earned it.
    #[event_target]
    pub looter: Entity,
    /// Which achievement.
    pub id: Id,
}
