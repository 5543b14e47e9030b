//! Rewards that lie on the ground until they are collected.

use std::collections::BTreeMap;

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;
#[cfg(feature = "bevy")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize};
use serde::{Deserialize, Serialize};

use super::{
    outcome::{Outcome, Traced},
    rule_context::RuleContext,
};
use crate::words::{id::Id, numbered, refusal::Refusal, reward::Reward, source::Source};

/// A reward that a monster left on the ground. It is granted to whoever collects it.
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
    /// The id of the looter that it was rolled for.
    pub owner: Id,
    /// Where the monster was.
    pub position: [f32; 3],
    #[serde(skip)]
    trace: Traced,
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

impl Pickups {
    pub(crate) fn drop(
        &mut self,
        cx: &mut RuleContext,
        reward: Reward,
        source: Source,
        position: [f32; 3],
        trace: &Traced,
    ) {
        let number = self.dropped;
        let owner = cx.looter.id();
        self.dropped = number.wrapping_add(1);
        let pickup = Pickup {
            number,
            reward,
            source,
            owner,
            position,
            trace: trace.clone(),
        };
        self.lying.insert(number, pickup.clone());
        cx.report(Outcome::PickupDropped {
            pickup: pickup.into(),
        });
    }

    pub(crate) fn collect(&mut self, cx: &mut RuleContext, number: u64) -> Result<(), Refusal> {
        let pickup = self.lying.remove(&number).ok_or(Refusal::AlreadyPaid)?;
        let reward = pickup.reward.clone();
        cx.report(Outcome::PickupCollected { number, reward });
        cx.grant(pickup.reward, pickup.source, &pickup.trace);
        Ok(())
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
