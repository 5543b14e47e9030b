//! What `reward_replicon` needs of the plugin, and the inspector on a client. A game has no use for it, and it may change in any
//! release.
//!
//! On a server, [`serve`] has a client's request served and [`Relayed`] hands out each outcome. On a
//! client, [`Forwarded`] hands out each request, and [`tell`] and [`refuse`] send the events.

use bevy::prelude::*;
use reward_core::{
    Id, Refusal,
    session::{Peek, Request, RunSummary},
};

use crate::{
    announce::{self, refusal::Serving},
    emit::{emit, trigger},
    looter::{Looter, enrolment},
    origin::{Origin, RequestKind},
    queue::{self, Job, Queue, SavedTask, Task},
    request::RewardRequest,
    run::{RunEnded, RunStarted},
    session,
};
pub use crate::{
    announce::{Relayed, entities::Named},
    disabled::unfiltered,
    replica::{Replica, ServerView},
    run::seed::keep_seeds_secret,
    sharing::mirror_timer,
};

/// A request for a [`Replica`] looter, which only its server can serve.
#[derive(Event, Clone, Debug)]
pub struct Forwarded {
    pub request: Request,
    pub asked: Asked,
}

/// Who made a forwarded request, and about what.
#[derive(Clone, Copy, Debug)]
pub struct Asked(Origin);

impl Asked {
    pub fn looter(self) -> Entity {
        self.0.recipient()
    }

    pub fn target(self) -> Option<Entity> {
        self.0.target
    }
}

/// Hands out the request of a job whose looter is a [`Replica`].
pub(crate) fn forward(world: &mut World, job: Job) {
    let request = match job.task {
        Task::Saved(SavedTask::Serve(request)) => request,
        Task::Saved(SavedTask::ServeAtBuilding(request)) => *request,
        Task::Saved(SavedTask::Buy(ware)) => Request::buy(ware.shop.key, ware.slot),
        _ => return,
    };
    world.resource_mut::<Queue>().chain.answer(job.origin.depth);
    let asked = Asked(job.origin);
    trigger(world, Forwarded { request, asked });
}

/// The kind of a request event.
pub fn kind_of<R: RewardRequest>() -> RequestKind {
    RequestKind::of::<R>()
}

/// The entity of the looter with this id.
pub fn looter_with_id(world: &World, id: Id) -> Option<Entity> {
    enrolment::entity_in_run(world, id)
}

/// The state that a looter's prices and odds read: on a client, what its server has sent. `None`
/// without tables, or for an entity that is no looter.
pub fn peek_of(world: &World, looter: Entity) -> Option<Peek<'_>> {
    let id = world.get::<Looter>(looter)?.id();
    Some(ServerView::peek_or(
        world.get(looter),
        session::peek(world)?,
        id,
    ))
}

/// Serves all that waits. It fails while there are no tables, when a client's requests would pile up.
pub fn catch_up(world: &mut World) -> Result<(), Refusal> {
    queue::drain_all(world);
    match world.resource::<Queue>().open {
        true => Ok(()),
        false => Err(Refusal::NoTables),
    }
}

/// Serves a request at once, after [`catch_up`], and says whether it was met.
pub fn serve(world: &mut World, request: impl RewardRequest) -> Result<(), Refusal> {
    world.resource_mut::<Serving>().0 = Some(default());
    trigger(world, request);
    let served = world.resource_mut::<Serving>().0.take();
    served.and_then(|it| it.refusal).map_or(Ok(()), Err)
}

/// Sends the event for an outcome that a server has relayed, with this world's entities.
pub fn tell(world: &mut World, relayed: Relayed) {
    let origin = Origin {
        looter: Some(relayed.looter),
        target: relayed.target,
        ..Origin::of(RequestKind::of::<Relayed>())
    };
    announce::write_batched_message(world, &origin, &relayed.outcome);
    announce::send_event(world, &origin, relayed.outcome, relayed.named);
}

/// Sends the `Refused` of a forwarded request.
pub fn refuse(world: &mut World, asked: Asked, reason: Refusal) {
    announce::refuse(world, &asked.0, reason);
}

/// Sends the `RunStarted` of a server's run, whose seed is a secret.
pub fn tell_run_started(world: &mut World) {
    emit(world, RunStarted { seed: 0 });
}

/// Sends the `RunEnded` of a server's run.
pub fn tell_run_ended(world: &mut World, summaries: Vec<RunSummary>) {
    emit(world, RunEnded { summaries });
}
