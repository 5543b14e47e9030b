//! A game under random play, and all that its moves can do.

use std::{collections::BTreeMap, fmt::Debug};

use bevy::prelude::*;
use reward_core::Stream;
use reward_plugin::{looter::Health, prelude::*};

use super::{
    books::{Books, Entry, Journal, keep_journal},
    moves,
};

/// What the game can spawn.
#[derive(Clone, Debug)]
pub enum Part {
    Looter(Id),
    Monster(Monster),
    Chest(Id),
    Shop(Id),
    Service(Id),
}

/// Something that the game has spawned, and may have despawned since.
#[derive(Clone, Debug)]
pub struct Actor {
    pub entity: Entity,
    pub part: Part,
    /// Tells it from every other, also across a load.
    pub serial: u64,
}

/// All that a game would keep in its own save.
#[derive(Clone)]
struct Memory {
    dice: Stream,
    cast: Vec<Actor>,
    books: Books,
    tables: Tables,
}

pub struct Player {
    app: App,
    memory: Memory,
    /// The outcomes of this step that are in the books already.
    posted: Vec<Entry>,
    pub preset: Preset,
    /// How often each request that was made was served.
    pub served: BTreeMap<&'static str, u64>,
}

fn app(tables: &Tables, seed: u64) -> App {
    let plugin = RewardPlugin::new(tables.clone()).with_seed(seed);
    let mut app = App::new();
    app.add_plugins((
        plugin.with_pickups([RewardKind::Item, RewardKind::Exp]),
        keep_journal,
    ));
    app
}

impl Player {
    pub fn new(preset: Preset, seed: u64) -> Self {
        let dice = Stream::new(seed);
        let tables = preset.tables();
        let mut player = Self {
            app: app(&tables, seed),
            memory: Memory {
                dice,
                tables,
                cast: Vec::new(),
                books: Books::default(),
            },
            posted: Vec::new(),
            served: BTreeMap::new(),
            preset,
        };
        player.spawn(Part::Looter("ann".into()));
        player.spawn(Part::Looter("bob".into()));
        player
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn tables(&self) -> Tables {
        self.memory.tables.clone()
    }

    pub fn below(&mut self, bound: u64) -> u64 {
        self.memory.dice.below(bound)
    }

    pub fn one_in(&mut self, tries: u64) -> bool {
        self.below(tries) == 0
    }

    /// Any of these. Their order must not depend on entities.
    pub fn any<T>(&mut self, all: impl IntoIterator<Item = T>) -> Option<T> {
        let all: Vec<_> = all.into_iter().collect();
        let at = self.below(all.len() as u64) as usize;
        all.into_iter().nth(at)
    }

    /// Any of these ids, or now and then one that no table has.
    pub fn id(&mut self, ids: impl IntoIterator<Item = Id>) -> Id {
        let id = self.any(ids).filter(|_| !self.one_in(20));
        id.unwrap_or_else(|| "unheard of".into())
    }

    /// An actor of the `wanted` kind, or now and then one that is of another kind or despawned.
    pub fn actor(&mut self, wanted: fn(&Part) -> bool) -> Actor {
        let careless = self.one_in(25);
        let world = self.app.world();
        let fits =
            |it: &&Actor| careless || wanted(&it.part) && world.get_entity(it.entity).is_ok();
        let fitting: Vec<_> = self.memory.cast.iter().filter(fits).cloned().collect();
        self.any(fitting)
            .unwrap_or_else(|| self.memory.cast[0].clone())
    }

    /// Any of the entities that the plugin spawned with this component, with its number.
    pub fn numbered<C: Component>(&mut self, number: fn(&C) -> u64) -> Option<(u64, Entity)> {
        let mut query = self.world().query::<(&C, Entity)>();
        let all = query
            .iter(self.app.world())
            .map(|(it, entity)| (number(it), entity));
        self.any(all.collect::<BTreeMap<_, _>>())
    }

    /// A looter, or now and then an entity that is none.
    pub fn looter(&mut self) -> Entity {
        self.actor(|part| matches!(part, Part::Looter(_))).entity
    }

    /// The looters that are spawned, oldest first.
    pub fn looters(&self) -> Vec<Entity> {
        let all = self.memory.cast.iter().map(|actor| actor.entity);
        all.filter(|it| self.app.world().get::<Looter>(*it).is_some())
            .collect()
    }

    pub fn get<C: Component + Clone>(&self, entity: Entity) -> Option<C> {
        self.app.world().get(entity).cloned()
    }

    /// Triggers an event as a system's command would.
    pub fn send(&mut self, event: impl for<'a> Event<Trigger<'a>: Default>) {
        self.world().trigger(event);
        self.world().flush();
    }

    /// Runs the plugin's systems.
    pub fn frame(&mut self) {
        self.world().run_schedule(PostUpdate);
    }

    /// Makes a request that does not wait, and says whether it was served.
    pub fn ask<E: RewardRequest>(&mut self, request: E) -> bool {
        let name = std::any::type_name::<E>().rsplit("::").next().unwrap();
        let capture = |world: &World| (RunSave::capture(world), ProfileSave::capture(world));
        let before = self.one_in(16).then(|| {
            self.frame();
            capture(self.world())
        });
        self.post();
        self.send(request);
        if name == "Defeated" {
            self.frame();
        }
        let journal = self.app.world().resource::<Journal>();
        let served = !journal.refused.iter().any(|it| it == name);
        // A refusal beside other outcomes is that of a roll which followed from the request.
        if let Some(before) = before.filter(|_| !served && journal.entries.is_empty()) {
            assert_eq!(
                before,
                capture(self.app.world()),
                "a refused `{name}` changed something"
            );
        }
        *self.served.entry(name).or_default() += u64::from(served);
        served
    }

    /// Makes a request that may be served only once in a run for the same `receipt`.
    pub fn ask_once(&mut self, receipt: impl Debug, request: impl RewardRequest) {
        if self.ask(request) {
            self.memory.books.file(format!("{receipt:?}"));
        }
    }

    fn embody(&mut self, part: Part, key: RollKey) -> Entity {
        let world = self.app.world_mut();
        match part {
            Part::Looter(id) => world.spawn((Looter::new(id), Health::default())),
            Part::Monster(monster) => world.spawn((monster, key, StoredChest::default())),
            Part::Chest(table) => world.spawn((Chest::new(table), key)),
            Part::Shop(id) => world.spawn((Shop::new(id), key)),
            Part::Service(id) => world.spawn((Service::new(id), key)),
        }
        .id()
    }

    pub fn spawn(&mut self, part: Part) -> Actor {
        let serial = self.memory.dice.next_u64();
        // The default key leaves numbering it to the plugin.
        let key = if serial.is_multiple_of(2) {
            serial.into()
        } else {
            RollKey::default()
        };
        if matches!(part, Part::Looter(_)) {
            self.frame();
            self.post();
        }
        let entity = self.embody(part.clone(), key);
        if matches!(part, Part::Looter(_)) {
            self.memory.books.open(self.app.world().entity(entity));
        }
        let world = self.app.world();
        let cast = &mut self.memory.cast;
        if cast.len() > 20 {
            cast.retain(|actor| world.get_entity(actor.entity).is_ok());
        }
        cast.push(Actor {
            entity,
            part,
            serial,
        });
        cast[cast.len() - 1].clone()
    }

    /// How many actors are spawned.
    pub fn crowd(&self) -> usize {
        let is_there = |actor: &&Actor| self.app.world().get_entity(actor.entity).is_ok();
        self.memory.cast.iter().filter(is_there).count()
    }

    /// Gives a pooled monster a new life, which may pay again.
    pub fn rearm(&mut self, monster: Entity) {
        let serial = self.memory.dice.next_u64();
        let actor = self.memory.cast.iter_mut().find(|it| it.entity == monster);
        if let Some(actor) = actor
            && let Part::Monster(body) = actor.part.clone()
            && let Ok(mut entity) = self.app.world_mut().get_entity_mut(monster)
        {
            entity.insert(body);
            actor.serial = serial;
        }
    }

    /// Ends the run or starts the next, and opens new books if that was served.
    pub fn turn_run(&mut self, event: impl for<'a> Event<Trigger<'a>: Default>) {
        self.frame();
        self.check();
        self.send(event);
        if self.world().resource::<Journal>().refused.is_empty() {
            self.memory.books = Books::default();
            for looter in self.looters() {
                self.memory.books.open(self.app.world().entity(looter));
            }
        }
    }

    pub fn switch(&mut self, tables: Tables) {
        self.memory.tables = tables.clone();
        self.send(SwitchTables::new(tables));
        self.post();
        for looter in self.looters() {
            self.memory.books.reopen(self.app.world().entity(looter));
        }
    }

    fn post(&mut self) {
        let journal = std::mem::take(&mut *self.world().resource_mut::<Journal>());
        journal
            .entries
            .iter()
            .for_each(|entry| self.memory.books.enter(entry));
        self.posted.extend(journal.entries);
    }

    fn check(&mut self) {
        self.post();
        self.memory
            .books
            .check(self.app.world(), self.looters().into_iter());
    }

    /// Checks the world against the books, and returns the outcomes since the last audit.
    pub fn audit(&mut self) -> Vec<Entry> {
        self.check();
        std::mem::take(&mut self.posted)
    }

    /// Saves, and goes on from that save: in a new app, or in this one after playing on for a while.
    /// The `other` player only lets the same frames pass.
    pub fn save_and_load(&mut self, other: &mut Self, whim: &mut Stream) {
        let spawns_first = whim.chance(0.5);
        if !spawns_first {
            // Requests of looters that are spawned later wait for them, and so change their order.
            self.frame();
            other.frame();
        }
        self.post();
        let world = self.app.world();
        let saved = (RunSave::capture(world), ProfileSave::capture(world));
        let read: (RunSave, ProfileSave) = match whim.chance(0.5) {
            true => ron::from_str(&ron::to_string(&saved).unwrap()).unwrap(),
            false => serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap(),
        };
        assert_eq!(read, saved);
        let key = |player: &Self, entity: Entity| {
            let entity = player.app.world().get_entity(entity).ok()?;
            Some(entity.get::<RollKey>().copied().unwrap_or_default())
        };
        let keys: Vec<_> = self
            .memory
            .cast
            .iter()
            .map(|it| key(self, it.entity))
            .collect();
        let mut memory = self.memory.clone();
        let posted = std::mem::take(&mut self.posted);

        if whim.chance(0.5) {
            self.app = app(&memory.tables, whim.next_u64());
            memory
                .cast
                .iter_mut()
                .for_each(|it| it.entity = Entity::PLACEHOLDER);
        } else {
            self.memory.dice = Stream::new(whim.next_u64());
            (0..20).for_each(|_| moves::make_one(self));
            self.switch(memory.tables.clone());
            for Actor { entity, .. } in self.memory.cast.clone() {
                let at = memory.cast.iter().position(|it| it.entity == entity);
                if at.is_none_or(|at| keys[at] != key(self, entity)) {
                    _ = self.world().try_despawn(entity);
                }
            }
            self.frame();
        }
        *self.world().resource_mut::<Journal>() = default();
        self.memory = memory;
        self.posted = posted;

        let mut load = Some(LoadSave::new(read.0, read.1));
        if let Some(load) = load.take_if(|_| !spawns_first) {
            self.send(load);
        }
        for (at, key) in keys.into_iter().enumerate() {
            let Actor { entity, part, .. } = self.memory.cast[at].clone();
            if let Some(key) = key.filter(|_| self.world().get_entity(entity).is_err()) {
                self.memory.cast[at].entity = self.embody(part, key);
            }
        }
        load.into_iter().for_each(|load| self.send(load));
        self.frame();
        other.frame();
    }

    pub fn assert_same_run(&self, other: &Self) {
        let ours = self.app.world();
        let theirs = other.app.world();
        assert_eq!(ours.resource::<Run>(), theirs.resource::<Run>());
        assert_eq!(ours.resource::<TokenPool>(), theirs.resource::<TokenPool>());
        assert_eq!(ours.resource::<Profile>(), theirs.resource::<Profile>());
        type Rest = (
            &'static Experience,
            &'static Stats,
            &'static History,
            &'static Health,
        );
        for (a, b) in self.looters().into_iter().zip(other.looters()) {
            assert_eq!(
                ours.entity(a).components::<Rest>(),
                theirs.entity(b).components::<Rest>()
            );
        }
    }
}
