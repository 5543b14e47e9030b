//! Any bytes as a run and a profile, or as a player, in RON or JSON. What reads is loaded, played on and saved again.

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
    player::{LoadPlayer, PlayerSave, UnloadPlayer},
    prelude::*,
    sharing::{Bid, LootSharing, PlaceBid},
    shop::Sell,
    trade::{ConfirmTrade, Trade},
};
use serde::de::DeserializeOwned;

type Save = (RunSave, ProfileSave);

/// The tables of the three kinds of save in the corpus.
static TABLES: LazyLock<[Tables; 3]> = LazyLock::new(|| {
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures");
    [
        "v1/tables/game.rewards.ron",
        "v2/trade.rewards.ron",
        "v2/party.rewards.ron",
    ]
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

fn share(world: &mut World, hero: Entity) {
    let party = ["Ada", "Bram", "Cleo"].map(|name| world.spawn(Looter::new(name)).id());
    let ogre = world.spawn(Monster::new(1).with_loot("ogre")).id();
    send(world, Defeated::new(ogre, hero).shared_with(party));
    for member in party {
        let [pickup, offer] = [any::<Pickup>, any::<Offer>].map(|find| find(world));
        send(world, PlaceBid::new(pickup, member, Bid::Need));
        send(world, PickChoice::new(offer, 0));
        if let Some(trade) = world.get::<Trade>(member) {
            send(world, ConfirmTrade::new(member, trade));
        }
    }
    world.despawn(party[1]);
    send(world, UnloadPlayer::new("Ada"));
}

fn read<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let from_ron = ron::de::from_bytes(bytes).ok();
    from_ron.or_else(|| serde_json::from_slice(bytes).ok())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let save = read::<Save>(bytes);
    let player = read::<PlayerSave>(bytes);
    if save.is_none() && player.is_none() {
        return;
    }
    for (tables, go_on) in TABLES.iter().zip([play, trade, share]) {
        let mut app = App::new();
        let plugin = RewardPlugin::new(tables.clone())
            .with_seed(7)
            .with_sharing(LootSharing::RoundRobin);
        let world = app
            .add_plugins(plugin.with_pickups([RewardKind::Item]))
            .world_mut();
        if let Some((run, profile)) = save.clone() {
            send(world, LoadSave::new(run, profile));
        }
        if let Some(player) = player.clone() {
            send(world, LoadPlayer::new(player));
        }
        let hero = world.spawn((Looter::default(), Health::default())).id();
        go_on(world, hero);
        let text = ron::to_string(&RunSave::capture(world)).unwrap();
        ron::from_str::<RunSave>(&text).unwrap();
        send(world, EndRun::new());
        send(world, StartRun::new(2));
    }
});
