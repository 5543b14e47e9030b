//! Any bytes as a run and a profile, in RON or JSON. What reads is loaded, played on and saved again.

#![no_main]

use std::sync::LazyLock;

use bevy::prelude::*;
use reward_plugin::{
    door::{ClaimRoom, Door, TakeDoor},
    gear::{Piece, ReforgeGear},
    gift::Give,
    level::Died,
    looter::Health,
    pickup::DropGoods,
    prelude::*,
    shop::Sell,
};

type Save = (RunSave, ProfileSave);

/// The tables of the two kinds of save in the corpus.
static TABLES: LazyLock<[Tables; 2]> = LazyLock::new(|| {
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures");
    ["v1/tables/game.rewards.ron", "v2/trade.rewards.ron"]
        .map(|root| Tables::from_path(format!("{fixtures}/{root}")).unwrap())
});

fn send(world: &mut World, request: impl for<'a> Event<Trigger<'a>: Default>) {
    world.trigger(request);
    world.flush();
}

/// Some entity with a `C`, or one that does not exist.
fn any<C: Component>(world: &mut World) -> Entity {
    let mut query = world.query_filtered::<Entity, With<C>>();
    query.iter(world).next().unwrap_or(Entity::PLACEHOLDER)
}

fn play(world: &mut World, hero: Entity) {
    let key = |name| RollKey::new(name).and(0);
    let shop = world.spawn((Shop::default(), key("shop"))).id();
    let chest = world.spawn((Chest::default(), key("chest"))).id();
    let monster = world.spawn((Monster::new(3), key("boss"))).id();
    let gear = world.get::<Inventory>(hero).unwrap().gear();
    let piece = gear.pieces().next().map(Piece::id).unwrap_or_default();
    send(world, Defeated::new(monster, hero));
    send(world, OpenChest::new(chest, hero));
    send(world, StockShop::new(shop, hero));
    send(world, ReforgeGear::new(hero, piece));
    send(world, ClaimRoom::new(hero));
    let [ware, pickup, door, offer] = [any::<Ware>, any::<Pickup>, any::<Door>, any::<Offer>];
    let [ware, pickup, door, offer] = [ware, pickup, door, offer].map(|find| find(world));
    send(world, Buy::new(ware, hero));
    send(world, Collect::new(pickup, hero));
    send(world, TakeDoor::new(door, hero));
    send(world, RerollOffer::new(offer));
    send(world, BanishChoice::new(offer, 0));
    send(world, PickChoice::new(offer, 0));
    send(world, Died::new(hero));
}

fn trade(world: &mut World, hero: Entity) {
    let friend = world.spawn(Looter::new("friend")).id();
    let stall = world
        .spawn((Shop::new("stall"), RollKey::new("stall")))
        .id();
    let hoard = world
        .spawn((Chest::new("hoard"), RollKey::new("hoard")))
        .id();
    let [ware, pickup] = [any::<Ware>, any::<Pickup>].map(|find| find(world));
    let pelt = || Reward::item("pelt", 1);
    send(world, OpenChest::new(hoard, hero));
    send(world, Buy::new(ware, hero));
    send(world, Collect::new(pickup, friend));
    send(world, Give::new(friend, hero, pelt()));
    send(world, Sell::new(stall, hero, pelt()));
    send(world, DropGoods::new(hero, pelt()));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let from_ron = ron::de::from_bytes::<Save>(bytes).ok();
    let Some((run, profile)) = from_ron.or_else(|| serde_json::from_slice(bytes).ok()) else {
        return;
    };
    for (tables, go_on) in TABLES.iter().zip([play, trade]) {
        let mut app = App::new();
        let plugin = RewardPlugin::new(tables.clone()).with_seed(7);
        let world = app
            .add_plugins(plugin.with_pickups([RewardKind::Item]))
            .world_mut();
        send(world, LoadSave::new(run.clone(), profile.clone()));
        let hero = world.spawn((Looter::default(), Health::default())).id();
        go_on(world, hero);
        let text = ron::to_string(&RunSave::capture(world)).unwrap();
        ron::from_str::<RunSave>(&text).unwrap();
        send(world, EndRun::new());
        send(world, StartRun::new(2));
    }
});
