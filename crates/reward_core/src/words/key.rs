//! The key that identifies a monster, chest, shop or service, and seeds its rolls.

#[cfg(feature = "bevy")]
use bevy_ecs::{
    entity::{ComponentCloneCtx, SourceComponent},
    prelude::*,
};
#[cfg(feature = "bevy")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize, std_traits::ReflectDefault};
use serde::{Deserialize, Serialize};

use super::{
    id::Id,
    stream::{Domain, hash_text, mix},
};

/// Identifies a monster, chest, shop or service. The key decides that thing's rolls, and finds its
/// state again after a load.
///
/// Choose keys from what your game already knows, such as `RollKey::new("cellar").and(3)`. An
/// entity without one is numbered when it is inserted. That replays well, but an entity that you
/// spawn again after a load gets a new number unless you saved its key and put it back. A
/// clone of an entity gets a number of its own, whatever key the original has.
///
/// ```
/// use reward_core::RollKey;
///
/// let cellar_chest = |number| RollKey::new("cellar").and_name("chest").and(number);
/// let key = cellar_chest(3);
/// // Each chest has its own key, and spawning it again after a load gives it the same one.
/// assert_ne!(key, cellar_chest(4));
/// assert_eq!(key, cellar_chest(3));
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(
    feature = "bevy",
    derive(Component, bevy_reflect::Reflect),
    component(clone_behavior = Custom(leave_unset)),
    reflect(opaque, Component, Clone, Debug, Default, Hash, PartialEq),
    reflect(Serialize, Deserialize)
)]
#[serde(transparent)]
pub struct RollKey(Key);

/// A clone of an entity is another thing, which the plugin numbers. A key that is moved stays itself.
#[cfg(feature = "bevy")]
fn leave_unset(source: &SourceComponent, context: &mut ComponentCloneCtx) {
    let moved = source.read::<RollKey>().filter(|_| context.moving());
    context.write_target_component(moved.copied().unwrap_or_default());
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
enum Key {
    /// Not chosen by the game. The plugin replaces it with a `Counted` key when the entity is
    /// spawned.
    #[default]
    Unset,
    /// The hash of the names and numbers that the key was built from.
    Chosen(u64),
    /// Numbered by the plugin, which has a counter for each domain (monsters, chests and so on):
    /// the domain's hash, and the number. They are not hashed together, since the plugin reads the
    /// numbers back to restart its counters for a new run or a load.
    Counted(u64, u64),
}

impl RollKey {
    /// The key with this name.
    pub const fn new(name: &str) -> Self {
        Self(Key::Chosen(hash_text(name)))
    }

    /// A key for the game to spawn a building with: that of the `slot`th building on `floor`, in
    /// whatever order the game lays a floor's buildings out.
    pub const fn building(floor: u32, slot: u32) -> Self {
        Self::new("building").and(floor as u64).and(slot as u64)
    }

    /// A child key, derived from this key and a number.
    #[must_use]
    pub const fn and(self, number: u64) -> Self {
        Self(Key::Chosen(mix(self.hash(), number)))
    }

    /// A child key, derived from this key and a name.
    #[must_use]
    pub fn and_name(self, name: impl Into<Id>) -> Self {
        self.and(name.into().portable_hash())
    }

    /// The key that the plugin gives to the entity with this `number` in `domain`.
    #[doc(hidden)]
    pub const fn counted(domain: Domain, number: u64) -> Self {
        Self(Key::Counted(domain.0, number))
    }

    /// Whether the game chose it.
    #[doc(hidden)]
    pub const fn is_chosen(self) -> bool {
        matches!(self.0, Key::Chosen(_))
    }

    /// The number of a key that was [counted](Self::counted) in `domain`.
    #[doc(hidden)]
    pub const fn number_in(self, domain: Domain) -> Option<u64> {
        match self.0 {
            Key::Counted(own_domain, number) if own_domain == domain.0 => Some(number),
            _ => None,
        }
    }

    #[inline]
    pub(crate) const fn hash(self) -> u64 {
        match self.0 {
            Key::Unset => 0,
            Key::Chosen(hash) => hash,
            Key::Counted(domain, number) => mix(domain, number),
        }
    }
}

impl From<u64> for RollKey {
    fn from(number: u64) -> Self {
        Self::default().and(number)
    }
}

impl From<&str> for RollKey {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

/// Saves a map that is keyed by [`RollKey`]s as a list of pairs, since JSON has only text keys.
pub(crate) mod as_pairs {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(crate) fn serialize<K: Serialize, V: Serialize, S: Serializer>(
        map: &BTreeMap<K, V>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(map)
    }

    pub(crate) fn deserialize<'de, K, V, D>(deserializer: D) -> Result<BTreeMap<K, V>, D::Error>
    where
        K: Deserialize<'de> + Ord,
        V: Deserialize<'de>,
        D: Deserializer<'de>,
    {
        Vec::<(K, V)>::deserialize(deserializer).map(BTreeMap::from_iter)
    }
}
