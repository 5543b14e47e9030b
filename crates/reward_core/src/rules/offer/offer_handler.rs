//! Opens a looter's queued offers, and draws their choices, and serves a pick or a skip.
//!
//! A choice reserves its token, or its uses of limits and caps, while it is on offer. Every choice
//! that leaves an offer without being picked must be put back.

use std::collections::BTreeSet;

use super::{Choice, Offer, OfferHeader, OfferQueue, OfferRules};
use crate::{
    loot::{
        context::{Shared, Slot},
        trace::Step,
    },
    rules::{
        outcome::Outcome,
        rule_context::{GrantedOffer, RuleContext},
        token::{TokenCell, TokenPool, section::TokenRules},
    },
    words::{
        refusal::Refusal,
        reward::Reward,
        stream::{Domain, Stream},
        subject::Subject,
    },
};

const OFFER: Domain = Domain::new("offer");

/// Serves one looter's offers.
pub(crate) struct OfferHandler<'a> {
    pub(crate) rules: &'a OfferRules,
    pub(crate) tokens: Option<&'a TokenRules>,
    pub(crate) pool: &'a mut TokenPool,
    pub(crate) queue: &'a mut OfferQueue,
}

impl Choice {
    /// Releases what this choice reserved: its token, and its uses of limits and caps.
    pub(super) fn put_back(&self, pool: &mut TokenPool, shared: &mut Shared) {
        self.token
            .into_iter()
            .for_each(|token| pool.put_back(token));
        self.claims.iter().for_each(|claim| shared.release(*claim));
    }

    /// What banishing it rules out.
    pub(super) fn subject(&self) -> Option<Subject> {
        self.rewards.first().map(Reward::subject)
    }
}

impl OfferQueue {
    /// Counts the open offer's uses of limits and caps in a run that it was not drawn in.
    pub(crate) fn claim_again(&self, shared: &mut Shared) {
        let choices = self.open.iter().flat_map(Offer::choices);
        (choices.flat_map(|it| &it.claims)).for_each(|claim| shared.claim(*claim));
    }

    /// For a looter that has left: returns the tokens of its open offer to the pool, and moves the
    /// offer to the front of the queue. The draw count is wound back, so that the offer is drawn
    /// from the same stream if the looter returns. An offer from a table stays open.
    pub(crate) fn abandon(&mut self, pool: &mut TokenPool, shared: &mut Shared) {
        if let Some(mut offer) = self.open.take_if(|offer| offer.table().is_none()) {
            offer
                .choices
                .iter()
                .for_each(|choice| choice.put_back(pool, shared));
            offer.ticket.draws = offer.ticket.draws.wrapping_sub(1);
            self.waiting.push_front(offer.ticket);
        }
    }
}

impl OfferHandler<'_> {
    /// Queues the offers that were just granted.
    fn enqueue(&mut self, cx: &mut RuleContext, is_fallback: bool) {
        for GrantedOffer { table, vars } in cx.scratch.offers.drain(..) {
            let number = self.queue.issued;
            self.queue.issued = number.wrapping_add(1);
            self.queue.waiting.push_back(OfferHeader {
                number,
                table,
                vars,
                is_fallback,
                draws: 0,
            });
        }
    }

    /// Queues new offers and, unless one is open, opens the next that has choices. Returns whether
    /// any offer left the queue.
    pub(crate) fn advance(&mut self, cx: &mut RuleContext) -> bool {
        self.enqueue(cx, false);
        let mut advances = false;
        while self.queue.is_stalled()
            && cx.has_time_for_backlog()
            && let Some(header) = self.queue.waiting.pop_front()
        {
            advances = true;
            let mut offer = Offer {
                ticket: header,
                choices: Vec::new(),
            };
            match self.draw(&mut offer, None, &BTreeSet::new(), cx) {
                Ok(()) => self.show(offer, cx),
                Err(reason) => cx.report(Outcome::Refused { reason }),
            }
        }
        advances
    }

    /// Makes `offer` the open one, or pays its fallback if it is empty.
    pub(super) fn show(&mut self, offer: Offer, cx: &mut RuleContext) {
        if !offer.choices.is_empty() {
            cx.report(Outcome::OfferOpened {
                offer: Box::new(offer.clone()),
            });
            self.queue.open = Some(offer);
            return;
        }
        if self.queue.open.take().is_some() {
            cx.report(Outcome::OfferClosed {
                number: offer.number(),
                picked: None,
            });
        }
        let table = offer.table();
        cx.report(Outcome::OfferEmpty { table });
        let fallback = self.rules.fallback_for(table, self.tokens);
        if let Some(fallback) = fallback.filter(|_| !offer.ticket.is_fallback) {
            let header = &offer.ticket;
            cx.with_vars(&header.vars)
                .follow_up(fallback, header.source());
            self.enqueue(cx, true);
        }
    }

    /// Draws all of an offer's choices or, if `gap` is given, one replacement to insert at that
    /// index. What is `avoided` is left out as if it were banished.
    pub(super) fn draw(
        &mut self,
        offer: &mut Offer,
        gap: Option<usize>,
        avoided: &BTreeSet<Subject>,
        cx: &mut RuleContext,
    ) -> Result<(), Refusal> {
        let mut stream = cx.stream(OFFER, offer.number().into(), offer.ticket.draws);
        let Some(table) = offer.table() else {
            self.draw_tokens(offer, gap, avoided, &mut stream, cx)?;
            offer.ticket.draws = offer.ticket.draws.wrapping_add(1);
            return Ok(());
        };
        let mut excluded = avoided | &cx.looter.history().banished;
        excluded.extend(offer.choices.iter().filter_map(Choice::subject));
        let (mut drawn, ()) =
            cx.with_vars(&offer.ticket.vars)
                .draw_with(|loot, context, roll| {
                    loot.roll_choices(table, context, &mut stream, roll, &excluded)
                })?;
        offer.ticket.draws = offer.ticket.draws.wrapping_add(1);

        // Commit none of the roll's claims: only the choices that are shown count theirs, below.
        // The roll for a replacement commits nothing, so banishing advances no pity or counter.
        drawn
            .roll
            .changes
            .retain(|(slot, _)| gap.is_none() && !matches!(slot, Slot::Claim(_)));
        cx.commit(&drawn);
        for range in drawn
            .roll
            .choices
            .iter()
            .take(gap.map_or(usize::MAX, |_| 1))
        {
            let choice = Choice::of(&drawn.roll, range, drawn.trace.clone());
            choice
                .claims
                .iter()
                .for_each(|claim| cx.shared.claim(*claim));
            offer
                .choices
                .insert(gap.unwrap_or(offer.choices.len()), choice);
        }
        cx.recycle(drawn);
        Ok(())
    }

    /// As `draw`, for an offer from the token pool. It stops early if no allowed token is left.
    fn draw_tokens(
        &mut self,
        offer: &mut Offer,
        gap: Option<usize>,
        avoided: &BTreeSet<Subject>,
        stream: &mut Stream,
        cx: &RuleContext,
    ) -> Result<(), Refusal> {
        let rules = self.tokens.ok_or(Refusal::MissingSection("tokens"))?;
        for _ in 0..gap.map_or(rules.offer_size, |_| 1) {
            let shown = |cell: &TokenCell| {
                offer
                    .choices
                    .iter()
                    .filter_map(|it| it.token)
                    .any(|it| it.kind == cell.token.kind)
            };
            let allowed = |cell: &TokenCell| {
                cell.suits(cx.catalog, cx.looter)
                    && !(avoided.contains(&cell.reward.subject())
                        || rules.distinct_kinds && shown(cell))
            };
            let Some((cell, chance)) = self.pool.draw(stream, allowed) else {
                break;
            };
            let token = cell.token;
            let step = || {
                Step::new(0, "token pool")
                    .chose(format_args!("{} {}", token.tier, token.kind), Some(chance))
            };
            let choice = Choice {
                rewards: vec![cell.reward.clone()],
                token: Some(token),
                claims: Vec::new(),
                trace: cx.explain(|| [step()]),
            };
            offer
                .choices
                .insert(gap.unwrap_or(offer.choices.len()), choice);
        }
        Ok(())
    }

    /// The open offer, if it has this number.
    pub(super) fn open(&self, number: u64) -> Result<&Offer, Refusal> {
        self.queue
            .open
            .as_ref()
            .filter(|offer| offer.number() == number)
            .ok_or(Refusal::OfferClosed)
    }

    pub(super) fn choice(&self, number: u64, at: usize) -> Result<&Choice, Refusal> {
        self.open(number)?
            .choices
            .get(at)
            .ok_or(Refusal::out_of_range("choice", at))
    }

    /// Picks a choice, or with `None` skips the offer.
    pub(crate) fn close(
        &mut self,
        number: u64,
        pick: Option<usize>,
        cx: &mut RuleContext,
    ) -> Result<(), Refusal> {
        let picked = pick
            .map(|at| self.choice(number, at).cloned())
            .transpose()?;
        // The looter may have changed since the choice was drawn.
        (picked.iter()).try_for_each(|it| cx.catalog.check_choice(cx.looter, &it.rewards))?;
        let offer = self.open(number)?.clone();
        self.queue.open = None;
        for (_, other) in offer
            .choices
            .iter()
            .enumerate()
            .filter(|(at, _)| Some(*at) != pick)
        {
            other.put_back(self.pool, cx.shared);
        }
        cx.report(Outcome::OfferClosed {
            number,
            picked: picked.clone().map(Box::new),
        });
        let Some(choice) = picked else { return Ok(()) };

        let history = cx.looter.history_mut();
        history.picks = history.picks.saturating_add(1);
        if let Some(token) = choice.token {
            self.pool.take(token);
            history.picked.add(token.kind, 1);
        } else {
            let ids: BTreeSet<_> = choice.rewards.iter().filter_map(Reward::id).collect();
            ids.into_iter().for_each(|id| history.picked.add(id, 1));
        }
        cx.grant_all(&choice.rewards, offer.ticket.source(), &choice.trace);
        Ok(())
    }
}
