//! What a piece costs and sells for: a price of its rarity, times the `worth` of its base.

use super::{GearRules, piece_inputs::PieceInputs, templates::PieceTemplate};
use crate::{
    loot::{amount::Amount, context::Context, formula::log::FormulaLog, variable::Scope},
    words::{id::Id, piece::Piece, refusal::Refusal, reward::Reward, rounding::truncate},
};

/// Each is a number, or a formula that reads what the piece dropped with.
#[derive(Clone, Debug)]
pub(super) struct RarityPrices {
    pub(super) reforge: Option<Amount>,
    pub(super) sell: Option<Amount>,
    pub(super) shop: Option<Amount>,
}

#[derive(Clone, Copy)]
pub(crate) enum GearPrice {
    Reforge,
    Sell,
    /// What a shop asks.
    Shop,
}

impl RarityPrices {
    fn get(&self, which: GearPrice) -> Option<&Amount> {
        match which {
            GearPrice::Reforge => self.reforge.as_ref(),
            GearPrice::Sell => self.sell.as_ref(),
            GearPrice::Shop => self.shop.as_ref(),
        }
    }
}

impl GearRules {
    /// What selling a piece pays; nothing, if the tables no longer have its rarity or its formula
    /// comes to no number.
    pub fn sale_price(&self, piece: &Piece) -> Reward {
        let price = self.price_of(piece, GearPrice::Sell).ok().flatten();
        Reward::currency(self.currency, price.unwrap_or(0))
    }

    /// `None` if the piece's rarity has no such price.
    pub(crate) fn price_of(&self, piece: &Piece, which: GearPrice) -> Result<Option<u64>, Refusal> {
        let log = FormulaLog::default();
        let price = self.logged_price_of(piece, which, &log);
        log.check("gear".into()).map(|()| price)
    }

    /// As `price_of`, where a formula that fails is recorded in `log`.
    pub(crate) fn logged_price_of(
        &self,
        piece: &Piece,
        which: GearPrice,
        log: &FormulaLog,
    ) -> Option<u64> {
        let prices = &self.rarities.get(piece.rarity())?.prices;
        let worth = self.template_of(piece).map_or(1.0, |it| it.worth);
        Some(scaled(
            prices.get(which)?,
            worth,
            &self.inputs_kept_by(piece, log),
        ))
    }

    /// The price of a kind of piece, where every variable is 0.
    pub(crate) fn price_of_kind(&self, kind: Id, which: GearPrice) -> Option<u64> {
        let log = FormulaLog::default();
        self.price_in(
            self.template_of_kind(kind)?,
            which,
            &self.inputs_in(&Context::new(), &log),
        )
    }

    /// Whether a formula has a say in what a kind of piece is bought or sold for.
    pub(crate) fn trade_varies(&self, kind: Id) -> bool {
        let prices = (self.template_of_kind(kind)).map(|it| &self.rarities.at(it.rarity).prices);
        let mut both = prices.into_iter().flat_map(|it| [&it.sell, &it.shop]);
        both.any(|price| matches!(price, Some(Amount::Formula(_))))
    }

    /// What a shop asks for each kind of piece whose price is a number.
    pub(crate) fn prices(&self) -> impl Iterator<Item = (Id, u64)> {
        self.templates.iter().filter_map(|it| {
            let price = self.rarities.at(it.rarity).prices.shop.as_ref()?;
            let is_fixed = matches!(price, Amount::Fixed(_));
            is_fixed.then(|| (it.kind, scaled(price, it.worth, &Context::new())))
        })
    }

    pub(super) fn price_in(
        &self,
        template: &PieceTemplate,
        which: GearPrice,
        inputs: &PieceInputs,
    ) -> Option<u64> {
        let price = self.rarities.at(template.rarity).prices.get(which)?;
        Some(scaled(price, template.worth, inputs))
    }
}

fn scaled(price: &Amount, worth: f64, scope: &impl Scope) -> u64 {
    let price = price.value(scope).max(0);
    // A price that is not scaled stays a whole number throughout, which is exact at any size.
    match worth == 1.0 {
        true => price.unsigned_abs(),
        false => truncate(price as f64 * worth).unsigned_abs(),
    }
}
