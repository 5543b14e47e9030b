//! A game's own store, bags that fill up, and every kind of trade.
//!
//! Most tests run once on the plugin's wallet and inventory, and once on a game's own components.

mod bags;
mod costs;
mod data;
mod exchanges;
mod faulty;
mod formulas;
mod ground;
mod kills;
mod props;
mod records;
mod selling;
mod stored;
mod stores;

use std::collections::BTreeMap;

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use reward_plugin::{
    pickup::{Overflowed, Whereabouts},
    prelude::*,
    store::{Catalog, Good, Store},
};

use crate::game::{Game, tables};

/// A game's own gold.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Purse(pub u64);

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

/// A game's own items and custom rewards, with as many slots as the tables' `inventory`.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Bag(pub BTreeMap<Good, u64>);

impl Store for Bag {
    fn owns(good: Good) -> bool {
        !matches!(good, Good::Currency(_))
    }

    fn count(&self, good: Good) -> u64 {
        self.0.get(&good).copied().unwrap_or(0)
    }

    fn fits(&self, good: Good, amount: u64, catalog: &Catalog) -> bool {
        let mut after = self.clone();
        after.add(good, amount, catalog);
        let stack = |good: &Good| catalog.items.get(good.id()).map_or(1, |it| it.stack);
        let slots = after
            .0
            .iter()
            .map(|(it, count)| u128::from(count.div_ceil(stack(it))));
        catalog
            .slots()
            .is_none_or(|most| slots.sum::<u128>() <= most.into())
    }

    fn add(&mut self, good: Good, amount: u64, _: &Catalog) {
        *self.0.entry(good).or_default() += amount;
    }

    fn remove(&mut self, good: Good, amount: u64) {
        *self.0.entry(good).or_default() -= amount;
        self.0.retain(|_, count| *count > 0);
    }
}

pub fn gold(amount: u64) -> Reward {
    Reward::currency("gold", amount)
}

pub fn item(id: &str, count: u64) -> Reward {
    Reward::item(id, count)
}

/// A game whose hero has a [`Purse`] and a [`Bag`].
pub fn with_own_stores(sections: &str) -> Game {
    let plugin = RewardPlugin::new(tables(sections)).with_seed(7);
    let mut game = Game::new(plugin.with_store::<Purse>().with_store::<Bag>());
    let hero = game.hero;
    (game.world().entity_mut(hero)).insert((Purse(0), Bag::default()));
    game.watch::<Overflowed>();
    game
}

pub fn with_built_in_store(sections: &str) -> Game {
    let mut game = Game::with_sections(sections);
    game.watch::<Overflowed>();
    game
}

pub fn on_both_stores(sections: &str, test: impl Fn(&mut Game)) {
    test(&mut with_built_in_store(sections));
    let mut game = with_own_stores(sections);
    test(&mut game);
    assert_eq!(game.gold(), 0, "a second copy of the gold");
    assert_eq!(
        game.get::<Inventory>().iter().count(),
        0,
        "a second copy of items"
    );
}

impl Game {
    /// What the hero holds of gold and of each of these items, as `Rewards` tells it.
    pub fn holds<const N: usize>(&mut self, items: [&'static str; N]) -> (u64, [u64; N]) {
        self.holds_of(self.hero, items)
    }

    pub fn holds_of<const N: usize>(
        &mut self,
        looter: Entity,
        items: [&'static str; N],
    ) -> (u64, [u64; N]) {
        let ask = move |rewards: Rewards| {
            let looter = rewards.of(looter).unwrap();
            let items = items.map(|it| looter.held(Subject::item(it)));
            (looter.held(Subject::currency("gold")), items)
        };
        let told = self.world().run_system_once(ask).unwrap();
        if let Ok((purse, bag)) = self
            .app
            .world()
            .entity(looter)
            .get_components::<(&Purse, &Bag)>()
        {
            let items = items.map(|it| bag.count(Good::Item(it.into())));
            assert_eq!(told, (purse.0, items), "the game's own components");
        }
        told
    }

    /// Another looter, with stores of its own if the hero has them.
    pub fn spawn_friend(&mut self) -> Entity {
        match self.app.world().get::<Purse>(self.hero) {
            Some(_) => self.spawn((Looter::new("friend"), Purse(0), Bag::default())),
            None => self.spawn(Looter::new("friend")),
        }
    }

    /// What lies on the ground, oldest first, after checking that the entities agree with the run.
    pub fn ground(&mut self) -> Vec<(Entity, Reward)> {
        let mut shown = self.all::<Pickup>();
        let world = self.app.world();
        let pickup = |it: &Entity| world.get::<Pickup>(*it).unwrap();
        shown.sort_by_key(|it| pickup(it).number);
        assert!(
            shown
                .iter()
                .map(pickup)
                .eq(world.resource::<Run>().pickups())
        );
        shown
            .iter()
            .map(|it| (*it, pickup(it).reward.clone()))
            .collect()
    }

    pub fn lying(&mut self) -> Vec<Reward> {
        self.ground().into_iter().map(|it| it.1).collect()
    }

    pub fn overflows(&mut self) -> Vec<(Reward, Whereabouts)> {
        let all = self.take::<Overflowed>().into_iter();
        all.map(|it| (it.reward, it.whereabouts)).collect()
    }

    pub fn stocked(&mut self, shop: &str) -> Entity {
        let shop = self.spawn((Shop::new(shop), RollKey::new(shop)));
        self.send(StockShop::new(shop, self.hero));
        shop
    }

    /// Checks that a request and its preview are refused alike, and that nothing changes.
    #[track_caller]
    pub fn refusal_of(&mut self, request: impl RewardRequest) -> Refusal {
        let own = |game: &mut Game| -> Vec<_> {
            let mut stores = game.world().query::<(&Purse, &Bag)>();
            let stores = stores.iter(game.app.world());
            stores
                .map(|(purse, bag)| (purse.clone(), bag.clone()))
                .collect()
        };
        self.refusals();
        let before = (self.state(), own(self));
        let foreseen = request.preview(self.app.world()).unwrap_err();
        self.send(request);
        // A kill is served in the frame's batch.
        self.update();
        assert_eq!(self.refusals(), std::slice::from_ref(&foreseen));
        assert_eq!((self.state(), own(self)), before);
        foreseen
    }
}

/// Checks that a refusal is for want of so many of this item or currency.
#[track_caller]
pub fn assert_lacks(refusal: &Refusal, cost: &Reward, has: u64) {
    let Refusal::CannotAfford {
        subject,
        needed,
        held,
        ..
    } = *refusal
    else {
        panic!("{refusal}");
    };
    assert_eq!(
        (subject, needed as i64, held),
        (cost.subject(), cost.amount(), has)
    );
}

pub const RING: &str = r#"
    gear: (slots: {"ring": ()}, rarities: {"plain": (affixes: 1, sell: 10, reforge: 1)},
        affixes: {"attack": (flat: [1, 2, 3])})"#;
