//! The one queue that every request goes through, in call order.
//!
//! Most jobs are urgent: queuing one serves it, and all ahead of it, at the world's next flush.
//! Kills, fight ends and despawned pickups wait for the plugin's systems instead, so that a frame's
//! kills are paid in batches. This file keeps only the order; `driver.rs` does the work.
//!
//! An observer of an outcome may make a request, whose outcome may lead to another. A request's
//! depth is the number of requests before it in such a chain. Depth is limited, so that a loop of
//! observers ends in a refusal.

use std::{collections::VecDeque, sync::Arc};

use bevy::{ecs::world::DeferredWorld, prelude::*};
use reward_core::{Refusal, Vars, limit, session::Request};
use serde::{Deserialize, Serialize};

use crate::{origin::Origin, table_source::TableSource};

/// Observers that answer each outcome with two requests would run out of memory long before they
/// reached [`limit::CHAIN_DEPTH`]. So one drain accepts only [`WIDE_CHAIN_REQUESTS`] requests whose
/// depth is [`WIDE_CHAIN_DEPTH`] or more.
const WIDE_CHAIN_DEPTH: u32 = 8;
const WIDE_CHAIN_REQUESTS: u32 = 100_000;

/// The work that a save holds while it waits. The variants' names are part of the save format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Order")]
pub(crate) enum SavedTask {
    /// Have the core's rules serve this request.
    Serve(Request),
    /// Start a run with this seed.
    StartRun(u64),
    EndRun,
    /// Return the tokens that a despawned looter had on offer.
    Leave,
    /// Take the pickup with this number out of the run, since the game despawned it.
    ForgetPickup(u64),
}

/// What a job does in its turn. A save leaves out all but [`Saved`](Self::Saved).
#[derive(Clone)]
pub(crate) enum Task {
    Saved(SavedTask),
    /// Announce that the request failed as it was made.
    Refuse(Refusal),
    /// Make the real job. It is for a request whose entity cannot be read until tables have loaded.
    Postponed(Arc<dyn Fn(&World) -> Job + Send + Sync>),
    /// Give a new looter its starting currencies and what its account holds.
    Join,
    /// Give a building the chest, shop, service or monster that the tables say it is.
    InsertRole,
    /// Change to these tables.
    Switch(Box<TableSource>),
}

impl From<Result<Request, Refusal>> for Task {
    #[inline]
    fn from(request: Result<Request, Refusal>) -> Self {
        request.map_or_else(Self::Refuse, |request| {
            Self::Saved(SavedTask::Serve(request))
        })
    }
}

impl Task {
    /// The request that it hands to the core's rules, if that is its work.
    #[inline]
    pub(crate) fn request(&self) -> Option<&Request> {
        match self {
            Self::Saved(SavedTask::Serve(request)) => Some(request),
            _ => None,
        }
    }

    /// Whether it stays queued until the plugin's systems run, or an urgent job comes behind it.
    #[inline]
    fn waits(&self) -> bool {
        matches!(
            self,
            Self::Saved(
                SavedTask::Serve(Request::Kill { .. } | Request::EndFight { .. })
                    | SavedTask::ForgetPickup(_)
            )
        )
    }

    /// Whether it only keeps the run in step with a spawn or a despawn. Such a job is never refused
    /// for the depth of its chain, since the entity has come or gone either way.
    fn is_housekeeping(&self) -> bool {
        matches!(
            self,
            Self::Join
                | Self::InsertRole
                | Self::Saved(SavedTask::Leave | SavedTask::ForgetPickup(_))
        )
    }
}

/// One place in the queue.
#[derive(Clone)]
pub(crate) struct Job {
    pub(crate) task: Task,
    pub(crate) origin: Origin,
    /// The request's own variables and flags.
    pub(crate) vars: Vars,
}

impl Job {
    /// A job without variables of its own.
    pub(crate) fn new(task: Task, origin: Origin) -> Self {
        Self {
            task,
            origin,
            vars: Vars::new(),
        }
    }
}

/// How far a drain goes among the jobs that wait. Urgent jobs, and all ahead of them, are always due.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DrainLimit {
    /// No further than the last urgent job.
    Urgent,
    /// Up to the first fight's end, which stays queued.
    FirstFightEnd,
    All,
}

#[derive(Resource)]
pub(crate) struct Queue {
    jobs: VecDeque<Job>,
    /// How many of the jobs do not wait.
    urgent: usize,
    /// Whether there are tables to serve by. While there are none, no job is due.
    pub(crate) open: bool,
    /// Does the jobs that are due. The driver imports every rule, and every rule imports this file,
    /// so the driver is handed in rather than imported.
    drain: fn(&mut World, DrainLimit),
    /// Whether `drain` is running. A job that an observer queues meanwhile is left to that call.
    draining: bool,
    /// The [`Origin::depth`] of a job that is queued now: 0, or one more than that of the request
    /// whose outcome is being announced.
    pub(crate) depth: u32,
    /// Whether a job that is queued now stems from a `DebugRequest`. It becomes [`Origin::debug`].
    pub(crate) debug: bool,
    /// How many requests of [`WIDE_CHAIN_DEPTH`] or deeper were queued in this drain.
    deep_requests: u32,
}

impl Queue {
    /// An empty queue, closed until tables have loaded.
    pub(crate) fn new(drain: fn(&mut World, DrainLimit)) -> Self {
        Self {
            jobs: VecDeque::new(),
            urgent: 0,
            open: false,
            drain,
            draining: false,
            depth: 0,
            debug: false,
            deep_requests: 0,
        }
    }

    /// Adds a job at the back, and says whether the caller should start a drain for it.
    #[inline(always)]
    pub(crate) fn push(&mut self, mut job: Job) -> bool {
        job.origin.depth = self.depth;
        job.origin.debug = self.debug;
        if self.depth >= WIDE_CHAIN_DEPTH && !job.task.is_housekeeping() {
            self.deep_requests += 1;
            // This request answers a `ChainTooDeep` refusal. Refusing it in turn could be answered
            // again, for ever, so it is only logged.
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

    /// Puts a job at the head, in place of the postponed one that it was made from.
    pub(crate) fn push_front(&mut self, job: Job) {
        self.urgent += usize::from(!job.task.waits());
        self.jobs.push_front(job);
    }

    /// Every job, from the head.
    pub(crate) fn jobs(&self) -> impl Iterator<Item = &Job> {
        self.jobs.iter()
    }

    /// Whether a run's start or end is still to be served.
    pub(crate) fn has_run_start_or_end(&self) -> bool {
        self.jobs().any(|job| {
            matches!(
                job.task,
                Task::Saved(SavedTask::StartRun(_) | SavedTask::EndRun)
            )
        })
    }

    /// Drops the work that belongs to the run, when a save replaces that run and brings its own.
    pub(crate) fn drop_saved_tasks(&mut self) {
        self.jobs.retain(|job| !matches!(job.task, Task::Saved(_)));
        self.urgent = self.jobs.iter().filter(|job| !job.task.waits()).count();
    }

    /// The job at the head, if it is due under this limit.
    #[inline]
    pub(crate) fn due(&self, limit: DrainLimit) -> Option<&Job> {
        let job = self.jobs.front().filter(|_| self.open)?;
        let ends_fight = matches!(job.task.request(), Some(Request::EndFight { .. }));
        let due = self.urgent > 0
            || limit == DrainLimit::All
            || (limit == DrainLimit::FirstFightEnd && !ends_fight);
        due.then_some(job)
    }

    /// Removes the first job without returning it: a job is large, and moving it slows each kill.
    #[inline]
    pub(crate) fn drop_first(&mut self) {
        self.urgent -= usize::from(self.jobs.front().is_some_and(|job| !job.task.waits()));
        self.jobs.pop_front();
    }

    /// Takes the job at the head out.
    pub(crate) fn pop(&mut self) -> Option<Job> {
        self.jobs.front().cloned().inspect(|_| self.drop_first())
    }
}

/// Queues a job from an observer. An urgent one is served when the world next flushes.
pub(crate) fn submit(world: &mut DeferredWorld, job: Job) {
    if world.resource_mut::<Queue>().push(job) {
        world.commands().queue(drain_urgent);
    }
}

/// The run condition of the systems that drain.
pub(crate) fn has_work(queue: Res<Queue>) -> bool {
    queue.open && !queue.jobs.is_empty()
}

pub(crate) fn drain_urgent(world: &mut World) {
    drain(world, DrainLimit::Urgent);
}

pub(crate) fn drain_to_fight_end(world: &mut World) {
    drain(world, DrainLimit::FirstFightEnd);
}

pub(crate) fn drain_all(world: &mut World) {
    drain(world, DrainLimit::All);
}

/// Has the driver do the jobs that are due, unless it is doing so already further up the stack.
fn drain(world: &mut World, limit: DrainLimit) {
    let mut queue = world.resource_mut::<Queue>();
    if queue.draining {
        return;
    }
    queue.draining = true;
    (queue.drain)(world, limit);

    let mut queue = world.resource_mut::<Queue>();
    queue.draining = false;
    queue.depth = 0;
    queue.deep_requests = 0;
}
