//! The rules of the `gear` section, for drops and reforging alike.
//!
//! `section` reads it, and `templates` works out each kind of piece that it allows. A `Gear` node
//! becomes lists that draw one kind (`nodes`), `rolling` makes a piece of that kind, and `chances`
//! gives the odds of its affixes.

pub(crate) mod affix;
pub(crate) mod base;
mod bonus;
pub(crate) mod chances;
mod draw_chances;
mod item_levels;
mod naming;
pub(super) mod nodes;
pub(super) mod piece_inputs;
mod pool;
pub(crate) mod prices;
pub(crate) mod rarity;
pub(super) mod rolling;
pub(crate) mod section;
mod templates;

use self::{
    affix::AffixInfo,
    base::{BaseInfo, UniqueInfo},
    chances::ChanceCache,
    pool::AffixPool,
    prices::GearPrice,
    rarity::RarityInfo,
    templates::PieceTemplate,
};
use super::{
    formula::log::FormulaLog,
    inputs::Inputs,
    variable::{HUGE, Per, Scope, Variable},
};
use crate::{
    holdings::catalog::{Label, Listing},
    words::{
        id::{Id, IdIndex},
        piece::{Piece, PieceData},
        refusal::Refusal,
        reward::Reward,
        stream::{Domain, Stream},
        subject::{RewardKind, Subject},
    },
};

const REFORGE: Domain = Domain::new("reforge");

/// The `gear` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GearRules {
    /// Where gear is worn. Each slot takes one piece.
    pub slots: Listing<GearSlotInfo>,
    /// The rarities, lowest first.
    pub rarities: Listing<RarityInfo>,
    /// Every affix.
    pub affixes: Listing<AffixInfo>,
    /// Every base.
    pub bases: Listing<BaseInfo>,
    /// Every unique.
    pub uniques: Listing<UniqueInfo>,
    /// What reforging is paid in, and selling pays.
    pub currency: Id,
    /// The variable that gives a piece its item level.
    pub(crate) item_level: Option<Variable>,
    /// What rolling a piece reads: the item level, and all that the section's formulas name.
    pub(crate) inputs: Inputs,
    /// Those of them that the weights of affixes and tiers, and `affix_chance`, read.
    pub(crate) draw_inputs: Inputs,
    /// The variables of `inputs`, but for the item level.
    value_variables: Vec<Variable>,
    /// First one for each rarity of each slot, slot by slot; then those of bases and uniques.
    templates: Vec<PieceTemplate>,
    /// Each kind's index in `templates`.
    kinds: IdIndex<usize>,
    pools: Vec<AffixPool>,
    chances: ChanceCache,
}

/// One of the `slots` of the `gear` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GearSlotInfo {
    /// Its name, as it stands in a piece's, and its description.
    pub label: Label,
    weight: DrawWeight,
}

/// The weight with which any entry of the section is drawn.
#[derive(Clone, Debug)]
struct DrawWeight {
    fixed: f64,
    /// Added to `fixed`.
    per: Per,
}

impl DrawWeight {
    fn is_always_0(&self) -> bool {
        self.fixed == 0.0 && !self.varies()
    }

    fn varies(&self) -> bool {
        !self.per.is_empty()
    }

    fn value(&self, scope: &impl Scope) -> f64 {
        usable(self.fixed + self.per.sum(scope))
    }
}

/// Clamps a positive weight, so that sums and ratios of weights stay finite.
fn usable(weight: f64) -> f64 {
    if weight > 0.0 {
        weight.clamp(1.0 / HUGE, HUGE)
    } else {
        0.0
    }
}

/// What reforging a piece costs, and what it then becomes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReforgeQuote {
    /// The price.
    pub cost: Reward,
    /// The piece afterwards.
    pub piece: Piece,
}

/// A `Gear` node whose kind of piece is known.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GearLeaf {
    /// An index into `GearRules::templates`.
    template: usize,
    kind: Id,
}

impl GearLeaf {
    pub(crate) fn subject(self) -> Subject {
        Subject {
            kind: RewardKind::Gear,
            id: Some(self.kind),
        }
    }
}

impl GearRules {
    /// What the next reforge of a piece costs and gives. Paying for it gives exactly this piece,
    /// in any run, as long as the `gear` section stays the same.
    ///
    /// # Errors
    ///
    /// The tables no longer have its kind, its rarity has no `reforge` price, or a formula comes
    /// to no number.
    pub fn preview_reforge(&self, piece: &Piece) -> Result<ReforgeQuote, Refusal> {
        let template = self.template_of(piece)?;
        let can_change = self.has_anything_to_roll(template) || !piece.affixes().is_empty();
        let price = self
            .price_of(piece, GearPrice::Reforge)?
            .filter(|_| can_change);
        let price = price.ok_or(Refusal::CannotReforge(piece.rarity()))?;
        let PieceData {
            id,
            seed,
            reforges,
            slot,
            ..
        } = *piece.0;
        let mut stream = Stream::keyed(seed, REFORGE, 0.into(), None, reforges);
        let log = FormulaLog::default();
        let inputs = self.inputs_kept_by(piece, &log);
        let mut piece = self.roll_piece(template, inputs, &mut stream, None);
        log.check(Id::new("gear"))?;
        piece.edit().id = id;
        piece.edit().seed = seed;
        // It may be worn there, even if an edit has moved its base to another slot.
        piece.edit().slot = slot;
        piece.edit().reforges = reforges.wrapping_add(1);
        Ok(ReforgeQuote {
            cost: Reward::currency(self.currency, price),
            piece,
        })
    }

    /// The name of a [kind](Piece::kind) of piece, such as "Epic sword", for a row of odds.
    pub fn name_of_kind(&self, kind: impl Into<Id>) -> Option<&str> {
        self.template_of_kind(kind.into())
            .map(|template| &*template.name)
    }

    /// The ids of a kind's rarity and slot, and of its base if it has one.
    pub(crate) fn ids_of_kind(&self, kind: Id) -> Option<(Id, Id, Option<Id>)> {
        let template = self.template_of_kind(kind)?;
        let rarity = self.rarities.id_at(template.rarity);
        let base = template.base.map(|at| self.bases.id_at(at));
        Some((rarity, self.slots.id_at(template.slot), base))
    }

    /// The [kinds](Piece::kind) of piece that can drop in a slot and a rarity: one for each unique or
    /// base, or else just one.
    pub fn kinds(
        &self,
        slot: impl Into<Id>,
        rarity: impl Into<Id>,
    ) -> impl Iterator<Item = Id> + Clone {
        let slot = self.slots.position(slot.into());
        let rarity = self.rarities.position(rarity.into());
        (self.templates.iter())
            .filter(move |it| it.can_drop && Some(it.slot) == slot && Some(it.rarity) == rarity)
            .map(|template| template.kind)
    }

    /// The variable that gives a piece its item level, if the section names one.
    #[doc(hidden)]
    pub fn item_level_variable(&self) -> Option<Id> {
        self.item_level.map(|variable| variable.name)
    }

    fn template_of_kind(&self, kind: Id) -> Option<&PieceTemplate> {
        self.kinds.get(&kind).map(|at| &self.templates[*at])
    }

    /// The template of a piece that has no base.
    fn template_of_slot(&self, slot: Id, rarity: Id) -> Result<&PieceTemplate, Refusal> {
        self.slots.require("gear", "gear slot", slot)?;
        let places = self
            .slots
            .position(slot)
            .zip(self.rarities.position(rarity));
        let (slot, rarity) =
            places.ok_or_else(|| Refusal::unknown("rarity", rarity, self.rarities.ids()))?;
        Ok(&self.templates[slot * self.rarities.len() + rarity])
    }

    fn template_of(&self, piece: &Piece) -> Result<&PieceTemplate, Refusal> {
        if piece.base().is_none() && !piece.is_unique() {
            return self.template_of_slot(piece.slot(), piece.rarity());
        }
        let kinds = self.templates.iter().map(|template| template.kind);
        (self.template_of_kind(piece.kind()))
            .ok_or_else(|| Refusal::unknown("kind of gear", piece.kind(), kinds))
    }
}
