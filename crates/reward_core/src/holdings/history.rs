//! What a looter has done in this run.

use std::collections::{BTreeMap, BTreeSet};

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;
#[cfg(feature = "bevy")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize, std_traits::ReflectDefault};
use serde::{Deserialize, Serialize};

use super::{counts::Counts, lasting::Lasting, quest_log::QuestLog, receipts::Receipts};
use crate::words::{id::Id, secret, source::Source, subject::Subject};

/// What a looter has done in this run: its tallies, and the counters that its rolls read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Component, bevy_reflect::Reflect),
    reflect(Component, Default, Serialize, Deserialize)
)]
#[serde(default, deny_unknown_fields)]
pub struct History {
    /// What the looter brought from its account, updated with all that was banked since. `None`
    /// until it has joined the run. A client has no use for it, and it would be sent with every kill.
    #[serde(serialize_with = "secret::serialize_contents")]
    pub(crate) brought: Option<Lasting>,
    /// The part of `brought` that was won in this run and banked at once: achievements' rewards.
    pub(crate) banked_early: Option<Lasting>,
    /// Whether any request but `SetVars` was served for the looter since it joined. If so, a new
    /// run must reset it.
    pub(crate) played: bool,
    pub(crate) in_fight: bool,
    pub(crate) kills: u64,
    pub(crate) picks: u64,
    pub(crate) earned: Counts,
    pub(crate) picked: Counts,
    pub(crate) pity: Counts,
    pub(crate) counters: BTreeMap<Id, i64>,
    /// The floors whose reward for clearing was granted.
    pub(crate) cleared: BTreeSet<u32>,
    /// How often the looter used each service, free uses aside. A rising price goes by this count.
    pub(crate) paid_uses: Counts,
    pub(crate) banished: BTreeSet<Subject>,
    /// How often each table was rolled without a key, which is the next such roll's use number.
    pub(crate) rolls: Counts,
    pub(crate) milestones: BTreeSet<Id>,
    pub(crate) quests: QuestLog,
    pub(crate) deepest_floor: u32,
    pub(crate) exp_lost: u64,
    /// With `carry`: the hundredths of a point of experience that its kills still owe it.
    pub(crate) carried_exp: u8,
    /// The same for their gold.
    pub(crate) carried_gold: u8,
    pub(crate) receipts: Receipts,
}

impl History {
    /// Counts a currency that was granted.
    #[inline]
    pub(crate) fn earn(&mut self, currency: Id, amount: u64, source: Source) {
        if !source.is_transfer() {
            self.earned.add(currency, amount);
        }
    }

    /// Whether any request, other than setting variables, was served for the looter.
    #[doc(hidden)]
    pub fn has_played(&self) -> bool {
        self.played
    }

    /// Whether the looter has joined a run, and so was given its starting holdings.
    #[doc(hidden)]
    pub fn has_joined(&self) -> bool {
        self.brought.is_some()
    }

    /// Whether a fight is on, so that level-ups wait.
    pub fn in_fight(&self) -> bool {
        self.in_fight
    }

    /// Kills that were settled for it.
    pub fn kills(&self) -> u64 {
        self.kills
    }

    /// Offers that it picked from.
    pub fn picks(&self) -> u64 {
        self.picks
    }

    /// All that it was granted of each currency, whether spent since or not. A
    /// [transfer](Source::is_transfer) does not count.
    pub fn earned(&self) -> &Counts {
        &self.earned
    }

    /// How often it picked each id from an offer: the variables `picked:ID`.
    pub fn picked(&self) -> &Counts {
        &self.picked
    }

    /// Misses since the last hit, for each pity id whose scope is the run. Those whose scope is the
    /// profile are in the looter's [account](super::Account::pity).
    pub fn pity(&self) -> &Counts {
        &self.pity
    }

    /// The variables `counter:ID`, by id.
    pub fn counters(&self) -> impl Iterator<Item = (Id, i64)> {
        self.counters.iter().map(|(id, value)| (*id, *value))
    }

    /// One counter; 0 if it is unset. Only a table can make it negative.
    pub fn counter(&self, id: impl Into<Id>) -> i64 {
        self.counters.get(&id.into()).copied().unwrap_or(0)
    }

    /// Whether it has reached a milestone.
    pub fn has_reached(&self, milestone: impl Into<Id>) -> bool {
        self.milestones.contains(&milestone.into())
    }

    /// The latest day that has begun for it, in this run or before.
    pub fn day(&self) -> Option<u64> {
        self.quests.day
    }

    /// The deepest floor that it entered; 0 if none.
    pub fn deepest_floor(&self) -> u32 {
        self.deepest_floor
    }

    /// The experience that dying cost it.
    pub fn exp_lost(&self) -> u64 {
        self.exp_lost
    }

    /// What it banished from its offers.
    pub fn banished(&self) -> impl Iterator<Item = Subject> {
        self.banished.iter().copied()
    }
}
