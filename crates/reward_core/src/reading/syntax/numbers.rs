//! Numbers and formulas that are written as on paper: `0,5`, `25 %`, `2-5`, `1/128`, `1d4`.

use std::ops::Range;

use super::{
    Fault,
    explain::{Site, Stop},
};
use crate::reading::{
    notation::{self, LocalNumber, WrittenRange},
    scan::{self, Member},
};

/// Recognises several numbers in a row where one is expected: `0,5`, `1,000` or `2, 5`.
pub(super) fn comma_in_number(stop: &Stop, site: &Site) -> Option<Fault> {
    let members = &site.bracket.members;
    let is_number = |member: &Member| {
        let value = stop.slice(&member.value).trim_start_matches('-');
        value.starts_with(|c: char| c.is_ascii_digit())
            && value
                .chars()
                .all(|c| c.is_ascii_digit() || ". %".contains(c))
    };
    let continues = |pair: &&[Member]| pair.iter().all(is_number) && pair[1].key.is_none();
    let before = members[..=site.index]
        .windows(2)
        .rev()
        .take_while(continues)
        .count();
    let after = members[site.index..]
        .windows(2)
        .take_while(continues)
        .count();
    if before == 0 || site.bracket.opener == '[' {
        return None;
    }
    let first = &members[site.index - before];
    let bytes = first.value.start..members[site.index + after].value.end;
    let written = stop.slice(&bytes);
    if written.ends_with('%') {
        return percentage(bytes, written);
    }
    // A value without a name is an amount, and so a whole number, in every node but `Chance`.
    let is_amount = first.key.is_none() && stop.slice(&site.bracket.name) != "Chance";
    let range = (written.split_once(',').filter(|_| is_amount))
        .and_then(|(min, max)| WrittenRange::between(min, max));
    let help = match (LocalNumber::read(written), range) {
        (
            Some(LocalNumber::Ambiguous {
                as_thousands,
                as_decimal,
                ..
            }),
            _,
        ) => {
            format!("write `{as_thousands}`, or `{as_decimal}` for a decimal")
        }
        (_, Some(range)) => {
            let message = format!("`{written}` is two numbers, where one amount belongs");
            return Some(Fault::replace(bytes, message, &range.as_amount()));
        }
        (Some(LocalNumber::Certain { plain, .. }), None) => format!("write `{plain}`"),
        (None, None) => return None,
    };
    Some(Fault::new(
        bytes,
        format!("`{written}` has a comma inside a number"),
        help,
    ))
}

fn percentage(bytes: Range<usize>, written: &str) -> Option<Fault> {
    let number = written.strip_suffix('%')?.trim_end().replace(',', ".");
    let chance = notation::as_chance(number.parse().ok()?);
    let help = format!("write a chance as `{chance}`, and a percentage as `{number}`");
    Some(Fault::new(bytes, "numbers take no `%` sign", help))
}

/// Recognises a percentage, a range, spaced thousands, or a formula without its quotes.
pub(super) fn as_on_paper(stop: &Stop, site: &Site) -> Option<Fault> {
    let value = &site.member().value;
    let written = stop.slice(value);
    if let Some(fault) = percentage(value.clone(), written) {
        return Some(fault);
    }
    if let Some(range) = WrittenRange::read(written) {
        let message = format!("the range `{written}` is not an amount");
        return Some(Fault::replace(value.clone(), message, &range.as_amount()));
    }
    let grouped = [' ', '.']
        .into_iter()
        .find_map(|mark| notation::ungrouped(written, mark));
    if let Some(plain) = grouped.filter(|_| written.parse::<f64>().is_err()) {
        let message = format!("`{written}` has its thousands parted");
        return Some(Fault::replace(value.clone(), message, &plain));
    }
    let bytes = formula(stop)?;
    let written = stop.slice(&bytes);
    let message = format!("the formula `{written}` is not in quotes");
    Some(Fault::new(
        bytes,
        message,
        format!("put it in quotes: write `\"{written}\"`"),
    ))
}

/// The whole formula in which the parser stopped. In `2 * max(1, floor / 2)`, that may be inside
/// the formula's own brackets.
fn formula(stop: &Stop) -> Option<Range<usize>> {
    let values = stop.open.iter().rev().map_while(|open| {
        let site = stop.site(*open)?;
        let Member { key, value } = site.member();
        // The colon of `stat:luck` ends no field's name.
        let is_prefix = |key: &&Range<usize>| {
            stop.at <= key.end
                && key.end + 1 == value.start
                && stop.slice(value).starts_with(char::is_alphabetic)
        };
        let bytes = key.as_ref().filter(is_prefix).unwrap_or(value).start..value.end;
        has_only_formula_parts(stop.slice(&bytes)).then_some(bytes)
    });
    // A value that is one bracket as a whole holds fields, as `(min:1,max:1d4)` does.
    let is_one_bracket = |bytes: &Range<usize>| {
        stop.slice(bytes).starts_with('(') && scan::bracket(stop.text, bytes.start).bytes == *bytes
    };
    let outermost = values.filter(|bytes| !is_one_bracket(bytes)).last();
    outermost.filter(|bytes| stop.at <= bytes.end && has_operator(stop.slice(bytes)))
}

fn has_only_formula_parts(text: &str) -> bool {
    let has_node = text.match_indices('(').any(|(at, _)| {
        let before = text[..at].trim_end();
        before[before.trim_end_matches(scan::is_word_char).len()..].starts_with(char::is_uppercase)
    });
    text.chars()
        .all(|c| scan::is_word_char(c) || " .,:()+-*/%<>=!".contains(c))
        && ![": ", "//", "/*", " = ", "=>"]
            .iter()
            .any(|it| text.contains(it))
        && !has_node
}

fn has_operator(text: &str) -> bool {
    let is_dice = |word: &str| {
        let parts = word.split_once('d');
        parts.is_some_and(|(count, sides)| {
            (count.is_empty() || notation::is_digits(count)) && notation::is_digits(sides)
        })
    };
    let mut words = text.split(|c| !scan::is_word_char(c));
    let is_number = notation::ron_number(text).is_some();
    !is_number
        && (text.contains(['+', '-', '*', '/', '%', '<', '>'])
            || text.contains("==")
            || text.contains("!=")
            || words.any(|word| is_dice(word) || ["and", "or", "not"].contains(&word)))
}
