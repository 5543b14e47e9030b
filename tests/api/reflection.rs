//! Scenes and remote tools serialize components through reflection.

use bevy::{
    prelude::*,
    reflect::{
        GetTypeRegistration, TypeRegistry,
        serde::{ReflectSerializer, TypedReflectSerializer},
    },
};
use reward_plugin::{
    RewardSettings,
    door::Door,
    ledger::Ledger,
    looter::Health,
    prelude::*,
    tables::{RewardAssets, TableStatus},
};

use crate::{game::Game, saves::tour};

pub fn register_public_types(registry: &mut TypeRegistry) {
    // Registering a type registers the types of its fields too, private ones included.
    macro_rules! register {
        ($($type:ty),*) => { $(registry.register::<$type>();)* };
    }
    register! {
        Building, Chest, Curios, CurrentOffer, Door, ExpMult, Experience, GoldMult, Health, History,
        Inventory, Ledger, Looter, Monster, Offer, OfferedTo, Opened, Pickup, Profile, RewardAssets,
        RewardSettings, RewardState, RollKey, Run, Service, Shop, SoldBy, Stats, Stock, StoredChest,
        TableStatus, Tables, TokenPool, UsedUp, Vars, Wallet, Ware,
        reward_plugin::door::Bounty, reward_plugin::gear::PieceId, reward_plugin::looter::Stat,
        reward_plugin::run::Account
    }
}

fn reflected<T: Reflect + GetTypeRegistration>(value: &T) -> String {
    let mut registry = TypeRegistry::new();
    registry.register::<T>();
    // A `BTreeMap` does not register its keys. In a game, `reflect_auto_register` does.
    registry.register::<Id>();
    ron::to_string(&TypedReflectSerializer::new(value, &registry)).unwrap()
}

#[test]
fn components_that_hold_ids_keys_and_offers_serialize_through_reflection() {
    let mut game = Game::dungeon();
    game.give(Reward::currency("gold", 7));
    game.give(Reward::token_offer());
    assert_eq!(reflected(game.get::<Looter>()), r#"(id:"looter")"#);
    assert!(reflected(game.get::<Wallet>()).contains(r#""gold":7"#));
    assert!(reflected(&RollKey::new("cellar")).starts_with("Chosen("));
    let offer = game.offer().0;
    assert!(reflected(game.world().get::<Offer>(offer).unwrap()).contains("choices"));
}

/// The Bevy Remote Protocol answers `world.get_components` and `world.get_resources` with this JSON.
#[test]
fn all_that_the_plugin_puts_in_a_world_can_be_read_as_the_remote_protocol_does() {
    let mut game = tour::game(7);
    tour::play(&mut game, 0..2 * tour::ROUND + 6);
    let registry = game.resource::<AppTypeRegistry>().clone();
    register_public_types(&mut registry.write());
    let registry = registry.read();
    let mut read = Vec::new();
    for (registration, component) in registry.iter_with_data::<ReflectComponent>() {
        let path = registration.type_info().type_path_table();
        let entities = game.app.world().iter_entities();
        let values = entities.filter_map(|entity| component.reflect(entity));
        for value in values.filter(|_| path.path().starts_with("reward_")) {
            let json = serde_json::to_value(ReflectSerializer::new(value, &registry));
            assert!(json.is_ok(), "{}: {json:?}", path.path());
            read.push(path.short_path());
        }
    }
    let wanted =
        "History Inventory Profile Tables Ledger TableStatus Run TokenPool Offer Pickup Door";
    for name in wanted.split(' ') {
        assert!(read.contains(&name), "{name}");
    }
}

#[test]
fn a_reflected_monster_needs_only_its_level() {
    let mut game = Game::dungeon();
    let registry = game.resource::<AppTypeRegistry>().clone();
    register_public_types(&mut registry.write());
    let registry = registry.read();
    let mut monster = bevy::reflect::structs::DynamicStruct::default();
    monster.insert("level", 3_u32);
    let component = registry.get_type_data::<ReflectComponent>(std::any::TypeId::of::<Monster>());
    let mut entity = game.world().spawn_empty();
    component.unwrap().insert(&mut entity, &monster, &registry);
    assert_eq!(entity.get(), Some(&Monster::new(3)));
}

/// `bsn!` builds a component from its template, which for these is the component's default.
#[test]
fn each_component_that_a_game_spawns_has_a_template() {
    fn default_of<C: FromTemplate<Template = C> + Default>() -> C {
        C::default()
    }
    assert_eq!(default_of::<Monster>(), Monster::new(1));
    assert_eq!(default_of::<Service>(), Service::new("service"));
    assert_eq!(default_of::<Building>(), Building::new("building"));
    assert_eq!(
        (default_of::<GoldMult>().0, default_of::<ExpMult>().0),
        (1.0, 1.0)
    );
}
