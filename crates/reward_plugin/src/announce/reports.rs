//! The outcomes of a batch that wait for the whole world, and telling them one by one.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use bevy::prelude::*;
use reward_core::{Refusal, rules::Outcome};

use super::{
    announce,
    observed::{EventKeys, ObservedEvents},
    refuse,
};
use crate::{emit::trigger, grant::Granted, looter::enrolment, origin::Origin, queue::Queue};

/// An outcome, or the refusal of a whole request, that is in the ledger and not announced yet.
#[derive(Clone)]
pub(crate) struct Report {
    pub(crate) origin: Origin,
    pub(crate) outcome: Result<Outcome, Refusal>,
}

/// The reports of the batch that was just served, in order. A save that an observer takes holds those
/// that are untold, since their rewards are in the holdings already.
///
/// A clone shares both fields. So [`tell_all`] goes through the list while observers have the world,
/// and does not look this resource up for each report.
#[derive(Resource, Default, Clone)]
pub(crate) struct Reports {
    list: Arc<Vec<Report>>,
    told: Arc<AtomicUsize>,
}

impl Reports {
    #[inline]
    pub(crate) fn untold(&self) -> &[Report] {
        &self.list[self.told.load(Relaxed)..]
    }

    #[inline]
    pub(super) fn extend(&mut self, reports: impl IntoIterator<Item = Report>) {
        Arc::make_mut(&mut self.list).extend(reports);
    }

    fn clear(&mut self) {
        Arc::make_mut(&mut self.list).clear();
        self.told.store(0, Relaxed);
    }
}

/// Announces each report in turn, and forgets them.
pub(crate) fn tell_all(world: &mut World, keys: EventKeys, observed: ObservedEvents) {
    let reports = world.resource::<Reports>().clone();
    let mut depth = None;
    for (told, Report { origin, outcome }) in (1..).zip(reports.list.iter()) {
        reports.told.store(told, Relaxed);
        if depth.replace(origin.depth) != Some(origin.depth) {
            world.resource_mut::<Queue>().chain.answer(origin.depth);
        }
        if (outcome.as_ref()).is_ok_and(|it| keys.is_unheard(world, observed, it)) {
            continue;
        }
        // An earlier outcome's observer may have despawned the looter and spawned it again.
        let looter = enrolment::current_entity(world, origin).or(origin.looter);
        let origin = &Origin { looter, ..*origin };
        match outcome {
            // This is all that `announce` would do with the commonest outcome, which is spared its copies.
            Ok(Outcome::Granted {
                reward,
                source,
                trace,
                ..
            }) if !observed.relayed => {
                let granted = Granted::new(origin, reward.clone(), *source, trace.clone());
                trigger(world, granted);
            }
            Ok(outcome) => announce(world, keys, origin, outcome.clone().into_exhaustive()),
            Err(refusal) => refuse(world, origin, refusal.clone()),
        }
    }
    // While the list is shared, clearing it would copy it first.
    drop(reports);
    world.resource_mut::<Reports>().clear();
}
