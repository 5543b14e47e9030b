//! The part of reporting that needs no access to the whole world.
//!
//! A kill has three outcomes, and looking the ledger, the messages and the observers up for each
//! would cost more than paying it. So a batch looks them up once.

use std::iter::once_with;

use bevy::{ecs::system::SystemParam, prelude::*};
use reward_core::{Refusal, rules::Outcome};

use super::Report;
use crate::{grant::Granted, kill::KillSettled, ledger::Ledger, queue::Origin};

/// Which of a kill's outcomes have observers.
#[derive(Clone, Copy)]
pub(crate) struct Audience {
    granted: bool,
    settled: bool,
}

impl Audience {
    pub(crate) fn of(world: &World) -> Self {
        let listens = |key: Option<_>| {
            key.and_then(|key| world.observers().try_get_observers(key))
                .is_some()
        };
        Self {
            granted: listens(world.event_key::<Granted>()),
            settled: listens(world.event_key::<KillSettled>()),
        }
    }
}

#[derive(SystemParam)]
pub(crate) struct Post<'w> {
    ledger: ResMut<'w, Ledger>,
    granted: MessageWriter<'w, Granted>,
    settled: MessageWriter<'w, KillSettled>,
}

impl Post<'_> {
    pub(crate) fn file_refusal(
        &mut self,
        origin: &Origin,
        refusal: Refusal,
        reports: &mut Vec<Report>,
    ) {
        self.ledger.refused(origin, &refusal);
        reports.push(Report {
            origin: *origin,
            outcome: Err(refusal),
        });
    }

    /// Records a request's outcomes, and adds to `reports` those that something is left to do for.
    #[inline]
    pub(crate) fn file(
        &mut self,
        origin: &Origin,
        outcomes: &[Outcome],
        audience: Audience,
        reports: &mut Vec<Report>,
    ) {
        for outcome in outcomes {
            self.ledger.record(origin, outcome);
            let is_observed = match outcome {
                Outcome::Granted {
                    reward,
                    source,
                    trace,
                    ..
                } => {
                    let granted = || Granted::new(origin, reward.clone(), *source, trace.clone());
                    self.granted.write_batch(once_with(granted));
                    audience.granted
                }
                Outcome::KillSettled { level, kind, .. } => {
                    self.settled.write(KillSettled::new(origin, *level, *kind));
                    audience.settled
                }
                _ => true,
            };
            // The observer of an earlier report may still add one for this.
            if is_observed || !reports.is_empty() {
                reports.push(Report {
                    origin: *origin,
                    outcome: Ok(outcome.clone()),
                });
            }
        }
    }
}
