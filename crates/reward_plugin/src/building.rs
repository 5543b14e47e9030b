//! Buildings: entities that the tables turn into chests, shops, services and monsters.

use bevy::{ecs::world::DeferredWorld, prelude::*};
pub use reward_core::rules::building::{BuildingInfo, BuildingRole};
use reward_core::{Id, Refusal, RollKey, Vars};

use crate::{
    chest::Chest,
    key::{self, Keyed},
    kill::Monster,
    origin::{Origin, RequestKind},
    queue::{self, Job, Queue, Task},
    request::postponed::CompletedByTables,
    service::Service,
    session,
    shop::Shop,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(key::assign::<Building>)
        .add_observer(place);
}

/// An entry of the `buildings` section, as a floor's list names it. The plugin adds the [`Chest`],
/// [`Shop`], [`Service`] or [`Monster`] that the tables say it is.
///
/// Spawn it with [`RollKey::building`], and it finds its state again after a load.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn place_crate(mut commands: Commands) {
///     // With `"crate": (is: Chest("wood"))` in the tables, this entity gets a `Chest`.
///     commands.spawn((Building::new("crate"), RollKey::building(1, 0)));
/// }
/// # let tables = r#"(version: 1, buildings: {"crate": (is: Chest("wood"))},
/// #     loot: {"wood": Item("plank")})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # world.run_system_cached(place_crate).unwrap();
/// # assert_eq!(world.query::<&Chest>().single(world).unwrap().table, "wood");
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[component(immutable)]
#[reflect(Component)]
#[require(RollKey, CompletedByTables)]
#[non_exhaustive]
pub struct Building {
    /// Which entry.
    pub id: Id,
}

impl Building {
    /// The building with this id in the tables.
    pub fn new(id: impl Into<Id>) -> Self {
        Self { id: id.into() }
    }
}

impl Keyed for Building {
    const KEY_DOMAIN: &'static str = "building";
}

/// Gives a new building its role at once if it can, so that the next command can already use it.
fn place(insert: On<Insert, Building>, mut commands: Commands) {
    let entity = insert.entity;
    commands.queue(move |world: &mut World| {
        // While tables load, a job waits for them. If they lack this building, the job fails in the
        // same way again, and the driver announces the refusal in its turn.
        if !world.resource::<Queue>().open || insert_role(world, entity).is_err() {
            let origin = Origin {
                target: Some(entity),
                ..Origin::of(RequestKind::of::<Building>())
            };
            queue::submit(
                &mut DeferredWorld::from(&mut *world),
                Job::new(Task::InsertRole, origin),
            );
        }
    });
}

/// Inserts the [`Chest`], [`Shop`], [`Service`] or [`Monster`] that the tables say a building is.
/// An entity that has stopped being a building meanwhile is left alone.
pub(crate) fn insert_role(world: &mut World, entity: Entity) -> Result<(), Refusal> {
    let building = world
        .get::<Building>(entity)
        .zip(world.get::<RollKey>(entity));
    let Some(((building, key), peek)) = building.zip(session::peek(world)) else {
        return Ok(());
    };
    match peek.role(building.id)? {
        Some(BuildingRole::Chest(table)) => _ = world.entity_mut(entity).insert(Chest::new(table)),
        Some(BuildingRole::Shop(id)) => _ = world.entity_mut(entity).insert(Shop::new(id)),
        Some(BuildingRole::Service(id)) => _ = world.entity_mut(entity).insert(Service::new(id)),
        Some(BuildingRole::Monster(kind)) => {
            let vars = world.get::<Vars>(entity).cloned().unwrap_or_default();
            let level = peek.monster_level(kind, *key, &peek.context(None).with_vars(&vars))?;
            world
                .entity_mut(entity)
                .insert(Monster::new(level).of_kind(kind));
        }
        // What a building without a role does is up to the game.
        _ => {}
    }
    Ok(())
}
