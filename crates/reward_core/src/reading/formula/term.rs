//! The tree of a formula, and its arithmetic.
//!
//! A condition comes to 1 or 0. Whatever has no value is NaN, which every operator passes on, so that
//! no `min` or comparison can hide it.

use std::fmt;

use crate::words::rounding::snapped;

#[derive(Clone, Debug)]
pub(crate) enum Term {
    Number(f64),
    /// A variable or a flag, by its index among the formula's.
    Input(usize),
    Dice(Dice),
    Unary(Unary, Box<Self>),
    /// A first term, and operators that are applied to it in order. A long sum is one chain, so only
    /// brackets make the tree deep.
    Chain(Box<Self>, Box<[(Binary, Self)]>),
    /// An index, and the terms among which it chooses. Only the chosen one is worked out.
    Pick(Box<Self>, Box<[Self]>),
}

/// The sum of `count` dice, each of which shows from 1 to `sides`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dice {
    pub(crate) count: u32,
    pub(crate) sides: u32,
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Negate,
    Floor,
    Ceil,
    Round,
    Abs,
    Sqrt,
    Not,
}

impl Unary {
    #[inline]
    pub(crate) fn apply(self, x: f64) -> f64 {
        match self {
            Self::Negate => -x,
            Self::Floor => libm::floor(snapped(x)),
            Self::Ceil => libm::ceil(snapped(x)),
            Self::Round => libm::round(snapped(2.0 * x) / 2.0),
            Self::Abs => x.abs(),
            Self::Sqrt => x.sqrt(),
            Self::Not => 1.0 - x,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    Pow,
    Compare(Comparison),
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Below,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Above,
}

impl Comparison {
    #[inline]
    fn holds(self, a: f64, b: f64) -> bool {
        match self {
            Self::Below => a < b,
            Self::AtMost => a <= b,
            Self::Equal => a == b,
            Self::Unequal => a != b,
            Self::AtLeast => a >= b,
            Self::Above => a > b,
        }
    }
}

impl Binary {
    /// Whether `left` is the result whatever stands on the right, which is then not worked out.
    #[inline]
    pub(crate) fn is_settled_by(self, left: f64) -> bool {
        (self == Self::And && left != 1.0) || (self == Self::Or && left != 0.0)
    }

    /// The result, where `a` does not settle it.
    #[inline]
    pub(crate) fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            // Adding 0 turns -0 into 0, so that the sign of a zero never shows in a result.
            Self::Divide => a / (b + 0.0),
            Self::Min | Self::Max | Self::Pow if a.is_nan() || b.is_nan() => f64::NAN,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Pow => libm::pow(a + 0.0, b),
            Self::Compare(it) if a.is_finite() && b.is_finite() => it.holds(a, b).into(),
            Self::Compare(_) => f64::NAN,
            Self::And | Self::Or => b,
        }
    }
}

/// The option that `index` chooses: it counts from 0, is rounded down, and takes the nearest end.
#[inline]
pub(crate) fn picked(options: &[Term], index: f64) -> Option<&Term> {
    let at = (snapped(index) as usize).min(options.len().checked_sub(1)?);
    options.get(at).filter(|_| !index.is_nan())
}

/// Supplies the terms whose value is not written.
pub(crate) trait Values {
    fn input(&mut self, index: usize) -> f64;
    fn dice(&mut self, dice: Dice) -> f64;
}

impl Term {
    #[inline(always)]
    pub(crate) fn value(&self, values: &mut impl Values) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Input(index) => values.input(*index),
            _ => self.compound_value(values),
        }
    }

    fn compound_value(&self, values: &mut impl Values) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Input(index) => values.input(*index),
            Self::Dice(dice) => values.dice(*dice),
            Self::Unary(operator, term) => operator.apply(term.value(values)),
            Self::Chain(first, rest) => {
                let mut value = first.value(values);
                for (operator, term) in rest {
                    if !operator.is_settled_by(value) {
                        value = operator.apply(value, term.value(values));
                    }
                }
                value
            }
            Self::Pick(index, options) => {
                picked(options, index.value(values)).map_or(f64::NAN, |term| term.value(values))
            }
        }
    }

    /// Calls `visit` with this term and each one under it.
    pub(crate) fn walk(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        match self {
            Self::Number(_) | Self::Input(_) | Self::Dice(_) => {}
            Self::Unary(_, term) => term.walk(visit),
            Self::Chain(first, rest) => {
                first.walk(visit);
                rest.iter().for_each(|(_, term)| term.walk(visit));
            }
            Self::Pick(index, options) => {
                index.walk(visit);
                options.iter().for_each(|term| term.walk(visit));
            }
        }
    }
}
