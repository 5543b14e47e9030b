//! What the formulas of one roll or one question leave behind: their work, the first that failed,
//! and for a trace their values.

use std::cell::{Cell, RefCell};

use super::Formula;
use crate::{
    loot::{
        context::Context,
        variable::{Input, Scope, Variable},
    },
    reading::formula::term::Dice,
    words::{id::Id, limit, refusal::Refusal},
};

/// This many steps of a formula take about as long as weighing one entry.
pub(in crate::loot) const STEPS_PER_WEIGHING: u64 = 4;

#[derive(Default)]
pub(crate) struct FormulaLog {
    steps: Cell<u64>,
    failure: Cell<Option<Failure>>,
    /// Present in a traced roll.
    notes: Option<Box<RefCell<Notes>>>,
}

#[derive(Clone, Copy)]
struct Failure {
    table: Option<Id>,
    formula: Id,
}

#[derive(Default)]
struct Notes {
    /// Each formula with its values, since they were last taken.
    lines: Vec<String>,
    /// The dice of the formula that is being worked out.
    dice: Vec<String>,
}

impl FormulaLog {
    #[inline]
    pub(in crate::loot) fn new(is_traced: bool) -> Self {
        Self {
            notes: is_traced.then(Box::default),
            ..Self::default()
        }
    }

    /// Counts work that is about to be done, and says whether the limit allows it.
    #[inline]
    pub(super) fn spend(&self, steps: u64) -> bool {
        self.steps.set(self.steps.get() + steps);
        self.steps.get() <= limit::FORMULA_STEPS
    }

    #[inline]
    pub(in crate::loot) fn take_steps(&self) -> u64 {
        self.steps.take()
    }

    /// Whether a formula has failed since the last call.
    pub(in crate::loot) fn take_failure(&self) -> bool {
        self.failure.take().is_some()
    }

    /// Whether it is for no trace, and no formula has been worked out.
    #[inline]
    pub(in crate::loot) fn is_unused(&self) -> bool {
        self.steps.get() == 0 && self.failure.get().is_none() && self.notes.is_none()
    }

    /// Whether every formula so far was worked out, and came to a number.
    #[inline]
    pub(in crate::loot) fn is_clean(&self) -> bool {
        self.failure.get().is_none() && self.steps.get() <= limit::FORMULA_STEPS
    }

    /// Refuses if a formula has failed. One that stands in no table is said to be in `place`.
    pub(in crate::loot) fn check(&self, place: Id) -> Result<(), Refusal> {
        self.failure.get().map_or(Ok(()), |failure| {
            Err(Refusal::BadFormula {
                table: failure.table.unwrap_or(place),
                formula: failure.formula,
            })
        })
    }

    #[cold]
    pub(in crate::loot) fn fail(&self, formula: &Formula) {
        let failure = Failure {
            table: formula.0.table,
            formula: formula.0.text,
        };
        self.failure.update(|first| first.or(Some(failure)));
    }

    #[inline]
    pub(super) fn record(&self, formula: &Formula, value: f64, scope: &impl Scope) {
        if !value.is_finite() {
            self.fail(formula);
        }
        if let Some(notes) = &self.notes {
            notes.borrow_mut().add(formula, value, scope);
        }
    }

    #[inline]
    pub(super) fn note_dice(&self, dice: Dice, sum: u64) {
        if let Some(notes) = &self.notes {
            notes.borrow_mut().add_dice(dice, sum);
        }
    }

    /// Each formula since the last call with its values, such as `2d6 + floor = 9 (2d6 = 7, floor = 2)`.
    pub(in crate::loot) fn take_notes(&self) -> Vec<String> {
        (self.notes.as_ref()).map_or_else(Vec::new, |notes| notes.take().lines)
    }
}

impl Notes {
    #[cold]
    fn add_dice(&mut self, dice: Dice, sum: u64) {
        self.dice.push(format!("{dice} = {sum}"));
    }

    #[cold]
    fn add(&mut self, formula: &Formula, value: f64, scope: &impl Scope) {
        /// One list may have thousands of entries, each of which is weighed.
        const MOST_LINES: usize = 1_000;
        let mut values = std::mem::take(&mut self.dice);
        if self.lines.len() == MOST_LINES {
            return;
        }
        for input in formula.inputs() {
            let words = match (input, input.value(scope)) {
                (Input::Variable(variable), value) => format!("{} = {value}", variable.name),
                (Input::Flag(flag), 0) => format!("{flag} is off"),
                (Input::Flag(flag), _) => format!("{flag} is on"),
            };
            if !values.contains(&words) {
                values.push(words);
            }
        }
        let result = match formula.0.is_condition {
            true if value == 1.0 => "holds".into(),
            true => "does not hold".into(),
            // Twelve digits hide the error of the arithmetic, as in 0.1 + 0.2.
            false => format!("= {}", format!("{value:.11e}").parse().unwrap_or(value)),
        };
        let values = values.join(", ");
        self.lines.push(format!("{formula} {result} ({values})"));
    }
}

/// A context that records the failures of formulas.
pub(crate) struct Logged<'a> {
    context: &'a Context<'a>,
    log: FormulaLog,
}

impl Scope for Logged<'_> {
    fn variable(&self, variable: Variable) -> i64 {
        self.context.variable(variable)
    }

    fn flag(&self, name: Id) -> bool {
        self.context.flag(name)
    }

    fn log(&self) -> Option<&FormulaLog> {
        Some(&self.log)
    }
}

impl Context<'_> {
    /// Works out prices or conditions outside a roll, and refuses if a formula among them fails.
    /// The refusal says that it stands in `place`.
    pub(crate) fn work_out<T>(
        &self,
        place: Id,
        work: impl FnOnce(&Logged) -> T,
    ) -> Result<T, Refusal> {
        let logged = Logged {
            context: self,
            log: FormulaLog::default(),
        };
        let result = work(&logged);
        logged.log.check(place)?;
        (logged.log.is_clean().then_some(result)).ok_or(Refusal::RollTooLong(place))
    }
}
