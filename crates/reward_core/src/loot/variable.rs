//! The variables that conditions and `per` terms read. A prefix, as in `stat:luck`, names a value
//! that the library supplies; the game sets the variables that have none.

use std::fmt;

use crate::{
    reading::{
        checker::{Checker, Noun},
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

/// A sum of variables, each times a factor.
#[derive(Clone, Debug, Default)]
pub(crate) struct Per(pub(crate) Box<[(Variable, f64)]>);

impl Per {
    pub(crate) fn read(check: &mut Checker, written: &Map<Raw>) -> Self {
        let pairs = check.pairs(Noun::VARIABLE, written).iter();
        Self(
            pairs
                .map(|(name, raw)| (Variable::read(check, *name), check.number(*raw)))
                .collect(),
        )
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The sum. Each term is clamped to `HUGE` either way, so that adding many cannot overflow.
    #[inline]
    pub(crate) fn sum(&self, scope: &impl Scope) -> f64 {
        let term = |(variable, factor): &(Variable, f64)| {
            (factor * scope.variable(*variable) as f64).clamp(-HUGE, HUGE)
        };
        self.0.iter().map(term).fold(0.0, |sum, term| sum + term)
    }
}

/// Larger than any meaningful weight, and far from overflowing a sum.
pub(crate) const HUGE: f64 = 1e200;

/// Writes each term as ` + 2 x luck`.
impl fmt::Display for Per {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|(variable, factor)| {
            let sign = if *factor < 0.0 { '-' } else { '+' };
            write!(f, " {sign} {} x {}", factor.abs(), variable.name)
        })
    }
}

/// Where a condition, an amount or a weight reads its variables and flags.
pub(crate) trait Scope {
    fn variable(&self, variable: Variable) -> i64;
    fn flag(&self, name: Id) -> bool;
}
