//! Whoever is paid, and the components that hold what it has.
//!
//! The run knows a looter by its id, not by its entity. So what a looter holds is kept while it has
//! no entity: after it is despawned, and between a load and its spawning.

pub(crate) mod enrolment;
pub(crate) mod roster;
pub(crate) mod spawning;

use bevy::{
    ecs::{entity_disabling::Disabled, query::QueryData, world::DeferredWorld},
    prelude::*,
};
pub use reward_core::Decimal;
pub use reward_core::holdings::{
    Counts, Curios, Experience, Health, History, Holder, Holdings, Inventory, Lifespan, Modifier,
    Stat, StatKind, Stats, Wallet,
};
use reward_core::{
    Id, Tables, Vars,
    holdings::{HolderMut, Sealed, Stores},
};

use self::enrolment::Enrolment;
use crate::{
    origin::{Origin, RequestKind},
    replica::Replica,
};

const DEFAULT_ID: &str = "looter";

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((roster::plugin, enrolment::plugin, spawning::plugin));
}

/// Whoever is paid: a hero, a player or a party. It brings a wallet, experience, stats, an
/// inventory, curios, variables and a history; add [`Health`] if the plugin should keep that too.
///
/// Its id goes into each of its rolls, and finds its holdings in a save and its account in the
/// profile. The default takes the first that is free of `looter`, `looter 2` and so on.
///
/// A looter that is despawned and spawned again in one run, as between two levels, gets back all that
/// its id had, offers included. The variables and stat bases that it is spawned with go on top, and
/// one that died has the health that it is spawned with. Requests that were made before it was
/// despawned are still served, and it has their rewards when it returns.
///
/// What is inserted on it before the [`RewardSystems`](crate::RewardSystems) next run counts as what
/// it was spawned with, so a scene or a chain of `insert`s gives the same as one bundle. A clone is
/// another looter, with none of what the original has gained.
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
#[require(Wallet, Experience, Stats, Inventory, Curios, History, Vars, Enrolment)]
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
    stores: Option<&'static Stores>,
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
    stores: Option<&'static mut Stores>,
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
            fn stores(&self) -> &Stores { self.stores.unwrap_or(Stores::none()) }
            $(fn $field(&self) -> &$type { self.$field })*
        }

        impl Holder for HoldingMutItem<'_, '_> {
            fn id(&self) -> Id { self.looter.id }
            fn health(&self) -> Option<&Health> { self.health.as_deref() }
            fn stores(&self) -> &Stores { self.stores.as_deref().unwrap_or(Stores::none()) }
            $(fn $field(&self) -> &$type { &self.$field })*
        }

        impl HolderMut for HoldingMutItem<'_, '_> {
            fn health_mut(&mut self) -> Option<&mut Health> { self.health.as_deref_mut() }
            fn stores_mut(&mut self) -> Option<&mut Stores> { self.stores.as_deref_mut() }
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
fn restore(world: &mut DeferredWorld, looter: Entity, holdings: Holdings) {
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

/// Clears holdings that were gained in play under another entity or id. The run still has those,
/// so they would be spent and banked twice.
fn forget_play(world: &mut DeferredWorld, entity: Entity) {
    change(world, entity, |looter| {
        if looter.history().has_played() {
            let mut fresh = Holdings::fresh(looter);
            fresh.health = None;
            fresh.store_in(looter);
        }
    });
}

/// The origin of a job that keeps the run in step with this looter's entity.
fn origin(looter: Entity, id: Id) -> Origin {
    Origin {
        looter: Some(looter),
        looter_id: Some(id),
        ..Origin::of(RequestKind::of::<Looter>())
    }
}

/// Keeps maximum health equal to its stat when the game itself changes [`Stats`] or [`Health`].
pub(crate) fn follow_stats(
    tables: Option<Res<Tables>>,
    mut looters: Query<
        HoldingMut,
        (
            With<Health>,
            Without<Replica>,
            Or<(Changed<Stats>, Changed<Health>)>,
            Allow<Disabled>,
        ),
    >,
) {
    if let Some(tables) = tables {
        looters
            .iter_mut()
            .for_each(|mut looter| tables.catalog().follow_stats(&mut looter));
    }
}
