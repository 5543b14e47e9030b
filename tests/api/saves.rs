//! Saving and loading.

mod process;
pub mod tour;

use std::{fs, thread};

use bevy::prelude::*;
use reward_plugin::{
    prelude::*,
    save::{SaveError, SaveFolder},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::game::{Game, tables};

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
    let corpse = first.spawn(goblin());
    first.send(Defeated::new(corpse, first.hero));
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
    assert_eq!(shown(&mut game, before), expected);
    let after = site(&mut game);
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
    let text = "(version: 3, run: Moved(1), profile: [])";
    fs::write(folder.path("slot"), text).unwrap();
    let json = r#"{"version": 3, "run": 1, "profile": []}"#;
    for error in [
        folder.read::<RunSave>("slot").unwrap_err().to_string(),
        folder.read::<ProfileSave>("slot").unwrap_err().to_string(),
        serde_json::from_str::<RunSave>(json)
            .unwrap_err()
            .to_string(),
    ] {
        assert!(error.contains("version 3, newer than"), "{error}");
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

/// The path of each field in a JSON value, leaving out the maps whose keys are ids or numbers.
fn fields(value: &Value, path: &str, all: &mut Vec<(String, String)>) {
    const MAPS: &str = "wallet stats items numbers flags offers drawn found limits ranks waiting \
        earned picked pity counters paid_uses rolls counts currencies contracts pieces worn \
        accounts keys lying bags claims terms rolls_before_end";
    let is_map = path
        .rsplit('/')
        .take(1)
        .chain(path.contains("/bags/").then_some("bags"));
    let is_map = is_map
        .into_iter()
        .any(|last| MAPS.split(' ').any(|it| it == last));
    match value {
        Value::Object(object) => {
            for (name, inner) in object {
                all.extend((!is_map).then(|| (path.to_owned(), name.clone())));
                fields(inner, &format!("{path}/{name}"), all);
            }
        }
        Value::Array(list) => {
            (0..)
                .zip(list)
                .for_each(|(at, it)| fields(it, &format!("{path}/{at}"), all));
        }
        _ => {}
    }
}

#[test]
fn a_save_in_which_any_fields_name_is_damaged_is_an_error() {
    let save = serde_json::to_value(game_at(5 * tour::ROUND + 6).state()).unwrap();
    let mut all = Vec::new();
    fields(&save, "", &mut all);
    assert!(all.len() > 300 && all.iter().any(|(_, name)| name == "accounts"));
    for (path, name) in all {
        let mut damaged = save.clone();
        let object = damaged.pointer_mut(&path).unwrap().as_object_mut().unwrap();
        let value = object.remove(&name).unwrap();
        object.insert(format!("{name}x"), value);
        assert!(
            serde_json::from_value::<Save>(damaged).is_err(),
            "{path}/{name}"
        );
    }
}

#[test]
fn a_json_save_with_pickups_and_gear_reads_back_inside_a_tagged_or_flattened_value() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Slot {
        Tagged(RunSave),
        Flat {
            #[serde(flatten)]
            run: RunSave,
            name: String,
        },
    }
    let game = game_at(2 * tour::ROUND + 8);
    let run = game.state().0;
    assert!(run.run().pickups().count() > 0 && game.get::<Inventory>().gear().pieces().len() > 0);
    let name = "Ann".into();
    for slot in [Slot::Tagged(run.clone()), Slot::Flat { run, name }] {
        let text = serde_json::to_string(&slot).unwrap();
        assert_eq!(serde_json::from_str::<Slot>(&text).unwrap(), slot);
    }
}

#[test]
fn threads_that_write_to_one_folder_do_not_clear_each_others_drafts() {
    let directory = tempfile::tempdir().unwrap();
    let folder = &SaveFolder::new(directory.path());
    thread::scope(|threads| {
        for name in ["a", "b", "c", "d"] {
            threads.spawn(move || (0..1_000).for_each(|n| folder.write(name, &n).unwrap()));
        }
    });
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 4);
}

#[test]
fn a_limited_entry_keeps_its_count_when_entries_like_it_are_added_or_removed() {
    let entry = |id: &str| format!(r#"(weight: 1, limit: 1, drop: All([Item("{id}"), Nothing]))"#);
    let with = |ids: &[&str]| {
        let entries: Vec<_> = ids.iter().map(|id| entry(id)).collect();
        tables(&format!(
            r#"loot: {{"t": Distinct(9, [{}])}}"#,
            entries.join(",")
        ))
    };
    for through_a_save in [false, true] {
        let mut game = Game::new(RewardPlugin::new(with(&["a"])));
        game.send(RollTable::new("t").granted_to(game.hero));
        game.grants();
        for (ids, new) in [
            (&["b", "a"][..], "b"),
            (&["a", "c", "d", "b"], "c d"),
            (&["b"], ""),
        ] {
            if through_a_save {
                let save = game.state();
                game = Game::new(RewardPlugin::new(with(ids)));
                game.load(&save);
            } else {
                game.send(SwitchTables::new(with(ids)));
            }
            game.send(RollTable::new("t").granted_to(game.hero));
            assert_eq!(crate::sample::text(&game.grants()).join(" "), new);
        }
    }
}
