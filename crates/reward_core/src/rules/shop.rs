//! Shops: stock that is rolled once, and sold ware by ware.

use std::collections::{BTreeMap, btree_map::Entry};

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;
#[cfg(feature = "bevy")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize};
use serde::{Deserialize, Serialize};

use super::{
    catalog::id_or,
    desk::{Desk, Site},
    outcome::{Outcome, Traced},
};
use crate::{
    holdings::catalog::{Catalog, Label, Listing},
    loot::{
        amount::{Amount, Probability},
        compile::Compiler,
        condition::{Condition, WrittenCondition},
        context::Context,
        written::WrittenNode,
    },
    reading::{
        checker::Noun,
        spanned::{Map, Name, Raw},
    },
    words::{
        id::Id,
        key::{RollKey, as_pairs},
        refusal::Refusal,
        reward::Reward,
        rounding::percent_of,
        source::Source,
        stream::{Domain, Stream},
    },
};

const SHOP: Domain = Domain::new("shop");

#[derive(Deserialize)]
#[serde(rename = "Shop", deny_unknown_fields)]
pub(crate) struct WrittenShop {
    name: Option<String>,
    about: Option<String>,
    stock: WrittenNode,
    currency: Option<Name>,
    #[serde(default)]
    prices: Map<Raw>,
    sale: Option<WrittenSale>,
    discount: Option<Name>,
    free_when: Option<WrittenCondition>,
}

#[derive(Deserialize)]
#[serde(rename = "Sale", deny_unknown_fields)]
struct WrittenSale {
    percent: Raw,
    wares: Option<Raw>,
    chance: Option<Raw>,
}

#[derive(Clone, Debug)]
struct Sale {
    percent: u64,
    wares: Amount,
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
    prices: Listing<u64>,
    sale: Option<Sale>,
    discount: Option<Id>,
    free_when: Option<Condition>,
}

impl WrittenShop {
    pub(crate) fn read(&self, compiler: &mut Compiler, Name { id, span }: Name) -> ShopInfo {
        let stock = compiler.inline(format_args!("shops.{id}.stock"), span, &self.stock);
        let check = &mut compiler.check;
        let prices = check.pairs(Noun("price of"), &self.prices).iter();
        ShopInfo {
            label: Label::new(id, self.name.as_deref(), self.about.as_deref()),
            prices: prices
                .map(|(name, raw)| (name.id, check.count("a price", *raw)))
                .collect(),
            currency: id_or(check, Noun::CURRENCY, self.currency, "gold"),
            sale: self.sale.as_ref().map(|sale| Sale {
                percent: check
                    .within("a sale's percent", sale.percent, 0..=100)
                    .unsigned_abs(),
                wares: sale
                    .wares
                    .map_or(Amount::Fixed(1), |raw| Amount::read(check, raw)),
                chance: sale.chance.map(|raw| Probability::read(check, raw)),
            }),
            discount: self.discount.map(|stat| check.mention(Noun::STAT, stat)),
            free_when: Condition::read_if(check, self.free_when.as_ref()),
            stock,
        }
    }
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
        // Stock stands even if the tables have lost its shop.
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
        percent_of(
            self.price,
            100_i64.saturating_sub(discount).max(0).unsigned_abs(),
        )
    }
}

impl ShopInfo {
    fn full_price(&self, catalog: &Catalog, reward: &Reward) -> Result<u64, Refusal> {
        let subject = reward.subject();
        let own = self
            .prices
            .get(subject.id.unwrap_or_else(|| subject.kind.name().into()));
        let each = || {
            Some(
                catalog
                    .price(subject)?
                    .saturating_mul(reward.amount().unsigned_abs()),
            )
        };
        own.copied().or_else(each).ok_or(Refusal::NoPrice(subject))
    }

    fn hold_sale(&self, wares: &mut [Ware], context: &Context, stream: &mut Stream) {
        let Some(sale) = &self.sale else { return };
        if sale
            .chance
            .as_ref()
            .is_none_or(|chance| stream.chance(chance.value(context)))
        {
            let count =
                usize::try_from(sale.wares.draw(context, stream).max(0)).unwrap_or(usize::MAX);
            let mut lucky: Vec<_> = wares.iter_mut().collect();
            stream.shuffle(&mut lucky);
            for ware in lucky.into_iter().take(count) {
                ware.price = percent_of(ware.full_price, 100 - sale.percent);
            }
        }
    }
}

/// What is left in each shop of a run that was stocked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Stocks(#[serde(with = "as_pairs")] pub(crate) BTreeMap<RollKey, Vec<Ware>>);

impl Stocks {
    /// Rolls a shop's stock, unless it was stocked before, and reports what it has.
    pub(crate) fn stock(
        &mut self,
        shops: &Listing<ShopInfo>,
        site: Site,
        desk: &mut Desk,
    ) -> Result<(), Refusal> {
        if let Entry::Vacant(empty) = self.0.entry(site.key) {
            let shop = shops.require("shops", "shop", site.id)?;
            let mut stream = desk.stream(SHOP, site.key, 0);
            let drawn = desk.draw(shop.stock, &mut stream)?;
            let ware = |(slot, reward): (usize, &Reward)| {
                let full_price = shop.full_price(desk.catalog, reward)?;
                let (reward, currency, trace) =
                    (reward.clone(), shop.currency, drawn.trace.clone());
                Ok(Ware {
                    shop: site,
                    slot,
                    reward,
                    currency,
                    price: full_price,
                    full_price,
                    trace,
                })
            };
            let wares: Result<Vec<_>, _> =
                drawn.roll.drops().iter().enumerate().map(ware).collect();
            let mut wares = wares?;
            shop.hold_sale(&mut wares, &desk.context(), &mut stream);
            desk.keep(&drawn);
            desk.recycle(drawn);
            empty.insert(wares);
        }
        desk.report(Outcome::ShopStocked {
            wares: self.0[&site.key].clone(),
        });
        Ok(())
    }

    pub(crate) fn buy(
        &mut self,
        shops: &Listing<ShopInfo>,
        key: RollKey,
        slot: usize,
        desk: &mut Desk,
    ) -> Result<(), Refusal> {
        let wares = self
            .0
            .get_mut(&key)
            .ok_or(Refusal::MissingComponent("Ware"))?;
        let at = wares
            .iter()
            .position(|ware| ware.slot == slot)
            .ok_or(Refusal::AlreadyPaid)?;
        desk.catalog.has_room(desk.looter, &wares[at].reward)?;
        let price = wares[at].price_for(shops, &desk.context());
        let cost = Reward::currency(wares[at].currency, price);
        desk.afford(&cost)?;

        let ware = wares.remove(at);
        let source = Source::Shop(ware.shop.id);
        desk.report(Outcome::Bought {
            ware: Box::new(ware.clone()),
            price,
        });
        desk.spend(cost, source)?;
        desk.grant(ware.reward, source, &ware.trace);
        Ok(())
    }
}
