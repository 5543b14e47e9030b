//! One piece of gear.

use std::{fmt, sync::Arc};

#[cfg(feature = "bevy")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize};
use serde::{Deserialize, Serialize};

use super::{
    id::{Escaped, Id},
    numbered::Number,
    shared,
};

/// Identifies a piece among those of its looter. It survives reforging, saves and the end of a run.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(
    feature = "bevy",
    derive(bevy_reflect::Reflect),
    reflect(Hash, PartialEq, Serialize, Deserialize)
)]
#[serde(transparent)]
pub struct PieceId(pub u64);

impl From<Number> for PieceId {
    fn from(number: Number) -> Self {
        Self(number.0)
    }
}

/// One bonus on a piece. It keeps the value that it was rolled with when the tables change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct Affix {
    /// Its entry in the `gear` section.
    pub id: Id,
    /// Its level, from 1.
    pub level: u32,
    /// The stat that it changes while the piece is equipped.
    pub stat: Id,
    /// Added to the stat's base.
    pub flat: i64,
    /// Added to the stat's percent sum.
    pub percent: i64,
}

/// One piece of gear: a slot, a rarity and some affixes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(bevy_reflect::Reflect),
    reflect(opaque, Clone, Debug, PartialEq),
    reflect(Serialize, Deserialize)
)]
#[serde(transparent)]
pub struct Piece(#[serde(with = "shared")] pub(crate) Arc<PieceData>);

/// The fields of a `Piece`. Its copies in holdings, accounts and events share them, and gear does
/// not make every `Reward` larger.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename = "Make", deny_unknown_fields)]
pub(crate) struct PieceData {
    pub(crate) id: PieceId,
    pub(crate) name: String,
    pub(crate) kind: Id,
    pub(crate) slot: Id,
    pub(crate) rarity: Id,
    pub(crate) affixes: Vec<Affix>,
    /// Seeds every reforge of the piece, so neither a reload nor a new run changes the next result.
    pub(crate) seed: u64,
    pub(crate) reforges: u64,
}

impl Piece {
    /// Its fields, for changing this copy alone.
    pub(crate) fn edit(&mut self) -> &mut PieceData {
        Arc::make_mut(&mut self.0)
    }

    /// Its id. A piece is numbered from 1 as it is granted, and until then has the id 0.
    pub fn id(&self) -> PieceId {
        self.0.id
    }

    /// Its name, such as "Epic blade of fury".
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its rarity and slot as one id, such as `epic_weapon`. Odds and shop prices refer to gear by
    /// this id.
    pub fn kind(&self) -> Id {
        self.0.kind
    }

    /// Where it is worn.
    pub fn slot(&self) -> Id {
        self.0.slot
    }

    /// Its rarity.
    pub fn rarity(&self) -> Id {
        self.0.rarity
    }

    /// Its affixes, in the order drawn.
    pub fn affixes(&self) -> &[Affix] {
        &self.0.affixes
    }

    /// The affix with this id, if it has it.
    pub fn affix(&self, id: impl Into<Id>) -> Option<&Affix> {
        let id = id.into();
        self.affixes().iter().find(|affix| affix.id == id)
    }

    /// How often it was reforged.
    pub fn reforges(&self) -> u64 {
        self.0.reforges
    }

    /// Whether the two come from one drop, however each was reforged since. Ids cannot tell, as
    /// each looter numbers its own pieces.
    pub(crate) fn is_same_drop(&self, other: &Self) -> bool {
        self.0.seed == other.0.seed && self.0.kind == other.0.kind
    }
}

impl fmt::Display for PieceId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

impl fmt::Display for Affix {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.percent {
            0 => write!(f, "{:+} {}", self.flat, self.stat),
            percent => write!(f, "{percent:+}% {}", self.stat),
        }
    }
}

/// The name, and the affixes in brackets.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Escaped(self.name()).fmt(f)?;
        let affixes: Vec<_> = self.affixes().iter().map(Affix::to_string).collect();
        match affixes.is_empty() {
            true => Ok(()),
            false => write!(f, " ({})", affixes.join(", ")),
        }
    }
}
