//! Makes each life of a monster pay once, through pooling and through a save.

use std::collections::BTreeMap;

use bevy::prelude::*;
use reward_core::{Refusal, RollKey, session::Request};
use serde::{Deserialize, Serialize};

use super::{Defeated, Monster};
use crate::{origin::Origin, queue::Queue};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SavedLives>().add_observer(arm);
}

/// Which life a monster is in, and whether that one has been reported.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Life {
    /// How often `Monster` was inserted.
    pub(super) number: u32,
    pub(super) ended: bool,
    /// Whether it was reported for one looter only, so that a refusal can take the report back.
    #[serde(skip)]
    pub(super) alone: bool,
}

/// The lives of a loaded save's monsters that the game has not spawned yet.
#[derive(Resource, Default)]
struct SavedLives(BTreeMap<RollKey, Life>);

/// Takes back the report of a kill that the tables could not pay, so that it can be made again.
pub(crate) fn revive_if_unpaid(world: &mut World, origin: &Origin, reason: &Refusal) {
    if origin.request.is::<Defeated>()
        && matches!(reason, Refusal::MissingSection(_) | Refusal::Unknown { .. })
        && let Some(mut life) = origin
            .target
            .and_then(|monster| world.get_mut::<Life>(monster))
        && life.alone
    {
        life.ended = false;
    }
}

fn arm(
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
        // Later, since another observer of this insertion may still give it its key.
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
    alone: false,
};

/// The monsters that are not in their first life, or whose death was reported.
pub(crate) fn capture(world: &World) -> Vec<(RollKey, Life)> {
    let mut lives = world.resource::<SavedLives>().0.clone();
    for job in world.resource::<Queue>().jobs() {
        if let Some(Request::Kill { kill, .. }) = job.task.request() {
            lives.insert(
                kill.key,
                Life {
                    number: kill.life.wrapping_add(1),
                    ended: true,
                    alone: false,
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
                    alone: false,
                    ..*life
                },
            )
        }));
    }
    lives.into_iter().collect()
}

pub(crate) fn restore(world: &mut World, saved: Vec<(RollKey, Life)>) {
    let mut saved = BTreeMap::from_iter(saved);
    for (key, mut life) in world.query::<(&RollKey, &mut Life)>().iter_mut(world) {
        *life = saved.remove(key).unwrap_or(FIRST_LIFE);
    }
    world.resource_mut::<SavedLives>().0 = saved;
}

/// A new run counts lives from the first, so that it rolls the same whatever came before it. It may
/// also use the keys of a loaded run again.
pub(crate) fn restart(world: &mut World) {
    world.resource_mut::<SavedLives>().0.clear();
    for mut life in world.query::<&mut Life>().iter_mut(world) {
        life.number = 1;
    }
}
