//! The fixture of a save in the middle of trade, which every release must open.

use bevy::prelude::*;
use reward_plugin::{
    exchange::Exchange, gift::Give, pickup::DropGoods, prelude::*, save::SaveFolder, shop::Sell,
};

use super::{gold, item};
use crate::{
    game::Game,
    saves::{Save, tour::fixture},
};

struct Market {
    game: Game,
    friend: Entity,
    stall: Entity,
    hoard: Entity,
}

impl Market {
    fn new(seed: u64) -> Self {
        let tables = Tables::from_path(fixture("../v2/trade.rewards.ron")).unwrap();
        let mut game = Game::new(RewardPlugin::new(tables).with_seed(seed));
        Self {
            friend: game.spawn_friend(),
            stall: game.spawn((Shop::new("stall"), RollKey::new("stall"))),
            hoard: game.spawn((Chest::new("hoard"), RollKey::new("hoard"))),
            game,
        }
    }

    /// Plays up to the fixture, and serves the requests that wait in it.
    fn trade(&mut self) {
        let (game, friend, stall) = (&mut self.game, self.friend, self.stall);
        let hero = game.hero;
        game.send(StockShop::new(stall, hero));
        game.send(Buy::new(game.wares(stall)[0].0, hero));
        game.send(Sell::new(stall, hero, item("pelt", 1)));
        game.send(DropGoods::new(hero, item("pelt", 1)).at(Vec3::X));
        game.send(OpenChest::new(self.hoard, hero));
        let mut waiting = Some(move |commands: &mut Commands| {
            commands.trigger(Sell::new(stall, hero, item("pelt", 1)));
            commands.trigger(Exchange::new(hero).pay(gold(2)).roll("wish").times(3));
            commands.trigger(Give::new(hero, friend, item("ore", 10)));
            commands.trigger(DropGoods::new(hero, item("ore", 4)));
        });
        (game.app).add_observer(move |_: On<Spent>, mut commands: Commands| {
            waiting.take().into_iter().for_each(|it| it(&mut commands));
        });
        game.send(Spend::new(hero, gold(1)));
        assert_eq!(game.refusals(), []);
    }

    /// Empties the chest, buys back, and sells what was dropped, which its receipt caps.
    fn play_on(&mut self) -> Vec<Reward> {
        let (game, stall) = (&mut self.game, self.stall);
        let hero = game.hero;
        game.grants();
        game.send(OpenChest::new(self.hoard, hero));
        game.send(Buy::new(game.wares(stall).last().unwrap().0, hero));
        let pelt = game.ground()[0].0;
        game.send(Collect::new(pelt, self.friend));
        game.send(Sell::new(stall, self.friend, item("pelt", 1)));
        assert_eq!(game.refusals(), []);
        game.grants()
    }
}

#[test]
fn the_version_2_save_of_trade_plays_on_as_it_would_have() {
    let mut unbroken = Market::new(7);
    unbroken.trade();
    let expected = unbroken.play_on();
    let pelt = item("pelt", 1);
    assert_eq!(expected, [item("ore", 14), pelt.clone(), pelt, gold(3)]);

    let folder = SaveFolder::new(fixture("../v2"));
    let save: Save = folder.read("trade").unwrap().unwrap();
    let mut loaded = Market::new(99);
    loaded.game.load(&save);
    assert_eq!(loaded.play_on(), expected);
    assert_eq!(loaded.game.state(), unbroken.game.state());
}
