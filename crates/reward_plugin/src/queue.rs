//! The one queue that every request goes through, in call order. So do loads, the start and the end
//! of a run, and what a spawn or a despawn means for the run.
//!
//! Most jobs are urgent: queuing one serves it, and all ahead of it, at the world's next flush.
//! Kills, fight ends and despawned pickups and wares wait for the plugin's systems instead, so that a
//! frame's kills are paid in batches. This file keeps only the order; `driver.rs` does the work.

pub(crate) mod chain;
mod task;

use std::collections::VecDeque;

use bevy::{ecs::world::DeferredWorld, prelude::*};
use reward_core::{Refusal, limit, session::Request};

use self::chain::{Admission, Chain};
pub(crate) use self::task::{Job, SavedTask, Task};
use crate::origin::Origin;

/// How far a drain goes among the jobs that wait. Urgent jobs, and all ahead of them, are always due.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DrainLimit {
    /// No further than the last urgent job.
    Urgent,
    /// Up to the first fight's end, which stays queued.
    FirstFightEnd,
    All,
}

/// How many of the queued jobs are of the two kinds that are asked about.
#[derive(Default)]
struct Tally {
    urgent: usize,
    /// The barriers that the game has asked for. Those from a save are not counted: what the game
    /// spawns after the load was there when they were made.
    barriers: usize,
}

impl Tally {
    #[inline]
    fn add(&mut self, job: &Job) {
        self.urgent += usize::from(!job.waits);
        self.barriers += usize::from(job.task.is_barrier() && !job.is_restored);
    }

    #[inline]
    fn remove(&mut self, job: &Job) {
        self.urgent -= usize::from(!job.waits);
        self.barriers -= usize::from(job.task.is_barrier() && !job.is_restored);
    }
}

#[derive(Resource)]
pub(crate) struct Queue {
    jobs: VecDeque<Job>,
    tally: Tally,
    /// Whether there are tables to serve by. While there are none, only a load can be due.
    pub(crate) open: bool,
    /// Does the jobs that are due. The driver imports every rule, and every rule imports this file,
    /// so the driver is handed in rather than imported.
    drain: fn(&mut World, DrainLimit),
    /// Whether `drain` is running. A job that an observer queues meanwhile is left to that call.
    draining: bool,
    pub(crate) chain: Chain,
    /// Whether a job that is queued now stems from a `DebugRequest`. It becomes [`Origin::debug`].
    pub(crate) debug: bool,
}

impl Queue {
    /// An empty queue, closed until tables have loaded.
    pub(crate) fn new(drain: fn(&mut World, DrainLimit)) -> Self {
        Self {
            jobs: VecDeque::new(),
            tally: Tally::default(),
            open: false,
            drain,
            draining: false,
            chain: Chain::default(),
            debug: false,
        }
    }

    /// Whether a request that is pushed now will have its turn. One that changes anything as it is
    /// made must ask first, so that a refusal leaves no mark.
    #[inline]
    pub(crate) fn admits(&self) -> bool {
        self.chain.admission() == Admission::Accepted
    }

    /// Adds a job at the back.
    pub(crate) fn push(&mut self, mut job: Job) {
        job.origin.depth = self.chain.depth;
        job.origin.debug = self.debug;
        if self.chain.depth > 0 && !job.task.is_housekeeping() {
            match self.chain.admission() {
                Admission::Accepted => self.chain.count(),
                Admission::Dropped => return self.chain.log(job.origin.request),
                Admission::Refused => {
                    job.origin.depth = limit::CHAIN_DEPTH;
                    job = Job::new(Task::Refuse(Refusal::ChainTooDeep), job.origin);
                }
            }
        }
        self.tally.add(&job);
        self.jobs.push_back(job);
    }

    /// As `push`, for jobs that come by the thousand. While the queue need not grow, the job is
    /// built in its place there, which is quicker than moving it.
    #[inline(always)]
    pub(crate) fn push_with(&mut self, make: impl FnOnce() -> Job) {
        if self.chain.depth > 0 || self.jobs.len() == self.jobs.capacity() {
            return self.push(make());
        }
        let mut job = make();
        job.origin.depth = 0;
        job.origin.debug = self.debug;
        self.tally.add(&job);
        self.jobs.push_back(job);
    }

    /// Adds a job at the back, which is urgent only if no other is waiting.
    pub(crate) fn push_unhurried(&mut self, mut job: Job) {
        job.waits = !self.jobs.is_empty();
        self.push(job);
    }

    /// Puts a job at the head.
    pub(crate) fn push_front(&mut self, job: Job) {
        self.tally.add(&job);
        self.jobs.push_front(job);
    }

    /// Puts a loaded save's jobs at the head. If they `wait`, the game has until the plugin's
    /// systems run to spawn their looters.
    pub(crate) fn restore(&mut self, jobs: Vec<Job>, wait: bool) {
        for mut job in jobs.into_iter().rev() {
            job.origin.depth = self.chain.depth.saturating_sub(1);
            job.is_restored = true;
            job.waits |= wait;
            self.push_front(job);
        }
    }

    /// Puts the jobs that were held for a looter at the head. If they `wait`, they do so just as a
    /// loaded save's: a save takes held jobs along, and must not change when they are served.
    pub(crate) fn release(&mut self, jobs: Vec<Job>, wait: bool) {
        for mut job in jobs.into_iter().rev() {
            job.is_restored |= wait;
            job.waits |= wait;
            self.push_front(job);
        }
    }

    /// Ends the wait of a loaded save's jobs, since the game has spawned their looters.
    pub(crate) fn hurry_restored(&mut self) {
        for job in self.jobs.iter_mut().filter(|job| job.is_restored) {
            self.tally.remove(job);
            job.waits = job.task.waits();
            self.tally.add(job);
        }
    }

    /// Every job, from the head.
    pub(crate) fn jobs(&self) -> impl Iterator<Item = &Job> {
        self.jobs.iter()
    }

    /// Whether a [barrier](Task::is_barrier) that the game asked for is still to be served.
    pub(crate) fn has_barrier(&self) -> bool {
        self.tally.barriers > 0
    }

    /// Drops the jobs whose task this holds for.
    pub(crate) fn drop_where(&mut self, is_dropped: impl Fn(&Task) -> bool) {
        self.jobs.retain(|job| {
            let is_dropped = is_dropped(&job.task);
            if is_dropped {
                self.tally.remove(job);
            }
            !is_dropped
        });
    }

    /// Takes out the jobs ahead of the next barrier.
    pub(crate) fn take_until_barrier(&mut self) -> Vec<Job> {
        let ahead = self.jobs().take_while(|job| !job.task.is_barrier()).count();
        (0..ahead).filter_map(|_| self.pop()).collect()
    }

    /// The job at the head, if it is due under this limit.
    #[inline]
    pub(crate) fn due(&self, limit: DrainLimit) -> Option<&Job> {
        let job = self.jobs.front()?;
        if !self.open {
            return matches!(job.task, Task::Saved(SavedTask::Load)).then_some(job);
        }
        let ends_fight = matches!(job.task.request(), Some(Request::EndFight { .. }));
        let due = self.tally.urgent > 0
            || limit == DrainLimit::All
            || (limit == DrainLimit::FirstFightEnd && !ends_fight);
        due.then_some(job)
    }

    /// The jobs that may be served as one batch: the first, which is due, and if that is a kill,
    /// the due kills right behind it, up to `most`. With them comes the chain that counts them.
    ///
    /// Looking them over in one go also brings them into the processor's cache together, where
    /// serving would wait for each.
    pub(crate) fn batch(
        &mut self,
        limit: DrainLimit,
        most: usize,
    ) -> (impl Iterator<Item = &Job>, &mut Chain) {
        let mut urgent = self.tally.urgent;
        let is_due_kill = |job: &&Job| {
            let is_due = urgent > 0 || limit != DrainLimit::Urgent;
            urgent -= usize::from(!job.waits);
            is_due && matches!(job.task.request(), Some(Request::Kill { .. }))
        };
        let kills = self.jobs.iter().take(most).take_while(is_due_kill).count();
        (self.jobs.iter().take(kills.max(1)), &mut self.chain)
    }

    /// The origin of the job at the head.
    pub(crate) fn first_origin_mut(&mut self) -> Option<&mut Origin> {
        self.jobs.front_mut().map(|job| &mut job.origin)
    }

    /// Removes so many jobs from the head without returning them: a job is large, and moving it
    /// slows each kill.
    pub(crate) fn drop_first(&mut self, count: usize) {
        (self.jobs.range(..count)).for_each(|job| self.tally.remove(job));
        self.jobs.drain(..count);
    }

    /// Takes the job at the head out.
    pub(crate) fn pop(&mut self) -> Option<Job> {
        self.jobs.pop_front().inspect(|job| self.tally.remove(job))
    }
}

/// Queues a job from an observer. An urgent one is served when the world next flushes.
pub(crate) fn submit(world: &mut DeferredWorld, job: Job) {
    edit(world, |queue| queue.push(job));
}

/// Changes the queue from an observer, and has any urgent jobs served when the world next flushes.
pub(crate) fn edit(world: &mut DeferredWorld, change: impl FnOnce(&mut Queue)) {
    let queue = world.resource_mut::<Queue>().into_inner();
    change(queue);
    if queue.tally.urgent > 0 && !queue.draining {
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
    queue.chain = Chain::default();
    if queue.jobs.is_empty() {
        // This moves the ring's head to its start, so the next frame uses the same memory.
        queue.jobs.clear();
    }
}
