//! The `rewards` command, run as a designer runs it.

mod edits;
mod files;
mod gear;
mod layers;
mod manual;
mod odds;
mod publish;
mod questions;
mod safety;

use std::{fs, process::Command};

use serde_json::Value;
use tempfile::TempDir;

/// A folder with the dungeon preset in `loot/`.
struct WorkFolder(TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl WorkFolder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.ok("init loot");
        folder
    }

    /// With a file `t.rewards.ron`, whose table `t` is this node.
    fn with_table(node: &str) -> Self {
        let folder = Self::new();
        folder.write(
            "t.rewards.ron",
            format!(r#"(version: 1, loot: {{"t": {node}}})"#),
        );
        folder
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rewards"));
        command.current_dir(&self.0).env_remove("CLICOLOR_FORCE");
        command.args(line.split_whitespace());
        command
    }

    fn run(&self, line: &str) -> Ran {
        let output = self.command(line).output().unwrap();
        Ran {
            status: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// The output of a call that must succeed without a word on standard error.
    #[track_caller]
    fn ok(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!((ran.status, ran.err.as_str()), (0, ""), "rewards {line}");
        ran.out
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    /// Checks a call's status, and that standard error holds some words.
    #[track_caller]
    fn tells(&self, line: &str, status: i32, words: &str) -> Ran {
        let ran = self.run(line);
        assert!(
            ran.status == status && ran.err.contains(words),
            "{}: {}",
            ran.status,
            ran.err
        );
        ran
    }
}
