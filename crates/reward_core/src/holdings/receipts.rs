//! What a looter paid for the things that it bought, so that selling them back gains nothing.
//!
//! A price depends on sales, on gear that can be taken off again and on flags, so no rule about the
//! moment of selling could tell what was paid. Receipts are kept only if some shop `buys`.

use std::collections::BTreeMap;

#[cfg(feature = "bevy")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize};
use serde::{Deserialize, Serialize};

use crate::words::{id::Id, key::as_pairs, reward::Reward, secret, subject::Subject};

/// What a ware cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Purchase {
    /// The kind of shop.
    pub(crate) shop: Id,
    pub(crate) buyer: Id,
    /// What both prices are in. It is `None` for barter, where only their ratio means anything.
    pub(crate) currency: Option<Id>,
    /// How many the ware held.
    pub(crate) amount: u64,
    pub(crate) paid: u64,
    /// What it would have cost without any sale or discount.
    pub(crate) full_price: u64,
}

/// Some units that were all bought at one price.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lot {
    pub(crate) count: u64,
    pub(crate) purchase: Purchase,
}

/// The lots of one thing, cheapest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Lots(pub(crate) Vec<Lot>);

impl Lots {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn count(&self) -> u64 {
        (self.0.iter()).fold(0, |sum, lot| sum.saturating_add(lot.count))
    }

    fn add(&mut self, lot: Lot) {
        if let Some(same) = self.0.iter_mut().find(|it| it.purchase == lot.purchase) {
            same.count = same.count.saturating_add(lot.count);
            return;
        }
        let scaled = |a: Purchase, b: Purchase| u128::from(a.paid) * u128::from(b.amount);
        let is_cheaper =
            |it: &Lot| scaled(it.purchase, lot.purchase) <= scaled(lot.purchase, it.purchase);
        self.0.insert(self.0.partition_point(is_cheaper), lot);
    }

    /// Takes out the cheapest `count` units, or as many as there are.
    pub(crate) fn take_cheapest(&mut self, mut count: u64) -> Self {
        let mut taken = Vec::new();
        self.0.retain_mut(|lot| {
            let part = count.min(lot.count);
            taken.extend((part > 0).then_some(Lot {
                count: part,
                ..*lot
            }));
            count -= part;
            lot.count -= part;
            lot.count > 0
        });
        Self(taken)
    }

    /// Takes out those among `count` units that have a receipt, if `held` units are sold from the
    /// best price down: first those that were found, and then the dearest.
    pub(crate) fn take_sold(&mut self, count: u64, held: u64) -> Self {
        let bought = self.count();
        let found = held.saturating_sub(bought);
        let staying = self.take_cheapest(bought.saturating_sub(count.saturating_sub(found)));
        std::mem::replace(self, staying)
    }
}

/// A subject or, for gear, one piece by its seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Article(Subject, #[serde(serialize_with = "secret::serialize")] u64);

impl Article {
    fn of(reward: &Reward) -> Self {
        Self(reward.subject(), reward.piece().map_or(0, |it| it.0.seed))
    }
}

/// One looter's receipts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(bevy_reflect::Reflect),
    reflect(opaque, Clone, Debug, PartialEq),
    reflect(Serialize, Deserialize)
)]
#[serde(transparent)]
pub(crate) struct Receipts {
    #[serde(with = "as_pairs")]
    lots: BTreeMap<Article, Lots>,
}

impl Receipts {
    pub(crate) fn is_empty(&self) -> bool {
        self.lots.is_empty()
    }

    /// Those of a reward's subject or, for gear, of its piece.
    pub(crate) fn of(&self, reward: &Reward) -> Lots {
        let lots = self.lots.get(&Article::of(reward));
        lots.cloned().unwrap_or_default()
    }

    pub(crate) fn add(&mut self, reward: &Reward, lots: Lots) {
        self.edit(reward, |all| {
            lots.0.into_iter().for_each(|lot| all.add(lot));
        });
    }

    /// Takes out those of a reward that is used up or handed over.
    pub(crate) fn take(&mut self, reward: &Reward) -> Lots {
        self.edit(reward, |all| all.take_cheapest(reward.quantity()))
    }

    /// Takes out those of a reward that is sold by a looter with `held` of it.
    pub(crate) fn sell(&mut self, reward: &Reward, held: u64) -> Lots {
        self.edit(reward, |all| all.take_sold(reward.quantity(), held))
    }

    /// For a new run: keeps only the receipts of the subjects that `is_held`.
    pub(crate) fn retain(&mut self, is_held: impl Fn(Subject) -> bool) {
        self.lots.retain(|article, _| is_held(article.0));
    }

    fn edit<T>(&mut self, reward: &Reward, change: impl FnOnce(&mut Lots) -> T) -> T {
        let article = Article::of(reward);
        let mut lots = self.lots.remove(&article).unwrap_or_default();
        let result = change(&mut lots);
        self.lots
            .extend((!lots.is_empty()).then_some((article, lots)));
        result
    }
}

/// For each buyer and subject: how many were bought and then sold, by whichever looter. Buying as
/// many again counts for no quest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Returns(#[serde(with = "as_pairs")] BTreeMap<(Id, Subject), u64>);

impl Returns {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn add(&mut self, subject: Subject, sold: &Lots) {
        for lot in &sold.0 {
            let count = self.0.entry((lot.purchase.buyer, subject)).or_default();
            *count = count.saturating_add(lot.count);
        }
    }

    /// Strikes off those that newly `bought` lots replace, and returns how many that are.
    pub(crate) fn replace(&mut self, subject: Subject, bought: &Lots) -> u64 {
        let replaced = bought.0.iter().map(|lot| {
            let key = (lot.purchase.buyer, subject);
            let returned = self.0.remove(&key).unwrap_or(0);
            (self.0).extend((returned > lot.count).then(|| (key, returned - lot.count)));
            returned.min(lot.count)
        });
        replaced.fold(0, u64::saturating_add)
    }
}
