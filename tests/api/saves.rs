//! Saving and loading.

mod process;
pub mod tour;

use std::fs;

use bevy::prelude::*;
use reward_plugin::{
    prelude::*,
    save::{SaveError, SaveFolder},
};

use crate::game::Game;

pub type Save = (RunSave, ProfileSave);

fn load(game: &mut Game, (run, profile): Save) {
    game.send(LoadSave::new(run, profile));
}

fn game_at(step: u64) -> Game {
    let mut game = tour::game(7);
    (0..step).for_each(|at| tour::step(&mut game, at));
    game.grants();
    game
}

#[test]
fn chests_shops_doors_offers_and_pity_give_the_same_again_after_a_load() {
    let rounds = tour::ROUND..3 * tour::ROUND;
    let mut game = game_at(rounds.start);
    let save = game.state();
    let first = tour::play(&mut game, rounds.clone());
    load(&mut game, save);
    game.take::<Granted>();
    rounds.for_each(|step| tour::step(&mut game, step));
    let again = game.take::<Granted>();
    assert!(again.iter().map(|it| &it.reward).eq(&first));

    let paid_by = |is: fn(&Source) -> bool| again.iter().any(|it| is(&it.source));
    assert!(
        paid_by(|it| matches!(it, Source::Chest(_))) && paid_by(|it| matches!(it, Source::Shop(_)))
    );
    assert!(
        paid_by(|it| matches!(it, Source::Door(_))) && paid_by(|it| matches!(it, Source::Offer(_)))
    );
    assert!(!game.get::<History>().pity().is_empty());
}

#[test]
fn every_step_of_a_run_comes_back_equal_through_ron_and_json() {
    let mut game = tour::game(7);
    for step in 0..2 * tour::ROUND {
        tour::step(&mut game, step);
        let save = game.state();
        assert_eq!(
            ron::from_str::<Save>(&ron::to_string(&save).unwrap()).unwrap(),
            save
        );
        assert_eq!(
            serde_json::from_str::<Save>(&serde_json::to_string(&save).unwrap()).unwrap(),
            save
        );
        let value = serde_json::to_value(&save).unwrap();
        assert_eq!(serde_json::from_value::<Save>(value).unwrap(), save);
    }
}

#[test]
fn a_kill_that_is_saved_between_its_report_and_its_settlement_is_paid_once() {
    let goblin = || (Monster::new(3), RollKey::new("goblin"));
    let mut first = Game::dungeon();
    first.report_kill(goblin());
    let save = first.state();
    assert_eq!(first.get::<Experience>().total(), 0);
    first.update();

    for spawns_first in [true, false] {
        let mut game = Game::dungeon();
        if !spawns_first {
            let hero = game.hero;
            game.world().despawn(hero);
        }
        load(&mut game, save.clone());
        game.update();
        if !spawns_first {
            game.hero = game.spawn(Looter::default());
        }
        // The game's own save still has the goblin standing.
        game.kill(goblin());
        assert_eq!(game.get::<Experience>().total(), 3);
        assert_eq!(game.gold(), first.gold());
        assert_eq!(game.refusals(), [Refusal::AlreadyPaid]);
    }
}

#[test]
fn a_load_brings_back_the_entities_of_offers_wares_pickups_and_opened_chests() {
    let mut first = game_at(9);
    let site = |game: &mut Game| {
        let shop = game.spawn((Shop::default(), RollKey::new("shop").and(0)));
        (
            shop,
            game.spawn((Chest::default(), RollKey::new("chest").and(0))),
        )
    };
    let shown = |game: &mut Game, (shop, chest): (Entity, Entity)| {
        let wares: Vec<_> = game.wares(shop).into_iter().map(|(_, ware)| ware).collect();
        let pickups = game.world().query::<&Pickup>().iter(game.world()).count();
        (
            wares,
            pickups,
            game.world().entity(chest).contains::<Opened>(),
            game.offer().1,
        )
    };
    let save = first.state();
    let sites = site(&mut first);
    let expected = shown(&mut first, sites);
    assert!(expected.0.len() == 3 && expected.1 > 0 && expected.2);

    let mut game = tour::game(99);
    let before = site(&mut game);
    load(&mut game, save);
    let after = site(&mut game);
    assert_eq!(shown(&mut game, before), expected);
    assert_eq!(shown(&mut game, after), expected);
}

#[test]
fn an_old_save_of_a_run_that_was_banked_banks_nothing_more() {
    let mut game = Game::dungeon();
    game.give(Reward::currency("keystone", 2));
    let (run, _) = game.state();
    for _ in 0..2 {
        game.send(LoadSave::run(run.clone()));
        game.send(EndRun::new());
        let account = game.resource::<Profile>().account("looter").unwrap();
        assert_eq!(account.currencies().get("keystone"), 2);
    }
}

#[test]
fn a_save_that_is_cut_off_anywhere_says_so_and_stays_as_it_is() {
    let directory = tempfile::tempdir().unwrap();
    let folder = SaveFolder::new(directory.path());
    folder
        .write("slot", &game_at(tour::ROUND + 6).state())
        .unwrap();
    let whole = fs::read(folder.path("slot")).unwrap();
    let in_a_character = whole.iter().position(|byte| !byte.is_ascii()).unwrap() + 1;
    for length in (0..whole.len()).step_by(307).chain([in_a_character]) {
        fs::write(folder.path("slot"), &whole[..length]).unwrap();
        let error = folder.read::<Save>("slot").unwrap_err().to_string();
        assert!(
            error.contains("slot.ron:") && error.contains("cut off"),
            "{length}: {error}"
        );
        assert_eq!(fs::read(folder.path("slot")).unwrap(), whole[..length]);
    }
}

#[test]
fn a_newer_save_is_told_as_such_whatever_else_has_changed() {
    let directory = tempfile::tempdir().unwrap();
    let folder = SaveFolder::new(directory.path());
    let text = "(version: 2, run: Moved(1), profile: [])";
    fs::write(folder.path("slot"), text).unwrap();
    let json = r#"{"version": 2, "run": 1, "profile": []}"#;
    for error in [
        folder.read::<RunSave>("slot").unwrap_err().to_string(),
        folder.read::<ProfileSave>("slot").unwrap_err().to_string(),
        serde_json::from_str::<RunSave>(json)
            .unwrap_err()
            .to_string(),
    ] {
        assert!(error.contains("version 2, newer than"), "{error}");
    }
    assert_eq!(fs::read_to_string(folder.path("slot")).unwrap(), text);
}

#[test]
fn a_damaged_save_on_one_line_is_not_called_cut_off() {
    let directory = tempfile::tempdir().unwrap();
    let folder = SaveFolder::new(directory.path());
    fs::write(
        folder.path("slot"),
        "(version: 1, profile: (runs_started: many))",
    )
    .unwrap();
    let error = folder.read::<ProfileSave>("slot").unwrap_err().to_string();
    assert!(
        error.contains("slot.ron:1:") && !error.contains("cut off"),
        "{error}"
    );
}

#[test]
fn a_folder_is_made_when_needed_and_a_refusal_names_the_file() {
    let directory = tempfile::tempdir().unwrap();
    let folder = SaveFolder::new(directory.path().join("my game/saves"));
    assert_eq!(folder.read::<u32>("slot").unwrap(), None);
    folder.write("slot", &5).unwrap();
    assert_eq!(folder.read("slot").unwrap(), Some(5));

    let error = SaveFolder::new(folder.path("slot"))
        .write("other", &6)
        .unwrap_err();
    assert!(matches!(error, SaveError::Io { .. }) && error.to_string().contains("other.ron"));
    (0..2).for_each(|_| folder.remove("slot").unwrap());
    assert_eq!(folder.read::<u32>("slot").unwrap(), None);
}
