//! The walk over the compiled nodes that makes one roll.
//!
//! It writes the drops and the changed counters to a `Roll`, and never changes the context. When a
//! table is rolled as an offer, it also groups the drops into choices.

mod choices;
mod draws;
mod props;

use std::collections::BTreeSet;

use super::{
    amount::Amount,
    context::{Claim, Context, Slot},
    eligibility::DrawState,
    formula::log::{FormulaLog, STEPS_PER_WEIGHING},
    gear::{GearLeaf, rolling::Explanation},
    node::{Loot, Node, NodeId, Pity},
    roll::{ChoiceRange, Roll},
    trace::{Step, Trace},
    variable::{Scope, Variable},
};
use crate::words::{
    decimal::Decimal, id::Id, refusal::Refusal, reward::Reward, stream::Stream, subject::Subject,
    vars::Vars,
};

pub(super) struct Roller<'a> {
    loot: &'a Loot,
    context: &'a Context<'a>,
    stream: &'a mut Stream,
    out: &'a mut Roll,
    /// What must not drop. Present exactly when the roll is an offer's.
    banished: Option<&'a BTreeSet<Subject>>,
    /// How many more nodes may be visited. Below 0, the roll has passed a limit.
    visits_left: i64,
    /// The number of drops at which the innermost `First` stops.
    stop_at: usize,
    /// Inside a `Unique`: the number of drops there were when the outermost one began.
    unique_from: Option<usize>,
    /// Whether the roll is neither traced nor an offer's, so that a node needs no bookkeeping.
    plain: bool,
    /// In an offer: whether the current node lies outside every choice, so that one may begin.
    at_top: bool,
    /// The current node's depth in the trace.
    depth: u32,
    formulas: FormulaLog,
}

/// What a roll in progress reads: its own bindings and changes, and otherwise the context.
pub(super) struct View<'a> {
    context: &'a Context<'a>,
    roll: &'a Roll,
    banished: Option<&'a BTreeSet<Subject>>,
    in_unique: bool,
    formulas: &'a FormulaLog,
}

impl DrawState for View<'_> {
    fn slot(&self, slot: Slot) -> i64 {
        match self.roll.find_change(slot) {
            Ok(at) => self.roll.changes[at].1,
            Err(_) => self.context.slot(slot),
        }
    }

    fn has_dropped(&self, subject: Subject) -> bool {
        self.in_unique && self.roll.find_seen(subject).is_ok()
    }

    fn is_banished(&self, subject: Subject) -> bool {
        self.banished
            .is_some_and(|banished| banished.contains(&subject))
    }
}

impl Scope for View<'_> {
    fn variable(&self, variable: Variable) -> i64 {
        self.read_variable(variable, &self.roll.bindings, self.context)
    }

    fn flag(&self, name: Id) -> bool {
        self.context.flag(name)
    }

    #[inline]
    fn log(&self) -> Option<&FormulaLog> {
        Some(self.formulas)
    }
}

impl<'a> Roller<'a> {
    #[inline]
    pub(super) fn new(
        loot: &'a Loot,
        context: &'a Context<'a>,
        stream: &'a mut Stream,
        out: &'a mut Roll,
        banished: Option<&'a BTreeSet<Subject>>,
    ) -> Self {
        Self {
            plain: out.trace.is_none() && banished.is_none(),
            at_top: banished.is_some(),
            visits_left: out.visits_left,
            stop_at: usize::MAX,
            unique_from: None,
            depth: 0,
            formulas: FormulaLog::new(out.trace.is_some()),
            loot,
            context,
            stream,
            out,
            banished,
        }
    }

    /// Rolls a table from the node `root` on, unless that passes a limit or a formula fails.
    #[inline]
    pub(super) fn run(mut self, table: Id, root: NodeId) -> Result<(), Refusal> {
        if let Some(trace) = &mut self.out.trace {
            *trace = Trace::default();
            trace.push(|| Step::new(0, format_args!("table {table}")));
        }
        self.visit(root);
        self.out.visits_left = self.visits_left;
        if self.visits_left >= 0 && self.formulas.is_unused() {
            // It owns nothing, and the call that would find that out is a tenth of a small roll.
            std::mem::forget(self.formulas);
            return Ok(());
        }
        self.finish(table)
    }

    /// Ends a roll that was traced, worked out formulas or passed a limit.
    #[inline(never)]
    fn finish(&mut self, table: Id) -> Result<(), Refusal> {
        let is_done = self.visits_left >= 0 && self.formulas.is_clean();
        self.out.weighings += self.formulas.take_steps() / STEPS_PER_WEIGHING;
        if is_done {
            return Ok(());
        }
        self.out.drops.clear();
        Err((self.formulas.check(table).err()).unwrap_or(Refusal::RollTooLong(table)))
    }

    /// In a traced roll, adds the formulas that were just worked out to the current step.
    fn note_formulas(&mut self) {
        let notes = self.formulas.take_notes();
        if let Some(step) = self.out.trace.as_mut().and_then(Trace::current) {
            step.formulas.extend(notes);
        }
    }

    /// Whether the limit on visits is passed, or an enclosing `First` is full.
    #[inline]
    fn stopped(&self) -> bool {
        self.visits_left < 0 || self.out.drops.len() >= self.stop_at
    }

    fn visit(&mut self, mut id: NodeId) {
        // A node whose last act is to roll one child returns that child, and this loop goes on with
        // it, so that most rolls never recurse.
        while self.out.drops.len() < self.stop_at {
            self.visits_left -= 1;
            if self.visits_left < 0 {
                return;
            }
            if !self.plain {
                return self.visit_and_record(id);
            }
            let node = self.loot.node(id);
            if self.unique_from.is_none() {
                if let Node::Fixed(reward) = node {
                    return reward.push_copy_to(&mut self.out.drops);
                } else if let Node::Table(table) = node {
                    id = (self.loot).shortcut(*table, self.stream, &mut self.visits_left);
                    continue;
                } else if let Node::OneOf(entries) = node
                    && let Some(weights) = &entries.fixed
                {
                    id = entries.list[weights.draw(self.stream)].node;
                    continue;
                }
            }
            match self.step(node) {
                Some(next) => id = next,
                None => return,
            }
        }
    }

    /// Visits a node in a traced roll or an offer: adds its step to the trace, and records its
    /// drops as a choice if it is one.
    #[inline(never)]
    fn visit_and_record(&mut self, id: NodeId) {
        let node = self.loot.node(id);
        let loot = self.loot;
        self.depth += 1;
        self.note_formulas();
        let step = self.out.trace.as_mut().map(|trace| {
            let index = trace.steps().len();
            trace.push(|| Step {
                location: loot.location(id),
                ..Step::new(self.depth, loot.describe(id))
            });
            index
        });
        let is_choice = self.at_top && !node.holds_choices();
        self.at_top &= !is_choice;
        let drops = self.out.drops.len();
        let claims = self.out.claims.len();
        if self.is_blocked(id) {
            self.note(|_| ("left out, as it cannot be had whole".into(), None));
        } else if let Some(next) = self.step(node) {
            self.visit(next);
        }
        let is_leaf = node.subject().is_some() || matches!(node, Node::Find(_));
        if let Some((trace, step)) = self.out.trace.as_mut().zip(step).filter(|_| is_leaf) {
            trace.note_drop(step, self.out.drops.get(drops));
        }
        if is_choice {
            self.at_top = true;
            self.end_choice(drops, claims);
        }
        self.note_formulas();
        self.depth -= 1;
    }

    /// Does a node's own work. Returns the child that the caller must visit next, if any.
    #[inline(never)]
    fn step(&mut self, node: &'a Node) -> Option<NodeId> {
        match node {
            Node::Nothing => {}
            Node::Fixed(reward) => self.give(reward.clone()),
            Node::Varying(reward, amount) => {
                let amount = self.amount_with_decimals(amount, || reward.decimals());
                if amount > 0 || (amount < 0 && reward.kind().is_signed()) {
                    self.give(reward.clone().with_amount(amount));
                }
            }
            Node::Find(search) => self.find(search),
            Node::Gear(leaf) => self.gear(*leaf),
            Node::Table(table) => return Some(self.loot.table(*table).root),
            Node::All(all) => all.iter().for_each(|node| self.visit(*node)),
            Node::OneOf(entries) => return self.one_of(entries),
            Node::Distinct(count, entries) => self.distinct(count, entries),
            Node::Repeat(times, node) => {
                for _ in 0..self.amount(times) {
                    if self.stopped() {
                        break;
                    }
                    self.visit(*node);
                }
            }
            Node::Chance(chance, hit, miss) => {
                let chance = chance.value(&self.view());
                let is_hit = self.roll_chance(chance);
                return match *miss {
                    // What has no chance at all cannot stand in for what is futile.
                    Some(miss) if chance > 0.0 && chance < 1.0 => {
                        Some(self.branch(is_hit, *hit, miss))
                    }
                    Some(_) | None => is_hit.then_some(*hit).or(*miss),
                };
            }
            Node::If(condition, then, otherwise) => {
                let holds = condition.holds(&self.view());
                self.note(|_| (if holds { "yes" } else { "no" }.into(), None));
                return Some(if holds { *then } else { *otherwise });
            }
            Node::Shuffle(node) => self.shuffle(*node),
            Node::Pity(pity) => return Some(self.pity(pity)),
            Node::With(bindings, node) => self.with(bindings, *node),
            Node::Props(properties, node) => self.props(properties, *node),
            Node::Unique(node) if self.unique_from.is_some() => return Some(*node),
            Node::Unique(node) => {
                self.unique_from = Some(self.out.drops.len());
                self.out.seen.clear();
                self.visit(*node);
                self.unique_from = None;
            }
            Node::First(count, node) => {
                let count = usize::try_from(self.amount(count).max(0)).unwrap_or(usize::MAX);
                let outer = self.stop_at;
                self.stop_at = outer.min(self.out.drops.len().saturating_add(count));
                self.visit(*node);
                self.stop_at = outer;
            }
            Node::AddCounter(counter, amount) => {
                let slot = Slot::of(*counter)?;
                let amount = self.amount(amount);
                self.set(slot, self.view().slot(slot).saturating_add(amount));
            }
            Node::SetCounter(counter, amount) => {
                let slot = Slot::of(*counter)?;
                let amount = self.amount(amount);
                self.set(slot, amount);
            }
        }
        None
    }

    fn view(&self) -> View<'_> {
        View {
            context: self.context,
            roll: self.out,
            banished: self.banished,
            in_unique: self.unique_from.is_some(),
            formulas: &self.formulas,
        }
    }

    /// In a traced roll, fills in the current step's choice and its chance.
    #[inline]
    fn note(&mut self, choice: impl FnOnce(&Loot) -> (String, Option<f64>)) {
        if let Some(step) = self.out.trace.as_mut().and_then(Trace::current) {
            let (choice, chance) = choice(self.loot);
            step.choice = Some(choice);
            step.chance = chance;
        }
    }

    #[inline]
    fn amount(&mut self, amount: &Amount) -> i64 {
        self.amount_with_decimals(amount, || 0)
    }

    /// Draws an amount, which a trace shows with so many `decimals`.
    #[inline]
    fn amount_with_decimals(&mut self, amount: &Amount, decimals: impl FnOnce() -> u8) -> i64 {
        if let Amount::Fixed(fixed) = amount {
            return *fixed;
        }
        let drawn = amount.draw(
            &View {
                context: self.context,
                roll: self.out,
                banished: self.banished,
                in_unique: self.unique_from.is_some(),
                formulas: &self.formulas,
            },
            self.stream,
        );
        self.note(|_| {
            (
                Decimal::new(drawn, decimals()).to_string(),
                amount.chance_of_each(),
            )
        });
        drawn
    }

    /// Draws whether `chance` hits, and notes the result in the trace.
    fn roll_chance(&mut self, chance: f64) -> bool {
        let hit = self.stream.chance(chance);
        let (word, chance) = if hit {
            ("hit", chance)
        } else {
            ("miss", 1.0 - chance)
        };
        self.note(|_| (word.into(), Some(chance)));
        hit
    }

    #[inline(never)]
    fn gear(&mut self, leaf: GearLeaf) {
        let Some(rules) = &self.loot.gear else { return };
        self.count_weighings(rules.weighings(leaf));
        let inputs = rules.inputs_in(&self.view(), &self.formulas);
        let depth = self.depth + 1;
        let explanation = (self.out.trace.as_mut()).map(|trace| Explanation { trace, depth });
        let piece = rules.roll_leaf(leaf, inputs, self.stream, explanation);
        self.give(Reward::gear(piece));
    }

    /// Adds a drop, unless it is banished.
    fn give(&mut self, reward: Reward) {
        let subject = reward.subject();
        if self.view().is_banished(subject) {
            return;
        }
        self.mark_seen(subject);
        self.out.drops.push(reward);
    }

    /// Inside a `Unique`, records that `subject` has dropped.
    fn mark_seen(&mut self, subject: Subject) {
        if self.unique_from.is_some()
            && let Err(at) = self.out.find_seen(subject)
        {
            self.out.seen.insert(at, subject);
        }
    }

    fn set(&mut self, slot: Slot, value: i64) {
        match self.out.find_change(slot) {
            Ok(at) => self.out.changes[at].1 = value,
            Err(at) => self.out.changes.insert(at, (slot, value)),
        }
    }

    /// Counts one use of a limit or cap. An offer also lists the claim, so that it can be released
    /// if its choice is not picked.
    fn claim(&mut self, claim: Claim) {
        let slot = Slot::Claim(claim);
        self.set(slot, self.view().slot(slot).saturating_add(1));
        if self.banished.is_some() {
            self.out.claims.push(claim);
        }
    }

    fn pity(&mut self, pity: &Pity) -> NodeId {
        let slot = Slot::Pity(pity.scope, pity.id);
        let misses = self.view().slot(slot);
        let rule = pity.rule_in(&self.view());
        let is_hit = self.roll_chance(rule.chance_after(misses.unsigned_abs()));
        self.set(slot, if is_hit { 0 } else { misses.saturating_add(1) });
        self.branch(is_hit, pity.hit, pity.miss)
    }

    #[inline]
    fn branch(&mut self, is_hit: bool, hit: NodeId, miss: NodeId) -> NodeId {
        match is_hit {
            true => self.unless_futile(hit, miss),
            false => self.unless_futile(miss, hit),
        }
    }

    fn with(&mut self, bindings: &[(Variable, Amount)], node: NodeId) {
        let outer = self.out.bindings.len();
        for (variable, amount) in bindings {
            let value = self.amount(amount);
            self.out.bindings.push((variable.name, value));
        }
        let drops = self.out.drops.len();
        self.visit(node);
        for drop in &mut self.out.drops[drops..] {
            if let Reward::Offer { vars, .. } = drop {
                let bound = self.out.bindings[outer..].iter();
                vars.inherit(&bound.fold(Vars::new(), |all, (name, it)| all.with(*name, *it)));
            }
        }
        self.out.bindings.truncate(outer);
    }

    /// Rolls the whole of `node` even inside a `First`, which then keeps a random few of the drops.
    fn shuffle(&mut self, node: NodeId) {
        let drops = self.out.drops.len();
        let choices = self.out.choices.len();
        let stop_at = std::mem::replace(&mut self.stop_at, usize::MAX);
        self.visit(node);
        self.stop_at = stop_at;
        // Outside an offer's choices, whole choices are shuffled and cut instead of single drops.
        if self.at_top {
            self.stream.shuffle(&mut self.out.choices[choices..]);
            let mut room = stop_at - drops;
            let fits = |choice: &&ChoiceRange| {
                let fits = room > 0;
                room = room.saturating_sub(choice.drops.len());
                fits
            };
            let kept = self.out.choices[choices..].iter().take_while(fits).count();
            return self.out.choices.truncate(choices + kept);
        }
        self.stream.shuffle(&mut self.out.drops[drops..]);
        if self.out.drops.len() > stop_at {
            self.out.drops.truncate(stop_at);
            // The drops that were cut no longer count as dropped for an enclosing `Unique`.
            self.out.seen.clear();
            for at in self.unique_from.unwrap_or(stop_at)..stop_at {
                self.mark_seen(self.out.drops[at].subject());
            }
        }
    }
}
