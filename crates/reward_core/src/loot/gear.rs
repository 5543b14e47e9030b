//! The rules of the `gear` section, and rolling a piece from them, for drops and reforging alike.

pub(crate) mod chances;
mod nodes;
pub(crate) mod section;

use std::{ops::RangeInclusive, sync::Arc};

use super::{trace::Step, variable::Per, weights::scan};
use crate::{
    holdings::catalog::{Label, Listing},
    words::{
        id::Id,
        piece::{Affix, Piece, PieceData, PieceId},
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
    /// What reforging is paid in, and selling pays.
    pub currency: Id,
    /// One for each rarity of each slot, slot by slot.
    pub(crate) templates: Vec<PieceTemplate>,
}

/// One of the `slots` of the `gear` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GearSlotInfo {
    /// Its name, as it stands in a piece's, and its description.
    pub label: Label,
    weight: f64,
}

/// One of the `rarities` of the `gear` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RarityInfo {
    /// Its name and description.
    pub label: Label,
    /// How many affixes a piece has, if it has any. Each number is equally likely.
    pub affixes: RangeInclusive<u32>,
    /// The chance that a piece has any.
    pub affix_chance: f64,
    /// What a reforge costs; `None` if such a piece cannot be reforged.
    pub reforge: Option<u64>,
    /// What selling a piece pays.
    pub sell: u64,
    /// The weight of each affix level, from 1.
    levels: Vec<f64>,
    weight: f64,
    /// Added to `weight` when a `Gear` node draws its rarity.
    per: Per,
}

/// One of the `affixes` of the `gear` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AffixInfo {
    /// Its name and description.
    pub label: Label,
    /// What it is at each level, from 1.
    pub levels: Vec<Affix>,
    /// Its weight among the affixes that are open to a piece.
    pub weight: f64,
    /// A piece has at most one affix of a group.
    pub group: Option<Id>,
    /// Appended to the name of a piece whose first affix is this one.
    title: Option<String>,
}

/// All that decides a piece of one slot and one rarity.
#[derive(Clone, Debug)]
pub(crate) struct PieceTemplate {
    /// The id `RARITY_SLOT`, by which odds and subjects name such a piece.
    pub(crate) kind: Id,
    slot: Id,
    rarity: Id,
    name: String,
    info: RarityInfo,
    /// The affixes that such a piece can have, as indices into `GearRules::affixes`.
    pool: Vec<usize>,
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

/// A `Gear` node whose slot and rarity are both known.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GearLeaf {
    /// An index into `GearRules::templates`.
    pub(crate) template: usize,
    pub(crate) kind: Id,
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
    /// The tables no longer have its slot or rarity, or its rarity has no `reforge` price.
    pub fn preview_reforge(&self, piece: &Piece) -> Result<ReforgeQuote, Refusal> {
        let template = self.template(piece.slot(), piece.rarity())?;
        let info = &template.info;
        let has_affixes = *info.affixes.end() > 0 && info.affix_chance > 0.0;
        let price = (info.reforge).filter(|_| has_affixes || !piece.affixes().is_empty());
        let price = price.ok_or(Refusal::CannotReforge(piece.rarity()))?;
        let PieceData {
            id, seed, reforges, ..
        } = *piece.0;
        let mut stream = Stream::keyed(seed, REFORGE, 0.into(), None, reforges);
        let mut piece = self.roll_piece(template, &mut stream, |_| {});
        piece.edit().id = id;
        piece.edit().seed = seed;
        piece.edit().reforges = reforges.wrapping_add(1);
        Ok(ReforgeQuote {
            cost: Reward::currency(self.currency, price),
            piece,
        })
    }

    /// What selling a piece pays; nothing, if the tables no longer have its rarity.
    pub fn sale_price(&self, piece: &Piece) -> Reward {
        let rarity = self.rarities.get(piece.rarity());
        Reward::currency(self.currency, rarity.map_or(0, |rarity| rarity.sell))
    }

    /// The name of a [kind](Piece::kind) of piece, such as "Epic sword", for a row of odds.
    pub fn name_of_kind(&self, kind: impl Into<Id>) -> Option<&str> {
        self.template_of_kind(kind.into())
            .map(|template| &*template.name)
    }

    /// What selling a piece of this kind pays.
    pub(crate) fn sale_price_of_kind(&self, kind: Id) -> u64 {
        self.template_of_kind(kind).map_or(0, |it| it.info.sell)
    }

    fn template_of_kind(&self, kind: Id) -> Option<&PieceTemplate> {
        self.templates.iter().find(|template| template.kind == kind)
    }

    fn template(&self, slot: Id, rarity: Id) -> Result<&PieceTemplate, Refusal> {
        self.slots.require("gear", "gear slot", slot)?;
        let fits = |template: &&PieceTemplate| (template.slot, template.rarity) == (slot, rarity);
        let found = self.templates.iter().find(fits);
        found.ok_or_else(|| Refusal::unknown("rarity", rarity, self.rarities.ids()))
    }

    /// Rolls a piece. For each affix drawn, `explain` gets a function that makes the affix's trace
    /// step at a given depth, so that an untraced roll formats nothing.
    pub(crate) fn roll_piece(
        &self,
        template: &PieceTemplate,
        stream: &mut Stream,
        mut explain: impl FnMut(&dyn Fn(u32) -> Step),
    ) -> Piece {
        let rarity = &template.info;
        let seed = stream.next_u64();
        let &least = rarity.affixes.start();
        let &most = rarity.affixes.end();
        let count = match stream.chance(rarity.affix_chance) {
            true => stream.between(least.into(), most.into()),
            false => 0,
        };
        let pool = || template.pool.iter().map(|at| self.affixes.at(*at));
        let mut weights: Vec<_> = pool().map(|info| info.weight).collect();
        let mut name = template.name.clone();
        let mut affixes = Vec::new();
        for _ in 0..count {
            let Some(at) = scan(&weights, stream.unit()) else {
                break;
            };
            let info = self.affixes.at(template.pool[at]);
            let affix = info.levels[scan(&rarity.levels, stream.unit()).unwrap_or(0)];
            explain(&|depth| {
                let chance = info.weight / weights.iter().sum::<f64>();
                Step::new(
                    depth,
                    format_args!("affix {} of {count}", affixes.len() + 1),
                )
                .chose(affix.id, Some(chance))
            });
            // Neither this affix nor another of its group can be drawn again.
            weights[at] = 0.0;
            for (weight, other) in weights.iter_mut().zip(pool()) {
                if info.group.is_some() && other.group == info.group {
                    *weight = 0.0;
                }
            }
            if let Some(title) = info.title.as_ref().filter(|_| affixes.is_empty()) {
                name = format!("{name} {title}");
            }
            affixes.push(affix);
        }
        Piece(Arc::new(PieceData {
            id: PieceId::default(),
            kind: template.kind,
            slot: template.slot,
            rarity: template.rarity,
            reforges: 0,
            name,
            affixes,
            seed,
        }))
    }
}
