//! What chests, shops and services share: their state is in the [`Run`](reward_core::session::Run), by key,
//! and their entities show it.

use bevy::prelude::*;
use reward_core::{Id, RollKey, rules::Site};

use crate::{
    chest::{self, Chest},
    key::{self, Keyed},
    service::{self, Service},
    shop::{self, Shop},
};

type IsSite = Or<(With<Chest>, With<Shop>, With<Service>)>;

/// A component that makes its entity a site.
pub(crate) trait SiteKind: Keyed {
    /// Its id in the tables.
    fn id(&self) -> Id;
}

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(key::assign::<Chest>)
        .add_observer(key::assign::<Shop>)
        .add_observer(key::assign::<Service>)
        .add_observer(regain_state);
}

pub(crate) fn find<C: SiteKind>(world: &World, entity: Entity) -> Option<Site> {
    Some(Site::new(
        *world.get::<RollKey>(entity)?,
        world.get::<C>(entity)?.id(),
    ))
}

fn regain_state(
    insert: On<Insert, (Chest, Shop, Service, RollKey)>,
    sites: Query<(), IsSite>,
    mut commands: Commands,
) {
    let entity = insert.entity;
    if sites.contains(entity) {
        commands.queue(move |world: &mut World| mirror(world, entity));
    }
}

fn mirror(world: &mut World, entity: Entity) {
    chest::mirror(world, entity);
    shop::mirror(world, entity);
    service::mirror(world, entity);
}

pub(crate) fn mirror_all(world: &mut World) {
    let sites: Vec<_> = world
        .query_filtered::<Entity, IsSite>()
        .iter(world)
        .collect();
    sites.into_iter().for_each(|entity| mirror(world, entity));
}

/// A request that came from a save knows its site's key, but not its entity.
pub(crate) fn mirror_or_all(world: &mut World, entity: Option<Entity>) {
    match entity {
        Some(entity) => mirror(world, entity),
        None => mirror_all(world),
    }
}

/// Inserts or removes a marker, unless that would change nothing.
pub(crate) fn mark<M: Component + Default>(world: &mut World, entity: Entity, marked: bool) {
    match world.get_entity_mut(entity) {
        Ok(mut entity) if marked && !entity.contains::<M>() => _ = entity.insert(M::default()),
        Ok(mut entity) if !marked => _ = entity.remove::<M>(),
        _ => {}
    }
}
