//! Drawing, picking, skipping, rerolling and banishing.

use std::collections::BTreeSet;

use super::{Choice, Line, Offer, OfferRules, Ticket};
use crate::{
    loot::{
        context::{Context, Shared, Slot},
        trace::Step,
    },
    rules::{
        desk::Desk,
        outcome::Outcome,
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
pub(crate) struct Dealer<'a> {
    pub(crate) rules: &'a OfferRules,
    pub(crate) tokens: Option<&'a TokenRules>,
    pub(crate) pool: &'a mut TokenPool,
    pub(crate) line: &'a mut Line,
}

impl Choice {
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

impl Line {
    /// Drops the offers of a looter that is gone. Its numbers go on, should its id come back.
    pub(crate) fn abandon(&mut self, pool: &mut TokenPool, shared: &mut Shared) {
        let choices = self.open.take().into_iter().flat_map(|offer| offer.choices);
        choices.for_each(|choice| choice.put_back(pool, shared));
        self.waiting.clear();
    }
}

impl Dealer<'_> {
    /// Puts the offers that were just granted in line.
    fn enqueue(&mut self, desk: &mut Desk, is_fallback: bool) {
        for table in desk.scratch.offers.drain(..) {
            let (number, vars) = (self.line.issued, desk.vars.clone());
            self.line.issued = number.wrapping_add(1);
            self.line.waiting.push_back(Ticket {
                number,
                table,
                vars,
                is_fallback,
            });
        }
    }

    /// Opens the next offer in line, unless one is open, and says whether the line moved.
    pub(crate) fn advance(&mut self, desk: &mut Desk) -> bool {
        self.enqueue(desk, false);
        let moves = self.line.open.is_none() && !self.line.waiting.is_empty();
        while self.line.open.is_none()
            && let Some(ticket) = self.line.waiting.pop_front()
        {
            let mut offer = Offer {
                ticket,
                choices: Vec::new(),
                draws: 0,
            };
            match self.draw(&mut offer, None, desk) {
                Ok(()) => self.show(offer, desk),
                Err(reason) => desk.report(Outcome::Refused { reason }),
            }
        }
        moves
    }

    /// Makes `offer` the open one, or pays its fallback if it is empty.
    fn show(&mut self, offer: Offer, desk: &mut Desk) {
        if !offer.choices.is_empty() {
            desk.report(Outcome::OfferOpened {
                offer: Box::new(offer.clone()),
            });
            self.line.open = Some(offer);
            return;
        }
        if self.line.open.take().is_some() {
            desk.report(Outcome::OfferClosed {
                number: offer.number(),
                picked: None,
            });
        }
        let table = offer.table();
        desk.report(Outcome::OfferEmpty { table });
        let own = match table {
            Some(table) => self.rules.fallbacks.get(table).copied(),
            None => self.tokens.and_then(|tokens| tokens.fallback),
        };
        if let Some(fallback) = own
            .or(self.rules.fallback)
            .filter(|_| !offer.ticket.is_fallback)
        {
            desk.follow_up(fallback, offer.ticket.source());
            self.enqueue(desk, true);
        }
    }

    /// Draws an offer's choices; or, given a `gap`, one more to stand there.
    fn draw(
        &mut self,
        offer: &mut Offer,
        gap: Option<usize>,
        desk: &mut Desk,
    ) -> Result<(), Refusal> {
        let mut stream = desk.stream(OFFER, offer.number().into(), offer.draws);
        let mut barred = desk.looter.history().banished.clone();
        let Some(table) = offer.table() else {
            self.draw_tokens(offer, gap, &barred, &mut stream, desk)?;
            offer.draws = offer.draws.wrapping_add(1);
            return Ok(());
        };
        barred.extend(offer.choices.iter().filter_map(Choice::subject));
        let (mut drawn, ()) = desk.draw_with(|loot, context, roll| {
            let context = Context {
                request: Some(&offer.ticket.vars),
                monster_level: None,
                ..*context
            };
            loot.roll_choices(table, &context, &mut stream, roll, &barred)
        })?;
        offer.draws = offer.draws.wrapping_add(1);

        // Claims are counted by the choices that are shown. A stand-in moves no pity or counter.
        drawn
            .roll
            .changes
            .retain(|(slot, _)| gap.is_none() && !matches!(slot, Slot::Claim(_)));
        desk.keep(&drawn);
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
                .for_each(|claim| desk.shared.claim(*claim));
            offer
                .choices
                .insert(gap.unwrap_or(offer.choices.len()), choice);
        }
        desk.recycle(drawn);
        Ok(())
    }

    fn draw_tokens(
        &mut self,
        offer: &mut Offer,
        gap: Option<usize>,
        banished: &BTreeSet<Subject>,
        stream: &mut Stream,
        desk: &Desk,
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
                trace: desk.explain(|| [step()]),
            };
            offer
                .choices
                .insert(gap.unwrap_or(offer.choices.len()), choice);
        }
        Ok(())
    }

    fn open(&self, number: u64) -> Result<&Offer, Refusal> {
        self.line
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
        desk: &mut Desk,
    ) -> Result<(), Refusal> {
        let picked = pick
            .map(|at| self.choice(number, at).cloned())
            .transpose()?;
        let offer = self.open(number)?.clone();
        self.line.open = None;
        for (_, other) in offer
            .choices
            .iter()
            .enumerate()
            .filter(|(at, _)| Some(*at) != pick)
        {
            other.put_back(self.pool, desk.shared);
        }
        desk.report(Outcome::OfferClosed {
            number,
            picked: picked.clone().map(Box::new),
        });
        let Some(choice) = picked else { return Ok(()) };

        let history = desk.looter.history_mut();
        history.picks = history.picks.saturating_add(1);
        if let Some(token) = choice.token {
            self.pool.take(token);
            history.picked.add(token.kind, 1);
        } else {
            let ids: BTreeSet<_> = choice.rewards.iter().filter_map(Reward::id).collect();
            ids.into_iter().for_each(|id| history.picked.add(id, 1));
        }
        desk.grant_all(&choice.rewards, offer.ticket.source(), &choice.trace);
        Ok(())
    }

    pub(crate) fn reroll(&mut self, number: u64, desk: &mut Desk) -> Result<(), Refusal> {
        self.redraw(
            number,
            None,
            Some(Reward::currency(self.rules.reroll, 1)),
            desk,
        )
    }

    /// Rules a choice's reward out of the looter's offers for the run, and draws another in its place.
    pub(crate) fn banish(
        &mut self,
        number: u64,
        at: usize,
        desk: &mut Desk,
    ) -> Result<(), Refusal> {
        self.choice(number, at)?;
        self.redraw(
            number,
            Some(at),
            self.rules.banish.map(|id| Reward::currency(id, 1)),
            desk,
        )
    }

    /// Draws the whole offer again, or replaces the choices like the `banished` one.
    fn redraw(
        &mut self,
        number: u64,
        banished: Option<usize>,
        cost: Option<Reward>,
        desk: &mut Desk,
    ) -> Result<(), Refusal> {
        let mut offer = self.open(number)?.clone();
        cost.iter().try_for_each(|cost| desk.afford(cost))?;
        // The draw must see the old choices returned, and may still fail.
        let before = (
            self.pool.clone(),
            desk.shared.clone(),
            desk.looter.history().banished.clone(),
        );
        let drawn = match banished.and_then(|at| offer.choices[at].subject()) {
            Some(subject) => self.replace(&mut offer, subject, desk),
            None => {
                offer
                    .choices
                    .drain(..)
                    .for_each(|choice| choice.put_back(self.pool, desk.shared));
                self.draw(&mut offer, None, desk)
            }
        };
        if drawn.is_err() {
            (*self.pool, *desk.shared, desk.looter.history_mut().banished) = before;
            return drawn;
        }
        cost.into_iter()
            .try_for_each(|cost| desk.spend(cost, offer.ticket.source()))?;
        self.show(offer, desk);
        Ok(())
    }

    fn replace(
        &mut self,
        offer: &mut Offer,
        subject: Subject,
        desk: &mut Desk,
    ) -> Result<(), Refusal> {
        desk.looter.history_mut().banished.insert(subject);
        while let Some(at) = offer
            .choices
            .iter()
            .position(|it| it.subject() == Some(subject))
        {
            offer.choices.remove(at).put_back(self.pool, desk.shared);
            self.draw(offer, Some(at), desk)?;
        }
        Ok(())
    }
}
