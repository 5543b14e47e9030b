//! Has the core serve the requests at the head of the queue, and tells the game what came of them.

use bevy::{ecs::system::SystemParam, prelude::*};
use reward_core::{
    Refusal, RollKey, holdings::HolderMut, limit, rules::kill::Kill, session::Request,
};

use crate::{
    announce::{
        batch::BatchWriter,
        observed::{EventKeys, ObservedEvents},
        reports,
    },
    disabled::Params,
    key,
    kill::life,
    looter::roster::Roster,
    mirror,
    origin::Origin,
    place,
    queue::{
        DrainLimit, Queue,
        chain::{self, Chain},
    },
    session::LooterSession,
    site,
    store::StoreKinds,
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
    /// A site that has changed, and that no outcome will mirror. A request from a save names no
    /// entity, and a chest reports no second opening.
    site: Option<RollKey>,
}

/// What is looked up in the whole world before a batch borrows its parts.
#[derive(Clone, Copy)]
struct Setting {
    limit: DrainLimit,
    observed: ObservedEvents,
    /// Where the looter of the first job is.
    position: Vec3,
    /// Whether the batch must keep to that looter, since only its own stores were lent.
    is_for_one_looter: bool,
}

/// Serves the request at the head of the queue, or a batch of kills, and announces the outcomes.
pub(super) fn serve_and_announce(world: &mut World, limit: DrainLimit) {
    let Some(job) = world.resource::<Queue>().due(limit) else {
        return;
    };
    let looter = job.origin.looter;
    let other = job.task.request().and_then(Request::other_looter);
    let other_entity = other.and_then(|id| world.resource::<Roster>().entity(id));
    let stores = StoreKinds::of(world);
    let keys = *world.resource::<EventKeys>();
    let setting = Setting {
        limit,
        observed: keys.observed(world),
        position: looter.map_or(Vec3::ZERO, |looter| place::position(world, looter)),
        is_for_one_looter: stores.is_some(),
    };
    let serve = |world: &mut World| {
        Params::<Batch>::with(world, |batch| match other {
            Some(_) => serve_pair(batch, setting, other_entity),
            None => serve(batch, setting),
        })
    };
    let served = match stores {
        Some(stores) => {
            let looters: Vec<_> = looter.into_iter().chain(other_entity).collect();
            stores.lend(world, &looters, serve)
        }
        None => serve(world),
    };
    let aftermath = match served {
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
    if let Some(site) = aftermath.site.and_then(|it| key::owner(world, it)) {
        mirror::site(world, site);
    }
    reports::tell_all(world, keys, setting.observed);
}

/// Has the core serve the request at the head of the queue and, if that is a kill, the kills right
/// behind it. It leaves what is still to be announced in [`reports::Reports`].
fn serve(batch: Batch, setting: Setting) -> Aftermath {
    let Setting {
        limit, observed, ..
    } = setting;
    let Batch {
        queue,
        mut looters,
        mut writer,
        mut seen_names,
    } = batch;
    let queue = queue.into_inner();
    let mut session = looters.session.open();
    session.set_position(setting.position.into());
    let mut aftermath = Aftermath::default();
    // Kills in a row mostly pay one looter, so its components stay borrowed from job to job.
    let mut entity = None;
    let mut present = None;
    let mut jobs_done = 0;
    let (jobs, chain) = queue.batch(limit, BATCH);
    for job in jobs {
        let Some(request) = job.task.request() else {
            break;
        };
        if entity != job.origin.looter {
            if jobs_done > 0 && setting.is_for_one_looter {
                break;
            }
            entity = job.origin.looter;
            present = entity.and_then(|entity| looters.entities.get_mut(entity).ok());
            present = present.filter(|(_, enrolment)| enrolment.is_in_run());
        }
        // The driver has only looked for the looter of the first job.
        if jobs_done > 0 && present.is_none() {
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
        seen_names.check(session.peek().tables, job.vars());
        if let Request::SetVars { vars, .. } = request {
            seen_names.check(session.peek().tables, vars);
        }
        let mut origin = job.origin;
        let served = match check_chain(chain, &mut origin) {
            Ok(()) => session.serve(looter, request, job.vars()),
            Err(refusal) => Err(refusal),
        };
        match served {
            Ok(outcomes) => {
                if !matches!(request, Request::Kill { .. }) {
                    if chain::uses_up_something(request) {
                        origin.depth = origin.depth.saturating_sub(1);
                    }
                    let is_chest = matches!(request, Request::OpenChest { .. });
                    aftermath.site =
                        site::key_in(request).filter(|_| origin.target.is_none() || is_chest);
                }
                if let Some(first) = writer.write_outcomes(&origin, outcomes, observed) {
                    writer.report(&origin, session.take_outcomes(first));
                }
                if !session.notices().is_empty() {
                    writer.write_notices(&origin, session.notices(), observed);
                }
            }
            Err(refusal) => {
                if let Some(kill) = request.as_kill() {
                    aftermath.refused_kills.push((origin, kill.clone()));
                }
                writer.write_refusal(&origin, refusal);
            }
        }
        chain.count_served(job.origin.depth, session.visits());
        jobs_done += 1;
        if writer.is_full() {
            break;
        }
    }
    queue.drop_first(jobs_done);
    if writer.may_have_moved_tokens() {
        looters.session.mark_pool_changed();
    }
    aftermath
}

/// Refuses an observer's request once such requests have done all the work that they may.
#[inline]
fn check_chain(chain: &Chain, origin: &mut Origin) -> Result<(), Refusal> {
    if origin.depth > 0 && chain.is_used_up() {
        origin.depth = limit::CHAIN_DEPTH;
        return Err(Refusal::ChainTooDeep);
    }
    Ok(())
}

/// As `serve`, for a gift or a trade's confirmation, whose `other` looter must be spawned by its turn.
fn serve_pair(batch: Batch, setting: Setting, other: Option<Entity>) -> Aftermath {
    let Batch {
        mut queue,
        mut looters,
        mut writer,
        ..
    } = batch;
    let job = queue.pop();
    let Some((job, request)) = (job.as_ref()).and_then(|job| Some((job, job.task.request()?)))
    else {
        return Aftermath::default();
    };
    let mut origin = job.origin;
    let mut session = looters.session.open();
    session.set_position(setting.position.into());
    let is_in_run = |it: &Entity| looters.entities.get(*it).is_ok_and(|it| it.1.is_in_run());
    let pair = (origin.looter.filter(is_in_run), other.filter(is_in_run));
    let served =
        check_chain(&queue.chain, &mut origin).and_then(|()| match (pair, origin.looter_id) {
            ((Some(looter), Some(other)), _) => {
                // This fails only if the two are one.
                let both = looters.entities.get_many_mut([looter, other]);
                let [mut looter, mut other] = both.or(Err(Refusal::NoEffect))?;
                session.serve_pair(&mut looter.0, &mut other.0, request)
            }
            ((None, Some(other)), Some(id)) => {
                let mut other = looters.entities.get_mut(other).or(Err(Refusal::NoLooter))?;
                let looter = looters.roster.holdings_mut(id);
                session.join(looter);
                session.serve_pair(looter, &mut other.0, request)
            }
            _ => Err(Refusal::NoLooter),
        });
    queue.chain.count_served(job.origin.depth, session.visits());
    match served {
        Ok(outcomes) => {
            let to_other = Origin {
                looter: other,
                looter_id: request.other_looter(),
                target: origin.looter,
                ..origin
            };
            origin.target = other;
            for (origin, outcomes) in [(origin, outcomes.looter), (to_other, outcomes.other)] {
                if let Some(first) = writer.write_outcomes(&origin, &outcomes, setting.observed) {
                    writer.report(&origin, outcomes.into_iter().skip(first));
                }
            }
            writer.write_notices(&origin, session.notices(), setting.observed);
        }
        Err(refusal) => writer.write_refusal(&origin, refusal),
    }
    if writer.may_have_moved_tokens() {
        looters.session.mark_pool_changed();
    }
    Aftermath::default()
}
