//! Does the queue's jobs in their turn.

mod serve;

use bevy::{ecs::world::DeferredWorld, prelude::*};
use reward_core::{
    Refusal,
    session::{Request, Run},
};

use crate::{
    announce, building,
    kill::life,
    ledger::Ledger,
    looter::{
        enrolment,
        roster::{Absence, Roster},
        spawning,
    },
    mirror, network,
    origin::Origin,
    pickup, player,
    queue::{DrainLimit, Job, Queue, SavedTask, Task},
    replica::is_replica,
    run, save,
    session::{self, LooterSet, with_session},
    sharing,
    shop::wares,
    tables,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(serve::plugin);
}

/// Does jobs from the head of the queue for as long as one is due, those that observers queue
/// meanwhile included. Only the queue calls this, and never from within itself.
pub(crate) fn drain(world: &mut World, limit: DrainLimit) {
    while let Some(job) = world.resource::<Queue>().due(limit) {
        let origin = job.origin;
        let is_request = job.task.request().is_some();
        let needs_looter = matches!(job.task, Task::Saved(_)) && !job.task.is_housekeeping();
        if needs_looter && origin.looter.is_some_and(|it| is_replica(world, it)) {
            if let Some(job) = world.resource_mut::<Queue>().pop() {
                network::forward(world, job);
            }
            continue;
        }
        if needs_looter && !find_looter(world, &origin) {
            continue;
        }
        if is_request {
            serve::serve_and_announce(world, limit);
        } else if let Some(job) = world.resource_mut::<Queue>().pop() {
            let origin = job.origin;
            // What housekeeping leads to is no answer, so its depth stays that of the last request.
            if !job.task.is_housekeeping() {
                world.resource_mut::<Queue>().chain.answer(origin.depth);
            }
            if let Err(refusal) = perform(world, job) {
                world.resource_mut::<Ledger>().refused(&origin, &refusal);
                announce::refuse(world, &origin, refusal);
            }
        }
    }
}

/// Points the job at the head to the entity that its looter has by now, and says whether it can go
/// ahead. If that looter is in a loaded save and not spawned yet, the job is set aside for it.
fn find_looter(world: &mut World, origin: &Origin) -> bool {
    let Some(id) = origin.looter_id else {
        return true;
    };
    match enrolment::current_entity(world, origin) {
        Some(entity) if origin.looter == Some(entity) => {}
        Some(entity) => {
            if let Some(origin) = world.resource_mut::<Queue>().first_origin_mut() {
                origin.looter = Some(entity);
            }
        }
        None if world.resource::<Roster>().absence(id) == Some(Absence::Unspawned) => {
            if let Some(job) = world.resource_mut::<Queue>().pop() {
                world.resource_mut::<Roster>().hold(job);
            }
            return false;
        }
        None => {}
    }
    true
}

/// Does a job that is not yet a request to the core's rules.
fn perform(world: &mut World, job: Job) -> Result<(), Refusal> {
    let origin = job.origin;
    let ends_run = match job.task {
        Task::Saved(SavedTask::StartRun(_)) => true,
        Task::Saved(SavedTask::EndRun) => !world.resource::<Run>().is_over(),
        _ => false,
    };
    if ends_run && world.resource::<Roster>().has_unspawned() {
        // The jobs that wait for a looter belong to this run, so they are served without it first.
        let held = world.resource_mut::<Roster>().release_held();
        let mut queue = world.resource_mut::<Queue>();
        queue.push_front(job);
        held.into_iter().rev().for_each(|job| queue.push_front(job));
        return Ok(());
    }
    // A barrier from a save is served as soon as its looters have a `Looter`, which may be before
    // the rest of them is inserted.
    if job.task.is_barrier() && !job.is_restored && !matches!(job.task, Task::Switch(_)) {
        spawning::end(world);
    }
    let task = match job.task {
        Task::Saved(SavedTask::Buy(ref ware)) if world.resource::<Run>().has_ware(ware) => {
            let request = Request::buy(ware.shop.key, ware.slot);
            return serve_next(world, job, request);
        }
        Task::Saved(SavedTask::ServeAtBuilding(ref request)) => {
            let request = Request::clone(request);
            return serve_at_building(world, job, request);
        }
        Task::Saved(task) => task,
        Task::Refuse(refusal) => return Err(refusal),
        Task::Enter => {
            let entity = origin.recipient();
            enrolment::enter(&mut DeferredWorld::from(&mut *world), entity, false);
            world.flush();
            return Ok(());
        }
        Task::Join => {
            join(world, origin);
            return Ok(());
        }
        Task::InsertRole => {
            return (origin.target).map_or(Ok(()), |entity| building::insert_role(world, entity));
        }
        Task::Switch(source) => {
            tables::switch(world, *source);
            return Ok(());
        }
        Task::Try(tables) => {
            tables::trial::try_tables(world, tables);
            return Ok(());
        }
    };
    match task {
        SavedTask::StartRun(seed) => run::start(world, seed, *job.vars.unwrap_or_default()),
        SavedTask::EndRun => run::end(world)?,
        SavedTask::Load => save::load::load_next(world),
        SavedTask::LoadPlayer(player) => player::load(world, *player)?,
        SavedTask::UnloadPlayer(id) => player::unload(world, id, origin)?,
        SavedTask::Leave => leave(world, origin),
        SavedTask::Enter(spawned_with) => enrolment::enter_saved(world, *spawned_with),
        SavedTask::ForgetPickup(number) => pickup::discard(world, number),
        SavedTask::ForgetWare(ware) => wares::discard(world, &origin, &ware),
        SavedTask::Tell(outcome) => announce::announce_saved(world, &origin, *outcome),
        // The ware was sold, or another has taken its slot.
        SavedTask::Buy(_) => return Err(Refusal::AlreadyPaid),
        // Never reached: the first is left in the queue for `serve`, and the second is done above.
        SavedTask::Serve(_) | SavedTask::ServeAtBuilding(_) => {}
    }
    Ok(())
}

/// Puts a job back at the head, now as this request.
#[expect(clippy::unnecessary_wraps, reason = "it is what `perform` returns")]
fn serve_next(world: &mut World, job: Job, request: Request) -> Result<(), Refusal> {
    let job = job.turned_into(SavedTask::Serve(request));
    world.resource_mut::<Queue>().push_front(job);
    Ok(())
}

fn serve_at_building(world: &mut World, job: Job, mut request: Request) -> Result<(), Refusal> {
    let peek = session::peek(world).ok_or(Refusal::NoTables)?;
    let applied = building::apply_role(&peek, &mut request, job.vars());
    if let (Err(_), Some(kill)) = (&applied, request.as_kill()) {
        life::take_back(world, &job.origin, kill);
    }
    applied.and_then(|()| serve_next(world, job, request))
}

/// Brings a looter in line with its account and the tables, and gives it the offer, the trade and the
/// shares of its id.
fn join(world: &mut World, origin: Origin) {
    let Some(looter) = origin.looter else { return };
    with_session(world, LooterSet::One(looter), |session, looters| {
        for looter in looters {
            session.join(*looter);
            session.fill_stores(*looter);
        }
    });
    mirror::looter(world, looter);
    sharing::claim_next(world, origin);
    reopen_offer(world, origin);
}

/// Returns the tokens on offer to a looter that is gone, and has nobody wait for it. If its entity only
/// lost its `Looter`, its offer and its trade go too.
fn leave(world: &mut World, origin: Origin) {
    let Some(id) = origin.looter_id else { return };
    with_session(world, LooterSet::Nobody, |session, _| session.leave(id));
    world.resource_mut::<Roster>().finish_leaving(id);
    let successor = world.resource::<Roster>().entity(id);
    for looter in origin.looter.into_iter().chain(successor) {
        mirror::looter(world, looter);
    }
    if successor.is_none() {
        sharing::step_away_next(world, id);
    }
    reopen_offer(
        world,
        Origin {
            looter: None,
            ..origin
        },
    );
}

/// Has the offer that a looter left behind opened next, if the looter is back.
fn reopen_offer(world: &mut World, origin: Origin) {
    let run = world.resource::<Run>();
    let is_waiting = |id| run.offer(id).is_none() && run.offers_waiting(id) > 0;
    if origin.looter_id.is_some_and(is_waiting)
        && enrolment::current_entity(world, &origin).is_some()
    {
        let rejoin = Job::new(SavedTask::Serve(Request::rejoin()), origin);
        world.resource_mut::<Queue>().push_front(rejoin);
    }
}
