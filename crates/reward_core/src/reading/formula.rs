//! Reads a quoted formula into a tree of terms, and reports its mistakes inside the quotes.
//!
//! The names in it are not looked up here. `loot::formula` does that, and runs the result.

mod parser;
pub(crate) mod term;
mod tokens;

use std::ops::Range;

use self::term::Term;
use super::{
    checker::Checker,
    spanned::{Name, Raw, Span},
};
use crate::words::{id::Id, limit, rounding::snapped};

/// What the place of a formula asks of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Number,
    /// A number that may come from dice.
    Amount,
    Condition,
}

/// A variable or flag that a formula names.
pub(crate) struct Mention {
    pub(crate) name: Name,
    pub(crate) is_flag: bool,
    /// The name with all that hyphens join to it, as in `magic-find`, which may have been meant.
    pub(crate) hyphenated: Option<Id>,
}

pub(crate) struct ParsedFormula {
    pub(crate) text: String,
    pub(crate) term: Term,
    /// By the index in `Term::Input`.
    pub(crate) mentions: Vec<Mention>,
}

/// What is wrong at some bytes of a formula.
struct Mistake {
    bytes: Range<usize>,
    message: String,
    help: String,
}

impl Mistake {
    fn new(bytes: Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            bytes,
            message: message.into(),
            help: help.into(),
        }
    }
}

/// The text between a value's quotes.
struct Quoted {
    text: String,
    whole: Span,
    /// Where `text` starts within `whole`; `None` if it has escapes, which shift its bytes.
    offset: Option<usize>,
}

impl Quoted {
    fn span(&self, bytes: Range<usize>) -> Span {
        self.offset.map_or(self.whole, |offset| Span {
            address: self.whole.address + offset + bytes.start,
            len: bytes.len(),
        })
    }
}

impl Checker {
    /// Whether a raw value is a string, and so a formula.
    pub(crate) fn is_formula(&self, raw: Raw) -> bool {
        let text = self.text(raw.0);
        let raw_string = text.strip_prefix('r').map(|it| it.trim_start_matches('#'));
        raw_string.unwrap_or(text).starts_with('"')
    }

    /// Parses a value that `is_formula`; `None` after an error.
    pub(crate) fn formula(&mut self, raw: Raw, wanted: Wanted) -> Option<ParsedFormula> {
        let text: String = self.fields(raw)?;
        if text.chars().count() > limit::FORMULA_CHARACTERS {
            let most = limit::FORMULA_CHARACTERS;
            let message = format_args!("this formula passes the limit of {most} characters");
            (self.error(raw.0, message)).help("set a part of it as a variable, in a `With`");
            return None;
        }
        let written = self.text(raw.0);
        let offset = written.find('"').map(|quote| quote + 1);
        let quoted = Quoted {
            offset: offset.filter(|offset| written[*offset..].starts_with(&text)),
            whole: raw.0,
            text,
        };
        let report = |mistake: Mistake| {
            let span = quoted.span(mistake.bytes);
            self.error(span, mistake.message).help(mistake.help);
        };
        parser::parse(&quoted, wanted).map_err(report).ok()
    }

    /// The number that a formula comes to, in a place where nothing may vary; `None` after an error.
    pub(super) fn constant_formula(&mut self, raw: Raw) -> Option<f64> {
        let parsed = self.formula(raw, Wanted::Number)?;
        if let Term::Number(number) = parsed.term {
            return Some(as_on_paper(number));
        }
        let Name { id, span } = parsed.mentions.first()?.name;
        let message = format_args!("this is fixed when the tables load, so it cannot read `{id}`");
        (self.error(span, message)).help("write a number, or a formula of numbers alone");
        None
    }
}

/// A formula's number, made whole if only the error of its arithmetic keeps it from that. A tiny
/// chance stays as it is.
fn as_on_paper(number: f64) -> f64 {
    match number.abs() > 0.5 {
        true => snapped(number),
        false => number,
    }
}
