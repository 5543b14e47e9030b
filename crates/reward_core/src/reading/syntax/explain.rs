//! Turns an error of the parser into a fault, with a plainer message and a likely fix.

use std::ops::Range;

use ron::{
    Error,
    error::{Position, SpannedError},
};

use super::{Fault, numbers, shapes};
use crate::{
    reading::{
        scan::{self, Bracket},
        spanned::UNQUOTED_ID,
    },
    words::id::nearest,
};

/// Where the parser stopped, and why.
pub(super) struct Stop<'a> {
    pub(super) text: &'a str,
    pub(super) error: &'a SpannedError,
    /// The byte at which it stopped.
    pub(super) at: usize,
    /// The offsets of the brackets that are open there, the outermost first.
    pub(super) open: Vec<usize>,
    /// Parses another text as the same type, and gives its error.
    parse_again: &'a dyn Fn(&str) -> Option<SpannedError>,
}

/// The member of a bracket in which the parser stopped.
pub(super) struct Site {
    pub(super) bracket: Bracket,
    pub(super) index: usize,
}

impl Site {
    pub(super) fn member(&self) -> &scan::Member {
        &self.bracket.members[self.index]
    }
}

impl<'a> Stop<'a> {
    pub(super) fn new(
        text: &'a str,
        error: &'a SpannedError,
        parse_again: &'a dyn Fn(&str) -> Option<SpannedError>,
    ) -> Self {
        let at = offset(text, error.span.end);
        Self {
            text,
            error,
            at,
            open: scan::open_brackets(text, at),
            parse_again,
        }
    }

    pub(super) fn slice(&self, bytes: &Range<usize>) -> &'a str {
        &self.text[bytes.clone()]
    }

    /// Where the parser stopped in the bracket that opens at this byte.
    pub(super) fn site(&self, open: usize) -> Option<Site> {
        let bracket = scan::bracket(self.text, open);
        let index = (bracket.members.iter()).rposition(|it| it.start() <= self.at)?;
        Some(Site { bracket, index })
    }

    /// The parser's error with `replacement` in place of `bytes`, unless it then gets past them.
    pub(super) fn error_with(&self, bytes: &Range<usize>, replacement: &str) -> Option<Error> {
        let text = [
            &self.text[..bytes.start],
            replacement,
            &self.text[bytes.end..],
        ]
        .concat();
        let error = (self.parse_again)(&text)?;
        (offset(&text, error.span.end) <= bytes.start + replacement.len()).then_some(error.code)
    }

    pub(super) fn explain(&self) -> Fault {
        let site = self.open.last().and_then(|open| self.site(*open));
        let recognised = site.and_then(|site| {
            self.backslash(&site)
                .or_else(|| shapes::unnamed_fields(self, &site))
                .or_else(|| numbers::comma_in_number(self, &site))
                .or_else(|| shapes::unquoted_text(self, &site))
                .or_else(|| numbers::as_on_paper(self, &site))
                .or_else(|| shapes::wrong_shape(self, &site))
        });
        // The text may be one value of a file, such as an amount.
        let whole = || shapes::wrong_value(self, &(0..self.text.len()));
        (recognised.or_else(|| self.open.is_empty().then(whole)?))
            .unwrap_or_else(|| self.in_plain_words())
    }

    /// Recognises a backslash that starts no escape, as in a path from Windows.
    fn backslash(&self, site: &Site) -> Option<Fault> {
        let Error::InvalidEscape(_) = self.error.code else {
            return None;
        };
        let member = site.member();
        let bytes = (member.key.as_ref().filter(|key| self.at <= key.end)).unwrap_or(&member.value);
        let written = self.slice(bytes);
        let message = "a backslash in quotes starts an escape, such as `\\n`, and this is none";
        let help = match site.bracket.opener == '[' && written.contains('.') {
            true => format!("write `{}`", written.replace('\\', "/")),
            false => "write `\\\\` for each backslash".into(),
        };
        Some(Fault::new(bytes.clone(), message, help))
    }

    /// The parser's own error, in the words of the table format.
    fn in_plain_words(&self) -> Fault {
        let Self { text, at, .. } = *self;
        let here = at..at + 1;
        let code = &self.error.code;
        match code {
            Error::NoSuchStructField {
                expected, found, ..
            } => {
                return self.unknown_word("field", found, expected);
            }
            Error::NoSuchEnumVariant {
                expected,
                found,
                outer,
            } => {
                let noun = outer.as_deref().map_or("name".into(), str::to_lowercase);
                return self.unknown_word(&noun, found, expected);
            }
            Error::ExpectedDifferentLength { .. } => {
                let help = "add what is left out: an id, an amount or an inner node";
                return Fault::new(here, "a value is missing before this bracket", help);
            }
            _ => {}
        }
        if let Some(fault) = self.stray_punctuation() {
            return fault;
        }
        let (bytes, help) = match code {
            Error::Message(_) | Error::DuplicateStructField { .. } => {
                (offset(text, self.error.span.start).min(at)..at, None)
            }
            _ if text[at..].trim().is_empty() => {
                let last = text.trim_end().len();
                let help = "the file ends too soon; is a bracket or quote left open?";
                (last..last, Some(help))
            }
            Error::ExpectedComma => (here, Some("add a `,` after the value before")),
            Error::ExpectedMap => (here, Some("write `{\"id\": value, ...}`")),
            Error::ExpectedArray => (here, Some("write `[first, second, ...]`")),
            Error::ExpectedNamedStructLike(_) | Error::ExpectedDifferentStructName { .. } => {
                let message = "expected named fields in round brackets";
                return Fault::new(here, message, "write `(field: value, ...)`");
            }
            // The parser would offer `r#2`, which names nothing.
            Error::SuggestRawIdentifier(found) => {
                let message = format!("expected the name of a field or a node, found `{found}`");
                return Fault::new(
                    at..at + found.len(),
                    message,
                    "remove this value, or name its field",
                );
            }
            _ => (here, None),
        };
        let message = match code {
            Error::MissingStructField { field, .. } => format!("`{field}` is missing here"),
            Error::DuplicateStructField { field, .. } => format!("`{field}` is given twice"),
            // `ron` checks a whole raw value again, under its own limit of nesting.
            Error::ExpectedRawValue if text[..at].trim_end().ends_with([')', ']', '}']) => {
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
    }

    /// Whether the error is that of an id without its quotes.
    pub(super) fn wants_id(&self) -> bool {
        matches!(&self.error.code, Error::Message(message) if message.starts_with(UNQUOTED_ID))
    }

    /// The fault for an unknown field or variant, `found`, that stands just before the stop. If an
    /// `expected` word is spelt much the same, that word is the repair.
    fn unknown_word(&self, noun: &str, found: &str, expected: &[&str]) -> Fault {
        let start = self.text[..self.at].rfind(found);
        let near = nearest(found, expected.iter().copied());
        let help = match near {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("expected one of: {}", expected.join(", ")),
        };
        let bytes = start.map_or(self.at..self.at, |start| start..start + found.len());
        Fault {
            repair: start.and(near).map(Into::into),
            ..Fault::new(bytes, format!("unknown {noun} `{found}`"), help)
        }
    }

    /// Recognises another language's `=`, or the wrong bracket.
    fn stray_punctuation(&self) -> Option<Fault> {
        let rest = self.text[self.at..].trim_start();
        let at = self.text.len() - rest.len();
        let found = rest.chars().next()?;
        if found == '=' {
            let sign = if rest.starts_with("=>") { "=>" } else { "=" };
            let message = format!("`{sign}` gives no value here");
            return Some(Fault::replace(at..at + sign.len(), message, ":"));
        }
        let opener = self.text[*self.open.last()?..].chars().next()?;
        let closer = [')', ']', '}']["([{".find(opener)?];
        (matches!(found, ')' | ']' | '}') && found != closer).then(|| {
            let message = format!("`{found}` comes while a `{opener}` is still open");
            Fault::new(
                at..at + 1,
                message,
                format!("close it with `{closer}` first"),
            )
        })
    }
}

/// The byte offset of a parser position, whose line and character column count from 1.
fn offset(text: &str, position: Position) -> usize {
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
