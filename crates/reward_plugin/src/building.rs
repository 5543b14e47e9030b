//! Buildings: entities that the tables turn into chests, shops, services and monsters.

use bevy::{
    ecs::{entity::EntityHashSet, world::DeferredWorld},
    prelude::*,
};
pub use reward_core::rules::building::{BuildingInfo, BuildingRole};
use reward_core::{
    Id, Refusal, RollKey, Vars,
    rules::kill::Kill,
    session::{Peek, Request},
};

use crate::{
    chest::Chest,
    key::Keyed,
    kill::{Monster, life::Life},
    origin::{Origin, RequestKind},
    queue::{self, Job, Queue, Task},
    request::role::AwaitsRole,
    service::Service,
    session,
    shop::Shop,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<NewMonsters>()
        .add_observer(place)
        .add_observer(redraw_level);
}

/// An entry of the `buildings` section, as a floor's list names it; the default is `building`. The
/// plugin adds the [`Chest`], [`Shop`], [`Service`] or [`Monster`] that the tables say it is.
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
#[reflect(Component, Default)]
#[require(RollKey, Life, AwaitsRole)]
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

impl Default for Building {
    fn default() -> Self {
        Self::new("building")
    }
}

impl Keyed for Building {
    const KEY_DOMAIN: &'static str = "building";
}

/// The buildings that have become monsters since the plugin's systems last ran. A scene or a chain
/// of `insert`s may yet bring the key or the variables that their level is drawn by.
#[derive(Resource, Default)]
pub(crate) struct NewMonsters(pub(crate) EntityHashSet);

/// Leaves the levels of the new monsters as they are from now on.
pub(crate) fn end_spawning(mut monsters: ResMut<NewMonsters>) {
    monsters.0.clear();
}

/// Gives a new building its role at once if it can, so that the next command can already use it.
fn place(insert: On<Insert, Building>, mut world: DeferredWorld) {
    let entity = insert.entity;
    let id = world.get::<Building>(entity).map(|building| building.id);
    // A scene or a clone brings the `Monster` too, and inserting it again would revive that.
    let trigger = insert.trigger();
    let had = |id| trigger.old_archetype.is_some_and(|old| old.contains(id));
    let is_first = !world.component_id::<Building>().is_some_and(had);
    let kind = world.get::<Monster>(entity).and_then(|it| it.kind);
    let role = id.and_then(|id| session::peek(&world)?.role(id).ok()?);
    if is_first && kind.is_some_and(|kind| role == Some(BuildingRole::Monster(kind))) {
        return;
    }
    if let Some(mut awaits) = world.get_mut::<AwaitsRole>(entity) {
        awaits.0 = id;
    }
    world.commands().queue(move |world: &mut World| {
        // While the tables or the run are about to change, a job waits for that. If the tables lack
        // this building, the job fails in the same way again, and the driver announces the refusal.
        let queue = world.resource::<Queue>();
        if !queue.open || queue.has_barrier() || insert_role(world, entity).is_err() {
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
    if let Some(mut awaits) = world.get_mut::<AwaitsRole>(entity) {
        awaits.0 = None;
    }
    let Some((building, peek)) = world.get::<Building>(entity).zip(session::peek(world)) else {
        return Ok(());
    };
    match peek.role(building.id)? {
        Some(BuildingRole::Chest(table)) => _ = world.entity_mut(entity).insert(Chest::new(table)),
        Some(BuildingRole::Shop(id)) => _ = world.entity_mut(entity).insert(Shop::new(id)),
        Some(BuildingRole::Service(id)) => _ = world.entity_mut(entity).insert(Service::new(id)),
        Some(BuildingRole::Monster(kind)) => {
            let monster = Monster::new(level_of(world, &peek, entity, kind)?).of_kind(kind);
            world.resource_mut::<NewMonsters>().0.insert(entity);
            world.entity_mut(entity).insert(monster);
        }
        // What a building without a role does is up to the game.
        _ => {}
    }
    Ok(())
}

fn level_of(world: &World, peek: &Peek, entity: Entity, kind: Id) -> Result<u32, Refusal> {
    let key = world.get(entity).copied().unwrap_or_default();
    let vars = world.get::<Vars>(entity).cloned().unwrap_or_default();
    peek.monster_level(kind, key, &peek.context(None).with_vars(&vars))
}

fn redraw_level(insert: On<Insert, (RollKey, Vars)>, mut world: DeferredWorld) {
    let entity = insert.entity;
    if world.resource::<NewMonsters>().0.contains(&entity) {
        // Deferred, since another observer may still replace an unset key.
        world.commands().queue(move |world: &mut World| {
            let kind = world.get::<Monster>(entity).and_then(|it| it.kind);
            let level =
                kind.and_then(|it| level_of(world, &session::peek(world)?, entity, it).ok());
            if let Some((mut monster, level)) = world.get_mut::<Monster>(entity).zip(level) {
                monster.level = level;
            }
        });
    }
}

/// Completes a request about a building that had no role when it was made: replaces the building's
/// id in it by that of the site or the monster that the tables say the building is.
pub(crate) fn apply_role(peek: &Peek, request: &mut Request, vars: &Vars) -> Result<(), Refusal> {
    use BuildingRole as Role;
    let missing = Refusal::MissingComponent;
    match request {
        Request::FillChest { site, .. } | Request::OpenChest { site, .. } => {
            let Some(Role::Chest(table)) = peek.role(site.id)? else {
                return Err(missing("Chest"));
            };
            site.id = table;
        }
        Request::StockShop { site, .. }
        | Request::RestockShop { site, .. }
        | Request::Sell { site, .. } => {
            let Some(Role::Shop(id)) = peek.role(site.id)? else {
                return Err(missing("Shop"));
            };
            site.id = id;
        }
        Request::UseService { site, .. } => {
            let Some(Role::Service(id)) = peek.role(site.id)? else {
                return Err(missing("Service"));
            };
            site.id = id;
        }
        Request::Kill { kill, .. } => apply_monster_role(peek, kill, vars)?,
        Request::ShareKill { kill, .. } => apply_monster_role(peek, kill, vars)?,
        _ => {}
    }
    Ok(())
}

fn apply_monster_role(peek: &Peek, kill: &mut Kill, vars: &Vars) -> Result<(), Refusal> {
    let role = kill.kind.map(|building| peek.role(building)).transpose()?;
    let Some(BuildingRole::Monster(kind)) = role.flatten() else {
        return Err(Refusal::MissingComponent("Monster"));
    };
    kill.kind = Some(kind);
    kill.level = peek.monster_level(kind, kill.key, &peek.context(None).with_vars(vars))?;
    Ok(())
}
