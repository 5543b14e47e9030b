//! Refuses a ware, a service or an exchange that is not worth paying for, before anything is taken.

use std::cell::RefCell;

use super::{
    offer::OfferRules,
    token::{TokenPool, section::TokenRules},
};
use crate::{
    holdings::{catalog::Catalog, holder::Holder},
    loot::{context::Context, node::Loot},
    words::{id::Id, refusal::Refusal, reward::Reward, subject::RewardKind, vars::Vars},
};

/// All that tells whether a reward is worth anything. That of an offer lies in what it could show.
#[derive(Clone, Copy)]
pub(crate) struct Appraiser<'a> {
    pub(crate) catalog: &'a Catalog,
    pub(crate) loot: &'a Loot,
    pub(crate) offers: &'a OfferRules,
    pub(crate) tokens: Option<&'a TokenRules>,
    pub(crate) pool: &'a TokenPool,
}

impl Appraiser<'_> {
    /// Refuses a reward that would have no effect.
    pub(crate) fn check_reward(&self, reward: &Reward, context: &Context) -> Result<(), Refusal> {
        match reward {
            Reward::Offer { table, vars } => {
                let vars = vars.over(context.request.unwrap_or(&Vars::new()));
                self.check_offer(*table, &context.with_vars(&vars))
            }
            // Paying may make room for it, so that is left to the payment's check.
            Reward::Currency { amount: 1.., .. } => Ok(()),
            _ if reward.amount() == 0 => Err(Refusal::NoEffect),
            _ => (self.catalog).check_effect(looter(context)?, reward.subject(), reward.amount()),
        }
    }

    /// Refuses a table of which no roll at all could have an effect, for the first reason found.
    pub(crate) fn check_table(&self, table: Id, context: &Context) -> Result<(), Refusal> {
        let looter = looter(context)?;
        let reason = RefCell::new(None);
        let can_give = self.loot.can_give(table, context, |drop| {
            let effect = match drop.subject.kind {
                RewardKind::Offer => match drop.vars_over(context.request) {
                    Some(vars) => self.check_offer(drop.subject.id, &context.with_vars(&vars)),
                    // What it shows is left to chance.
                    None => Ok(()),
                },
                _ => self.catalog.check_effect(looter, drop.subject, drop.amount),
            };
            let note = |refusal| _ = reason.borrow_mut().get_or_insert(refusal);
            effect.map_err(note).is_ok()
        })?;
        (can_give.then_some(())).ok_or_else(|| reason.into_inner().unwrap_or(Refusal::NoEffect))
    }

    /// Refuses an offer that would be empty, and whose fallback would do nothing either.
    fn check_offer(&self, table: Option<Id>, context: &Context) -> Result<(), Refusal> {
        let looter = looter(context)?;
        let has_choice = match table {
            Some(table) => {
                let banished = &looter.history().banished;
                self.loot.can_offer(table, context, banished, |_| true)?
            }
            None => (self.pool.cells().iter())
                .any(|cell| cell.count > cell.taken && cell.suits(self.catalog, looter)),
        };
        let pays = |fallback| {
            self.loot.can_give(fallback, context, |drop| {
                (self.catalog.check_effect(looter, drop.subject, drop.amount)).is_ok()
            }) == Ok(true)
        };
        let fallback = self.offers.fallback_for(table, self.tokens);
        (has_choice || fallback.is_some_and(pays))
            .then_some(())
            .ok_or(Refusal::NoEffect)
    }
}

fn looter<'a>(context: &Context<'a>) -> Result<&'a dyn Holder, Refusal> {
    context.looter.ok_or(Refusal::NoLooter)
}
