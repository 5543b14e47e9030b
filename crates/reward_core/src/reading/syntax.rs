//! Parsing RON, and saying what a syntax error most likely means.

use std::{ops::Range, panic, thread};

use ron::{Error, Options, error::SpannedError, extensions::Extensions};
use serde::de::DeserializeOwned;

use super::{encoding::decode, scan, spanned::UNQUOTED_ID};
use crate::words::{
    diagnostic::{Diagnostic, Diagnostics, Place},
    id::nearest,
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
    pub(crate) repair: Option<&'static str>,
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
        // `check_characters` bounds the depth.
        .without_recursion_limit();
    check_characters(text)
        .and_then(|()| {
            options
                .from_str(text)
                .map_err(|error| explain(text, &error))
        })
        .map_err(|fault| match scan::open_quote(text) {
            // After an unclosed quote, strings are read as RON and RON as strings, so the parser's
            // own message would mislead.
            Some(at) if at <= fault.bytes.end => Fault::new(
                at..at + 1,
                "a quote on this line is not closed",
                "add the missing `\"`",
            ),
            _ => fault,
        })
}

/// Checks the text before it is parsed: for nesting that would overflow the parser's stack, and for
/// mistakes that the parser would explain badly, such as typographic punctuation.
fn check_characters(text: &str) -> Result<(), Fault> {
    let mut empty = true;
    for scan::Mark { at, char, depth } in scan::marks(text) {
        let bytes = at..at + char.len_utf8();
        empty &= char.is_whitespace();
        if depth > DEEPEST_BRACKET {
            return Err(Fault::new(
                bytes,
                too_deep(),
                "move the inner part to a table of its own",
            ));
        }
        if char == '\0' {
            let message = "this is a NUL character; the file's encoding may be UTF-32, or UTF-16 without a byte-order mark";
            return Err(Fault::new(bytes, message, "save the file as UTF-8"));
        }
        if let Some(twin) = ascii_equivalent(char) {
            let message = format!(
                "`{char}` (U+{:04X}) is not RON punctuation",
                u32::from(char)
            );
            let help = match twin {
                ' ' => "write a plain space".into(),
                _ => format!("write the plain `{twin}`"),
            };
            return Err(Fault::new(bytes, message, help));
        }
        // A single quote is allowed only as the start of a character literal: `'x'` or `'\n'`.
        if char == '\'' && text[at..].chars().nth(2) != Some('\'') && !text[at..].starts_with("'\\")
        {
            return Err(Fault::new(
                bytes,
                "text is in single quotes",
                "write it in `\"` quotes",
            ));
        }
    }
    if empty {
        let help = "a table set starts as `(version: 1, loot: {})`";
        return Err(Fault::new(0..0, "the file is empty", help));
    }
    Ok(())
}

/// The message for nodes that nest deeper than `limit::TABLE_DEPTH`.
pub(crate) fn too_deep() -> String {
    format!(
        "this passes the depth limit of {} nodes in one table",
        limit::TABLE_DEPTH
    )
}

/// The ASCII character that the author most likely meant, if `c` is a look-alike that a word
/// processor or an input method puts in its place.
fn ascii_equivalent(c: char) -> Option<char> {
    match c {
        '\u{2018}'..='\u{201f}' | '«' | '»' | '「' | '」' => Some('"'),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '\u{a0}' | '\u{2007}' | '\u{200b}' | '\u{202f}' | '\u{3000}' | '\u{feff}' => Some(' '),
        '、' => Some(','),
        '。' => Some('.'),
        '【' => Some('['),
        '】' => Some(']'),
        // The full-width forms, which lie at a fixed offset from ASCII.
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0),
        _ => None,
    }
}

/// Turns an error of the parser into a fault, with a plainer message and a likely fix.
fn explain(text: &str, error: &SpannedError) -> Fault {
    let end = offset(text, error.span.end);
    match &error.code {
        Error::NoSuchStructField {
            expected, found, ..
        } => unknown_word("field", text, end, found, expected),
        Error::NoSuchEnumVariant {
            expected,
            found,
            outer,
        } => {
            let noun = outer.as_deref().map_or("name".into(), str::to_lowercase);
            unknown_word(&noun, text, end, found, expected)
        }
        Error::ExpectedDifferentLength { .. } => Fault::new(
            end..end + 1,
            "a value is missing before this bracket",
            "add what is left out: an id, an amount or an inner node",
        ),
        Error::Message(message) if message.starts_with(UNQUOTED_ID) => {
            let before = text[..end].trim_end();
            let start = before
                .trim_end_matches(|c: char| c.is_alphanumeric() || c == '_')
                .len();
            Fault::new(start..before.len(), message, "put it in `\"` quotes")
        }
        code => misspelt_number(text, end)
            .or_else(|| stray_punctuation(text, end))
            .unwrap_or_else(|| {
                let (bytes, help) = match code {
                    Error::Message(_) | Error::DuplicateStructField { .. } => {
                        (offset(text, error.span.start).min(end)..end, None)
                    }
                    _ if text[end..].trim().is_empty() => {
                        let last = text.trim_end().len();
                        (
                            last..last,
                            Some("the file ends too soon; is a bracket or quote left open?"),
                        )
                    }
                    Error::ExpectedComma => {
                        (end..end + 1, Some("add a `,` after the value before"))
                    }
                    Error::ExpectedMap => (end..end + 1, Some("write `{\"id\": value, ...}`")),
                    Error::ExpectedArray => (end..end + 1, Some("write `[first, second, ...]`")),
                    Error::ExpectedNamedStructLike(_)
                    | Error::ExpectedDifferentStructName { .. } => {
                        let message = "expected named fields in round brackets";
                        return Fault::new(end..end + 1, message, "write `(field: value, ...)`");
                    }
                    _ => (end..end + 1, None),
                };
                let message = match code {
                    Error::MissingStructField { field, .. } => format!("`{field}` is missing here"),
                    Error::DuplicateStructField { field, .. } => {
                        format!("`{field}` is given twice")
                    }
                    // `ron` checks a whole raw value again, under its own limit of nesting.
                    Error::ExpectedRawValue
                        if text[..end].trim_end().ends_with([')', ']', '}']) =>
                    {
                        "this value nests too deep; up to 60 brackets are read".into()
                    }
                    Error::ExpectedRawValue => "expected a number, an amount or an id".into(),
                    _ => lower_first(&code.to_string()),
                };
                Fault {
                    bytes,
                    message,
                    help: help.map(Into::into),
                    repair: None,
                }
            }),
    }
}

/// The fault for an unknown field or variant, `found`, that stands just before the byte `end`. If
/// an `expected` word is spelt much the same, that word is the repair.
fn unknown_word(
    noun: &str,
    text: &str,
    end: usize,
    found: &str,
    expected: &'static [&'static str],
) -> Fault {
    let start = text[..end].rfind(found);
    let near = nearest(found, expected.iter().copied());
    let help = match near {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("expected one of: {}", expected.join(", ")),
    };
    let bytes = start.map_or(end..end, |start| start..start + found.len());
    let fault = Fault::new(bytes, format!("unknown {noun} `{found}`"), help);
    Fault {
        repair: start.and(near),
        ..fault
    }
}

/// Recognises another language's punctuation, or the wrong bracket, where parsing stopped.
fn stray_punctuation(text: &str, stopped: usize) -> Option<Fault> {
    let at = text.len() - text[stopped..].trim_start().len();
    let found = text[at..].chars().next()?;
    let (message, help): (String, String) = match found {
        '#' => (
            "`#` starts no comment here".into(),
            "start a comment with `//`".into(),
        ),
        '=' => ("`=` gives no value here".into(), "write `:`".into()),
        ';' => ("`;` parts no values here".into(), "write `,`".into()),
        ')' | ']' | '}' => {
            // The brackets that are still open, each as an index into `([{`.
            let mut open = Vec::new();
            for mark in scan::marks(&text[..at]) {
                open.truncate(mark.depth);
                open.extend("([{".find(mark.char));
            }
            let (opener, closer) = [('(', ')'), ('[', ']'), ('{', '}')][*open.last()?];
            if closer == found {
                return None;
            }
            (
                format!("`{found}` comes while a `{opener}` is still open"),
                format!("close it with `{closer}` first"),
            )
        }
        _ => return None,
    };
    Some(Fault::new(at..at + 1, message, help))
}

/// Converts a percentage to a chance, for a help message. It moves the decimal point in text, since
/// dividing by 100 would turn 0.7 into 0.006999999999999999.
pub(crate) fn as_chance(percent: f64) -> f64 {
    format!("{percent}e-2").parse().unwrap_or(percent)
}

/// Recognises `10%` and `0,5` around the byte where parsing stopped.
fn misspelt_number(text: &str, at: usize) -> Option<Fault> {
    let is_number_char = |c: char| c.is_ascii_digit() || matches!(c, '.' | ',' | '%');
    let start = text[..at].trim_end_matches(is_number_char).len();
    let end = text.len() - text[at..].trim_start_matches(is_number_char).len();
    let written = text[start..end].trim_end_matches(',');
    let bytes = start..start + written.len();
    if let Some(percent) = written.strip_suffix('%') {
        let chance = as_chance(percent.parse().ok()?);
        let help = format!("write a chance as `{chance}`, and a percentage as `{percent}`");
        return Some(Fault::new(bytes, "numbers take no `%` sign", help));
    }
    let (whole, rest) = written.split_once(',')?;
    whole.parse::<u64>().and(rest.parse::<u64>()).ok()?;
    // Before exactly three digits, as in `1,000`, the comma may be a thousands separator.
    let help = match (whole, rest.len()) {
        ("0", _) | (_, ..=2 | 4..) => format!("write `{whole}.{rest}`"),
        _ => format!("write `{whole}{rest}`, or `{whole}.{rest}` for a decimal"),
    };
    Some(Fault::new(
        bytes,
        format!("`{written}` has a comma inside a number"),
        help,
    ))
}

/// The byte offset of a parser position, whose line and character column count from 1.
fn offset(text: &str, position: ron::error::Position) -> usize {
    let lines = text
        .split_inclusive('\n')
        .take(position.line.saturating_sub(1));
    let start: usize = lines.map(str::len).sum();
    let column = text[start..]
        .char_indices()
        .nth(position.col.saturating_sub(1));
    column.map_or(text.len(), |(at, _)| start + at)
}

fn lower_first(message: &str) -> String {
    let mut chars = message.chars();
    chars
        .next()
        .into_iter()
        .flat_map(char::to_lowercase)
        .chain(chars)
        .collect()
}
