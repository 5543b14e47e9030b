//! Opens a looter's queued offers, and serves the requests to pick, skip, reroll and banish.
//!
//! A choice reserves its token, or its uses of limits and caps, while it is on offer. Every choice
//! that leaves an offer without being picked must be put back.

use std::collections::BTreeSet;

use super::{Choice, Offer, OfferHeader, OfferQueue, OfferRules};
use crate::{
    loot::{
        context::{Context, Shared, Slot},
        trace::Step,
    },
    rules::{
        outcome::Outcome,
        rule_context::RuleContext,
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
    fn put_back(&self, pool: &mut TokenPool, shared: &mut Shared) {
        self.token
            .into_iter()
            .for_each(|token| pool.put_back(token));
        self.claims.iter().for_each(|claim| shared.release(*claim));
    }

    /// What banishing it rules out.
    fn subject(&self) -> Option<Subject> {
        self.rewards.first().map(Reward::subject)
    }
}

impl OfferQueue {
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
        for table in cx.scratch.offers.drain(..) {
            let number = self.queue.issued;
            let vars = cx.vars.clone();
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
            match self.draw(&mut offer, None, cx) {
                Ok(()) => self.show(offer, cx),
                Err(reason) => cx.report(Outcome::Refused { reason }),
            }
        }
        advances
    }

    /// Makes `offer` the open one, or pays its fallback if it is empty.
    fn show(&mut self, offer: Offer, cx: &mut RuleContext) {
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
        let own_fallback = match table {
            Some(table) => self.rules.fallbacks.get(table).copied(),
            None => self.tokens.and_then(|tokens| tokens.fallback),
        };
        if let Some(fallback) = own_fallback
            .or(self.rules.fallback)
            .filter(|_| !offer.ticket.is_fallback)
        {
            cx.follow_up(fallback, offer.ticket.source());
            self.enqueue(cx, true);
        }
    }

    /// Draws all of an offer's choices or, if `gap` is given, one replacement to insert at that
    /// index.
    fn draw(
        &mut self,
        offer: &mut Offer,
        gap: Option<usize>,
        cx: &mut RuleContext,
    ) -> Result<(), Refusal> {
        let mut stream = cx.stream(OFFER, offer.number().into(), offer.ticket.draws);
        let mut excluded = cx.looter.history().banished.clone();
        let Some(table) = offer.table() else {
            self.draw_tokens(offer, gap, &excluded, &mut stream, cx)?;
            offer.ticket.draws = offer.ticket.draws.wrapping_add(1);
            return Ok(());
        };
        excluded.extend(offer.choices.iter().filter_map(Choice::subject));
        let (mut drawn, ()) = cx.draw_with(|loot, context, roll| {
            let context = Context {
                request: Some(&offer.ticket.vars),
                monster_level: None,
                ..*context
            };
            loot.roll_choices(table, &context, &mut stream, roll, &excluded)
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
            let choice = Choice {
                rewards: drawn.roll.drops[range.drops.clone()].to_vec(),
                claims: drawn.roll.claims[range.claims.clone()].to_vec(),
                token: None,
                trace: drawn.trace.clone(),
            };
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
        banished: &BTreeSet<Subject>,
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
                !(banished.contains(&cell.reward.subject()) || rules.distinct_kinds && shown(cell))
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
    fn open(&self, number: u64) -> Result<&Offer, Refusal> {
        self.queue
            .open
            .as_ref()
            .filter(|offer| offer.number() == number)
            .ok_or(Refusal::OfferClosed)
    }

    fn choice(&self, number: u64, at: usize) -> Result<&Choice, Refusal> {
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

    pub(crate) fn reroll(&mut self, number: u64, cx: &mut RuleContext) -> Result<(), Refusal> {
        self.redraw(
            number,
            None,
            Some(Reward::currency(self.rules.reroll, 1)),
            cx,
        )
    }

    /// Excludes a choice's reward from the looter's offers for the run, and draws a replacement.
    pub(crate) fn banish(
        &mut self,
        number: u64,
        at: usize,
        cx: &mut RuleContext,
    ) -> Result<(), Refusal> {
        self.choice(number, at)?;
        self.redraw(
            number,
            Some(at),
            self.rules.banish.map(|id| Reward::currency(id, 1)),
            cx,
        )
    }

    /// Pays `cost` to draw the whole offer again, or to banish the choice at index `banished`.
    fn redraw(
        &mut self,
        number: u64,
        banished: Option<usize>,
        cost: Option<Reward>,
        cx: &mut RuleContext,
    ) -> Result<(), Refusal> {
        let mut offer = self.open(number)?.clone();
        cost.iter().try_for_each(|cost| cx.afford(cost))?;
        // The old choices must be put back before the draw, which may still fail. Keep a copy to
        // restore, so that a refusal changes nothing.
        let before = (
            self.pool.clone(),
            cx.shared.clone(),
            cx.looter.history().banished.clone(),
        );
        let drawn = match banished.and_then(|at| offer.choices[at].subject()) {
            Some(subject) => self.replace(&mut offer, subject, cx),
            None => {
                offer
                    .choices
                    .drain(..)
                    .for_each(|choice| choice.put_back(self.pool, cx.shared));
                self.draw(&mut offer, None, cx)
            }
        };
        if drawn.is_err() {
            (*self.pool, *cx.shared, cx.looter.history_mut().banished) = before;
            return drawn;
        }
        cost.into_iter()
            .try_for_each(|cost| cx.spend(cost, offer.ticket.source()))?;
        self.show(offer, cx);
        Ok(())
    }

    /// Banishes `subject`, and draws a replacement for each choice that has it.
    fn replace(
        &mut self,
        offer: &mut Offer,
        subject: Subject,
        cx: &mut RuleContext,
    ) -> Result<(), Refusal> {
        cx.looter.history_mut().banished.insert(subject);
        while let Some(at) = offer
            .choices
            .iter()
            .position(|it| it.subject() == Some(subject))
        {
            offer.choices.remove(at).put_back(self.pool, cx.shared);
            self.draw(offer, Some(at), cx)?;
        }
        Ok(())
    }
}
