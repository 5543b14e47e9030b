//! Shops: stock that is rolled once, and sold ware by ware.

pub(crate) mod section;

use std::collections::BTreeMap;

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;
#[cfg(feature = "bevy")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize};
use serde::{Deserialize, Serialize};

use super::{
    outcome::{Outcome, Traced},
    rule_context::RuleContext,
    site::Site,
    worth::Appraiser,
};
use crate::{
    holdings::catalog::{Catalog, Label, Listing},
    loot::{
        amount::{Amount, Probability},
        condition::Condition,
        context::Context,
    },
    words::{
        id::Id,
        key::{RollKey, as_pairs},
        refusal::Refusal,
        reward::Reward,
        rounding::discounted,
        source::Source,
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
    /// Prices for whole wares, by `price_key`. They override the catalogue's.
    prices: Listing<u64>,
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
    #[serde(skip)]
    trace: Traced,
}

impl Ware {
    /// Whether a sale has lowered its price.
    pub fn is_on_sale(&self) -> bool {
        self.price < self.full_price
    }

    /// What the context's looter would pay.
    pub(crate) fn price_for(&self, shops: &Listing<ShopInfo>, context: &Context) -> u64 {
        // If the shop is no longer in the tables, its wares still sell, at their stored price.
        let Some(shop) = shops.get(self.shop.id) else {
            return self.price;
        };
        if shop
            .free_when
            .as_ref()
            .is_some_and(|free| free.holds(context))
        {
            return 0;
        }
        let discount = shop
            .discount
            .zip(context.looter)
            .map_or(0, |(stat, looter)| looter.stats().get(stat));
        discounted(self.price, discount)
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
        self.prices.get(price_key(subject)).copied().or_else(each)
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

/// The index of the ware in a slot. A shop's wares are in the order of their slots.
fn position(wares: &[Ware], slot: usize) -> Option<usize> {
    wares.binary_search_by_key(&slot, |ware| ware.slot).ok()
}

/// A ware's key in a shop's `prices`: its id or, if it has none, the name of its kind.
fn price_key(subject: Subject) -> Id {
    subject.id.unwrap_or_else(|| subject.kind.name().into())
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Shelf", deny_unknown_fields)]
struct ShopStock {
    wares: Vec<Ware>,
    /// How often the shop was restocked; 0 for its first stock.
    restocks: u64,
}

/// What is left in each shop of a run that was stocked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct ShopStocks(#[serde(with = "as_pairs")] BTreeMap<RollKey, ShopStock>);

impl ShopStocks {
    pub(crate) fn wares(&self, shop: RollKey) -> Option<&[Ware]> {
        self.0.get(&shop).map(|stock| &stock.wares[..])
    }

    pub(crate) fn has(&self, ware: &Ware) -> bool {
        let wares = self.wares(ware.shop.key).unwrap_or_default();
        position(wares, ware.slot).is_some_and(|at| wares[at] == *ware)
    }

    pub(crate) fn forget(&mut self, ware: &Ware) {
        if let Some(stock) = self.0.get_mut(&ware.shop.key)
            && let Some(at) = position(&stock.wares, ware.slot)
            && stock.wares[at] == *ware
        {
            stock.wares.remove(at);
        }
    }

    /// Rolls a shop's stock if it has none yet or is to be stocked `anew`, and reports what it has.
    pub(crate) fn stock(
        &mut self,
        shops: &Listing<ShopInfo>,
        site: Site,
        anew: bool,
        cx: &mut RuleContext,
    ) -> Result<(), Refusal> {
        let stock = self.0.get(&site.key);
        if anew || stock.is_none() {
            let restocks = stock.map_or(0, |stock| stock.restocks.wrapping_add(1));
            let wares = shops
                .require("shops", "shop", site.id)?
                .roll(site, restocks, cx)?;
            self.0.insert(site.key, ShopStock { wares, restocks });
        }
        let wares = self.0[&site.key].wares.clone();
        cx.report(Outcome::ShopStocked { wares });
        Ok(())
    }

    pub(crate) fn buy(
        &mut self,
        shops: &Listing<ShopInfo>,
        appraiser: Appraiser,
        key: RollKey,
        slot: usize,
        cx: &mut RuleContext,
    ) -> Result<(), Refusal> {
        let stock = self.0.get_mut(&key);
        let wares = &mut stock.ok_or(Refusal::MissingComponent("Ware"))?.wares;
        let at = position(wares, slot).ok_or(Refusal::AlreadyPaid)?;
        let price = wares[at].price_for(shops, &cx.roll_context());
        let cost = Reward::currency(wares[at].currency, price);
        appraiser.check_ware(&wares[at].reward, &cost, &cx.roll_context())?;
        cx.afford(&cost)?;

        let ware = wares.remove(at);
        let source = Source::Shop(ware.shop.id);
        cx.report(Outcome::Bought {
            ware: Box::new(ware.clone()),
            price,
        });
        cx.spend(cost, source)?;
        cx.grant(ware.reward, source, &ware.trace);
        Ok(())
    }
}
