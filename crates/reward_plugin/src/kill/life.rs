//! Makes each life of a monster pay once, through pooling, scenes and saves.
//!
//! A life begins each time that `Monster` is inserted, and ends when `Defeated` reports it. Its
//! number goes into the kill's roll, so a pooled entity drops something new in each life.

use std::collections::BTreeMap;

use bevy::{
    ecs::{
        entity::{ComponentCloneCtx, SourceComponent},
        world::DeferredWorld,
    },
    prelude::*,
};
use reward_core::{Id, RollKey, rules::kill::Kill};
use serde::{Deserialize, Serialize};

use crate::{disabled::entities_with, key, origin::Origin};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SavedLives>();
}

/// Which life a monster is in, and whether that one has been reported.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(clone_behavior = Custom(begin_anew))]
#[reflect(opaque, Component, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Life {
    /// Which life it is, from 1.
    number: u32,
    /// Whether a `Defeated` was accepted for this life.
    ended: bool,
    /// For how many looters the death was accepted and not refused since; 0 if a save does not say.
    #[serde(default)]
    shares: u32,
    /// The looters for whom it was refused while others were paid. Each may report it again.
    #[serde(default)]
    owed: Vec<Id>,
    /// Whether this entity has had a `Monster`, so that the next one begins a new life.
    #[serde(skip)]
    has_begun: bool,
}

impl Default for Life {
    fn default() -> Self {
        Self {
            number: 1,
            ended: false,
            shares: 0,
            owed: Vec::new(),
            has_begun: false,
        }
    }
}

/// A clone of a monster is a new one, whatever became of the original.
fn begin_anew(source: &SourceComponent, context: &mut ComponentCloneCtx) {
    let moved = source.read::<Life>().filter(|_| context.moving());
    let life = moved.map(Life::saved).unwrap_or_default();
    context.write_target_component(life);
}

impl Life {
    #[inline]
    pub(super) fn earlier_lives(&self) -> u32 {
        self.number.saturating_sub(1)
    }

    #[inline]
    pub(super) fn has_ended(&self) -> bool {
        self.ended
    }

    pub(super) fn owes(&self, looter: Id) -> bool {
        self.owed.contains(&looter)
    }

    pub(crate) fn owes_anyone(&self) -> bool {
        !self.owed.is_empty()
    }

    /// Notes that the death was accepted for a looter.
    #[inline]
    pub(super) fn end_for(&mut self, looter: Id) {
        if !self.ended || self.shares > 0 {
            self.shares = self.shares.saturating_add(1);
        }
        self.ended = true;
        self.owed.retain(|owed| *owed != looter);
    }

    /// Undoes [`end_for`](Self::end_for). Once that is done for all looters, the monster lives.
    fn take_back(&mut self, looter: Option<Id>) {
        if self.shares == 1 {
            self.ended = false;
            self.owed.clear();
        } else {
            self.owed.extend(looter);
        }
        self.shares = self.shares.saturating_sub(1);
    }

    /// Called for each `Monster` that is inserted.
    pub(crate) fn begin(&mut self) {
        if self.has_begun {
            *self = Self {
                number: self.number.wrapping_add(1),
                ..default()
            };
        }
        self.has_begun = true;
    }

    /// Goes on from a life that a save or a scene has for this entity.
    fn resume(&mut self, saved: Self) {
        *self = Self {
            has_begun: self.has_begun,
            ..saved
        };
    }

    /// As `resume`, unless this life is further on. So a prefab never revives a saved monster.
    pub(crate) fn resume_if_later(&mut self, saved: Self) {
        if (saved.number, saved.ended) > (self.number, self.ended) {
            self.resume(saved);
        }
    }

    /// A copy without what belongs to the entity.
    pub(crate) fn saved(&self) -> Self {
        Self {
            has_begun: false,
            ..self.clone()
        }
    }
}

/// The lives of a loaded save's monsters that the game has not spawned yet.
#[derive(Resource, Default)]
struct SavedLives(BTreeMap<RollKey, Life>);

/// Takes back the report of a kill that was refused, so that the game can report it again. A later
/// life of the same monster is left alone.
pub(crate) fn take_back(world: &mut World, origin: &Origin, kill: &Kill) {
    let life = match origin.target.or_else(|| key::owner(world, kill.key)) {
        Some(monster) => world.get_mut::<Life>(monster).map(Mut::into_inner),
        None => (world.resource_mut::<SavedLives>().into_inner().0).get_mut(&kill.key),
    };
    if let Some(life) = life.filter(|life| life.ended && life.earlier_lives() == kill.life) {
        life.take_back(origin.looter_id);
    }
}

/// Gives an entity the life that a loaded save has under its key, so that a monster that had paid
/// before the save does not pay again.
pub(crate) fn resume_saved(world: &mut DeferredWorld, entity: Entity, key: RollKey) {
    if world.resource::<SavedLives>().0.contains_key(&key)
        && world.get::<Life>(entity).is_some()
        && let Some(saved) = world.resource_mut::<SavedLives>().0.remove(&key)
        && let Some(mut life) = world.get_mut::<Life>(entity)
    {
        life.resume(saved);
    }
}

/// The lives to save. A monster that is alive in its first life is left out, since [`restore`]
/// assumes that of any key which the save lacks.
pub(crate) fn capture(world: &World) -> Vec<(RollKey, Life)> {
    let mut lives = world.resource::<SavedLives>().0.clone();
    for entity in entities_with::<Life>(world) {
        if let Some((key, life)) = world.get(entity).zip(world.get::<Life>(entity)) {
            lives.extend((life.ended || life.number != 1).then(|| (*key, life.saved())));
        }
    }
    lives.retain(|_, life| life.ended || life.number != 1);
    lives.into_iter().collect()
}

/// Gives each monster its saved life, and keeps the rest for monsters that are spawned later.
pub(crate) fn restore(world: &mut DeferredWorld, saved: &[(RollKey, Life)]) {
    let mut saved = BTreeMap::from_iter(saved.iter().cloned());
    for entity in entities_with::<Life>(world) {
        let own = world.get(entity).and_then(|key| saved.remove(key));
        if let Some(mut life) = world.get_mut::<Life>(entity) {
            life.resume(own.unwrap_or_default());
        }
    }
    world.resource_mut::<SavedLives>().0 = saved;
}

/// Puts every monster in its first life, so that a new run rolls the same whatever came before it.
/// Lives left from a loaded save are dropped, since the new run may use their keys again.
pub(crate) fn restart(world: &mut DeferredWorld) {
    world.resource_mut::<SavedLives>().0.clear();
    for entity in entities_with::<Life>(world) {
        if let Some(mut life) = world.get_mut::<Life>(entity) {
            life.number = 1;
        }
    }
}
