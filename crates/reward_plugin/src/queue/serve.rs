//! Lends the world's resources and components to the core's [`Session`].

use bevy::{
    ecs::system::{SystemParam, SystemState},
    prelude::*,
};
use reward_core::{
    Refusal, Tables,
    holdings::{HolderMut, Profile},
    rules::{Outcome, token::TokenPool},
    session::{Request, RewardSettings, Run, Session, Workspace},
};

use super::{Job, Order, Queue, Reach, Task};
use crate::{
    looter::{HoldingMut, Looters},
    outcome::{
        self, Report,
        post::{Audience, Post},
    },
};

/// Kills that follow one another are paid in batches of this many, and then reported in order.
/// One borrow of the world serves them all, and the reports stay in the cache.
const BATCH: usize = 128;

/// Buffers that are reused, so that a warm kill allocates nothing.
#[derive(Resource, Default)]
pub(crate) struct Bench {
    workspace: Workspace,
    reports: Vec<Report>,
}

#[derive(SystemParam)]
struct Parts<'w> {
    tables: Res<'w, Tables>,
    settings: Res<'w, RewardSettings>,
    run: ResMut<'w, Run>,
    pool: ResMut<'w, TokenPool>,
    profile: ResMut<'w, Profile>,
    bench: ResMut<'w, Bench>,
}

impl Parts<'_> {
    /// The session, and the list of reports. It leaves marking the pool as changed to the caller.
    fn open(&mut self) -> (Session<'_>, &mut Vec<Report>) {
        let Bench { workspace, reports } = &mut *self.bench;
        if workspace.settings != *self.settings {
            workspace.settings.clone_from(&self.settings);
        }
        let pool = self.pool.bypass_change_detection();
        (
            Session::new(
                &self.tables,
                &mut self.run,
                pool,
                &mut self.profile,
                workspace,
            ),
            reports,
        )
    }
}

/// Serves the request at the head of the queue, or a batch of kills, and announces the outcomes.
pub(super) fn next(world: &mut World, reach: Reach) {
    if let Err(error) = world.run_system_cached_with(serve_batch, (reach, Audience::of(world))) {
        error!("reward requests wait, since a resource of the plugin was removed: {error}");
        world.resource_mut::<Queue>().open = false;
        return;
    }
    let mut reports = std::mem::take(&mut world.resource_mut::<Bench>().reports);
    let mut depth = None;
    for report in reports.drain(..) {
        if depth.replace(report.origin.depth) != Some(report.origin.depth) {
            world.resource_mut::<Queue>().depth = report.origin.depth + 1;
        }
        outcome::announce(world, report);
    }
    world.resource_mut::<Bench>().reports = reports;
}

fn serve_batch(
    In((reach, audience)): In<(Reach, Audience)>,
    queue: ResMut<Queue>,
    mut parts: Parts,
    mut post: Post,
    mut looters: Query<HoldingMut>,
) {
    let is_kill = |job: &Job| matches!(job.task, Task::Order(Order::Serve(Request::Kill { .. })));
    let (queue, (mut session, reports)) = (queue.into_inner(), parts.open());
    // The last job's looter, whose components are still borrowed.
    let (mut entity, mut looter) = (None, None);
    for _ in 0..BATCH {
        let Some(
            job @ Job {
                task: Task::Order(Order::Serve(request)),
                origin,
                vars,
            },
        ) = queue.jobs.front()
        else {
            break;
        };
        if entity != origin.looter {
            entity = origin.looter;
            looter = entity.and_then(|entity| looters.get_mut(entity).ok());
        }
        let served = match (entity, &mut looter) {
            (Some(_), None) => Err(Refusal::NoLooter),
            (_, looter) => session.serve(looter.as_mut().map(|it| it as _), request, vars),
        };
        match served {
            Ok(outcomes) => post.file(origin, outcomes, audience, reports),
            Err(refusal) => post.file_refusal(origin, refusal, reports),
        }
        let was_kill = is_kill(job);
        queue.advance();
        if !(was_kill && queue.next(reach).is_some_and(is_kill)) {
            break;
        }
    }
    let moves_tokens = |it: &Report| {
        matches!(
            it.outcome,
            Ok(Outcome::OfferOpened { .. } | Outcome::OfferClosed { .. })
        )
    };
    if reports.iter().any(moves_tokens) {
        parts.pool.set_changed();
    }
}

/// Which looters a piece of work is about.
#[derive(Clone, Copy)]
pub(crate) enum Party {
    Nobody,
    One(Entity),
    /// Those with an entity.
    Present,
    /// Also those that were loaded and not spawned yet, and those that were despawned.
    Everyone,
}

/// Runs `work` on the session and a party of looters, sorted by id. `None` without tables.
pub(crate) fn with_session<T>(
    world: &mut World,
    party: Party,
    work: impl FnOnce(&mut Session, &mut [&mut dyn HolderMut]) -> T,
) -> Option<T> {
    let mut state = SystemState::<(Parts, Query<HoldingMut>, ResMut<Looters>)>::new(world);
    let (mut parts, mut query, mut looters) = state.get_mut(world).ok()?;
    let mut present: Vec<_> = match party {
        Party::Nobody => Vec::new(),
        Party::One(entity) => query.get_mut(entity).into_iter().collect(),
        Party::Present | Party::Everyone => query.iter_mut().collect(),
    };
    let mut holders: Vec<&mut dyn HolderMut> = present.iter_mut().map(|it| it as _).collect();
    if matches!(party, Party::Everyone) {
        holders.extend(looters.absent_mut().map(|it| it as &mut dyn HolderMut));
    }
    holders.sort_by_key(|holder| holder.id());
    parts.pool.set_changed();
    Some(work(&mut parts.open().0, &mut holders))
}
