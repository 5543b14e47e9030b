//! A save that an observer takes agrees with what the game has been told.

use bevy::prelude::*;
use reward_plugin::{looter::Health, prelude::*, tables::TableSource};

use crate::{
    game::{Game, plain},
    runs::banked,
    saves::Save,
};

/// The game's own count of its `Custom` swords.
#[derive(Resource, Default)]
struct Swords(i64);

#[derive(Resource)]
struct Autosave(Save, i64);

fn counting_swords() -> Game {
    let mut game = plain();
    game.app.init_resource::<Swords>();
    game.app
        .add_observer(|granted: On<Granted>, mut swords: ResMut<Swords>| {
            swords.0 += i64::from(granted.reward == Reward::custom("sword", 1));
        });
    game
}

/// Has the game save itself in the `nth` event of this type, from 0.
fn autosave_in<E: Event>(game: &mut Game, nth: usize) {
    let mut seen = 0..;
    game.app
        .add_observer(move |_: On<E>, mut commands: Commands| {
            if seen.next() == Some(nth) {
                commands.queue(|world: &mut World| {
                    let save = (RunSave::capture(world), ProfileSave::capture(world));
                    world.insert_resource(Autosave(save, world.resource::<Swords>().0));
                });
            }
        });
}

/// A new game that goes on from the autosave of this one.
fn resumed(game: &Game, spawns_first: bool) -> Game {
    let Autosave(save, swords) = game.resource();
    let mut later = counting_swords();
    later.world().insert_resource(Swords(*swords));
    if !spawns_first {
        later.despawn_hero();
    }
    later.load(save);
    if !spawns_first {
        later.update();
        later.hero = later.spawn(Looter::default());
    }
    later.update();
    later
}

#[test]
fn a_save_in_any_outcome_of_many_kills_leads_to_each_reward_once() {
    type Arm = fn(&mut Game, usize);
    let arms: [Arm; 2] = [autosave_in::<KillSettled>, autosave_in::<Granted>];
    for (arm, nth) in arms
        .into_iter()
        .flat_map(|arm| [0, 1, 49].map(|nth| (arm, nth)))
    {
        let mut game = counting_swords();
        arm(&mut game, nth);
        (0..50).for_each(|_| game.report_kill(Monster::new(1).with_loot("knight")));
        game.update();
        for spawns_first in [true, false] {
            let later = resumed(&game, spawns_first);
            assert_eq!((later.gold(), later.resource::<Swords>().0), (500, 50));
        }
    }
}

#[test]
fn outcomes_from_a_save_follow_its_save_loaded_and_come_as_messages_too() {
    let mut game = counting_swords();
    autosave_in::<KillSettled>(&mut game, 0);
    game.kill(Monster::new(1).with_loot("knight"));
    let mut later = counting_swords();
    (later.app).add_observer(|_: On<SaveLoaded>, mut swords: ResMut<Swords>| swords.0 = 100);
    later.load(&game.resource::<Autosave>().0);
    assert_eq!(later.resource::<Swords>().0, 101);
    assert_eq!(later.resource::<Messages<Granted>>().len(), 2);
}

#[test]
fn a_pickup_and_an_offer_that_were_not_told_yet_come_once() {
    let mut game = counting_swords();
    autosave_in::<KillSettled>(&mut game, 0);
    game.kill(Monster::new(1).with_loot("hoarder"));
    assert_eq!(resumed(&game, true).all::<Pickup>().len(), 1);

    let mut game = counting_swords();
    autosave_in::<Granted>(&mut game, 0);
    game.give(Reward::offer("cards"));
    let mut later = counting_swords();
    later.watch::<OfferOpened>();
    later.load(&game.resource::<Autosave>().0);
    assert_eq!(
        (
            later.take::<OfferOpened>().len(),
            later.all::<Offer>().len()
        ),
        (1, 1)
    );
}

#[test]
fn a_save_behind_a_waiting_end_load_or_spawn_goes_on_as_the_game_did() {
    type Act = fn(&mut Commands, Entity, Save);
    let acts: [Act; 2] = [
        |commands, hero, _| {
            commands.trigger(Grant::new(hero, Reward::currency("gems", 2)));
            commands.trigger(EndRun::new());
            commands.entity(hero).despawn();
            commands.spawn((
                Looter::default(),
                Health::default(),
                Wallet::default().with("gold", 7),
            ));
        },
        |commands, _, (run, profile)| commands.trigger(LoadSave::new(run, profile)),
    ];
    for act in acts {
        let mut game = counting_swords();
        game.give(Reward::currency("gold", 3));
        let earlier = game.state();
        game.give(Reward::currency("gems", 5));
        let hero = game.hero;
        game.in_observer(move |commands| {
            act(commands, hero, earlier);
            commands.queue(|world: &mut World| {
                let save = (RunSave::capture(world), ProfileSave::capture(world));
                world.insert_resource(Autosave(save, 0));
            });
        });
        game.update();
        let later = resumed(&game, true);
        assert_eq!(later.state(), game.state());
        assert_eq!(banked(&later, "gems"), banked(&game, "gems"));
    }
}

#[test]
fn a_save_says_version_2_only_if_it_holds_what_version_1_would_drop() {
    let version = |save: &RunSave| serde_json::to_value(save).unwrap()["version"].as_u64();
    let mut game = counting_swords();
    autosave_in::<KillSettled>(&mut game, 0);
    game.kill(Monster::new(1).with_loot("knight"));
    assert_eq!(version(&game.resource::<Autosave>().0.0), Some(2));
    assert_eq!(version(&game.state().0), Some(1));
}

#[test]
fn a_looter_that_is_spawned_in_steps_keeps_its_gold_through_a_load_that_waited_in_the_save() {
    let mut game = plain();
    game.give(Reward::currency("gold", 7));
    let (run, profile) = game.state();
    let hero = game.hero;
    game.in_observer(move |commands| {
        commands.trigger(Grant::new(hero, Reward::currency("gold", 1)));
        commands.trigger(LoadSave::new(run, profile));
        commands.queue(|world: &mut World| {
            let save = (RunSave::capture(world), ProfileSave::capture(world));
            world.insert_resource(Autosave(save, 0));
        });
    });
    let mut later = plain();
    later.despawn_hero();
    later.load(&game.resource::<Autosave>().0);
    let mut hero = later.world().spawn(Looter::default());
    later.hero = hero.insert(Wallet::default()).id();
    later.update();
    assert_eq!(later.gold(), 7);
}

#[test]
fn an_end_that_waited_in_a_save_waits_for_its_looters_to_be_spawned() {
    let mut game = plain();
    game.send(SetVars::var("rank", 3).for_looter(game.hero));
    game.send(SwitchTables::new(TableSource::Broken(
        Tables::from_ron("(").unwrap_err(),
    )));
    game.send(EndRun::new());
    let mut later = plain();
    later.despawn_hero();
    later.load(&game.state());
    later.hero = later.spawn(Looter::default());
    later.update();
    assert!(later.resource::<Run>().is_over());
    assert_eq!(later.get::<Vars>().get("rank"), Some(3));
}

#[test]
fn a_pickup_that_was_collected_before_its_looter_could_be_told_does_not_show_again() {
    let mut game = counting_swords();
    autosave_in::<KillSettled>(&mut game, 0);
    game.kill(Monster::new(1).with_loot("hoarder"));

    let mut later = counting_swords();
    later.despawn_hero();
    let friend = later.spawn(Looter::new("friend"));
    later.load(&game.resource::<Autosave>().0);
    later.update();
    let pickup = later.all::<Pickup>()[0];
    later.send(Collect::new(pickup, friend));
    later.spawn(Looter::default());
    later.update();
    assert_eq!(later.all::<Pickup>(), []);
}
