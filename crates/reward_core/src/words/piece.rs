//! One piece of gear.

use std::{fmt, sync::Arc};

#[cfg(feature = "bevy")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize};
use serde::{Deserialize, Serialize};

use super::{
    decimal::Decimal,
    id::{Escaped, Id},
    numbered::Number,
    secret, shared,
    vars::Vars,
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

/// One bonus on a piece, to one stat. It keeps the value that it was rolled with when the tables change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct Affix {
    /// Its entry in the `gear` section: an affix or, for an implicit stat, a base or a unique.
    pub id: Id,
    /// Its level or tier, from 1.
    pub level: u32,
    /// The stat that it changes while the piece is equipped.
    pub stat: Id,
    /// Added to the stat's base.
    pub flat: i64,
    /// Added to the stat's percent sum.
    pub percent: i64,
    /// How many of the digits of `flat` and `percent` are decimals: with 1, a `flat` of 25 is 2.5.
    #[serde(default)]
    pub decimals: u8,
}

impl Affix {
    /// `flat`, with its point in place.
    pub fn exact_flat(&self) -> Decimal {
        Decimal::new(self.flat, self.decimals)
    }

    /// `percent`, with its point in place.
    pub fn exact_percent(&self) -> Decimal {
        Decimal::new(self.percent, self.decimals)
    }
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
    #[serde(serialize_with = "secret::serialize")]
    pub(crate) seed: u64,
    pub(crate) reforges: u64,
    #[serde(default)]
    pub(crate) base: Option<Id>,
    #[serde(default)]
    pub(crate) is_unique: bool,
    #[serde(default)]
    pub(crate) item_level: Option<u32>,
    #[serde(default)]
    pub(crate) implicits: Vec<Affix>,
    /// What the formulas of its values read as it dropped. Its reforges read the same.
    #[serde(default)]
    pub(crate) vars: Vars,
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

    /// Its rarity and its base or else slot as one id, such as `epic_weapon`; for a unique, the
    /// unique's id. Odds and shop prices refer to gear by this id.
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

    /// Its base, if it has one.
    pub fn base(&self) -> Option<Id> {
        self.0.base
    }

    /// Whether it is one of the `uniques`, namely its [`kind`](Self::kind).
    pub fn is_unique(&self) -> bool {
        self.0.is_unique
    }

    /// The item level that it dropped at, if the `gear` section has item levels.
    pub fn item_level(&self) -> Option<u32> {
        self.0.item_level
    }

    /// The stats that its base gives it, and then those of its unique.
    pub fn implicits(&self) -> &[Affix] {
        &self.0.implicits
    }

    /// Its affixes, in the order drawn. One that changes several stats is here once for each.
    pub fn affixes(&self) -> &[Affix] {
        &self.0.affixes
    }

    /// The affix with this id, if it has it; of one with several stats, the first.
    pub fn affix(&self, id: impl Into<Id>) -> Option<&Affix> {
        let id = id.into();
        self.affixes().iter().find(|affix| affix.id == id)
    }

    /// How often it was reforged.
    pub fn reforges(&self) -> u64 {
        self.0.reforges
    }

    /// Whether it has what version 1 of the save format has no field for.
    pub(crate) fn outgrows_version_1(&self) -> bool {
        let data = &*self.0;
        data.base.is_some()
            || data.is_unique
            || data.item_level.is_some()
            || !data.vars.is_empty()
            || data.affixes.iter().any(|affix| affix.decimals > 0)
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
            0 => write!(f, "{:+} {}", self.exact_flat(), self.stat),
            _ => write!(f, "{:+}% {}", self.exact_percent(), self.stat),
        }
    }
}

/// The name, and the implicit stats and affixes in brackets.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Escaped(self.name()).fmt(f)?;
        let affixes = self.implicits().iter().chain(self.affixes());
        let affixes: Vec<_> = affixes.map(Affix::to_string).collect();
        match affixes.is_empty() {
            true => Ok(()),
            false => write!(f, " ({})", affixes.join(", ")),
        }
    }
}
