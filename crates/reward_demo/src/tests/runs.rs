use std::fs;

use bevy::prelude::*;
use reward_plugin::prelude::*;

use super::{game, start};
use crate::{
    menu::Menu,
    mode::Mode,
    report::Report,
    run::{Finish, Outcome, Playthrough},
    save::{SaveNow, Saves},
    tables::SwitchMode,
};

/// Several times the length of the longest run.
const PATIENCE: usize = 5_000;

fn play(app: &mut App, frames: usize) -> Option<Report> {
    (0..frames).find_map(|_| {
        app.update();
        Report::of(app.world())
    })
}

fn whole_run(seed: u64) -> Report {
    let mut app = game(&["--headless", "--seed", &seed.to_string()]);
    play(&mut app, PATIENCE).unwrap_or_else(|| panic!("the bot stuck on seed {seed}"))
}

pub fn winning_seed() -> String {
    (0..20)
        .find(|&seed| whole_run(seed).outcome == Outcome::Victory)
        .unwrap()
        .to_string()
}

#[test]
fn a_seed_gives_the_same_run_every_time() {
    assert_eq!(whole_run(7), whole_run(7));
    assert_ne!(whole_run(7).digest, whole_run(8).digest);
}

#[test]
fn the_bot_ends_every_run_and_wins_12_to_32_of_40() {
    let wins = super::wins(&[], 40);
    assert!((12..=32).contains(&wins), "{wins} wins");
}

#[test]
fn a_run_that_is_saved_and_continued_again_and_again_equals_one_that_never_stopped() {
    let seed = winning_seed();
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path().to_str().unwrap();
    let mut app = game(&["--headless", "--save-dir", dir, "--seed", &seed]);
    for stops in 0..PATIENCE {
        if let Some(report) = play(&mut app, 11) {
            assert!(stops > 20);
            assert_eq!(report, whole_run(seed.parse().unwrap()));
            return;
        }
        app.world_mut().trigger(SaveNow);
        app.world_mut().flush();
        app = game(&["--headless", "--save-dir", dir, "--continue"]);
    }
    panic!("the run never ended");
}

#[test]
fn a_victory_reaches_the_next_run_through_the_profile() {
    let folder = tempfile::tempdir().unwrap();
    let args = [
        "--headless",
        "--save-dir",
        folder.path().to_str().unwrap(),
        "--seed",
        &winning_seed(),
    ];
    let mut won = game(&args);
    play(&mut won, PATIENCE).unwrap();
    let keystones = won
        .world()
        .resource::<crate::run::Ended>()
        .0
        .holdings
        .wallet
        .get("keystone");
    assert!(keystones > 0);
    let mut next = game(&args);
    start(&mut next);
    assert!(
        next.world()
            .resource::<Profile>()
            .has_achievement("DRAGON1")
    );
    let world = next.world_mut();
    assert_eq!(
        world
            .query::<&Wallet>()
            .single(world)
            .unwrap()
            .get("keystone"),
        keystones
    );
}

#[test]
fn a_cut_off_save_is_an_error_and_stays_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path().to_str().unwrap();
    let mut app = game(&["--headless", "--save-dir", dir, "--seed", "7"]);
    play(&mut app, 30);
    app.world_mut().trigger(SaveNow);
    app.world_mut().flush();
    let path = folder.path().join("dungeon.ron");
    let mut bytes = fs::read(&path).unwrap();
    bytes.truncate(bytes.len() / 2);
    fs::write(&path, &bytes).unwrap();

    let mut app = game(&["--headless", "--save-dir", dir, "--continue"]);
    assert!(app.run().is_error());
    assert_eq!(fs::read(&path).unwrap(), bytes);
}

#[test]
fn a_seed_on_the_command_line_asks_before_it_replaces_a_saved_run() {
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path().to_str().unwrap();
    super::send(
        &mut super::unplayed(&["--save-dir", dir, "--seed", "7"]),
        SaveNow,
    );
    let mut app = game(&["--save-dir", dir, "--seed", "8"]);
    (0..10).for_each(|_| app.update());
    assert_eq!(
        *app.world().resource::<Menu>(),
        Menu::ConfirmNewRun { seed: Some(8) }
    );
    assert!(!app.world().contains_resource::<Playthrough>());

    let mut app = game(&["--save-dir", dir, "--mode", "abyss"]);
    (0..10).for_each(|_| app.update());
    let saves = app.world().resource::<Saves>();
    assert!(saves.is_waiting_in(Mode::Dungeon) && !saves.is_waiting_in(Mode::Gauntlet));
}

#[test]
fn a_change_of_mode_saves_the_old_one_and_leaves_the_new_ones_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path().to_str().unwrap();
    let args = ["--save-dir", dir, "--mode", "gauntlet", "--seed", "7"];
    super::send(&mut super::unplayed(&args), SaveNow);
    let saved = |mode: &str| fs::read_to_string(folder.path().join(mode).with_extension("ron"));
    let before = saved("gauntlet").unwrap();

    let mut app = game(&["--save-dir", dir]);
    (0..10).for_each(|_| app.update());
    _ = fs::remove_file(folder.path().join("dungeon.ron"));
    let world = app.world_mut();
    world.trigger(SwitchMode(Mode::Gauntlet));
    world.flush();
    world.trigger(SaveNow);
    world.flush();
    assert_eq!(saved("gauntlet").unwrap(), before);
    assert!(saved("dungeon").is_ok());
}

#[test]
fn a_slain_hero_neither_retreats_nor_wins() {
    let mut app = super::unplayed(&["--seed", "7"]);
    let mut run = app.world_mut().resource_mut::<Playthrough>();
    run.killer = Some(default());
    run.is_won = true;
    super::send(&mut app, Finish(Outcome::Retreat));
    let outcome = app.world().resource::<Playthrough>().outcome;
    assert_eq!(outcome, Some(Outcome::Death));
}
