//! The ids, numbers and maps of a parsed file, which remember where they were written.
//!
//! `ron` gives no positions for values that parse. It does lend a raw value as a slice of the
//! file's text, and the slice's memory address says which file it is in, and where.

use std::{fmt, marker::PhantomData};

use ron::value::RawValue;
use serde::{
    Deserialize, Deserializer,
    de::{Error, MapAccess, Visitor},
};

use crate::words::{
    diagnostic::cut_short,
    id::{Id, IdIndex},
};

/// The start of the error for an id without quotes, by which `syntax` recognises that error.
pub(super) const UNQUOTED_ID: &str = "expected an id in double quotes";

/// A range of the text of a file that a [`Checker`](super::checker::Checker) holds, as a memory
/// address and a length. The address is only looked up, never dereferenced. The default span is in
/// no file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub(super) address: usize,
    pub(super) len: usize,
}

impl Span {
    pub(crate) fn of(slice: &str) -> Self {
        Self {
            address: slice.as_ptr().addr(),
            len: slice.len(),
        }
    }
}

/// The next value's text, as a slice of the file, without the spaces and comments around it.
fn raw_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<&'de str, D::Error> {
    let raw = <&RawValue>::deserialize(deserializer)?;
    // `RawValue::trim` removes comments but parses the value again, so call it only if there is a
    // `/` that could start one.
    let raw = if raw.get_ron().contains('/') {
        raw.trim()
    } else {
        raw
    };
    Ok(raw.get_ron().trim())
}

/// A number or an amount, left as text. The checker reads it later, so that a bad value does not
/// stop the parser and hide the mistakes after it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Raw(pub(crate) Span);

impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        raw_text(deserializer).map(|text| Self(Span::of(text)))
    }
}

/// An id, and where it was written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Name {
    pub(crate) id: Id,
    pub(crate) span: Span,
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = raw_text(deserializer)?;
        let quoted = text
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'));
        let id = match quoted {
            Some(plain) if !plain.contains('\\') => Id::new(plain),
            _ => ron::from_str(text).map_err(|_| {
                let text = cut_short(text, 40);
                D::Error::custom(format_args!("{UNQUOTED_ID}, found `{text}`"))
            })?,
        };
        Ok(Self {
            id,
            span: Span::of(text),
        })
    }
}

/// A map that keeps its written order and its repeated keys, for the checker to report.
#[derive(Debug)]
pub(crate) struct Map<T>(pub(crate) Vec<(Name, T)>);

impl<T> Map<T> {
    /// Replaces in place each entry that `upper` has too, and appends its others, since order
    /// decides draws. A key that `upper` repeats is appended, to be reported as given twice.
    pub(crate) fn lay(&mut self, upper: Self) {
        let positions = self
            .0
            .iter()
            .enumerate()
            .map(|(at, (name, _))| (name.id, at));
        let mut unreplaced: IdIndex<_> = positions.collect();
        for (name, value) in upper.0 {
            match unreplaced.remove(&name.id) {
                Some(at) => self.0[at] = (name, value),
                None => self.0.push((name, value)),
            }
        }
    }
}

impl<T> Default for Map<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Map<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Pairs<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Pairs<T> {
            type Value = Map<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a map such as {\"id\": value}")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Map<T>, A::Error> {
                let mut pairs = Vec::new();
                while let Some(pair) = map.next_entry()? {
                    pairs.push(pair);
                }
                Ok(Map(pairs))
            }
        }

        deserializer.deserialize_map(Pairs(PhantomData))
    }
}
