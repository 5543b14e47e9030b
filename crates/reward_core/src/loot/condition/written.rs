//! Reads a condition, which is written as a quoted formula, or by name as in `AtLeast("floor", 2)`.

use serde::Deserialize;

use super::Condition;
use crate::{
    loot::{
        formula::Formula,
        variable::{Input, Variable},
    },
    reading::{
        checker::{Checker, Noun},
        formula::{
            Wanted,
            term::{Binary, Comparison, Term, Unary},
        },
        spanned::{Name, Raw},
        syntax::parse_deep,
        unchecked::Unchecked,
    },
    words::{limit, rounding::floor},
};

/// It is left as text, since the parser cannot be asked for either a string or a variant.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(transparent)]
pub(crate) struct WrittenCondition(Unchecked);

#[derive(Deserialize)]
#[serde(rename = "Condition")]
enum Named<Inner> {
    Flag(Name),
    AtLeast(Name, Raw),
    AtMost(Name, Raw),
    Not(Box<Inner>),
    And(Vec<Inner>),
    Or(Vec<Inner>),
}

/// A condition with no formula among its parts, which one pass of the parser reads.
#[derive(Deserialize)]
#[serde(transparent)]
struct AllNamed(Named<Self>);

impl AllNamed {
    fn read(&self, check: &mut Checker) -> Condition {
        self.0.read(check, &Self::read)
    }
}

impl<Inner> Named<Inner> {
    fn read(
        &self,
        check: &mut Checker,
        inner: &dyn Fn(&Inner, &mut Checker) -> Condition,
    ) -> Condition {
        match self {
            Self::Flag(Name { id, span }) if id.as_str().contains(':') => {
                let message = format_args!("`{id}` is no flag: names with a colon are reserved");
                let help = format_args!("for a supplied variable, write `AtLeast(\"{id}\", 1)`");
                check.error(*span, message).help(help);
                Condition::Flag(*id)
            }
            Self::Flag(name) => {
                check.inputs.insert((Noun::FLAG, name.id));
                Condition::Flag(check.mention(Noun::FLAG, *name))
            }
            Self::AtLeast(it, n) => Condition::AtLeast(Variable::read(check, *it), check.whole(*n)),
            Self::AtMost(it, n) => Condition::AtMost(Variable::read(check, *it), check.whole(*n)),
            Self::Not(one) => Condition::Not(Box::new(inner(one, check))),
            Self::And(all) => Condition::And(all.iter().map(|one| inner(one, check)).collect()),
            Self::Or(all) => Condition::Or(all.iter().map(|one| inner(one, check)).collect()),
        }
    }
}

impl WrittenCondition {
    /// `None` after an error. Each level around a formula is parsed anew, so `depth` is limited.
    fn read(self, check: &mut Checker, depth: u32) -> Option<Condition> {
        let raw = self.0.0;
        if check.is_formula(raw) {
            let formula = Formula::read(check, raw, Wanted::Condition)?;
            let twin = twin(formula.term(), formula.inputs()).map(Box::new);
            return Some(Condition::Formula(formula, twin));
        }
        if let Ok(named) = parse_deep::<AllNamed>(check.text(raw.0)) {
            return Some(named.read(check));
        }
        if depth == limit::FORMULA_DEPTH {
            check.deep_value::<AllNamed>(raw)?;
        }
        let inner =
            |one: &Self, check: &mut Checker| one.read(check, depth + 1).unwrap_or_default();
        Some(check.deep_value::<Named<Self>>(raw)?.read(check, &inner))
    }
}

/// It always holds.
impl Default for Condition {
    fn default() -> Self {
        Self::And(Box::default())
    }
}

impl Condition {
    pub(crate) fn read(check: &mut Checker, written: &WrittenCondition) -> Self {
        written.read(check, 0).unwrap_or_default()
    }

    pub(crate) fn read_if(check: &mut Checker, written: Option<&WrittenCondition>) -> Option<Self> {
        written.map(|written| Self::read(check, written))
    }
}

/// A formula's condition in the named forms, if it only tests flags and compares variables with
/// numbers.
fn twin(term: &Term, inputs: &[Input]) -> Option<Condition> {
    let variable = |index: &usize| match inputs[*index] {
        Input::Variable(variable) => Some(variable),
        Input::Flag(_) => None,
    };
    match term {
        Term::Number(1.0) => Some(Condition::default()),
        Term::Number(_) => Some(Condition::Or(Box::default())),
        Term::Input(index) => match inputs[*index] {
            Input::Flag(name) => Some(Condition::Flag(name)),
            Input::Variable(_) => None,
        },
        Term::Unary(Unary::Not, inner) => Some(Condition::Not(Box::new(twin(inner, inputs)?))),
        Term::Chain(first, rest) => {
            let all = || {
                let terms = [&**first].into_iter().chain(rest.iter().map(|it| &it.1));
                terms.map(|it| twin(it, inputs)).collect::<Option<_>>()
            };
            match (&**first, &**rest) {
                (_, [(Binary::And, _), ..]) => all().map(Condition::And),
                (_, [(Binary::Or, _), ..]) => all().map(Condition::Or),
                (Term::Input(index), [(Binary::Compare(how), Term::Number(bound))]) => {
                    compared(variable(index)?, *how, *bound)
                }
                (Term::Number(bound), [(Binary::Compare(how), Term::Input(index))]) => {
                    compared(variable(index)?, mirrored(*how), *bound)
                }
                _ => None,
            }
        }
        Term::Dice(_) | Term::Unary(..) | Term::Pick(..) => None,
    }
}

/// The comparison that says the same with its sides swapped.
fn mirrored(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Below => Comparison::Above,
        Comparison::AtMost => Comparison::AtLeast,
        Comparison::AtLeast => Comparison::AtMost,
        Comparison::Above => Comparison::Below,
        Comparison::Equal | Comparison::Unequal => comparison,
    }
}

fn compared(variable: Variable, comparison: Comparison, bound: f64) -> Option<Condition> {
    // Past 2^53 a double cannot tell whole numbers apart, so the two forms could differ.
    let bound = Some(bound).filter(|it| it.abs() < 1e15)?;
    let below = floor(bound);
    let above = -floor(-bound);
    let at_least = |n| Condition::AtLeast(variable, n);
    let at_most = |n| Condition::AtMost(variable, n);
    let equal = || Condition::And([at_least(above), at_most(below)].into());
    Some(match comparison {
        Comparison::Below => at_most(above - 1),
        Comparison::AtMost => at_most(below),
        Comparison::Equal => equal(),
        Comparison::Unequal => Condition::Not(Box::new(equal())),
        Comparison::AtLeast => at_least(above),
        Comparison::Above => at_least(below + 1),
    })
}
