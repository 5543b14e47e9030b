//! Has the core serve the requests at the head of the queue, and tells the game what came of them.

use bevy::{ecs::system::SystemParam, prelude::*};
use reward_core::{
    Refusal, RollKey, holdings::HolderMut, limit, rules::kill::Kill, session::Request,
};

use crate::{
    announce::{
        self,
        batch::{BatchWriter, ObservedEvents, Report, Reports},
    },
    disabled::Params,
    key,
    kill::life,
    looter::enrolment,
    mirror,
    origin::Origin,
    queue::{DrainLimit, Queue, chain},
    session::LooterSession,
    site,
    vars::SeenNames,
};

/// The most kills that are paid before any of them is announced. One borrow of the world serves them
/// all, and this many reports still fit in the processor's cache.
const BATCH: usize = 128;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Params<Batch>>();
}

/// All that serving a batch borrows.
#[derive(SystemParam)]
struct Batch<'w, 's> {
    queue: ResMut<'w, Queue>,
    looters: LooterSession<'w, 's>,
    writer: BatchWriter<'w>,
    seen_names: ResMut<'w, SeenNames>,
}

/// What a batch leaves to be done with the whole world, before anything is told.
#[derive(Default)]
struct Aftermath {
    refused_kills: Vec<(Origin, Kill)>,
    /// The site that a request from a save has changed. Such a request names no entity.
    unnamed_site: Option<RollKey>,
}

/// Serves the request at the head of the queue, or a batch of kills, and announces the outcomes.
pub(super) fn serve_and_announce(world: &mut World, limit: DrainLimit) {
    let observed = ObservedEvents::of(world);
    let aftermath = match Params::<Batch>::with(world, |batch| serve(batch, limit, observed)) {
        Ok(aftermath) => aftermath,
        Err(error) => {
            error!("reward requests wait, since a resource of the plugin was removed: {error}");
            world.resource_mut::<Queue>().open = false;
            return;
        }
    };
    for (origin, kill) in &aftermath.refused_kills {
        life::take_back(world, origin, kill);
    }
    if let Some(site) = aftermath.unnamed_site.and_then(|it| key::owner(world, it)) {
        mirror::site(world, site);
    }
    let mut depth = None;
    while let Some(Report {
        mut origin,
        outcome,
    }) = world.resource_mut::<Reports>().pop_front()
    {
        if depth.replace(origin.depth) != Some(origin.depth) {
            world.resource_mut::<Queue>().chain.answer(origin.depth);
        }
        // An earlier outcome's observer may have despawned the looter and spawned it again.
        origin.looter = enrolment::current_entity(world, &origin).or(origin.looter);
        match outcome {
            Ok(outcome) => announce::announce(world, &origin, outcome.into_exhaustive()),
            Err(refusal) => announce::refuse(world, &origin, refusal),
        }
    }
}

/// Has the core serve the request at the head of the queue and, if that is a kill, the kills right
/// behind it. It leaves what is still to be announced in [`Reports`].
fn serve(batch: Batch, limit: DrainLimit, observed: ObservedEvents) -> Aftermath {
    let Batch {
        queue,
        mut looters,
        mut writer,
        mut seen_names,
    } = batch;
    let queue = queue.into_inner();
    let mut session = looters.session.open();
    let mut aftermath = Aftermath::default();
    // Kills in a row mostly pay one looter, so its components stay borrowed from job to job.
    let mut entity = None;
    let mut present = None;
    for position in 0..BATCH {
        let Some(job) = queue.due(limit) else { break };
        let Some(request) = job.task.request() else {
            break;
        };
        if entity != job.origin.looter {
            entity = job.origin.looter;
            present = entity.and_then(|entity| looters.entities.get_mut(entity).ok());
            present = present.filter(|(_, enrolment)| enrolment.is_in_run());
        }
        // The driver has only looked for the looter of the first job.
        let is_kill = matches!(request, Request::Kill { .. });
        if position > 0 && !(is_kill && present.is_some()) {
            break;
        }
        let looter: Option<&mut dyn HolderMut> = match (&mut present, job.origin.looter_id) {
            (Some((holding, _)), _) => Some(holding),
            (None, Some(id)) => {
                let holdings = looters.roster.holdings_mut(id);
                session.join(holdings);
                Some(holdings)
            }
            (None, None) => None,
        };
        seen_names.check(session.peek().tables, &job.vars);
        if let Request::SetVars { vars, .. } = request {
            seen_names.check(session.peek().tables, vars);
        }
        let mut origin = job.origin;
        let served = if origin.depth > 0 && queue.chain.is_used_up() {
            origin.depth = limit::CHAIN_DEPTH;
            Err(Refusal::ChainTooDeep)
        } else {
            session.serve(looter, request, &job.vars)
        };
        match served {
            Ok(outcomes) if is_kill => writer.write_outcomes(&origin, outcomes, observed),
            Ok(outcomes) => {
                if chain::uses_up_something(request) {
                    origin.depth = origin.depth.saturating_sub(1);
                }
                aftermath.unnamed_site = site::key_in(request).filter(|_| origin.target.is_none());
                writer.write_outcomes(&origin, outcomes, observed);
            }
            Err(refusal) => {
                if let Request::Kill { kill, .. } = request {
                    aftermath.refused_kills.push((origin, kill.clone()));
                }
                writer.write_refusal(&origin, refusal);
            }
        }
        let depth = job.origin.depth;
        queue.chain.count_served(depth, session.visits());
        queue.drop_first();
        if !is_kill || writer.is_full() {
            break;
        }
    }
    if writer.may_have_moved_tokens() {
        looters.session.mark_pool_changed();
    }
    aftermath
}
