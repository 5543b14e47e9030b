//! Reads an enum together with where its variant is named.
//!
//! `ron` lends a variant's name as a slice of the file. A derived `Deserialize` drops that slice, so
//! each step between the parser and it is wrapped, only to note the name's [`Span`].

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeSeed, EnumAccess, Error, Visitor},
    forward_to_deserialize_any,
};

use super::spanned::Span;

/// Reads the enum `T`, and gives the span of its variant's name too.
pub(crate) fn with_name<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    inner: D,
) -> Result<(T, Span), D::Error> {
    let mut name = Span::default();
    let value = T::deserialize(Noting {
        inner,
        name: &mut name,
    })?;
    Ok((value, name))
}

/// Wraps a deserializer, a visitor, an enum's access or a seed.
struct Noting<'a, T> {
    inner: T,
    name: &'a mut Span,
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Noting<'_, D> {
    type Error = D::Error;

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        title: &'static str,
        variants: &'static [&'static str],
        inner: V,
    ) -> Result<V::Value, D::Error> {
        let name = self.name;
        (self.inner).deserialize_enum(title, variants, Noting { inner, name })
    }

    /// A derived enum asks for nothing else than itself, and then its variant's name.
    fn deserialize_any<V: Visitor<'de>>(self, inner: V) -> Result<V::Value, D::Error> {
        let name = self.name;
        self.inner.deserialize_identifier(Noting { inner, name })
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Noting<'_, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.inner.expecting(f)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, inner: A) -> Result<V::Value, A::Error> {
        let name = self.name;
        self.inner.visit_enum(Noting { inner, name })
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<V::Value, E> {
        *self.name = Span::of(name);
        self.inner.visit_str(name)
    }
}

impl<'de, A: EnumAccess<'de>> EnumAccess<'de> for Noting<'_, A> {
    type Error = A::Error;
    type Variant = A::Variant;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        inner: S,
    ) -> Result<(S::Value, A::Variant), A::Error> {
        let name = self.name;
        self.inner.variant_seed(Noting { inner, name })
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Noting<'_, S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, inner: D) -> Result<S::Value, D::Error> {
        let name = self.name;
        self.inner.deserialize(Noting { inner, name })
    }
}
