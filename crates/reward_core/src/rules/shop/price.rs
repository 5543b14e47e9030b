//! What a shop asks for a ware, before any sale or discount.

use super::{ShopInfo, price_key};
use crate::{
    holdings::catalog::Catalog,
    loot::{amount::Amount, node::Loot, variable::Scope},
    reading::{checker::Checker, spanned::Raw},
    rules::cost::Costs,
    words::{id::Id, reward::Reward, subject::Subject},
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
}

impl<S: Scope> PriceList<'_, S> {
    /// The catalogue's price of one.
    pub(super) fn listed(&self, subject: Subject) -> Option<u64> {
        self.catalog.price(subject).or_else(|| {
            let formula = self.loot.prices.get(&subject)?;
            Some(formula.value(self.scope).max(0).unsigned_abs())
        })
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
            None => self.loot.prices.contains_key(&subject),
        }
    }
}
