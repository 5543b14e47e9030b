//! Scans RON text without parsing it, to find the depth of brackets, an unclosed quote or the
//! members of a bracket. It uses no recursion and accepts any text, so it is safe before the parser runs
//! and after the parser has failed.

use std::ops::Range;

/// A character of RON text that is outside strings and comments.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    /// Its byte offset.
    pub(crate) at: usize,
    /// The offset after it, or after the whole literal that it starts.
    pub(crate) end: usize,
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
            return Some(Mark {
                at,
                end: next,
                char,
                depth,
            });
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
    let mut strings = quotes.map(|mark| mark.at..mark.end);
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
            let next = marks(rest).find(|mark| !mark.char.is_whitespace())?;
            (next.char == ':').then_some(mark.at)
        })
}

/// A pair of brackets with what stands in it. All ranges are bytes of the scanned text.
pub(crate) struct Bracket {
    /// `(`, `[` or `{`.
    pub(crate) opener: char,
    /// The word before it, as in `Item(`; empty without one.
    pub(crate) name: Range<usize>,
    /// From the opener to just past the closer, or to the end of a text that has none.
    pub(crate) bytes: Range<usize>,
    pub(crate) members: Vec<Member>,
}

/// What stands between two commas of a bracket, without the spaces and comments around it.
#[derive(Clone)]
pub(crate) struct Member {
    /// What stands before its first colon, if it has one.
    pub(crate) key: Option<Range<usize>>,
    pub(crate) value: Range<usize>,
}

impl Member {
    pub(crate) fn start(&self) -> usize {
        self.key.as_ref().unwrap_or(&self.value).start
    }
}

/// The bracket whose opener is at the byte `open`.
pub(crate) fn bracket(text: &str, open: usize) -> Bracket {
    let mut members = Vec::new();
    let mut member: Option<Member> = None;
    let mut end = text.len();
    for mark in marks(&text[open..]).skip(1) {
        let bytes = open + mark.at..open + mark.end;
        match (mark.depth, mark.char, &mut member) {
            (0, ..) => {
                end = bytes.end;
                break;
            }
            (_, char, _) if char.is_whitespace() => {}
            (1, ',', _) => members.extend(member.take()),
            (
                1,
                ':',
                Some(Member {
                    key: key @ None,
                    value,
                }),
            ) => {
                *key = Some(std::mem::replace(value, bytes.end..bytes.end));
            }
            (.., Some(Member { value, .. })) if value.start < value.end => value.end = bytes.end,
            (.., Some(Member { value, .. })) => *value = bytes,
            (.., None) => {
                member = Some(Member {
                    key: None,
                    value: bytes,
                });
            }
        }
    }
    members.extend(member);
    let before = text[..open].trim_end_matches(' ');
    Bracket {
        opener: text[open..].chars().next().unwrap_or(' '),
        name: before.trim_end_matches(is_word_char).len()..before.len(),
        bytes: open..end,
        members,
    }
}

/// The offsets of the brackets that are open at the byte `at`, the outermost first.
pub(crate) fn open_brackets(text: &str, at: usize) -> Vec<usize> {
    let mut open = Vec::new();
    for mark in marks(&text[..at]) {
        open.truncate(mark.depth);
        if matches!(mark.char, '(' | '[' | '{') {
            open.push(mark.at);
        }
    }
    open
}

pub(crate) fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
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
