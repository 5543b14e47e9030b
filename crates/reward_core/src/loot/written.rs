//! Loot nodes as a file has them.

use serde::Deserialize;

use super::{
    condition::WrittenCondition,
    pity::{PityScope, WrittenRule},
};
use crate::reading::spanned::{Map, Name, Raw};

#[derive(Debug, Deserialize)]
#[serde(rename = "Node", deny_unknown_fields)]
pub(crate) enum WrittenNode {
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
    },
    Table(Name),
    AtDepth(Name),
    All(Vec<Self>),
    OneOf(Vec<WrittenEntry>),
    Distinct(Raw, Vec<WrittenEntry>),
    Repeat(Raw, Box<Self>),
    Chance(Raw, Box<Self>),
    If(
        Box<WrittenCondition>,
        Box<Self>,
        #[serde(default)] Option<Box<Self>>,
    ),
    Shuffle(Box<Self>),
    Pity {
        id: Name,
        rule: Box<WrittenRule>,
        hit: Box<Self>,
        miss: Option<Box<Self>>,
        #[serde(default)]
        scope: PityScope,
    },
    With(Map<Raw>, Box<Self>),
    Unique(Box<Self>),
    First(Raw, Box<Self>),
    AddCounter(Name, Raw),
    SetCounter(Name, Raw),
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
