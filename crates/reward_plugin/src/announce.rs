//! Tells the game what a request led to: each of the core's outcomes becomes an event.

#![deny(
    clippy::wildcard_enum_match_arm,
    clippy::match_wildcard_for_single_variants
)]

pub(crate) mod batch;

use bevy::prelude::*;
use reward_core::{Refusal, rules::ExhaustiveOutcome, session::Run};

use crate::{
    achievement::Achieved,
    adventure::FloorCleared,
    chest::ChestOpened,
    depth::FloorEntered,
    door::{self, DoorRerolled, DoorTaken, DoorsShown, RoomClaimed, RoomForfeited},
    emit::{emit, trigger},
    exchange::Exchanged,
    gear::{Equipped, Reforged, Unequipped},
    gift::GiftReceived,
    grant::{Granted, Spent},
    kill::{ChestDropped, KillSettled},
    level::{DeathSettled, LeveledUp},
    looter::roster::Roster,
    milestone::{CounterAdvanced, MilestoneReached},
    mirror,
    offer::{self, OfferClosed, OfferEmpty, OfferOpened},
    origin::Origin,
    pickup::{self, Overflowed, PickupCollected, PickupDropped, Whereabouts},
    quest::{DayBegan, QuestAdvanced, QuestCompleted},
    queue::{Job, Queue, SavedTask},
    request::Refused,
    roll::Rolled,
    service::ServiceUsed,
    shop::{Bought, ShopStocked, Sold, SoldBy, wares},
};

/// Sends the event for one outcome of the request at `origin`. Entities that the outcome changed
/// are mirrored first, so that the event's observers find them up to date.
///
/// The match names every variant and every field, so a new one does not compile until it is here.
pub(crate) fn announce(world: &mut World, origin: &Origin, outcome: ExhaustiveOutcome) {
    use ExhaustiveOutcome as O;
    let looter = origin.recipient();
    let target = origin.target;
    let mirror_target = |world: &mut World| target.map(|site| mirror::site(world, site));
    match outcome {
        // `BatchWriter` has written the messages of these two, so they are only triggered.
        O::Granted {
            reward,
            source,
            trace,
        } => trigger(world, Granted::new(origin, reward, source, trace)),
        O::KillSettled { level, kind } => trigger(world, KillSettled::new(origin, level, kind)),

        O::Spent { cost, source } => emit(
            world,
            Spent {
                looter,
                cost,
                source,
            },
        ),
        O::Refused { reason } => emit_refused(world, origin, reason, true),
        O::ChestDropped { announcement } => emit(
            world,
            ChestDropped {
                looter,
                monster: target,
                announcement,
            },
        ),
        O::LeveledUp { level } => emit(world, LeveledUp { looter, level }),
        O::DeathSettled { exp_lost } => emit(world, DeathSettled { looter, exp_lost }),
        O::Rolled {
            table,
            key,
            vars,
            rewards,
            trace,
            times,
        } => emit(
            world,
            Rolled {
                looter: origin.looter,
                table,
                key,
                vars: *vars,
                rewards,
                trace,
                times,
            },
        ),

        // In a save it has waited for its looter, and another has collected the pickup meanwhile.
        O::PickupDropped { pickup } if world.resource::<Run>().pickup(pickup.number).is_none() => {}
        O::PickupDropped { pickup } => {
            let reward = pickup.reward.clone();
            let pickup = pickup::show(world, *pickup);
            emit(
                world,
                PickupDropped {
                    looter,
                    pickup,
                    reward,
                },
            );
        }
        O::PickupCollected { number, reward } => {
            let pickup = pickup::unlist(world, number);
            emit(
                world,
                PickupCollected {
                    looter,
                    pickup,
                    reward,
                },
            );
            // Despawned last, so that observers can still read where it lay.
            if let Some(pickup) = pickup {
                _ = world.try_despawn(pickup);
            }
        }
        O::Overflowed {
            reward,
            source,
            left,
        } => {
            let holder = match left {
                Whereabouts::Ground(number) => pickup::mirror(world, number),
                Whereabouts::Chest => target,
                Whereabouts::Lost | _ => None,
            };
            emit(
                world,
                Overflowed {
                    looter,
                    reward,
                    source,
                    left,
                    holder,
                },
            );
        }

        O::ChestOpened { rewards } => {
            mirror_target(world);
            emit(
                world,
                ChestOpened {
                    looter,
                    chest: target,
                    rewards,
                },
            );
        }
        O::ShopStocked { wares: _ } => {
            mirror_target(world);
            let wares = target
                .map(|shop| wares::stock(world, shop))
                .unwrap_or_default();
            emit(
                world,
                ShopStocked {
                    looter,
                    shop: target,
                    wares,
                },
            );
        }
        O::Bought {
            ware,
            price,
            is_bought_back,
        } => {
            let shop = target
                .and_then(|ware| world.get::<SoldBy>(ware))
                .map(|shop| shop.0);
            if let Some(entity) = target {
                wares::retire(world, entity);
            }
            wares::mirror_if_surplus(world, ware.shop.key);
            emit(
                world,
                Bought {
                    looter,
                    shop,
                    ware: *ware,
                    price,
                    is_bought_back,
                },
            );
        }
        O::Sold {
            shop,
            goods,
            proceeds,
        } => {
            wares::mirror_buy_backs(world, shop.key);
            emit(
                world,
                Sold {
                    looter,
                    shop: target,
                    goods,
                    proceeds: *proceeds,
                },
            );
        }
        O::Exchanged { terms, drops } => emit(
            world,
            Exchanged {
                looter,
                terms: *terms,
                drops,
            },
        ),
        O::GiftReceived { from, goods } => emit(
            world,
            GiftReceived {
                looter,
                from,
                goods,
            },
        ),
        O::ServiceUsed {
            service,
            option,
            price,
            target: chosen,
            costs,
        } => {
            mirror_target(world);
            emit(
                world,
                ServiceUsed {
                    looter,
                    building: target,
                    service,
                    option,
                    price,
                    costs,
                    target: chosen,
                },
            );
        }

        O::OfferOpened { offer: drawn } => {
            if let Some(offer) = offer::mirror(world, looter) {
                emit(
                    world,
                    OfferOpened {
                        looter,
                        offer,
                        table: drawn.table(),
                        choices: drawn.choices().to_vec(),
                    },
                );
            } else if drawn.table().is_some() {
                // The looter is despawned, and is told when it returns. Tokens go back to the pool
                // instead, and are drawn and told again then.
                let tell = SavedTask::Tell(Box::new(O::OfferOpened { offer: drawn }));
                world.resource_mut::<Roster>().hold(Job::new(tell, *origin));
            }
        }
        O::OfferClosed { number: _, picked } => {
            offer::mirror(world, looter);
            emit(
                world,
                OfferClosed {
                    looter,
                    offer: target,
                    picked: picked.map(|choice| *choice),
                },
            );
        }
        O::OfferEmpty { table } => emit(world, OfferEmpty { looter, table }),

        O::DoorsShown { doors: _ } => {
            let doors = door::mirror(world);
            emit(world, DoorsShown { looter, doors });
        }
        O::DoorRerolled { door } => {
            door::mirror(world);
            emit(
                world,
                DoorRerolled {
                    looter,
                    door: *door,
                },
            );
        }
        O::DoorTaken { door } => {
            door::mirror(world);
            emit(
                world,
                DoorTaken {
                    looter,
                    door: *door,
                },
            );
        }
        O::RoomClaimed {
            door,
            patron,
            spurned,
        } => {
            door::mirror(world);
            emit(
                world,
                RoomClaimed {
                    looter,
                    door: *door,
                    patron,
                    spurned,
                },
            );
        }
        O::RoomForfeited { door } => {
            door::mirror(world);
            emit(
                world,
                RoomForfeited {
                    looter,
                    door: *door,
                },
            );
        }

        O::Equipped { piece } => emit(world, Equipped { looter, piece }),
        O::Unequipped { piece } => emit(world, Unequipped { looter, piece }),
        O::Reforged { before, piece } => emit(
            world,
            Reforged {
                looter,
                before,
                piece,
            },
        ),

        O::FloorEntered { floor, tier } => emit(
            world,
            FloorEntered {
                looter,
                floor,
                tier,
            },
        ),
        O::FloorCleared { floor, last } => emit(
            world,
            FloorCleared {
                looter,
                floor,
                last,
            },
        ),
        O::Achieved { id } => emit(world, Achieved { looter, id }),
        O::CounterAdvanced { counter, value, by } => emit(
            world,
            CounterAdvanced {
                looter,
                counter,
                value,
                by,
            },
        ),
        O::MilestoneReached { id, counter, at } => emit(
            world,
            MilestoneReached {
                looter,
                id,
                counter,
                at,
            },
        ),
        O::DayBegan { day } => emit(world, DayBegan { looter, day }),
        O::QuestAdvanced { id, count, goal } => emit(
            world,
            QuestAdvanced {
                looter,
                id,
                count,
                goal,
            },
        ),
        O::QuestCompleted { id } => emit(world, QuestCompleted { looter, id }),
    }
}

/// Tells the game an outcome that a save held. No [`batch::BatchWriter`] has seen it.
pub(crate) fn announce_saved(world: &mut World, origin: &Origin, outcome: ExhaustiveOutcome) {
    if let ExhaustiveOutcome::Granted { reward, source, .. } = &outcome {
        world.write_message(Granted::new(origin, reward.clone(), *source, None));
    } else if let ExhaustiveOutcome::KillSettled { level, kind } = outcome {
        world.write_message(KillSettled::new(origin, level, kind));
    }
    announce(world, origin, outcome);
}

/// Tells the game that the request at `origin` was not met.
pub(crate) fn refuse(world: &mut World, origin: &Origin, reason: Refusal) {
    emit_refused(world, origin, reason, false);
}

fn emit_refused(world: &mut World, origin: &Origin, reason: Refusal, follow_up: bool) {
    let request = origin.request;
    if reason == Refusal::ChainTooDeep {
        world.resource_mut::<Queue>().chain.log(request);
    } else if is_routine(&reason) {
        debug!("refused `{request}`: {reason}");
    } else {
        warn!("refused `{request}`: {reason}");
    }
    emit(
        world,
        Refused {
            request,
            looter: origin.looter,
            target: origin.target,
            reason,
            follow_up,
        },
    );
}

/// Whether a player can bring a refusal about. Any other is a mistake in the game or its tables.
fn is_routine(reason: &Refusal) -> bool {
    matches!(
        reason,
        Refusal::CannotAfford { .. }
            | Refusal::AlreadyPaid
            | Refusal::OfferClosed
            | Refusal::DoorClosed
            | Refusal::DoorFixed
            | Refusal::NothingElseToShow
            | Refusal::RoomUnclaimed
            | Refusal::FullHealth
            | Refusal::FullWallet(_)
            | Refusal::Locked { .. }
            | Refusal::NoFreeSlot { .. }
            | Refusal::FloorClosed { .. }
            | Refusal::HighestRank(_)
            | Refusal::NoEffect
            | Refusal::NoRoom(_)
            | Refusal::HoldsMost(_)
            | Refusal::NotWanted(_)
    )
}
