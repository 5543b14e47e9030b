//! Whoever is paid, and the components that hold what it has.
//!
//! The run knows a looter by its id, not by its entity. So what a looter holds is kept while it has
//! no entity: after it is despawned, and between a load and its spawning.

use std::collections::BTreeMap;

use bevy::{
    ecs::{query::QueryData, world::DeferredWorld},
    prelude::*,
};
pub use reward_core::holdings::{
    Counts, Curios, Experience, Health, History, Holder, Holdings, Inventory, Lifespan, Modifier,
    Stat, StatKind, Stats, Wallet,
};
use reward_core::{
    Id, Tables, Vars,
    holdings::{HolderMut, Sealed},
    session::Request,
};

use crate::{
    origin::{Origin, RequestKind},
    queue::{self, Job, Queue, SavedTask, Task},
};

const DEFAULT_ID: &str = "looter";

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Looters>()
        .add_observer(arrive)
        .add_observer(depart)
        .add_observer(store_departed);
}

/// Whoever is paid: a hero, a player or a party. It brings a wallet, experience, stats, an
/// inventory, curios, variables and a history; add [`Health`] if the plugin should keep that too.
///
/// Its id goes into each of its rolls, and finds its holdings in a save and its account in the
/// profile. The default takes the first that is free of `looter`, `looter 2` and so on.
///
/// A looter that is despawned and spawned again in one run, as between two levels, gets back all that
/// its id had, offers included. The variables and stat bases that it is spawned with go on top, and
/// one that died has the health that it is spawned with.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn spawn_players(mut commands: Commands) {
///     commands.spawn(Looter::new("knight"));
///     // A component that is given here replaces the empty one that `Looter` would bring.
///     commands.spawn((Looter::new("witch"), Wallet::default().with("gold", 20)));
/// }
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron("(version: 1)")).world_mut();
/// # world.run_system_cached(spawn_players).unwrap();
/// # let mut looters = world.query::<(&Looter, &Wallet)>();
/// # let gold: Vec<_> = looters.iter(world).map(|(_, wallet)| wallet.get("gold")).collect();
/// # assert_eq!(gold, [0, 20]);
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Default)]
#[require(Wallet, Experience, Stats, Inventory, Curios, History, Vars)]
pub struct Looter {
    id: Id,
}

impl Default for Looter {
    fn default() -> Self {
        Self::new(DEFAULT_ID)
    }
}

impl Looter {
    /// The looter with this id. If another has it, a number is added.
    pub fn new(id: impl Into<Id>) -> Self {
        Self { id: id.into() }
    }

    /// Its id.
    #[inline]
    pub fn id(&self) -> Id {
        self.id
    }
}

/// Every looter of the run, with or without an entity.
#[derive(Resource, Default)]
pub(crate) struct Looters {
    /// The entity of each looter that has one.
    pub(crate) present: BTreeMap<Id, Entity>,
    /// Those of a loaded save that the game has not spawned yet.
    pub(crate) unspawned: BTreeMap<Id, UnspawnedLooter>,
    /// Those that were despawned in this run. What they won for the profile is banked at its end.
    pub(crate) departed: Vec<Holdings>,
}

/// What a loaded save has for a looter, until the game spawns one with that id.
pub(crate) struct UnspawnedLooter {
    pub(crate) holdings: Holdings,
    /// Its requests that were in the saved queue.
    pub(crate) jobs: Vec<Job>,
}

impl Looters {
    /// The holdings of all looters that have no entity.
    pub(crate) fn absent_mut(&mut self) -> impl Iterator<Item = &mut Holdings> {
        self.unspawned
            .values_mut()
            .map(|unspawned| &mut unspawned.holdings)
            .chain(&mut self.departed)
    }

    /// `wanted` or, if an entity has that id, the first that is free of `wanted 2`, `wanted 3` and
    /// so on.
    fn free_id(&self, wanted: Id) -> Id {
        let mut id = wanted;
        let mut number = 1;
        while self.present.contains_key(&id) {
            number += 1;
            id = format!("{} {number}", wanted.as_str()).into();
        }
        id
    }
}

/// A looter's components, which the core reads as a [`Holder`].
#[derive(QueryData)]
pub(crate) struct Holding {
    looter: &'static Looter,
    wallet: &'static Wallet,
    experience: &'static Experience,
    stats: &'static Stats,
    inventory: &'static Inventory,
    curios: &'static Curios,
    history: &'static History,
    vars: &'static Vars,
    health: Option<&'static Health>,
}

/// A looter's components, which the core changes as a `HolderMut`.
#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct HoldingMut {
    looter: &'static Looter,
    wallet: &'static mut Wallet,
    experience: &'static mut Experience,
    stats: &'static mut Stats,
    inventory: &'static mut Inventory,
    curios: &'static mut Curios,
    history: &'static mut History,
    vars: &'static mut Vars,
    health: Option<&'static mut Health>,
}

/// Implements the core's traits for the two queries, from each component's getters and type. The
/// core borrows a component mutably only to change it, so `Changed` filters stay exact.
macro_rules! holders {
    ($($field:ident $field_mut:ident $type:ty,)*) => {
        impl Sealed for HoldingItem<'_, '_> {}
        impl Sealed for HoldingMutItem<'_, '_> {}

        impl Holder for HoldingItem<'_, '_> {
            fn id(&self) -> Id { self.looter.id }
            fn health(&self) -> Option<&Health> { self.health }
            $(fn $field(&self) -> &$type { self.$field })*
        }

        impl Holder for HoldingMutItem<'_, '_> {
            fn id(&self) -> Id { self.looter.id }
            fn health(&self) -> Option<&Health> { self.health.as_deref() }
            $(fn $field(&self) -> &$type { &self.$field })*
        }

        impl HolderMut for HoldingMutItem<'_, '_> {
            fn health_mut(&mut self) -> Option<&mut Health> { self.health.as_deref_mut() }
            $(fn $field_mut(&mut self) -> &mut $type { &mut self.$field })*
        }
    };
}

holders! {
    wallet wallet_mut Wallet,
    experience experience_mut Experience,
    stats stats_mut Stats,
    inventory inventory_mut Inventory,
    curios curios_mut Curios,
    history history_mut History,
    vars vars_mut Vars,
}

/// A copy of an entity's holdings.
pub(crate) fn holdings(world: &World, looter: Entity) -> Option<Holdings> {
    Some(Holdings::of(
        &world
            .get_entity(looter)
            .ok()?
            .get_components::<Holding>()
            .ok()?,
    ))
}

/// Overwrites an entity's components with `holdings`, adding [`Health`] if only they have it.
pub(crate) fn restore(world: &mut DeferredWorld, looter: Entity, holdings: Holdings) {
    if let (Some(health), None) = (&holdings.health, world.get::<Health>(looter)) {
        world.commands().entity(looter).try_insert(health.clone());
    }
    change(world, looter, |looter| holdings.store_in(looter));
}

/// Runs `change` on an entity's components, if it is a looter.
fn change(world: &mut DeferredWorld, looter: Entity, change: impl FnOnce(&mut dyn HolderMut)) {
    if let Ok(mut entity) = world.get_entity_mut(looter)
        && let Ok(mut holding) = entity.get_components_mut::<HoldingMut>()
    {
        change(&mut holding);
    }
}

fn origin(looter: Entity, id: Id) -> Origin {
    Origin {
        looter: Some(looter),
        looter_id: Some(id),
        ..Origin::of(RequestKind::of::<Looter>())
    }
}

/// Lists a new looter under an id that is free, queues its joining of the run, and gives it what a
/// loaded save or a despawned looter left under that id.
fn arrive(insert: On<Insert, Looter>, mut world: DeferredWorld) {
    let entity = insert.entity;
    let Some(wanted) = world.get::<Looter>(entity).map(Looter::id) else {
        return;
    };
    let mut looters = world.resource_mut::<Looters>();
    let id = looters.free_id(wanted);
    looters.present.insert(id, entity);
    let unspawned = looters.unspawned.remove(&id);
    if id != wanted && wanted != DEFAULT_ID {
        warn!("another looter has the id `{wanted}`, so {entity} is `{id}`");
    }
    if let Some(mut looter) = world.get_mut::<Looter>(entity) {
        looter.id = id;
    }
    queue::submit(&mut world, Job::new(Task::Join, origin(entity, id)));
    if let Some(UnspawnedLooter { holdings, jobs }) = unspawned {
        restore(&mut world, entity, holdings);
        for mut job in jobs {
            job.origin.looter = Some(entity);
            queue::submit(&mut world, job);
        }
    } else {
        inherit(&mut world, entity, id);
    }
}

/// Gives a looter what a despawned one with the same id held in this run. A fresh start would bring
/// the account's holdings into the run a second time.
pub(crate) fn inherit(world: &mut DeferredWorld, successor: Entity, id: Id) {
    // The successor belongs to the next run. The departed holdings stay, to be banked with this
    // one.
    if world.resource::<Queue>().has_run_start_or_end() {
        return;
    }
    let departed = &mut world.resource_mut::<Looters>().into_inner().departed;
    if let Some(at) = departed.iter().rposition(|holdings| holdings.id == id) {
        let holdings = departed.remove(at);
        change(world, successor, |successor| holdings.merge_into(successor));
        let rejoin = Task::Saved(SavedTask::Serve(Request::rejoin()));
        queue::submit(world, Job::new(rejoin, origin(successor, id)));
    }
}

/// Unlists a looter whose `Looter` is removed or replaced, and queues the return of its tokens.
fn depart(discard: On<Discard, Looter>, mut world: DeferredWorld) {
    let Some(id) = world.get::<Looter>(discard.entity).map(Looter::id) else {
        return;
    };
    world.resource_mut::<Looters>().present.remove(&id);
    queue::submit(
        &mut world,
        Job::new(Task::Saved(SavedTask::Leave), origin(discard.entity, id)),
    );
}

/// Keeps the holdings of a looter that is despawned or loses its `Looter`, to be inherited or
/// banked. This does not run when `Looter` is only replaced: the holdings then stay on the entity.
fn store_departed(
    remove: On<Remove, Looter>,
    holdings: Query<Holding>,
    mut looters: ResMut<Looters>,
) {
    let played = holdings
        .get(remove.entity)
        .ok()
        .filter(|it| it.history.has_played());
    looters
        .departed
        .extend(played.map(|holding| Holdings::of(&holding)));
}

/// Keeps maximum health equal to its stat when the game itself changes [`Stats`] or [`Health`].
pub(crate) fn follow_stats(
    tables: Option<Res<Tables>>,
    mut looters: Query<HoldingMut, (With<Health>, Or<(Changed<Stats>, Changed<Health>)>)>,
) {
    if let Some(tables) = tables {
        looters
            .iter_mut()
            .for_each(|mut looter| tables.catalog().follow_stats(&mut looter));
    }
}
