//! Exact odds for tables with state, by following a roll through every `State` that it can reach.
//!
//! Walking a node from one state gives its `Outcomes`: each state that it can end in, with a tally
//! of the drops on the paths that lead there. Most functions take `live`, the set of slots that the
//! rest of the roll may read. A state forgets all other slots, so that paths merge again and the
//! states stay few.

mod cut;
mod offer;
mod outcomes;
mod whole_roll;

use std::collections::BTreeMap;

use self::outcomes::Outcomes;
pub(super) use self::outcomes::Tally;
use super::{
    amount_distribution::AmountDistribution,
    budget::NoExactAnswer,
    node_analysis::{Mask, SEEN, bit},
    odds_query::{Bindings, OddsQuery, View},
    picks::{Class, picks},
    state::State,
    stateless::Visits,
};
use crate::loot::{
    amount::Amount,
    context::{Claim, Slot},
    eligibility::DrawState,
    finder::Search,
    node::{Entries, Entry, Node, NodeId, Pity},
    variable::Variable,
};

/// What a walk finds out about the drops, such as each subject's chance or one subject's totals.
pub(super) trait Measure {
    type Tally: Tally;

    /// The `amount` that `drop` is given for a piece of gear, which is at least 1.
    fn amount_of_piece(&self, _: &View) -> i64 {
        1
    }

    /// The tally of one drop of `subject`, given that `amount` came out as a value that drops.
    fn drop(
        &self,
        query: &mut OddsQuery,
        subject: u32,
        amount: AmountDistribution,
    ) -> Result<Self::Tally, NoExactAnswer>;

    /// The tally of a stateless node, worked out without walking it; `None` if it must be walked.
    fn shortcut(
        &mut self,
        query: &mut OddsQuery,
        node: NodeId,
    ) -> Result<Option<(Self::Tally, Visits)>, NoExactAnswer>;
}

type Walked<M> = Result<Outcomes<<M as Measure>::Tally>, NoExactAnswer>;

/// Walks tables for one query. The methods for single kinds of node are never inlined, to keep
/// their stack frames out of the recursion.
pub(super) struct Walk<'a, M: Measure> {
    pub(super) query: OddsQuery<'a>,
    measure: M,
    /// The results of `step_cached`, by the node, the live slots, the state and the bindings. A key
    /// holds only the part of each that matters to its node.
    cache: BTreeMap<(NodeId, Mask, State, Bindings), Outcomes<M::Tally>>,
    /// In an offer: whether the current node lies outside every choice.
    at_top: bool,
}

impl<'a, M: Measure> Walk<'a, M> {
    pub(super) fn new(query: OddsQuery<'a>, measure: M) -> Self {
        Self {
            at_top: query.banished.is_some(),
            query,
            measure,
            cache: BTreeMap::new(),
        }
    }

    /// The slots that `node` and the nodes under it read or change.
    fn touches(&self, node: NodeId) -> Mask {
        self.query.analysis.footprint(node).slots
    }

    /// Walks a child node, unless an enclosing `First` is full. A stateless node's outcomes are
    /// cached, where its drops cannot change the state.
    fn visit(&mut self, id: NodeId, state: &State, live: Mask) -> Walked<M> {
        if state.is_stopped() {
            Ok(Outcomes::unchanged(state, live))
        } else if self.query.analysis.footprint(id).is_stateless() && !state.watches_drops() {
            self.step_cached(id, state, live)
        } else {
            self.step(id, state, live)
        }
    }

    /// As `step`, but walks the node only once for each state of the slots that it touches. The
    /// other live slots are taken out of the state first, and put back into each outcome.
    #[inline(never)]
    fn step_cached(&mut self, id: NodeId, state: &State, live: Mask) -> Walked<M> {
        if self.is_offer() {
            return self.step(id, state, live);
        }
        let footprint = self.query.analysis.footprint(id);
        let inner_live = live & (footprint.slots | SEEN);
        let inner = state.clone().keeping(footprint.slots | inner_live);
        let key = (id, inner_live, inner, self.query.bindings_for(footprint));
        let untouched = |(slot, _): &&(u32, i64)| bit(*slot) & live & !footprint.slots != 0;
        let untouched: Vec<_> = state.slots.iter().filter(untouched).copied().collect();
        if let Some(cached) = self.cache.get(&key) {
            return cached.with_slots(&untouched, &mut self.query.budget);
        }
        let outcomes = self.step(id, &key.2, inner_live)?;
        let result = outcomes.with_slots(&untouched, &mut self.query.budget);
        self.cache.insert(key, outcomes);
        result
    }

    /// Walks a node by the measure's shortcut if there is one, or else by the node's kind.
    fn step(&mut self, id: NodeId, state: &State, live: Mask) -> Walked<M> {
        let mut outcomes = match self.shortcut(id, state, live)? {
            Some(outcomes) => return Ok(outcomes),
            None if self.is_offer() => self.node_of_offer(id, state, live)?,
            None => self.node(id, state, live)?,
        };
        self.query.check_formulas()?;
        outcomes.visits = outcomes.visits.saturating_add(1);
        Ok(outcomes)
    }

    /// The outcomes by the measure's shortcut, which applies only where the node neither depends on
    /// the state nor changes it.
    #[inline(never)]
    fn shortcut(
        &mut self,
        id: NodeId,
        state: &State,
        live: Mask,
    ) -> Result<Option<Outcomes<M::Tally>>, NoExactAnswer> {
        let is_stateless = self.query.analysis.footprint(id).is_stateless();
        if !is_stateless || state.watches_drops() || self.is_offer() {
            return Ok(None);
        }
        let quick = self.measure.shortcut(&mut self.query, id)?;
        Ok(quick.map(|(tally, visits)| Outcomes {
            visits,
            ..Outcomes::one(state.clone().keeping(live), tally)
        }))
    }

    fn node(&mut self, id: NodeId, state: &State, live: Mask) -> Walked<M> {
        let loot = self.query.loot;
        match loot.node(id) {
            Node::Nothing => Ok(Outcomes::unchanged(state, live)),
            Node::Fixed(reward) => self.leaf(id, &Amount::Fixed(reward.amount()), state, live),
            Node::Varying(_, amount) => self.leaf(id, amount, state, live),
            Node::Gear(_) => {
                let amount = self.measure.amount_of_piece(&self.query.view(state));
                self.leaf(id, &Amount::Fixed(amount), state, live)
            }
            Node::Find(search) => self.find(search, state, live),
            Node::Table(table) => self.step_cached(loot.table(*table).root, state, live),
            Node::All(all) => self.each(all.iter().map(|node| (*node, None)), false, state, live),
            Node::OneOf(entries) => self.one_of(entries, state, live),
            Node::Distinct(count, entries) => self.distinct(count, entries, state, live),
            Node::Repeat(times, node) => self.repeat(times, *node, state, live),
            Node::Chance(chance, hit, miss) => {
                let chance = chance.value(&self.query.view(state));
                self.chance(chance, *hit, *miss, state, live)
            }
            Node::If(condition, then, otherwise) => {
                let holds = condition.holds(&self.query.view(state));
                self.visit(if holds { *then } else { *otherwise }, state, live)
            }
            Node::Shuffle(node) => self.shuffle(*node, state, live),
            Node::Pity(pity) => self.pity(pity, state, live),
            Node::With(bindings, node) => self.with(bindings, *node, state, live),
            Node::Props(_, node) => self.visit(*node, state, live),
            Node::Unique(node) => self.unique(*node, state, live),
            Node::First(count, node) => self.first(count, *node, state, live),
            Node::AddCounter(name, by) => {
                self.change_counter(*name, by, i64::saturating_add, state, live)
            }
            Node::SetCounter(name, to) => self.change_counter(*name, to, |_, to| to, state, live),
        }
    }

    /// Adds to `all` the outcomes of a node that is reached with `chance`.
    fn branch(
        &mut self,
        all: &mut Outcomes<M::Tally>,
        chance: f64,
        node: NodeId,
        state: &State,
        live: Mask,
    ) -> Result<(), NoExactAnswer> {
        if chance <= 0.0 {
            return Ok(());
        }
        let outcomes = self.visit(node, state, live)?;
        all.mix(outcomes, chance, &mut self.query.budget)
    }

    /// Adds to `all` a path that has this `chance`, drops nothing and ends in `state`.
    fn end(
        &mut self,
        all: &mut Outcomes<M::Tally>,
        chance: f64,
        state: State,
    ) -> Result<(), NoExactAnswer> {
        all.add(state, M::Tally::empty(), chance, &mut self.query.budget)
    }

    /// Walks `next` from each state that `before` ends in, and joins the tallies of the two parts.
    fn then(
        &mut self,
        before: Outcomes<M::Tally>,
        mut next: impl FnMut(&mut Self, &State) -> Walked<M>,
    ) -> Walked<M> {
        let mut all = Outcomes::default();
        for (state, tally) in &before.ways {
            let after = next(self, state)?;
            all.follow(tally, after, &mut self.query.budget)?;
        }
        all.visits = all.visits.saturating_add(before.visits);
        Ok(all)
    }

    #[inline(never)]
    fn leaf(&mut self, id: NodeId, amount: &Amount, state: &State, live: Mask) -> Walked<M> {
        let subject = self.query.analysis.leaf(id);
        let mut all = Outcomes::default();
        let distribution = self.query.distribution(amount, state)?;
        let drop = distribution.as_drop(self.query.analysis.is_signed(subject));
        if drop.hit > 0.0 {
            let mut state = state.clone().keeping(live);
            let tally = self.give(&mut state, subject, distribution)?;
            all.add(state, tally, drop.hit, &mut self.query.budget)?;
        }
        self.end(&mut all, drop.miss, state.clone().keeping(live))?;
        Ok(all)
    }

    /// Records one drop in `state`, and returns its tally. Inside a `Shuffle` that a `First` will
    /// cut, the drop goes to `state.pending` instead and the tally is empty.
    fn give(
        &mut self,
        state: &mut State,
        subject: u32,
        amount: AmountDistribution,
    ) -> Result<M::Tally, NoExactAnswer> {
        state.room = state.room.map(|room| room - 1);
        if let Some(seen) = &mut state.seen
            && self.query.analysis.named[subject as usize]
            && let Err(at) = seen.binary_search(&subject)
        {
            seen.insert(at, subject);
        }
        let Some(pending) = &mut state.pending else {
            return self.measure.drop(&mut self.query, subject, amount);
        };
        let at = pending.partition_point(|other| (other.0, &other.1) < (subject, &amount));
        pending.insert(at, (subject, amount));
        Ok(M::Tally::empty())
    }

    #[inline(never)]
    fn find(&mut self, search: &Search, state: &State, live: Mask) -> Walked<M> {
        let mut all = Outcomes::default();
        for found in self.query.view(state).find(search) {
            let mut state = self.query.claimed(state, found.claim).keeping(live);
            let is_banished = |at: &u32| {
                let subject = self.query.analysis.subjects[*at as usize];
                self.query.view(&state).is_banished(subject)
            };
            let tally = match found.subject.filter(|at| !is_banished(at)) {
                Some(subject) => self.give(&mut state, subject, AmountDistribution::fixed(1))?,
                None => M::Tally::empty(),
            };
            all.add(state, tally, found.chance, &mut self.query.budget)?;
        }
        Ok(all)
    }

    /// Walks nodes in order: the picks of a `Distinct` if they `are_picks`. A node's claim, if it has
    /// one, is made just before the node.
    #[inline(never)]
    fn each(
        &mut self,
        nodes: impl DoubleEndedIterator<Item = (NodeId, Option<Claim>)>,
        are_picks: bool,
        state: &State,
        mut live: Mask,
    ) -> Walked<M> {
        // Go backwards first: what is live after a node includes all that the later nodes touch.
        let mut steps = Vec::new();
        for (node, claim) in nodes.rev() {
            steps.push((node, claim, live));
            let claimed = claim.and_then(|claim| self.query.analysis.slot(Slot::Claim(claim)));
            live |= self.touches(node) | claimed.map_or(0, bit);
        }
        let mut so_far = Outcomes::unchanged(state, live);
        for (node, claim, live) in steps.into_iter().rev() {
            so_far = self.then(so_far, |walk, state| {
                // The roll would draw another pick in its place, which only an estimate follows.
                if are_picks && walk.prospect(node, state)?.is_futile() {
                    return Err(NoExactAnswer);
                }
                let claim = claim.filter(|_| !state.is_stopped());
                walk.visit(node, &walk.query.claimed(state, claim), live)
            })?;
        }
        Ok(so_far)
    }

    /// The eligible entries, with their weights.
    fn eligible<'e>(
        &mut self,
        entries: &'e Entries,
        state: &State,
    ) -> Result<Vec<(&'e Entry, f64)>, NoExactAnswer> {
        self.query.budget.carry(entries.list.len())?;
        let view = self.query.view(state);
        let weighed = entries.list.iter().map(|entry| (entry, view.weight(entry)));
        let mut eligible = Vec::new();
        for (entry, weight) in weighed.filter(|(_, it)| *it > 0.0).collect::<Vec<_>>() {
            if !self.prospect(entry.node, state)?.is_futile() {
                eligible.push((entry, weight));
            }
        }
        Ok(eligible)
    }

    #[inline(never)]
    fn one_of(&mut self, entries: &Entries, state: &State, live: Mask) -> Walked<M> {
        let eligible = self.eligible(entries, state)?;
        if eligible.is_empty() {
            return Ok(Outcomes::unchanged(state, live));
        }
        let total: f64 = eligible.iter().map(|(_, weight)| weight).sum();
        let mut all = Outcomes::default();
        for (entry, weight) in eligible {
            let state = self.query.claimed(state, claim_of(entry));
            self.branch(&mut all, weight / total, entry.node, &state, live)?;
        }
        Ok(all)
    }

    #[inline(never)]
    fn distinct(
        &mut self,
        count: &Amount,
        entries: &Entries,
        state: &State,
        live: Mask,
    ) -> Walked<M> {
        let count = self.query.distribution(count, state)?;
        let eligible = self.eligible(entries, state)?;
        let classes = eligible
            .iter()
            .map(|&(_, weight)| Class { weight, size: 1 });
        let mut all = Outcomes::default();
        for (set, chance) in picks(&classes.collect::<Vec<_>>(), &count, &mut self.query.budget)? {
            let picked = set.iter().map(|(at, _)| eligible[*at as usize].0);
            let outcomes =
                self.each(picked.map(|it| (it.node, claim_of(it))), true, state, live)?;
            all.mix(outcomes, chance, &mut self.query.budget)?;
        }
        Ok(all)
    }

    #[inline(never)]
    fn repeat(&mut self, times: &Amount, node: NodeId, state: &State, live: Mask) -> Walked<M> {
        let times = self.query.distribution(times, state)?;
        let between_rounds = live | self.touches(node);
        let mut all = Outcomes::default();
        let mut so_far = Outcomes::unchanged(state, between_rounds);
        // `so_far` holds the outcomes of `round` rounds. They are added with the chance of exactly
        // that many: round 0 also stands for negative counts, and the last for all higher counts.
        for round in 0_i64.. {
            let is_last = round >= times.max || so_far.ways.keys().all(State::is_stopped);
            let from = if round == 0 { i64::MIN } else { round };
            let chance = times.between(from, if is_last { i64::MAX } else { round });
            all.mix_keeping(&so_far, chance, live, &mut self.query.budget)?;
            if is_last {
                break;
            }
            let live = if round + 1 < times.max {
                between_rounds
            } else {
                live
            };
            so_far = self.then(so_far, |walk, state| match state.is_stopped() {
                true => Ok(Outcomes::unchanged(state, live)),
                false => walk.step_cached(node, state, live),
            })?;
        }
        Ok(all)
    }

    #[inline(never)]
    fn chance(
        &mut self,
        chance: f64,
        hit: NodeId,
        miss: Option<NodeId>,
        state: &State,
        live: Mask,
    ) -> Walked<M> {
        let mut all = Outcomes::default();
        let Some(miss) = miss else {
            self.branch(&mut all, chance, hit, state, live)?;
            self.end(&mut all, 1.0 - chance, state.clone().keeping(live))?;
            return Ok(all);
        };
        for (share, rolled, other) in [(chance, hit, miss), (1.0 - chance, miss, hit)] {
            let node = match chance > 0.0 && chance < 1.0 {
                true => self.unless_futile(rolled, other, state)?,
                false => rolled,
            };
            self.branch(&mut all, share, node, state, live)?;
        }
        Ok(all)
    }

    #[inline(never)]
    fn pity(&mut self, pity: &Pity, state: &State, live: Mask) -> Walked<M> {
        let slot = Slot::Pity(pity.scope, pity.id);
        let mut all = Outcomes::default();
        let misses = self.query.view(state).slot(slot);
        let rule = pity.rule_in(&self.query.view(state));
        let chance = rule.chance_after(misses.unsigned_abs());
        for (chance, [rolled, other], misses) in [
            (chance, [pity.hit, pity.miss], 0),
            (
                1.0 - chance,
                [pity.miss, pity.hit],
                misses.saturating_add(1),
            ),
        ] {
            let state = self.query.changed(state, slot, |_| misses);
            let node = self.unless_futile(rolled, other, &state)?;
            self.branch(&mut all, chance, node, &state, live)?;
        }
        Ok(all)
    }

    #[inline(never)]
    fn with(
        &mut self,
        bindings: &[(Variable, Amount)],
        node: NodeId,
        state: &State,
        live: Mask,
    ) -> Walked<M> {
        let outer = self.query.bindings.len();
        let mut all = Outcomes::default();
        for (bound, chance) in self.query.ways_to_bind(state, bindings, node)? {
            self.query.bindings.extend(bound);
            self.branch(&mut all, chance, node, state, live)?;
            self.query.bindings.truncate(outer);
        }
        Ok(all)
    }

    /// Walks an `AddCounter` or a `SetCounter`; `change` makes the new value from the old value and
    /// the amount. A counter that nothing reads afterwards is left alone.
    #[inline(never)]
    fn change_counter(
        &mut self,
        counter: Variable,
        amount: &Amount,
        change: fn(i64, i64) -> i64,
        state: &State,
        live: Mask,
    ) -> Walked<M> {
        let is_live = |slot: &Slot| self.query.analysis.slot(*slot).map_or(0, bit) & live != 0;
        let Some(slot) = Slot::of(counter).filter(is_live) else {
            if amount.reads().may_fail {
                self.query.distribution(amount, state)?;
            }
            return Ok(Outcomes::unchanged(state, live));
        };
        let distribution = self.query.distribution(amount, state)?;
        let mut all = Outcomes::default();
        self.query.budget.spend(distribution.width())?;
        for (amount, chance) in distribution.values() {
            let state = self.query.changed(state, slot, |old| change(old, amount));
            self.end(&mut all, chance, state.keeping(live))?;
        }
        Ok(all)
    }
}

/// The claim that drawing `entry` makes, if it has a `limit`.
fn claim_of(entry: &Entry) -> Option<Claim> {
    entry.limit.map(|limit| Claim::Draw(limit.key))
}
