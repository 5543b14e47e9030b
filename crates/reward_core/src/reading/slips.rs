//! Values that are valid RON, but are not what their author most likely meant.

use std::ops::Range;

use super::{
    checker::Noun,
    notation::{self, LocalNumber, WrittenRange},
    spanned::Span,
};
use crate::words::{
    diagnostic::cut_short,
    id::Id,
    lookalike::{SpeltOut, as_seen, is_decomposed, is_invisible},
};

/// The cause of a mistake, and its fix.
pub(super) struct Slip {
    pub(super) message: String,
    pub(super) help: String,
}

/// Says what a value is that stands where a number must.
pub(super) fn not_a_number(text: &str) -> Slip {
    let shown = cut_short(text, 40);
    let pair = (text.strip_prefix('[').and_then(|it| it.strip_suffix(']')))
        .and_then(|inner| inner.split_once(','))
        .and_then(|(min, max)| WrittenRange::between(min, max));
    if let Some(range) = WrittenRange::read(text).or(pair) {
        return Slip {
            message: format!("the range `{shown}` is not an amount"),
            help: format!("write `{}`, which includes both ends", range.as_amount()),
        };
    }
    let help = if text.starts_with('{') {
        let fields = shown.replace('{', "(").replace('}', ")").replace('"', "");
        match shown == text && text.matches('{').count() == 1 {
            true => format!("fields go in round brackets: write `{fields}`"),
            false => "fields go in round brackets, as in `(min: 2, max: 5)`".into(),
        }
    } else if text.contains("..") {
        "a range has two whole ends, the lower first, as in `(min: 2, max: 5)`".into()
    } else if text.starts_with(char::is_alphabetic) && notation::ron_number(text).is_none() {
        format!("a formula goes in quotes: write `\"{shown}\"`")
    } else {
        "write a number, such as `3` or `0.5`".into()
    };
    Slip {
        message: format!("`{shown}` is not a finite number"),
        help,
    }
}

/// Recognises the `1,200` of `[500, 1,200]`, which RON reads as two numbers, from the `bytes` of its
/// first part. A list with no space after any comma, such as `[100,200,300]`, is taken at its word.
pub(super) fn split_number(text: &str, bytes: Range<usize>) -> Option<(Span, Slip)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let before = &text[..bytes.start];
    let is_first_part =
        text[bytes.end..].strip_prefix(',')?.starts_with(is_digit) && !before.ends_with(',');
    if !is_first_part {
        return None;
    }
    let rest = text[bytes.end..].trim_start_matches(|c| is_digit(c) || c == ',' || c == '.');
    let written = text[bytes.start..text.len() - rest.len()].trim_end_matches(',');
    let after = text[bytes.start + written.len()..].strip_prefix(',');
    let has_spaced_comma = before.trim_end().ends_with(',')
        || after.is_some_and(|it| it.trim_start().starts_with(is_digit));
    let has_padded_part = written
        .split(',')
        .any(|it| it.starts_with('0') && it.len() == 3 && notation::is_digits(it));
    let one_number = match LocalNumber::read(written)? {
        LocalNumber::Certain { plain, .. } if has_spaced_comma || has_padded_part => plain,
        LocalNumber::Ambiguous { as_thousands, .. }
            if has_spaced_comma || has_padded_part || bytes.len() == 1 =>
        {
            as_thousands
        }
        LocalNumber::Certain { .. } | LocalNumber::Ambiguous { .. } => return None,
    };
    let count = written.split(',').count();
    let slip = Slip {
        message: format!("`{written}` is read as {count} numbers, since a comma parts a list"),
        help: format!("write `{one_number}`, or else put a space after each comma"),
    };
    Some((Span::of(written), slip))
}

/// Recognises an id that looks like another one, which is the one that a game would ask for.
pub(super) fn in_id(noun: Noun, id: Id) -> Option<Slip> {
    let text = id.as_str();
    if text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return None;
    }
    let slip = |cause: &str, meant: &str| {
        let shown = cut_short(&SpeltOut(id).to_string(), 60);
        Some(Slip {
            message: format!("the {} `{shown}` has {cause}", noun.0),
            help: format!("did you mean `{meant}`?"),
        })
    };
    let seen = as_seen(text);
    if noun == Noun::VARIABLE
        && let Some((prefix, rest)) = seen.split_once([':', '：'])
        && prefix.is_ascii()
    {
        let meant = format!("{}:{}", prefix.trim(), rest.trim());
        if seen[prefix.len()..].starts_with('：') {
            return slip(
                "a full-width colon, so nothing supplies it and it stays 0",
                &meant,
            );
        } else if meant != seen {
            return slip("a stray space, so it stays 0", &meant);
        }
    }
    // Between the letters of some scripts, and between emoji, a joiner is part of the spelling.
    let is_joiner = |c: char| matches!(c, '\u{200c}' | '\u{200d}');
    let needs_joiners = seen.chars().any(|c| c >= '\u{600}');
    if text.contains(|c| is_invisible(c) && !(is_joiner(c) && needs_joiners)) {
        slip("a character that cannot be seen", seen.trim())
    } else if text.contains(char::is_control) {
        slip("a control character", without_controls(&seen).trim())
    } else if is_decomposed(text) {
        slip(
            "an accent that is stored apart from its letter, unlike a typed one",
            seen.trim(),
        )
    } else if text.trim() != text {
        slip("a space at its start or end", seen.trim())
    } else if text.contains('\u{a0}') {
        slip("a no-break space", &seen)
    } else {
        None
    }
}

/// `text` without its control characters, and without a terminal's colour codes such as `\u{1b}[31m`.
fn without_controls(text: &str) -> String {
    let mut parts = text.split("\u{1b}[");
    let first = parts.next().into_iter();
    let rest = parts.map(|part| part.split_once('m').map_or(part, |(_, rest)| rest));
    let chars = first.chain(rest).flat_map(str::chars);
    chars.filter(|c| !c.is_control()).collect()
}
