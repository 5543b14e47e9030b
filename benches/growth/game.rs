//! A headless game in which no request may be refused.

use std::{
    sync::LazyLock,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use reward_plugin::{looter::Health, prelude::*};

use crate::round::ROUNDS;

pub static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let achievement = |number| format!(r#""{number}": (gives: Currency("gold", 1)),"#);
    let achievements: String = (0..ROUNDS).map(achievement).collect();
    let section = format!("achievements: {{{achievements}}}");
    let text = include_str!("game.rewards.ron").replace("achievements: {}", &section);
    Tables::from_ron(&text).unwrap()
});

pub struct Game {
    pub world: World,
    pub hero: Entity,
    /// The shop that the pile `wares` stocks.
    pub shop: Entity,
}

impl Game {
    pub fn new() -> Self {
        let plugin = RewardPlugin::new(TABLES.clone()).with_seed(7);
        let mut app = App::new();
        app.add_plugins(plugin.with_pickups([Subject::item("pelt")]))
            .add_observer(|refused: On<Refused>| panic!("{:?}", *refused));
        let mut world = std::mem::take(app.world_mut());
        let wallet = Wallet::default()
            .with("gold", 1 << 40)
            .with("rerolls", 1 << 40);
        let hero = world
            .spawn((Looter::new("hero"), Health::default(), wallet))
            .id();
        let shop = world.spawn(Shop::default()).id();
        let mut game = Self { world, hero, shop };
        game.settle();
        game
    }

    pub fn send(&mut self, request: impl for<'a> Event<Trigger<'a>: Default>) {
        self.world.trigger(request);
        self.world.flush();
    }

    /// Serves the requests that wait, without the rest of a frame.
    pub fn settle(&mut self) {
        self.send(SetVars::new(Vars::new()));
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world.spawn(bundle).id()
    }

    pub fn all<C: Component>(&mut self) -> Vec<Entity> {
        let mut query = self.world.query_filtered::<Entity, With<C>>();
        query.iter(&self.world).collect()
    }

    pub fn offer(&self) -> Entity {
        **self.world.get::<CurrentOffer>(self.hero).unwrap()
    }

    pub fn time(&mut self, work: impl FnOnce(&mut Self)) -> Duration {
        let start = Instant::now();
        work(self);
        start.elapsed()
    }
}
