//! Turns the core's outcomes into events and messages.

pub(crate) mod post;

use bevy::prelude::*;
use reward_core::{Outcome, Refusal};

use crate::{
    adventure::{Achieved, FloorCleared},
    chest::ChestOpened,
    depth::{DeathSettled, FloorEntered},
    door,
    fight::LeveledUp,
    gear::{Equipped, Reforged, Unequipped},
    grant::{Granted, Spent},
    milestones::{CounterAdvanced, MilestoneReached},
    monster::{self, ChestDropped, KillSettled},
    offer::{self, OfferEmpty},
    pickup,
    quests::{DayBegan, QuestAdvanced, QuestCompleted},
    queue::Origin,
    roll::Rolled,
    service::ServiceUsed,
    shop::{self, Bought},
    site,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Refused>();
}

/// A request was not met, and changed nothing. It is sent in the request's turn.
#[derive(Event, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refused {
    /// The request's name, such as `Buy`.
    pub request: &'static str,
    /// The looter that it was made for, if it named one.
    pub looter: Option<Entity>,
    /// The monster, chest, ware or other entity that it was about.
    pub target: Option<Entity>,
    /// Why.
    pub reason: Refusal,
}

/// An outcome that is in the ledger, and not announced yet.
pub(crate) struct Report {
    pub(crate) origin: Origin,
    pub(crate) outcome: Outcome,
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

#[inline]
fn trigger<E: for<'a> Event<Trigger<'a>: Default>>(world: &mut World, event: E) {
    world.trigger(event);
    world.flush();
}

pub(crate) fn announce(world: &mut World, Report { origin, outcome }: Report) {
    let target = origin.target;
    let looter = origin.recipient();
    match outcome {
        // The post has written these two as messages.
        Outcome::Granted {
            reward,
            source,
            trace,
            ..
        } => {
            trigger(world, Granted::new(&origin, reward, source, trace));
        }
        Outcome::KillSettled { level, kind, .. } => {
            trigger(world, KillSettled::new(&origin, level, kind));
        }
        Outcome::Spent { cost, source, .. } => emit(
            world,
            Spent {
                looter,
                cost,
                source,
            },
        ),
        Outcome::Refused(reason) => refuse(world, &origin, reason),
        Outcome::ChestDropped { announcement, .. } => {
            emit(
                world,
                ChestDropped {
                    looter,
                    monster: target,
                    announcement,
                },
            );
        }
        Outcome::LeveledUp { level, .. } => emit(world, LeveledUp { looter, level }),
        Outcome::PickupDropped(pickup) => pickup::dropped(world, looter, pickup),
        Outcome::PickupCollected { number, .. } => pickup::collected(world, looter, number),
        Outcome::Rolled {
            table,
            rewards,
            trace,
            ..
        } => {
            emit(
                world,
                Rolled {
                    looter: origin.looter,
                    table,
                    rewards,
                    trace,
                },
            );
        }
        Outcome::ChestOpened { rewards, .. } => {
            site::mirror_or_all(world, target);
            emit(
                world,
                ChestOpened {
                    looter,
                    chest: target,
                    rewards,
                },
            );
        }
        Outcome::ShopStocked { wares, .. } => shop::stocked(world, looter, target, wares),
        Outcome::Bought { ware, price, .. } => {
            site::mirror_or_all(world, target);
            emit(
                world,
                Bought {
                    looter,
                    shop: target,
                    ware: *ware,
                    price,
                },
            );
        }
        Outcome::ServiceUsed {
            service,
            option,
            price,
            ..
        } => {
            site::mirror_or_all(world, target);
            emit(
                world,
                ServiceUsed {
                    looter,
                    building: target,
                    service,
                    option,
                    price,
                },
            );
        }
        Outcome::OfferOpened(opened) => offer::opened(world, looter, *opened),
        Outcome::OfferClosed { picked, .. } => {
            offer::closed(world, looter, target, picked.map(|it| *it));
        }
        Outcome::OfferEmpty { table, .. } => emit(world, OfferEmpty { looter, table }),
        Outcome::FloorCleared { floor, last, .. } => emit(
            world,
            FloorCleared {
                looter,
                floor,
                last,
            },
        ),
        Outcome::Achieved { id, .. } => emit(world, Achieved { looter, id }),
        Outcome::Equipped(piece) => emit(world, Equipped { looter, piece }),
        Outcome::Unequipped(piece) => emit(world, Unequipped { looter, piece }),
        Outcome::Reforged { before, piece, .. } => emit(
            world,
            Reforged {
                looter,
                before,
                piece,
            },
        ),
        Outcome::CounterAdvanced {
            counter, value, by, ..
        } => emit(
            world,
            CounterAdvanced {
                looter,
                counter,
                value,
                by,
            },
        ),
        Outcome::MilestoneReached {
            id, counter, at, ..
        } => emit(
            world,
            MilestoneReached {
                looter,
                id,
                counter,
                at,
            },
        ),
        Outcome::DayBegan { day, .. } => emit(world, DayBegan { looter, day }),
        Outcome::QuestAdvanced {
            id, count, goal, ..
        } => emit(
            world,
            QuestAdvanced {
                looter,
                id,
                count,
                goal,
            },
        ),
        Outcome::QuestCompleted { id, .. } => emit(world, QuestCompleted { looter, id }),
        Outcome::FloorEntered { floor, tier, .. } => emit(
            world,
            FloorEntered {
                looter,
                floor,
                tier,
            },
        ),
        Outcome::DeathSettled { exp_lost, .. } => emit(world, DeathSettled { looter, exp_lost }),
        Outcome::Door(outcome) => door::announce(world, looter, outcome),
        other => warn!("this release has no event for {other:?}"),
    }
}

fn refuse(world: &mut World, origin: &Origin, reason: Refusal) {
    let Origin {
        name: request,
        looter,
        target,
        ..
    } = *origin;
    // What a player can bring about is routine; the rest is a mistake in the game or its tables.
    match reason {
        Refusal::CannotAfford { .. }
        | Refusal::AlreadyPaid
        | Refusal::OfferClosed
        | Refusal::DoorClosed
        | Refusal::DoorFixed
        | Refusal::NothingElseToShow
        | Refusal::RoomUnclaimed
        | Refusal::FullHealth
        | Refusal::Locked(_)
        | Refusal::NoFreeSlot { .. }
        | Refusal::FloorClosed { .. }
        | Refusal::HighestRank(_) => debug!("refused `{request}`: {reason}"),
        _ => warn!("refused `{request}`: {reason}"),
    }
    monster::revive_if_unpaid(world, origin, &reason);
    emit(
        world,
        Refused {
            request,
            looter,
            target,
            reason,
        },
    );
}
