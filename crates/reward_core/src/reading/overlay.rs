//! Lays one section over another as text, so that the upper needs only the fields that it changes.
//!
//! A field replaces the one beneath, but two maps merge by their keys. A section that is a list
//! gains what it lacks. The result is spliced from the files' own text and parsed as one value, so
//! this knows no section's type, and a mistake keeps its place in the file that has it.

use std::{collections::HashMap, ops::Range};

use super::{
    checker::Checker,
    scan::{self, Bracket},
    spanned::{Raw, Span},
    text::{FileText, Piece},
};

/// A section, or a value in it.
pub(crate) enum Overlay {
    /// It is replaced as a whole.
    Whole(Span),
    Merging(Box<Members>),
}

/// A bracket whose members merge with those of another.
pub(crate) struct Members {
    opener: Span,
    closer: Span,
    list: Vec<Member>,
    /// Where each key first stands in `list`.
    positions: HashMap<String, usize>,
}

struct Member {
    /// A field's name, or an id without its quotes.
    key: String,
    /// The key and its colon, as written.
    head: Span,
    value: Overlay,
}

impl Overlay {
    /// The section whose valid RON is `text`, a slice of a file.
    pub(crate) fn of_section(text: &str) -> Self {
        Self::split(text, &['(', '['], |field| {
            Self::split(field, &['{'], |entry| Self::Whole(Span::of(entry)))
        })
    }

    /// Splits `text` into members if it is a bracket with one of these `openers`.
    fn split(text: &str, openers: &[char], read_value: fn(&str) -> Self) -> Self {
        let Some(bracket) = outer_bracket(text).filter(|it| openers.contains(&it.opener)) else {
            return Self::Whole(Span::of(text));
        };
        let span = |bytes: Range<usize>| Span::of(text.get(bytes).unwrap_or_default());
        let Range { start, end } = bracket.bytes;
        let mut members = Members {
            opener: span(start..start + 1),
            closer: span(end - 1..end),
            list: Vec::new(),
            positions: HashMap::new(),
        };
        for member in bracket.members {
            let key = &text[member.key.clone().unwrap_or(member.value.clone())];
            members.push(Member {
                key: ron::from_str(key).unwrap_or_else(|_| key.to_owned()),
                head: span(member.start()..member.value.start),
                value: read_value(&text[member.value]),
            });
        }
        Self::Merging(Box::new(members))
    }

    /// Lays `upper` over this. `replaced` is told the path of each value that it writes, such as
    /// `offers.fallbacks.cards` under the `path` `offers`.
    pub(crate) fn lay(&mut self, upper: Self, path: &str, replaced: &mut impl FnMut(&str)) {
        let (members, upper) = match (self, upper) {
            (Self::Merging(members), Self::Merging(upper)) => (members, *upper),
            (beneath, upper) => {
                replaced(path);
                return *beneath = upper;
            }
        };
        // A missing field is reported at the closer, and the upper file is the one that can add it.
        members.opener = upper.opener;
        members.closer = upper.closer;
        for (at, member) in upper.list.into_iter().enumerate() {
            // A key that the upper file repeats is added again, to be reported as given twice.
            let is_first = upper.positions.get(&member.key) == Some(&at);
            match members.positions.get(&member.key).filter(|_| is_first) {
                Some(position) => {
                    let beneath = &mut members.list[*position];
                    beneath.head = member.head;
                    (beneath.value).lay(member.value, &format!("{path}.{}", member.key), replaced);
                }
                None => members.push(member),
            }
        }
    }

    /// Joins the parts into one value, whose text `check` then holds.
    pub(crate) fn splice(&self, check: &mut Checker) -> Raw {
        let mut text = String::new();
        let mut pieces = Vec::new();
        self.write(check, &mut text, &mut pieces);
        let file = FileText::spliced(&text, pieces);
        let whole = Raw(Span::of(&file.text));
        check.add_file(file);
        whole
    }

    fn write(&self, check: &Checker, text: &mut String, pieces: &mut Vec<Piece>) {
        let copy = |source: Span, text: &mut String, pieces: &mut Vec<Piece>| {
            pieces.push(Piece {
                start: text.len(),
                source,
            });
            text.push_str(check.text(source));
        };
        match self {
            Self::Whole(source) => copy(*source, text, pieces),
            Self::Merging(members) => {
                copy(members.opener, text, pieces);
                for member in &members.list {
                    copy(member.head, text, pieces);
                    member.value.write(check, text, pieces);
                    text.push_str(", ");
                }
                copy(members.closer, text, pieces);
            }
        }
    }
}

impl Members {
    fn push(&mut self, member: Member) {
        let next = self.list.len();
        self.positions.entry(member.key.clone()).or_insert(next);
        self.list.push(member);
    }
}

/// The bracket that is a value's whole `text`, apart from a name before it or a `Some(..)` around it.
fn outer_bracket(text: &str) -> Option<Bracket> {
    let mut openers = scan::marks(text).filter(|mark| matches!(mark.char, '(' | '[' | '{'));
    let is_wrapped = text
        .strip_prefix("Some")
        .is_some_and(|it| it.trim_start().starts_with('('));
    let opener = openers.nth(usize::from(is_wrapped))?;
    // In `Item({..})`, the first bracket is the round one, and so this is no map.
    Some(scan::bracket(text, opener.at))
}
