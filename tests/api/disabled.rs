//! Entities that are disabled, as in a pool or between two screens.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use reward_plugin::prelude::*;

use crate::{
    game::{Game, PLAIN, plain, rat, tables},
    runs::banked,
};

#[test]
fn a_pooled_monster_pays_in_each_life_that_begins_while_it_is_disabled() {
    let mut game = plain();
    let pooled = game.spawn((rat(), Disabled));
    for _ in 0..3 {
        let mut entity = game.world().entity_mut(pooled);
        entity.insert(rat()).remove::<Disabled>();
        game.defeat(pooled);
        game.world().entity_mut(pooled).insert(Disabled);
    }
    assert_eq!(game.gold(), 30);
}

#[test]
fn a_monster_that_is_disabled_just_before_its_report_pays() {
    let mut game = plain();
    let pooled = game.spawn((rat(), Disabled));
    game.defeat(pooled);
    assert_eq!(game.gold(), 10);
}

#[test]
fn monsters_and_chests_that_are_spawned_disabled_pay_as_any_others() {
    let play = |disabled: bool| {
        let mut game = plain();
        for _ in 0..3 {
            let [monster, chest] = [(); 2].map(|()| game.spawn(()));
            for entity in [monster, chest].into_iter().filter(|_| disabled) {
                game.world().entity_mut(entity).insert(Disabled);
            }
            let wide = Monster::new(1).with_loot("wide");
            let world = game.world();
            world.entity_mut(monster).insert(wide).remove::<Disabled>();
            (world.entity_mut(chest).insert(Chest::new("wide"))).remove::<Disabled>();
            game.defeat(monster);
            game.send(OpenChest::new(chest, game.hero));
        }
        game.grants()
    };
    assert_eq!(play(true).len(), 6);
    assert_eq!(play(true), play(false));
}

fn disabled_hero() -> Game {
    let mut game = plain();
    game.give(Reward::currency("gold", 9));
    game.give(Reward::currency("gems", 5));
    let hero = game.hero;
    game.world().entity_mut(hero).insert(Disabled);
    game
}

#[test]
fn a_disabled_hero_is_paid_banked_and_reset() {
    let mut game = disabled_hero();
    game.give(Reward::currency("gems", 1));
    game.send(EndRun::new());
    assert_eq!((banked(&game, "gems"), game.gold()), (6, 0));
}

#[test]
fn a_hero_that_is_despawned_while_disabled_keeps_its_holdings() {
    let mut game = disabled_hero();
    game.despawn_hero();
    game.hero = game.spawn(Looter::default());
    assert_eq!(game.gold(), 9);
}

#[test]
fn a_dead_boss_that_is_disabled_stays_dead_across_a_save() {
    let boss = || (rat(), RollKey::new("boss"));
    let mut game = plain();
    let first = game.spawn(boss());
    game.defeat(first);
    game.world().entity_mut(first).insert(Disabled);

    let mut later = plain();
    later.load(&game.state());
    later.kill(boss());
    assert_eq!(later.refusals(), [Refusal::AlreadyPaid]);
}

#[test]
fn a_load_reaches_disabled_chests_and_a_disabled_pickup_can_be_discarded() {
    let mut game = plain();
    let chest = game.spawn(Chest::default());
    let unopened = game.state();
    game.send(OpenChest::new(chest, game.hero));
    game.world().entity_mut(chest).insert(Disabled);
    game.load(&unopened);
    assert!(!game.world().entity(chest).contains::<Opened>());

    game.kill(Monster::new(1).with_loot("hoarder"));
    let pickup = game.all::<Pickup>()[0];
    game.world().entity_mut(pickup).insert(Disabled);
    game.world().despawn(pickup);
    game.update();
    assert_eq!(game.resource::<Run>().pickups().count(), 0);
}

#[test]
fn a_disabling_component_of_the_games_own_hides_nothing_either() {
    #[derive(Component)]
    struct Asleep;

    let mut app = App::new();
    app.world_mut().register_disabling_component::<Asleep>();
    app.add_plugins(RewardPlugin::new(tables(PLAIN)));
    let mut game = Game::of(app);
    let hero = game.hero;
    game.world().entity_mut(hero).insert(Asleep);
    game.kill((Monster::new(1).with_loot("hoarder"), Asleep));
    game.send(EndRun::new());
    assert_eq!(banked(&game, "gems"), 10);
    assert!(
        game.all::<Looter>().is_empty(),
        "the game's queries are filtered"
    );
}
