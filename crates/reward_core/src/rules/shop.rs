//! Shops: stock that is rolled once, and sold ware by ware.

pub(crate) mod buying;
pub(crate) mod section;
pub(crate) mod stocks;

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;
#[cfg(feature = "bevy")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize};
use serde::{Deserialize, Serialize};

pub use self::buying::BuyRules;
use super::{cost::with_price, outcome::Traced, rule_context::RuleContext, site::Site};
use crate::{
    holdings::{
        catalog::{Catalog, Label, Listing},
        receipts::Lots,
    },
    loot::{
        amount::{Amount, Probability},
        condition::Condition,
        context::Context,
    },
    words::{
        id::Id,
        refusal::Refusal,
        reward::Reward,
        rounding::discounted,
        stream::{Domain, Stream},
        subject::Subject,
    },
};

const SHOP: Domain = Domain::new("shop");

/// A discount on some of a shop's wares, chosen at random each time it is stocked.
#[derive(Clone, Debug)]
struct Sale {
    /// The percentage taken off.
    percent: i64,
    /// How many wares are discounted.
    wares: Amount,
    /// The chance that there is a sale; certain if `None`.
    chance: Option<Probability>,
}

/// An entry of a shop's `prices`.
#[derive(Clone, Debug, Default)]
struct Price {
    /// In the shop's currency. Only this part is discounted.
    amount: u64,
    /// What else it takes.
    costs: Vec<Reward>,
}

/// An entry of the `shops` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShopInfo {
    /// Its name and description.
    pub label: Label,
    /// The table that gives its wares, one for each drop.
    pub stock: Id,
    /// What it is paid in.
    pub currency: Id,
    /// What it pays for a looter's goods, if it buys any.
    pub buys: Option<BuyRules>,
    /// Prices for whole wares, by `price_key`. They override the catalogue's.
    prices: Listing<Price>,
    sale: Option<Sale>,
    /// The buyer's stat that takes percentage points off every price.
    discount: Option<Id>,
    free_when: Option<Condition>,
}

/// One thing that a shop sells.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Component, bevy_reflect::Reflect),
    component(immutable),
    reflect(opaque, Component, Clone, Debug),
    reflect(Serialize, Deserialize)
)]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct Ware {
    /// The shop that has it.
    pub shop: Site,
    /// Its place in the shop, which it keeps when others are sold.
    pub slot: usize,
    /// What the buyer gets.
    pub reward: Reward,
    /// What it is paid in.
    pub currency: Id,
    /// Its price, with any sale but before the buyer's own discount.
    pub price: u64,
    /// Its price without the sale.
    pub full_price: u64,
    /// What it takes beside the price. No sale or discount lowers these.
    #[serde(default)]
    pub costs: Vec<Reward>,
    /// Whether a looter sold it to the shop. It then costs just what the shop paid.
    #[serde(default)]
    pub is_buy_back: bool,
    /// The receipts that it was sold with, which go back to its buyer.
    #[serde(default)]
    lots: Lots,
    #[serde(skip)]
    trace: Traced,
}

impl Ware {
    /// Whether a sale has lowered its price.
    pub fn is_on_sale(&self) -> bool {
        self.price < self.full_price
    }

    /// The shop whose terms apply to it. A ware of a shop that has left the tables has none, and
    /// still sells at its stored price.
    fn terms<'a>(&self, shops: &'a Listing<ShopInfo>) -> Option<&'a ShopInfo> {
        shops.get(self.shop.id).filter(|_| !self.is_buy_back)
    }

    fn is_free(&self, shops: &Listing<ShopInfo>, context: &Context) -> bool {
        let free_when = self.terms(shops).and_then(|shop| shop.free_when.as_ref());
        free_when.is_some_and(|free| free.holds(context))
    }

    /// What the context's looter would pay in the shop's currency.
    pub(crate) fn price_for(&self, shops: &Listing<ShopInfo>, context: &Context) -> u64 {
        if self.is_free(shops, context) {
            return 0;
        }
        let stat = self.terms(shops).and_then(|shop| shop.discount);
        let discount = (stat.zip(context.looter)).map_or(0, |(it, looter)| looter.stats().get(it));
        discounted(self.price, discount)
    }

    /// All that the context's looter would pay: the price, and then the other costs.
    pub(crate) fn costs_for(&self, shops: &Listing<ShopInfo>, context: &Context) -> Vec<Reward> {
        let is_free = self.is_free(shops, context);
        let costs = if is_free { &[] } else { &self.costs[..] };
        with_price(self.currency, self.price_for(shops, context), costs)
    }
}

impl ShopInfo {
    /// The price before any sale: the shop's own, whatever the amount, or else the catalogue's
    /// times `amount`.
    pub(crate) fn full_price(
        &self,
        catalog: &Catalog,
        subject: Subject,
        amount: u64,
    ) -> Option<u64> {
        let each = || Some(catalog.price(subject)?.saturating_mul(amount));
        let own = self.prices.get(price_key(subject));
        own.map(|price| price.amount).or_else(each)
    }

    /// What a ware takes beside its price.
    pub(crate) fn costs(&self, subject: Subject) -> &[Reward] {
        let own = self.prices.get(price_key(subject));
        own.map_or(&[], |price| &price.costs)
    }

    /// The least that a ware of this `full_price` sells for: on sale, and with the most discount
    /// that the stat's `max` allows.
    pub(crate) fn lowest_price(&self, catalog: &Catalog, full_price: u64) -> u64 {
        let sale = self.sale.as_ref().map_or(0, |sale| sale.percent);
        let discount = self
            .discount
            .and_then(|stat| catalog.stats.get(stat)?.rule.max);
        discounted(discounted(full_price, sale), discount.unwrap_or(0))
    }

    /// Rolls and prices the shop's wares. `restocks` keys the stream, so that each restock differs.
    fn roll(&self, site: Site, restocks: u64, cx: &mut RuleContext) -> Result<Vec<Ware>, Refusal> {
        let mut stream = cx.stream(SHOP, site.key, restocks);
        let drawn = cx.draw(self.stock, &mut stream)?;
        let mut wares = Vec::new();
        for (slot, reward) in drawn.roll.drops().iter().enumerate() {
            let subject = reward.subject();
            let amount = reward.amount().unsigned_abs();
            let price = self.full_price(cx.catalog, subject, amount);
            let price = price.ok_or(Refusal::NoPrice(subject))?;
            wares.push(Ware {
                shop: site,
                reward: reward.clone(),
                currency: self.currency,
                full_price: price,
                costs: self.costs(subject).to_vec(),
                is_buy_back: false,
                lots: Lots::default(),
                trace: drawn.trace.clone(),
                slot,
                price,
            });
        }
        self.hold_sale(&mut wares, &cx.roll_context(), &mut stream);
        cx.commit(&drawn);
        cx.recycle(drawn);
        Ok(wares)
    }

    /// Rolls whether there is a sale, and if so lowers the prices of random wares.
    fn hold_sale(&self, wares: &mut [Ware], context: &Context, stream: &mut Stream) {
        let Some(sale) = &self.sale else { return };
        if sale
            .chance
            .as_ref()
            .is_none_or(|chance| stream.chance(chance.value(context)))
        {
            let count =
                usize::try_from(sale.wares.draw(context, stream).max(0)).unwrap_or(usize::MAX);
            let mut shuffled: Vec<_> = wares.iter_mut().collect();
            stream.shuffle(&mut shuffled);
            for ware in shuffled.into_iter().take(count) {
                ware.price = discounted(ware.full_price, sale.percent);
            }
        }
    }
}

/// A ware's key in a shop's `prices`: its id or, if it has none, the name of its kind.
fn price_key(subject: Subject) -> Id {
    subject.id.unwrap_or_else(|| subject.kind.name().into())
}
