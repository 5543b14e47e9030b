//! Warnings for a broken economy: a price that no wallet can hold, and a way to get more of a
//! currency by spending it. Prices that are formulas are passed over, as only the game knows what they
//! read.

use std::{collections::BTreeMap, fmt::Display};

use super::{
    service::ServiceInfo,
    shop::{ShopInfo, buying::Worth, price::PriceList},
};
use crate::{
    holdings::catalog::{Catalog, Listing},
    loot::{context::Context, gear::prices::GearPrice, leaves::Leaves, node::Loot},
    reading::{checker::Checker, spanned::Span},
    words::{
        id::Id,
        reward::Reward,
        subject::{RewardKind, Subject},
    },
};

/// The most pairs of currencies between which chains of trades are followed.
const MOST_RATES: usize = 1_000;

/// The most shops whose `buys` are compared with the price of each ware.
const MOST_BUYERS: usize = 64;

/// A rate up to this is no profit, but rounding error.
const EVEN: f64 = 1.0 + 1e-9;

const RAISE_THE_PRICE: &str = "raise the price, or a player gains without end";

/// Paying one currency to get another, or something that sells for it.
struct Conversion {
    paid_in: Id,
    price: f64,
    pays_in: Id,
    worth: f64,
}

pub(crate) struct EconomyCheck<'a> {
    catalog: &'a Catalog,
    loot: &'a Loot,
    /// The shops that buy.
    buyers: Vec<&'a ShopInfo>,
    pub(crate) check: &'a mut Checker,
    /// From one currency to another: the most that a chain of the trades so far pays for 1.
    rates: BTreeMap<(Id, Id), f64>,
}

impl<'a> EconomyCheck<'a> {
    pub(crate) fn new(
        catalog: &'a Catalog,
        loot: &'a Loot,
        shops: &'a Listing<ShopInfo>,
        check: &'a mut Checker,
    ) -> Self {
        let buyers = shops
            .iter()
            .map(|(_, it)| it)
            .filter(|it| it.buys.is_some());
        Self {
            buyers: buyers.take(MOST_BUYERS).collect(),
            catalog,
            loot,
            check,
            rates: BTreeMap::new(),
        }
    }

    fn prices<'c>(&self, scope: &'c Context) -> PriceList<'c, Context<'c>>
    where
        'a: 'c,
    {
        PriceList {
            catalog: self.catalog,
            loot: self.loot,
            piece: None,
            scope,
        }
    }

    pub(crate) fn shop(&mut self, shop: &ShopInfo, wares: &Leaves, span: Span) {
        let context = Context::new();
        let prices = self.prices(&context);
        for (&ware, &amount) in wares.iter().filter(|it| !prices.varies(shop, *it.0)) {
            let Some(price) = prices.full_price(shop, ware, amount) else {
                continue;
            };
            self.price(
                format_args!("the price of {ware}"),
                shop.currency,
                price,
                span,
            );
            let costs = &prices.costs(shop, ware);
            self.costs(costs, span);
            let goods = Worth::of(costs, shop.currency, self.catalog);
            if !goods.is_known {
                continue;
            }
            let what = format_args!("this shop's {ware}");
            let trade = |price: u64, (pays_in, each): (Id, f64)| Conversion {
                paid_in: shop.currency,
                price: price as f64 + goods.amount as f64,
                pays_in,
                worth: each * amount as f64,
            };
            // A currency for nothing is a gift, but gear for nothing was meant to be worn.
            if let Some(value) = self.fixed_value(ware)
                && (price > 0 || ware.kind == RewardKind::Gear)
            {
                let lowest = shop.lowest_price(self.catalog, price);
                self.trade(what, &trade(lowest, value), span);
            }
            // A shop pays back no discount, so only the full price counts here. Nor does it pay more
            // for its own wares than they cost.
            let bid = self.best_bid(ware, Some(shop));
            if let Some(bid) = bid.filter(|_| price > 0 || goods.amount > 0) {
                self.trade(what, &trade(price, bid), span);
            }
        }
    }

    /// Warns of a cost above the most that a looter can hold.
    fn costs(&mut self, costs: &[Reward], span: Span) {
        for cost in costs {
            let most = self.catalog.most(cost.subject());
            if cost.quantity() > most {
                let message = format_args!("this costs {cost}, and a looter holds {most}");
                (self.check.warn(span, message)).help("lower the cost, or raise the `max`");
            }
        }
    }

    /// Checks each option at its first price. `steps` is as for `Loot::leaves`.
    pub(crate) fn service(
        &mut self,
        service: &ServiceInfo,
        spans: impl Iterator<Item = Span>,
        steps: &mut usize,
    ) {
        for ((_, option), span) in service.options.iter().zip(spans) {
            let mut price = option.price.at(0);
            self.price("this price", service.currency, price, span);
            self.costs(&option.costs, span);
            let is_money = |cost: &Reward| cost.subject() == Subject::currency(service.currency);
            let varies = option.price.has_formula() || option.all_costs.vary();
            if varies || !option.costs.iter().all(is_money) {
                continue;
            }
            price = (option.costs.iter()).fold(price, |sum, it| sum.saturating_add(it.quantity()));
            // One that is free, or has only so many uses, is a gift.
            if price == 0 || service.uses.is_some() {
                continue;
            }
            let leaves = self.loot.leaves(option.gives, steps).unwrap_or_default();
            if leaves.keys().all(|it| self.sells_for(*it).is_none()) {
                continue;
            }
            let mut means = BTreeMap::<Id, f64>::new();
            let rows = self.loot.quick_odds(option.gives).unwrap_or_default();
            for row in &rows {
                if let Some((currency, each)) = self.sells_for(row.subject) {
                    *means.entry(currency).or_default() += each * row.mean;
                }
            }
            let paid_in = service.currency;
            let refund = means.get(&paid_in).copied().unwrap_or(0.0);
            means.retain(|_, worth| *worth > 0.0);
            let gives_more =
                means.len() > 1 || rows.iter().any(|it| self.sells_for(it.subject).is_none());
            if refund * EVEN >= price as f64 && gives_more {
                let message = "on average this pays its price back, and more on top";
                self.check.warn(span, message).help(RAISE_THE_PRICE);
                continue;
            }
            for (pays_in, worth) in means {
                let refund = if pays_in == paid_in { 0.0 } else { refund };
                let trade = Conversion {
                    price: price as f64 - refund,
                    paid_in,
                    pays_in,
                    // With more on top, even a chain of trades that comes out even is a profit.
                    worth: if gives_more {
                        worth * EVEN.powi(3)
                    } else {
                        worth
                    },
                };
                self.trade("what this gives on average", &trade, span);
            }
        }
    }

    pub(crate) fn gear(&mut self, span: Span) {
        let Some(gear) = &self.loot.gear else { return };
        for (id, rarity) in gear.rarities.iter() {
            let reforge = rarity.reforge.unwrap_or(0);
            for (field, price) in [("reforge", reforge), ("sell", rarity.sell)] {
                let what = format_args!("the `{field}` price of `{id}`");
                self.price(what, gear.currency, price, span);
            }
        }
    }

    /// Warns of a price above its currency's `max`.
    pub(crate) fn price(&mut self, what: impl Display, currency: Id, price: u64, span: Span) {
        let most = self.catalog.most_held(currency);
        if price > most {
            let message = format_args!("{what} is {price} {currency}, and a wallet holds {most}");
            (self.check.warn(span, message)).help("lower the price, or raise the currency's `max`");
        }
    }

    /// The currency that one of a subject is, or sells for, and how much of it.
    fn sells_for(&self, subject: Subject) -> Option<(Id, f64)> {
        let values = self.fixed_value(subject).into_iter();
        (values.chain(self.best_bid(subject, None))).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The most that a shop pays for one of a subject, and in which currency.
    fn best_bid(&self, subject: Subject, except: Option<&ShopInfo>) -> Option<(Id, f64)> {
        let context = Context::new();
        let prices = self.prices(&context);
        let bid = |shop: &&ShopInfo| {
            let rate = (shop.rate(subject, &prices)).filter(|_| !prices.varies(shop, subject))?;
            Some((shop.currency, rate.each()))
        };
        let is_other = |shop: &&&ShopInfo| except.is_none_or(|it| !std::ptr::eq(it, **shop));
        (self.buyers.iter().filter(is_other).filter_map(bid)).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// As `sells_for`, without any shop.
    fn fixed_value(&self, subject: Subject) -> Option<(Id, f64)> {
        match (subject.kind, &self.loot.gear) {
            (RewardKind::Currency, _) => Some((subject.id?, 1.0)),
            (RewardKind::Gear, Some(gear)) => {
                let kind = subject.id.filter(|kind| !gear.trade_varies(*kind))?;
                let price = gear.price_of_kind(kind, GearPrice::Sell).unwrap_or(0);
                Some((gear.currency, price as f64))
            }
            _ => None,
        }
    }

    /// Warns of a trade that makes a profit, alone or with earlier ones. Any other is noted.
    fn trade(&mut self, what: impl Display, trade: &Conversion, span: Span) {
        let &Conversion {
            paid_in,
            price,
            pays_in,
            worth,
        } = trade;
        let way_back = match pays_in == paid_in {
            true => 1.0,
            false => self.rates.get(&(pays_in, paid_in)).copied().unwrap_or(0.0),
        };
        let returned = worth * way_back;
        if returned > price * EVEN {
            let [price, returned] = [price, returned].map(|it| (it * 100.0).round() / 100.0);
            let how = match pays_in == paid_in {
                true => String::new(),
                false => format!(" by way of {pays_in}"),
            };
            let message = format_args!(
                "{what} can cost {price} {paid_in}, and sells for {returned} {paid_in}{how}"
            );
            (self.check.warn(span, message)).help(RAISE_THE_PRICE);
        } else if pays_in != paid_in && price > 0.0 {
            self.add_rate(paid_in, pays_in, worth / price);
        }
    }

    /// Notes a rate, and that of every chain through it.
    fn add_rate(&mut self, from: Id, to: Id, rate: f64) {
        let known = self.rates.get(&(from, to));
        if self.rates.len() >= MOST_RATES || known.is_some_and(|known| *known >= rate) {
            return;
        }
        let rates = || {
            self.rates
                .iter()
                .map(|((from, to), rate)| (*from, *to, *rate))
        };
        let before = rates().filter(|it| it.1 == from).map(|it| (it.0, it.2));
        let after = rates().filter(|it| it.0 == to).map(|it| (it.1, it.2));
        let before: Vec<_> = before.chain([(from, 1.0)]).collect();
        let after: Vec<_> = after.chain([(to, 1.0)]).collect();
        for (first, into) in before {
            for (last, onward) in &after {
                let best = self.rates.entry((first, *last)).or_default();
                *best = best.max(into * rate * onward);
            }
        }
    }
}
