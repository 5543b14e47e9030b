//! A program with a command line, a terminal and files.

use std::{
    panic,
    path::Path,
    time::{SystemTime, UNIX_EPOCH},
};

use bevy::{prelude::*, window::WindowResizeConstraints};
use clap::Parser;
pub use reward_inspector::add_chinese_font as add_large_font;
use reward_plugin::save::SaveFolder;
use serde::{Serialize, de::DeserializeOwned};

use crate::options::Options;

pub const CAN_QUIT: bool = true;

#[expect(
    clippy::unnecessary_wraps,
    reason = "clap itself reports a mistake here, and exits"
)]
pub fn options() -> Result<Options, String> {
    Ok(Options::parse())
}

pub fn print(line: &str) {
    println!("{line}");
}

pub fn print_error(problem: &str) {
    eprintln!("error: {problem}");
}

pub fn seconds_since_1970() -> u64 {
    let since = SystemTime::now().duration_since(UNIX_EPOCH);
    since.unwrap_or_default().as_secs()
}

pub fn window() -> Window {
    Window {
        resize_constraints: WindowResizeConstraints {
            min_width: 640.0,
            min_height: 360.0,
            ..default()
        },
        ..default()
    }
}

/// Bevy can only panic when it finds no display or no graphics driver, so this catches that.
pub fn open_window(app: &mut App, plugins: impl PluginGroup) -> Result<(), String> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(panic::AssertUnwindSafe(|| _ = app.add_plugins(plugins)));
    panic::set_hook(hook);
    result.map_err(|payload| {
        let message = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref::<&str>().copied());
        let cause = match message.unwrap_or_default() {
            message if message.contains("event loop") => "there is no display",
            message => message.lines().next().unwrap_or("the cause is unknown"),
        };
        format!("cannot open a window ({cause}); run with --headless to play without one")
    })
}

/// Where saves last from one launch to the next.
pub struct Disk(SaveFolder);

impl Disk {
    /// The folder that is named, or else the user's own.
    pub fn new(folder: Option<&Path>) -> Option<Self> {
        let folder = folder.map(SaveFolder::new);
        folder
            .or_else(|| SaveFolder::for_game("reward_demo"))
            .map(Self)
    }

    pub fn read<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, String> {
        self.0.read(name).map_err(|error| error.to_string())
    }

    pub fn write(&self, name: &str, save: &impl Serialize) -> Result<(), String> {
        self.0.write(name, save).map_err(|error| error.to_string())
    }
}
