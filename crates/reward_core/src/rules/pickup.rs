//! Rewards that lie on the ground until they are collected.

use std::collections::BTreeMap;

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;
#[cfg(feature = "bevy")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize};
use serde::{Deserialize, Serialize};

use super::{
    gift,
    outcome::{Outcome, Traced},
    overflow::Whereabouts,
    rule_context::RuleContext,
    sharing::Bidding,
};
use crate::{
    holdings::receipts::Lots,
    words::{id::Id, numbered, refusal::Refusal, reward::Reward, secret, source::Source},
};

/// A reward on the ground: one that a monster left, that a looter dropped, or that did not fit. It is
/// granted to whoever collects it, unless the game's way of [sharing](super::sharing) reserves it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Component, bevy_reflect::Reflect),
    component(immutable),
    reflect(opaque, Component, Clone, Debug),
    reflect(Serialize, Deserialize)
)]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct Pickup {
    /// The number that identifies it within the run.
    pub number: u64,
    /// What it holds.
    pub reward: Reward,
    /// What dropped it, which is the source of its grant.
    pub source: Source,
    /// The id of the looter that it was meant for, or that dropped it.
    pub owner: Id,
    /// Where the monster or the looter was.
    pub position: [f32; 3],
    /// The receipts of the looter that dropped it.
    #[serde(default, serialize_with = "secret::serialize")]
    lots: Lots,
    #[serde(default)]
    pub(super) access: Access,
    #[serde(skip)]
    pub(super) trace: Traced,
}

/// Who may collect a pickup.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Access {
    #[default]
    Open,
    /// Only its owner.
    Reserved,
    /// Nobody yet.
    Bidding(Box<Bidding>),
}

impl Pickup {
    /// Whether the looter with this id may collect it or bid for it. Show it to no other.
    pub fn is_for(&self, looter: impl Into<Id>) -> bool {
        match &self.access {
            Access::Open => true,
            Access::Reserved => self.owner == looter.into(),
            Access::Bidding(bidding) => bidding.includes(looter.into()),
        }
    }

    /// Whether only its `owner` may collect it.
    #[doc(hidden)]
    pub fn is_reserved(&self) -> bool {
        self.access == Access::Reserved
    }

    /// The bids for it, while a party is bidding.
    pub fn bidding(&self) -> Option<&Bidding> {
        match &self.access {
            Access::Bidding(bidding) => Some(bidding),
            Access::Open | Access::Reserved => None,
        }
    }
}

/// The pickups of a run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Ground", default, deny_unknown_fields)]
pub(crate) struct Pickups {
    /// How many pickups were ever dropped, which is the next one's number.
    dropped: u64,
    /// The uncollected pickups, by number.
    #[serde(deserialize_with = "numbered::deserialize")]
    pub(crate) lying: BTreeMap<u64, Pickup>,
}

impl RuleContext<'_> {
    /// Puts a reward on the ground, and returns the pickup's number.
    pub(super) fn drop_pickup(
        &mut self,
        reward: Reward,
        source: Source,
        trace: &Traced,
        lots: Lots,
    ) -> u64 {
        let access = match self.reserves_pickups {
            true => Access::Reserved,
            false => Access::Open,
        };
        self.drop_pickup_with(reward, source, trace, lots, access)
    }

    /// As `drop_pickup`, for those who have this `access`.
    pub(super) fn drop_pickup_with(
        &mut self,
        reward: Reward,
        source: Source,
        trace: &Traced,
        lots: Lots,
        access: Access,
    ) -> u64 {
        let number = self.ground.dropped;
        self.ground.dropped = number.wrapping_add(1);
        let pickup = Pickup {
            number,
            reward,
            source,
            owner: self.looter.id(),
            position: self.position,
            lots,
            access,
            trace: trace.clone(),
        };
        self.ground.lying.insert(number, pickup.clone());
        self.report(Outcome::PickupDropped {
            pickup: pickup.into(),
        });
        number
    }
}

/// Puts all of these goods of the looter's on the ground, or none.
pub(crate) fn drop_goods(goods: &[Reward], cx: &mut RuleContext) -> Result<(), Refusal> {
    for (reward, lots) in gift::hand_over(goods, Source::Dropped, cx)? {
        cx.drop_pickup_with(
            reward,
            Source::Dropped,
            &Traced::default(),
            lots,
            Access::Open,
        );
    }
    Ok(())
}

/// Grants as much of a pickup as fits. The rest stays in it.
pub(crate) fn collect(number: u64, cx: &mut RuleContext) -> Result<(), Refusal> {
    let pickup = cx.ground.lying.get(&number);
    let mut pickup = pickup.ok_or(Refusal::AlreadyPaid)?.clone();
    if !pickup.is_for(cx.looter.id()) {
        return Err(Refusal::NotYours);
    }
    if pickup.bidding().is_some() {
        return Err(Refusal::BiddingOpen);
    }
    let reward = pickup.reward.clone();
    cx.check_some_room(&reward, pickup.source)?;

    cx.ground.lying.remove(&number);
    let first_outcome = cx.scratch.outcomes.len();
    let rest = cx.grant_what_fits(reward.clone(), pickup.source, &pickup.trace);
    if !pickup.lots.is_empty() {
        let collected = reward.quantity() - rest.as_ref().map_or(0, Reward::quantity);
        let lots = pickup.lots.take_cheapest(collected);
        cx.looter.history_mut().receipts.add(&reward, lots);
    }
    match rest {
        None => {
            (cx.scratch.outcomes)
                .insert(first_outcome, Outcome::PickupCollected { number, reward });
        }
        Some(rest) => {
            cx.report_overflow(rest.clone(), pickup.source, Whereabouts::Ground(number));
            pickup.reward = rest;
            cx.ground.lying.insert(number, pickup);
        }
    }
    Ok(())
}

impl Pickups {
    pub(crate) fn outgrows_version_1(&self) -> bool {
        self.lying.values().any(|it| {
            it.source.is_transfer() || it.reward.outgrows_version_1() || it.access != Access::Open
        })
    }

    /// A copy without any pickups, for the next run. The numbering continues, so that an old
    /// pickup's number never names a new one.
    pub(crate) fn emptied(&self) -> Self {
        Self {
            dropped: self.dropped,
            lying: BTreeMap::new(),
        }
    }
}
