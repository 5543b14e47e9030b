//! The properties that a `Props` node rolls for one drop.

use std::{collections::BTreeMap, fmt, sync::Arc};

#[cfg(feature = "bevy")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize, std_traits::ReflectDefault};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{
        DeserializeOwned, IntoDeserializer, Visitor,
        value::{Error, MapDeserializer},
    },
    forward_to_deserialize_any,
};

use super::{id::Id, stream::mix};

/// What tells one drop of an item or a custom reward from another, such as its charges or its wood.
///
/// ```
/// use reward_core::{Props, Reward};
///
/// #[derive(serde::Deserialize)]
/// struct Wand {
///     charges: u8,
///     wood: Wood,
/// }
///
/// #[derive(serde::Deserialize, Debug, PartialEq)]
/// #[serde(rename_all = "lowercase")]
/// enum Wood {
///     Oak,
///     Yew,
/// }
///
/// let drop = Reward::item("wand", 1).with_props(Props::new().with("charges", 42).with("wood", "yew"));
/// assert_eq!(drop.props().number("charges"), Some(42));
/// let wand: Wand = drop.props().read()?;
/// assert_eq!((wand.charges, wand.wood), (42, Wood::Yew));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "bevy",
    derive(bevy_reflect::Reflect),
    reflect(opaque, Clone, Debug, Default, PartialEq, Hash),
    reflect(Serialize, Deserialize)
)]
pub struct Props(
    /// Never an empty map, so that a drop without properties allocates nothing.
    Option<Arc<BTreeMap<Id, Prop>>>,
);

/// The value of one property.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Prop {
    /// What an amount came to.
    Number(i64),
    /// What a `Pick` drew.
    Text(Id),
}

impl Props {
    /// No properties.
    pub const fn new() -> Self {
        Self(None)
    }

    /// Returns `self` with a property set to a number or a text.
    #[must_use]
    pub fn with(mut self, name: impl Into<Id>, value: impl Into<Prop>) -> Self {
        self.set(name.into(), value.into());
        self
    }

    pub(crate) fn set(&mut self, name: Id, value: Prop) {
        Arc::make_mut(self.0.get_or_insert_default()).insert(name, value);
    }

    /// Whether there is none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Each property, by name.
    pub fn iter(&self) -> impl Iterator<Item = (Id, Prop)> {
        let all = self.0.iter().flat_map(|map| map.iter());
        all.map(|(name, value)| (*name, *value))
    }

    pub(crate) fn get(&self, name: Id) -> Option<Prop> {
        self.0.as_ref()?.get(&name).copied()
    }

    /// The property of this name, if it is a number.
    pub fn number(&self, name: impl Into<Id>) -> Option<i64> {
        match self.get(name.into())? {
            Prop::Number(number) => Some(number),
            Prop::Text(_) => None,
        }
    }

    /// The property of this name, if it is a text.
    pub fn text(&self, name: impl Into<Id>) -> Option<Id> {
        match self.get(name.into())? {
            Prop::Text(text) => Some(text),
            Prop::Number(_) => None,
        }
    }

    /// All properties as a struct of the game's own. A number reads as any number type, or as a
    /// `bool` that is true unless it is 0. A text reads as a string, an [`Id`] or an enum's variant.
    ///
    /// # Errors
    ///
    /// A field has no property, or its property does not fit its type.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Error> {
        let fields = self
            .iter()
            .map(|(name, value)| (name.as_str(), Field { name, value }));
        T::deserialize(MapDeserializer::new(fields))
    }

    /// Folds the properties into a hash that is the same on every platform.
    #[inline]
    pub(crate) fn mix_into(&self, hash: u64) -> u64 {
        self.iter().fold(hash, |hash, (name, value)| {
            let value = match value {
                Prop::Number(number) => number.cast_unsigned(),
                Prop::Text(text) => text.portable_hash(),
            };
            mix(mix(hash, name.portable_hash()), value)
        })
    }
}

impl From<i64> for Prop {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Prop {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl fmt::Display for Prop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// Writes `charges 42, wood yew`.
impl fmt::Display for Props {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.iter().enumerate().try_for_each(|(at, (name, value))| {
            write!(f, "{}{name} {value}", if at == 0 { "" } else { ", " })
        })
    }
}

impl Serialize for Props {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.0.as_deref().unwrap_or(&BTreeMap::new()).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Props {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let map = BTreeMap::deserialize(from)?;
        Ok(Self((!map.is_empty()).then(|| Arc::new(map))))
    }
}

/// One property, as it is read into a field of the game's struct.
#[derive(Clone, Copy)]
struct Field {
    name: Id,
    value: Prop,
}

impl Field {
    fn named<T>(self, read: Result<T, Error>) -> Result<T, Error> {
        read.map_err(|error| serde::de::Error::custom(format_args!("`{}`: {error}", self.name)))
    }
}

impl IntoDeserializer<'_> for Field {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Field {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.named(match self.value {
            Prop::Number(number) => visitor.visit_i64(number),
            Prop::Text(text) => visitor.visit_borrowed_str(text.as_str()),
        })
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Prop::Number(number) => visitor.visit_bool(number != 0),
            Prop::Text(_) => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.value {
            Prop::Text(text) => self.named(visitor.visit_enum(text.as_str().into_deserializer())),
            Prop::Number(_) => self.deserialize_any(visitor),
        }
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}
