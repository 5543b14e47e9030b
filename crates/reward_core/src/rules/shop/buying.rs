//! What a shop pays for a looter's goods.

use std::collections::BTreeMap;

use super::{PriceList, ShopInfo};
use crate::{
    holdings::{catalog::Catalog, receipts::Lot},
    loot::{
        context::Context, gear::prices::GearPrice, leaves::Leaves, node::Loot, variable::Scope,
    },
    words::{
        id::Id,
        refusal::Refusal,
        reward::Reward,
        subject::{RewardKind, Subject},
    },
};

/// A shop's `buys`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BuyRules {
    /// The share of a good's price that it pays.
    pub percent: u64,
    /// How many of the latest sales it offers again, at what it paid.
    pub buy_back: u64,
    /// If there are any, it buys only the items and custom rewards that have one of these.
    pub tags: Vec<Id>,
    /// The largest ware of each subject that it stocks several at a time, since its `prices` are for
    /// whole wares.
    pub(super) ware_sizes: BTreeMap<Subject, u64>,
}

/// What a shop pays for one of something, as a fraction.
#[derive(Clone, Copy)]
pub(crate) struct Rate {
    numerator: u128,
    denominator: u128,
}

impl Rate {
    fn rounded_down(self, count: u64) -> u64 {
        let sum = self.numerator.saturating_mul(count.into()) / self.denominator;
        u64::try_from(sum).unwrap_or(u64::MAX)
    }

    pub(super) fn rounded_up(self, count: u64) -> u64 {
        let sum = self.numerator.saturating_mul(count.into());
        u64::try_from(sum.div_ceil(self.denominator)).unwrap_or(u64::MAX)
    }

    pub(crate) fn whole(price: u64) -> Self {
        Self::of(price, 1)
    }

    pub(super) fn of(numerator: u64, denominator: u64) -> Self {
        Self {
            numerator: numerator.into(),
            denominator: denominator.max(1).into(),
        }
    }

    /// The most that a `shop` with this rate pays for a lot that was bought: what that cost. In
    /// another currency, its price is lowered by the lot's discount instead.
    ///
    /// The exception is a trade route, where even the full price of another shop is less than this
    /// one pays.
    pub(crate) fn most_for(self, lot: &Lot, shop: Option<Id>, currency: Id) -> u64 {
        let purchase = lot.purchase;
        let share = self.rounded_up(lot.count);
        let is_trade_route =
            Some(purchase.shop) != shop && purchase.full_price < self.rounded_down(purchase.amount);
        match purchase.currency == Some(currency) {
            true if is_trade_route => share,
            true => share.min(Self::of(purchase.paid, purchase.amount).rounded_down(lot.count)),
            false if purchase.paid >= purchase.full_price => share,
            false => Self::of(purchase.paid, purchase.full_price)
                .rounded_down(self.rounded_down(lot.count)),
        }
    }

    pub(crate) fn each(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }
}

/// What costs come to in one currency, by the catalogue's prices.
pub(crate) struct Worth {
    /// What has no such price counts 1 for each.
    pub(crate) amount: u64,
    /// Whether all of them have one.
    pub(crate) is_known: bool,
}

impl Worth {
    pub(crate) fn of(costs: &[Reward], currency: Id, catalog: &Catalog) -> Self {
        let each = |cost: &Reward| match *cost {
            Reward::Currency { id, .. } => (id == currency).then_some(1),
            _ => catalog.price(cost.subject()),
        };
        let sums = (costs.iter()).map(|it| each(it).unwrap_or(1).saturating_mul(it.quantity()));
        Self {
            amount: sums.fold(0, u64::saturating_add),
            is_known: costs.iter().all(|it| each(it).is_some()),
        }
    }
}

impl ShopInfo {
    pub(super) fn buy_back(&self) -> u64 {
        self.buys.as_ref().map_or(0, |buys| buys.buy_back)
    }

    pub(crate) fn note_ware_sizes(&mut self, wares: &Leaves) {
        if let Some(buys) = &mut self.buys {
            buys.ware_sizes = wares.clone();
            buys.ware_sizes.retain(|_, size| *size > 1);
        }
    }

    /// What it pays for each one of a subject that was not bought; `None` if it buys none.
    pub(crate) fn rate(&self, subject: Subject, prices: &PriceList<impl Scope>) -> Option<Rate> {
        let PriceList { catalog, loot, .. } = prices;
        let buys = self.buys.as_ref()?;
        let is_tagged = |tag| catalog.tags(subject).contains(tag);
        let listed = match subject.kind {
            _ if !buys.tags.is_empty() && !buys.tags.iter().any(is_tagged) => return None,
            RewardKind::Item | RewardKind::Custom => prices.listed(subject),
            RewardKind::Gear => (loot.gear.as_ref().zip(subject.id))
                .filter(|(gear, _)| gear.currency == self.currency)
                .map(|(_, kind)| prices.of_gear(kind, GearPrice::Sell).unwrap_or(0)),
            _ => return None,
        };
        // A price in several things says less of a good's worth in money than its catalogue does.
        let says_enough = listed.is_none() || prices.costs(self, subject).is_empty();
        let (price, size) = match prices.own(self, subject).filter(|_| says_enough) {
            Some(own) => (own, buys.ware_sizes.get(&subject).copied()),
            None => (listed?, None),
        };
        Some(Rate {
            numerator: u128::from(price) * u128::from(buys.percent),
            denominator: u128::from(size.unwrap_or(1)) * 100,
        })
    }

    /// What this shop, whose id is `id`, pays the context's looter for `goods`. It does not check
    /// that the looter has them.
    pub(crate) fn bid(
        &self,
        id: Id,
        goods: &Reward,
        loot: &Loot,
        context: &Context,
    ) -> Result<u64, Refusal> {
        let (looter, catalog) = (context.looter.zip(context.catalog)).ok_or(Refusal::NoLooter)?;
        let subject = goods.subject();
        let unwanted = || {
            catalog
                .require(subject)
                .err()
                .unwrap_or(Refusal::NotWanted(subject))
        };
        let rate = context.work_out(id, |scope| {
            self.rate(
                subject,
                &PriceList {
                    catalog,
                    loot,
                    scope,
                    piece: goods.piece(),
                },
            )
        })?;
        let rate = rate.ok_or_else(unwanted)?;
        let count = goods.quantity();
        let mut receipts = looter.history().receipts.of(goods);
        let bought = receipts.take_sold(count, looter.held(subject));
        let found = rate.rounded_down(count.saturating_sub(bought.count()));
        let refunds = (bought.0.iter()).map(|lot| rate.most_for(lot, Some(id), self.currency));
        let price = rate
            .rounded_down(count)
            .min(refunds.fold(found, u64::saturating_add));
        (price > 0).then_some(price).ok_or_else(unwanted)
    }
}
