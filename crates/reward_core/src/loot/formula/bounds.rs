//! The least and the most that a formula can come to, without trying every value.
//!
//! The bounds may be wider than the truth, and never narrower.

use super::Formula;
use crate::{
    loot::variable::{Input, Scope},
    reading::formula::term::{Binary, Term, Unary, picked},
};

/// Both ends are included. They are both infinite where the result may be no finite number.
#[derive(Clone, Copy)]
pub(in crate::loot) struct Bounds {
    pub(in crate::loot) low: f64,
    pub(in crate::loot) high: f64,
}

impl Bounds {
    const UNKNOWN: Self = Self {
        low: f64::NEG_INFINITY,
        high: f64::INFINITY,
    };

    fn around(values: &[f64]) -> Self {
        match values.iter().all(|value| value.is_finite()) {
            true => Self {
                low: values.iter().copied().fold(f64::INFINITY, f64::min),
                high: values.iter().copied().fold(f64::NEG_INFINITY, f64::max),
            },
            false => Self::UNKNOWN,
        }
    }

    pub(in crate::loot) fn is_known(self) -> bool {
        self.low.is_finite()
    }

    fn has_zero(self) -> bool {
        self.low <= 0.0 && self.high >= 0.0
    }

    fn is_single(self) -> bool {
        self.low == self.high
    }

    fn of(term: &Term, input: &impl Fn(usize) -> Self) -> Self {
        match term {
            Term::Number(number) => Self::around(&[*number]),
            Term::Input(index) => input(*index),
            Term::Dice(dice) => {
                let count = f64::from(dice.count);
                Self::around(&[count, count * f64::from(dice.sides)])
            }
            Term::Unary(operator, term) => {
                let inner = Self::of(term, input);
                let turns = *operator == Unary::Abs && inner.has_zero();
                let turn = if turns { 0.0 } else { inner.low };
                Self::around(&[inner.low, turn, inner.high].map(|it| operator.apply(it)))
            }
            Term::Chain(first, rest) => {
                (rest.iter()).fold(Self::of(first, input), |left, (operator, term)| {
                    match left.is_single() && operator.is_settled_by(left.low) {
                        true => left,
                        false => left.joined(*operator, Self::of(term, input)),
                    }
                })
            }
            Term::Pick(index, options) => {
                let index = Self::of(index, input);
                let options = match picked(options, index.low) {
                    _ if !index.is_known() => return Self::UNKNOWN,
                    Some(only) if index.is_single() => std::slice::from_ref(only),
                    Some(_) | None => options,
                };
                let each = options.iter().map(|option| Self::of(option, input));
                Self::around(&each.flat_map(|it| [it.low, it.high]).collect::<Vec<_>>())
            }
        }
    }

    fn joined(self, operator: Binary, right: Self) -> Self {
        let is_exact = self.is_single() && right.is_single();
        match operator {
            _ if !self.is_known() || !right.is_known() => Self::UNKNOWN,
            _ if is_exact => Self::around(&[operator.apply(self.low, right.low)]),
            Binary::Compare(_) | Binary::And | Binary::Or => Self::around(&[0.0, 1.0]),
            Binary::Divide if right.has_zero() => Self::UNKNOWN,
            Binary::Pow if self.low < 0.0 => Self::UNKNOWN,
            // Each of these only rises or only falls with either side, so its ends are at corners.
            Binary::Add
            | Binary::Subtract
            | Binary::Multiply
            | Binary::Divide
            | Binary::Min
            | Binary::Max
            | Binary::Pow => Self::around(&[
                operator.apply(self.low, right.low),
                operator.apply(self.low, right.high),
                operator.apply(self.high, right.low),
                operator.apply(self.high, right.high),
            ]),
        }
    }
}

impl Formula {
    /// Over all throws of its dice.
    pub(in crate::loot) fn bounds(&self, scope: &impl Scope) -> Bounds {
        if scope.log().is_some_and(|log| !log.spend(self.0.steps)) {
            return Bounds::UNKNOWN;
        }
        let input = |index: usize| Bounds::around(&[self.inputs()[index].value(scope) as f64]);
        Bounds::of(self.term(), &input)
    }

    /// `false` only if it comes to a finite number whatever it reads and throws.
    pub(crate) fn may_fail(&self) -> bool {
        let input = |index: usize| match self.inputs()[index] {
            Input::Variable(_) => Bounds::around(&[i64::MIN as f64, i64::MAX as f64]),
            Input::Flag(_) => Bounds::around(&[0.0, 1.0]),
        };
        !Bounds::of(self.term(), &input).is_known()
    }
}
