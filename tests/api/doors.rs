//! Doors as entities. The modules test the rules under them.

mod rooms;
mod steering;
mod tables;
mod walker;

use bevy::prelude::*;
use reward_plugin::{door::*, prelude::*};

use crate::game::Game;

fn gauntlet(seed: u64) -> Game {
    Game::new(RewardPlugin::new(Preset::Gauntlet).with_seed(seed))
}

/// Every door entity, from left to right.
fn doors(game: &mut Game) -> Vec<(Entity, Door)> {
    let world = game.world();
    let mut query = world.query::<(Entity, &Door)>();
    let mut doors: Vec<_> = query
        .iter(world)
        .map(|(entity, door)| (entity, door.clone()))
        .collect();
    doors.sort_by_key(|(_, door)| door.number);
    doors
}

fn show(game: &mut Game, rooms: &[&str]) -> Vec<(Entity, Door)> {
    game.send(ShowDoors::new(
        game.hero,
        "catacombs",
        rooms.iter().copied(),
    ));
    doors(game)
}

#[test]
fn doors_are_entities_from_left_to_right_until_one_is_taken() {
    let mut game = gauntlet(7);
    game.watch::<DoorsShown>();
    game.watch::<DoorTaken>();
    let shown = show(&mut game, &["combat", "boss", "shop"]);
    let rooms: Vec<_> = shown.iter().map(|(_, door)| door.room).collect();
    assert_eq!(rooms, ["combat", "boss", "shop"]);
    assert_eq!(
        game.take::<DoorsShown>()[0].doors,
        [shown[0].0, shown[1].0, shown[2].0]
    );

    game.send(TakeDoor::new(shown[1].0, game.hero));
    assert_eq!(game.take::<DoorTaken>()[0].door, shown[1].1);
    assert_eq!((doors(&mut game), game.grants()), (vec![], vec![]));
    game.send(ClaimRoom::new(game.hero));
    let granted = game.take::<Granted>().remove(0);
    assert_eq!(
        (granted.reward, granted.source),
        (Reward::currency("ichor", 1), Source::Door("ichor".into()))
    );
}

#[test]
fn a_door_taken_twice_in_one_frame_counts_once() {
    let mut game = gauntlet(7);
    let door = show(&mut game, &["rest", "shop"])[0].0;
    let hero = game.hero;
    game.world().commands().trigger(TakeDoor::new(door, hero));
    game.world().commands().trigger(TakeDoor::new(door, hero));
    game.update();
    assert_eq!(game.refusals(), [Refusal::DoorClosed]);
    assert_eq!(game.resource::<Run>().route().tally(), Tally::new(0, 1));
}

#[test]
fn a_reroll_changes_its_entity_and_is_refused_when_fixed_or_unpaid() {
    let mut game = gauntlet(7);
    game.watch::<DoorRerolled>();
    let before = show(&mut game, &["combat", "shop"]);
    game.send(RerollDoor::new(before[1].0, game.hero));
    assert_eq!(game.refusals(), [Refusal::DoorFixed]);

    game.send(RerollDoor::new(before[0].0, game.hero));
    let after = doors(&mut game);
    assert_eq!(
        after[0],
        (before[0].0, game.take::<DoorRerolled>().remove(0).door)
    );
    assert_ne!(
        (after[0].1.reward, &after[0].1.patrons),
        (before[0].1.reward, &before[0].1.patrons)
    );
    assert_eq!(game.take::<Spent>()[0].cost, Reward::currency("rerolls", 1));

    let state = game.state();
    game.send(RerollDoor::new(before[0].0, game.hero));
    assert!(matches!(
        game.refusals()[..],
        [Refusal::CannotAfford { .. }]
    ));
    assert_eq!(game.state(), state);
}

#[test]
fn a_despawned_door_comes_back_the_same_and_a_new_run_has_none() {
    let mut game = gauntlet(7);
    let before = show(&mut game, &["combat", "combat"]);
    game.world().despawn(before[0].0);
    let after = show(&mut game, &["combat", "combat"]);
    assert_eq!((&after[0].1, &after[1]), (&before[0].1, &before[1]));
    game.send(StartRun::new(8));
    assert_eq!(doors(&mut game), []);
}

#[test]
fn a_trial_names_the_god_who_was_spurned() {
    let (mut game, (entity, door)) = (0..)
        .map(|seed| {
            let mut game = gauntlet(seed);
            let door = show(&mut game, &["marked"]).remove(0);
            (game, door)
        })
        .find(|(_, (_, door))| door.patrons.len() == 2)
        .unwrap();
    game.watch::<RoomClaimed>();
    game.send(TakeDoor::new(entity, game.hero));
    game.send(ClaimRoom::new(game.hero).from_patron(door.patrons[1]));
    assert_eq!(game.take::<RoomClaimed>()[0].spurned, [door.patrons[0]]);
    assert_eq!(game.grants(), [Reward::offer(door.patrons[1])]);
}

#[test]
fn tables_without_doors_refuse_by_the_sections_name() {
    let mut game = Game::dungeon();
    assert_eq!(show(&mut game, &["combat"]), []);
    assert_eq!(game.refusals(), [Refusal::MissingSection("doors")]);
}

#[test]
fn saving_at_any_door_and_loading_shows_the_same_doors_and_pays_the_same() {
    let reload = |game: &Game| {
        let (run, profile) = game.state();
        let run = serde_json::from_str(&serde_json::to_string(&run).unwrap()).unwrap();
        let profile = ron::from_str(&ron::to_string(&profile).unwrap()).unwrap();
        let mut loaded = gauntlet(99);
        loaded.send(LoadSave::new(run, profile));
        loaded
    };
    let faces = |game: &mut Game| {
        doors(game)
            .into_iter()
            .map(|(_, door)| door)
            .collect::<Vec<_>>()
    };
    let forks: [&[&str]; 4] = [
        &["combat", "combat"],
        &["marked", "combat", "challenge"],
        &["combat"],
        &["mini_boss", "boss"],
    ];
    let [mut straight, mut stopping] = [7, 7].map(gauntlet);
    for room in 0..40 {
        for step in 0..4 {
            for game in [&mut straight, &mut stopping] {
                let hero = game.hero;
                let last = doors(game).pop().map(|it| it.0);
                match step {
                    0 => _ = show(game, forks[room % 4]),
                    1 => game.send(RerollDoor::new(last.unwrap(), hero)),
                    2 => game.send(TakeDoor::new(last.unwrap(), hero)),
                    _ => (0..2).for_each(|_| game.send(ClaimRoom::new(hero))),
                }
            }
            stopping = reload(&stopping);
            assert_eq!(faces(&mut stopping), faces(&mut straight));
        }
    }
    assert_eq!(straight.resource::<Run>().route().tally().rooms, 40);
    assert_eq!(stopping.resource::<Run>(), straight.resource::<Run>());
}

#[test]
fn a_damaged_save_cannot_make_a_room_pay_without_end() {
    let mut game = gauntlet(7);
    let door = show(&mut game, &["boss"])[0].0;
    game.send(TakeDoor::new(door, game.hero));
    let save = ron::to_string(&game.state().0).unwrap();
    let damaged = save.replace("times:1", "times:50000");
    game.send(LoadSave::run(ron::from_str(&damaged).unwrap()));
    game.send(ClaimRoom::new(game.hero));
    assert_eq!(game.grants().len(), 100);
}
