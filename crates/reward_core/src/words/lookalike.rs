//! Characters that cannot be seen, or that look like others. They make two ids differ that seem the
//! same, and come from word processors, web pages and input methods.

use std::{
    borrow::Cow,
    fmt::{self, Write},
};

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::id::{Id, is_unprintable};

/// Whether `c` takes no room: a soft hyphen, a zero-width space or joiner, a mark of direction, or a
/// byte-order mark.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    )
}

/// Whether `text` has an accent as a character of its own, where a keyboard types the letter and its
/// accent as one.
pub(crate) fn is_decomposed(text: &str) -> bool {
    !text.is_ascii() && text.nfc().count() < text.chars().count()
}

/// `text` as someone would type it who saw it on a screen.
pub(crate) fn as_seen(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let visible = text.chars().filter(|c| !is_invisible(*c));
    let plain_space = |c: char| if c.is_whitespace() { ' ' } else { c };
    visible.map(plain_space).nfc().collect()
}

/// The ASCII character that the author most likely meant, if `c` is a look-alike that a word
/// processor or an input method puts in its place.
pub(crate) fn ascii_equivalent(c: char) -> Option<char> {
    match c {
        '\u{2018}'..='\u{201f}' | '«' | '»' | '「' | '」' => Some('"'),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '、' => Some(','),
        '。' => Some('.'),
        '【' => Some('['),
        '】' => Some(']'),
        // The full-width forms, which lie at a fixed offset from ASCII.
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0),
        _ if c.is_whitespace() && !c.is_ascii() => Some(' '),
        _ => None,
    }
}

/// Displays an id with an escape, such as `\u{200b}`, for each character that [`as_seen`] would
/// change. RON and Rust both read that back as the same id.
pub(crate) struct SpeltOut(pub(crate) Id);

impl fmt::Display for SpeltOut {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = self.0.as_str();
        let has_loose_accents = is_decomposed(text);
        text.chars().try_for_each(|c| {
            // Decomposed Korean is made of the letters from U+1100, which are no combining marks.
            let is_accent = is_combining_mark(c) || ('\u{1100}'..='\u{11ff}').contains(&c);
            let is_hidden = is_invisible(c) || is_unprintable(c) || c.is_whitespace() && c != ' ';
            match is_hidden || is_accent && has_loose_accents {
                true => write!(f, "{}", c.escape_default()),
                false => f.write_char(c),
            }
        })
    }
}
