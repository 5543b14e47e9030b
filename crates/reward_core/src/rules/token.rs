//! The token pool: a bag of upgrades that never refills.
//!
//! Offers draw tokens from it without replacement. A token that is picked is gone for the run, and
//! the others return to the pool.

pub(crate) mod odds;
pub(crate) mod section;

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::{
    odds::{OfferOdds, TokenOdds},
    section::{TokenKindInfo, TokenRules},
};
use crate::holdings::{catalog::Catalog, holder::Holder};
use crate::words::{id::Id, reward::Reward, stream::Stream};

/// A token's kind and tier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct Token {
    /// Its kind, such as `attack`.
    pub kind: Id,
    /// Its tier, such as `rare`.
    pub tier: Id,
    /// How many tiers are commoner than its own.
    pub rarity: u32,
}

impl Token {
    fn is(self, other: Self) -> bool {
        (self.kind, self.tier) == (other.kind, other.tier)
    }
}

/// All tokens of one kind and tier.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct TokenCell {
    /// Their kind and tier.
    pub token: Token,
    /// What each gives.
    pub reward: Reward,
    /// How many the tables put in the pool.
    pub count: u32,
    /// How many were picked.
    pub taken: u32,
    /// How many are in open offers.
    pub on_offer: u32,
}

impl TokenCell {
    fn new(token: Token, reward: Reward, count: u32) -> Self {
        Self {
            token,
            reward,
            count,
            taken: 0,
            on_offer: 0,
        }
    }

    /// Whether the looter may be offered these: it has not banished them, and they have an effect.
    pub(crate) fn suits(&self, catalog: &Catalog, looter: &dyn Holder) -> bool {
        !looter.history().banished.contains(&self.reward.subject())
            && (catalog.check_choice(looter, std::slice::from_ref(&self.reward))).is_ok()
    }

    /// How many the next offer can draw.
    pub fn left(&self) -> u32 {
        self.count
            .saturating_sub(self.taken)
            .saturating_sub(self.on_offer)
    }
}

/// The run's pool of tokens, which all looters share. It is empty if the tables have no `tokens`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Resource, bevy_reflect::Reflect),
    reflect(Resource)
)]
#[serde(transparent)]
pub struct TokenPool {
    cells: Vec<TokenCell>,
}

impl TokenPool {
    /// The tokens not yet picked, those on offer included.
    pub fn remaining(&self) -> usize {
        let each = self
            .cells
            .iter()
            .map(|cell| cell.left().saturating_add(cell.on_offer) as usize);
        each.fold(0, usize::saturating_add)
    }

    /// The tokens of each kind and tier, in written order.
    pub fn cells(&self) -> &[TokenCell] {
        &self.cells
    }

    /// Rebuilds the pool from the tables, keeping how many tokens were taken or are on offer. If
    /// such tokens are no longer in the tables, their cell stays, with a `count` of 0.
    pub(crate) fn adopt(&mut self, rules: Option<&TokenRules>) {
        let cells = rules.map(|rules| rules.cells.clone()).unwrap_or_default();
        let before = std::mem::replace(&mut self.cells, cells);
        // A cell whose `count` is 0 already, such as one left by an earlier change of tables, stays
        // too. Otherwise loading a save would change the pool.
        for old in before
            .into_iter()
            .filter(|old| old.taken > 0 || old.on_offer > 0 || old.count == 0)
        {
            match self.cell_mut(old.token) {
                Some(cell) => {
                    cell.taken = old.taken;
                    cell.on_offer = old.on_offer;
                }
                None => self.cells.push(TokenCell { count: 0, ..old }),
            }
        }
    }

    fn cell_mut(&mut self, token: Token) -> Option<&mut TokenCell> {
        self.cells.iter_mut().find(|cell| cell.token.is(token))
    }

    /// Puts one of the `allowed` tokens on offer, and returns its cell and its chance.
    pub(crate) fn draw(
        &mut self,
        stream: &mut Stream,
        allowed: impl Fn(&TokenCell) -> bool,
    ) -> Option<(&TokenCell, f64)> {
        let left = |cell: &TokenCell| {
            if allowed(cell) {
                u64::from(cell.left())
            } else {
                0
            }
        };
        let total = self.cells.iter().map(left).sum();
        let mut rest = stream.below(total);
        let cell = self.cells.iter_mut().find(|cell| {
            let found = rest < left(cell);
            rest = rest.saturating_sub(left(cell));
            found
        })?;
        let chance = f64::from(cell.left()) / total as f64;
        cell.on_offer += 1;
        Some((cell, chance))
    }

    /// Returns a token that was on offer to the pool.
    pub(crate) fn put_back(&mut self, token: Token) {
        if let Some(cell) = self.cell_mut(token) {
            cell.on_offer = cell.on_offer.saturating_sub(1);
        }
    }

    /// Marks a token that was on offer as picked, so that it never returns to the pool.
    pub(crate) fn take(&mut self, token: Token) {
        self.put_back(token);
        if let Some(cell) = self.cell_mut(token) {
            cell.taken = cell.taken.saturating_add(1);
        }
    }
}
