//! Chests: a loot table that pays once.
//!
//! Like a shop or a service, a chest is a *site*: the run keeps its state under its [`RollKey`],
//! and its entity only shows that state.

use bevy::prelude::*;
use reward_core::{
    Id, Reward, RollKey,
    session::{Request, Run},
};

use crate::{
    key::Keyed,
    request::{RewardRequest, lookup::Lookup, receive, resolved::Resolved},
    site::{self, SiteKind},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<ChestOpened>()
        .add_observer(receive::<OpenChest>)
        .add_observer(receive::<FillChest>);
}

/// A loot table that pays once, on [`OpenChest`]. The default is the table `chest`.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn hide_hoard(mut commands: Commands) {
///     // The key is optional. With it, the contents do not depend on the order of spawning.
///     commands.spawn((Chest::new("hoard"), RollKey::new("behind the waterfall")));
/// }
/// # let tables = r#"(version: 1, loot: {"hoard": Currency("gold", 30)})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.run_system_cached(hide_hoard).unwrap();
/// # let chest = world.query_filtered::<Entity, With<Chest>>().single(world).unwrap();
/// # world.trigger(OpenChest::new(chest, hero));
/// # world.flush();
/// # assert_eq!(world.get::<Wallet>(hero).unwrap().get("gold"), 30);
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Default)]
#[require(RollKey)]
#[non_exhaustive]
pub struct Chest {
    /// What it is filled from.
    pub table: Id,
}

impl Chest {
    /// A chest that is filled from this table.
    pub fn new(table: impl Into<Id>) -> Self {
        Self {
            table: table.into(),
        }
    }
}

impl Default for Chest {
    fn default() -> Self {
        Self::new("chest")
    }
}

impl Keyed for Chest {
    const KEY_DOMAIN: &'static str = "chest";
}

impl SiteKind for Chest {
    const COMPONENT_NAME: &'static str = "Chest";

    fn id(&self) -> Id {
        self.table
    }
}

/// The plugin puts this on a [`Chest`] that was opened, and is empty.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[component(clone_behavior = Ignore)]
#[reflect(Component, Default)]
pub struct Opened;

/// Pays a chest to a looter, once. What the looter has no room for
/// [stays inside](Run::left_in_chest), and opening it again pays as much of that as then fits.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn open_all(
///     mut commands: Commands,
///     chests: Query<Entity, (With<Chest>, Without<Opened>)>,
///     hero: Single<Entity, With<Looter>>,
/// ) {
///     for chest in &chests {
///         // A `ChestOpened` follows, then a `Granted` for each drop.
///         commands.trigger(OpenChest::new(chest, *hero));
///     }
/// }
/// # let tables = r#"(version: 1, loot: {"chest": Currency("gold", 30)})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.spawn(Chest::default());
/// # world.run_system_cached(open_all).unwrap();
/// # assert_eq!(world.get::<Wallet>(hero).unwrap().get("gold"), 30);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct OpenChest {
    /// Which chest.
    pub chest: Entity,
    /// Who opens it.
    pub looter: Entity,
}

impl OpenChest {
    /// Has `looter` open `chest`.
    pub fn new(chest: Entity, looter: Entity) -> Self {
        Self { chest, looter }
    }
}

impl RewardRequest for OpenChest {
    fn resolve(&self, lookup: Lookup) -> Resolved {
        let site = lookup.site::<Chest>(self.chest);
        lookup.resolve_with_target(self.chest, self.looter, site.map(Request::open_chest))
    }
}

/// Rolls a chest's contents now instead of when it is opened. They then stay the same whatever
/// happens to pity, spawn caps, the looter or the tables.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn build_room(mut commands: Commands, hero: Single<Entity, With<Looter>>) {
///     let chest = commands.spawn(Chest::default()).id();
///     // A hero who comes back stronger finds the same contents.
///     commands.trigger(FillChest::new(chest, *hero));
/// }
/// # let tables = r#"(version: 1, loot: {"chest": Currency("gold", (min: 30,
/// #     per: {"floor": 10}))})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.run_system_cached(build_room).unwrap();
/// # let chest = world.query_filtered::<Entity, With<Chest>>().single(world).unwrap();
/// # world.trigger(SetVars::var("floor", 5));
/// # world.trigger(OpenChest::new(chest, hero));
/// # world.flush();
/// # assert_eq!(world.get::<Wallet>(hero).unwrap().get("gold"), 30);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct FillChest {
    /// Which chest.
    pub chest: Entity,
    /// Whom it is rolled for.
    pub looter: Entity,
}

impl FillChest {
    /// Fills `chest` for `looter`.
    pub fn new(chest: Entity, looter: Entity) -> Self {
        Self { chest, looter }
    }
}

impl RewardRequest for FillChest {
    fn resolve(&self, lookup: Lookup) -> Resolved {
        let site = lookup.site::<Chest>(self.chest);
        lookup.resolve_with_target(self.chest, self.looter, site.map(Request::fill_chest))
    }
}

/// A chest was opened for the first time. Its [`Granted`](crate::grant::Granted) events follow.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChestOpened {
    /// Who opened it.
    #[event_target]
    pub looter: Entity,
    /// The chest; `None` if the request was loaded from a save, which holds no entities.
    pub chest: Option<Entity>,
    /// All that it held.
    pub rewards: Vec<Reward>,
}

/// Gives a chest's entity [`Opened`], or takes it away, as the run has it.
pub(crate) fn mirror(world: &mut World, entity: Entity) {
    if let Some(site) = site::find::<Chest>(world, entity) {
        let opened = world.resource::<Run>().is_opened(site.key);
        site::mark::<Opened>(world, entity, opened);
    }
}
