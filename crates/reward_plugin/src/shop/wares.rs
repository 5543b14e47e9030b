//! Keeps a shop's ware entities in step with the stock that the run has for it.

use std::collections::BTreeMap;

use bevy::prelude::*;
use reward_core::{RollKey, session::Run};

use super::{Shop, SoldBy, Stock, Ware};
use crate::{
    key,
    origin::{Origin, RequestKind},
    queue::{Job, Queue, SavedTask},
    site::{self, Original},
};

/// A shop's ware entities, in order.
pub(crate) fn stock(world: &World, shop: Entity) -> Vec<Entity> {
    world
        .get::<Stock>(shop)
        .map(|stock| stock.to_vec())
        .unwrap_or_default()
}

/// Makes a shop's ware entities those that the run has in stock for it. A ware that is still in
/// stock keeps its entity, and whatever the game has put on that.
pub(crate) fn mirror(world: &mut World, shop: Entity) {
    let Some(site) = site::find::<Shop>(world, shop) else {
        return;
    };
    let wares = world.resource::<Run>().wares(site.key).unwrap_or_default();
    let mut missing: BTreeMap<_, _> = wares.iter().map(|it| (it.slot, it.clone())).collect();
    let mut shown = BTreeMap::new();
    // From the back, which is where `Stock` removes an entity quickly.
    for entity in stock(world, shop).into_iter().rev() {
        let ware = world.get::<Original>(entity).and(world.get::<Ware>(entity));
        match ware.filter(|ware| missing.get(&ware.slot) == Some(ware)) {
            Some(ware) => {
                missing.remove(&ware.slot);
                shown.insert(ware.slot, entity);
            }
            None => retire(world, entity),
        }
    }
    if missing.is_empty() {
        // A clone of a shop comes with a `Stock` that lists none of its own.
        if let Ok(mut shop) = world.get_entity_mut(shop)
            && shown.is_empty()
        {
            shop.remove::<Stock>();
        }
        return;
    }
    // `Stock` lists wares in the order in which they got their `SoldBy`. Giving it to all of them
    // anew puts a sold ware that a load brings back in its old place.
    for ware in shown.values().rev() {
        if let Ok(mut ware) = world.get_entity_mut(*ware) {
            ware.remove::<SoldBy>();
        }
    }
    for (slot, ware) in missing {
        shown.insert(slot, spawn(world, ware));
    }
    for ware in shown.into_values() {
        if let Ok(mut ware) = world.get_entity_mut(ware) {
            ware.insert(SoldBy(shop));
        }
    }
}

fn spawn(world: &mut World, ware: Ware) -> Entity {
    world.spawn((Name::new("Ware"), ware, Original)).id()
}

/// As `mirror`, after a sale to the shop with this key. That changes only the wares for buying back,
/// which come last, so the others are not compared.
pub(crate) fn mirror_buy_backs(world: &mut World, key: RollKey) {
    let Some(shop) = key::owner(world, key) else {
        return;
    };
    let is_buy_back = |it: &&Entity| world.get::<Ware>(**it).is_some_and(|it| it.is_buy_back);
    let stock = world.get::<Stock>(shop).map_or(&[][..], |stock| stock);
    let shown: Vec<_> = stock
        .iter()
        .rev()
        .take_while(is_buy_back)
        .copied()
        .collect();
    let last_slot = stock
        .last()
        .and_then(|it| Some(world.get::<Ware>(*it)?.slot));
    let wares = world.resource::<Run>().wares(key).unwrap_or_default();
    let is_new = |ware: &&Ware| ware.is_buy_back && Some(ware.slot) > last_slot;
    let new: Vec<_> = wares.iter().rev().take_while(is_new).cloned().collect();
    for entity in shown {
        if (world.get::<Ware>(entity)).is_some_and(|it| !world.resource::<Run>().has_ware(it)) {
            retire(world, entity);
        }
    }
    for ware in new.into_iter().rev() {
        let ware = spawn(world, ware);
        if let Ok(mut ware) = world.get_entity_mut(ware) {
            ware.insert(SoldBy(shop));
        }
    }
}

/// Despawns a ware's entity without discarding the ware.
pub(crate) fn retire(world: &mut World, ware: Entity) {
    if let Ok(mut entity) = world.get_entity_mut(ware) {
        entity.remove::<Original>();
        _ = world.try_despawn(ware);
    }
}

/// Mirrors the shop with this key if it shows more wares than it has. After one ware is gone, that
/// spares the comparing of all the others.
pub(crate) fn mirror_if_surplus(world: &mut World, key: RollKey) {
    let wares = world.resource::<Run>().wares(key).map_or(0, <[_]>::len);
    if let Some(shop) = key::owner(world, key)
        && world.get::<Stock>(shop).is_some_and(|it| it.len() > wares)
    {
        mirror(world, shop);
    }
}

/// Queues the discarding of a ware that the game despawned.
pub(super) fn queue_discard(
    remove: On<Remove, Ware>,
    wares: Query<(&Ware, Option<&SoldBy>), With<Original>>,
    mut queue: ResMut<Queue>,
) {
    if let Ok((ware, shop)) = wares.get(remove.entity) {
        let origin = Origin {
            target: shop.map(|shop| shop.0),
            ..Origin::of(RequestKind::of::<Ware>())
        };
        let task = SavedTask::ForgetWare(Box::new(ware.clone()));
        queue.push(Job::new(task, origin));
    }
}

/// Whether a despawned ware counts as discarded. It does not if its shop has gone too, in whichever
/// order: the game has then only left the place.
pub(crate) fn is_discarded(world: &World, origin: &Origin, ware: &Ware) -> bool {
    let is_from_save = origin.request != RequestKind::of::<Ware>();
    let shop = origin.target.or_else(|| key::owner(world, ware.shop.key));
    is_from_save || shop.is_some_and(|shop| world.get::<Shop>(shop).is_some())
}

/// Takes a ware that the game despawned out of the run.
pub(crate) fn discard(world: &mut World, origin: &Origin, ware: &Ware) {
    if is_discarded(world, origin, ware) {
        world.resource_mut::<Run>().forget_ware(ware);
        mirror_if_surplus(world, ware.shop.key);
    }
}
