//! Adds, removes and swaps the members of a RON bracket, in the layout that the bracket has.

use std::ops::Range;

use super::text::{Replacement, line_start};
use crate::reading::scan::{Bracket, Member, marks};

/// A member with what stands around it.
struct Setting {
    bytes: Range<usize>,
    /// Just past its comma, if it has one.
    comma_end: Option<usize>,
    /// The lines that it has to itself, but for a comment after it. The last line's end is left out.
    own_lines: Option<Range<usize>>,
}

impl Setting {
    fn of(text: &str, member: &Member) -> Self {
        let bytes = member.start()..member.value.end;
        let next = marks(&text[bytes.end..]).find(|it| !it.char.is_whitespace());
        let comma_end = (next.filter(|it| it.char == ',')).map(|it| bytes.end + it.end);
        let end = comma_end.unwrap_or(bytes.end);
        let after = marks(&text[end..]).find(|it| it.char == '\n' || !it.char.is_whitespace());
        let line_end = after.filter(|it| it.char == '\n').map(|it| end + it.at);
        let start = line_start(text, bytes.start);
        let is_first = text[start..bytes.start].trim().is_empty();
        Self {
            own_lines: line_end.filter(|_| is_first).map(|end| start..end),
            bytes,
            comma_end,
        }
    }

    fn end(&self) -> usize {
        self.comma_end.unwrap_or(self.bytes.end)
    }
}

/// Puts `member` last: on a line of its own if the one before it has one.
pub(super) fn append(text: &str, bracket: &Bracket, member: &str) -> Replacement {
    let insert = |at: usize, chars| Replacement {
        bytes: at..at,
        chars,
    };
    let Some(last) = bracket.members.last().map(|it| Setting::of(text, it)) else {
        return insert(bracket.bytes.start + 1, member.to_owned());
    };
    let Some(lines) = last.own_lines else {
        return insert(last.bytes.end, format!(", {member}"));
    };
    let indent = &text[lines.start..last.bytes.start];
    if last.comma_end.is_some() {
        return insert(lines.end, format!("\n{indent}{member},"));
    }
    let comment = last.bytes.end..lines.end;
    Replacement {
        chars: format!(",{}\n{indent}{member}", &text[comment.clone()]),
        bytes: comment,
    }
}

/// Removes the member at this position. The comments around it stay.
pub(super) fn remove(text: &str, bracket: &Bracket, position: usize) -> Replacement {
    let it = Setting::of(text, &bracket.members[position]);
    let is_blank = |bytes: Range<usize>| text[bytes].trim().is_empty();
    // Only a comment can stand between a member and its comma.
    let kept = text[it.bytes.end..it.end()].trim_end_matches(',');
    let kept = if kept.trim().is_empty() { "" } else { kept };
    let earlier = position.checked_sub(1).map(|at| &bracket.members[at]);
    let bytes = match (&it.own_lines, earlier) {
        (Some(lines), _) if kept.is_empty() && is_blank(it.end()..lines.end) => {
            lines.start..lines.end + 1
        }
        (None, Some(earlier))
            if text[earlier.value.end..it.bytes.start].trim_matches(' ') == "," =>
        {
            return Replacement {
                bytes: earlier.value.end..it.bytes.end,
                chars: String::new(),
            };
        }
        _ => it.bytes.start..text.len() - text[it.end()..].trim_start_matches(' ').len(),
    };
    Replacement {
        bytes,
        chars: kept.to_owned(),
    }
}

/// Swaps the member at this position with the next. A comment at the end of a member's own line
/// goes with it.
pub(super) fn swap(text: &str, bracket: &Bracket, position: usize) -> Replacement {
    let [first, second] = [0, 1].map(|at| Setting::of(text, &bracket.members[position + at]));
    let (Some(upper), Some(lower)) = (&first.own_lines, &second.own_lines) else {
        return swap_bytes(text, first.bytes, second.bytes);
    };
    if second.comma_end.is_some() {
        return swap_bytes(text, upper.clone(), lower.clone());
    }
    let pieces = [
        &text[second.bytes.clone()],
        ",",
        &text[second.bytes.end..lower.end],
        &text[upper.end..second.bytes.start],
        &text[first.bytes.start..first.end() - 1],
        &text[first.end()..upper.end],
    ];
    Replacement {
        bytes: first.bytes.start..lower.end,
        chars: pieces.concat(),
    }
}

pub(super) fn swap_bytes(text: &str, first: Range<usize>, second: Range<usize>) -> Replacement {
    let between = &text[first.end..second.start];
    Replacement {
        bytes: first.start..second.end,
        chars: [&text[second], between, &text[first]].concat(),
    }
}
