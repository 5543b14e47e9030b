//! A RON value as it is written, and the RON for what a designer types.

use std::ops::Range;

use ron::value::RawValue;

use crate::reading::{
    notation::{quoted, ron_number},
    scan::{self, Bracket},
};

/// A number, a string or a word; or a bracket, which may have a word before it.
pub(super) struct Value<'a> {
    pub(super) bytes: Range<usize>,
    /// The word that it starts with, if that is a name such as `Item`.
    pub(super) name: &'a str,
    pub(super) bracket: Option<Bracket>,
}

impl<'a> Value<'a> {
    /// The value at these bytes of `text`, without a `Some(..)` around it.
    pub(super) fn at(text: &'a str, bytes: Range<usize>) -> Self {
        let value = Self::as_written(text, bytes);
        match value.bracket.as_ref().map(|it| &it.members[..]) {
            Some([inner]) if value.name == "Some" => Self::as_written(text, inner.value.clone()),
            _ => value,
        }
    }

    fn as_written(text: &'a str, bytes: Range<usize>) -> Self {
        let written = &text[bytes.clone()];
        let word = written.split(|c| !scan::is_word_char(c)).next();
        let opener = scan::marks(written).find(|mark| matches!(mark.char, '(' | '[' | '{'));
        Self {
            name: (word.filter(|it| it.starts_with(char::is_uppercase))).unwrap_or_default(),
            bracket: opener.map(|mark| scan::bracket(&text[..bytes.end], bytes.start + mark.at)),
            bytes,
        }
    }
}

/// A string's content, or any other value as it is written.
pub(super) fn unquoted(written: &str) -> String {
    let plain = written
        .strip_prefix('"')
        .and_then(|it| it.strip_suffix('"'));
    match plain.filter(|it| !it.contains('\\')) {
        Some(plain) => plain.to_owned(),
        None if is_string(written) => ron::from_str(written).unwrap_or_else(|_| written.into()),
        None => written.to_owned(),
    }
}

pub(super) fn is_string(written: &str) -> bool {
    ["\"", "r\"", "r#"].iter().any(|it| written.starts_with(it))
}

/// Whether `typed` can stand in the place of a value, and leave all around it as it is.
pub(super) fn is_one_value(typed: &str) -> bool {
    let list = format!("[{typed}]");
    let bracket = scan::bracket(&list, 0);
    matches!(&bracket.members[..], [only] if only.value == (1..list.len() - 1))
        && RawValue::from_ron(typed).is_ok()
}

/// A number stays as it is typed, and so does a bracket such as `(min: 1, max: 3)`. All else is a
/// formula.
pub(super) fn quantity(typed: &str) -> String {
    const FIRST_FIELDS: [&str; 6] = ["min", "max", "mean", "spread", "base", "per"];
    let first_field = typed.strip_prefix('(').and_then(|it| it.split_once(':'));
    let is_bracket = first_field.is_some_and(|(name, _)| FIRST_FIELDS.contains(&name.trim()));
    let is_number = ron_number(typed).is_some_and(f64::is_finite);
    plain_or_formula(typed, is_number || is_bracket)
}

/// A condition stays as it is typed if it is written by name. All else is a formula.
pub(super) fn condition(typed: &str) -> String {
    const NAMES: [&str; 6] = ["Flag", "AtLeast", "AtMost", "Not", "And", "Or"];
    let name = typed.split_once('(').map(|(name, _)| name);
    plain_or_formula(
        typed,
        name.is_some_and(|it| NAMES.contains(&it)) && typed.contains('"'),
    )
}

fn plain_or_formula(typed: &str, is_plain: bool) -> String {
    match (is_plain || is_string(typed)) && is_one_value(typed) {
        true => typed.to_owned(),
        false => quoted(typed),
    }
}
