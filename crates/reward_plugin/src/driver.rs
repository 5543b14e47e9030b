//! Does the queue's jobs: has the core serve each request, and announces what came of it.

use bevy::prelude::*;
use reward_core::{Refusal, session::Request};

use crate::{
    announce::{
        self,
        batch::{BatchWriter, ObservedEvents, Report, Reports},
    },
    building,
    ledger::Ledger,
    looter::HoldingMut,
    offer,
    origin::Origin,
    pickup,
    queue::{DrainLimit, Job, Queue, SavedTask, Task},
    run,
    session::{LooterSet, SessionParams, with_session},
    tables,
};

/// The most kills that are paid before any of them is announced. One borrow of the world serves them
/// all, and this many reports still fit in the processor's cache.
const BATCH: usize = 128;

/// Does jobs from the head of the queue for as long as one is due, those that observers queue
/// meanwhile included. Only the queue calls this, and never from within itself.
pub(crate) fn drain(world: &mut World, limit: DrainLimit) {
    while let Some(job) = world.resource::<Queue>().due(limit) {
        if job.task.request().is_some() {
            serve_and_announce(world, limit);
        } else if let Some(job) = world.resource_mut::<Queue>().pop() {
            let origin = job.origin;
            world.resource_mut::<Queue>().depth = origin.depth + 1;
            if let Err(refusal) = perform(world, job) {
                world.resource_mut::<Ledger>().refused(&origin, &refusal);
                announce::refuse(world, &origin, refusal);
            }
        }
    }
}

/// Does a job that is not a request to the core's rules.
fn perform(world: &mut World, Job { task, origin, vars }: Job) -> Result<(), Refusal> {
    match task {
        Task::Refuse(refusal) => return Err(refusal),
        Task::Postponed(make_job) => {
            let job = Job {
                origin,
                ..make_job(world)
            };
            world.resource_mut::<Queue>().push_front(job);
        }
        Task::Join => join(world, origin),
        Task::InsertRole => origin
            .target
            .map_or(Ok(()), |entity| building::insert_role(world, entity))?,
        Task::Switch(source) => tables::switch(world, *source),
        Task::Saved(SavedTask::StartRun(seed)) => run::start(world, seed, vars),
        Task::Saved(SavedTask::EndRun) => run::end(world)?,
        Task::Saved(SavedTask::Leave) => leave(world, origin),
        Task::Saved(SavedTask::ForgetPickup(number)) => pickup::discard(world, number),
        // Never reached: `drain` leaves these in the queue for `serve_batch`.
        Task::Saved(SavedTask::Serve(_)) => {}
    }
    Ok(())
}

/// Serves the request at the head of the queue, or a batch of kills, and announces the outcomes.
fn serve_and_announce(world: &mut World, limit: DrainLimit) {
    let input = (limit, ObservedEvents::of(world));
    if let Err(error) = world.run_system_cached_with(serve_batch, input) {
        error!("reward requests wait, since a resource of the plugin was removed: {error}");
        world.resource_mut::<Queue>().open = false;
        return;
    }
    // Taken out, since announcing needs the whole world, and put back for the sake of its buffer.
    let mut reports = std::mem::take(&mut *world.resource_mut::<Reports>());
    let mut depth = None;
    for Report { origin, outcome } in reports.drain(..) {
        // A request that an observer makes now is one deeper than the request that it answers.
        if depth.replace(origin.depth) != Some(origin.depth) {
            world.resource_mut::<Queue>().depth = origin.depth + 1;
        }
        match outcome {
            Ok(outcome) => announce::announce(world, &origin, outcome),
            Err(refusal) => announce::refuse(world, &origin, refusal),
        }
    }
    *world.resource_mut::<Reports>() = reports;
}

/// Has the core serve the request at the head of the queue and, if that is a kill, the kills right
/// behind it. It leaves what is still to be announced in [`Reports`].
fn serve_batch(
    In((limit, observed)): In<(DrainLimit, ObservedEvents)>,
    queue: ResMut<Queue>,
    mut params: SessionParams,
    mut writer: BatchWriter,
    mut looters: Query<HoldingMut>,
) {
    let queue = queue.into_inner();
    let mut session = params.open();
    // Kills in a row mostly pay one looter, so its components stay borrowed from job to job.
    let mut entity = None;
    let mut looter = None;
    for position in 0..BATCH {
        let Some(job) = queue.due(limit) else { break };
        let Some(request) = job.task.request() else {
            break;
        };
        let is_kill = matches!(request, Request::Kill { .. });
        if position > 0 && !is_kill {
            break;
        }
        if entity != job.origin.looter {
            entity = job.origin.looter;
            looter = entity.and_then(|entity| looters.get_mut(entity).ok());
        }
        let served = match (entity, &mut looter) {
            // The looter was despawned while its request waited.
            (Some(_), None) => Err(Refusal::NoLooter),
            (_, looter) => session.serve(looter.as_mut().map(|it| it as _), request, &job.vars),
        };
        match served {
            Ok(outcomes) => writer.write_outcomes(&job.origin, outcomes, observed),
            Err(refusal) => writer.write_refusal(&job.origin, refusal),
        }
        queue.drop_first();
        if !is_kill {
            break;
        }
    }
    if writer.may_have_moved_tokens() {
        params.mark_pool_changed();
    }
}

/// Brings a newly spawned looter into the run, and shows any offer that the run has open for its id.
fn join(world: &mut World, origin: Origin) {
    let Some(looter) = origin.looter else { return };
    with_session(world, LooterSet::One(looter), |session, looters| {
        looters.iter_mut().for_each(|it| session.join(*it));
    });
    offer::mirror(world, looter);
}

/// Returns the tokens on offer to a looter that is gone. If its entity only lost its `Looter`, the
/// entity of its offer goes too.
fn leave(world: &mut World, origin: Origin) {
    if let Some(id) = origin.looter_id {
        with_session(world, LooterSet::Nobody, |session, _| session.leave(id));
    }
    if let Some(looter) = origin.looter {
        offer::mirror(world, looter);
    }
}
