//! Saves a game, and has it go on from that save.

use std::collections::BTreeSet;

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use reward_core::Stream;
use reward_plugin::prelude::*;

use super::{
    journal::{Journal, present, present_ids},
    own_store,
    player::{Actor, Player, app},
    turns,
};
use crate::{saves::Save, scenes};

/// The plugin's save and the game's own, taken at one moment.
#[derive(Resource)]
pub struct Checkpoint {
    save: Save,
    journal: Journal,
    looters: BTreeSet<Id>,
    /// The key of each actor in the cast that is spawned.
    keys: Vec<Option<RollKey>>,
}

fn key_of(world: &World, actor: Entity) -> Option<RollKey> {
    let entity = world.get_entity(actor).ok()?;
    Some(entity.get::<RollKey>().copied().unwrap_or_default())
}

impl Checkpoint {
    pub fn take(world: &World, cast: &[Actor]) -> Self {
        Self {
            save: (RunSave::capture(world), ProfileSave::capture(world)),
            journal: Journal {
                stashed: own_store::capture(world),
                ..world.resource::<Journal>().clone()
            },
            looters: present_ids(world),
            keys: cast.iter().map(|it| key_of(world, it.entity)).collect(),
        }
    }

    /// Puts the game's own state back, and returns the request that does so for the plugin's.
    fn restore(&self, world: &mut World, whim: &mut Stream) -> LoadSave {
        let read: Save = match whim.chance(0.5) {
            true => ron::from_str(&ron::to_string(&self.save).unwrap()).unwrap(),
            false => serde_json::from_str(&serde_json::to_string(&self.save).unwrap()).unwrap(),
        };
        assert_eq!(read, self.save);
        let mut journal = self.journal.clone();
        journal
            .loading
            .push_front((journal.books.clone(), journal.stashed.clone()));
        journal.awaited = &self.looters - &present_ids(world);
        world.insert_resource(journal);
        LoadSave::new(read.0, read.1)
    }
}

/// Saves and at once asks for that save, as a game might from an observer.
pub fn save_and_request_load(world: &mut World) {
    let packs = own_store::capture(world);
    let mut journal = world.resource_mut::<Journal>();
    // The loads that wait are in this save too, and so happen again after it.
    let again = journal.loading.clone();
    let books = journal.books.clone();
    journal.loading.push_back((books, packs));
    journal.loading.extend(again);
    world.trigger(LoadSave::new(
        RunSave::capture(world),
        ProfileSave::capture(world),
    ));
}

impl Player {
    /// Saves, and goes on from that save or from a scene of the whole world beside it. The `other`
    /// player only lets the same frames pass.
    pub fn save_and_load(&mut self, other: &mut Self, whim: &mut Stream) {
        let checkpoint = Checkpoint::take(self.app.world(), &self.memory.cast);
        match whim.below(5) {
            0 => self.resume_by_scene(&checkpoint, whim),
            _ => self.resume(checkpoint, whim),
        }
        self.frame();
        other.frame();
    }

    fn resume_by_scene(&mut self, checkpoint: &Checkpoint, whim: &mut Stream) {
        let scene = scenes::whole_world(self.app.world());
        self.app = app(self.setup, &self.memory.tables, whim.next_u64());
        let world = self.app.world_mut();
        scenes::registry(world);
        let mut entities = EntityHashMap::default();
        scene.write_to_world(world, &mut entities).unwrap();
        for actor in &mut self.memory.cast {
            actor.entity = entities
                .get(&actor.entity)
                .copied()
                .unwrap_or(Entity::PLACEHOLDER);
        }
        let load = checkpoint.restore(world, whim);
        self.send(load);
    }

    /// Goes on from a checkpoint: in a new app, or in this one after playing on for a while. The
    /// actors are spawned before the load or after it.
    pub fn resume(&mut self, checkpoint: Checkpoint, whim: &mut Stream) {
        let mut memory = self.memory.clone();
        if whim.chance(0.5) {
            self.app = app(self.setup, &memory.tables, whim.next_u64());
            (memory.cast.iter_mut()).for_each(|it| it.entity = Entity::PLACEHOLDER);
        } else {
            self.memory.dice = Stream::new(whim.next_u64());
            (0..20).for_each(|_| turns::make_one(self));
            self.switch(memory.tables.clone());
            for Actor { entity, .. } in self.memory.cast.clone() {
                let at = memory.cast.iter().position(|it| it.entity == entity);
                if at.is_none_or(|at| checkpoint.keys[at] != key_of(self.app.world(), entity)) {
                    self.despawn(entity);
                }
            }
            self.frame();
        }
        self.memory = memory;

        let mut load = None;
        if whim.chance(0.5) {
            load = Some(checkpoint.restore(self.world(), whim));
        }
        let loads_last = load.is_none();
        load.into_iter().for_each(|load| self.send(load));
        // Looters come last, since the requests that waited are served once they are there.
        let mut order: Vec<_> = checkpoint.keys.iter().enumerate().collect();
        order.sort_by_key(|(_, key)| **key == Some(RollKey::default()));
        for (at, key) in order {
            let Actor { entity, part, .. } = self.memory.cast[at].clone();
            if let Some(key) = key.filter(|_| self.world().get_entity(entity).is_err()) {
                self.memory.cast[at].entity = self.embody(part, key);
            }
        }
        if loads_last {
            let load = checkpoint.restore(self.world(), whim);
            self.send(load);
        }
        // An end or a start in the save may have been served before the looters were spawned.
        (self.world()).resource_scope(|world, mut journal: Mut<Journal>| {
            present(world).for_each(|looter| journal.books.open_if_closed(looter));
        });
    }
}
