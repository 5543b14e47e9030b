//! Loading a save, in its turn among the requests.

use std::collections::{BTreeSet, VecDeque};

use bevy::{ecs::world::DeferredWorld, prelude::*};
use reward_core::{holdings::Profile, rules::token::TokenPool, session::Run};

use super::{LoadSave, ProfileSave, RunSave, SaveLoaded, SavedJob, SavedLoad};
use crate::{
    emit::emit,
    key,
    kill::life,
    looter::{
        enrolment,
        roster::{Absence, Roster},
    },
    mirror,
    origin::{Origin, RequestKind},
    queue::{self, Job, Queue, SavedTask, Task},
    run::RunWasLoaded,
    tables,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WaitingLoads>().add_observer(queue_load);
}

/// What each `Load` in the queue loads, in the same order.
#[derive(Resource, Default)]
pub(super) struct WaitingLoads(pub(super) VecDeque<SavedLoad>);

fn queue_load(event: On<LoadSave>, mut world: DeferredWorld) {
    enrolment::follow_ids_now(&mut world);
    let job = Job::new(SavedTask::Load, Origin::of(RequestKind::of::<LoadSave>()));
    if !world.resource::<Queue>().admits() {
        return queue::submit(&mut world, job);
    }
    let LoadSave { run, profile } = event.clone();
    // Keys and lives are restored now, not in the job's turn. They are read as a request is made,
    // so the entities and requests that come behind this one must get those of the save.
    if let Some(run) = &run {
        key::restore(&mut world, run.keys.clone());
        life::restore(&mut world, &run.monsters);
    }
    let replaces_run = run.is_some();
    (world.resource_mut::<WaitingLoads>().0).push_back(SavedLoad { run, profile });
    queue::edit(&mut world, |queue| {
        // A load needs no tables, so only a request that waits for them holds it up.
        if queue.open || queue.jobs().any(|job| !job.task.is_housekeeping()) {
            return queue.push(job);
        }
        queue.drop_where(|task| replaces_run && matches!(task, Task::Saved(_)));
        queue.push_front(job);
    });
}

/// Serves the first of the loads that wait.
pub(crate) fn load_next(world: &mut World) {
    let load = world.resource_mut::<WaitingLoads>().0.pop_front();
    let SavedLoad { run, profile } = load.unwrap_or_default();
    let loaded = SaveLoaded {
        run: run.is_some(),
        profile: profile.is_some(),
    };
    world.resource_mut::<RunWasLoaded>().0 |= loaded.run;
    if let Some(ProfileSave { mut profile, .. }) = profile {
        // The present run was numbered by the old profile. The new one may have banked a run of
        // that number already, so the run takes its next.
        if !world.resource::<RunWasLoaded>().0 {
            world.resource_mut::<Run>().enroll(&mut profile);
        }
        *world.resource_mut::<Profile>() = profile;
    }
    if let Some(run) = run {
        restore(world, *run);
    }
    tables::adopt(world);
    if loaded.run {
        mirror::all(world);
    }
    emit(world, loaded);
}

/// Replaces the run's resources and looters, and queues its jobs. The caller mirrors the entities.
fn restore(world: &mut World, save: RunSave) {
    let players = players_to_carry_over(world, &save);
    *world.resource_mut::<Run>() = save.run;
    *world.resource_mut::<TokenPool>() = save.pool;
    mirror::refuse_stale_requests(world);

    let leaves = save.queue.iter().filter(|it| it.order == SavedTask::Leave);
    let leaving: BTreeSet<_> = leaves.filter_map(|job| job.looter).collect();
    let mut roster = world.resource_mut::<Roster>();
    roster.forget_absent();
    for holdings in save.departed {
        let absence = match leaving.contains(&holdings.id) {
            true => Absence::Leaving,
            false => Absence::Departed,
        };
        roster.keep(holdings, absence);
    }
    let mut concerned: Vec<_> = save.queue.iter().filter_map(|job| job.looter).collect();
    concerned.extend(save.queue.iter().filter_map(|job| match &job.order {
        SavedTask::Serve(request) => request.other_looter(),
        _ => None,
    }));
    // The start or the end of a run, or another load, concerns every looter.
    if save.queue.iter().any(|job| job.order.is_barrier()) {
        concerned.extend(save.looters.iter().map(|holdings| holdings.id));
    }
    for holdings in save.looters {
        roster.keep(holdings, Absence::Unspawned);
    }
    let wait = concerned.iter().any(|id| roster.entity(*id).is_none());

    let loads = save.queue.iter().filter(|it| it.order == SavedTask::Load);
    let mut saved_loads = save.loads;
    // A damaged save may hold more or fewer than its queue asks for.
    saved_loads.resize_with(loads.count(), default);
    let mut waiting = world.resource_mut::<WaitingLoads>();
    (saved_loads.into_iter().rev()).for_each(|load| waiting.0.push_front(load));

    let jobs = save.queue.into_iter().map(job_of).collect();
    world.resource_mut::<Queue>().restore(jobs, wait);
    enrolment::take_over_saved(world);
    let mut queue = world.resource_mut::<Queue>();
    (players.into_iter().rev()).for_each(|job| queue.push_front(job));
    world.flush();
}

/// The jobs that load once more the present players whom a save lacks, for when it has replaced the run.
fn players_to_carry_over(world: &World, save: &RunSave) -> Vec<Job> {
    let joining = save.queue.iter().filter_map(|job| match &job.order {
        SavedTask::LoadPlayer(player) => Some(player.id()),
        _ => None,
    });
    let in_save: BTreeSet<_> = save.run.players().chain(joining).collect();
    let run = world.resource::<Run>();
    let origin = Origin::of(RequestKind::of::<LoadSave>());
    (run.players().filter(|id| !in_save.contains(id)))
        .filter_map(|id| run.copy_player(id, enrolment::holdings_of(world, id)))
        .map(|player| Job::new(SavedTask::LoadPlayer(Box::new(player)), origin))
        .collect()
}

fn job_of(saved: SavedJob) -> Job {
    let origin = Origin {
        looter_id: saved.looter,
        ..Origin::of(RequestKind::of::<LoadSave>())
    };
    Job::with_vars(saved.order, origin, saved.vars)
}
