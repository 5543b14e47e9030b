//! Saves across processes. The other process is this binary again, running one test.

use std::{
    env,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use reward_plugin::{prelude::*, save::SaveFolder};

use super::{Save, tour};

const FOLDER: &str = "REWARD_TEST_FOLDER";

/// Runs the calling test in a new process, where [`as_other_process`] is then `Some`.
fn start_other_process(folder: &Path) -> Child {
    Command::new(env::current_exe().unwrap())
        .args(["--exact", thread::current().name().unwrap(), "--nocapture"])
        .env(FOLDER, folder)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap()
}

fn as_other_process() -> Option<SaveFolder> {
    env::var_os(FOLDER).map(SaveFolder::new)
}

#[test]
fn a_save_at_any_step_plays_on_in_a_new_process_like_a_run_that_never_stopped() {
    const END: u64 = 5 * tour::ROUND;
    let stops = 3 * tour::ROUND..=4 * tour::ROUND;
    if let Some(folder) = as_other_process() {
        for stop in stops {
            let (run, profile) = folder.read(&stop.to_string()).unwrap().unwrap();
            let mut game = tour::game(99);
            game.send(LoadSave::new(run, profile));
            let paid = tour::play(&mut game, stop..END);
            folder
                .write(&format!("{stop} paid"), &(paid, game.state()))
                .unwrap();
        }
        return;
    }
    let directory = tempfile::tempdir().unwrap();
    let folder = SaveFolder::new(directory.path());
    let mut game = tour::game(7);
    let mut paid = Vec::new();
    let mut paid_before = Vec::new();
    for step in 0..END {
        if stops.contains(&step) {
            folder.write(&step.to_string(), &game.state()).unwrap();
            paid_before.push(paid.len());
        }
        tour::step(&mut game, step);
        paid.extend(game.grants());
    }
    let other = start_other_process(directory.path())
        .wait_with_output()
        .unwrap();
    assert!(other.status.success());

    for (stop, before) in stops.zip(paid_before) {
        let (later, (run, profile)): (Vec<Reward>, Save) =
            folder.read(&format!("{stop} paid")).unwrap().unwrap();
        assert_eq!(later, paid[before..], "saved before step {stop}");
        let (ours, our_profile) = game.state();
        assert_eq!(
            (run.run(), run.looters(), profile),
            (ours.run(), ours.looters(), our_profile)
        );
    }
}

#[test]
fn a_process_that_is_killed_while_saving_leaves_the_earlier_save_whole() {
    // Large, so that nearly all of the time goes into the file.
    let ballast = || "x".repeat(1 << 20);
    if let Some(folder) = as_other_process() {
        let save = (tour::game(7).state(), ballast());
        for _ in 0..1000 {
            folder.write("slot", &save).unwrap();
            println!("saved");
        }
        return;
    }
    let directory = tempfile::tempdir().unwrap();
    let files = || directory.path().read_dir().unwrap().count();
    let folder = SaveFolder::new(directory.path());
    let expected = (tour::game(7).state(), ballast());
    // A draft that is left shows that the kill came in the middle of a save.
    let caught = (0..50).any(|_| {
        let mut other = start_other_process(directory.path());
        let mut lines = BufReader::new(other.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().ends_with("saved")));
        while files() == 1 && other.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_micros(100));
        }
        other.kill().unwrap();
        other.wait().unwrap();
        assert!(folder.read("slot").unwrap().as_ref() == Some(&expected));
        files() > 1
    });
    assert!(caught);

    folder.write("slot", &expected).unwrap();
    assert_eq!(files(), 1, "the next save clears the draft away");
}
