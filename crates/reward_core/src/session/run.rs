//! The state of one run, apart from its looters' holdings and its token pool.

use std::collections::BTreeMap;

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;
#[cfg(feature = "bevy")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize};
use serde::{Deserialize, Serialize};

use super::players::Players;
use crate::{
    holdings::receipts::Returns,
    holdings::{counts::Counts, holder::Holdings, profile::Profile},
    loot::context::Shared,
    rules::{
        chest::Chests,
        door::route::Route,
        offer::{Offer, OfferQueue, OfferQueues},
        pickup::{Pickup, Pickups},
        service::Uses,
        sharing::SharedLoot,
        shop::{Ware, stocks::ShopStocks},
        trade::{Trade, Trades},
    },
    words::{id::Id, key::RollKey, reward::Reward, stream::mix, vars::Vars},
};

/// The state of the run: its seed, its variables, and what has been opened, stocked, used and
/// offered. Requests change it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Resource, bevy_reflect::Reflect),
    reflect(opaque, Resource, Clone, Debug),
    reflect(Serialize, Deserialize)
)]
#[serde(default, deny_unknown_fields)]
pub struct Run {
    pub(super) seed: u64,
    /// Which of the profile's runs this is, from 1. It tells apart two runs with the same seed.
    pub(super) number: u64,
    pub(super) over: bool,
    pub(super) digest: u64,
    /// The roll state that all looters share, such as the run's variables.
    pub(super) shared: Shared,
    pub(super) chests: Chests,
    pub(super) shops: ShopStocks,
    pub(super) returns: Returns,
    pub(super) services: Uses,
    pub(super) offers: OfferQueues,
    pub(super) route: Route,
    /// The pickups that were dropped and are not collected yet.
    pub(super) ground: Pickups,
    /// A placeholder looter, which holds the counters of rolls that are made for no looter.
    pub(super) nobody: Option<Box<Holdings>>,
    /// Once the run is over: how often each looter had rolled each table without a key. Its history
    /// was reset, and counting from 0 again would repeat those rolls.
    pub(super) rolls_before_end: BTreeMap<Id, Counts>,
    /// They are here and not in the shared profile, so that a saved run holds a player's holdings
    /// together with the profile that they were brought from.
    pub(super) players: Players,
    pub(super) sharing: SharedLoot,
    pub(super) trades: Trades,
}

impl Run {
    /// A run that has just begun, and is the next of `profile`.
    pub fn new(seed: u64, profile: &mut Profile) -> Self {
        let mut run = Self {
            seed,
            ..Self::default()
        };
        run.enroll(profile);
        run
    }

    /// Numbers this run as the next of `profile`. Call it when a profile is loaded during a run
    /// that began without that profile.
    #[doc(hidden)]
    pub fn enroll(&mut self, profile: &mut Profile) {
        profile.runs_started = profile.runs_started.wrapping_add(1);
        self.number = profile.runs_started;
    }

    /// The seed that every roll derives from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Replaces the seed of a run in which nothing was rolled yet.
    #[doc(hidden)]
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Whether it has ended, and the next has not begun.
    pub fn is_over(&self) -> bool {
        self.over
    }

    /// A hash of every grant so far, in order. Two runs that were granted the same rewards in the
    /// same order have the same digest.
    pub fn digest(&self) -> u64 {
        self.digest
    }

    /// The run's variables and flags.
    pub fn vars(&self) -> &Vars {
        &self.shared.vars
    }

    /// Whether the chest with this key was opened, and is empty.
    pub fn is_opened(&self, chest: RollKey) -> bool {
        self.chests.is_opened(chest)
    }

    /// What is left in the chest with this key, since the looter that opened it had no room.
    pub fn left_in_chest(&self, chest: RollKey) -> &[Reward] {
        self.chests.left_in(chest)
    }

    /// What the shop with this key has left; `None` until it is stocked.
    pub fn wares(&self, shop: RollKey) -> Option<&[Ware]> {
        self.shops.wares(shop)
    }

    /// How often the service with this key was used.
    pub fn uses(&self, service: RollKey) -> u64 {
        self.services.of(service)
    }

    /// The offer that is open for the looter with this id.
    pub fn offer(&self, looter: impl Into<Id>) -> Option<&Offer> {
        self.offers.get(&looter.into())?.open.as_ref()
    }

    /// How many offers wait behind the open one, for the looter with this id.
    pub fn offers_waiting(&self, looter: impl Into<Id>) -> usize {
        self.offers
            .get(&looter.into())
            .map_or(0, OfferQueue::waiting)
    }

    /// The run's progress through doors and rooms.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// The pickups on the ground, oldest first.
    pub fn pickups(&self) -> impl Iterator<Item = &Pickup> {
        self.ground.lying.values()
    }

    /// Forgets a pickup that will never be collected.
    #[doc(hidden)]
    pub fn forget_pickup(&mut self, number: u64) {
        let pickup = self.ground.lying.remove(&number);
        if let Some(bidding) = pickup.as_ref().and_then(Pickup::bidding) {
            self.sharing.auctions.forget(number, bidding);
        }
    }

    /// The trade that the looter with this id is in.
    pub fn trade(&self, looter: impl Into<Id>) -> Option<&Trade> {
        self.trades.of(looter.into())
    }

    /// The shares and prizes that wait for the looter with this id, as while it is away.
    pub fn shares_due(&self, looter: impl Into<Id>) -> impl Iterator<Item = &Reward> {
        self.sharing.dues(looter.into())
    }

    /// Whether a `ClaimShares` would do anything for this looter.
    #[doc(hidden)]
    pub fn has_shares_due(&self, looter: Id) -> bool {
        self.sharing.has_dues(looter) && !self.players.is_away(looter)
    }

    /// Whether a `StepAway` would do anything for this looter.
    #[doc(hidden)]
    pub fn waits_for(&self, looter: Id) -> bool {
        self.trades.of(looter).is_some() || self.sharing.auctions.awaits(looter)
    }

    /// A stand-in for a server's run, for a client's questions about prices. It has only these
    /// variables, and this ware in stock.
    #[doc(hidden)]
    pub fn stand_in(vars: Vars, ware: Option<Ware>) -> Self {
        let mut run = Self {
            shops: ware.map(ShopStocks::of_one).unwrap_or_default(),
            ..Self::default()
        };
        run.shared.vars = vars;
        run
    }

    /// The pickup with this number, while it is on the ground.
    #[doc(hidden)]
    pub fn pickup(&self, number: u64) -> Option<&Pickup> {
        self.ground.lying.get(&number)
    }

    /// Whether this very ware is in stock, and not another in its slot.
    #[doc(hidden)]
    pub fn has_ware(&self, ware: &Ware) -> bool {
        self.shops.has(ware)
    }

    /// Takes a ware that will never be sold out of its shop.
    #[doc(hidden)]
    pub fn forget_ware(&mut self, ware: &Ware) {
        self.shops.forget(ware);
    }

    /// A copy to be saved. It leaves out what [`adopt_tables`](super::Session::adopt_tables) brings
    /// back.
    #[doc(hidden)]
    pub fn to_saved(&self) -> Self {
        let mut run = self.clone();
        run.shared.forget_undrawn_limits();
        run
    }

    /// Whether it holds anything that version 1 of the save format has no field for.
    #[doc(hidden)]
    pub fn outgrows_version_1(&self) -> bool {
        !self.rolls_before_end.is_empty()
            || self.shared.describes_limits()
            || self.chests.outgrows_version_1()
            || self.shops.outgrows_version_1()
            || !self.returns.is_empty()
            || !self.players.is_empty()
            || !self.trades.is_empty()
            || self.sharing != SharedLoot::default()
            || self.ground.outgrows_version_1()
            || self.offers.values().any(OfferQueue::outgrows_version_1)
    }

    /// The hash under which the profile records this run in `banked_runs`.
    pub(super) fn identity(&self) -> u64 {
        mix(mix(0, self.number), self.seed)
    }
}
