//! Scans RON text without parsing it, to find the depth of brackets, an unclosed quote or a
//! top-level field. It uses no recursion and accepts any text, so it is safe before the parser runs
//! and after the parser has failed.

use std::ops::Range;

/// A character of RON text that is outside strings and comments.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    /// Its byte offset.
    pub(crate) at: usize,
    pub(crate) char: char,
    /// How many brackets are open, counting this one if it opens.
    pub(crate) depth: usize,
}

/// Every character outside strings and comments. A string or character literal gives only its first
/// character: its quote, or the `r` of a raw string.
pub(crate) fn marks(text: &str) -> impl Iterator<Item = Mark> {
    let mut next = 0;
    let mut depth = 0_usize;
    std::iter::from_fn(move || {
        loop {
            let at = next;
            let rest = &text[next..];
            let char = rest.chars().next()?;
            if let Some(length) = comment_length(rest) {
                next += length;
                continue;
            }
            next += literal_length(rest).unwrap_or(char.len_utf8());
            match char {
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            return Some(Mark { at, char, depth });
        }
    })
}

/// The length in bytes of the comment that `text` starts with, if any. Block comments nest.
fn comment_length(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [b'/', b'/', ..] => Some(text.find('\n').unwrap_or(text.len())),
        bytes @ [b'/', b'*', ..] => {
            let mut at = 2;
            let mut open = 1;
            while open > 0 && at < bytes.len() {
                match bytes[at..] {
                    [b'/', b'*', ..] => {
                        open += 1;
                        at += 2;
                    }
                    [b'*', b'/', ..] => {
                        open -= 1;
                        at += 2;
                    }
                    _ => at += 1,
                }
            }
            Some(at)
        }
        _ => None,
    }
}

/// The length in bytes of the string, raw string or character literal that `text` starts with, if
/// any. An unclosed literal runs to the end of the text.
fn literal_length(text: &str) -> Option<usize> {
    match text.as_bytes() {
        bytes @ [quote @ (b'"' | b'\''), ..] => {
            let mut at = 1;
            while at < bytes.len() && bytes[at] != *quote {
                at += if bytes[at] == b'\\' { 2 } else { 1 };
            }
            Some(bytes.len().min(at + 1))
        }
        [b'r', b'"' | b'#', ..] => {
            let body = text[1..].trim_start_matches('#');
            let hashes = &text[1..text.len() - body.len()];
            let body = body.strip_prefix('"')?;
            let end = body.find(&format!("\"{hashes}"));
            // The body, the `r`, two quotes, and the hashes on both sides.
            Some(end.map_or(text.len(), |end| end + 3 + 2 * hashes.len()))
        }
        _ => None,
    }
}

/// The offset of the quote that was most likely left open, if the text ends inside a string. A
/// missing quote makes all later quotes pair up wrongly, so the one to blame is the first that is
/// not closed on its own line. Raw strings are passed over.
pub(crate) fn open_quote(text: &str) -> Option<usize> {
    let quotes = marks(text).filter(|mark| mark.char == '"');
    let mut strings =
        quotes.filter_map(|Mark { at, .. }| Some(at..at + literal_length(&text[at..])?));
    let is_open =
        |string: &Range<usize>| string.len() < 2 || text.as_bytes()[string.end - 1] != b'"';
    let first = strings.find(|it| is_open(it) || text.as_bytes()[it.clone()].contains(&b'\n'))?;
    is_open(&strings.last().unwrap_or(first.clone())).then_some(first.start)
}

/// The byte offset at which the outermost struct names its field `name`.
pub(crate) fn field(text: &str, name: &str) -> Option<usize> {
    let mut previous = ' ';
    marks(text)
        .filter(|mark| !mark.char.is_whitespace())
        .find_map(|mark| {
            let starts = matches!(std::mem::replace(&mut previous, mark.char), '(' | ',');
            let rest = text[mark.at..]
                .strip_prefix(name)
                .filter(|_| starts && mark.depth == 1)?;
            rest.trim_start().starts_with(':').then_some(mark.at)
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_in_strings_and_comments_do_not_count() {
        let text = r##"(a: "(\"(", /* ( /* ( */ ( */ b: r#"("("#, c: '(' // (
            , d: [()])"##;
        assert_eq!(marks(text).map(|mark| mark.depth).max(), Some(3));
        assert_eq!(field(text, "d"), text.find("d:"));
    }
}
