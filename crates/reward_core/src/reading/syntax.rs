//! Parsing RON, and saying what a syntax error most likely means.
//!
//! `explain` words the parser's error. It asks `numbers` about a number or a formula that is
//! written as on paper, and `shapes` about values that are named, quoted or bracketed wrongly.
//! `characters` finds what RON never allows outside quotes.

mod characters;
mod explain;
mod numbers;
mod shapes;

use std::{ops::Range, panic, thread};

use ron::{Options, extensions::Extensions};
use serde::de::DeserializeOwned;

use self::explain::Stop;
use super::{encoding::decode, scan};
use crate::words::{
    diagnostic::{Diagnostic, Diagnostics, Place},
    limit,
};

/// The deepest nesting of brackets that is parsed. A `OneOf` opens three brackets for each level of
/// nodes, and the 10 allows for the sections around a table and for its innermost node.
const DEEPEST_BRACKET: usize = 3 * limit::TABLE_DEPTH as usize + 10;

/// Unoptimised, the parser takes several KiB of stack for each open bracket. Text that nests deeper
/// than this is parsed on a thread with a stack of `DEEP_STACK` bytes.
const SHALLOW_BRACKETS: usize = 48;
const DEEP_STACK: usize = 16 << 20;

/// A syntax error in some text.
pub(crate) struct Fault {
    pub(crate) bytes: Range<usize>,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
    /// The word to put in place of `bytes`, if the fix is clear enough to go on parsing with it.
    pub(crate) repair: Option<String>,
}

impl Fault {
    fn new(bytes: Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            bytes,
            message: message.into(),
            help: Some(help.into()),
            repair: None,
        }
    }

    /// A fault that is mended by writing `replacement` in place of `bytes`.
    fn replace(bytes: Range<usize>, message: impl Into<String>, replacement: &str) -> Self {
        Self::new(bytes, message, format!("write `{replacement}`"))
    }

    pub(crate) fn diagnostic(&self, place: Place) -> Diagnostic {
        let diagnostic = Diagnostic::error(&self.message).at(place);
        match &self.help {
            Some(help) => diagnostic.with_help(help),
            None => diagnostic,
        }
    }
}

/// Reads any RON file as table files are read: in the same encodings, with optional values written
/// bare, and with the same kind of report on a mistake. It is meant for a game's own data.
///
/// # Errors
///
/// The first mistake, with its line and likely fix. `file` only names the file in that report.
pub fn read_ron<T: DeserializeOwned>(file: &str, bytes: &[u8]) -> Result<T, Diagnostics> {
    let text = decode(file, bytes).map_err(|error| *error)?;
    parse(&text).map_err(|fault| {
        let place = Place::new(file, &text, fault.bytes.clone());
        fault.diagnostic(place).into()
    })
}

/// As [`parse`], for a table file. Deeply nested text is parsed on its own thread, so that it loads
/// however small the caller's stack is.
pub(crate) fn parse_deep<T: DeserializeOwned + Send>(text: &str) -> Result<T, Fault> {
    if scan::marks(text).all(|mark| mark.depth <= SHALLOW_BRACKETS) {
        return parse(text);
    }
    thread::scope(|scope| {
        let parser = thread::Builder::new().stack_size(DEEP_STACK);
        match parser.spawn_scoped(scope, || parse(text)) {
            Ok(parser) => parser.join().unwrap_or_else(|it| panic::resume_unwind(it)),
            // No thread can be spawned, as on the web, so the caller's stack has to do.
            Err(_) => parse(text),
        }
    })
}

/// Parses RON in which `Some(..)` may be left out, and explains the first syntax error.
pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    let options = Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        // The depth is bounded below, before the parser runs.
        .without_recursion_limit();
    let fault = match scan::marks(text).find(|mark| mark.depth > DEEPEST_BRACKET) {
        Some(mark) => characters::foreign_character(text).unwrap_or_else(|| {
            let help = "move the inner part to a table of its own";
            Fault::new(mark.at..mark.end, too_deep(), help)
        }),
        None => match options.from_str(text) {
            Ok(value) => return Ok(value),
            Err(error) => characters::foreign_character(text).unwrap_or_else(|| {
                let parse_again = |text: &str| options.from_str::<T>(text).err();
                Stop::new(text, &error, &parse_again).explain()
            }),
        },
    };
    // After an unclosed quote, strings are read as RON and RON as strings, so any other message
    // would mislead.
    Err(match scan::open_quote(text) {
        Some(at) if at <= fault.bytes.end => characters::unclosed_quote(text, at),
        _ => fault,
    })
}

/// The message for nodes that nest deeper than `limit::TABLE_DEPTH`.
pub(crate) fn too_deep() -> String {
    format!(
        "this passes the depth limit of {} nodes in one table",
        limit::TABLE_DEPTH
    )
}
