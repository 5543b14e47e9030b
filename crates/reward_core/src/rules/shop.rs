//! Shops: stock that is rolled once, and sold ware by ware.

pub(crate) mod buying;
pub(crate) mod price;
pub(crate) mod section;
pub(crate) mod stocks;

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;
#[cfg(feature = "bevy")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize};
use serde::{Deserialize, Serialize};

pub use self::buying::BuyRules;
use self::price::{Price, PriceList};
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
        variable::Scope,
    },
    words::{
        id::Id,
        refusal::Refusal,
        reward::Reward,
        rounding::discounted,
        secret,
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
    #[serde(default, serialize_with = "secret::serialize")]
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

    fn is_free(&self, shops: &Listing<ShopInfo>, scope: &impl Scope) -> bool {
        let free_when = self.terms(shops).and_then(|shop| shop.free_when.as_ref());
        free_when.is_some_and(|free| free.holds(scope))
    }

    /// Refuses if the formula that tells whether it is free fails. A price that is only shown counts
    /// that as not free.
    pub(crate) fn check_terms(
        &self,
        shops: &Listing<ShopInfo>,
        context: &Context,
    ) -> Result<(), Refusal> {
        context.work_out(self.shop.id, |scope| _ = self.is_free(shops, scope))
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
    /// The least that a ware of this `full_price` sells for: on sale, and with the most discount
    /// that the stat's `max` allows.
    pub(crate) fn lowest_price(&self, catalog: &Catalog, full_price: u64) -> u64 {
        let sale = self.sale.as_ref().map_or(0, |sale| sale.percent);
        let discount = self
            .discount
            .and_then(|stat| catalog.stats.get(stat)?.rule.whole_max());
        discounted(discounted(full_price, sale), discount.unwrap_or(0))
    }

    /// Rolls and prices the shop's wares. `restocks` keys the stream, so that each restock differs.
    fn roll(&self, site: Site, restocks: u64, cx: &mut RuleContext) -> Result<Vec<Ware>, Refusal> {
        let mut stream = cx.stream(SHOP, site.key, restocks);
        let drawn = cx.draw(self.stock, &mut stream)?;
        let stocked = cx.roll_context().work_out(site.id, |scope| {
            let mut wares = Vec::with_capacity(drawn.roll.drops().len());
            for (slot, reward) in drawn.roll.drops().iter().enumerate() {
                let prices = PriceList {
                    catalog: cx.catalog,
                    loot: cx.loot,
                    piece: reward.piece(),
                    scope,
                };
                let subject = reward.subject();
                let price = prices.full_price(self, subject, reward.amount().unsigned_abs());
                let price = price.ok_or(Refusal::NoPrice(subject))?;
                wares.push(Ware {
                    shop: site,
                    reward: reward.clone(),
                    currency: self.currency,
                    full_price: price,
                    costs: prices.costs(self, subject),
                    is_buy_back: false,
                    lots: Lots::default(),
                    trace: drawn.trace.clone(),
                    slot,
                    price,
                });
            }
            self.hold_sale(&mut wares, scope, &mut stream);
            Ok(wares)
        });
        let wares = stocked??;
        cx.commit(&drawn);
        cx.recycle(drawn);
        Ok(wares)
    }

    /// Rolls whether there is a sale, and if so lowers the prices of random wares.
    fn hold_sale(&self, wares: &mut [Ware], scope: &impl Scope, stream: &mut Stream) {
        let Some(sale) = &self.sale else { return };
        if sale
            .chance
            .as_ref()
            .is_none_or(|chance| stream.chance(chance.value(scope)))
        {
            let count =
                usize::try_from(sale.wares.draw(scope, stream).max(0)).unwrap_or(usize::MAX);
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
