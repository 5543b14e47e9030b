//! Scenes, which Bevy writes into a world one component at a time.

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use bevy_world_serialization::{DynamicWorld, DynamicWorldBuilder, serde::WorldDeserializer};
use reward_plugin::{looter::Health, prelude::*};
use serde::de::DeserializeSeed;

use crate::{
    game::{Game, plain, rat},
    reflection::register_public_types,
    runs::banked,
    saves::tour,
};

pub fn registry(world: &World) -> AppTypeRegistry {
    let registry = world.resource::<AppTypeRegistry>().clone();
    register_public_types(&mut registry.write());
    registry.write().register::<Name>();
    registry
}

/// A scene of one entity, from a world without the plugin.
pub fn prefab(registry: &AppTypeRegistry, bundle: impl Bundle) -> DynamicWorld {
    let mut world = World::new();
    world.spawn(bundle);
    DynamicWorld::from_world_with(&world, &registry.read())
}

/// A scene of an entity that is in a running game.
fn extract(game: &Game, entity: Entity) -> DynamicWorld {
    let registry = registry(game.app.world());
    let registry = registry.read();
    let builder = DynamicWorldBuilder::from_world(game.app.world(), &registry);
    builder.extract_entity(entity).build()
}

/// The whole world as a scene, by way of its text. Bevy's own resources are left out.
pub fn whole_world(world: &World) -> DynamicWorld {
    let registry = registry(world);
    let registry = registry.read();
    let mut scene = DynamicWorld::from_world_with(world, &registry);
    (scene.resources).retain(|it| it.reflect_type_path().starts_with("reward_"));
    scene.entities.retain(|it| !it.components.is_empty());
    let text = scene.serialize(&registry).unwrap();
    let reader = WorldDeserializer {
        type_registry: &registry,
        load_from_path: &mut NoAssets,
    };
    let mut text = ron::Deserializer::from_str(&text).unwrap();
    reader.deserialize(&mut text).unwrap()
}

struct NoAssets;

impl bevy::asset::LoadFromPath for NoAssets {
    fn load_from_path_erased(
        &mut self,
        _: std::any::TypeId,
        path: bevy::asset::AssetPath<'static>,
    ) -> UntypedHandle {
        panic!("the scene names the asset {path}")
    }
}

/// Writes a scene, and returns the entity that its first one became. Each call turns the order of
/// the components round, so that two calls try both.
pub fn write(world: &mut World, scene: &mut DynamicWorld) -> Entity {
    let mut map = EntityHashMap::default();
    scene.write_to_world(world, &mut map).unwrap();
    scene.resources.reverse();
    for entity in &mut scene.entities {
        entity.components.reverse();
    }
    map[&scene.entities[0].entity]
}

fn without_hero(mut game: Game) -> Game {
    registry(game.app.world());
    game.despawn_hero();
    game
}

#[test]
fn a_prefab_hero_after_a_load_has_what_the_save_holds() {
    let mut game = plain();
    let hero = (
        Looter::default(),
        Health::new(30),
        Wallet::default().with("gold", 20),
    );
    let mut scenes = [
        prefab(&registry(game.app.world()), hero),
        extract(&game, game.hero),
    ];
    game.give(Reward::currency("gold", 500));
    for scene in &mut scenes {
        for _ in 0..2 {
            let mut later = without_hero(plain());
            later.load(&game.state());
            later.hero = write(later.world(), scene);
            assert_eq!(later.state(), game.state());
        }
    }
}

#[test]
fn a_prefab_hero_starts_as_one_from_a_bundle_does() {
    let start = || {
        let sections = r#"currencies: {"gold": (start: 3), "gems": (kept: true)},
            items: {"wand": (stats: {"attack": 2})}, levels: (costs: [5, 5, 5])"#;
        let mut game = Game::with_sections(sections);
        game.give(Reward::currency("gems", 5));
        game.send(StartRun::new(2));
        without_hero(game)
    };
    let hero = || {
        (
            (Looter::default(), Health::new(30), Experience::at_level(2)),
            (
                Wallet::default().with("gold", 20),
                Inventory::default().with("wand", 1),
            ),
            (
                Stats::default().with_base("attack", 4),
                Vars::new().with("map", 2),
            ),
        )
    };
    let mut bundled = start();
    bundled.hero = bundled.spawn(hero());
    assert_eq!((bundled.gold(), bundled.stat("attack")), (23, 6));
    let mut scene = prefab(&registry(bundled.app.world()), hero());
    for _ in 0..2 {
        let mut game = start();
        game.hero = write(game.world(), &mut scene);
        assert_eq!(game.state(), bundled.state());
    }
}

#[test]
fn prefab_chests_and_monsters_each_pay_their_own_roll() {
    let mut game = plain();
    let wide = || Monster::new(1).with_loot("wide");
    let originals = (game.spawn(Chest::new("wide")), game.spawn(wide()));
    let registry = registry(game.app.world());
    for (mut chest, mut monster) in [
        (
            prefab(&registry, Chest::new("wide")),
            prefab(&registry, wide()),
        ),
        (extract(&game, originals.0), extract(&game, originals.1)),
    ] {
        for _ in 0..3 {
            let chest = write(game.world(), &mut chest);
            let monster = write(game.world(), &mut monster);
            game.send(OpenChest::new(chest, game.hero));
            game.defeat(monster);
        }
    }
    let mut sums: Vec<_> = game.grants().iter().map(Reward::amount).collect();
    sums.sort_unstable();
    sums.dedup();
    assert_eq!((sums.len(), game.refusals()), (12, vec![]));
}

#[test]
fn a_prefab_with_the_key_of_a_dead_boss_or_an_opened_chest_finds_its_state() {
    let mut game = plain();
    let boss = game.spawn((rat(), RollKey::new("boss")));
    let chest = game.spawn((Chest::default(), RollKey::new("cellar")));
    let mut scenes = [boss, chest].map(|entity| extract(&game, entity));
    game.defeat(boss);
    game.send(OpenChest::new(chest, game.hero));
    for _ in 0..2 {
        let mut later = plain();
        registry(later.app.world());
        later.load(&game.state());
        let [boss, chest] = scenes.each_mut().map(|it| write(later.world(), it));
        later.defeat(boss);
        assert_eq!(later.refusals(), [Refusal::AlreadyPaid]);
        assert!(later.world().entity(chest).contains::<Opened>());
    }
}

#[test]
fn a_scenes_copy_of_a_hero_that_is_still_there_has_none_of_its_gains() {
    let mut game = plain();
    game.give(Reward::currency("gems", 5));
    let mut scene = extract(&game, game.hero);
    for _ in 0..2 {
        let copy = write(game.world(), &mut scene);
        assert_eq!(game.world().get::<Wallet>(copy).unwrap().get("gems"), 0);
    }
}

/// A game in its second run, with a dead monster, a pickup, a stocked shop and an open offer.
fn in_mid_run() -> Game {
    let mut game = plain();
    game.give(Reward::currency("gems", 5));
    game.send(StartRun::new(2));
    game.send(Spend::new(game.hero, Reward::currency("gems", 4)));
    let monster = game.spawn(Monster::new(1).with_loot("hoarder"));
    game.defeat(monster);
    let shop = game.spawn(Shop::default());
    game.send(StockShop::new(shop, game.hero));
    game.give(Reward::offer("cards"));
    game
}

#[test]
fn a_world_that_is_written_to_a_scene_and_back_goes_on_as_it_was_with_or_without_a_save() {
    let game = in_mid_run();
    let save = game.state();
    let mut scene = whole_world(game.app.world());
    for loads in [[false, false], [true, false], [false, true]].repeat(2) {
        let mut later = without_hero(plain());
        loads[0].then(|| later.load(&save));
        write(later.world(), &mut scene);
        loads[1].then(|| later.load(&save));
        later.update();
        assert_eq!(later.state(), save, "{loads:?}");
        let shown = [
            later.all::<Pickup>(),
            later.all::<Offer>(),
            later.all::<Ware>(),
        ];
        assert_eq!(shown.map(|it| it.len()), [1, 1, 3]);
        assert_eq!(later.all::<Name>().len(), 5);

        later.hero = later.all::<Looter>()[0];
        let monster = later.all::<Monster>()[0];
        later.defeat(monster);
        assert_eq!(later.refusals(), [Refusal::AlreadyPaid]);
        later.send(EndRun::new());
        assert_eq!(banked(&later, "gems"), 11);
    }
}

#[test]
fn a_scene_takes_the_same_game_back_to_where_it_was_written() {
    let mut game = in_mid_run();
    let save = game.state();
    let mut scene = whole_world(game.app.world());
    for _ in 0..2 {
        game.hero = game.all::<Looter>()[0];
        let pickup = game.all::<Pickup>()[0];
        game.send(Collect::new(pickup, game.hero));
        game.despawn_hero();
        for entity in game.all::<RollKey>() {
            game.world().despawn(entity);
        }
        write(game.world(), &mut scene);
        game.update();
        assert_eq!(game.state(), save);
    }
}

#[test]
fn gear_quests_doors_and_tokens_come_back_from_a_scene() {
    let mut game = tour::game(7);
    tour::play(&mut game, 0..2 * tour::ROUND + 6);
    let mut later = without_hero(tour::game(99));
    write(later.world(), &mut whole_world(game.app.world()));
    later.update();
    assert_eq!(later.state(), game.state());
}
