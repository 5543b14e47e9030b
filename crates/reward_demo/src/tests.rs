//! Whole runs, played in this process.

mod languages;
mod perks;
mod released;
mod runs;
mod screens;
mod trade;
mod viability;

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use clap::Parser;

use reward_plugin::prelude::*;

use crate::{app, mode::Screen, options::Options, picker::PickerInput, survey};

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

pub fn hero(app: &mut App) -> Entity {
    let world = app.world_mut();
    world
        .query_filtered::<Entity, With<Looter>>()
        .single(world)
        .unwrap()
}

/// Triggers an event, and lets its consequences settle.
pub fn send<'a>(app: &mut App, event: impl Event<Trigger<'a>: Default>) {
    app.world_mut().trigger(event);
    app.update();
    app.update();
}

/// The answer of a system that is run once.
pub fn ask<T: 'static, M>(app: &mut App, system: impl IntoSystem<(), T, M>) -> T {
    app.world_mut().run_system_once(system).unwrap()
}

/// A run that nobody plays yet. It has skipped the talent, if its mode offers one.
pub fn unplayed(args: &[&str]) -> App {
    let mut app = game(args);
    start(&mut app);
    send(&mut app, PickerInput::Skip);
    app
}

/// The bot's wins on so many seeds. It must end each run.
pub fn wins(args: &[&str], seeds: u64) -> u64 {
    let options = Options::parse_from(["reward_demo", "--builtin"].iter().chain(args));
    let survey = survey::play(&options, seeds).unwrap();
    assert_eq!(survey.stuck, 0, "{args:?}");
    survey.wins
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
