//! What a reward is, apart from its amount.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{id::Id, stream::hash_text};

/// Which variant a [`Reward`](crate::Reward) is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the variant of `Reward` with its name")]
pub enum RewardKind {
    // Keep these in alphabetical order: rows of odds are sorted by the derived `Ord`.
    Building,
    Curio,
    Currency,
    Custom,
    Exp,
    Gear,
    Heal,
    HealPercent,
    Item,
    Offer,
    Stat,
    StatPercent,
}

/// A reward without its amount: what a row of odds is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct Subject {
    /// The kind of reward.
    pub kind: RewardKind,
    /// Its id, for the kinds that have one.
    pub id: Option<Id>,
}

impl Subject {
    /// The reward of this kind with this id. For gear, the id is a piece's
    /// [kind](crate::rules::gear::Piece::kind), such as `rare_ring`.
    pub fn new(kind: RewardKind, id: impl Into<Id>) -> Self {
        let id = Some(id.into());
        Self { kind, id }
    }

    /// The item with this id.
    pub fn item(id: impl Into<Id>) -> Self {
        Self::new(RewardKind::Item, id)
    }

    /// The currency with this id.
    pub fn currency(id: impl Into<Id>) -> Self {
        Self::new(RewardKind::Currency, id)
    }

    /// The custom reward with this id.
    pub fn custom(id: impl Into<Id>) -> Self {
        Self::new(RewardKind::Custom, id)
    }

    /// The curio with this id.
    pub fn curio(id: impl Into<Id>) -> Self {
        Self::new(RewardKind::Curio, id)
    }

    /// Its id, or else the name of its kind.
    pub fn name(self) -> &'static str {
        self.id.map_or(self.kind.name(), Id::as_str)
    }

    /// Whether `other` matches this subject. A subject without an id matches every one of its kind.
    #[inline]
    pub(crate) fn covers(self, other: Self) -> bool {
        self.kind == other.kind && (self.id.is_none() || self.id == other.id)
    }
}

/// For a kind that has no ids, such as [`RewardKind::Exp`].
impl From<RewardKind> for Subject {
    fn from(kind: RewardKind) -> Self {
        Self { kind, id: None }
    }
}

/// Gives each kind its name and that name's hash, which is worked out at compile time.
macro_rules! kind_names {
    ($($kind:ident $name:literal)*) => {
        impl RewardKind {
            /// The name in snake case, as JSON has it.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$kind => $name,)* }
            }

            #[inline]
            pub(super) const fn portable_hash(self) -> u64 {
                match self { $(Self::$kind => const { hash_text($name) },)* }
            }
        }
    };
}

kind_names! {
    Building "building"
    Curio "curio"
    Currency "currency"
    Custom "custom"
    Exp "exp"
    Gear "gear"
    Heal "heal"
    HealPercent "heal_percent"
    Item "item"
    Offer "offer"
    Stat "stat"
    StatPercent "stat_percent"
}

impl RewardKind {
    /// Whether the amount may be negative.
    #[inline]
    pub(crate) fn is_signed(self) -> bool {
        matches!(self, Self::Stat | Self::StatPercent)
    }
}

impl fmt::Display for RewardKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.id {
            Some(id) => write!(f, "{} {id}", self.kind),
            None => self.kind.fmt(f),
        }
    }
}
