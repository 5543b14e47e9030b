//! Loot nodes as they are written in a file, before they are checked and compiled.

use serde::{Deserialize, Deserializer};

use super::{
    condition::WrittenCondition,
    pity::{PityScope, WrittenRule},
};
use crate::reading::{
    spanned::{Map, Name, Raw, Span},
    variant,
};

#[derive(Debug)]
pub(crate) struct WrittenNode {
    pub(crate) kind: NodeKind,
    /// Where its name stands, such as `OneOf`.
    pub(crate) name: Span,
}

impl<'de> Deserialize<'de> for WrittenNode {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        variant::with_name(deserializer).map(|(kind, name)| Self { kind, name })
    }
}

impl WrittenNode {
    /// A `Nothing` that stands in no file.
    pub(crate) fn nothing() -> Self {
        Self {
            kind: NodeKind::Nothing,
            name: Span::default(),
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename = "Node", deny_unknown_fields)]
pub(crate) enum NodeKind {
    Nothing,
    Item(Name, #[serde(default)] Option<Raw>),
    Building(Name, #[serde(default)] Option<Raw>),
    Custom(Name, #[serde(default)] Option<Raw>),
    Curio(Name, #[serde(default)] Option<Raw>),
    Currency(Name, Raw),
    Exp(Raw),
    Heal(Raw),
    HealPercent(Raw),
    Stat(Name, Raw),
    StatPercent(Name, Raw),
    Offer(Name),
    TokenOffer,
    Find {
        tier: Option<Raw>,
        min_affinity: Option<Raw>,
        #[serde(default)]
        tags: Vec<Name>,
        fallback: Option<Name>,
    },
    Gear {
        slot: Option<Name>,
        rarity: Option<Name>,
        base: Option<Name>,
        unique: Option<Name>,
        #[serde(default)]
        tags: Vec<Name>,
    },
    Table(Name),
    AtDepth(Name),
    All(Vec<WrittenNode>),
    OneOf(Vec<WrittenEntry>),
    Distinct(Raw, Vec<WrittenEntry>),
    Repeat(Raw, Box<WrittenNode>),
    Chance(
        Raw,
        Box<WrittenNode>,
        #[serde(default)] Option<Box<WrittenNode>>,
    ),
    If(
        Box<WrittenCondition>,
        Box<WrittenNode>,
        #[serde(default)] Option<Box<WrittenNode>>,
    ),
    Shuffle(Box<WrittenNode>),
    Pity {
        id: Name,
        rule: Box<WrittenRule>,
        hit: Box<WrittenNode>,
        miss: Option<Box<WrittenNode>>,
        #[serde(default)]
        scope: PityScope,
    },
    With(Map<Raw>, Box<WrittenNode>),
    Props(Map<Raw>, Box<WrittenNode>),
    Unique(Box<WrittenNode>),
    First(Raw, Box<WrittenNode>),
    AddCounter(Name, Raw),
    SetCounter(Name, Raw),
}

impl NodeKind {
    /// Where to report the node: an id or a number near its start.
    pub(crate) fn place(&self) -> Option<Span> {
        match self {
            Self::Item(name, _)
            | Self::Building(name, _)
            | Self::Custom(name, _)
            | Self::Curio(name, _)
            | Self::Currency(name, _)
            | Self::Stat(name, _)
            | Self::StatPercent(name, _)
            | Self::Offer(name)
            | Self::Table(name)
            | Self::Pity { id: name, .. }
            | Self::AddCounter(name, _)
            | Self::SetCounter(name, _) => Some(name.span),
            Self::Exp(raw)
            | Self::Heal(raw)
            | Self::HealPercent(raw)
            | Self::Distinct(raw, _)
            | Self::Repeat(raw, _)
            | Self::Chance(raw, ..)
            | Self::First(raw, _) => Some(raw.0),
            Self::Find {
                tier,
                min_affinity,
                tags,
                ..
            } => {
                let number = tier.or(*min_affinity).map(|raw| raw.0);
                number.or(tags.first().map(|tag| tag.span))
            }
            Self::All(all) => all.first()?.kind.place(),
            Self::OneOf(entries) => entries.first().map(|entry| entry.weight.0),
            Self::If(_, node, _)
            | Self::Shuffle(node)
            | Self::With(_, node)
            | Self::Props(_, node)
            | Self::Unique(node) => node.kind.place(),
            Self::Nothing | Self::TokenOffer | Self::Gear { .. } | Self::AtDepth(_) => None,
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename = "Entry", deny_unknown_fields)]
pub(crate) struct WrittenEntry {
    pub(crate) weight: Raw,
    pub(crate) drop: WrittenNode,
    pub(crate) when: Option<Box<WrittenCondition>>,
    #[serde(default)]
    pub(crate) per: Map<Raw>,
    pub(crate) limit: Option<Raw>,
}
