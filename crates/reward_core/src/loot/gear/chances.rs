//! How likely a piece is to have each affix, and each tier of one.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

use super::{
    GearRules,
    affix::AffixInfo,
    draw_chances::{Kind, draw_chances},
    piece_inputs::PieceInputs,
    pool::KINDS,
    prices::GearPrice,
    templates::PieceTemplate,
};
use crate::{
    holdings::catalog::Listing,
    loot::{context::Context, formula::log::FormulaLog},
    words::{id::Id, piece::Piece, refusal::Refusal},
};

/// The cache is emptied once it has this many rows.
const MOST_CACHED_ROWS: usize = 1 << 20;

/// The odds of one affix on one kind of piece.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AffixOdds {
    /// The affix.
    pub id: Id,
    /// The chance that a new or reforged piece has it.
    pub chance: f64,
    /// The mean cost of reforging until it appears; `None` if the piece cannot be reforged.
    pub reforge_cost: Option<f64>,
}

/// The chance of one affix, which is given by its place in `GearRules::affixes`.
#[derive(Clone, Copy, Debug)]
pub(in crate::loot) struct AffixChance {
    pub(in crate::loot) affix: u32,
    pub(in crate::loot) chance: f64,
}

/// A pool, over item levels at which the same of its affixes are open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::loot) struct OpenPool {
    pool: usize,
    /// How many of `ChanceCache::changes` the item level has reached.
    band: usize,
}

/// The chances that have been worked out, as many kinds and tables ask about the same pool.
#[derive(Clone, Debug, Default)]
pub(super) struct ChanceCache {
    /// The item levels at which some affix opens or closes, rising.
    changes: Vec<u32>,
    known: Arc<Mutex<KnownChances>>,
}

#[derive(Debug, Default)]
struct KnownChances {
    by_pool: BTreeMap<OpenPool, Arc<[AffixChance]>>,
    rows: usize,
}

impl ChanceCache {
    pub(super) fn new(affixes: &Listing<AffixInfo>) -> Self {
        let ranges = affixes.iter().flat_map(|(_, affix)| affix.item_levels().0);
        let ends = ranges.flat_map(|range| [Some(*range.start()), range.end().checked_add(1)]);
        let mut changes: Vec<_> = ends.flatten().collect();
        changes.sort_unstable();
        changes.dedup();
        let known = Arc::default();
        Self { changes, known }
    }

    fn get_or(
        &self,
        key: OpenPool,
        work_out: impl FnOnce() -> Vec<AffixChance>,
    ) -> Arc<[AffixChance]> {
        let lock = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = lock().by_pool.get(&key) {
            return known.clone();
        }
        let chances: Arc<[_]> = work_out().into();
        let mut known = lock();
        if known.rows > MOST_CACHED_ROWS {
            *known = KnownChances::default();
        }
        known.rows += 1 + chances.len();
        known.by_pool.insert(key, chances.clone());
        chances
    }
}

impl GearRules {
    /// The odds of each affix that a piece of this slot and rarity can have, in written order. With
    /// bases, item levels or formulas, ask [`affix_odds_at`](Self::affix_odds_at) instead: this is
    /// for a piece without a base, at the highest item level, while every variable is 0.
    ///
    /// # Errors
    ///
    /// There is no such slot or rarity.
    pub fn affix_odds(
        &self,
        slot: impl Into<Id>,
        rarity: impl Into<Id>,
    ) -> Result<Vec<AffixOdds>, Refusal> {
        let template = self.template_of_slot(slot.into(), rarity.into())?;
        Ok(self.ask(u32::MAX, &Context::new(), |inputs| {
            self.odds_in(template, inputs)
        }))
    }

    /// As [`affix_odds_at`](Self::affix_odds_at) the highest item level, while every variable is 0.
    pub fn affix_odds_of_kind(&self, kind: impl Into<Id>) -> Vec<AffixOdds> {
        self.affix_odds_at(kind, u32::MAX, &Context::new())
    }

    /// The odds of each affix that a piece of this [kind](Piece::kind) and item level can have if it
    /// drops in this context, in written order; empty if there is no such kind.
    ///
    /// ```
    /// # let tables = reward_core::Tables::from_ron(r#"(version: 1, gear: (
    /// #     item_level: "ilvl", slots: {"ring": ()}, rarities: {"magic": (affixes: 1)},
    /// #     affixes: {"life": (flat: 5, weight: 3), "luck": (flat: 1, item_level: 20)},
    /// # ))"#)?;
    /// # let (rules, context) = (tables.gear().unwrap(), reward_core::loot::Context::new());
    /// // `life` weighs 3. `luck` weighs 1, and needs item level 20.
    /// assert_eq!(rules.affix_odds_at("magic_ring", 19, &context)[0].chance, 1.0);
    /// assert!((rules.affix_odds_at("magic_ring", 20, &context)[0].chance - 0.75).abs() < 1e-12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn affix_odds_at(
        &self,
        kind: impl Into<Id>,
        item_level: u32,
        context: &Context,
    ) -> Vec<AffixOdds> {
        let template = self.template_of_kind(kind.into());
        template.map_or_else(Vec::new, |template| {
            self.ask(item_level, context, |inputs| self.odds_in(template, inputs))
        })
    }

    /// The odds of each affix that a reforge of this piece can give, in written order; empty if the
    /// tables no longer have its kind.
    pub fn reforge_odds(&self, piece: &Piece) -> Vec<AffixOdds> {
        let log = FormulaLog::default();
        let odds = |template| self.odds_in(template, &self.inputs_kept_by(piece, &log));
        self.template_of(piece).map(odds).unwrap_or_default()
    }

    /// For each of an affix's [tiers](AffixInfo::tiers): the chance of that tier, on a piece of this
    /// kind, item level and context that has the affix. It is empty if there is no such kind or affix.
    pub fn tier_shares(
        &self,
        kind: impl Into<Id>,
        item_level: u32,
        affix: impl Into<Id>,
        context: &Context,
    ) -> Vec<f64> {
        self.ask(item_level, context, |inputs| {
            self.shares_of_tiers(kind.into(), inputs, affix.into())
        })
    }

    fn ask<T>(
        &self,
        item_level: u32,
        context: &Context,
        question: impl FnOnce(&PieceInputs) -> T,
    ) -> T {
        question(
            &self
                .inputs_in(context, &FormulaLog::default())
                .at_level(item_level),
        )
    }

    pub(in crate::loot) fn shares_of_tiers(
        &self,
        kind: Id,
        inputs: &PieceInputs,
        affix: Id,
    ) -> Vec<f64> {
        let mut weights = Vec::new();
        if let Some(template) = self.template_of_kind(kind)
            && let Some(affix) = self.affixes.get(affix)
        {
            affix.weigh_tiers(self.rarities.at(template.rarity), inputs, &mut weights);
            weights.resize(affix.tiers.len(), 0.0);
        }
        let total: f64 = weights.iter().sum();
        weights.into_iter().map(|weight| weight / total).collect()
    }

    /// The pool that a kind of piece draws from at an item level, and how many groups it has.
    pub(in crate::loot) fn open_pool(
        &self,
        kind: Id,
        item_level: u32,
    ) -> Option<(OpenPool, usize)> {
        let pool = self.template_of_kind(kind)?.pool?;
        Some((self.pool_at(pool, item_level), self.pools[pool].groups()))
    }

    /// Whether the chances of a kind's affixes rest on formulas, so that none are kept for reuse.
    pub(in crate::loot) fn chances_vary(&self, kind: Id) -> bool {
        self.template_of_kind(kind)
            .is_some_and(|it| self.varies(it))
    }

    fn varies(&self, template: &PieceTemplate) -> bool {
        let chance = &self.rarities.at(template.rarity).chance_of_affixes;
        (template.pool).is_some_and(|pool| self.pools[pool].varies || !chance.per.is_empty())
    }

    /// The chance of each affix that a kind of piece can have, in written order.
    pub(in crate::loot) fn chances_of_kind(
        &self,
        kind: Id,
        inputs: &PieceInputs,
    ) -> Arc<[AffixChance]> {
        let template = self.template_of_kind(kind);
        template.map_or_else(Arc::default, |template| self.chances_in(template, inputs))
    }

    fn pool_at(&self, pool: usize, item_level: u32) -> OpenPool {
        let band = self.chances.changes.partition_point(|it| *it <= item_level);
        OpenPool { pool, band }
    }

    fn odds_in(&self, template: &PieceTemplate, inputs: &PieceInputs) -> Vec<AffixOdds> {
        let price = self.price_in(template, GearPrice::Reforge, inputs);
        let row = |&AffixChance { affix, chance }: &AffixChance| AffixOdds {
            id: self.affixes.id_at(affix as usize),
            reforge_cost: price.map(|price| price as f64 / chance),
            chance,
        };
        self.chances_in(template, inputs).iter().map(row).collect()
    }

    fn chances_in(&self, template: &PieceTemplate, inputs: &PieceInputs) -> Arc<[AffixChance]> {
        if let Some(pool) = template.pool {
            let work_out = || self.drawn_chances(template, pool, inputs);
            return match self.varies(template) {
                true => work_out().into(),
                false => (self.chances).get_or(self.pool_at(pool, inputs.item_level), work_out),
            };
        }
        let fixed = template
            .unique
            .iter()
            .flat_map(|at| &self.uniques.at(*at).affixes);
        let mut places: Vec<_> = fixed.filter_map(|id| self.affixes.position(*id)).collect();
        places.sort_unstable();
        let certain = |place| AffixChance {
            affix: place as u32,
            chance: 1.0,
        };
        places.into_iter().map(certain).collect()
    }

    fn drawn_chances(
        &self,
        template: &PieceTemplate,
        pool: usize,
        inputs: &PieceInputs,
    ) -> Vec<AffixChance> {
        // Drawing an affix removes its whole group. So groups are drawn without replacement, each
        // by the sum of its members' weights, and then one member by its share of that sum.
        let rarity = self.rarities.at(template.rarity);
        let chance_of_any = rarity.chance_of_affixes.value(inputs);
        if chance_of_any == 0.0 {
            return Vec::new();
        }
        let mut open = self.pools[pool]
            .settled(&self.affixes, inputs)
            .candidates
            .clone();
        open.retain(|it| it.is_open_at(inputs.item_level));
        let groups = KINDS.map(|kind| {
            let mut weights = BTreeMap::<u32, f64>::new();
            for candidate in open.iter().filter(|it| it.kind == kind) {
                *weights.entry(candidate.group).or_default() += candidate.weight;
            }
            weights
        });
        let kind = |(kind, groups): (_, &BTreeMap<u32, f64>)| Kind {
            weights: groups.values().copied().collect(),
            cap: rarity.cap(kind),
        };
        let kinds: Vec<_> = KINDS.into_iter().zip(&groups).map(kind).collect();
        let drawn = draw_chances(&kinds, rarity.affixes.clone());
        let by_group: BTreeMap<_, _> = (groups.iter().flatten().zip(drawn.into_iter().flatten()))
            .map(|((group, weight), chance)| (*group, (*weight, chance)))
            .collect();
        let rows = open.iter().map(|candidate| {
            let (weight, chance) = by_group[&candidate.group];
            AffixChance {
                affix: candidate.affix,
                chance: chance_of_any * chance * (candidate.weight / weight),
            }
        });
        rows.filter(|row| row.chance > 0.0).collect()
    }
}
