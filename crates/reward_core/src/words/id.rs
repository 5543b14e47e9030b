//! Interned names, with spelling suggestions and safe display for them.
//!
//! Each distinct text is leaked once into a table for the whole process, and an `Id` is a pointer
//! to its entry.

use std::{
    cmp::Ordering,
    collections::HashMap,
    fmt::{self, Write},
    hash::{BuildHasherDefault, Hash, Hasher},
    sync::{LazyLock, PoisonError, RwLock},
};

#[cfg(feature = "bevy")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{lookalike::as_seen, stream::hash_text};

/// The name of an item, currency, stat, table or anything else: any Unicode text.
///
/// Ids are interned, so they are `Copy` and compare in one instruction. They sort, hash and save
/// by their text, so they mean the same in every process and every version of the tables. The text
/// of each distinct id stays in memory until the process ends.
///
/// `Display` escapes control characters; [`Id::as_str`] gives the text as written.
#[derive(Clone, Copy)]
#[cfg_attr(
    feature = "bevy",
    derive(bevy_reflect::Reflect),
    reflect(opaque, Clone, Debug, Hash, PartialEq),
    reflect(Serialize, Deserialize)
)]
pub struct Id(&'static Interned);

struct Interned {
    text: &'static str,
    hash: u64,
    /// The first sixteen bytes, zero-padded and big-endian. Prefixes order as the texts do, so most
    /// comparisons need not read the text.
    prefix: [u64; 2],
}

static IDS: LazyLock<RwLock<HashMap<&'static str, Id>>> = LazyLock::new(RwLock::default);

impl Id {
    /// The id with this text.
    pub fn new(text: &str) -> Self {
        if let Some(id) = Self::existing(text) {
            return id;
        }
        let mut ids = IDS.write().unwrap_or_else(PoisonError::into_inner);
        // Another thread may have interned the text between the two locks.
        if let Some(id) = ids.get(text) {
            return *id;
        }
        let text: &'static str = Box::leak(text.into());
        let hash = hash_text(text);
        let byte = |at: usize| text.as_bytes().get(at).copied().unwrap_or(0);
        let word = |from: usize| u64::from_be_bytes(std::array::from_fn(|at| byte(from + at)));
        let prefix = [word(0), word(8)];
        let id = Self(Box::leak(Box::new(Interned { text, hash, prefix })));
        ids.insert(text, id);
        id
    }

    /// The id with this text, if the process has made it before. Unlike [`new`](Self::new) this keeps
    /// nothing in memory, so it is the way to read text that a stranger has sent.
    pub fn existing(text: &str) -> Option<Self> {
        let ids = IDS.read().unwrap_or_else(PoisonError::into_inner);
        ids.get(text).copied()
    }

    /// The text, as written.
    pub fn as_str(self) -> &'static str {
        self.0.text
    }

    /// A hash of the text that is the same on every platform.
    #[inline]
    pub(crate) fn portable_hash(self) -> u64 {
        self.0.hash
    }

    /// A number that no other id has. It is far quicker to order by than the text, but differs between
    /// processes, so no result may follow that order.
    #[inline]
    pub(crate) fn address(self) -> usize {
        std::ptr::from_ref(self.0).addr()
    }

    /// The candidate that this id is most likely a misspelling of.
    pub fn nearest(self, candidates: impl IntoIterator<Item = Id>) -> Option<Id> {
        nearest(self.as_str(), candidates.into_iter().map(Id::as_str)).map(Id::new)
    }
}

/// The candidate that `text` is most likely a misspelling of, ignoring case and all that
/// cannot be seen.
pub(crate) fn nearest<'a>(text: &str, all: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Edit distance takes quadratic time, so a text of more bytes than this is not compared.
    const LONGEST: usize = 200;
    let text = as_seen(text).to_lowercase();
    // One edit is allowed for every three characters.
    let max_edits = text.chars().count().div_ceil(3).max(1);
    all.into_iter()
        .filter(|name| name.len() <= LONGEST && text.len() <= LONGEST)
        .map(|name| {
            (
                strsim::osa_distance(&text, &as_seen(name).to_lowercase()),
                name,
            )
        })
        .filter(|(distance, _)| *distance <= max_edits)
        .min()
        .map(|(_, name)| name)
}

/// Displays any text with its control and direction characters escaped, so that a terminal shows
/// it instead of obeying it.
#[derive(Clone, Copy, Debug)]
pub struct Escaped<'a>(pub &'a str);

/// Whether `c` is a control character, a line or paragraph separator, or a character that embeds,
/// overrides or isolates the direction of text.
pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.0.contains(is_unprintable) {
            return f.pad(self.0);
        }
        self.0.chars().try_for_each(|c| {
            if is_unprintable(c) {
                write!(f, "{}", c.escape_default())
            } else {
                f.write_char(c)
            }
        })
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Escaped(self.as_str()).fmt(f)
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl PartialEq for Id {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Id {}

impl PartialEq<&str> for Id {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl Ord for Id {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other {
            return Ordering::Equal;
        }
        let first_words = self.0.prefix[0].cmp(&other.0.prefix[0]);
        first_words.then_with(|| self.0.cmp_rest(other.0))
    }
}

impl Interned {
    /// Orders two texts whose first eight bytes are equal. Inlined, it would slow every map's search.
    #[inline(never)]
    fn cmp_rest(&self, other: &Self) -> Ordering {
        (self.prefix[1].cmp(&other.prefix[1])).then_with(|| self.text.cmp(other.text))
    }
}

impl PartialOrd for Id {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Id {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl From<&str> for Id {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl From<&Id> for Id {
    fn from(id: &Id) -> Self {
        *id
    }
}

impl From<&String> for Id {
    fn from(text: &String) -> Self {
        Self::new(text)
    }
}

impl From<String> for Id {
    fn from(text: String) -> Self {
        Self::new(&text)
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::from)
    }
}

/// A hash map by id, for look-ups. Its order is arbitrary, so no result may depend on iterating it.
pub(crate) type IdIndex<V> = HashMap<Id, V, BuildHasherDefault<IdHasher>>;

/// Uses the hash that an id already stores, instead of hashing it again.
#[derive(Default)]
pub(crate) struct IdHasher(u64);

impl Hasher for IdHasher {
    fn write(&mut self, bytes: &[u8]) {
        for byte in bytes {
            self.write_u64(u64::from(*byte));
        }
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = self.0.rotate_left(7) ^ word;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_sort_by_text_whatever_order_they_were_made_in() {
        let mut ids = ["zinc", "", "apple", "ant"].map(Id::new);
        ids.sort();
        assert_eq!(ids.map(Id::as_str), ["", "ant", "apple", "zinc"]);
        let alike = [
            "looter 10",
            "looter 100",
            "looter 11",
            "looter 11 of many",
            "looter 11 of manz",
        ];
        assert!(alike.map(Id::new).is_sorted_by(|a, b| a < b));
    }

    #[test]
    fn display_escapes_what_a_terminal_would_obey() {
        assert_eq!(Id::new("a\u{1b}[2J\n").to_string(), r"a\u{1b}[2J\n");
    }

    #[test]
    fn a_far_name_is_not_suggested() {
        assert_eq!(nearest("GLOD", ["gold", "gems"]), Some("gold"));
        assert_eq!(nearest("sword", ["gold", "gems"]), None);
    }
}
