//! Characters that RON never allows outside quotes, and that its parser would explain badly.

use super::Fault;
use crate::{
    reading::{notation, scan},
    words::lookalike::{ascii_equivalent, is_invisible},
};

/// The first such character of a text that does not parse, or else the fault that the text is empty.
pub(super) fn foreign_character(text: &str) -> Option<Fault> {
    if scan::marks(text).all(|mark| mark.char.is_whitespace()) {
        let help = "a table set starts as `(version: 1, loot: {})`";
        return Some(Fault::new(0..0, "the file is empty", help));
    }
    scan::marks(text).find_map(|mark| fault_at(text, mark.at, mark.char))
}

fn fault_at(text: &str, at: usize, char: char) -> Option<Fault> {
    let bytes = at..at + char.len_utf8();
    let before = &text[..at];
    let after = &text[bytes.end..];
    let code = u32::from(char);
    let comment = |start: &str| {
        let message = format!("`{start}` starts no comment here");
        Fault::new(
            at..at + start.len(),
            message,
            "write `//` to start a comment",
        )
    };
    Some(match char {
        '\0' => {
            let message = "this is a NUL character; the file's encoding may be UTF-32, or UTF-16 without a byte-order mark";
            Fault::new(bytes, message, "save the file as UTF-8")
        }
        '\u{1b}' => {
            let rest = after.trim_start_matches(|c: char| c.is_ascii_digit() || "[;".contains(c));
            let end = text.len() - rest.strip_prefix('m').unwrap_or(rest).len();
            let help = "remove each one, or copy the text again without colours";
            Fault::new(at..end, "this is a terminal's colour code", help)
        }
        '`' if after.starts_with("``") => {
            let end = bytes.end + after.find('\n').unwrap_or(after.len());
            Fault::new(at..end, "this is a code fence of Markdown", "remove it")
        }
        // `r#` starts a raw name, and `#!` an attribute.
        '#' if !before.ends_with('r') && !after.trim_start().starts_with('!') => comment("#"),
        '-' if after.starts_with('-') => comment("--"),
        ';' if before.trim_end_matches([' ', '\t']).ends_with('\n') || at == 0 => comment(";"),
        ';' => Fault::replace(bytes, "`;` parts no values here", ","),
        // A character literal, `'x'` or `'\n'`, is valid.
        '\'' if after.chars().nth(1) != Some('\'') && !after.starts_with('\\') => {
            apostrophe(text, at)
        }
        // RON takes these for spaces.
        '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}' => return None,
        _ if is_invisible(char) || char.is_control() && !char.is_whitespace() => {
            let message = format!("here is a character that cannot be seen (U+{code:04X})");
            Fault::new(bytes, message, "remove it")
        }
        _ => {
            let message = format!("`{char}` (U+{code:04X}) is not RON punctuation");
            let help = match ascii_equivalent(char)? {
                ' ' => "write a plain space".into(),
                twin => format!("write the plain `{twin}`"),
            };
            Fault::new(bytes, message, help)
        }
    })
}

/// The fault for the `'` at the byte `at`: that of `1'000`, or the first of `'sword'`.
fn apostrophe(text: &str, at: usize) -> Fault {
    let in_number = |c: char| c.is_ascii_digit() || c == '\'';
    let start = text[..at].trim_end_matches(in_number).len();
    let end = text.len() - text[at..].trim_start_matches(in_number).len();
    if let Some(number) = notation::ungrouped(&text[start..end], '\'') {
        return Fault::replace(
            start..end,
            "a number takes no `'` between its thousands",
            &number,
        );
    }
    let message = "text is in single quotes";
    let line = text[at + 1..].lines().next().unwrap_or_default();
    match line
        .split_once('\'')
        .filter(|(inner, _)| !inner.contains('"'))
    {
        Some((inner, _)) => {
            Fault::replace(at..at + inner.len() + 2, message, &format!("\"{inner}\""))
        }
        None => Fault::new(at..at + 1, message, "put it in `\"` quotes"),
    }
}

/// The fault for the quote at the byte `open`, which is not closed on its line.
pub(super) fn unclosed_quote(text: &str, open: usize) -> Fault {
    let line = text[open..].lines().next().unwrap_or_default();
    // In `"gold”`, the curly quote was meant to close the text.
    let curly = (line.char_indices()).find(|(_, c)| ascii_equivalent(*c) == Some('"'));
    let curly = curly.and_then(|(at, char)| fault_at(text, open + at, char));
    curly.unwrap_or_else(|| {
        let message = "a quote on this line is not closed";
        Fault::new(open..open + 1, message, "add the missing `\"`")
    })
}
