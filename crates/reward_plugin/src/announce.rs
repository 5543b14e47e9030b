//! Tells the game what a request led to: each of the core's outcomes becomes an event.

#![deny(
    clippy::wildcard_enum_match_arm,
    clippy::match_wildcard_for_single_variants
)]

pub(crate) mod batch;
pub(crate) mod entities;
pub(crate) mod observed;
pub(crate) mod refusal;
pub(crate) mod reports;

use bevy::prelude::*;
use reward_core::rules::ExhaustiveOutcome;

pub(crate) use self::refusal::refuse;
use self::{
    entities::Named,
    observed::EventKeys,
    refusal::{Serving, emit_refused},
    reports::Reports,
};
use crate::{
    achievement::Achieved,
    adventure::FloorCleared,
    chest::ChestOpened,
    depth::FloorEntered,
    door::{DoorRerolled, DoorTaken, DoorsShown, RoomClaimed, RoomForfeited},
    emit::{emit, trigger},
    exchange::Exchanged,
    gear::{Equipped, Reforged, Unequipped},
    gift::GiftReceived,
    grant::{Granted, Spent},
    kill::{ChestDropped, KillSettled},
    level::{DeathSettled, LeveledUp},
    milestone::{CounterAdvanced, MilestoneReached},
    offer::{OfferClosed, OfferEmpty, OfferOpened},
    origin::Origin,
    pickup::{Overflowed, PickupCollected, PickupDropped},
    quest::{DayBegan, QuestAdvanced, QuestCompleted},
    roll::Rolled,
    service::ServiceUsed,
    sharing::{BidPlaced, BiddingClosed, BiddingOpened},
    shop::{Bought, ShopStocked, Sold},
    trade::{TradeChanged, TradeClosed, TradeOpened},
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Serving>()
        .init_resource::<Reports>()
        .init_resource::<EventKeys>();
}

/// An outcome that is about to be told, for a server to send to the client that plays its looter.
#[derive(Event, Clone, Debug)]
pub struct Relayed {
    /// Whom it is for.
    pub looter: Entity,
    /// The entity that its request was about.
    pub target: Option<Entity>,
    /// The other entities that its event names.
    pub named: Named,
    /// What happened.
    pub outcome: ExhaustiveOutcome,
}

/// Tells the game one outcome of the request at `origin`.
fn announce(world: &mut World, keys: EventKeys, origin: &Origin, outcome: ExhaustiveOutcome) {
    let Some(named) = entities::mirror(world, origin, &outcome) else {
        return;
    };
    if let Some(looter) = origin.looter.filter(|_| keys.is_relayed(world)) {
        world.trigger(Relayed {
            looter,
            target: origin.target,
            named: named.clone(),
            outcome: outcome.clone(),
        });
    }
    let is_collected = matches!(outcome, ExhaustiveOutcome::PickupCollected { .. });
    let collected = named.one.filter(|_| is_collected);
    send_event(world, origin, outcome, named);
    // Despawned last, so that observers can still read where it lay.
    if let Some(pickup) = collected {
        _ = world.try_despawn(pickup);
    }
}

/// Sends the event for an outcome whose entities are up to date.
///
/// The match names every variant and every field, so a new one does not compile until it is here.
pub(crate) fn send_event(
    world: &mut World,
    origin: &Origin,
    outcome: ExhaustiveOutcome,
    named: Named,
) {
    use ExhaustiveOutcome as O;
    let looter = origin.recipient();
    let target = origin.target;
    let entity = named.one.unwrap_or(Entity::PLACEHOLDER);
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

        O::PickupDropped { pickup } => emit(
            world,
            PickupDropped {
                looter,
                pickup: entity,
                reward: pickup.reward,
            },
        ),
        O::PickupCollected { number: _, reward } => emit(
            world,
            PickupCollected {
                looter,
                pickup: named.one,
                reward,
            },
        ),
        O::Overflowed {
            reward,
            source,
            whereabouts,
        } => emit(
            world,
            Overflowed {
                looter,
                reward,
                source,
                whereabouts,
                container: named.one,
            },
        ),

        O::ChestOpened { rewards } => emit(
            world,
            ChestOpened {
                looter,
                chest: target,
                rewards,
            },
        ),
        O::ShopStocked { wares: _ } => emit(
            world,
            ShopStocked {
                looter,
                shop: target,
                wares: named.list,
            },
        ),
        O::Bought {
            ware,
            price,
            is_bought_back,
        } => emit(
            world,
            Bought {
                looter,
                shop: named.one,
                ware: *ware,
                price,
                is_bought_back,
            },
        ),
        O::Sold {
            shop: _,
            goods,
            proceeds,
        } => emit(
            world,
            Sold {
                looter,
                shop: target,
                goods,
                proceeds: *proceeds,
            },
        ),
        O::Exchanged { terms, drops } => emit(
            world,
            Exchanged {
                looter,
                terms: *terms,
                drops,
            },
        ),
        O::GiftReceived { giver, goods } => emit(
            world,
            GiftReceived {
                looter,
                giver,
                goods,
            },
        ),
        O::ServiceUsed {
            service,
            option,
            price,
            target: chosen,
            costs,
        } => emit(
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
        ),

        O::OfferOpened { offer } => emit(
            world,
            OfferOpened {
                looter,
                offer: entity,
                table: offer.table(),
                choices: offer.choices().to_vec(),
            },
        ),
        O::OfferClosed { number: _, picked } => emit(
            world,
            OfferClosed {
                looter,
                offer: target,
                picked: picked.map(|choice| *choice),
            },
        ),
        O::OfferEmpty { table } => emit(world, OfferEmpty { looter, table }),

        O::DoorsShown { doors: _ } => emit(
            world,
            DoorsShown {
                looter,
                doors: named.list,
            },
        ),
        O::DoorRerolled { door } => emit(
            world,
            DoorRerolled {
                looter,
                door: *door,
            },
        ),
        O::DoorTaken { door } => emit(
            world,
            DoorTaken {
                looter,
                door: *door,
            },
        ),
        O::RoomClaimed {
            door,
            patron,
            spurned,
        } => emit(
            world,
            RoomClaimed {
                looter,
                door: *door,
                patron,
                spurned,
            },
        ),
        O::RoomForfeited { door } => emit(
            world,
            RoomForfeited {
                looter,
                door: *door,
            },
        ),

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

        O::SharesDue {} => {}
        O::BiddingOpened { number: _, reward } => emit(
            world,
            BiddingOpened {
                looter,
                pickup: entity,
                reward,
            },
        ),
        O::BidPlaced {
            number: _,
            bidder,
            bid,
        } => emit(
            world,
            BidPlaced {
                looter,
                pickup: named.one,
                bidder,
                bid,
            },
        ),
        O::BiddingClosed {
            number: _,
            reward,
            winner,
        } => emit(
            world,
            BiddingClosed {
                looter,
                pickup: named.one,
                reward,
                winner,
            },
        ),
        O::TradeOpened { trade } => emit(
            world,
            TradeOpened {
                looter,
                trade: *trade,
            },
        ),
        O::TradeChanged { trade } => emit(
            world,
            TradeChanged {
                looter,
                trade: *trade,
            },
        ),
        O::TradeClosed { partner, is_made } => emit(
            world,
            TradeClosed {
                looter,
                partner,
                is_made,
            },
        ),
    }
}

/// Tells the game an outcome that a save held.
pub(crate) fn announce_saved(world: &mut World, origin: &Origin, outcome: ExhaustiveOutcome) {
    write_batched_message(world, origin, &outcome);
    announce(world, *world.resource(), origin, outcome);
}

/// Writes the message that [`batch::BatchWriter`] would have, for an outcome that it has not seen.
pub(crate) fn write_batched_message(
    world: &mut World,
    origin: &Origin,
    outcome: &ExhaustiveOutcome,
) {
    if let ExhaustiveOutcome::Granted { reward, source, .. } = outcome {
        world.write_message(Granted::new(origin, reward.clone(), *source, None));
    } else if let ExhaustiveOutcome::KillSettled { level, kind } = *outcome {
        world.write_message(KillSettled::new(origin, level, kind));
    }
}
