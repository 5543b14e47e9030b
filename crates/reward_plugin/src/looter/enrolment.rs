//! How an entity becomes a looter of the run, and stops being one.
//!
//! An entity gets its id at once. It *enters* the run, taking over whatever that id holds, at once
//! too, unless a load or the run's start or end is still in the queue. Then it enters in its turn.

use bevy::{
    ecs::{component::ComponentId, entity_disabling::Disabled, world::DeferredWorld},
    prelude::*,
};
use reward_core::{
    Id,
    holdings::{Holdings, Stores},
};

use super::{
    DEFAULT_ID, Looter, change, forget_play, holdings, origin, restore,
    roster::{Absence, Roster},
    spawning::{self, Past},
};
use crate::{
    origin::Origin,
    queue::{self, Job, Queue, SavedTask, Task},
    replica::{Replica, is_replica},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(arrive).add_observer(depart);
}

/// Where an entity stands with the run, and the id that the [`Roster`] lists it under. A game can
/// change or clone a `Looter`, so that component cannot say.
#[derive(Component, Clone, Copy, Default, PartialEq)]
#[component(clone_behavior = Ignore)]
pub(crate) enum Enrolment {
    #[default]
    New,
    /// Its [`Task::Enter`] is in the queue.
    Waiting(Id),
    InRun(Id),
    /// It has lost its `Looter`. The run has kept what it held.
    Left,
}

impl Enrolment {
    #[inline]
    pub(crate) fn is_in_run(self) -> bool {
        matches!(self, Self::InRun(_))
    }
}

/// The game's own stores. A looter's waiting jobs are not hurried until it has them all, since a
/// scene may bring them after the `Looter`.
#[derive(Resource, Default)]
pub(crate) struct StoreComponents(pub(crate) Vec<ComponentId>);

fn has_all_stores(world: &World, entity: Entity) -> bool {
    let stores = world.get_resource::<StoreComponents>();
    let has = |id: &ComponentId| world.get_entity(entity).is_ok_and(|it| it.contains_id(*id));
    stores.is_none_or(|stores| stores.0.iter().all(has))
}

/// Whether a loaded save's jobs need wait for no looter after this one.
pub(crate) fn completes_a_load(world: &World, entity: Entity) -> bool {
    !world.resource::<Roster>().has_unspawned() && has_all_stores(world, entity)
}

fn enrolment(world: &World, entity: Entity) -> Enrolment {
    world.get(entity).copied().unwrap_or_default()
}

fn set_enrolment(world: &mut DeferredWorld, entity: Entity, enrolment: Enrolment) {
    if let Some(mut place) = world.get_mut(entity) {
        *place = enrolment;
    }
}

/// The entity that has the holdings of a request's looter now: the one that the request named, or
/// else its successor with the same id.
#[inline]
pub(crate) fn current_entity(world: &World, origin: &Origin) -> Option<Entity> {
    let is_in_run = |entity: &Entity| enrolment(world, *entity).is_in_run();
    (origin.looter.filter(is_in_run)).or_else(|| entity_in_run(world, origin.looter_id?))
}

/// The entity that has this id, if it has entered the run.
pub(crate) fn entity_in_run(world: &World, id: Id) -> Option<Entity> {
    let entity = world.resource::<Roster>().entity(id);
    entity.filter(|entity| enrolment(world, *entity).is_in_run())
}

/// What the run has under an id, on an entity or off one.
pub(crate) fn holdings_of(world: &World, id: Id) -> Option<Holdings> {
    match entity_in_run(world, id) {
        Some(entity) => holdings(world, entity),
        None => world.resource::<Roster>().holdings(id).cloned(),
    }
}

/// The entities that have entered the run, in the order of their ids.
pub(crate) fn entities_in_run(world: &World) -> Vec<Entity> {
    (world.resource::<Roster>().entities())
        .filter(|entity| enrolment(world, *entity).is_in_run())
        .collect()
}

/// The job that brings a looter in line with the tables again, if it is in the run.
pub(crate) fn join_again(world: &World, entity: Entity) -> Option<Job> {
    match enrolment(world, entity) {
        Enrolment::InRun(id) => Some(Job::new(Task::Join, origin(entity, id))),
        Enrolment::New | Enrolment::Waiting(_) | Enrolment::Left => None,
    }
}

fn arrive(insert: On<Insert, Looter>, mut world: DeferredWorld) {
    if !is_replica(&world, insert.entity) {
        enrol(&mut world, insert.entity);
    }
}

/// Lists an entity under the id in its `Looter`, or the next that is free, and has it enter the run.
fn enrol(world: &mut DeferredWorld, entity: Entity) {
    let Some(wanted) = world.get::<Looter>(entity).map(Looter::id) else {
        return;
    };
    let before = enrolment(world, entity);
    let mut roster = world.resource_mut::<Roster>();
    if let Enrolment::Waiting(old) | Enrolment::InRun(old) = before {
        roster.unlist(old);
    }
    let id = roster.list(wanted, entity);
    if let Some(mut looter) = world.get_mut::<Looter>(entity).filter(|_| id != wanted) {
        looter.id = id;
    }
    if before == Enrolment::InRun(id) {
        return;
    }
    if id != wanted && wanted != DEFAULT_ID {
        warn!("another looter has the id `{wanted}`, so {entity} is `{id}`");
    }
    let is_copy = id != wanted || before == Enrolment::Left;
    match before {
        Enrolment::Waiting(_) => return set_enrolment(world, entity, Enrolment::Waiting(id)),
        Enrolment::InRun(old) if rename(world, entity, old, id) => return,
        _ if is_copy => forget_play(world, entity),
        _ => {}
    }
    set_enrolment(world, entity, Enrolment::Waiting(id));
    match world.resource::<Queue>().has_barrier() {
        true => queue::submit(world, Job::new(Task::Enter, origin(entity, id))),
        false => enter(world, entity, is_copy),
    }
}

/// Gives a looter that is in the run another id, and says whether its holdings go along. They do
/// not if the new id has its own, or if they were only just taken over with the old one.
fn rename(world: &mut DeferredWorld, entity: Entity, old: Id, new: Id) -> bool {
    let spawned_with = spawning::undo(world, entity);
    if spawned_with.is_none() && world.resource::<Roster>().absence(new).is_none() {
        set_enrolment(world, entity, Enrolment::InRun(new));
        queue::edit(world, |queue| {
            queue.push(Job::new(SavedTask::Leave, origin(entity, old)));
            queue.push(Job::new(Task::Join, origin(entity, new)));
        });
        return true;
    }
    leave(world, entity, old);
    match spawned_with {
        Some(spawned_with) => restore(world, entity, spawned_with),
        None => forget_play(world, entity),
    }
    false
}

/// Has a waiting entity take over what a loaded save or a despawned looter left under its id.
pub(crate) fn enter(world: &mut DeferredWorld, entity: Entity, is_copy: bool) {
    let (Enrolment::Waiting(id), Some(spawned_with)) =
        (enrolment(world, entity), holdings(world, entity))
    else {
        return;
    };
    set_enrolment(world, entity, Enrolment::InRun(id));
    let past = take_over(world, entity, id);
    spawning::begin(world, entity, spawned_with, past, is_copy);
}

/// Has a looter that has not played take over what its id holds by now, as if it were spawned anew.
pub(crate) fn enter_again(world: &mut World, entity: Entity, id: Id) {
    let world = &mut DeferredWorld::from(world);
    if let Some(spawned_with) = spawning::undo(world, entity).or_else(|| holdings(world, entity)) {
        let past = take_over(world, entity, id);
        spawning::begin(world, entity, spawned_with, past, false);
    }
}

/// Empties a looter whose holdings have left the run.
pub(crate) fn clear(world: &mut World, entity: Entity) {
    let world = &mut DeferredWorld::from(world);
    spawning::undo(world, entity);
    change(world, entity, |looter| {
        let mut fresh = Holdings::fresh(looter);
        fresh.health = None;
        fresh.store_in(looter);
    });
}

/// Gives an entity what its id holds, and queues its joining and the jobs that waited for it.
fn take_over(world: &mut DeferredWorld, entity: Entity, id: Id) -> Past {
    let absent = world.resource_mut::<Roster>().take(id);
    let is_last = completes_a_load(world, entity);
    let mut held = Vec::new();
    let mut past = Past::None;
    if let Some(absent) = absent {
        held = absent.held;
        if absent.absence == Absence::Unspawned {
            past = Past::Saved;
            restore(world, entity, absent.holdings);
        } else if absent.holdings.history.has_played() {
            // A fresh start would bring the account's holdings into the run a second time.
            let health = absent.holdings.health.clone();
            past = Past::Departed(health.filter(|health| health.current() > 0));
            change(world, entity, |looter| absent.holdings.merge_into(looter));
        }
    }
    let held_jobs_wait = past == Past::Saved || !has_all_stores(world, entity);
    queue::edit(world, |queue| {
        queue.release(held, held_jobs_wait);
        queue.push_front(Job::new(Task::Join, origin(entity, id)));
        if past == Past::Saved && is_last {
            queue.hurry_restored();
        }
    });
    past
}

/// Gives every looter in the run what a save that was just loaded has under its id. One that the
/// save lacks starts afresh.
pub(crate) fn take_over_saved(world: &mut World) {
    for entity in entities_in_run(world) {
        let Some(old) = holdings(world, entity) else {
            continue;
        };
        let world = &mut DeferredWorld::from(&mut *world);
        restore(world, entity, Holdings::fresh(&old));
        if let Some(mut copies) = world.get_mut::<Stores>(entity) {
            *copies = Stores::default();
        }
        take_over(world, entity, old.id);
    }
}

/// Has a looter enter that was still waiting to when the save was taken.
pub(crate) fn enter_saved(world: &mut World, spawned_with: Holdings) {
    let id = spawned_with.id;
    match entity_in_run(world, id) {
        Some(entity) if holdings(world, entity).is_some_and(|it| !it.history.has_played()) => {
            restore(&mut DeferredWorld::from(&mut *world), entity, spawned_with);
            let join = Job::new(Task::Join, origin(entity, id));
            world.resource_mut::<Queue>().push_front(join);
        }
        None if world.resource::<Roster>().absence(id).is_none() => {
            (world.resource_mut::<Roster>()).keep(spawned_with, Absence::Unspawned);
        }
        _ => {}
    }
}

/// Unlists an entity that is despawned or loses its `Looter`. Replacing that does not come here.
fn depart(remove: On<Remove, Looter>, mut world: DeferredWorld) {
    let entity = remove.entity;
    if let Enrolment::Waiting(id) | Enrolment::InRun(id) = enrolment(&world, entity) {
        world.resource_mut::<Roster>().unlist(id);
        leave(&mut world, entity, id);
        set_enrolment(&mut world, entity, Enrolment::Left);
    }
}

/// Keeps what an entity holds under `id`, and queues the return of its tokens. That hurries no
/// waiting kill, so a looter that is spawned again in the same frame is there to be told of it.
fn leave(world: &mut DeferredWorld, entity: Entity, id: Id) {
    spawning::undo(world, entity);
    let is_in_run = enrolment(world, entity).is_in_run();
    if let Some(mut holdings) = holdings(world, entity).filter(|_| is_in_run) {
        holdings.id = id;
        (world.resource_mut::<Roster>()).keep(holdings, Absence::Leaving);
    }
    let job = Job::new(SavedTask::Leave, origin(entity, id));
    queue::edit(world, |queue| queue.push_unhurried(job));
}

/// Notices the ids that the game has changed in place, which no observer sees.
pub(crate) fn follow_ids(
    looters: Query<
        (Entity, &Looter, &Enrolment),
        (Changed<Looter>, Without<Replica>, Allow<Disabled>),
    >,
    mut commands: Commands,
) {
    for (entity, looter, enrolment) in &looters {
        if ![Enrolment::InRun(looter.id), Enrolment::Waiting(looter.id)].contains(enrolment) {
            commands.entity(entity).try_insert(*looter);
        }
    }
}

/// As `follow_ids`, at once, for a request that goes by the ids of all looters.
pub(crate) fn follow_ids_now(world: &mut DeferredWorld) {
    let entities: Vec<_> = world.resource::<Roster>().entities().collect();
    entities.into_iter().for_each(|entity| {
        let id = world.get::<Looter>(entity).map(Looter::id);
        if id.is_some_and(|id| world.resource::<Roster>().entity(id) != Some(entity)) {
            enrol(world, entity);
        }
    });
}
