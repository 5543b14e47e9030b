//! Makes entities show the [`Run`](reward_core::session::Run).
//!
//! The run is the truth about chests, stock, offers, pickups and doors. Their entities are copies
//! for a game to query, and each rule has a `mirror` function that brings its own up to date. This
//! file calls those when more than one rule may be out of date.

use bevy::prelude::*;
use reward_core::RollKey;

use crate::{
    chest::{self, Chest},
    door,
    looter::Looters,
    offer, pickup,
    service::{self, Service},
    shop::{self, Shop},
};

type IsSite = Or<(With<Chest>, With<Shop>, With<Service>)>;

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(mirror_new_site);
}

/// Shows the state that the run has under a site's key, as when a game spawns an opened chest again
/// after a load. It waits for the flush, since another observer may still give the site its key.
fn mirror_new_site(
    insert: On<Insert, (Chest, Shop, Service, RollKey)>,
    sites: Query<(), IsSite>,
    mut commands: Commands,
) {
    let entity = insert.entity;
    if sites.contains(entity) {
        commands.queue(move |world: &mut World| site(world, entity));
    }
}

/// Mirrors one entity, which may be any of a chest, a shop and a service at once.
fn site(world: &mut World, entity: Entity) {
    chest::mirror(world, entity);
    shop::mirror(world, entity);
    service::mirror(world, entity);
}

/// Mirrors every chest, shop and service.
pub(crate) fn all_sites(world: &mut World) {
    let sites: Vec<_> = world
        .query_filtered::<Entity, IsSite>()
        .iter(world)
        .collect();
    for entity in sites {
        site(world, entity);
    }
}

/// Mirrors the site that a request was about. A request that waited in a save has lost its entity,
/// so then every site is mirrored.
pub(crate) fn site_or_all(world: &mut World, entity: Option<Entity>) {
    match entity {
        Some(entity) => site(world, entity),
        None => all_sites(world),
    }
}

/// Mirrors everything, after the whole run was replaced by a start, an end or a load.
pub(crate) fn all(world: &mut World) {
    let looters: Vec<_> = world
        .resource::<Looters>()
        .present
        .values()
        .copied()
        .collect();
    for looter in looters {
        offer::mirror(world, looter);
    }
    all_sites(world);
    pickup::mirror_all(world);
    door::mirror(world);
}
