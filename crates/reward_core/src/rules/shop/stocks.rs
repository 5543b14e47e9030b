//! What each shop of a run has left, and the trades that change it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    ShopInfo, Ware,
    buying::{Rate, Worth},
};
use crate::{
    holdings::{
        catalog::Listing,
        receipts::{Lot, Lots, Purchase, Returns},
        room::is_held_by_count,
    },
    rules::{
        gear,
        outcome::{Outcome, Traced},
        rule_context::RuleContext,
        site::Site,
        worth::Appraiser,
    },
    words::{
        key::{RollKey, as_pairs},
        refusal::Refusal,
        reward::Reward,
        source::Source,
    },
};

/// The index of the ware in a slot. A shop's wares are in the order of their slots.
fn position(wares: &[Ware], slot: usize) -> Option<usize> {
    wares.binary_search_by_key(&slot, |ware| ware.slot).ok()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Shelf", deny_unknown_fields)]
struct ShopStock {
    wares: Vec<Ware>,
    /// How often the shop was restocked; 0 for its first stock.
    restocks: u64,
    /// In a shop with buy-back: the lowest slot that no ware of this stock has had.
    #[serde(default)]
    next_slot: usize,
}

impl ShopStock {
    /// Adds what a looter has sold, and lets the oldest such ware go if there are over `most`.
    fn add_buy_back(&mut self, mut ware: Ware, most: u64) {
        let after_last = self.wares.last().map_or(0, |it| it.slot.saturating_add(1));
        ware.slot = self.next_slot.max(after_last);
        self.next_slot = ware.slot.saturating_add(1);
        self.wares.push(ware);
        let first = self.wares.partition_point(|it| !it.is_buy_back);
        let most = usize::try_from(most).unwrap_or(usize::MAX);
        (self.wares).drain(first..self.wares.len().saturating_sub(most).max(first));
    }
}

/// What is left in each shop of a run that was stocked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct ShopStocks(#[serde(with = "as_pairs")] BTreeMap<RollKey, ShopStock>);

impl ShopStocks {
    /// The stocks of a run in which only this ware is for sale.
    pub(crate) fn of_one(ware: Ware) -> Self {
        let key = ware.shop.key;
        let stock = ShopStock {
            wares: vec![ware],
            restocks: 0,
            next_slot: 0,
        };
        Self(BTreeMap::from([(key, stock)]))
    }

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

    pub(crate) fn outgrows_version_1(&self) -> bool {
        let mut wares = self.0.values().flat_map(|stock| &stock.wares);
        wares.any(|ware| {
            ware.is_buy_back || !ware.costs.is_empty() || ware.reward.outgrows_version_1()
        })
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
            let shop = shops.require("shops", "shop", site.id)?;
            let wares = shop.roll(site, restocks, cx)?;
            let stock = ShopStock {
                next_slot: if shop.buy_back() > 0 { wares.len() } else { 0 },
                wares,
                restocks,
            };
            self.0.insert(site.key, stock);
        }
        let wares = self.0[&site.key].wares.clone();
        cx.report(Outcome::ShopStocked { wares });
        Ok(())
    }

    /// Has the looter buy the ware in a `slot`.
    pub(crate) fn buy(
        &mut self,
        shops: &Listing<ShopInfo>,
        appraiser: Appraiser,
        key: RollKey,
        slot: usize,
        returns: &mut Returns,
        cx: &mut RuleContext,
    ) -> Result<(), Refusal> {
        let stock = self.0.get_mut(&key);
        let wares = &mut stock.ok_or(Refusal::MissingComponent("Ware"))?.wares;
        let at = position(wares, slot).ok_or(Refusal::AlreadyPaid)?;
        let reward = &wares[at].reward;
        appraiser.check_reward(reward, &cx.roll_context())?;
        wares[at].check_terms(shops, &cx.roll_context())?;
        let costs = wares[at].costs_for(shops, &cx.roll_context());
        let payment = cx.check_payment(&costs[..], std::slice::from_ref(reward))?;

        let ware = wares.remove(at);
        let price = costs.first().map_or(0, Reward::quantity);
        let lots = receipts_for(&ware, &costs, cx);
        let mut replaced = returns.replace(ware.reward.subject(), &lots);
        if !lots.is_empty() {
            (cx.looter.history_mut().receipts).add(&ware.reward, lots);
        }
        let quantity = ware.reward.quantity();
        if ware.is_buy_back {
            replaced = quantity;
        }
        let source = match replaced {
            0 => Source::Shop(ware.shop.id),
            _ => Source::BoughtBack(ware.shop.id),
        };
        cx.report(Outcome::Bought {
            ware: Box::new(ware.clone()),
            price,
            is_bought_back: source.is_transfer(),
        });
        cx.pay(payment, source);
        // Of a ware that only partly replaces what was sold, the rest counts for quests.
        let new = (1..quantity)
            .contains(&replaced)
            .then(|| quantity - replaced);
        match ware
            .reward
            .part(replaced)
            .zip(new.and_then(|it| ware.reward.part(it)))
        {
            Some((old, new)) => {
                cx.grant(old, source, &ware.trace);
                cx.grant(new, Source::Shop(ware.shop.id), &ware.trace);
            }
            None => cx.grant(ware.reward, source, &ware.trace),
        }
        Ok(())
    }

    /// Has the looter sell `goods` to a shop.
    pub(crate) fn sell(
        &mut self,
        shops: &Listing<ShopInfo>,
        site: Site,
        goods: &Reward,
        returns: &mut Returns,
        cx: &mut RuleContext,
    ) -> Result<(), Refusal> {
        let shop = shops.require("shops", "shop", site.id)?;
        let price = shop.bid(site.id, goods, cx.loot, &cx.roll_context())?;
        let proceeds = Reward::currency(shop.currency, price);
        let payment = cx.check_payment([goods.clone()], std::slice::from_ref(&proceeds))?;
        // A shop that had only its buy-back wares would count as stocked.
        if shop.buy_back() > 0 && !self.0.contains_key(&site.key) {
            self.stock(shops, site, false, cx)?;
        }

        let parts: Vec<_> = (payment.costs().iter())
            .map(|it| gear::as_held(it, cx.looter))
            .collect();
        let goods = match &parts[..] {
            [whole] => whole.clone(),
            _ => goods.clone(),
        };
        let held = cx.looter.held(goods.subject());
        let mut lots = cx.looter.history_mut().receipts.sell(&goods, held);
        returns.add(goods.subject(), &lots);
        // Goods that differ in their properties become a ware each, at their share of the price.
        let each = Rate::of(price, goods.quantity());
        for part in parts {
            let Some(stock) = self.0.get_mut(&site.key) else {
                break;
            };
            let price = each.rounded_up(part.quantity());
            let ware = Ware {
                shop: site,
                slot: 0,
                currency: shop.currency,
                price,
                full_price: price,
                costs: Vec::new(),
                is_buy_back: true,
                lots: lots.take_cheapest(part.quantity()),
                trace: Traced::default(),
                reward: part,
            };
            stock.add_buy_back(ware, shop.buy_back());
        }
        cx.report(Outcome::Sold {
            shop: Box::new(site),
            goods,
            proceeds: Box::new(proceeds.clone()),
        });
        cx.pay(payment, Source::SoldTo(site.id));
        cx.grant(proceeds, Source::SoldTo(site.id), &Traced::default());
        Ok(())
    }
}

/// The receipts that the buyer of a ware gets for these `costs`, if it could sell the ware again.
fn receipts_for(ware: &Ware, costs: &[Reward], cx: &RuleContext) -> Lots {
    let reward = &ware.reward;
    let is_money = matches!(reward, Reward::Currency { .. });
    if !cx.catalog.keeps_receipts || is_money || !is_held_by_count(cx.looter, reward.subject()) {
        return Lots::default();
    }
    if ware.is_buy_back {
        return ware.lots.clone();
    }
    let worth = |costs| Worth::of(costs, ware.currency, cx.catalog);
    let goods = worth(&ware.costs);
    let count = reward.quantity();
    let purchase = Purchase {
        shop: ware.shop.id,
        buyer: cx.looter.id(),
        currency: goods.is_known.then_some(ware.currency),
        amount: count,
        paid: worth(costs).amount,
        full_price: goods.amount.saturating_add(ware.full_price),
    };
    Lots(vec![Lot { count, purchase }])
}
