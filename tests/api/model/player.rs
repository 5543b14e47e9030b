//! A game under random play, and all that its moves can do.

use std::{collections::BTreeMap, fmt::Debug};

use bevy::prelude::*;
use reward_core::Stream;
use reward_plugin::{looter::Health, prelude::*};

use super::{
    habits,
    journal::{self, Entry, Journal, Reaction, Refusals, books, present},
    own_store::{self, Pack},
    setup::Setup,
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

/// All that a game would keep in its own save, beside its [`Journal`].
#[derive(Clone)]
pub struct Memory {
    pub dice: Stream,
    pub cast: Vec<Actor>,
    pub tables: Tables,
}

pub struct Player {
    pub app: App,
    pub memory: Memory,
    /// The dice that choose among Bevy's habits; `None` for a player that has none.
    habits: Option<Stream>,
    /// Whether moves are only noted, to be made as a [`Reaction`].
    pub defers: bool,
    pub setup: &'static Setup,
    /// How often each request that was made was served.
    pub served: BTreeMap<&'static str, u64>,
}

pub fn app(setup: &Setup, tables: &Tables, seed: u64) -> App {
    let plugin = RewardPlugin::new(tables.clone())
        .with_seed(seed)
        .with_recording();
    let plugin = plugin.with_pickups([RewardKind::Item, RewardKind::Exp]);
    let mut app = App::new();
    match setup.has_own_store {
        true => app.add_plugins((plugin.with_store::<Pack>(), own_store::plugin)),
        false => app.add_plugins(plugin),
    };
    app.add_plugins(journal::plugin);
    app
}

impl Player {
    pub fn new(setup: &'static Setup, seed: u64, habits: Option<Stream>) -> Self {
        let dice = Stream::new(seed);
        let tables = setup.tables.clone();
        let mut player = Self {
            app: app(setup, &tables, seed),
            memory: Memory {
                dice,
                tables,
                cast: Vec::new(),
            },
            defers: false,
            served: BTreeMap::new(),
            habits,
            setup,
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

    /// Does something to the world, now or as part of the next reaction.
    pub fn act(&mut self, action: impl FnOnce(&mut World) + Send + Sync + 'static) {
        match self.defers {
            true => self
                .world()
                .resource_mut::<Reaction>()
                .actions
                .push(Box::new(action)),
            false => {
                action(self.world());
                self.world().flush();
            }
        }
    }

    /// Triggers an event as a system's command would.
    pub fn send(&mut self, event: impl for<'a> Event<Trigger<'a>: Default>) {
        self.act(|world| world.trigger(event));
    }

    pub fn despawn(&mut self, entity: Entity) {
        self.act(move |world| _ = world.try_despawn(entity));
    }

    /// Runs the plugin's systems, after which no request waits.
    pub fn frame(&mut self) {
        if !self.defers {
            self.world().run_schedule(PostUpdate);
            self.check(true);
        }
    }

    /// Makes a request, and says whether it was served at once.
    pub fn ask<E: RewardRequest>(&mut self, request: E) -> bool {
        if self.defers {
            self.send(request);
            return false;
        }
        let name = std::any::type_name::<E>().rsplit("::").next().unwrap();
        let capture = |world: &World| {
            (
                RunSave::capture(world),
                ProfileSave::capture(world),
                own_store::capture(world),
            )
        };
        let before = self.one_in(16).then(|| {
            self.frame();
            capture(self.world())
        });
        let told = self.world().resource::<Journal>().entries.len();
        self.world().resource_mut::<Refusals>().0.clear();
        self.send(request);
        if name == "Defeated" {
            self.frame();
        }
        let world = self.app.world();
        let served = !world.resource::<Refusals>().0.iter().any(|it| it == name);
        // A refusal beside other outcomes is that of a roll which followed from the request.
        let was_silent = world.resource::<Journal>().entries.len() == told;
        if let Some(before) = before.filter(|_| !served && was_silent) {
            assert_eq!(
                before,
                capture(world),
                "a refused `{name}` changed something"
            );
        }
        *self.served.entry(name).or_default() += u64::from(served);
        served
    }

    /// Makes a request that may be served whole only once in a run for the same `receipt`.
    pub fn ask_once(&mut self, receipt: impl Debug, request: impl RewardRequest) {
        let told = self.world().resource::<Journal>().entries.len();
        let is_served = self.ask(request);
        let entries = &self.world().resource::<Journal>().entries[told..];
        if is_served && !entries.iter().any(|it| matches!(it, Entry::Overflowed(..))) {
            books(self.world()).file(format!("{receipt:?}"));
        }
    }

    pub fn embody(&mut self, part: Part, key: RollKey) -> Entity {
        let entity = habits::embody(self.app.world_mut(), part, key, self.habits.as_mut());
        own_store::hand_out(self.world(), entity);
        entity
    }

    pub fn spawn(&mut self, part: Part) -> Actor {
        let serial = self.memory.dice.next_u64();
        // The default key leaves numbering it to the plugin.
        let key = if serial.is_multiple_of(2) {
            serial.into()
        } else {
            RollKey::default()
        };
        let entity = self.embody(part.clone(), key);
        self.enlist(entity, part, serial)
    }

    /// Adds a clone of an actor to the cast.
    pub fn spawn_clone(&mut self, original: &Actor) {
        let serial = self.memory.dice.next_u64();
        if let Ok(mut entity) = self.world().get_entity_mut(original.entity) {
            let clone = entity.clone_and_spawn();
            self.enlist(clone, original.part.clone(), serial);
        }
    }

    /// Opens the books of a looter that was just spawned, unless they say what it must hold.
    fn welcome(&mut self, looter: Entity) {
        let world = self.world();
        if world
            .resource::<Journal>()
            .books
            .knows(world.entity(looter))
        {
            return;
        }
        // It holds what a save has kept to tell it, which would count twice if it were told later.
        world.run_schedule(PostUpdate);
        world.resource_scope(|world, mut journal: Mut<Journal>| {
            journal.books.open(world.entity(looter));
        });
    }

    fn enlist(&mut self, entity: Entity, part: Part, serial: u64) -> Actor {
        if matches!(part, Part::Looter(_)) {
            self.welcome(entity);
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

    /// Disables or enables an actor, or the like, if this player has habits.
    pub fn fidget(&mut self, actor: Entity) {
        if let Some(mut dice) = self.habits.as_mut().map(|it| Stream::new(it.next_u64())) {
            self.act(move |world| habits::fidget(world, actor, &mut dice));
        }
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

    pub fn switch(&mut self, tables: Tables) {
        self.memory.tables = tables.clone();
        self.send(SwitchTables::new(tables));
        self.world()
            .resource_scope(|world, mut journal: Mut<Journal>| {
                journal.books.reopen(present(world));
            });
    }

    fn check(&self, is_settled: bool) {
        let world = self.app.world();
        let books = &world.resource::<Journal>().books;
        books.check(world, present(world), is_settled);
    }

    /// Checks the world against the books, and returns the outcomes since the last audit.
    pub fn audit(&mut self) -> Vec<Entry> {
        self.check(false);
        std::mem::take(&mut self.world().resource_mut::<Journal>().entries)
    }

    pub fn assert_same_run(&self, other: &Self) {
        let ours = self.app.world();
        let theirs = other.app.world();
        assert_eq!(ours.resource::<Run>(), theirs.resource::<Run>());
        assert_eq!(ours.resource::<TokenPool>(), theirs.resource::<TokenPool>());
        assert_eq!(ours.resource::<Profile>(), theirs.resource::<Profile>());
        type Rest = (
            &'static Wallet,
            &'static Inventory,
            &'static Curios,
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
            assert_eq!(ours.get::<Pack>(a), theirs.get::<Pack>(b));
        }
    }
}
