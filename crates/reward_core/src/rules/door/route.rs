//! The door state that a run saves, and the queries on it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};

use super::{Door, draw::Bags, section::DoorRules, steering::Tally};
use crate::{
    holdings::{bounty::Bounty, counts::Counts},
    words::id::Id,
};

/// How many rooms a route remembers, so that an endless run's save stays small.
const REMEMBERED: usize = 256;

/// A run's way through the doors: the rooms so far, the bags, and the doors that are showing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Route {
    pub(super) tally: Tally,
    pub(super) bags: Bags,
    pub(super) doors: Vec<Door>,
    /// How many doors were shown, which is the next one's number.
    pub(super) shown: u64,
    pub(super) room: Option<Room>,
    /// The patrons whose `favored` condition has had its effect, which it has once in a run.
    pub(super) favors: BTreeSet<Id>,
    /// The bounties won in this run. They go to the profile when the run is banked, together with
    /// what they paid.
    pub(crate) bounties: BTreeSet<Bounty>,
    path: VecDeque<Passage>,
}

/// One room that a run went into.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct Passage {
    /// Its region.
    pub region: Id,
    /// Its kind.
    pub room: Id,
    /// What its door showed.
    pub reward: Option<Id>,
    /// The run's tally, including this room.
    pub tally: Tally,
    /// The region's target at the time, once lowered.
    pub target: f64,
}

/// The room that the looters are in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Room {
    pub(super) door: Door,
    /// Whether there is anything to claim at all.
    pub(super) pays: bool,
    /// For each looter that has claimed here, the patrons that have paid it. The list is empty if
    /// the door has no patrons.
    pub(super) claims: BTreeMap<Id, Vec<Id>>,
    /// The looters that gave up its reward.
    pub(super) forfeits: BTreeSet<Id>,
}

impl Room {
    /// The door that led here.
    pub fn door(&self) -> &Door {
        &self.door
    }

    /// Whether the looter with this id has something to claim here.
    pub fn owes(&self, looter: impl Into<Id>) -> bool {
        let looter = looter.into();
        let unpaid = |paid: &Vec<Id>| paid.len() < self.door.patrons.len();
        self.pays && !self.is_forfeited(looter) && self.claims.get(&looter).is_none_or(unpaid)
    }

    /// Whether the looter with this id gave up the reward.
    pub fn is_forfeited(&self, looter: impl Into<Id>) -> bool {
        self.forfeits.contains(&looter.into())
    }

    /// The room's patrons that have not paid the looter with this id.
    pub fn unpaid_patrons(&self, looter: impl Into<Id>) -> impl Iterator<Item = Id> {
        let paid = self.claims.get(&looter.into());
        let patrons = self.door.patrons.iter().copied();
        patrons.filter(move |patron| paid.is_none_or(|paid| !paid.contains(patron)))
    }
}

impl Route {
    /// The rooms counted so far.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// The doors that are showing, from left to right.
    pub fn doors(&self) -> &[Door] {
        &self.doors
    }

    /// The room that the last door led to.
    pub fn room(&self) -> Option<&Room> {
        self.room.as_ref()
    }

    /// The last 256 rooms, oldest first.
    pub fn path(&self) -> impl DoubleEndedIterator<Item = &Passage> + ExactSizeIterator {
        self.path.iter()
    }

    /// The copies of each reward that are left in a store's bag.
    pub fn bag(&self, rules: &DoorRules, store: impl Into<Id>) -> Counts {
        let store = store.into();
        let entries = rules.stores.get(store).into_iter();
        let entries = entries.flat_map(|info| info.bag.iter());
        entries
            .map(|(reward, entry)| (reward, self.bags.left(store, reward, entry)))
            .collect()
    }

    /// The bounties that this run has won. They reach the profile when it ends.
    pub fn bounties(&self) -> impl Iterator<Item = &Bounty> {
        self.bounties.iter()
    }

    pub(super) fn remember(&mut self, passage: Passage) {
        if self.path.len() >= REMEMBERED {
            self.path.pop_front();
        }
        self.path.push_back(passage);
    }
}
