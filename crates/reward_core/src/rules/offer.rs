//! Offers: a few choices, of which a looter picks one. They are drawn from a loot table, or from
//! the token pool, a finite bag of upgrades (see [`token`](super::token)).
//!
//! A looter has at most one open offer. Others wait in its queue, and their choices are drawn only
//! when they open. This file has the section and the state; `offer_handler` and `redraw` serve
//! the requests.

pub(crate) mod offer_handler;
mod redraw;

use std::{
    collections::{BTreeMap, VecDeque},
    fmt,
};

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;
#[cfg(feature = "bevy")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize};
use serde::{Deserialize, Deserializer, Serialize, de::Error};

use super::{
    catalog::id_or,
    outcome::Traced,
    token::{Token, section::TokenRules},
};
use crate::{
    holdings::catalog::Listing,
    loot::{
        compile::Compiler,
        context::Claim,
        limits::MovedKeys,
        roll::{ChoiceRange, Roll},
        written::WrittenNode,
    },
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
    reroll_shows_new: bool,
    banish: Option<Name>,
    pub(crate) fallback: Option<WrittenNode>,
    pub(crate) fallbacks: Map<WrittenNode>,
}

/// The `offers` section, or its defaults.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OfferRules {
    /// The currency of which a reroll costs one.
    pub reroll: Id,
    /// Whether a reroll shows none of the old choices again while there are enough others.
    pub reroll_shows_new: bool,
    /// The currency of which banishing costs one; free if there is none. Banishing a choice keeps
    /// its reward out of the looter's offers for the rest of the run.
    pub banish: Option<Id>,
    /// The table that an empty offer pays, unless it has a fallback of its own.
    fallback: Option<Id>,
    /// The fallback table for offers from each of these tables.
    fallbacks: Listing<Id>,
}

impl OfferRules {
    /// The table that an empty offer from this `table`, or from the token pool, pays.
    pub(crate) fn fallback_for(
        &self,
        table: Option<Id>,
        tokens: Option<&TokenRules>,
    ) -> Option<Id> {
        let own = match table {
            Some(table) => self.fallbacks.get(table).copied(),
            None => tokens.and_then(|tokens| tokens.fallback),
        };
        own.or(self.fallback)
    }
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
            reroll_shows_new: self.reroll_shows_new,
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
#[serde(deny_unknown_fields)]
pub struct Choice {
    /// What picking it grants; at least one reward.
    #[serde(deserialize_with = "at_least_one")]
    pub rewards: Vec<Reward>,
    /// The token, in an offer from the pool.
    pub token: Option<Token>,
    /// What its roll used of an entry's `limit` or an item's `cap`, which both bound a drop for the
    /// whole run. The uses count while it is on offer, and are released unless it is picked.
    claims: Vec<Claim>,
    /// How it was rolled, for debugging. A save does without it.
    #[serde(skip)]
    trace: Traced,
}

/// Rejects a saved choice without rewards, on which `Choice::reward` would panic.
fn at_least_one<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Reward>, D::Error> {
    let rewards = Vec::deserialize(from)?;
    if rewards.is_empty() {
        return Err(Error::custom("an offer's choice needs at least one reward"));
    }
    Ok(rewards)
}

impl Choice {
    pub(crate) fn of(roll: &Roll, range: &ChoiceRange, trace: Traced) -> Self {
        Self {
            rewards: roll.drops[range.drops.clone()].to_vec(),
            claims: roll.claims[range.claims.clone()].to_vec(),
            token: None,
            trace,
        }
    }

    /// Its first reward. It has more only if the table's entry for it drops several.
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

/// The choices that a looter has before it. They stay the same until the offer is rerolled, picked
/// from or skipped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Component, bevy_reflect::Reflect),
    component(immutable),
    reflect(opaque, Component, Clone, Debug),
    reflect(Serialize, Deserialize)
)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    /// Saves hold this field's name, so it cannot change.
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

    /// How often its choices were drawn, which tells them from those before a reroll.
    #[doc(hidden)]
    pub fn draws(&self) -> u64 {
        self.ticket.draws
    }

    /// Its choices, from left to right.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// The index of the rarest token, and the leftmost on a tie: for a bot, or a game that picks
    /// for the player.
    pub fn rarest(&self) -> usize {
        let rarity = |at: &usize| self.choices[*at].token.map(|token| token.rarity);
        // Reversed, because `max_by_key` returns the last of equal maxima.
        (0..self.choices.len())
            .rev()
            .max_by_key(rarity)
            .unwrap_or(0)
    }
}

/// An offer, apart from its choices. `Ticket` is its name in the save format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Ticket", deny_unknown_fields)]
struct OfferHeader {
    number: u64,
    table: Option<Id>,
    /// The variables of the roll that dropped the offer, and of the request that granted it.
    vars: Vars,
    /// Whether a fallback granted this offer. If so it pays no fallback when empty, as two empty
    /// offers could otherwise grant each other for ever.
    is_fallback: bool,
    /// How often choices were drawn for it. This keys the stream, so that each draw differs.
    draws: u64,
}

impl OfferHeader {
    fn source(&self) -> Source {
        self.table.map_or(Source::Token, Source::Offer)
    }
}

/// One looter's offers. `Line` is its name in the save format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Line", default, deny_unknown_fields)]
pub(crate) struct OfferQueue {
    pub(crate) open: Option<Offer>,
    waiting: VecDeque<OfferHeader>,
    /// How many offers the looter was granted, which is the next one's number.
    issued: u64,
}

impl OfferQueue {
    pub(crate) fn waiting(&self) -> usize {
        self.waiting.len()
    }

    pub(crate) fn outgrows_version_1(&self) -> bool {
        let choices = self.open.iter().flat_map(Offer::choices);
        choices
            .flat_map(|it| &it.rewards)
            .any(Reward::outgrows_version_1)
    }

    /// Whether offers wait although none is open.
    pub(crate) fn is_stalled(&self) -> bool {
        self.open.is_none() && !self.waiting.is_empty()
    }

    /// A queue without offers, whose numbering continues from this one's.
    pub(crate) fn emptied(&self) -> Self {
        Self {
            issued: self.issued,
            ..Self::default()
        }
    }

    /// Has the open offer's claims follow their entries to new keys.
    pub(crate) fn move_claims(&mut self, moved: &MovedKeys) {
        for choice in self.open.iter_mut().flat_map(|offer| &mut offer.choices) {
            choice.claims.retain_mut(|claim| match claim {
                Claim::Draw(key) => moved.follow(*key).map(|new| *key = new).is_some(),
                Claim::Find(_) => true,
            });
        }
    }
}

/// Each looter's offers, by its id.
pub(crate) type OfferQueues = BTreeMap<Id, OfferQueue>;
