//! Rewards that lie on the ground.

use bevy::prelude::*;
use reward_plugin::prelude::*;

use crate::{
    game::{Game, tables},
    sample::text,
};

fn dropped() -> (Game, Entity) {
    let mut game = Game::new(
        RewardPlugin::default()
            .with_seed(7)
            .with_pickups([RewardKind::Exp]),
    );
    game.watch::<PickupDropped>();
    game.kill((Monster::new(3), Transform::from_xyz(4.0, 5.0, 6.0)));
    game.end_fight();
    let pickup = game.take::<PickupDropped>()[0].pickup;
    (game, pickup)
}

#[test]
fn a_chosen_kind_lies_where_the_monster_was_and_is_paid_once_when_collected() {
    let (mut game, pickup) = dropped();
    assert_eq!(
        game.grants().iter().map(Reward::kind).collect::<Vec<_>>(),
        [RewardKind::Currency]
    );
    assert_eq!(
        game.world().get::<Transform>(pickup).unwrap().translation,
        Vec3::new(4.0, 5.0, 6.0)
    );
    game.send(Collect::new(pickup, game.hero));
    game.send(Collect::new(pickup, game.hero));
    assert_eq!(text(&game.grants()), ["3 exp", "+2 max_hp", "heal 0"]);
    assert_eq!(game.refusals(), [Refusal::AlreadyPaid]);
}

#[test]
fn a_pickup_that_the_game_despawns_is_forgotten() {
    let (mut game, pickup) = dropped();
    assert_eq!(game.resource::<Run>().pickups().count(), 1);
    game.world().despawn(pickup);
    game.update();
    assert_eq!(game.resource::<Run>().pickups().count(), 0);
}

#[test]
fn the_runs_end_sweeps_the_ground() {
    let (mut game, pickup) = dropped();
    game.send(EndRun::new());
    assert!(game.world().get_entity(pickup).is_err());
}

#[test]
fn a_pickup_despawned_just_before_a_save_does_not_come_back_with_it() {
    let (mut game, pickup) = dropped();
    game.world().despawn(pickup);
    let (run, profile) = game.state();
    game.send(LoadSave::new(run, profile));
    game.update();
    let world = game.world();
    assert_eq!(world.query::<&Pickup>().iter(world).count(), 0);
}

#[test]
fn one_id_of_a_kind_can_fall_alone_and_is_granted_as_from_its_kill() {
    let tables = tables(r#"loot: {"rat": All([Currency("gold", 2), Currency("gems", 3)])}"#);
    let mut game = Game::new(RewardPlugin::new(tables).with_pickups([Subject::currency("gold")]));
    game.watch::<PickupDropped>();
    game.kill(Monster::new(1).with_loot("rat"));
    assert_eq!(text(&game.grants()), ["3 gems"]);
    let pickup = game.take::<PickupDropped>()[0].pickup;
    game.send(Collect::new(pickup, game.hero));
    let [gold] = &game.take::<Granted>()[..] else {
        panic!("one grant was expected")
    };
    assert_eq!(
        (&gold.reward, gold.source),
        (&Reward::currency("gold", 2), Source::Kill)
    );
}
