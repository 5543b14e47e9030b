//! Makes each life of a monster pay once, through pooling and through a save.
//!
//! A life begins each time that `Monster` is inserted, and ends when `Defeated` reports it. Its
//! number goes into the kill's roll, so a pooled entity drops something new in each life.

use std::collections::BTreeMap;

use bevy::prelude::*;
use reward_core::{Refusal, RollKey, session::Request};
use serde::{Deserialize, Serialize};

use super::{Defeated, Monster};
use crate::{origin::Origin, queue::Queue};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SavedLives>().add_observer(begin_life);
}

/// Which life a monster is in, and whether that one has been reported.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Life {
    /// Which life it is, from 1: how often `Monster` was inserted.
    pub(super) number: u32,
    /// Whether a `Defeated` was accepted for this life, which refuses any further one.
    pub(super) ended: bool,
    /// Whether that `Defeated` named only one looter. A shared kill is never taken back, since the
    /// others may have been paid.
    #[serde(skip)]
    pub(super) has_one_looter: bool,
}

/// The lives of a loaded save's monsters that the game has not spawned yet.
#[derive(Resource, Default)]
struct SavedLives(BTreeMap<RollKey, Life>);

/// Takes back the report of a kill that was refused for an id or a section that the tables lack, so
/// that the game can report it again once they are mended.
pub(crate) fn revive_if_unpaid(world: &mut World, origin: &Origin, reason: &Refusal) {
    if origin.request.is::<Defeated>()
        && matches!(reason, Refusal::MissingSection(_) | Refusal::Unknown { .. })
        && let Some(mut life) = origin
            .target
            .and_then(|monster| world.get_mut::<Life>(monster))
        && life.has_one_looter
    {
        life.ended = false;
    }
}

/// Begins a monster's next life. A new entity whose key is in a loaded save takes the saved life
/// instead, so a monster that had paid before the save does not pay again.
fn begin_life(
    insert: On<Insert, Monster>,
    mut lives: Query<&mut Life>,
    saved: Res<SavedLives>,
    mut commands: Commands,
) {
    let monster = insert.entity;
    let Ok(mut life) = lives.get_mut(monster) else {
        return;
    };
    *life = Life {
        number: life.number.wrapping_add(1),
        ..default()
    };
    if life.number == 1 && !saved.0.is_empty() {
        // Deferred, since `key::assign` observes the same insertion, and may not have run yet.
        commands.queue(move |world: &mut World| {
            let key = world.get::<RollKey>(monster).copied();
            let saved = key.and_then(|key| world.resource_mut::<SavedLives>().0.remove(&key));
            if let (Some(saved), Some(mut life)) = (saved, world.get_mut::<Life>(monster)) {
                *life = saved;
            }
        });
    }
}

const FIRST_LIFE: Life = Life {
    number: 1,
    ended: false,
    has_one_looter: false,
};

/// The lives to save. A monster that is alive in its first life is left out, since [`restore`]
/// assumes that of any key which the save lacks.
pub(crate) fn capture(world: &World) -> Vec<(RollKey, Life)> {
    let mut lives = world.resource::<SavedLives>().0.clone();
    // A monster whose kill is still queued may be despawned already, so its life is read from the
    // job. `Kill::life` counts from 0.
    for job in world.resource::<Queue>().jobs() {
        if let Some(Request::Kill { kill, .. }) = job.task.request() {
            lives.insert(
                kill.key,
                Life {
                    number: kill.life.wrapping_add(1),
                    ended: true,
                    has_one_looter: false,
                },
            );
        }
    }
    if let Some(mut query) = world.try_query::<(&RollKey, &Life)>() {
        let notable = query
            .iter(world)
            .filter(|(_, life)| life.ended || life.number != 1);
        lives.extend(notable.map(|(key, life)| {
            (
                *key,
                Life {
                    has_one_looter: false,
                    ..*life
                },
            )
        }));
    }
    lives.into_iter().collect()
}

/// Gives each monster its saved life, and keeps the rest for monsters that are spawned later.
pub(crate) fn restore(world: &mut World, saved: Vec<(RollKey, Life)>) {
    let mut saved = BTreeMap::from_iter(saved);
    for (key, mut life) in world.query::<(&RollKey, &mut Life)>().iter_mut(world) {
        *life = saved.remove(key).unwrap_or(FIRST_LIFE);
    }
    world.resource_mut::<SavedLives>().0 = saved;
}

/// Puts every monster in its first life, so that a new run rolls the same whatever came before it.
/// Lives left from a loaded save are dropped, since the new run may use their keys again.
pub(crate) fn restart(world: &mut World) {
    world.resource_mut::<SavedLives>().0.clear();
    for mut life in world.query::<&mut Life>().iter_mut(world) {
        life.number = 1;
    }
}
