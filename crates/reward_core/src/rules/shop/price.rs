//! What a shop asks for a ware, before any sale or discount.

use super::{ShopInfo, price_key};
use crate::{
    holdings::catalog::Catalog,
    loot::{amount::Amount, gear::prices::GearPrice, node::Loot, variable::Scope},
    reading::{checker::Checker, spanned::Raw},
    rules::cost::Costs,
    words::{
        id::Id,
        piece::Piece,
        reward::Reward,
        subject::{RewardKind, Subject},
    },
};

/// An entry of a shop's `prices`.
#[derive(Clone, Debug)]
pub(super) struct Price {
    /// The costs in the shop's currency. Only this part is discounted.
    money: Costs,
    /// What else it takes.
    goods: Costs,
}

impl Price {
    /// Reads an amount of `currency`, or a list of costs.
    pub(super) fn read(check: &mut Checker, raw: Raw, currency: Id) -> Self {
        let coin = Reward::currency(currency, 1);
        let mut goods = match check.is_list(raw) {
            true => {
                let written: Vec<_> = check.fields(raw).unwrap_or_default();
                Costs::read(check, &written)
            }
            false => Costs::of(coin.clone(), Amount::read_price(check, "a price", raw)),
        };
        let money = goods.split_off(coin.subject());
        Self { money, goods }
    }
}

/// The prices of the tables, with their formulas worked out in a scope.
pub(crate) struct PriceList<'a, S> {
    pub(crate) catalog: &'a Catalog,
    pub(crate) loot: &'a Loot,
    pub(crate) scope: &'a S,
    /// The piece that is priced, if the subject is gear and one piece is meant.
    pub(crate) piece: Option<&'a Piece>,
}

impl<S: Scope> PriceList<'_, S> {
    /// The catalogue's price of one.
    pub(super) fn listed(&self, subject: Subject) -> Option<u64> {
        self.catalog.price(subject).or_else(|| {
            if subject.kind == RewardKind::Gear {
                return self.of_gear(subject.id?, GearPrice::Shop);
            }
            let formula = self.loot.prices.get(&subject)?;
            Some(formula.value(self.scope).max(0).unsigned_abs())
        })
    }

    /// A price that the `gear` section gives the `piece`, or else any piece of this kind.
    pub(super) fn of_gear(&self, kind: Id, which: GearPrice) -> Option<u64> {
        let rules = self.loot.gear.as_ref()?;
        match self.piece.zip(self.scope.log()) {
            Some((piece, log)) => rules.logged_price_of(piece, which, log),
            None => rules.price_of_kind(kind, which),
        }
    }

    /// The shop's own price of a whole ware, in its currency.
    pub(super) fn own(&self, shop: &ShopInfo, subject: Subject) -> Option<u64> {
        let money = shop
            .prices
            .get(price_key(subject))?
            .money
            .settled(self.scope);
        Some(money.fold(0, |sum, part| part.quantity().saturating_add(sum)))
    }

    /// The shop's own price, whatever the amount, or else the catalogue's times `amount`.
    pub(crate) fn full_price(&self, shop: &ShopInfo, subject: Subject, amount: u64) -> Option<u64> {
        (self.own(shop, subject)).or_else(|| Some(self.listed(subject)?.saturating_mul(amount)))
    }

    /// What a ware takes beside its price.
    pub(crate) fn costs(&self, shop: &ShopInfo, subject: Subject) -> Vec<Reward> {
        let own = shop.prices.get(price_key(subject));
        own.map_or_else(Vec::new, |price| price.goods.settled(self.scope).collect())
    }

    /// Whether a formula has a say in the price of a subject.
    pub(crate) fn varies(&self, shop: &ShopInfo, subject: Subject) -> bool {
        match shop.prices.get(price_key(subject)) {
            Some(own) => own.money.vary() || own.goods.vary(),
            None => match (subject.kind, subject.id, &self.loot.gear) {
                (RewardKind::Gear, Some(kind), Some(rules)) => rules.trade_varies(kind),
                _ => self.loot.prices.contains_key(&subject),
            },
        }
    }
}
