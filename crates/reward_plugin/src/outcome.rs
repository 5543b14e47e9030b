//! Hands each of the core's outcomes to its rule, to be sent as an event and a message.

pub(crate) mod post;

use bevy::prelude::*;
use reward_core::{Refusal, rules::Outcome};

use crate::{
    achievement, adventure, chest, depth, door, gear, grant, kill, level, milestone, offer, pickup,
    quest, queue::Origin, request, roll, service, shop,
};

/// An outcome or a refusal that is in the ledger, and not announced yet.
pub(crate) struct Report {
    pub(crate) origin: Origin,
    pub(crate) outcome: Result<Outcome, Refusal>,
}

/// Writes an outcome as a message, triggers it, and applies what its observers command.
#[inline]
pub(crate) fn emit<E: Message + Clone + for<'a> Event<Trigger<'a>: Default>>(
    world: &mut World,
    event: E,
) {
    world.write_message(event.clone());
    trigger(world, event);
}

/// As [`emit`], for the outcomes that the [`post`] has written as messages already.
#[inline]
pub(crate) fn trigger<E: for<'a> Event<Trigger<'a>: Default>>(world: &mut World, event: E) {
    world.trigger(event);
    world.flush();
}

pub(crate) fn announce(world: &mut World, Report { origin, outcome }: Report) {
    use Outcome::*;
    let outcome = match outcome {
        Ok(Refused { reason, .. }) | Err(reason) => return request::refuse(world, &origin, reason),
        Ok(outcome) => outcome,
    };
    let announce = match outcome {
        Granted { .. } | Spent { .. } => grant::announce,
        KillSettled { .. } | ChestDropped { .. } => kill::announce,
        LeveledUp { .. } | DeathSettled { .. } => level::announce,
        PickupDropped { .. } | PickupCollected { .. } => pickup::announce,
        Rolled { .. } => roll::announce,
        ChestOpened { .. } => chest::announce,
        ShopStocked { .. } | Bought { .. } => shop::announce,
        ServiceUsed { .. } => service::announce,
        OfferOpened { .. } | OfferClosed { .. } | OfferEmpty { .. } => offer::announce,
        DoorsShown { .. }
        | DoorRerolled { .. }
        | DoorTaken { .. }
        | RoomClaimed { .. }
        | RoomForfeited { .. } => door::announce,
        Equipped { .. } | Unequipped { .. } | Reforged { .. } => gear::announce,
        FloorEntered { .. } => depth::announce,
        FloorCleared { .. } => adventure::announce,
        Achieved { .. } => achievement::announce,
        CounterAdvanced { .. } | MilestoneReached { .. } => milestone::announce,
        DayBegan { .. } | QuestAdvanced { .. } | QuestCompleted { .. } => quest::announce,
        other => return warn!("this release has no event for {other:?}"),
    };
    announce(world, &origin, outcome);
}
