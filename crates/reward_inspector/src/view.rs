//! A tab's read-only access to the game, and the queue for the changes that it asks for.
//!
//! Before each drawing, change ticks tell whether anything that odds depend on has changed. If so
//! the `Revision` goes up, and tabs recompute what they have cached.

use std::cell::RefCell;

use bevy::{
    ecs::{change_detection::Tick, system::SystemState, world::CommandQueue},
    prelude::*,
};
use reward_core::{
    Id, Tables,
    holdings::{Holder, HolderCopy, Profile, Stores},
    loot::Context,
    rules::token::TokenPool,
    session::{Peek, Run},
};
use reward_plugin::{
    looter::{Curios, Experience, Health, History, Inventory, Stats, Wallet},
    network,
    request::DebugRequest,
    vars::Vars,
    view::Rewards,
};

/// A version number for the game's state. It differs from an earlier revision if the tables, the
/// run, the pool, the profile or the selected looter may have changed since.
///
/// Store it beside a costly result, to know when to compute that again. The default differs from
/// every revision that a [`View`] gives, so it can stand for "not computed yet".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Revision(u64);

/// The selected looter, and the change tracking behind `Revision`.
#[derive(Default)]
pub(crate) struct LooterSelection {
    pub(crate) looter: Option<Entity>,
    /// A copy of the selected looter's components, taken at each new revision.
    holdings: Option<HolderCopy>,
    /// The looter and its `change_ticks` when `revision` last went up.
    last_seen: (Option<Entity>, [Option<Tick>; 14]),
    revision: Revision,
    /// The state of the plugin's `Rewards` system parameter, through which `holdings` is copied.
    rewards_state: Option<SystemState<Rewards<'static, 'static>>>,
}

impl LooterSelection {
    /// Selects the first looter if the selected one is gone or none is selected, and starts a new
    /// revision if anything has changed.
    pub(crate) fn refresh(&mut self, world: &mut World, looters: &[(Id, Entity)]) {
        let entities = || looters.iter().map(|(_, entity)| *entity);
        self.looter = (entities().find(|it| Some(*it) == self.looter)).or(entities().next());
        let current = (self.looter, change_ticks(world, self.looter));
        // Without this, a later change in the same tick would get a tick that is recorded as seen,
        // and would be missed.
        world.increment_change_tick();
        if current == self.last_seen {
            return;
        }
        self.last_seen = current;
        self.revision.0 += 1;
        let rewards = self
            .rewards_state
            .get_or_insert_with(|| SystemState::new(world));
        self.holdings = (rewards.get(world).ok().zip(self.looter))
            .and_then(|(rewards, looter)| Some(HolderCopy::of(rewards.of(looter)?.holder())));
    }
}

/// When each resource and looter component that odds depend on last changed; `None` where it is
/// absent.
fn change_ticks(world: &World, looter: Option<Entity>) -> [Option<Tick>; 14] {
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
        looter.and_then(|it| it.get_change_ticks::<Stores>()),
        looter.and_then(|it| it.get_change_ticks::<network::ServerView>()),
    ]
    .map(|ticks| Some(ticks?.changed))
}

/// A tab's read-only access to the game. Requests and commands are queued, and applied after the
/// panel is drawn.
pub struct View<'a> {
    world: &'a World,
    tables: &'a Tables,
    selection: &'a LooterSelection,
    actions: RefCell<CommandQueue>,
}

impl<'a> View<'a> {
    pub(crate) fn new(
        world: &'a World,
        tables: &'a Tables,
        selection: &'a LooterSelection,
    ) -> Self {
        Self {
            world,
            tables,
            selection,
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

    /// The tables, the run, the pool and the profile. The last two are the selected looter's own, if it
    /// is a [player](reward_plugin::player).
    pub fn peek(&self) -> Peek<'a> {
        let own = (self.looter()).and_then(|it| network::peek_of(self.world, it));
        own.unwrap_or_else(|| self.shared_peek())
    }

    /// As `peek`, with the pool and the profile that looters share.
    pub(crate) fn shared_peek(&self) -> Peek<'a> {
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
        self.selection.looter
    }

    /// All that the selected looter holds.
    pub fn holder(&self) -> Option<&'a dyn Holder> {
        self.selection.holdings.as_ref().map(|it| it as &dyn Holder)
    }

    /// What a roll for the selected looter would read now.
    pub fn context(&self) -> Context<'a> {
        self.peek().context(self.holder())
    }

    /// The current revision. When it changes, a tab should recompute what it has cached.
    pub fn revision(&self) -> Revision {
        self.selection.revision
    }

    /// Triggers a request once the panel is drawn. What it leads to is marked as debug in the
    /// plugin's [`Ledger`](reward_plugin::ledger::Ledger).
    pub fn request(&self, request: impl for<'t> Event<Trigger<'t>: Default>) {
        self.queue(DebugRequest(request));
    }

    /// Applies any command once the panel is drawn.
    pub fn queue(&self, command: impl Command<Out = ()>) {
        self.actions.borrow_mut().push(command);
    }

    /// Copies the state that odds depend on, so that another thread can compute them.
    pub(crate) fn snapshot(&self) -> Snapshot {
        let peek = self.peek();
        Snapshot {
            tables: peek.tables.clone(),
            run: peek.run.clone(),
            pool: peek.pool.clone(),
            profile: peek.profile.clone(),
            holdings: self.selection.holdings.clone(),
        }
    }
}

/// An owned copy of the tables, the run, the pool, the profile and the selected looter's holdings.
pub(crate) struct Snapshot {
    pub(crate) tables: Tables,
    run: Run,
    pool: TokenPool,
    profile: Profile,
    holdings: Option<HolderCopy>,
}

impl Snapshot {
    pub(crate) fn context(&self) -> Context<'_> {
        Peek::new(&self.tables, &self.run, &self.pool, &self.profile)
            .context(self.holdings.as_ref().map(|it| it as &dyn Holder))
    }
}
