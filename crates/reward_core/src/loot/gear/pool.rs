//! The affixes that a kind of piece draws from. Rolls and odds both read this list.

use std::{borrow::Cow, ops::RangeInclusive};

use super::{
    affix::{AffixInfo, AffixKind},
    piece_inputs::PieceInputs,
    rarity::RarityInfo,
};
use crate::{
    holdings::catalog::Listing,
    loot::weights::{Weights, scan},
    words::{
        id::{Id, IdIndex},
        stream::Stream,
    },
};

/// A pool of up to this many candidates is scanned for each draw. The number decides which pieces a
/// seed gives, so it must not change.
pub(super) const SMALL_POOL: usize = 256;

/// How often a larger pool draws among all its candidates, in the hope of an open one, before it is
/// scanned too. Either way, each open candidate comes in proportion to its weight.
const QUICK_TRIES: usize = 64;

/// The kinds of affix, each of which has a cap of its own.
pub(super) const KINDS: [Option<AffixKind>; 3] =
    [None, Some(AffixKind::Prefix), Some(AffixKind::Suffix)];

/// An affix in a pool, over one range of item levels. An affix whose tiers leave gaps has several
/// candidates, of which at most one is open at any level.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) weight: f64,
    /// An index into `GearRules::affixes`.
    pub(super) affix: u32,
    /// The index of the first affix of its group, or its own if it has none.
    pub(super) group: u32,
    pub(super) kind: Option<AffixKind>,
    lowest: u32,
    highest: u32,
}

impl Candidate {
    pub(super) fn is_open_at(&self, item_level: u32) -> bool {
        (self.lowest..=self.highest).contains(&item_level)
    }

    /// The candidates of all affixes, in written order.
    pub(super) fn all(affixes: &Listing<AffixInfo>) -> Vec<Self> {
        let mut groups = IdIndex::default();
        let mut all = Vec::new();
        for (affix, (_, info)) in (0..).zip(affixes.iter()) {
            let group = (info.group).map_or(affix, |id| *groups.entry(id).or_insert(affix));
            let candidate = |levels: RangeInclusive<u32>| Self {
                weight: info.weight,
                kind: info.kind,
                lowest: *levels.start(),
                highest: *levels.end(),
                affix,
                group,
            };
            all.extend(info.item_levels().0.into_iter().map(candidate));
        }
        all
    }
}

/// What decides which affixes are in a pool.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PoolKey {
    pub(super) slot: Id,
    /// Those of a base's tags that any affix asks about, sorted.
    pub(super) tags: Vec<Id>,
    /// A place in `GearRules::rarities`.
    pub(super) rarity: usize,
}

#[derive(Clone, Debug)]
pub(super) struct AffixPool {
    /// In written order.
    pub(super) candidates: Vec<Candidate>,
    /// How many groups they make, for each of `KINDS`.
    groups: [usize; 3],
    /// The weights of all candidates, unless the pool is small.
    prepared: Option<Weights>,
    /// Whether a formula has a say in the weight of any. The pool must then be `settled` first.
    pub(super) varies: bool,
}

impl AffixPool {
    /// The pool of those among `all` candidates that suit `key`, whose rarity is `rarity`.
    pub(super) fn new(
        all: &[Candidate],
        affixes: &Listing<AffixInfo>,
        key: &PoolKey,
        rarity: &RarityInfo,
    ) -> Self {
        let suits = |it: &Candidate| {
            affixes
                .at(it.affix as usize)
                .suits(key.slot, &key.tags, rarity.pool)
                && rarity.cap(it.kind) > 0
        };
        let candidates: Vec<_> = all.iter().copied().filter(suits).collect();
        let groups = KINDS.map(|kind| {
            let of_kind = candidates.iter().filter(|it| it.kind == kind);
            let mut groups: Vec<_> = of_kind.map(|it| it.group).collect();
            groups.sort_unstable();
            groups.dedup();
            groups.len()
        });
        let weights: Vec<_> = candidates.iter().map(|it| it.weight).collect();
        let varies = (candidates.iter()).any(|it| affixes.at(it.affix as usize).varies);
        let prepared = (weights.len() > SMALL_POOL && !varies)
            .then(|| Weights::new(&weights))
            .flatten();
        Self {
            candidates,
            groups,
            prepared,
            varies,
        }
    }

    /// This pool, with the weights that its formulas come to for a piece.
    pub(super) fn settled(
        &self,
        affixes: &Listing<AffixInfo>,
        inputs: &PieceInputs,
    ) -> Cow<'_, Self> {
        if !self.varies {
            return Cow::Borrowed(self);
        }
        let open = (self.candidates.iter()).filter(|it| it.is_open_at(inputs.item_level));
        let weighed = open.map(|it| Candidate {
            weight: affixes.at(it.affix as usize).weight_for(inputs),
            ..*it
        });
        Cow::Owned(Self {
            candidates: weighed.filter(|it| it.weight > 0.0).collect(),
            groups: self.groups,
            prepared: None,
            varies: false,
        })
    }

    /// Draws one of the open candidates by weight; `None` if there is none. `weights` is a buffer.
    pub(super) fn draw(
        &self,
        is_open: impl Fn(&Candidate) -> bool,
        stream: &mut Stream,
        weights: &mut Vec<f64>,
    ) -> Option<Candidate> {
        if let Some(prepared) = &self.prepared {
            let mut tries = (0..QUICK_TRIES).map(|_| self.candidates[prepared.draw(stream)]);
            if let Some(open) = tries.find(&is_open) {
                return Some(open);
            }
        }
        let weight = |it: &Candidate| if is_open(it) { it.weight } else { 0.0 };
        weights.clear();
        weights.extend(self.candidates.iter().map(weight));
        scan(weights, stream.unit()).map(|at| self.candidates[at])
    }

    /// The most affixes that the groups and a rarity's caps leave room for, whatever the item level.
    pub(super) fn room(&self, rarity: &RarityInfo) -> usize {
        let each = KINDS.iter().zip(self.groups);
        each.map(|(kind, groups)| groups.min(rarity.cap(*kind)))
            .sum()
    }

    pub(super) fn groups(&self) -> usize {
        self.groups.iter().sum()
    }
}
