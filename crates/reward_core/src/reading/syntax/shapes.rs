//! Values that are named, quoted or bracketed as another notation would have them.
//!
//! The parser is asked what it expects, by way of a name that it cannot know. A fix that is a guess
//! is offered only if the parser accepts it.

use std::ops::Range;

use ron::Error;

use super::{
    Fault,
    explain::{Site, Stop},
};
use crate::{
    reading::{
        notation::{self, WrittenRange},
        scan::{self, Member},
    },
    words::{diagnostic::cut_short, id::nearest},
};

/// The fields of an amount, a chance or a curve, which stand in brackets of their own.
const BRACKETED_FIELDS: [&str; 6] = ["min", "max", "mean", "spread", "base", "per"];

/// A fix of more bytes than this is described, and not spelt out.
const LONGEST_FIX: usize = 120;

/// The parser's error for an unknown name at the byte `at`. It lists the names that may stand there.
fn probe(stop: &Stop, at: usize) -> Option<Error> {
    stop.error_with(&(at..at), "_unknown: ")
}

/// The fault that offers `replacement` for `bytes`, if the parser accepts that and it is short.
fn offer(stop: &Stop, bytes: &Range<usize>, message: &str, replacement: &str) -> Option<Fault> {
    let is_short = replacement.len() <= LONGEST_FIX && !replacement.contains('\n');
    (is_short && stop.error_with(bytes, replacement).is_none())
        .then(|| Fault::replace(bytes.clone(), message, replacement))
}

fn is_word(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && text.chars().all(scan::is_word_char)
}

/// The word between quotes, as in `"version"`.
fn quoted_word(text: &str) -> Option<&str> {
    let inner = text.strip_prefix('"')?.strip_suffix('"')?;
    is_word(inner).then_some(inner)
}

/// A value as a node. An id alone is most likely an item's.
fn as_node(value: &str) -> String {
    match value.starts_with('"') {
        true => format!("Item({value})"),
        false => value.to_owned(),
    }
}

/// Recognises values without the names of their fields, as in `(2, 5)` or `Hard(0.05, 20)`.
pub(super) fn unnamed_fields(stop: &Stop, site: &Site) -> Option<Fault> {
    let bracket = &site.bracket;
    let value = &site.member().value;
    let written = stop.slice(value);
    // In `(min = 2)` and `(min 2)` the name is there, and only its colon is not.
    let has_name = written.starts_with(char::is_lowercase) || written.contains('=');
    let is_first = site.index == 0 && bracket.opener == '(';
    if !is_first || has_name || bracket.members.iter().any(|it| it.key.is_some()) {
        return None;
    }
    let Error::NoSuchStructField { expected, .. } = probe(stop, value.start)? else {
        return None;
    };
    let values = bracket.members.iter().map(|it| stop.slice(&it.value));
    let mut values: Vec<_> = values.map(str::to_owned).collect();
    if let (["weight", "drop", ..], [weight, drop]) = (expected, &mut values[..]) {
        if notation::ron_number(drop).is_some() {
            std::mem::swap(weight, drop);
        }
        *drop = as_node(drop);
    }
    let named = expected.iter().zip(&values);
    let named: Vec<_> = named
        .map(|(field, value)| format!("{field}: {value}"))
        .collect();
    let message = "these values need the names of their fields";
    let fix = format!("({})", named.join(", "));
    let offered =
        offer(stop, &bracket.bytes, message, &fix).filter(|_| named.len() == values.len());
    Some(offered.unwrap_or_else(|| {
        let help = format!(
            "write each as `field: value`; the fields are: {}",
            expected.join(", ")
        );
        Fault::new(bracket.bytes.clone(), message, help)
    }))
}

/// Recognises an id or a name that lacks its double quotes.
pub(super) fn unquoted_text(stop: &Stop, site: &Site) -> Option<Fault> {
    let noun = match stop.error.code {
        Error::ExpectedString => "text",
        _ if stop.wants_id() => "an id",
        _ => return None,
    };
    let member = site.member();
    let bytes = match &member.key {
        // The `id` of `Item(id: "a")` is a needless name, and no id.
        Some(_) if stop.at < member.value.start && site.bracket.opener == '(' => return None,
        Some(key) if stop.at < member.value.start => key,
        _ => &member.value,
    };
    let written = stop.slice(bytes);
    let message = format!(
        "expected {noun} in double quotes, found `{}`",
        cut_short(written, 40)
    );
    let quoted = format!("\"{}\"", written.trim_matches('\''));
    let is_plain = !written.contains(['"', '\\', '(', '[', '{']);
    let offered = is_plain
        .then(|| offer(stop, bytes, &message, &quoted))
        .flatten();
    Some(offered.unwrap_or_else(|| Fault::new(bytes.clone(), message, "put it in `\"` quotes")))
}

/// Recognises needless quotes or names, and a value that lacks what should stand around it.
pub(super) fn wrong_shape(stop: &Stop, site: &Site) -> Option<Fault> {
    let Member { key, value } = site.member();
    match key.as_ref().filter(|_| stop.at < value.start) {
        Some(_) if site.bracket.opener != '(' => None,
        Some(key) if stop.slice(key).starts_with('"') => quoted_key(stop, key, value),
        Some(key) if is_word(stop.slice(key)) => needless_names(stop, site),
        Some(_) => None,
        None => wrong_value(stop, value),
    }
}

/// Recognises `("version": 1)`, and `Currency("gold": 5)`.
fn quoted_key(stop: &Stop, key: &Range<usize>, value: &Range<usize>) -> Option<Fault> {
    let colon = key.end..value.start;
    if stop.at >= key.end
        && let Some(fault) = offer(stop, &colon, "a `:` follows only the name of a field", ", ")
            // In a value that is read later, the parser accepts `("min", 2)` too.
            .filter(|_| {
                !quoted_word(stop.slice(key)).is_some_and(|it| BRACKETED_FIELDS.contains(&it))
            })
    {
        return Some(fault);
    }
    let word = quoted_word(stop.slice(key))?;
    Some(Fault {
        repair: Some(word.to_owned()),
        ..Fault::replace(key.clone(), "the name of a field takes no quotes", word)
    })
}

/// Recognises `Chance(p: 0.25, ...)`, and `Exp(min: 2, max: 5)` without its inner brackets.
fn needless_names(stop: &Stop, site: &Site) -> Option<Fault> {
    let node = stop.slice(&site.bracket.name);
    let start = site.member().start();
    if node.is_empty() || matches!(probe(stop, start), Some(Error::NoSuchStructField { .. })) {
        return None;
    }
    let rest = &site.bracket.members[site.index..];
    let key = |member: &Member| member.key.as_ref().map(|key| stop.slice(key));
    let is_bracketed =
        |member: &&Member| key(member).is_some_and(|it| BRACKETED_FIELDS.contains(&it));
    if let Some(last) = rest.iter().take_while(is_bracketed).last() {
        let bytes = start..last.value.end;
        let fix = format!("({})", stop.slice(&bytes));
        return offer(
            stop,
            &bytes,
            "these fields need brackets of their own",
            &fix,
        );
    }
    let named = &rest[..=rest.iter().rposition(|it| it.key.is_some())?];
    let values: Vec<_> = named.iter().map(|it| stop.slice(&it.value)).collect();
    let bytes = start..named.last()?.value.end;
    let message = format!("the values of `{node}` have no names");
    offer(stop, &bytes, &message, &values.join(", ")).or_else(|| {
        let help = format!(
            "remove `{}:`, and give the values in their order",
            key(&rest[0])?
        );
        (stop.error.code != Error::ExpectedArray).then(|| Fault::new(bytes, message, help))
    })
}

/// Recognises a `value` that is no node, no `true` or `false`, or no fields where one must be.
pub(super) fn wrong_value(stop: &Stop, value: &Range<usize>) -> Option<Fault> {
    let written = stop.slice(value);
    match stop.error.code {
        Error::ExpectedIdentifier if stop.at == value.start => {
            let Error::NoSuchEnumVariant {
                expected, outer, ..
            } = probe(stop, value.start)?
            else {
                return None;
            };
            let noun = outer.map_or("name".into(), |it| it.to_lowercase());
            let message = format!("expected a {noun}, found `{}`", cut_short(written, 40));
            let near = quoted_word(written).and_then(|it| nearest(it, expected.iter().copied()));
            let offered = (near.into_iter().map(str::to_owned))
                .chain([as_node(written), format!("All({written})")])
                .find_map(|fix| offer(stop, value, &message, &fix));
            let help = format!("expected one of: {}", expected.join(", "));
            offered.or(Some(Fault::new(value.clone(), message, help)))
        }
        Error::ExpectedNamedStructLike(expected)
        | Error::ExpectedDifferentStructName { expected, .. } => fields(stop, value, expected),
        Error::ExpectedBoolean => {
            let fix = match written.trim_matches('"').to_lowercase().as_str() {
                "true" | "yes" | "on" | "1" => "true",
                "false" | "no" | "off" | "0" => "false",
                _ => return None,
            };
            offer(stop, value, "expected `true` or `false`", fix)
        }
        _ => None,
    }
}

/// The fault for a `value` that stands where the fields of the type `expected` must.
fn fields(stop: &Stop, value: &Range<usize>, expected: &str) -> Option<Fault> {
    let written = stop.slice(value);
    let unnamed = written.trim_start_matches(scan::is_word_char);
    if unnamed.starts_with('(') {
        let members = scan::bracket(unnamed, 0).members;
        let message = format!(
            "`{}` names nothing here",
            &written[..written.len() - unnamed.len()]
        );
        let fix = match &members[..] {
            [first, ..] if first.key.is_some() => Some(unnamed.to_owned()),
            [min, max] => {
                WrittenRange::between(&unnamed[min.value.clone()], &unnamed[max.value.clone()])
                    .map(|range| range.as_amount())
            }
            _ => None,
        };
        if let Some(fault) = fix.and_then(|fix| offer(stop, value, &message, &fix)) {
            return Some(fault);
        }
    }
    (expected == "Entry").then(|| {
        let message = "each entry of this list needs a weight";
        let fix = format!("(weight: 1, drop: {})", as_node(written));
        let help = "put it in `(weight: 1, drop: ...)`";
        offer(stop, value, message, &fix)
            .unwrap_or_else(|| Fault::new(value.clone(), message, help))
    })
}
