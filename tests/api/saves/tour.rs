//! A fixed tour of every rule over the version 1 tables. The golden digest of `replay.rs` rests on
//! it, so it must stay as it is.

use std::path::PathBuf;

use bevy::prelude::*;
use reward_plugin::{
    contract::SignContract,
    depth::EnterFloor,
    door::{ClaimRoom, Door, ShowDoors, TakeDoor},
    gear::{EquipGear, Piece, ReforgeGear},
    milestone::AddCount,
    prelude::*,
    quest::BeginDay,
};

use crate::game::Game;

/// The steps of one round. Each round visits a new chest and a new shop.
pub const ROUND: u64 = 16;

pub fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "fixtures", "v1", name]
        .iter()
        .collect()
}

pub fn tables() -> Tables {
    Tables::from_path(fixture("tables/game.rewards.ron")).unwrap()
}

pub fn game(seed: u64) -> Game {
    Game::new(
        RewardPlugin::new(tables())
            .with_seed(seed)
            .with_pickups([RewardKind::Item]),
    )
}

/// The entity with the lowest number among those with this component.
fn first<C: Component>(game: &mut Game, number: fn(&C) -> u64) -> Entity {
    let mut query = game.world().query::<(Entity, &C)>();
    let first = query.iter(game.world()).min_by_key(|(_, it)| number(it));
    first.map_or(Entity::PLACEHOLDER, |(entity, _)| entity)
}

/// Takes one step. It finds all that it needs again, so a load may come before any step.
pub fn step(game: &mut Game, step: u64) {
    let hero = game.hero;
    let round = step / ROUND;
    let key = |name| RollKey::new(name).and(round);
    let shop = game.spawn((Shop::default(), key("shop")));
    let chest = game.spawn((Chest::default(), key("chest")));
    let smith = game.spawn((Service::new("smith"), RollKey::new("smith")));
    let piece = game
        .get::<Inventory>()
        .gear()
        .pieces()
        .last()
        .map(Piece::id);
    match step % ROUND {
        0 => {
            game.send(SetVars::var("floor", 1 + round as i64 % 4));
            game.send(BeginDay::new(hero, round / 2));
            game.send(EnterFloor::new(hero, 1 + round as u32));
        }
        1 => game.send(FillChest::new(chest, hero)),
        2 => game.send(StockShop::new(shop, hero)),
        3 => game.send(ShowDoors::new(hero, "cave", ["fight", "marked", "boss"])),
        4 => game.send(RollTable::new("offers").granted_to(hero)),
        // These wait in the queue.
        5 => {
            game.report_kill((Monster::new(2).of_kind("mule"), key("mule")));
            game.report_kill((
                Monster::new(3).of_kind("boss"),
                StoredChest::default(),
                key("boss"),
            ));
        }
        6 => game.send(FightEnded::new(hero)),
        7 => game.send(OpenChest::new(chest, hero)),
        8 => {
            let ware = first(game, |ware: &Ware| ware.slot as u64);
            game.send(Buy::new(ware, hero));
        }
        9 => {
            let offer = first(game, Offer::number);
            game.send(RerollOffer::new(offer));
        }
        10 => {
            for _ in 0..4 {
                let offer = first(game, Offer::number);
                game.send(PickChoice::new(offer, 0));
            }
        }
        11 => {
            let mut doors = game.world().query::<(Entity, &Door)>();
            let door = doors
                .iter(game.world())
                .find(|(_, door)| door.number % 3 == round % 3);
            let door = door.map_or(Entity::PLACEHOLDER, |(entity, _)| entity);
            game.send(TakeDoor::new(door, hero));
        }
        12 => (0..2).for_each(|_| game.send(ClaimRoom::new(hero))),
        13 => {
            let pickup = first(game, |pickup: &Pickup| pickup.number);
            game.send(Collect::new(pickup, hero));
            game.send(UseService::new(smith, hero));
        }
        14 => {
            for piece in piece.iter().copied() {
                game.send(EquipGear::new(hero, piece));
                game.send(ReforgeGear::new(hero, piece));
            }
            game.send(SignContract::new(hero, "pact"));
            game.send(AddCount::new(hero, "wave", 2));
        }
        _ if round % 4 == 3 => game.send(StartRun::new(round)),
        _ => {
            game.send(Achieve::new(hero, "first"));
            game.send(ClearFloor::new(hero, 1 + round as u32));
        }
    }
    for site in [shop, chest, smith] {
        game.world().despawn(site);
    }
}

/// Takes these steps, and tells all that they were paid.
pub fn play(game: &mut Game, steps: std::ops::Range<u64>) -> Vec<Reward> {
    steps.for_each(|at| step(game, at));
    game.update();
    game.grants()
}
