//! The things that a game has many of.

use bevy::prelude::*;
use reward_plugin::{
    gear::{Piece, SellGear},
    prelude::*,
    tables::TableSource,
};

use crate::game::{Game, TABLES};

pub struct Pile {
    pub name: &'static str,
    pub n: usize,
    /// Makes so many.
    pub build: fn(&mut Game, usize),
    /// Makes so many, and then does with each what a game would.
    pub work: fn(&mut Game, usize),
}

pub const PILES: &[Pile] = &[
    Pile {
        name: "looters",
        n: 100,
        build: spawn_looters,
        work: |game, n| {
            spawn_looters(game, n);
            let looters = game.all::<Looter>();
            let monster = game.spawn(Monster::new(1));
            game.send(Defeated::new(monster, game.hero).shared_with(looters.clone()));
            for looter in looters.into_iter().filter(|it| *it != game.hero) {
                game.world.despawn(looter);
            }
            spawn_looters(game, n);
            game.send(EndRun::new());
            game.send(StartRun::new(2));
        },
    },
    Pile {
        name: "pickups",
        n: 1_000,
        build: drop_pickups,
        work: |game, n| {
            drop_pickups(game, n);
            for (at, pickup) in game.all::<Pickup>().into_iter().enumerate() {
                match at % 2 {
                    0 => game.send(Collect::new(pickup, game.hero)),
                    _ => _ = game.world.despawn(pickup),
                }
            }
        },
    },
    Pile {
        name: "gear",
        n: 1_000,
        build: grant_gear,
        work: |game, n| {
            grant_gear(game, n);
            // Between runs, each sale is banked at once.
            game.send(EndRun::new());
            let gear = game.world.get::<Inventory>(game.hero).unwrap().gear();
            for piece in gear.pieces().map(Piece::id).collect::<Vec<_>>() {
                game.send(SellGear::new(game.hero, piece));
            }
        },
    },
    Pile {
        name: "modifiers",
        n: 500,
        build: grant_modifiers,
        work: grant_modifiers,
    },
    Pile {
        name: "offers",
        n: 1_000,
        build: open_offers,
        work: |game, n| {
            open_offers(game, n);
            (0..n).for_each(|_| game.send(PickChoice::new(game.offer(), 0)));
        },
    },
    Pile {
        name: "requests",
        n: 1_000,
        build: queue_requests,
        work: queue_requests,
    },
    Pile {
        name: "wares",
        n: 100,
        build: stock_wares,
        work: |game, n| {
            stock_wares(game, n);
            game.send(StockShop::new(game.shop, game.hero));
            for ware in game.all::<Ware>() {
                game.send(Buy::new(ware, game.hero));
            }
        },
    },
    Pile {
        name: "entities",
        n: 500,
        build: spawn_places,
        work: |game, n| {
            spawn_places(game, n);
            // Requests in a save name no entity, so a load has to find each by its key.
            game.send(SwitchTables::new(TableSource::Broken(
                Tables::from_ron("").unwrap_err(),
            )));
            for service in game.all::<Service>() {
                game.send(UseService::new(service, game.hero));
            }
            let load = LoadSave::run(RunSave::capture(&game.world));
            game.send(SwitchTables::new(TABLES.clone()));
            game.send(load);
        },
    },
];

fn spawn_looters(game: &mut Game, n: usize) {
    (0..n).for_each(|_| _ = game.spawn(Looter::default()));
}

fn many(n: usize) -> Vars {
    Vars::new().with("n", n as i64)
}

fn drop_pickups(game: &mut Game, n: usize) {
    let monster = game.spawn((Monster::new(1).with_loot("pelts"), many(n)));
    game.send(Defeated::new(monster, game.hero));
    game.settle();
}

fn grant_gear(game: &mut Game, n: usize) {
    game.send(
        RollTable::new("rings")
            .with_vars(many(n))
            .granted_to(game.hero),
    );
}

/// Each has its own source, so none merge. Health follows half of them.
fn grant_modifiers(game: &mut Game, n: usize) {
    for (source, stat) in (0..n).zip(["max_hp", "attack"].into_iter().cycle()) {
        game.send(Grant::new(game.hero, Reward::stat(stat, 1)).because(source.to_string()));
    }
}

fn open_offers(game: &mut Game, n: usize) {
    (0..n).for_each(|_| game.send(OpenOffer::table(game.hero, "cards")));
}

/// Requests, spawns and despawns that all wait for tables, and are then served.
fn queue_requests(game: &mut Game, n: usize) {
    game.send(SwitchTables::new(TableSource::Broken(
        Tables::from_ron("").unwrap_err(),
    )));
    for _ in 0..n {
        let looter = game.spawn(Looter::default());
        let monster = game.spawn(Monster::new(1));
        game.send(Defeated::new(monster, looter));
        game.send(Grant::new(looter, Reward::currency("gold", 1)));
        game.world.despawn(monster);
        game.world.despawn(looter);
    }
    game.send(SwitchTables::new(TABLES.clone()));
    game.settle();
}

fn stock_wares(game: &mut Game, n: usize) {
    game.world.entity_mut(game.shop).insert(many(n));
    game.send(StockShop::new(game.shop, game.hero));
}

fn spawn_places(game: &mut Game, n: usize) {
    for _ in 0..n {
        let monster = game.spawn(Monster::new(1));
        let chest = game.spawn(Chest::default());
        let shop = game.spawn(Shop::default());
        game.spawn(Service::default());
        game.send(Defeated::new(monster, game.hero));
        game.send(OpenChest::new(chest, game.hero));
        game.send(StockShop::new(shop, game.hero));
    }
}
