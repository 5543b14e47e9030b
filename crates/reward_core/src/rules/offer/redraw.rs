//! Serves the requests that draw an open offer again: a reroll, and banishing a choice.

use std::collections::BTreeSet;

use super::{Choice, Offer, offer_handler::OfferHandler};
use crate::{
    rules::{rule_context::RuleContext, token::TokenCell},
    words::{id::Id, refusal::Refusal, reward::Reward, subject::Subject},
};

impl OfferHandler<'_> {
    pub(crate) fn reroll(&mut self, number: u64, cx: &mut RuleContext) -> Result<(), Refusal> {
        self.redraw(number, Some(self.rules.reroll), cx, Self::replace_all)
    }

    /// Excludes a choice's reward from the looter's offers for the run, and draws a replacement.
    pub(crate) fn banish(
        &mut self,
        number: u64,
        at: usize,
        cx: &mut RuleContext,
    ) -> Result<(), Refusal> {
        let subject = self.choice(number, at)?.reward().subject();
        self.redraw(number, self.rules.banish, cx, |handler, offer, cx| {
            handler.replace(offer, subject, cx)
        })
    }

    /// Pays one of a `currency` to have `change` done to the open offer.
    fn redraw(
        &mut self,
        number: u64,
        currency: Option<Id>,
        cx: &mut RuleContext,
        change: impl FnOnce(&mut Self, &mut Offer, &mut RuleContext) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let mut offer = self.open(number)?.clone();
        let cost = currency.map(|id| Reward::currency(id, 1));
        let payment = cx.check_payment(cost.as_slice(), &[])?;
        // The old choices must be put back before the draw, which may still fail. Keep a copy to
        // restore, so that a refusal changes nothing.
        let before = (
            self.pool.clone(),
            cx.shared.clone(),
            cx.looter.history().banished.clone(),
        );
        let changed = change(self, &mut offer, cx);
        if changed.is_err() {
            (*self.pool, *cx.shared, cx.looter.history_mut().banished) = before;
            return changed;
        }
        cx.pay(payment, offer.ticket.source());
        self.show(offer, cx);
        Ok(())
    }

    /// Draws the whole offer again, unless nothing else could show.
    fn replace_all(&mut self, offer: &mut Offer, cx: &mut RuleContext) -> Result<(), Refusal> {
        let old = std::mem::take(&mut offer.choices);
        old.iter().for_each(|it| it.put_back(self.pool, cx.shared));
        let none = BTreeSet::new();
        if !self.can_show_other(offer, &old, &none, cx)? {
            return Err(Refusal::NothingElseToShow);
        }
        let shown = old.iter().filter_map(Choice::subject).collect();
        if !self.rules.reroll_shows_new || !self.can_show_other(offer, &old, &shown, cx)? {
            return self.draw(offer, None, &none, cx);
        }
        self.draw(offer, None, &shown, cx)?;
        // Too few others are left, so old choices may fill the offer up.
        for _ in offer.choices.len()..old.len() {
            self.draw(offer, Some(offer.choices.len()), &none, cx)?;
        }
        Ok(())
    }

    /// Whether the offer could show anything that is not among the `old` choices, nor `avoided`.
    fn can_show_other(
        &self,
        offer: &Offer,
        old: &[Choice],
        avoided: &BTreeSet<Subject>,
        cx: &mut RuleContext,
    ) -> Result<bool, Refusal> {
        let Some(table) = offer.table() else {
            let is_other = |cell: &TokenCell| {
                cell.left() > 0
                    && cell.suits(cx.catalog, cx.looter)
                    && !avoided.contains(&cell.reward.subject())
                    && old.iter().all(|it| it.token != Some(cell.token))
            };
            return Ok(self.pool.cells().iter().any(is_other));
        };
        let excluded = avoided | &cx.looter.history().banished;
        let cx = cx.with_vars(&offer.ticket.vars);
        let rewards = || old.iter().flat_map(|choice| &choice.rewards);
        cx.loot
            .can_offer(table, &cx.roll_context(), &excluded, |drop| {
                !rewards().any(|reward| drop.is_just(reward))
            })
    }

    /// Banishes `subject`, and draws a replacement for each choice that has it.
    fn replace(
        &mut self,
        offer: &mut Offer,
        subject: Subject,
        cx: &mut RuleContext,
    ) -> Result<(), Refusal> {
        cx.looter.history_mut().banished.insert(subject);
        let has_it = |choice: &Choice| choice.subject() == Some(subject);
        while let Some(at) = offer.choices.iter().position(has_it) {
            offer.choices.remove(at).put_back(self.pool, cx.shared);
            self.draw(offer, Some(at), &BTreeSet::new(), cx)?;
        }
        Ok(())
    }
}
