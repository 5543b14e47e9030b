//! Makes a looter that is put together by several insertions equal to one from a single bundle.
//!
//! A looter takes over its id's holdings, or its starting currencies, as soon as it has a `Looter`.
//! A scene or a chain of `insert`s brings its `Wallet` only after that, and would overwrite them. So
//! until the plugin's systems next run, such an insertion only amends what the looter was *spawned
//! with*, and its holdings follow from that.

use bevy::{
    ecs::{component::ComponentId, entity::EntityHashMap, world::DeferredWorld},
    prelude::*,
};
use reward_core::Vars;

use super::{
    Curios, Experience, Health, History, Holdings, Inventory, Stats, Wallet, change, forget_play,
    holdings, origin, restore,
};
use crate::queue::{self, Job, Task};

type Parts = (
    Wallet,
    Experience,
    Stats,
    Inventory,
    Curios,
    History,
    Vars,
    Health,
);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Spawning>()
        .add_observer(remember)
        .add_observer(amend);
}

/// What a looter's id held before the looter was spawned.
#[derive(Clone, PartialEq)]
pub(super) enum Past {
    /// Nothing, so all that it is spawned with counts.
    None,
    /// The holdings in a loaded save, so nothing that it is spawned with counts.
    Saved,
    /// Those of a despawned looter, with its health unless it died. Only the variables and stat
    /// bases that it is spawned with count.
    Departed(Option<Health>),
}

/// The looters that have entered the run since the plugin's systems last ran.
#[derive(Resource, Default)]
pub(crate) struct Spawning(EntityHashMap<Spawn>);

/// Holdings take over a kilobyte, so they are boxed: the map moves its entries as it grows.
struct Spawn {
    spawned_with: Box<Holdings>,
    past: Past,
    /// Whether another looter had the id that it was spawned with.
    is_copy: bool,
    /// Its holdings before the insertion that is under way.
    before: Option<Box<Holdings>>,
}

pub(super) fn begin(
    world: &mut DeferredWorld,
    entity: Entity,
    spawned_with: Holdings,
    past: Past,
    is_copy: bool,
) {
    let spawn = Spawn {
        spawned_with: Box::new(spawned_with),
        past,
        is_copy,
        before: None,
    };
    world.resource_mut::<Spawning>().0.insert(entity, spawn);
}

/// Ends the spawning of one looter. Returns what it was spawned with, unless it has played since it
/// began with nothing.
pub(super) fn undo(world: &mut DeferredWorld, entity: Entity) -> Option<Holdings> {
    let spawn = world.resource_mut::<Spawning>().0.remove(&entity)?;
    let has_played = world.get::<History>(entity)?.has_played();
    (spawn.past != Past::None || !has_played).then_some(*spawn.spawned_with)
}

/// Ends the spawning of all looters: from now on, an insertion replaces what they hold.
pub(crate) fn end(world: &mut World) {
    world.resource_mut::<Spawning>().0.clear();
}

/// [`end`], as a system that leaves the world to others.
pub(crate) fn end_with_frame(mut spawning: ResMut<Spawning>) {
    spawning.0.clear();
}

/// Gives the looters that a scene has just spawned in mid-run exactly what it has for them, since it
/// has turned out to hold their run or their profile too.
pub(crate) fn restore_snapshots(world: &mut World) {
    let spawns = world.resource::<Spawning>().0.iter();
    let snapshots: Vec<_> = spawns
        .filter(|(_, it)| it.spawned_with.history.has_joined() && !it.is_copy)
        .map(|(entity, it)| (*entity, Holdings::clone(&it.spawned_with)))
        .collect();
    for (entity, snapshot) in snapshots {
        restore(&mut DeferredWorld::from(&mut *world), entity, snapshot);
    }
}

fn remember(discard: On<Discard, Parts>, mut world: DeferredWorld) {
    let is_despawn = discard.trigger().new_archetype.is_none();
    if !is_despawn && world.resource::<Spawning>().0.contains_key(&discard.entity) {
        let before = holdings(&world, discard.entity).map(Box::new);
        if let Some(spawn) = world.resource_mut::<Spawning>().0.get_mut(&discard.entity) {
            spawn.before = before;
        }
    }
}

fn amend(insert: On<Insert, Parts>, mut world: DeferredWorld) {
    let entity = insert.entity;
    let Some(spawn) = world.resource::<Spawning>().0.get(&entity) else {
        return;
    };
    // A `Health` that is new to the entity replaces nothing, so no `remember` came before it.
    let gains_health = spawn.spawned_with.health.is_none() && world.get::<Health>(entity).is_some();
    if spawn.before.is_none() && !gains_health {
        return;
    }
    let Some(inserted) = holdings(&world, entity) else {
        return;
    };
    let Some(mut spawn) = world.resource_mut::<Spawning>().0.remove(&entity) else {
        return;
    };
    let before = spawn.before.take().map_or_else(
        || {
            let mut before = inserted.clone();
            if spawn.past != Past::Saved {
                before.health = None;
            }
            before
        },
        |before| *before,
    );
    let old = spawn.spawned_with.clone();
    let parts = insert.trigger().components;
    copy_parts(&world, parts, &inserted, &mut spawn.spawned_with);
    spawn.rebuild(&mut world, entity, before, &old);
    let join = Job::new(Task::Join, origin(entity, inserted.id));
    queue::edit(&mut world, |queue| queue.push_front(join));
    world.resource_mut::<Spawning>().0.insert(entity, spawn);
}

impl Spawn {
    /// Sets the entity's holdings, from those `before` an insertion that changed what it was spawned
    /// with from `old`.
    fn rebuild(
        &mut self,
        world: &mut DeferredWorld,
        entity: Entity,
        mut before: Holdings,
        old: &Holdings,
    ) {
        let new = &*self.spawned_with;
        match &self.past {
            Past::Saved => change(world, entity, |looter| before.store_in(looter)),
            Past::Departed(health) => {
                before.health = health.clone().map(|health| before.health.unwrap_or(health));
                change(world, entity, |looter| before.merge_into(looter));
            }
            // A history that has joined is that of a looter in mid-run, whose other components hold
            // its starting currencies and its account already.
            Past::None if new.history.has_joined() && new.history != old.history => {
                restore(world, entity, new.clone());
                if self.is_copy && new.history.has_played() {
                    forget_play(world, entity);
                    self.past = Past::Departed(None);
                }
            }
            Past::None => {
                before.rebase(old, new);
                change(world, entity, |looter| before.store_in(looter));
            }
        }
    }
}

/// Copies the holdings that these components stand for.
fn copy_parts(world: &World, parts: &[ComponentId], from: &Holdings, to: &mut Holdings) {
    macro_rules! copy {
        ($($field:ident: $type:ty),*) => {$(
            if world.component_id::<$type>().is_some_and(|id| parts.contains(&id)) {
                to.$field.clone_from(&from.$field);
            }
        )*};
    }
    copy!(
        wallet: Wallet, experience: Experience, stats: Stats, inventory: Inventory, curios: Curios,
        history: History, vars: Vars, health: Health
    );
}
