//! The part of announcing that can be done while a batch of requests is still being served.
//!
//! A kill has three outcomes, and looking up the ledger, the messages and the observers for each
//! would cost more than paying it. So [`BatchWriter`] borrows the first two once for the batch. Only
//! outcomes that need the whole world, as for observers, are kept as [`Report`]s for afterwards.

use std::iter::once_with;

use bevy::{ecs::system::SystemParam, prelude::*};
use reward_core::{
    Refusal, Reward, Source,
    rules::{Notice, Outcome},
};

use super::{
    observed::ObservedEvents,
    reports::{Report, Reports},
};
use crate::{
    grant::Granted,
    kill::KillSettled,
    ledger::{Ledger, LedgerEvent, Recorded},
    origin::Origin,
};

/// The reports after which no further request joins a batch.
const MOST_REPORTS: usize = 4_096;

/// Writes a batch's outcomes to the ledger, the messages and the [`Reports`].
#[derive(SystemParam)]
pub(crate) struct BatchWriter<'w> {
    ledger: ResMut<'w, Ledger>,
    granted: MessageWriter<'w, Granted>,
    kill_settled: MessageWriter<'w, KillSettled>,
    recorded: Option<ResMut<'w, Messages<Recorded>>>,
    reports: ResMut<'w, Reports>,
}

impl BatchWriter<'_> {
    /// Records that the request at `origin` was refused.
    pub(crate) fn write_refusal(&mut self, origin: &Origin, refusal: Refusal) {
        self.ledger.refused(origin, &refusal);
        self.reports.extend([Report {
            origin: *origin,
            outcome: Err(refusal),
        }]);
    }

    /// Records the outcomes of the request at `origin`, and returns the first that must still be
    /// [reported](Self::report), as must all after it. A `Granted` or `KillSettled` that nobody
    /// observes is finished once its message is written.
    #[inline]
    #[must_use]
    pub(crate) fn write_outcomes(
        &mut self,
        origin: &Origin,
        outcomes: &[Outcome],
        observed: ObservedEvents,
    ) -> Option<usize> {
        if let Some(recorded) = &mut self.recorded {
            recorded.write_batch(outcomes.iter().map(|outcome| Recorded {
                looter: origin.looter_id,
                outcome: outcome.clone(),
            }));
        }
        // Keep an unobserved outcome too once others are ahead of it: their observers run first,
        // and may register an observer for it.
        let mut first_to_report = (!self.reports.untold().is_empty()).then_some(0);
        for (at, outcome) in outcomes.iter().enumerate() {
            #[expect(
                clippy::wildcard_enum_match_arm,
                reason = "`announce` gets every other outcome"
            )]
            let needs_report = match *outcome {
                Outcome::KillSettled { level, kind, .. } => {
                    self.kill_settled
                        .write(KillSettled::new(origin, level, kind));
                    observed.kill_settled
                }
                Outcome::Granted {
                    reward: Reward::Exp { amount, .. },
                    source: Source::Kill,
                    trace: None,
                    ..
                } => {
                    self.write_payout(origin, move || Reward::exp(amount));
                    observed.granted
                }
                Outcome::Granted {
                    reward: Reward::Currency { id, amount, .. },
                    source: Source::Kill,
                    trace: None,
                    ..
                } => {
                    self.write_payout(origin, move || Reward::currency(id, amount));
                    observed.granted
                }
                Outcome::Granted {
                    ref reward,
                    source,
                    ref trace,
                    ..
                } => {
                    self.ledger.record(origin, outcome);
                    self.granted
                        .write(Granted::new(origin, reward.clone(), source, trace.clone()));
                    observed.granted
                }
                _ => {
                    self.ledger.record(origin, outcome);
                    true
                }
            };
            if needs_report {
                first_to_report.get_or_insert(at);
            }
        }
        first_to_report
    }

    /// Keeps outcomes that are recorded, to be announced after the batch.
    pub(crate) fn report(&mut self, origin: &Origin, outcomes: impl Iterator<Item = Outcome>) {
        self.reports.extend(outcomes.map(|outcome| Report {
            origin: *origin,
            outcome: Ok(outcome),
        }));
    }

    /// Records what the request at `origin` means for other looters, and keeps it to be announced.
    #[inline(never)]
    pub(crate) fn write_notices(
        &mut self,
        origin: &Origin,
        notices: &[Notice],
        observed: ObservedEvents,
    ) {
        for notice in notices {
            let origin = Origin {
                looter: None,
                looter_id: Some(notice.looter),
                ..*origin
            };
            _ = self.write_outcomes(&origin, std::slice::from_ref(&notice.outcome), observed);
            self.report(&origin, std::iter::once(notice.outcome.clone()));
        }
    }

    /// Records a kill's experience or gold. The `reward` is built from its numbers in its place in
    /// the ledger and among the messages, which is quicker than cloning it and moving it there.
    #[inline(always)]
    fn write_payout(&mut self, origin: &Origin, reward: impl Fn() -> Reward + Copy) {
        self.ledger.push(origin, move || LedgerEvent::Granted {
            reward: reward(),
            source: Source::Kill,
            trace: None,
        });
        let granted = move || Granted::new(origin, reward(), Source::Kill, None);
        self.granted.write_batch(once_with(granted));
    }

    /// Whether so much is waiting to be told that the batch should end.
    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.reports.untold().len() >= MOST_REPORTS
    }

    /// Whether the batch opened or closed an offer, which is how tokens leave the pool and return.
    pub(crate) fn may_have_moved_tokens(&self) -> bool {
        self.reports.untold().iter().any(|report| {
            matches!(
                report.outcome,
                Ok(Outcome::OfferOpened { .. } | Outcome::OfferClosed { .. })
            )
        })
    }
}
