//! The inputs of one odds calculation, and the `View` through which a node reads its variables,
//! slots and weights in a given state.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    amount_distribution::AmountDistribution,
    budget::{Budget, NUMBERS_PER_STATE, NoExactAnswer},
    dice,
    node_analysis::{Footprint, NodeAnalysis},
    state::State,
};
use crate::{
    loot::{
        amount::Amount,
        context::{Claim, Context, Slot},
        eligibility::DrawState,
        finder::{Findable, Search},
        formula::{
            Formula,
            log::{FormulaLog, STEPS_PER_WEIGHING},
        },
        node::{Entry, Loot, NodeId},
        variable::{Scope, Variable},
    },
    words::{id::Id, subject::Subject},
};

/// How many distributions of dice are kept for reuse, and how many values each may have. One query may
/// serve thousands of tables, each with a budget of its own.
const MOST_KEPT_DICE: usize = 1_000;
const MOST_KEPT_VALUES: u64 = 10_000;

/// The variables that enclosing `With` nodes have set, outermost first.
pub(super) type Bindings = Vec<(Id, i64)>;

/// The tables and context of one odds calculation, with the bindings at the node being worked on
/// and the budget that is left.
pub(super) struct OddsQuery<'a> {
    pub(super) loot: &'a Loot,
    pub(super) analysis: &'a NodeAnalysis,
    pub(super) context: &'a Context<'a>,
    pub(super) bindings: Bindings,
    pub(super) budget: Budget,
    /// What the looter has banished. Present exactly when the odds are an offer's.
    pub(super) banished: Option<&'a BTreeSet<Subject>>,
    /// Those of the roll that is being walked.
    pub(super) formulas: FormulaLog,
    /// The distributions of formulas with dice, by their address and the values of their inputs.
    dice: BTreeMap<(usize, Vec<i64>), AmountDistribution>,
}

/// What a node reads in one state: the bindings and the state's slots, and otherwise the context.
#[derive(Clone, Copy)]
pub(super) struct View<'v, 'a> {
    query: &'v OddsQuery<'a>,
    state: &'v State,
}

/// One possible result of a `Find`.
pub(super) struct Found {
    /// Absent where there is no candidate and no fallback.
    pub(super) subject: Option<u32>,
    pub(super) chance: f64,
    /// Present if the item has a cap, which this result counts towards.
    pub(super) claim: Option<Claim>,
}

impl<'a> OddsQuery<'a> {
    pub(super) fn new(loot: &'a Loot, context: &'a Context<'a>, states: u64) -> Self {
        Self {
            analysis: loot.analysis(),
            bindings: Vec::new(),
            budget: Budget(states),
            banished: None,
            formulas: FormulaLog::default(),
            dice: BTreeMap::new(),
            loot,
            context,
        }
    }

    #[inline]
    pub(super) fn view<'v>(&'v self, state: &'v State) -> View<'v, 'a> {
        View { query: self, state }
    }

    /// Charges for the formulas that were worked out. Fails if one of them did, so that no result
    /// which rests on that is kept.
    #[inline]
    pub(super) fn check_formulas(&mut self) -> Result<(), NoExactAnswer> {
        if !self.formulas.is_clean() {
            return Err(NoExactAnswer);
        }
        let weighings = self.formulas.take_steps() / STEPS_PER_WEIGHING;
        self.budget.spend(weighings / NUMBERS_PER_STATE as u64)
    }

    /// The chance of each value of `amount` in a state.
    #[inline]
    pub(super) fn distribution(
        &mut self,
        amount: &Amount,
        state: &State,
    ) -> Result<AmountDistribution, NoExactAnswer> {
        match amount {
            Amount::Formula(formula) if formula.has_dice() => self.thrown(formula, state),
            Amount::Fixed(_)
            | Amount::Uniform { .. }
            | Amount::Normal(_)
            | Amount::Formula(_)
            | Amount::Between(_) => Ok(AmountDistribution::of(amount, &self.view(state))),
        }
    }

    fn thrown(
        &mut self,
        formula: &Formula,
        state: &State,
    ) -> Result<AmountDistribution, NoExactAnswer> {
        let values = formula
            .inputs()
            .iter()
            .map(|it| it.value(&self.view(state)));
        let key = (std::ptr::from_ref(formula.term()).addr(), values.collect());
        if let Some(known) = self.dice.get(&key) {
            self.budget
                .spend(known.width() / NUMBERS_PER_STATE as u64)?;
            return Ok(known.clone());
        }
        let Some(distribution) = dice::distribution(formula, &key.1, &mut self.budget)? else {
            self.formulas.fail(formula);
            return Err(NoExactAnswer);
        };
        if self.dice.len() == MOST_KEPT_DICE {
            self.dice.clear();
        }
        if distribution.width() <= MOST_KEPT_VALUES {
            self.dice.insert(key, distribution.clone());
        }
        Ok(distribution)
    }

    /// The bindings that a node with this footprint can read: the innermost of each name, sorted by
    /// name so that they can be part of a cache key.
    pub(super) fn bindings_for(&self, footprint: Footprint) -> Bindings {
        let read = |(name, _): &(Id, i64)| self.analysis.binding(*name) & footprint.bound != 0;
        let mut bindings: Vec<_> = self.bindings.iter().rev().copied().filter(read).collect();
        bindings.sort_by_key(|(name, _)| *name);
        bindings.dedup_by_key(|(name, _)| *name);
        bindings
    }

    /// Each set of values that a `With` can give `node`, with its chance. A variable that neither
    /// `node` nor an amount of the `With` reads is left out, so that it does not multiply the sets.
    pub(super) fn ways_to_bind(
        &mut self,
        state: &State,
        bindings: &[(Variable, Amount)],
        node: NodeId,
    ) -> Result<Vec<(Bindings, f64)>, NoExactAnswer> {
        let amounts = bindings
            .iter()
            .map(|it| self.analysis.of_amount(&it.1).bound);
        let read = amounts.fold(self.analysis.footprint(node).bound, |a, b| a | b);
        let outer = self.bindings.len();
        let mut ways = vec![(Vec::new(), 1.0)];
        for (variable, amount) in bindings {
            if self.analysis.binding(variable.name) & read == 0 && !amount.reads().may_fail {
                continue;
            }
            for (bound, chance) in std::mem::take(&mut ways) {
                // An amount can read the variables that the same `With` set before it.
                self.bindings.extend(&bound);
                let distribution = self.distribution(amount, state)?;
                self.bindings.truncate(outer);
                let extra_values = distribution.width() - 1;
                self.budget
                    .spend(extra_values.saturating_mul(1 + bound.len() as u64))?;
                ways.extend(distribution.values().map(|(value, value_chance)| {
                    let bound = bound.iter().copied().chain([(variable.name, value)]);
                    (bound.collect::<Bindings>(), chance * value_chance)
                }));
            }
        }
        Ok(ways)
    }

    /// A copy of `state` in which `to` has been applied to the value of `slot`. A value that equals
    /// the context's is not stored, so that equal states compare equal.
    pub(super) fn changed(&self, state: &State, slot: Slot, to: impl Fn(i64) -> i64) -> State {
        let value = to(self.view(state).slot(slot));
        let mut state = state.clone();
        if let Some(number) = self.analysis.slot(slot) {
            state.slots.retain(|(other, _)| *other != number);
            if value != self.context.slot(slot) {
                let at = state.slots.partition_point(|(other, _)| *other < number);
                state.slots.insert(at, (number, value));
            }
        }
        state
    }

    /// A copy of `state` with one more use of `claim`, if there is a claim.
    pub(super) fn claimed(&self, state: &State, claim: Option<Claim>) -> State {
        match claim {
            Some(claim) => self.changed(state, Slot::Claim(claim), |n| n.saturating_add(1)),
            None => state.clone(),
        }
    }
}

impl Scope for View<'_, '_> {
    fn variable(&self, variable: Variable) -> i64 {
        self.read_variable(variable, &self.query.bindings, self.query.context)
    }

    fn flag(&self, name: Id) -> bool {
        self.query.context.flag(name)
    }

    fn log(&self) -> Option<&FormulaLog> {
        Some(&self.query.formulas)
    }
}

impl DrawState for View<'_, '_> {
    fn slot(&self, slot: Slot) -> i64 {
        let slots = &self.state.slots;
        let changed = self.query.analysis.slot(slot).and_then(|number| {
            let at = slots.binary_search_by_key(&number, |(slot, _)| *slot);
            at.ok().map(|at| slots[at].1)
        });
        changed.unwrap_or_else(|| self.query.context.slot(slot))
    }

    fn has_dropped(&self, subject: Subject) -> bool {
        self.state.seen.as_ref().is_some_and(|seen| {
            let place = self.query.analysis.place(subject);
            place.is_some_and(|place| seen.binary_search(&place).is_ok())
        })
    }

    fn is_banished(&self, subject: Subject) -> bool {
        (self.query.banished).is_some_and(|banished| banished.contains(&subject))
    }
}

impl View<'_, '_> {
    /// An entry's weight; 0 if it is not eligible.
    #[inline]
    pub(super) fn weight(&self, entry: &Entry) -> f64 {
        entry.eligible_weight(self).unwrap_or(0.0)
    }

    /// Every result that a search can have. The chances add up to 1.
    pub(super) fn find(&self, search: &Search) -> Vec<Found> {
        let finder = &self.query.loot.finder;
        let analysis = self.query.analysis;
        let class = finder.class(self);
        let eligible = |it: &Findable| it.can_be_found(search, class, self);
        let reached = finder.reach(search, eligible).iter();
        let mut found: Vec<_> = (reached.filter(|it| eligible(it)))
            .map(|it| Found {
                subject: analysis.place(Subject::item(it.id)),
                chance: it.weight(class),
                claim: it.cap.map(|_| Claim::Find(it.id)),
            })
            .collect();
        let total: f64 = found.iter().map(|one| one.chance).sum();
        found.iter_mut().for_each(|one| one.chance /= total);
        if found.is_empty() {
            found.push(Found {
                subject: search
                    .fallback
                    .and_then(|id| analysis.place(Subject::item(id))),
                chance: 1.0,
                claim: None,
            });
        }
        found
    }
}
