//! What a looter has no room for.

use serde::{Deserialize, Serialize};

use super::{
    outcome::{Outcome, Traced},
    rule_context::RuleContext,
};
use crate::{
    holdings::{receipts::Lots, room::Applied},
    words::{good::Good, refusal::Refusal, reward::Reward, source::Source},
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
    /// Refuses a custom reward that belongs in a store which the looter lacks. Unlike currencies and
    /// items, it has no other place to wait in.
    pub(super) fn check_store(&self, reward: &Reward) -> Result<(), Refusal> {
        let Reward::Custom { id, .. } = *reward else {
            return Ok(());
        };
        let good = Good::Custom(id);
        let is_missing =
            self.store_owns.iter().any(|owns| owns(good)) && !self.looter.stores().owns(good);
        match is_missing && reward.quantity() > 0 {
            true => Err(Refusal::NoRoom(reward.subject())),
            false => Ok(()),
        }
    }

    /// Refuses a reward that granting would leave whole where it is, for want of room.
    pub(super) fn check_some_room(&self, reward: &Reward, source: Source) -> Result<(), Refusal> {
        self.check_store(reward)?;
        self.catalog.check_some_room(self.looter, reward, source)
    }

    /// Grants as much of a reward as there is room for, and returns the rest. The caller must keep
    /// that somewhere, and [report](Self::report_overflow) it.
    pub(crate) fn grant_what_fits(
        &mut self,
        reward: Reward,
        source: Source,
        trace: &Traced,
    ) -> Option<Reward> {
        if self.check_store(&reward).is_err() {
            return Some(reward);
        }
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
        let Some(rest) = self.grant_what_fits(reward, source, trace) else {
            return;
        };
        // An achievement pays once for good, and the ground lasts only as long as the run.
        if matches!(source, Source::Achievement(_)) && self.may_overfill(&rest) {
            let rest = self.catalog.apply(self.looter, rest, source);
            self.report_grant(rest, source, trace);
        } else {
            let number = self.drop_pickup(rest.clone(), source, trace, Lots::default());
            self.report_overflow(rest, source, Whereabouts::Ground(number));
        }
    }

    /// Whether a reward outlives the run, and lacks only a place in the bag.
    fn may_overfill(&self, reward: &Reward) -> bool {
        let most = (self.catalog).check_most(self.looter, reward.subject(), reward.quantity());
        let is_kept = match *reward {
            Reward::Item { id, .. } => self.catalog.items.get(id).is_some_and(|it| it.kept),
            Reward::Gear { .. } => self.catalog.keeps.gear,
            _ => false,
        };
        is_kept && most.is_ok()
    }

    pub(crate) fn report_overflow(
        &mut self,
        reward: Reward,
        source: Source,
        whereabouts: Whereabouts,
    ) {
        self.report(Outcome::Overflowed {
            reward,
            source,
            whereabouts,
        });
    }
}
