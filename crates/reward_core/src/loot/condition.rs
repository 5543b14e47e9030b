//! Conditions on flags and variables.

mod written;

use std::fmt;

pub(crate) use self::written::WrittenCondition;
use super::{
    formula::Formula,
    variable::{Input, Reads, Scope, Variable},
};
use crate::words::id::Id;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Condition {
    Flag(Id),
    AtLeast(Variable, i64),
    AtMost(Variable, i64),
    Not(Box<Self>),
    And(Box<[Self]>),
    Or(Box<[Self]>),
    /// A formula, and the same condition in the forms above if it has one. Checks and odds can
    /// reason about that twin, such as which values of a counter need telling apart.
    Formula(Formula, Option<Box<Self>>),
}

impl Condition {
    pub(crate) fn reads(&self) -> Reads {
        match self {
            Self::Flag(name) => Input::Flag(*name).into(),
            Self::AtLeast(it, _) | Self::AtMost(it, _) => Input::Variable(*it).into(),
            Self::Not(inner) => inner.reads(),
            Self::And(all) | Self::Or(all) => {
                (all.iter().map(Self::reads)).fold(Reads::default(), Reads::and)
            }
            Self::Formula(formula, _) => Reads::of(formula),
        }
    }

    /// Whether the condition plainly contradicts itself. `false` does not prove that it can hold.
    pub(crate) fn never_holds(&self) -> bool {
        // Comparing every pair is quadratic, and real conditions are short.
        const MOST_COMPARED: usize = 32;
        let clash = |a: &Self, b: &Self| match (a, b) {
            (Self::AtLeast(x, low), Self::AtMost(y, high)) => x == y && low > high,
            (Self::Not(inner), other) => **inner == *other,
            _ => false,
        };
        match self {
            Self::Or(all) => all.iter().all(Self::never_holds),
            Self::And(all) => {
                let first = || all.iter().take(MOST_COMPARED);
                all.iter().any(Self::never_holds) || first().any(|a| first().any(|b| clash(a, b)))
            }
            Self::Formula(_, twin) => twin.as_deref().is_some_and(Self::never_holds),
            Self::Flag(_) | Self::AtLeast(..) | Self::AtMost(..) | Self::Not(_) => false,
        }
    }

    /// In words, as one part of a larger condition.
    pub(crate) fn as_part(&self) -> String {
        match self {
            Self::Formula(formula, _) => format!("({formula})"),
            Self::Flag(_)
            | Self::AtLeast(..)
            | Self::AtMost(..)
            | Self::Not(_)
            | Self::And(_)
            | Self::Or(_) => self.to_string(),
        }
    }

    pub(crate) fn holds(&self, scope: &impl Scope) -> bool {
        match self {
            Self::Flag(name) => scope.flag(*name),
            Self::AtLeast(variable, n) => scope.variable(*variable) >= *n,
            Self::AtMost(variable, n) => scope.variable(*variable) <= *n,
            Self::Not(inner) => !inner.holds(scope),
            Self::And(all) => all.iter().all(|one| one.holds(scope)),
            Self::Or(all) => all.iter().any(|one| one.holds(scope)),
            Self::Formula(formula, _) => formula.value(scope) == 1.0,
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut joined = |all: &[Self], word| {
            let parts: Vec<_> = all.iter().map(Self::as_part).collect();
            write!(f, "({})", parts.join(word))
        };
        match self {
            Self::And(all) => joined(all, " and "),
            Self::Or(all) => joined(all, " or "),
            Self::Flag(name) => write!(f, "{name}"),
            Self::AtLeast(variable, n) => write!(f, "{} >= {n}", variable.name),
            Self::AtMost(variable, n) => write!(f, "{} <= {n}", variable.name),
            Self::Not(inner) => write!(f, "not {}", inner.as_part()),
            Self::Formula(formula, _) => formula.fmt(f),
        }
    }
}
