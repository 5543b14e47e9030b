//! The one way to pay: check all costs and all room, draw, and only then commit.
//!
//! A rule gets a [`Payment`] first, which can fail and changes nothing. It then does whatever else
//! can fail, and last [`pay`](RuleContext::pay)s and grants, which cannot. Requests are served one
//! at a time, so no coin that was checked is spent in between.

use super::{gear, outcome::Outcome, rule_context::RuleContext};
use crate::{
    holdings::{catalog::Catalog, holder::Holder, store::Stores, trial::Trial},
    words::{refusal::Refusal, reward::Reward, source::Source, subject::Subject},
};

/// Costs that the looter was found to have.
#[derive(Clone)]
#[must_use]
pub(crate) struct Payment {
    costs: Vec<Reward>,
    /// The game's own stores without the costs, if they hold any. The game's code does not run
    /// again as the payment is made, so it cannot then fail.
    stores: Option<Stores>,
}

/// The subject and the amount of each reward, as [`Payment::check`] takes them.
pub(crate) fn amounts(rewards: &[Reward]) -> impl Iterator<Item = (Subject, u64)> {
    rewards.iter().map(|it| (it.subject(), it.quantity()))
}

impl Payment {
    /// The costs as they are held, with their properties.
    pub(crate) fn costs(&self) -> &[Reward] {
        &self.costs
    }

    /// Refuses `costs` that the looter does not have, or `gains` that would then not fit whole.
    pub(crate) fn check(
        catalog: &Catalog,
        looter: &dyn Holder,
        costs: Vec<Reward>,
        gains: impl IntoIterator<Item = (Subject, u64)>,
    ) -> Result<Self, Refusal> {
        let mut trial = Trial::new(catalog, looter);
        let costs = trial.take_all(costs)?;
        let stores = trial.changed_stores();
        (gains.into_iter()).try_for_each(|(subject, amount)| trial.add(subject, amount))?;
        Ok(Self { costs, stores })
    }

    /// As `check`, for a quote, which tells the price to a looter that cannot pay it too.
    pub(crate) fn check_room(
        catalog: &Catalog,
        looter: &dyn Holder,
        costs: &[Reward],
        gains: impl IntoIterator<Item = (Subject, u64)>,
    ) -> Result<(), Refusal> {
        let mut trial = Trial::new(catalog, looter);
        match trial.take_all(costs.to_vec()) {
            Ok(_) => (gains.into_iter()).try_for_each(|(it, amount)| trial.add(it, amount)),
            // The missing costs might free the room, so only a `max` is judged.
            Err(_) => (gains.into_iter())
                .filter(|(subject, _)| costs.iter().all(|cost| cost.subject() != *subject))
                .try_for_each(|(subject, amount)| catalog.check_most(looter, subject, amount)),
        }
    }
}

impl RuleContext<'_> {
    /// [`Payment::check`], for this looter.
    pub(crate) fn check_payment(
        &self,
        costs: impl Into<Vec<Reward>>,
        gains: &[Reward],
    ) -> Result<Payment, Refusal> {
        gains.iter().try_for_each(|gain| self.check_store(gain))?;
        Payment::check(self.catalog, self.looter, costs.into(), amounts(gains))
    }

    /// Takes and reports each cost. One of nothing is not reported.
    pub(crate) fn pay(&mut self, payment: Payment, source: Source) {
        if let Some((after, stores)) = payment.stores.zip(self.looter.stores_mut()) {
            *stores = after;
        }
        for mut cost in payment.costs {
            if cost.amount() == 0 {
                continue;
            }
            if let Reward::Gear { piece } = &mut cost {
                *piece = gear::take_off(piece, self);
            }
            // A rule that moves goods has moved their receipts too. A price is used up, even that
            // of a ware which is only bought back.
            let is_used_up = !source.is_transfer() || matches!(source, Source::BoughtBack(_));
            if self.catalog.keeps_receipts && is_used_up {
                self.looter.history_mut().receipts.take(&cost);
            }
            self.catalog.take(self.looter, &cost);
            self.report(Outcome::Spent { cost, source });
        }
    }

    /// Takes all of these costs, or none.
    pub(crate) fn spend(
        &mut self,
        costs: impl Into<Vec<Reward>>,
        source: Source,
    ) -> Result<(), Refusal> {
        let payment = self.check_payment(costs, &[])?;
        self.pay(payment, source);
        Ok(())
    }
}
