//! Numbers the entities that the game gave no [`RollKey`].
//!
//! A key seeds an entity's rolls, and finds its state in a save. Without one of the game's, the nth
//! monster of a run gets the nth key of the domain `monster`, and likewise for chests, shops,
//! services and buildings. So spawning one more monster does not change what the chests hold.

use std::collections::BTreeMap;

use bevy::prelude::*;
use reward_core::{Domain, Id, RollKey};
use serde::{Deserialize, Serialize};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<KeyCounters>();
}

/// How many keys each domain has handed out in this run.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct KeyCounters(BTreeMap<Id, u64>);

/// A component whose entities are numbered by a counter of their own.
pub(crate) trait Keyed: Component {
    /// The counter's name. It goes into every key, so changing it changes every roll.
    const KEY_DOMAIN: &'static str;
}

/// Gives an entity that gains a `C` the next key of `C`'s domain, unless it has a key already.
pub(crate) fn assign<C: Keyed>(
    insert: On<Insert, C>,
    mut keys: Query<&mut RollKey>,
    mut counters: ResMut<KeyCounters>,
    // The domain as an `Id`, kept so that its text is not looked up for each entity.
    mut name: Local<Option<Id>>,
) {
    if let Ok(mut key) = keys.get_mut(insert.entity)
        && *key == RollKey::default()
    {
        let next = counters
            .0
            .entry(*name.get_or_insert_with(|| C::KEY_DOMAIN.into()))
            .or_default();
        *key = RollKey::counted(const { Domain::new(C::KEY_DOMAIN) }, *next);
        *next = next.wrapping_add(1);
    }
}

/// Starts each counter again for a new run. The entities that are left take the first numbers, in
/// their old order, so the run rolls the same whatever came before it.
pub(crate) fn renumber(mut keys: Query<&mut RollKey>, mut counters: ResMut<KeyCounters>) {
    for (name, next) in &mut counters.0 {
        let domain = Domain::new(name.as_str());
        let mut own: Vec<_> = keys
            .iter_mut()
            .filter(|key| key.number_in(domain).is_some())
            .collect();
        own.sort_by_key(|key| **key);
        *next = own.len() as u64;
        for (number, mut key) in (0..).zip(own) {
            *key = RollKey::counted(domain, number);
        }
    }
}

/// Takes a save's counters, but never hands out the key of an entity that is still there.
pub(crate) fn restore(world: &mut World, mut saved: KeyCounters) {
    let mut keys = world.query::<&RollKey>();
    for name in world.resource::<KeyCounters>().0.keys() {
        let domain = Domain::new(name.as_str());
        let highest = keys
            .iter(world)
            .filter_map(|key| key.number_in(domain))
            .max();
        let next = saved.0.entry(*name).or_default();
        *next = highest.map_or(*next, |highest| highest.saturating_add(1).max(*next));
    }
    *world.resource_mut::<KeyCounters>() = saved;
}
