//! Looks down a table without rolling it, and knows what its nodes will read where that is certain.
//!
//! `prospect` and `sure_drops` are the two questions that are asked this way.

use std::{cell::Cell, collections::BTreeSet, ops::RangeInclusive};

use super::{
    amount::Amount,
    context::{Context, Slot},
    eligibility::DrawState,
    formula::log::{FormulaLog, STEPS_PER_WEIGHING},
    node::Loot,
    variable::{Scope, Supplier, Variable},
};
use crate::words::{id::Id, subject::Subject};

/// The most nodes and entries that one question looks at. The rest is taken to be left to chance.
const MOST_STEPS: u64 = 20_000;

/// What the nodes on the way down have done to variables and drops.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Changes {
    /// Those of the enclosing `With` nodes, outermost first; `None` for a value that is drawn.
    pub(super) bindings: Vec<(Id, Option<i64>)>,
    /// The counters that a node so far may have changed.
    pub(super) counters: BTreeSet<Id>,
    /// Whether there is a `Props` around the current node.
    pub(super) has_props: bool,
}

pub(super) struct Survey<'a, S> {
    pub(super) loot: &'a Loot,
    /// The roll at the point where the question is asked.
    state: &'a S,
    pub(super) changes: Changes,
    /// Whether earlier rolls are granted first, so that nothing which the looter holds is certain.
    pub(super) follows_grants: bool,
    /// Whether a variable was read whose value is not certain.
    has_guessed: Cell<bool>,
    formulas: FormulaLog,
    /// The steps of all questions so far.
    pub(super) steps: u64,
    last_step: u64,
}

impl<'a, S: DrawState> Survey<'a, S> {
    pub(super) fn new(loot: &'a Loot, state: &'a S) -> Self {
        Self {
            loot,
            state,
            changes: Changes::default(),
            follows_grants: false,
            has_guessed: Cell::new(false),
            formulas: FormulaLog::default(),
            steps: 0,
            last_step: MOST_STEPS,
        }
    }

    pub(super) fn begin_question(&mut self) {
        self.changes = Changes::default();
        self.last_step = self.steps + MOST_STEPS;
    }

    /// Counts a step, and says whether the question has any left.
    pub(super) fn step(&mut self) -> bool {
        self.steps += 1 + self.formulas.take_steps() / STEPS_PER_WEIGHING;
        self.steps <= self.last_step
    }

    /// What `read` gives, if all that it reads is certain. A formula that fails is not, so that the
    /// roll is made, and refused for that formula.
    pub(super) fn certain<T>(&self, read: impl FnOnce(&Self) -> T) -> Option<T> {
        self.has_guessed.set(false);
        let value = read(self);
        let has_failed = self.formulas.take_failure();
        (!self.has_guessed.get() && !has_failed).then_some(value)
    }

    /// All that an amount may come to.
    pub(super) fn range(&self, amount: &Amount) -> RangeInclusive<i64> {
        let range = self.certain(|survey| amount.range(survey));
        range.unwrap_or(i64::MIN..=i64::MAX)
    }

    /// Sets a `With` node's variables. Returns what `unbind` needs to take them away again.
    pub(super) fn bind(&mut self, bindings: &[(Variable, Amount)]) -> usize {
        let outer = self.changes.bindings.len();
        for (variable, amount) in bindings {
            let (least, most) = self.range(amount).into_inner();
            let value = (least == most).then_some(least);
            self.changes.bindings.push((variable.name, value));
        }
        outer
    }

    pub(super) fn unbind(&mut self, outer: usize) {
        self.changes.bindings.truncate(outer);
    }
}

impl<S: DrawState> Scope for Survey<'_, S> {
    fn variable(&self, variable: Variable) -> i64 {
        let mut bindings = self.changes.bindings.iter();
        let value = match bindings.rfind(|(name, _)| *name == variable.name) {
            Some((_, value)) => *value,
            None if self.changes.counters.contains(&variable.name) => None,
            None if self.follows_grants && variable.supplier != Supplier::Game => None,
            None => Some(self.state.variable(variable)),
        };
        self.has_guessed.update(|has| has || value.is_none());
        value.unwrap_or(0)
    }

    fn flag(&self, name: Id) -> bool {
        // An item or a curio may turn it on.
        self.has_guessed.update(|has| has || self.follows_grants);
        self.state.flag(name)
    }

    fn log(&self) -> Option<&FormulaLog> {
        Some(&self.formulas)
    }
}

impl<S: DrawState> DrawState for Survey<'_, S> {
    fn slot(&self, slot: Slot) -> i64 {
        self.state.slot(slot)
    }

    fn has_dropped(&self, subject: Subject) -> bool {
        self.state.has_dropped(subject)
    }

    fn is_banished(&self, subject: Subject) -> bool {
        self.state.is_banished(subject)
    }
}

/// The state of a roll that has not begun.
pub(super) struct Start<'a> {
    pub(super) context: &'a Context<'a>,
    pub(super) banished: &'a BTreeSet<Subject>,
}

impl Scope for Start<'_> {
    fn variable(&self, variable: Variable) -> i64 {
        self.context.variable(variable)
    }

    fn flag(&self, name: Id) -> bool {
        self.context.flag(name)
    }
}

impl DrawState for Start<'_> {
    fn slot(&self, slot: Slot) -> i64 {
        self.context.slot(slot)
    }

    fn has_dropped(&self, _: Subject) -> bool {
        false
    }

    fn is_banished(&self, subject: Subject) -> bool {
        self.banished.contains(&subject)
    }
}
