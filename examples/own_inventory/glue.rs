//! All that joins the game's purse and bag to the plugin.

use reward_plugin::{
    prelude::*,
    store::{Catalog, Good, Store},
};

use crate::bag::{Bag, Bulk, Purse};

pub fn plugin() -> RewardPlugin {
    RewardPlugin::from_ron(include_str!("game.rewards.ron"))
        .with_store::<Purse>()
        .with_store::<Bag>()
        .with_data::<Bulk>(RewardKind::Item)
}

impl Store for Purse {
    fn owns(good: Good) -> bool {
        good == Good::Currency("gold".into())
    }
    fn count(&self, _: Good) -> u64 {
        self.0
    }
    fn add(&mut self, _: Good, amount: u64, _: &Catalog) {
        self.0 += amount;
    }
    fn remove(&mut self, _: Good, amount: u64) {
        self.0 -= amount;
    }
}

impl Store for Bag {
    fn owns(good: Good) -> bool {
        matches!(good, Good::Item(_))
    }
    fn count(&self, good: Good) -> u64 {
        self.count_of(good.id().as_str()) as u64
    }
    fn fits(&self, good: Good, amount: u64, catalog: &Catalog) -> bool {
        put_all(&mut self.clone(), good, amount, catalog)
    }
    fn add(&mut self, good: Good, amount: u64, catalog: &Catalog) {
        put_all(self, good, amount, catalog);
    }
    fn remove(&mut self, good: Good, amount: u64) {
        (0..amount).for_each(|_| self.take_out(good.id().as_str()));
    }
}

fn put_all(bag: &mut Bag, good: Good, amount: u64, catalog: &Catalog) -> bool {
    let bulk = catalog.data::<Bulk>(good);
    bulk.is_some_and(|bulk| (0..amount).all(|_| bag.put(good.id().as_str(), *bulk)))
}
