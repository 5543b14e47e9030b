//! A request about a [`Building`] whose chest, shop or service is not there yet.

use std::{fmt, sync::Arc};

use bevy::prelude::*;

use super::{RewardRequest, asked::Asked, lookup::Lookup};
use crate::{
    building::Building,
    queue::{Job, Origin, Queue, Task},
};

#[derive(Clone)]
pub(crate) struct Postponed(Arc<dyn Fn(&World) -> Asked + Send + Sync>);

impl Postponed {
    /// Takes the place of `job`'s refusal if that is only for want of tables.
    pub(super) fn rescue(job: &mut Job, request: &impl RewardRequest, world: &World) {
        let is_building = |target| world.get::<Building>(target).is_some();
        if matches!(job.task, Task::Refuse(_))
            && job.origin.target.is_some_and(is_building)
            && !world.resource::<Queue>().open
        {
            let request = request.clone();
            job.task = Task::Postponed(Self(Arc::new(move |world| request.resolve(Lookup(world)))));
        }
    }

    pub(crate) fn into_job(self, world: &World, origin: Origin) -> Job {
        let job = self.0(world).into_job(origin.request, world);
        Job { origin, ..job }
    }
}

impl fmt::Debug for Postponed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Postponed")
    }
}
