//! What a looter has no room for.

use serde::{Deserialize, Serialize};

use super::{
    outcome::{Outcome, Traced},
    rule_context::RuleContext,
};
use crate::{
    holdings::{receipts::Lots, room::Applied},
    words::{reward::Reward, source::Source},
};

/// Where the part of a reward that did not fit is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Whereabouts {
    /// In the pickup with this number.
    Ground(u64),
    /// In its chest, which can be opened again.
    Chest,
    /// Nowhere: it passed the `max` of a currency that does not spill.
    Lost,
}

impl RuleContext<'_> {
    /// Grants as much of a reward as there is room for, and returns the rest. The caller must keep
    /// that somewhere, and [report](Self::report_overflow) it.
    pub(crate) fn grant_what_fits(
        &mut self,
        reward: Reward,
        source: Source,
        trace: &Traced,
    ) -> Option<Reward> {
        let Applied {
            given,
            rest,
            lost,
            fault,
        } = self.catalog.apply_within_room(self.looter, reward, source);
        if let Some(given) = given {
            self.report_grant(given, source, trace);
        }
        if let Some(lost) = lost {
            self.report_overflow(lost, source, Whereabouts::Lost);
        }
        if let Some(reason) = fault {
            self.report(Outcome::Refused { reason });
        }
        rest
    }

    /// Grants what there is room for, and leaves the rest on the ground.
    #[inline(never)]
    pub(super) fn grant_or_drop(&mut self, reward: Reward, source: Source, trace: &Traced) {
        if let Some(rest) = self.grant_what_fits(reward, source, trace) {
            let number = self.drop_pickup(rest.clone(), source, trace, Lots::default());
            self.report_overflow(rest, source, Whereabouts::Ground(number));
        }
    }

    pub(crate) fn report_overflow(&mut self, reward: Reward, source: Source, left: Whereabouts) {
        self.report(Outcome::Overflowed {
            reward,
            source,
            left,
        });
    }
}
