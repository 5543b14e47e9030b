//! One round of play, which makes every request whose answer does not grow with the state.

use std::{any::type_name, collections::BTreeMap, time::Duration};

use bevy::prelude::*;
use reward_plugin::{
    contract::{ReleaseContract, SignContract},
    depth::EnterFloor,
    door::{ClaimRoom, Door, ForfeitRoom, RerollDoor, ShowDoors, TakeDoor},
    exchange::Exchange,
    gear::{DiscardGear, EquipGear, ReforgeGear, SellGear, UnequipGear},
    gift::Give,
    level::Died,
    milestone::{AddCount, ReachCount},
    pickup::DropGoods,
    prelude::*,
    quest::BeginDay,
    shop::Sell,
};

use crate::game::Game;

pub const ROUNDS: u32 = 61;

/// How long each request took, by its name.
#[derive(Default)]
pub struct Times(BTreeMap<&'static str, Vec<Duration>>);

impl Times {
    pub fn medians(self) -> impl Iterator<Item = (&'static str, Duration)> {
        self.0.into_iter().map(|(name, mut times)| {
            times.sort();
            (name, times[times.len() / 2])
        })
    }
}

struct Round<'a> {
    game: &'a mut Game,
    times: &'a mut Times,
}

impl Round<'_> {
    fn time(&mut self, name: &'static str, work: impl FnOnce(&mut Game)) {
        let time = self.game.time(|game| {
            work(game);
            game.settle();
        });
        self.times.0.entry(name).or_default().push(time);
    }

    fn send<E: for<'a> Event<Trigger<'a>: Default>>(&mut self, request: E) {
        let name = type_name::<E>().rsplit("::").next().unwrap();
        self.time(name, |game| game.send(request));
    }

    fn fight(&mut self, hero: Entity) {
        let monster = self.game.spawn(Monster::new(1).with_loot("pelts"));
        self.send(FightBegan::new(hero));
        self.send(Defeated::new(monster, hero));
        self.send(FightEnded::new(hero));
        let dropped = self.game.world.resource::<Messages<PickupDropped>>();
        let pickup = dropped
            .iter_current_update_messages()
            .last()
            .unwrap()
            .pickup;
        self.send(Collect::new(pickup, hero));
        self.send(Died::new(hero));
    }

    fn places(&mut self, hero: Entity) {
        let chest = self.game.spawn(Chest::default());
        let stall = self.game.spawn(Shop::default());
        let service = self.game.spawn(Service::default());
        self.send(FillChest::new(chest, hero));
        self.send(OpenChest::new(chest, hero));
        self.send(StockShop::new(stall, hero));
        self.send(RestockShop::new(stall, hero));
        self.send(UseService::new(service, hero));
        let stock = |shop| self.game.world.get::<Stock>(shop);
        let stock = stock(self.game.shop).or(stock(stall)).unwrap();
        let ware = stock[stock.len() / 2];
        let shop = self.game.world.get::<SoldBy>(ware).unwrap().0;
        self.send(Buy::new(ware, hero));
        self.send(Sell::new(shop, hero, Reward::item("bread", 1)));
    }

    fn trades(&mut self, hero: Entity) {
        let coin = || Reward::currency("gold", 1);
        let other = self.game.spawn(Looter::default());
        self.game.settle();
        self.send(Exchange::new(hero).pay(coin()).roll("chest"));
        self.send(Give::new(hero, other, coin()));
        self.send(DropGoods::new(hero, coin()));
    }

    fn offers(&mut self, hero: Entity) {
        (0..2).for_each(|_| self.send(OpenOffer::table(hero, "cards")));
        self.send(RerollOffer::new(self.game.offer()));
        // Banishing lasts, so it is timed for a looter of its own.
        let other = self.game.spawn(Looter::default());
        self.game.send(OpenOffer::table(other, "cards"));
        let offer = **self.game.world.get::<CurrentOffer>(other).unwrap();
        self.send(BanishChoice::new(offer, 0));
        self.send(PickChoice::new(self.game.offer(), 0));
        self.send(SkipOffer::new(self.game.offer()));
        self.time("spawn and despawn", |game| {
            let looter = game.spawn(Looter::default());
            game.world.despawn(looter);
        });
    }

    fn doors(&mut self, hero: Entity) {
        for claims in [true, false] {
            self.send(ShowDoors::new(hero, "cave", ["fight"]));
            let door = self.game.all::<Door>()[0];
            self.send(RerollDoor::new(door, hero));
            self.send(TakeDoor::new(door, hero));
            match claims {
                true => self.send(ClaimRoom::new(hero)),
                false => self.send(ForfeitRoom::new(hero)),
            }
        }
    }

    fn gear(&mut self, hero: Entity) {
        let [sold, discarded] = [(); 2].map(|()| {
            self.send(RollTable::new("rings").granted_to(hero));
            let gear = self.game.world.get::<Inventory>(hero).unwrap().gear();
            gear.pieces().next_back().unwrap().id()
        });
        self.send(EquipGear::new(hero, sold));
        self.send(ReforgeGear::new(hero, sold));
        self.send(UnequipGear::new(hero, sold));
        self.send(SellGear::new(hero, sold));
        self.send(DiscardGear::new(hero, discarded));
    }
}

pub fn play(game: &mut Game, number: u32, times: &mut Times) {
    let hero = game.hero;
    let mut round = Round { game, times };
    round.fight(hero);
    round.places(hero);
    round.trades(hero);
    round.offers(hero);
    round.doors(hero);
    round.gear(hero);
    round.send(Grant::new(hero, Reward::item("bread", 1)));
    round.send(Spend::new(hero, Reward::item("bread", 1)));
    round.send(SetVars::var("day", number.into()));
    round.send(EnterFloor::new(hero, 1));
    round.send(ClearFloor::new(hero, 1 + number));
    round.send(Achieve::new(hero, number.to_string()));
    round.send(AddCount::new(hero, "wave", 1));
    round.send(ReachCount::new(hero, "wave", 2 * u64::from(number)));
    round.send(BeginDay::new(hero, number.into()));
    round.send(SignContract::new(hero, "fury"));
    round.send(ReleaseContract::new(hero, "fury"));
}
