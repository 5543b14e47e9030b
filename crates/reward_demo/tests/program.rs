//! The built program, run as a user runs it.

use std::process::{Command, Output};

fn run(args: &[&str]) -> Output {
    // An empty working folder, so that the tables are the built-in ones.
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_reward_demo"));
    command
        .args(args)
        .current_dir(&folder)
        .env("HOME", folder.path());
    for name in [
        "DISPLAY",
        "WAYLAND_DISPLAY",
        "XDG_DATA_HOME",
        "CARGO_MANIFEST_DIR",
        "RUST_LOG",
    ] {
        command.env_remove(name);
    }
    let output = command.output().unwrap();
    assert_eq!(
        std::fs::read_dir(&folder).unwrap().count(),
        0,
        "it wrote a file"
    );
    output
}

#[test]
fn a_headless_run_prints_one_json_object_and_the_same_again() {
    let args = ["--seed", "7", "--autoplay", "--headless", "--json"];
    let output = run(&args);
    assert!(output.status.success());
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (&report["mode"], &report["seed"]),
        (&"dungeon".into(), &7.into())
    );
    for field in ["outcome", "floor", "kills", "level", "gold", "digest"] {
        assert!(!report[field].is_null(), "{field}");
    }
    assert_eq!(run(&args).stdout, output.stdout);
    let in_chinese = run(&[&args[..], &["--lang", "zh-CN"]].concat());
    assert_eq!(in_chinese.stdout, output.stdout);
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_one_line_points_to_headless() {
    let output = run(&[]);
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        (output.status.code(), message.lines().count()),
        (Some(1), 1),
        "{message}"
    );
    assert!(
        message.contains("no display") && message.contains("--headless"),
        "{message}"
    );
}

#[test]
fn an_edit_to_the_figures_of_combat_needs_no_rebuild() {
    let assets = tempfile::tempdir().unwrap();
    let here = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets");
    let copy = |folder: &str| {
        std::fs::create_dir_all(assets.path().join(folder)).unwrap();
        for file in std::fs::read_dir(here.join(folder)).unwrap().flatten() {
            std::fs::copy(
                file.path(),
                assets.path().join(folder).join(file.file_name()),
            )
            .unwrap();
        }
    };
    copy("rewards/abyss");
    copy("demo/abyss");
    let combat = assets.path().join("demo/abyss/combat.ron");
    let text = std::fs::read_to_string(&combat).unwrap();
    let play = |edited: &str| {
        std::fs::write(&combat, text.replace("attack_every: 2", edited)).unwrap();
        run(&[
            "--mode",
            "abyss",
            "--seed",
            "7",
            "--headless",
            "--assets",
            assets.path().to_str().unwrap(),
        ])
    };
    assert_ne!(
        play("attack_every: 2").stdout,
        play("attack_every: 1").stdout
    );
    let broken = play("attack_evry: 2");
    assert_eq!(broken.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&broken.stderr).contains("combat.ron:"));
}
