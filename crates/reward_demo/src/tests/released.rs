//! The saves that release 0.1.0 wrote, on the tables that it shipped.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use bevy::prelude::*;
use tempfile::TempDir;

use super::game;
use crate::{mode::Screen, report::Report, save::SaveNow};

const FIXTURES: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../tests/fixtures/release-0.1.0"
);
const MODES: [&str; 3] = ["dungeon", "gauntlet", "abyss"];

fn save_in(folder: &Path, mode: &str) -> PathBuf {
    folder.join(format!("{mode}.ron"))
}

fn released_save(mode: &str) -> PathBuf {
    save_in(&Path::new(FIXTURES).join("saves"), mode)
}

/// A game whose save folder holds a copy of the mode's released save.
fn game_with_save(mode: &str, more: &[&str]) -> (App, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(released_save(mode), save_in(folder.path(), mode)).unwrap();
    let dir = folder.path().to_str().unwrap();
    let args = ["--mode", mode, "--assets", FIXTURES, "--save-dir", dir];
    (game(&[&args, more].concat()), folder)
}

/// Lets frames pass until `done` has an answer. Files load on another thread, so no number of
/// frames is sure to be enough.
fn play_until<T>(app: &mut App, done: impl Fn(&World) -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(300);
    loop {
        app.update();
        if let Some(answer) = done(app.world()) {
            return answer;
        }
        assert!(app.should_exit().is_none(), "the game gave up");
        assert!(Instant::now() < deadline, "the game is stuck");
    }
}

/// The names and numbers in a save's text, in order.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || "()[]{},:".contains(c));
    words.filter(|word| !word.is_empty())
}

#[test]
fn a_released_save_that_is_read_and_written_again_loses_nothing() {
    for mode in MODES {
        let (mut app, folder) = game_with_save(mode, &[]);
        play_until(&mut app, |world| {
            (*world.resource::<State<Screen>>() == Screen::Title).then_some(())
        });
        let path = save_in(folder.path(), mode);
        fs::remove_file(&path).unwrap();
        app.world_mut().trigger(SaveNow);
        app.world_mut().flush();

        // A later release may write more fields between the old ones.
        let written = fs::read_to_string(path).unwrap();
        let mut written = words(&written);
        let released = fs::read_to_string(released_save(mode)).unwrap();
        // A battle listed the hero's talents, which follow from the curios that the save has too.
        let released = released.replace("talents: [FrozenHeart]", "");
        let lost = words(&released).find(|word| !written.any(|it| it == *word));
        assert_eq!(lost, None, "in the {mode}");
    }
}

#[test]
fn a_released_save_plays_on_to_its_end_on_the_released_tables() {
    // A change to the demo's own fights or to its bot moves these; a change to the library must not.
    let digests = MODES.map(|mode| {
        let (mut app, _folder) = game_with_save(mode, &["--continue", "--headless"]);
        play_until(&mut app, Report::of).digest
    });
    assert_eq!(
        digests,
        ["98be5bd96a6115a7", "37418957a0e50969", "7243ec570bb667dc"]
    );
}

#[test]
fn a_released_save_keeps_its_talent_and_plays_on_to_its_end_on_todays_tables() {
    for mode in MODES {
        let (_, folder) = game_with_save(mode, &[]);
        let dir = folder.path().to_str().unwrap();
        let mut app = game(&[
            "--mode",
            mode,
            "--save-dir",
            dir,
            "--continue",
            "--headless",
        ]);
        super::start(&mut app);
        let rules = super::ask(&mut app, |hero: crate::hero::Hero| hero.abyss_rules().len());
        assert_eq!(rules, usize::from(mode == "abyss"));
        play_until(&mut app, Report::of);
    }
}
