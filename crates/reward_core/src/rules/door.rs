//! Doors: each exit shows the reward behind it, and a share of them is steered toward a target.

pub(crate) mod draw;
pub(crate) mod odds;
pub(crate) mod porter;
pub(crate) mod route;
pub(crate) mod section;
pub(crate) mod steering;
pub(crate) mod written;

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::outcome::Traced;
use crate::{holdings::bounty::Bounty, words::id::Id};

/// An exit, and what lies behind it. It stays the same until it is rerolled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Component, bevy_reflect::Reflect),
    component(immutable),
    reflect(opaque, Component, Clone, Debug)
)]
#[non_exhaustive]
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

/// What a game can ask of the doors. All looters of a run go through them together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line tells its fields")]
pub enum DoorRequest {
    /// Draw a door to each of these kinds of room in a `region`, unless doors are showing already.
    Show { region: Id, rooms: Vec<Id> },
    /// Pay to have the door with this number drawn again.
    Reroll(u64),
    /// Go through the door with this number, which closes its siblings.
    Take(u64),
    /// Pay the looter the room's reward. One with patrons is claimed once for each: the `patron`
    /// that is named, or with `None` the first that has not paid.
    Claim { patron: Option<Id> },
    /// Give up what the room still owes the looter, as when a challenge is failed.
    Forfeit,
}

/// What a [`DoorRequest`] led to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line tells its fields")]
pub enum DoorOutcome {
    /// These doors are showing, from left to right.
    Shown(Vec<Door>),
    /// A door now shows this. The spend follows.
    Rerolled(Box<Door>),
    /// The room behind this door was entered.
    Taken(Box<Door>),
    /// The room behind `door` paid, by `patron` if it has any; those that are `spurned` have yet
    /// to. The grants follow.
    #[non_exhaustive]
    Claimed {
        door: Box<Door>,
        patron: Option<Id>,
        spurned: Vec<Id>,
    },
    /// The room behind this door will pay the looter no more.
    Forfeited(Box<Door>),
}
