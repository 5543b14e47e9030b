//! Doors: each exit of a room shows the reward behind it.
//!
//! Rewards are drawn without replacement from the bags of stores. One roll picks the store for all
//! the doors that are shown together (siblings), with a chance that steers the run's share of rooms
//! from one store towards a target. A reward may come from patrons, such as gods, each with a loot
//! table of its own.

pub(crate) mod door_handler;
pub(crate) mod draw;
pub(crate) mod odds;
pub(crate) mod route;
pub(crate) mod section;
pub(crate) mod steering;
pub(crate) mod written;

pub use self::{
    odds::DoorOdds,
    route::{Passage, Room, Route},
    section::{BagEntry, DoorRewardInfo, DoorRules, PatronInfo, RegionInfo, RoomInfo, StoreInfo},
    steering::{Steering, Tally},
};
pub use crate::holdings::bounty::Bounty;

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;
#[cfg(feature = "bevy")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize};
use serde::{Deserialize, Serialize};

use super::outcome::Traced;
use crate::words::id::Id;

/// An exit, and what lies behind it. It stays the same until it is rerolled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Component, bevy_reflect::Reflect),
    component(immutable),
    reflect(opaque, Component, Clone, Debug),
    reflect(Serialize, Deserialize)
)]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct Door {
    /// How many doors the run showed before it. Siblings count up from left to right.
    pub number: u64,
    /// The region that it leads to.
    pub region: Id,
    /// The kind of room behind it.
    pub room: Id,
    /// The entry of `doors.rewards` that it shows, if the room has a reward.
    pub reward: Option<Id>,
    /// Whose reward it is, for one that has patrons.
    pub patrons: Vec<Id>,
    /// How many times the room pays its reward.
    pub times: u32,
    /// The store that it draws from; `None` for a fixed reward.
    pub store: Option<Id>,
    /// The bounty that it shows in place of its room's usual reward.
    pub bounty: Option<Bounty>,
    /// Whether going through it adds to the steered share.
    pub steered: bool,
    /// Whether its room allows a reroll.
    pub rerollable: bool,
    /// How often it was rerolled.
    pub rerolls: u64,
    #[serde(skip)]
    trace: Traced,
}
