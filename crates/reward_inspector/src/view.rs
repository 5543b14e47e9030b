//! What a tab sees of the game, and how it acts on it.

use std::cell::RefCell;

use bevy::{
    ecs::{change_detection::Tick, system::SystemState, world::CommandQueue},
    prelude::*,
};
use reward_core::{
    Id, Tables,
    holdings::{Holder, Holdings, Profile},
    loot::Context,
    rules::token::TokenPool,
    session::{Peek, Run},
};
use reward_plugin::{
    looter::{Curios, Experience, Health, History, Inventory, Stats, Wallet},
    request::DebugRequest,
    vars::Vars,
    view::Rewards,
};

/// Differs from an earlier one if the tables, the run, the pool, the profile or the selected looter
/// may have changed since. Keep it beside whatever is costly to work out. The default differs from
/// any that a [`View`] gives, so it can stand for "not worked out yet".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Revision(u64);

/// The selected looter, and when anything that odds depend on last changed.
#[derive(Default)]
pub(crate) struct Focus {
    pub(crate) looter: Option<Entity>,
    holdings: Option<Holdings>,
    seen: (Option<Entity>, [Option<Tick>; 12]),
    revision: Revision,
    rewards: Option<SystemState<Rewards<'static, 'static>>>,
}

impl Focus {
    pub(crate) fn refresh(&mut self, world: &mut World, looters: &[(Id, Entity)]) {
        let entities = || looters.iter().map(|(_, entity)| *entity);
        self.looter = (entities().find(|it| Some(*it) == self.looter)).or(entities().next());
        let seen = (self.looter, ticks(world, self.looter));
        // A change later in this very tick must not look like one that was seen.
        world.increment_change_tick();
        if seen == self.seen {
            return;
        }
        self.seen = seen;
        self.revision.0 += 1;
        let rewards = self.rewards.get_or_insert_with(|| SystemState::new(world));
        self.holdings = (rewards.get(world).ok().zip(self.looter))
            .and_then(|(rewards, looter)| Some(Holdings::of(rewards.of(looter)?.holder())));
    }
}

fn ticks(world: &World, looter: Option<Entity>) -> [Option<Tick>; 12] {
    let looter = looter.map(|looter| world.entity(looter));
    [
        world.get_resource_change_ticks::<Tables>(),
        world.get_resource_change_ticks::<Run>(),
        world.get_resource_change_ticks::<TokenPool>(),
        world.get_resource_change_ticks::<Profile>(),
        looter.and_then(|it| it.get_change_ticks::<Wallet>()),
        looter.and_then(|it| it.get_change_ticks::<Experience>()),
        looter.and_then(|it| it.get_change_ticks::<Stats>()),
        looter.and_then(|it| it.get_change_ticks::<Inventory>()),
        looter.and_then(|it| it.get_change_ticks::<Curios>()),
        looter.and_then(|it| it.get_change_ticks::<History>()),
        looter.and_then(|it| it.get_change_ticks::<Vars>()),
        looter.and_then(|it| it.get_change_ticks::<Health>()),
    ]
    .map(|ticks| Some(ticks?.changed))
}

/// What a tab sees of the game. It only reads; what a tab asks for is served after the drawing.
pub struct View<'a> {
    world: &'a World,
    tables: &'a Tables,
    focus: &'a Focus,
    actions: RefCell<CommandQueue>,
}

impl<'a> View<'a> {
    pub(crate) fn new(world: &'a World, tables: &'a Tables, focus: &'a Focus) -> Self {
        Self {
            world,
            tables,
            focus,
            actions: RefCell::default(),
        }
    }

    pub(crate) fn into_actions(self) -> CommandQueue {
        self.actions.into_inner()
    }

    /// The game's world. `World::try_query` reads its entities.
    pub fn world(&self) -> &'a World {
        self.world
    }

    /// The tables in force.
    pub fn tables(&self) -> &'a Tables {
        self.tables
    }

    /// The tables, the run, the pool and the profile.
    pub fn peek(&self) -> Peek<'a> {
        let world = self.world;
        Peek::new(
            self.tables,
            world.resource(),
            world.resource(),
            world.resource(),
        )
    }

    /// The selected looter; `None` if the game has none.
    pub fn looter(&self) -> Option<Entity> {
        self.focus.looter
    }

    /// All that the selected looter holds.
    pub fn holder(&self) -> Option<&'a dyn Holder> {
        self.focus.holdings.as_ref().map(|it| it as &dyn Holder)
    }

    /// What a roll for the selected looter would read now.
    pub fn context(&self) -> Context<'a> {
        self.peek().context(self.holder())
    }

    /// Tells when to work something out again.
    pub fn revision(&self) -> Revision {
        self.focus.revision
    }

    /// Triggers a request once the panel is drawn. The ledger marks what it leads to as debug.
    pub fn request(&self, request: impl for<'t> Event<Trigger<'t>: Default>) {
        self.queue(DebugRequest(request));
    }

    /// Applies any command once the panel is drawn.
    pub fn queue(&self, command: impl Command<Out = ()>) {
        self.actions.borrow_mut().push(command);
    }

    /// A copy that another thread can ask about odds.
    pub(crate) fn snapshot(&self) -> Snapshot {
        let peek = self.peek();
        Snapshot {
            tables: peek.tables.clone(),
            run: peek.run.clone(),
            pool: peek.pool.clone(),
            profile: peek.profile.clone(),
            holdings: self.focus.holdings.clone(),
        }
    }
}

/// The run and the selected looter, as they stood.
pub(crate) struct Snapshot {
    pub(crate) tables: Tables,
    run: Run,
    pool: TokenPool,
    profile: Profile,
    holdings: Option<Holdings>,
}

impl Snapshot {
    pub(crate) fn context(&self) -> Context<'_> {
        Peek::new(&self.tables, &self.run, &self.pool, &self.profile)
            .context(self.holdings.as_ref().map(|it| it as &dyn Holder))
    }
}
