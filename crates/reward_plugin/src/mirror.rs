//! Makes entities show the [`Run`](reward_core::session::Run).
//!
//! The run is the truth about chests, stock, offers, pickups and doors. Their entities are copies
//! for a game to query, and each rule has a `mirror` function that brings its own up to date. This
//! file calls those when more than one rule may be out of date.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use reward_core::{Refusal, RollKey, session::Request};

use crate::{
    chest::{self, Chest},
    disabled::entities_with,
    door,
    looter::roster::Roster,
    offer::{self, Offer, OfferedTo},
    pickup,
    queue::{Queue, SavedTask, Task},
    replica::{Replica, is_replica},
    service::{self, Service},
    sharing,
    shop::{Shop, SoldBy, Ware, wares},
    site::Original,
    trade,
};

/// Mirrors one entity, which may be any of a chest, a shop and a service at once.
pub(crate) fn site(world: &mut World, entity: Entity) {
    if is_replica(world, entity) {
        return;
    }
    chest::mirror(world, entity);
    wares::mirror(world, entity);
    service::mirror(world, entity);
}

/// Mirrors a looter's offer and its trade.
pub(crate) fn looter(world: &mut World, entity: Entity) {
    offer::mirror(world, entity);
    trade::mirror(world, entity);
}

/// Mirrors every chest, shop and service, in the order of their keys.
pub(crate) fn all_sites(world: &mut World) {
    let mut sites = entities_with::<Chest>(world);
    sites.extend(entities_with::<Shop>(world));
    sites.extend(entities_with::<Service>(world));
    sites.sort_by_cached_key(|entity| world.get::<RollKey>(*entity).copied());
    for entity in sites {
        site(world, entity);
    }
}

/// Mirrors everything, after the whole run was replaced by a start, an end, a load or a scene.
pub(crate) fn all(world: &mut World) {
    let looters: Vec<_> = world.resource::<Roster>().entities().collect();
    for entity in looters {
        looter(world, entity);
    }
    all_sites(world);
    for entity in pickup::mirror_all(world) {
        sharing::mirror_timer(world, entity);
    }
    door::mirror(world);
}

/// Refuses the queued requests about the offers, doors, pickups and trades of a run that was just replaced.
/// They name those by number, and the new run has others with the same numbers.
pub(crate) fn refuse_stale_requests(world: &mut World) {
    // The jobs behind the next barrier are seen to in its turn.
    let jobs = world.resource_mut::<Queue>().take_until_barrier();
    for job in jobs.into_iter().rev() {
        let refusal = match job.task.request() {
            Some(
                Request::PickChoice { .. }
                | Request::BanishChoice { .. }
                | Request::SkipOffer { .. }
                | Request::RerollOffer { .. },
            ) => Some(Refusal::OfferClosed),
            Some(Request::RerollDoor { .. } | Request::TakeDoor { .. }) => {
                Some(Refusal::DoorClosed)
            }
            Some(Request::Collect { .. }) => Some(Refusal::AlreadyPaid),
            Some(Request::PlaceBid { .. } | Request::CloseBidding { .. }) => {
                Some(Refusal::BiddingClosed)
            }
            Some(Request::ConfirmTrade { .. }) => Some(Refusal::TradeChanged),
            _ => None,
        };
        let job = match (refusal, &job.task) {
            (Some(refusal), _) => job.turned_into(Task::Refuse(refusal)),
            (None, Task::Saved(SavedTask::ForgetPickup(_))) => continue,
            (None, _) => job,
        };
        world.resource_mut::<Queue>().push_front(job);
    }
}

/// Marks what a scene spawned for an offer, a ware, a pickup or a door. The plugin spawns those from
/// the run, so this entity is one too many.
#[derive(Component)]
pub(crate) struct SceneCopy;

type IsCopy = Or<(
    With<SceneCopy>,
    (With<Ware>, With<SoldBy>, Without<Original>),
    (With<Offer>, With<OfferedTo>, Without<Original>),
    (With<Offer>, Without<OfferedTo>, With<Original>),
)>;

/// Despawns the copies that scenes and clones have made. That cannot be done as they are made, since
/// Bevy goes on inserting their components.
pub(crate) fn despawn_copies(
    copies: Query<Entity, (IsCopy, Without<Replica>, Allow<Disabled>)>,
    mut commands: Commands,
) {
    for copy in &copies {
        commands.entity(copy).try_despawn();
    }
}
