//! The first half of telling an outcome: bringing the entities that it changed up to date, so that
//! its event's observers find them so.

use bevy::prelude::*;
use reward_core::{rules::ExhaustiveOutcome, session::Run};

use crate::{
    door,
    looter::roster::Roster,
    mirror, offer,
    origin::{Origin, RequestKind},
    pickup::{self, Pickup, Whereabouts},
    queue::{Job, Queue, SavedTask},
    sharing,
    shop::{SoldBy, wares},
    trade,
};

/// The entities that an outcome's event names, beside the looter and the target of its request.
#[derive(Clone, Debug, Default)]
pub struct Named {
    /// Its pickup, offer or shop.
    pub one: Option<Entity>,
    /// Its wares or doors.
    pub list: Vec<Entity>,
}

impl Named {
    fn one(one: Option<Entity>) -> Self {
        Self { one, ..default() }
    }

    fn list(list: Vec<Entity>) -> Self {
        Self { list, ..default() }
    }
}

/// Mirrors what an outcome has changed. `None` if it has no event, or none now.
#[expect(
    clippy::wildcard_enum_match_arm,
    reason = "most outcomes change only holdings"
)]
pub(super) fn mirror(
    world: &mut World,
    origin: &Origin,
    outcome: &ExhaustiveOutcome,
) -> Option<Named> {
    use ExhaustiveOutcome as O;
    let looter = origin.recipient();
    let target = origin.target;
    let mirror_target = |world: &mut World| target.map(|site| mirror::site(world, site));
    Some(match *outcome {
        O::PickupDropped { ref pickup } => {
            // In a save it has waited for its looter, and another may have collected it meanwhile.
            world.resource::<Run>().pickup(pickup.number)?;
            Named::one(Some(pickup::show(world, Pickup::clone(pickup))))
        }
        O::PickupCollected { number, .. } => Named::one(pickup::unlist(world, number)),
        O::Overflowed { whereabouts, .. } => Named::one(match whereabouts {
            Whereabouts::Ground(number) => pickup::mirror(world, number),
            Whereabouts::Chest => target,
            _ => None,
        }),

        O::ChestOpened { .. } | O::ServiceUsed { .. } => {
            mirror_target(world);
            Named::default()
        }
        O::ShopStocked { .. } => {
            mirror_target(world);
            let stock = target.map(|shop| wares::stock(world, shop));
            Named::list(stock.unwrap_or_default())
        }
        O::Bought { ref ware, .. } => {
            let shop = target.and_then(|ware| world.get::<SoldBy>(ware)).copied();
            target.inspect(|entity| wares::retire(world, *entity));
            wares::mirror_if_surplus(world, ware.shop.key);
            Named::one(shop.map(|shop| shop.0))
        }
        O::Sold { ref shop, .. } => {
            wares::mirror_buy_backs(world, shop.key);
            Named::default()
        }

        O::OfferOpened { offer: ref drawn } => {
            let shown = offer::mirror(world, looter);
            // A despawned looter is told when it returns. Tokens go back to the pool instead, and are
            // drawn and told again then.
            if shown.is_none() && drawn.table().is_some() {
                let tell = SavedTask::Tell(Box::new(outcome.clone()));
                world.resource_mut::<Roster>().hold(Job::new(tell, *origin));
            }
            Named::one(Some(shown?))
        }
        O::OfferClosed { .. } => {
            offer::mirror(world, looter);
            Named::default()
        }

        O::DoorsShown { .. } => Named::list(door::mirror(world)),
        O::DoorRerolled { .. }
        | O::DoorTaken { .. }
        | O::RoomClaimed { .. }
        | O::RoomForfeited { .. } => {
            door::mirror(world);
            Named::default()
        }

        // A member without an entity is told nothing, and claims its shares when it is spawned.
        O::SharesDue {} => {
            origin.looter?;
            sharing::claim_next(world, *origin);
            return None;
        }
        O::BiddingOpened { number, .. } => {
            let pickup = mirror_bidding(world, number)?;
            origin.looter.and(Some(Named::one(Some(pickup))))?
        }
        O::BidPlaced { number, .. } => origin
            .looter
            .and(Some(Named::one(mirror_bidding(world, number))))?,
        O::BiddingClosed { number, winner, .. } => {
            let pickup = mirror_bidding(world, number);
            // Its entity goes once all members are told, so that each can still read where it lay.
            if winner.is_some() {
                let origin = Origin::of(RequestKind::of::<Pickup>());
                let despawn = Job::new(SavedTask::ForgetPickup(number), origin);
                world.resource_mut::<Queue>().push_front(despawn.hurried());
            }
            origin.looter.and(Some(Named::one(pickup)))?
        }
        O::TradeOpened { .. } | O::TradeChanged { .. } | O::TradeClosed { .. } => {
            trade::mirror(world, origin.looter?);
            Named::default()
        }
        _ => Named::default(),
    })
}

fn mirror_bidding(world: &mut World, number: u64) -> Option<Entity> {
    let entity = pickup::mirror(world, number)?;
    sharing::mirror_timer(world, entity);
    Some(entity)
}
