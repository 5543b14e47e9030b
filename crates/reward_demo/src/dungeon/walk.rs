//! Walking, and bumping into things.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_timer};

use super::{Dungeon, floor::Slot};
use crate::{focus::mode_in_front, grid::Tile, options::Options, run::Playthrough};

const STEP: Duration = Duration::from_millis(70);

pub fn plugin(app: &mut App) {
    let hurried = |options: Res<Options>| options.headless;
    app.add_observer(set_out).add_observer(step).add_systems(
        Update,
        advance
            .run_if(resource_exists::<Dungeon>)
            .run_if(mode_in_front)
            .run_if(hurried.or_else(on_timer(STEP)))
            .before(crate::bot::BotTurn),
    );
}

/// Sends the hero to a tile that has been seen, or up to whatever stands on it.
#[derive(Event, Clone, Copy)]
pub struct WalkTo(pub Tile);

/// Sends the hero one tile in a direction.
#[derive(Event, Clone, Copy)]
pub struct Step(pub Tile);

/// The hero walked into a thing.
#[derive(Event)]
pub struct Met(pub Slot);

/// The hero took this many steps.
#[derive(Event)]
pub struct Walked(pub u32);

fn set_out(walk: On<WalkTo>, mut dungeon: ResMut<Dungeon>) {
    if dungeon.visit.is_none() && dungeon.floor.fog.is_seen(walk.0) {
        dungeon.path = dungeon.floor.routes().path(walk.0).into();
    }
}

/// A press may queue behind one other, so that quick presses count and a held key stops promptly.
fn step(step: On<Step>, mut dungeon: ResMut<Dungeon>) {
    dungeon.path.truncate(1);
    let next = *dungeon.path.front().unwrap_or(&dungeon.floor.hero) + step.0;
    if dungeon.visit.is_none() && dungeon.floor.map.is_floor(next) {
        dungeon.path.push_back(next);
    }
}

/// Takes one step, or with no one watching the whole walk.
fn advance(
    mut dungeon: ResMut<Dungeon>,
    mut run: ResMut<Playthrough>,
    options: Res<Options>,
    mut commands: Commands,
) {
    if dungeon.path.is_empty() {
        return;
    }
    run.set_changed();
    let mut steps = 0;
    while let Some(next) = dungeon.path.pop_front() {
        if let Some(thing) = dungeon.floor.thing_at(next) {
            commands.trigger(Met(thing.slot));
            dungeon.path.clear();
            break;
        }
        steps += 1;
        if dungeon.floor.step_to(next) {
            dungeon.path.clear();
        }
        if !options.headless {
            break;
        }
    }
    commands.trigger(Walked(steps));
}
