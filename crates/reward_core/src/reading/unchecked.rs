//! A value that is left as text, however deep it nests.
//!
//! `ron` lends a value's text to whoever asks by the name that its `RawValue` uses. `RawValue` itself
//! then parses that text again, and refuses it past 60 brackets, which a condition may have.

use std::{cell::Cell, fmt};

use ron::value::RawValue;
use serde::{
    Deserialize, Deserializer,
    de::{Error, Visitor, value},
    forward_to_deserialize_any,
};

use super::{
    scan,
    spanned::{Raw, Span},
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Unchecked(pub(crate) Raw);

impl<'de> Deserialize<'de> for Unchecked {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = Cell::new("");
        _ = <&RawValue>::deserialize(NameRecorder(&name));
        deserializer.deserialize_newtype_struct(name.get(), TextVisitor)
    }
}

/// Records the name by which a newtype asks for its value, and gives none.
struct NameRecorder<'a>(&'a Cell<&'static str>);

impl<'de> Deserializer<'de> for NameRecorder<'_> {
    type Error = value::Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
        Err(Error::custom(""))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        self.0.set(name);
        self.deserialize_any(visitor)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit unit_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

struct TextVisitor;

impl<'de> Visitor<'de> for TextVisitor {
    type Value = Unchecked;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_borrowed_str<E: Error>(self, text: &'de str) -> Result<Unchecked, E> {
        let first = scan::marks(text).find(|mark| !mark.char.is_whitespace());
        let text = first.map_or(text, |first| &text[first.at..]);
        // A line comment after the value needs its line end.
        let text = if text.contains("//") {
            text
        } else {
            text.trim_end()
        };
        Ok(Unchecked(Raw(Span::of(text))))
    }
}
