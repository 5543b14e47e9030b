//! The one queue that every request goes through, in call order.

pub(crate) mod serve;

use std::collections::VecDeque;

use bevy::{ecs::world::DeferredWorld, prelude::*};
use reward_core::{Id, Refusal, Vars, limit, session::Request};
use serde::{Deserialize, Serialize};

use self::serve::Bench;
use crate::{
    building,
    ledger::Ledger,
    looter, pickup,
    request::{self, RequestKind},
    run,
    tables::{self, TableSource},
};

/// Observers that answer one outcome with two requests would never reach the limit on depth before
/// memory ran out. So one drain takes only so many requests that are this deep.
const WIDE_CHAIN_DEPTH: u32 = 8;
const WIDE_CHAIN_REQUESTS: u32 = 100_000;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Queue>().init_resource::<Bench>();
}

/// The work that a save can hold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Order {
    Serve(Request),
    StartRun(u64),
    EndRun,
    Leave,
    ForgetPickup(u64),
}

#[derive(Clone, Debug)]
pub(crate) enum Task {
    Order(Order),
    /// A request that failed as it was made. It is told in its turn.
    Refuse(Refusal),
    Join,
    Furnish,
    Switch(Box<TableSource>),
}

impl From<Result<Request, Refusal>> for Task {
    #[inline]
    fn from(request: Result<Request, Refusal>) -> Self {
        request.map_or_else(Self::Refuse, |request| Self::Order(Order::Serve(request)))
    }
}

impl Task {
    /// Whether it waits for the plugin's systems, or for a request that does not.
    #[inline]
    fn waits(&self) -> bool {
        matches!(
            self,
            Self::Order(
                Order::Serve(Request::Kill { .. } | Request::EndFight { .. })
                    | Order::ForgetPickup(_)
            )
        )
    }

    fn is_housekeeping(&self) -> bool {
        matches!(
            self,
            Self::Join | Self::Furnish | Self::Order(Order::Leave | Order::ForgetPickup(_))
        )
    }
}

/// Who asked, and about what.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub(crate) request: RequestKind,
    pub(crate) looter: Option<Entity>,
    pub(crate) id: Option<Id>,
    pub(crate) target: Option<Entity>,
    /// How many requests led to this one through observers.
    pub(crate) depth: u32,
    pub(crate) debug: bool,
}

impl Origin {
    /// The looter of an outcome that has one. Only rolls and refusals come without, and they say so.
    #[inline]
    pub(crate) fn recipient(&self) -> Entity {
        self.looter.unwrap_or(Entity::PLACEHOLDER)
    }

    pub(crate) const fn of(request: RequestKind) -> Self {
        Self {
            request,
            looter: None,
            id: None,
            target: None,
            depth: 0,
            debug: false,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Job {
    pub(crate) task: Task,
    pub(crate) origin: Origin,
    pub(crate) vars: Vars,
}

impl Job {
    pub(crate) fn new(task: Task, origin: Origin) -> Self {
        Self {
            task,
            origin,
            vars: Vars::new(),
        }
    }
}

#[derive(Resource, Default)]
pub(crate) struct Queue {
    jobs: VecDeque<Job>,
    /// How many of the jobs do not wait.
    urgent: usize,
    /// Whether there are tables to serve by.
    pub(crate) open: bool,
    draining: bool,
    /// What a request made now is stamped with.
    pub(crate) depth: u32,
    pub(crate) debug: bool,
    deep_requests: u32,
}

/// How far a drain goes. It always serves the requests that do not wait, and all ahead of them.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Urgent,
    FirstFightEnd,
    All,
}

impl Queue {
    /// Adds a job, and says whether it calls for a drain.
    #[inline(always)]
    pub(crate) fn push(&mut self, mut job: Job) -> bool {
        (job.origin.depth, job.origin.debug) = (self.depth, self.debug);
        if self.depth >= WIDE_CHAIN_DEPTH && !job.task.is_housekeeping() {
            self.deep_requests += 1;
            // The refusal is an outcome too, and an answer to it must not go round for ever.
            if self.depth > limit::CHAIN_DEPTH {
                error!(
                    "dropped `{}`: {}",
                    job.origin.request,
                    Refusal::ChainTooDeep
                );
                return false;
            }
            if self.depth == limit::CHAIN_DEPTH || self.deep_requests > WIDE_CHAIN_REQUESTS {
                job.origin.depth = limit::CHAIN_DEPTH;
                job.task = Task::Refuse(Refusal::ChainTooDeep);
            }
        }
        let urgent = !job.task.waits();
        self.urgent += usize::from(urgent);
        self.jobs.push_back(job);
        urgent && !self.draining
    }

    pub(crate) fn jobs(&self) -> impl Iterator<Item = &Job> {
        self.jobs.iter()
    }

    /// Whether a run's start or end is still to be served.
    pub(crate) fn ends_run(&self) -> bool {
        self.jobs()
            .any(|job| matches!(job.task, Task::Order(Order::StartRun(_) | Order::EndRun)))
    }

    /// Drops the work of a run that a save replaces.
    pub(crate) fn drop_orders(&mut self) {
        self.jobs.retain(|job| !matches!(job.task, Task::Order(_)));
        self.urgent = self.jobs.iter().filter(|job| !job.task.waits()).count();
    }

    #[inline]
    fn next(&self, reach: Reach) -> Option<&Job> {
        let job = self.jobs.front().filter(|_| self.open)?;
        let ends_fight = matches!(
            job.task,
            Task::Order(Order::Serve(Request::EndFight { .. }))
        );
        let due = self.urgent > 0
            || reach == Reach::All
            || (reach == Reach::FirstFightEnd && !ends_fight);
        due.then_some(job)
    }

    /// Drops the job at the head, without moving it out.
    #[inline]
    fn advance(&mut self) {
        self.urgent -= usize::from(self.jobs.front().is_some_and(|job| !job.task.waits()));
        self.jobs.pop_front();
    }

    fn pop(&mut self) -> Option<Job> {
        self.jobs.front().cloned().inspect(|_| self.advance())
    }
}

/// Queues a job from an observer. One that does not wait is served when the world next flushes.
pub(crate) fn submit(world: &mut DeferredWorld, job: Job) {
    if world.resource_mut::<Queue>().push(job) {
        world.commands().queue(serve_urgent);
    }
}

pub(crate) fn has_work(queue: Res<Queue>) -> bool {
    queue.open && !queue.jobs.is_empty()
}

pub(crate) fn serve_urgent(world: &mut World) {
    drain(world, Reach::Urgent);
}

pub(crate) fn settle_kills(world: &mut World) {
    drain(world, Reach::FirstFightEnd);
}

pub(crate) fn level_up(world: &mut World) {
    drain(world, Reach::All);
}

fn drain(world: &mut World, reach: Reach) {
    if std::mem::replace(&mut world.resource_mut::<Queue>().draining, true) {
        return;
    }
    while let Some(job) = world.resource::<Queue>().next(reach) {
        if matches!(job.task, Task::Order(Order::Serve(_))) {
            serve::next(world, reach);
        } else if let Some(job) = world.resource_mut::<Queue>().pop() {
            let origin = job.origin;
            world.resource_mut::<Queue>().depth = origin.depth + 1;
            if let Err(refusal) = perform(world, job) {
                world.resource_mut::<Ledger>().refused(&origin, &refusal);
                request::refuse(world, &origin, refusal);
            }
        }
    }
    let mut queue = world.resource_mut::<Queue>();
    (queue.draining, queue.depth, queue.deep_requests) = (false, 0, 0);
}

fn perform(world: &mut World, Job { task, origin, vars }: Job) -> Result<(), Refusal> {
    match task {
        Task::Refuse(refusal) => return Err(refusal),
        Task::Join => looter::join(world, origin),
        Task::Furnish => origin
            .target
            .map_or(Ok(()), |entity| building::furnish(world, entity))?,
        Task::Switch(source) => tables::switch(world, *source),
        Task::Order(Order::StartRun(seed)) => run::start(world, seed, vars),
        Task::Order(Order::EndRun) => run::end(world)?,
        Task::Order(Order::Leave) => looter::leave(world, origin),
        Task::Order(Order::ForgetPickup(number)) => pickup::discard(world, number),
        // These are served in batches.
        Task::Order(Order::Serve(_)) => {}
    }
    Ok(())
}
