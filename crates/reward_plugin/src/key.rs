//! Numbers the entities that the game gave no [`RollKey`], and finds an entity by its key.
//!
//! A key seeds an entity's rolls, and finds its state in a save. Without one of the game's, the nth
//! monster of a run gets the nth key of the domain `monster`, and likewise for chests, shops,
//! services and buildings. So spawning one more monster does not change what the chests hold.

use std::collections::BTreeMap;

use bevy::{ecs::world::DeferredWorld, platform::collections::HashMap, prelude::*};
use reward_core::{Domain, Id, RollKey};
use serde::{Deserialize, Serialize};

use crate::disabled::entities_with;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<KeyCounters>()
        .init_resource::<KeyOwners>()
        .add_observer(unlist);
}

/// How many keys each domain has handed out in this run.
#[derive(Resource, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(opaque, Resource, Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct KeyCounters(BTreeMap<Id, u64>);

/// The monster, chest, shop, service or building that was last given each key.
#[derive(Resource, Default)]
struct KeyOwners(HashMap<RollKey, Entity>);

/// A component whose entities are numbered by a counter of their own.
pub(crate) trait Keyed: Component {
    /// The counter's name. It goes into every key, so changing it changes every roll.
    const KEY_DOMAIN: &'static str;
}

/// The entity that has this key.
pub(crate) fn owner(world: &World, key: RollKey) -> Option<Entity> {
    let owner = *world.resource::<KeyOwners>().0.get(&key)?;
    // A game may have changed the key in place, which no observer sees.
    (world.get(owner) == Some(&key)).then_some(owner)
}

/// Gives an entity the next key of `domain`, unless it has a key. Lists it under its key, and
/// returns that.
pub(crate) fn settle(world: &mut DeferredWorld, entity: Entity, domain: Id) -> Option<RollKey> {
    let mut key = *world.get::<RollKey>(entity)?;
    if key == RollKey::default() {
        let counters = world.resource_mut::<KeyCounters>().into_inner();
        let next = counters.0.entry(domain).or_default();
        key = RollKey::counted(Domain::new(domain.as_str()), *next);
        *next = next.wrapping_add(1);
        *world.get_mut(entity)? = key;
    }
    let earlier = world.resource_mut::<KeyOwners>().0.insert(key, entity);
    if let Some(other) = earlier.filter(|it| *it != entity && world.get(*it) == Some(&key)) {
        warn!(
            "{entity} has the `RollKey` of {other}, so the two share their rolls and their state; \
             give each its own, as with `RollKey::and`"
        );
    }
    Some(key)
}

fn unlist(discard: On<Discard, RollKey>, keys: Query<&RollKey>, mut owners: ResMut<KeyOwners>) {
    if let Ok(key) = keys.get(discard.entity)
        && owners.0.get(key) == Some(&discard.entity)
    {
        owners.0.remove(key);
    }
}

/// Every key that an entity has, in order.
fn keys_in_use(world: &World) -> Vec<(RollKey, Entity)> {
    let with_key = |entity| Some((*world.get(entity)?, entity));
    let entities = entities_with::<RollKey>(world).into_iter();
    let mut keys: Vec<_> = entities.filter_map(with_key).collect();
    keys.sort_unstable();
    keys
}

/// Starts each counter again for a new run. The entities that are left take the first numbers, in
/// their old order, so the run rolls the same whatever came before it.
pub(crate) fn renumber(world: &mut DeferredWorld) {
    let keys = keys_in_use(world);
    let mut counters = world.resource::<KeyCounters>().clone();
    (world.resource_mut::<KeyOwners>().0).retain(|key, _| key.is_chosen());
    for (name, next) in &mut counters.0 {
        let domain = Domain::new(name.as_str());
        *next = 0;
        for (_, entity) in keys.iter().filter(|it| it.0.number_in(domain).is_some()) {
            let new = RollKey::counted(domain, *next);
            *next += 1;
            world.resource_mut::<KeyOwners>().0.insert(new, *entity);
            if let Some(mut key) = world.get_mut::<RollKey>(*entity) {
                *key = new;
            }
        }
    }
    *world.resource_mut::<KeyCounters>() = counters;
}

/// Takes a save's counters, but never hands out the key of an entity that is still there.
pub(crate) fn restore(world: &mut DeferredWorld, mut saved: KeyCounters) {
    let keys = keys_in_use(world);
    for name in world.resource::<KeyCounters>().0.keys() {
        let domain = Domain::new(name.as_str());
        let highest = keys.iter().filter_map(|it| it.0.number_in(domain)).max();
        let next = saved.0.entry(*name).or_default();
        *next = highest.map_or(*next, |highest| highest.saturating_add(1).max(*next));
    }
    *world.resource_mut::<KeyCounters>() = saved;
}
