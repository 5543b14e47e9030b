//! A formula whose names are looked up, so that it can be worked out in a `Scope`.

pub(super) mod bounds;
pub(crate) mod log;
mod names;

use std::{fmt, sync::Arc};

use super::variable::{Input, Scope};
use crate::{
    reading::{
        checker::Checker,
        formula::{
            Wanted,
            term::{Binary, Dice, Term, Values},
        },
        spanned::Raw,
    },
    words::{id::Id, stream::Stream},
};

#[derive(Clone, Debug)]
pub(crate) struct Formula(Arc<Compiled>);

#[derive(Clone, Debug)]
struct Compiled {
    term: Term,
    /// By the index in `Term::Input`.
    inputs: Box<[Input]>,
    /// The most work that working it out takes: one for each term, and each die.
    steps: u64,
    has_dice: bool,
    is_condition: bool,
    text: Id,
    /// The table in which it is written, if it is in one.
    table: Option<Id>,
}

/// What stands in the place of a number.
pub(crate) enum Written {
    /// A number, or a formula that holds only numbers. The checker reads both alike.
    Constant,
    Formula(Formula),
    /// A formula with a mistake, which has been reported.
    Mistaken,
}

impl Written {
    pub(crate) fn read(check: &mut Checker, raw: Raw, wanted: Wanted) -> Self {
        if !check.is_formula(raw) {
            return Self::Constant;
        }
        match Formula::read(check, raw, wanted) {
            Some(formula) if matches!(formula.term(), Term::Number(_)) => Self::Constant,
            Some(formula) => Self::Formula(formula),
            None => Self::Mistaken,
        }
    }
}

/// Reads a formula's inputs from a scope, and takes its dice from `roll`.
struct Reader<'a, S, R> {
    inputs: &'a [Input],
    scope: &'a S,
    roll: R,
}

impl<S: Scope, R: FnMut(Dice) -> f64> Values for Reader<'_, S, R> {
    #[inline]
    fn input(&mut self, index: usize) -> f64 {
        self.inputs[index].value(self.scope) as f64
    }

    #[inline]
    fn dice(&mut self, dice: Dice) -> f64 {
        (self.roll)(dice)
    }
}

impl Formula {
    /// Reads a value that `Checker::is_formula`; `None` after an error.
    pub(crate) fn read(check: &mut Checker, raw: Raw, wanted: Wanted) -> Option<Self> {
        let parsed = check.formula(raw, wanted)?;
        let mut terms = 0;
        let mut dice = 0;
        parsed.term.walk(&mut |term| {
            terms += 1;
            if let Term::Dice(it) = term {
                dice += u64::from(it.count);
            }
        });
        Some(Self(Arc::new(Compiled {
            inputs: names::look_up(check, &parsed.mentions)?,
            term: parsed.term,
            steps: terms + dice,
            has_dice: dice > 0,
            is_condition: wanted == Wanted::Condition,
            text: parsed.text.into(),
            table: check.table,
        })))
    }

    /// This formula, with its result multiplied by `factor`.
    pub(crate) fn times(mut self, factor: f64) -> Self {
        if factor != 1.0 {
            let term = &mut Arc::make_mut(&mut self.0).term;
            let scaling = (Binary::Multiply, Term::Number(factor));
            *term = Term::Chain(Box::new(term.clone()), [scaling].into());
        }
        self
    }

    pub(super) fn term(&self) -> &Term {
        &self.0.term
    }

    pub(crate) fn inputs(&self) -> &[Input] {
        &self.0.inputs
    }

    pub(super) fn has_dice(&self) -> bool {
        self.0.has_dice
    }

    /// The value of a formula without dice. If that is no finite number, it is 0, and the scope's log
    /// records the failure.
    #[inline]
    pub(crate) fn value(&self, scope: &impl Scope) -> f64 {
        self.value_with(scope, |_| f64::NAN)
    }

    /// As `value`, for a formula that may have dice.
    #[inline]
    pub(super) fn draw(&self, scope: &impl Scope, stream: &mut Stream) -> f64 {
        self.value_with(scope, |dice| {
            let faces = (0..dice.count).map(|_| 1 + stream.below(dice.sides.into()));
            let sum = faces.sum();
            scope.log().inspect(|log| log.note_dice(dice, sum));
            sum as f64
        })
    }

    #[inline]
    fn value_with(&self, scope: &impl Scope, roll: impl FnMut(Dice) -> f64) -> f64 {
        let log = scope.log();
        if log.is_some_and(|log| !log.spend(self.0.steps)) {
            return 0.0;
        }
        let inputs = &self.0.inputs;
        let value = self.0.term.value(&mut Reader {
            inputs,
            scope,
            roll,
        });
        log.inspect(|log| log.record(self, value, scope));
        if value.is_finite() { value } else { 0.0 }
    }
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.0.text == other.0.text
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.text.fmt(f)
    }
}
