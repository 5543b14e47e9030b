//! Conditions on flags and variables.

use std::fmt;

use serde::Deserialize;

use super::variable::{Scope, Variable};
use crate::{
    reading::{
        checker::{Checker, Noun},
        spanned::{Name, Raw},
    },
    words::id::Id,
};

#[derive(Debug, Deserialize)]
#[serde(rename = "Condition")]
pub(crate) enum WrittenCondition {
    Flag(Name),
    AtLeast(Name, Raw),
    AtMost(Name, Raw),
    Not(Box<Self>),
    And(Vec<Self>),
    Or(Vec<Self>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Condition {
    Flag(Id),
    AtLeast(Variable, i64),
    AtMost(Variable, i64),
    Not(Box<Self>),
    And(Box<[Self]>),
    Or(Box<[Self]>),
}

impl Condition {
    pub(crate) fn read(check: &mut Checker, written: &WrittenCondition) -> Self {
        use WrittenCondition as Written;
        match written {
            Written::Flag(Name { id, span }) if id.as_str().contains(':') => {
                check
                    .error(
                        *span,
                        format_args!("`{id}` is no flag: names with a colon are reserved"),
                    )
                    .help(format_args!(
                        "for a supplied variable, write `AtLeast(\"{id}\", 1)`"
                    ));
                Self::Flag(*id)
            }
            Written::Flag(name) => {
                check.inputs.insert((Noun::FLAG, name.id));
                Self::Flag(check.mention(Noun::FLAG, *name))
            }
            Written::AtLeast(name, n) => {
                Self::AtLeast(Variable::read(check, *name), check.whole(*n))
            }
            Written::AtMost(name, n) => Self::AtMost(Variable::read(check, *name), check.whole(*n)),
            Written::Not(inner) => Self::Not(Box::new(Self::read(check, inner))),
            Written::And(all) => Self::And(all.iter().map(|one| Self::read(check, one)).collect()),
            Written::Or(all) => Self::Or(all.iter().map(|one| Self::read(check, one)).collect()),
        }
    }

    pub(crate) fn read_if(check: &mut Checker, written: Option<&WrittenCondition>) -> Option<Self> {
        written.map(|written| Self::read(check, written))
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
            Self::Flag(_) | Self::AtLeast(..) | Self::AtMost(..) | Self::Not(_) => false,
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
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut joined = |all: &[Self], word| {
            let parts: Vec<_> = all.iter().map(ToString::to_string).collect();
            write!(f, "({})", parts.join(word))
        };
        match self {
            Self::And(all) => joined(all, " and "),
            Self::Or(all) => joined(all, " or "),
            Self::Flag(name) => write!(f, "{name}"),
            Self::AtLeast(variable, n) => write!(f, "{} >= {n}", variable.name),
            Self::AtMost(variable, n) => write!(f, "{} <= {n}", variable.name),
            Self::Not(inner) => write!(f, "not {inner}"),
        }
    }
}
