//! The variables that conditions and `per` terms read. A prefix, as in `stat:luck`, names a value
//! that the library supplies; the game sets the variables that have none.

use std::fmt;

use super::formula::{Formula, Written, log::FormulaLog};
use crate::{
    reading::{
        checker::{Checker, Noun},
        formula::Wanted,
        spanned::{Map, Name, Raw},
    },
    words::id::{Id, nearest},
};

/// A variable, with where its value comes from when neither the request nor a `With` sets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Variable {
    /// As written, prefix included.
    pub(crate) name: Id,
    pub(crate) supplier: Supplier,
}

/// Where a variable's value comes from, by the prefix of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Supplier {
    /// No prefix: the game sets it.
    Game,
    Held(Id),
    Wallet(Id),
    Stat(Id),
    Picked(Id),
    Counter(Id),
    LooterLevel,
    MonsterLevel,
}

const PREFIXES: [&str; 7] = [
    "held", "wallet", "stat", "picked", "counter", "looter", "monster",
];

impl Variable {
    /// `None` for a name with a colon that is not one of the supplied ones.
    pub(crate) fn parse(name: Id) -> Option<Self> {
        let supplier = match name.as_str().split_once(':') {
            None => Supplier::Game,
            Some(("held", id)) => Supplier::Held(id.into()),
            Some(("wallet", id)) => Supplier::Wallet(id.into()),
            Some(("stat", id)) => Supplier::Stat(id.into()),
            Some(("picked", id)) => Supplier::Picked(id.into()),
            Some(("counter", id)) => Supplier::Counter(id.into()),
            Some(("looter", "level")) => Supplier::LooterLevel,
            Some(("monster", "level")) => Supplier::MonsterLevel,
            Some(_) => return None,
        };
        Some(Self { name, supplier })
    }

    /// The variable `counter:ID`.
    pub(crate) fn counter(id: Id) -> Self {
        Self {
            name: format!("counter:{}", id.as_str()).into(),
            supplier: Supplier::Counter(id),
        }
    }

    /// Parses a written name, and reports an unknown prefix or id.
    pub(crate) fn read(check: &mut Checker, name: Name) -> Self {
        check.warn_of_characters(Noun::VARIABLE, name);
        let Some(variable) = Self::parse(name.id) else {
            let (prefix, rest) = name.id.as_str().split_once(':').unwrap_or_default();
            let help = match nearest(prefix, PREFIXES) {
                Some(near @ ("looter" | "monster")) => format!("did you mean `{near}:level`?"),
                Some(near) => format!("did you mean `{near}:{rest}`?"),
                None => format!(
                    "names with a colon start with one of: {}",
                    PREFIXES.join(", ")
                ),
            };
            check
                .error(name.span, format_args!("unknown variable `{}`", name.id))
                .help(help);
            return Self {
                name: name.id,
                supplier: Supplier::Game,
            };
        };
        check.inputs.insert((Noun::VARIABLE, name.id));
        let (noun, id) = match variable.supplier {
            Supplier::Game => (Noun::VARIABLE, name.id),
            Supplier::Wallet(id) => (Noun::CURRENCY, id),
            Supplier::Stat(id) => (Noun::STAT, id),
            // An id that is neither a curio's nor a custom reward's must be an item's.
            Supplier::Held(id)
                if check.knows(Noun::CURIO, id) == Some(false)
                    && check.knows(Noun::CUSTOM, id) != Some(true) =>
            {
                (Noun::ITEM, id)
            }
            Supplier::Held(_)
            | Supplier::Picked(_)
            | Supplier::Counter(_)
            | Supplier::LooterLevel
            | Supplier::MonsterLevel => return variable,
        };
        check.mention(noun, Name { id, ..name });
        variable
    }
}

/// A variable or a flag that is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Variable(Variable),
    Flag(Id),
}

impl Input {
    /// A flag is 1 or 0.
    #[inline]
    pub(crate) fn value(self, scope: &impl Scope) -> i64 {
        match self {
            Self::Variable(variable) => scope.variable(variable),
            Self::Flag(name) => scope.flag(name).into(),
        }
    }
}

/// All that a number or a condition depends on.
#[derive(Default)]
pub(crate) struct Reads {
    pub(crate) inputs: Vec<Input>,
    /// Whether it has a formula that could come to no number.
    pub(crate) may_fail: bool,
}

impl Reads {
    pub(crate) fn of(formula: &Formula) -> Self {
        Self {
            inputs: formula.inputs().to_vec(),
            may_fail: formula.may_fail(),
        }
    }

    pub(crate) fn and(mut self, other: Self) -> Self {
        self.inputs.extend(other.inputs);
        self.may_fail |= other.may_fail;
        self
    }

    pub(crate) fn variables(&self) -> impl Iterator<Item = Variable> {
        self.inputs.iter().filter_map(|input| match input {
            Input::Variable(variable) => Some(*variable),
            Input::Flag(_) => None,
        })
    }
}

impl From<Input> for Reads {
    fn from(input: Input) -> Self {
        Self {
            inputs: vec![input],
            may_fail: false,
        }
    }
}

/// The part of a number that varies: a sum of variables that each have a factor, and at most one
/// formula, which then comes first. An empty one is constant.
#[derive(Clone, Debug, Default)]
pub(crate) struct Per(Box<[PerTerm]>);

#[derive(Clone, Debug)]
enum PerTerm {
    Formula(Formula),
    Scaled(Variable, f64),
}

impl Per {
    pub(crate) fn of(variable: Variable, factor: f64) -> Self {
        Self([PerTerm::Scaled(variable, factor)].into())
    }

    pub(crate) fn read(check: &mut Checker, written: &Map<Raw>) -> Self {
        let pairs = check.pairs(Noun::VARIABLE, written).iter();
        let term = |(name, raw): &(Name, Raw)| {
            PerTerm::Scaled(Variable::read(check, *name), check.number(*raw))
        };
        Self(pairs.map(term).collect())
    }

    /// Reads the number to which this sum is added, by `constant`. If that is a formula with inputs,
    /// it joins the sum instead, and the number is 0.
    pub(crate) fn read_base(
        &mut self,
        check: &mut Checker,
        raw: Raw,
        constant: impl FnOnce(&mut Checker, Raw) -> f64,
    ) -> f64 {
        match Written::read(check, raw, Wanted::Number) {
            Written::Constant => constant(check, raw),
            Written::Mistaken => 1.0,
            Written::Formula(formula) => {
                self.0 = [&[PerTerm::Formula(formula)], &*self.0].concat().into();
                0.0
            }
        }
    }

    /// Reads a weight and its `per`. Its value is the number plus the sum.
    pub(crate) fn read_weight(check: &mut Checker, raw: Raw, per: &Map<Raw>) -> (f64, Self) {
        let mut per = Self::read(check, per);
        let weight = per.read_base(check, raw, |check, raw| check.not_negative("a weight", raw));
        (weight.min(HUGE), per)
    }

    /// This sum, multiplied by `factor`.
    pub(crate) fn times(self, factor: f64) -> Self {
        let scaled = |term| match term {
            PerTerm::Formula(formula) => PerTerm::Formula(formula.times(factor)),
            PerTerm::Scaled(variable, own) => PerTerm::Scaled(variable, own * factor),
        };
        Self(self.0.into_iter().map(scaled).collect())
    }

    /// This sum as it was written, before `times(divisor)`. It is only for showing.
    pub(crate) fn divided(&self, divisor: f64) -> Self {
        let divided = |term: &PerTerm| match term {
            PerTerm::Formula(_) => term.clone(),
            PerTerm::Scaled(variable, own) => PerTerm::Scaled(*variable, own / divisor),
        };
        Self(self.0.iter().map(divided).collect())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn formula(&self) -> Option<&Formula> {
        match self.0.first()? {
            PerTerm::Formula(formula) => Some(formula),
            PerTerm::Scaled(..) => None,
        }
    }

    pub(crate) fn without_formula(&self) -> Self {
        Self(self.0[usize::from(self.formula().is_some())..].into())
    }

    pub(crate) fn reads(&self) -> Reads {
        let each = self.0.iter().map(|term| match term {
            PerTerm::Formula(formula) => Reads::of(formula),
            PerTerm::Scaled(variable, _) => Input::Variable(*variable).into(),
        });
        each.fold(Reads::default(), Reads::and)
    }

    /// The sum. Each term is clamped to `HUGE` either way, so that adding many cannot overflow.
    #[inline]
    pub(crate) fn sum(&self, scope: &impl Scope) -> f64 {
        let value = |term: &PerTerm| match term {
            PerTerm::Formula(formula) => formula.value(scope),
            PerTerm::Scaled(variable, factor) => factor * scope.variable(*variable) as f64,
        };
        (self.0.iter()).fold(0.0, |sum, term| sum + value(term).clamp(-HUGE, HUGE))
    }

    /// In words, `base` plus this sum. A formula stands in the place of its base.
    pub(crate) fn after(&self, base: impl fmt::Display) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            if self.formula().is_none() {
                base.fmt(f)?;
            }
            self.0.iter().try_for_each(|term| match term {
                PerTerm::Formula(formula) => write!(f, "{formula}"),
                PerTerm::Scaled(variable, factor) => {
                    let sign = if *factor < 0.0 { '-' } else { '+' };
                    write!(f, " {sign} {} x {}", factor.abs(), variable.name)
                }
            })
        })
    }
}

/// Larger than any meaningful weight, and far from overflowing a sum.
pub(crate) const HUGE: f64 = 1e200;

/// Where a condition, an amount or a weight reads its variables and flags.
pub(crate) trait Scope {
    fn variable(&self, variable: Variable) -> i64;
    fn flag(&self, name: Id) -> bool;

    /// Where formulas record their work and their failures. Without a log, one that fails is 0.
    #[inline]
    fn log(&self) -> Option<&FormulaLog> {
        None
    }
}
