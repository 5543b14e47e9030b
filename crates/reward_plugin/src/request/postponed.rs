//! Requests about an entity whose components are not all there until the tables have loaded.
//!
//! A `Building` learns from the tables whether it is a chest. An `OpenChest` that is sent while they
//! load finds no `Chest`, and would be refused. So its entity is read again in its turn instead.

use std::sync::Arc;

use bevy::prelude::*;

use super::{RewardRequest, lookup::Lookup};
use crate::queue::{Job, Queue, Task};

/// Marks an entity that gets further components from the tables. `Building` requires it.
#[derive(Component, Clone, Default)]
pub(crate) struct CompletedByTables;

/// Turns `job` from a refusal into a later attempt, if its entity is still waiting for the tables.
pub(super) fn postpone_if_early(job: &mut Job, request: &impl RewardRequest, world: &World) {
    let origin = job.origin;
    let is_marked = |target| world.get::<CompletedByTables>(target).is_some();
    if matches!(job.task, Task::Refuse(_))
        && origin.target.is_some_and(is_marked)
        && !world.resource::<Queue>().open
    {
        let request = request.clone();
        job.task = Task::Postponed(Arc::new(move |world| {
            request
                .resolve(Lookup::World(world))
                .into_job(origin.request, world)
        }));
    }
}
