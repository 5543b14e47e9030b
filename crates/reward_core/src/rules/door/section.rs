//! The `doors` section in its checked form. `written.rs` reads it.

use super::route::Route;
use crate::{
    holdings::{
        bounty::Bounty,
        catalog::{Label, Listing},
    },
    loot::{
        condition::Condition,
        context::Context,
        variable::{Per, Scope, Variable},
    },
    words::{id::Id, refusal::Refusal},
};

/// The `doors` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DoorRules {
    /// The store whose share of rooms is steered toward each region's target.
    pub steered: Id,
    /// The store that the roll picks otherwise.
    pub otherwise: Id,
    /// How hard a share that is off its target pulls the chance the other way.
    pub pull: f64,
    /// The currency of which a reroll costs one.
    pub reroll: Id,
    /// The reward of a door that has nothing else to show.
    pub fallback: Id,
    /// The regions.
    pub regions: Listing<RegionInfo>,
    /// The stores.
    pub stores: Listing<StoreInfo>,
    /// What a door can show.
    pub rewards: Listing<DoorRewardInfo>,
    /// The givers of rewards, such as gods.
    pub patrons: Listing<PatronInfo>,
    /// The kinds of room.
    pub rooms: Listing<RoomInfo>,
    /// How much is taken off every region's target for each unit of some variables, and the most
    /// that can be taken off.
    pub(super) lower: (Per, f64),
}

/// An entry of `doors.regions`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RegionInfo {
    /// Its name and description.
    pub label: Label,
    /// The share of rooms that should be of the steered store, before it is lowered.
    pub target: f64,
    /// The rewards that no bag gives here.
    pub without: Vec<Id>,
}

/// An entry of `doors.stores`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StoreInfo {
    /// Its name and description.
    pub label: Label,
    /// The rewards in a fresh bag.
    pub bag: Listing<BagEntry>,
}

/// One reward of a store's bag.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BagEntry {
    /// How many of it a fresh bag has.
    pub copies: u64,
    /// The reward can only be drawn while this holds.
    pub(super) when: Option<Condition>,
}

/// An entry of `doors.rewards`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DoorRewardInfo {
    /// Its name and description.
    pub label: Label,
    /// The table that it pays, besides its patrons' tables.
    pub gives: Option<Id>,
    /// How many patrons a door shows with it.
    pub patrons: usize,
}

/// An entry of `doors.patrons`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PatronInfo {
    /// Its name and description.
    pub label: Label,
    /// The table that it pays.
    pub gives: Id,
    /// The patron can only appear while this holds.
    pub(super) when: Option<Condition>,
    /// While this holds, doors with a single patron prefer this one, until the run takes such a
    /// door.
    pub(super) favored: Option<Condition>,
}

/// An entry of `doors.rooms`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RoomInfo {
    /// Its name and description.
    pub label: Label,
    /// Whether entering it adds to the number of rooms.
    pub counts: bool,
    pub(super) shows: Shows,
    /// Whether its door can be rerolled.
    pub(super) reroll: bool,
    /// How many times it pays each reward; once if the reward is not listed.
    pub(super) times: Listing<u32>,
    pub(super) bounty: Option<BountyRule>,
}

impl RoomInfo {
    /// Whether its door draws from the store that the roll picks.
    pub fn is_rolled(&self) -> bool {
        matches!(self.shows, Shows::Rolled)
    }

    /// The room's bounty for the context's values of the rule's variables. `None` if the room has
    /// no bounty, or if the run or the profile has won it already.
    pub(super) fn open_bounty(
        &self,
        region: Id,
        room: Id,
        route: &Route,
        context: &Context,
    ) -> Option<Bounty> {
        let term = |variable: &Variable| (variable.name, context.variable(*variable));
        let terms = self.bounty.as_ref()?.by.iter().map(term).collect();
        let bounty = Bounty {
            region,
            room,
            terms,
        };
        let is_banked = context
            .profile
            .is_some_and(|it| it.bounties.contains(&bounty));
        (!is_banked && !route.bounties.contains(&bounty)).then_some(bounty)
    }
}

/// Where a kind of room gets its reward.
#[derive(Clone, Debug)]
pub(super) enum Shows {
    /// From the store that the steering roll picks.
    Rolled,
    /// From this store, whichever its sibling doors use.
    Store(Id),
    /// From this store, which replaces the steering roll for its sibling doors too.
    Force(Id),
    /// One of these rewards, without using a bag.
    Fixed(Vec<Id>),
    Nothing,
}

/// A reward that a room shows in place of its usual one, until it is won.
#[derive(Clone, Debug)]
pub(super) struct BountyRule {
    pub(super) reward: Id,
    /// The bounty can be won once in each region for each combination of these variables' values.
    pub(super) by: Vec<Variable>,
}

impl DoorRules {
    /// The bounties that are still to be won, for every region and kind of room.
    pub(crate) fn open_bounties(&self, route: &Route, context: &Context) -> Vec<Bounty> {
        let of_region = |region| {
            let rooms = self.rooms.iter();
            rooms.filter_map(move |(room, info)| info.open_bounty(region, room, route, context))
        };
        self.regions.ids().flat_map(of_region).collect()
    }

    pub(super) fn region(&self, id: Id) -> Result<&RegionInfo, Refusal> {
        self.regions.require("doors", "region", id)
    }

    pub(super) fn room(&self, id: Id) -> Result<&RoomInfo, Refusal> {
        self.rooms.require("doors", "room", id)
    }

    pub(super) fn patrons_of(&self, reward: Id) -> usize {
        self.rewards.get(reward).map_or(0, |info| info.patrons)
    }

    /// Whether a door with `reward` adds to the steered share: the steered store's bag must list
    /// the reward, and the door must draw from that store or be fixed (`store` is `None`).
    pub(super) fn is_steered(&self, reward: Id, store: Option<Id>) -> bool {
        let steered = self.stores.get(self.steered);
        store.is_none_or(|store| store == self.steered)
            && steered.is_some_and(|store| store.bag.get(reward).is_some())
    }
}
