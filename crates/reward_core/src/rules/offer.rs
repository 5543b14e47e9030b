//! Offers: a choice among tokens, or among the picks of a loot table.

pub(crate) mod offer_handler;

use std::{
    collections::{BTreeMap, VecDeque},
    fmt,
};

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;
#[cfg(feature = "bevy")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize};
use serde::{Deserialize, Deserializer, Serialize, de::Error};

use super::{catalog::id_or, outcome::Traced, token::Token};
use crate::{
    holdings::catalog::Listing,
    loot::{compile::Compiler, context::Claim, written::WrittenNode},
    reading::{
        checker::Noun,
        spanned::{Map, Name, Span},
    },
    words::{id::Id, reward::Reward, source::Source, vars::Vars},
};

#[derive(Default, Deserialize)]
#[serde(rename = "Offers", default, deny_unknown_fields)]
pub(crate) struct WrittenOffers {
    reroll: Option<Name>,
    banish: Option<Name>,
    fallback: Option<WrittenNode>,
    fallbacks: Map<WrittenNode>,
}

/// The `offers` section, or its defaults.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OfferRules {
    /// The currency of which a reroll costs one.
    pub reroll: Id,
    /// The currency of which banishing costs one; free if there is none.
    pub banish: Option<Id>,
    fallback: Option<Id>,
    fallbacks: Listing<Id>,
}

impl WrittenOffers {
    pub(crate) fn read(&self, compiler: &mut Compiler, span: Span) -> OfferRules {
        let fallbacks = compiler
            .check
            .pairs(Noun("the fallback of"), &self.fallbacks)
            .iter();
        let fallbacks = fallbacks.map(|(name, node)| {
            let table = compiler.check.refer(Noun::TABLE, *name);
            (
                table,
                compiler.inline(format_args!("offers.fallbacks.{table}"), name.span, node),
            )
        });
        OfferRules {
            fallbacks: fallbacks.collect(),
            fallback: self
                .fallback
                .as_ref()
                .map(|node| compiler.inline("offers.fallback", span, node)),
            reroll: id_or(&mut compiler.check, Noun::CURRENCY, self.reroll, "rerolls"),
            banish: self
                .banish
                .map(|name| compiler.check.mention(Noun::CURRENCY, name)),
        }
    }
}

/// One of an offer's choices.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choice {
    /// What picking it grants; at least one reward.
    #[serde(deserialize_with = "at_least_one")]
    pub rewards: Vec<Reward>,
    /// The token, in an offer from the pool.
    pub token: Option<Token>,
    /// The limits and caps that it holds until the offer closes.
    claims: Vec<Claim>,
    #[serde(skip)]
    trace: Traced,
}

fn at_least_one<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Reward>, D::Error> {
    let rewards = Vec::deserialize(from)?;
    if rewards.is_empty() {
        return Err(Error::custom("an offer's choice needs at least one reward"));
    }
    Ok(rewards)
}

impl Choice {
    /// Its first reward, which is its only one unless its node drops several.
    pub fn reward(&self) -> &Reward {
        &self.rewards[0]
    }
}

/// Its rewards, joined by "and".
impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rewards: Vec<_> = self.rewards.iter().map(Reward::to_string).collect();
        f.pad(&rewards.join(" and "))
    }
}

/// A choice that is open for a looter. It stays the same until it is rerolled, picked from or
/// skipped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Component, bevy_reflect::Reflect),
    component(immutable),
    reflect(opaque, Component, Clone, Debug),
    reflect(Serialize, Deserialize)
)]
pub struct Offer {
    ticket: OfferHeader,
    choices: Vec<Choice>,
}

impl Offer {
    /// How many offers its looter was granted before it in this run.
    pub fn number(&self) -> u64 {
        self.ticket.number
    }

    /// The table that gave its choices, or `None` for the token pool.
    pub fn table(&self) -> Option<Id> {
        self.ticket.table
    }

    /// Its choices, from left to right.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// The automatic pick: the rarest token, and the leftmost on a tie.
    pub fn rarest(&self) -> usize {
        let rarity = |at: &usize| self.choices[*at].token.map(|token| token.rarity);
        (0..self.choices.len())
            .rev()
            .max_by_key(rarity)
            .unwrap_or(0)
    }
}

/// An offer, apart from its choices.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Ticket")]
struct OfferHeader {
    number: u64,
    table: Option<Id>,
    /// Those of the request that granted it.
    vars: Vars,
    /// An offer that a fallback gave has no fallback itself, or two could give each other for ever.
    is_fallback: bool,
    /// How often it was drawn, which is the next draw's use number.
    draws: u64,
}

impl OfferHeader {
    fn source(&self) -> Source {
        self.table.map_or(Source::Token, Source::Offer)
    }
}

/// One looter's offers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Line", default)]
pub(crate) struct OfferQueue {
    pub(crate) open: Option<Offer>,
    waiting: VecDeque<OfferHeader>,
    issued: u64,
}

impl OfferQueue {
    pub(crate) fn waiting(&self) -> usize {
        self.waiting.len()
    }
}

/// Each looter's offers, by its id.
pub(crate) type OfferQueues = BTreeMap<Id, OfferQueue>;
