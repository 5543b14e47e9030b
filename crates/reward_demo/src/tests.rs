//! Whole runs, played in this process.

mod released;
mod runs;
mod screens;

use bevy::prelude::*;
use clap::Parser;

use crate::{app, mode::Screen, options::Options};

/// A game without a window, with these options. It plays the built-in tables unless given `--assets`.
pub fn game(args: &[&str]) -> App {
    let options = Options::parse_from(["reward_demo"].iter().chain(args));
    app::headless(
        App::new(),
        Options {
            builtin: options.assets.is_none(),
            ..options
        },
    )
}

pub fn start(app: &mut App) {
    for _ in 0..10 {
        app.update();
        if *app.world().resource::<State<Screen>>() == Screen::Playing {
            return;
        }
    }
    panic!("no run started");
}
