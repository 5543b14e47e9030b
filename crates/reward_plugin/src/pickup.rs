//! Rewards that lie on the ground until they are collected.
//!
//! [`RewardPlugin::with_pickups`](crate::RewardPlugin::with_pickups) chooses which. Each is an entity
//! with a [`Pickup`] and a `Transform` where its monster died, and [`Collect`] pays it.

use bevy::{platform::collections::HashMap, prelude::*};
pub use reward_core::rules::pickup::Pickup;
use reward_core::{
    Reward,
    session::{Request, Run},
};

use crate::{
    origin::{Origin, RequestKind},
    queue::{Job, Queue, SavedTask},
    request::{RewardRequest, lookup::Lookup, receive, resolved::Resolved},
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<PickupEntities>()
        .add_message::<PickupDropped>()
        .add_message::<PickupCollected>()
        .add_observer(receive::<Collect>)
        .add_observer(queue_discard);
}

/// Each pickup's entity, by its number.
#[derive(Resource, Default)]
struct PickupEntities(HashMap<u64, Entity>);

/// Grants a [`Pickup`] to a looter, once, and despawns it. Any looter may collect any pickup; check
/// its `owner` first if your game forbids that. Despawning a pickup yourself discards it.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn collect_nearby(
///     mut commands: Commands,
///     pickups: Query<(Entity, &Transform), With<Pickup>>,
///     hero: Single<(Entity, &Transform), With<Looter>>,
/// ) {
///     let (hero, hero_at) = *hero;
///     for (pickup, pickup_at) in &pickups {
///         if pickup_at.translation.distance(hero_at.translation) < 16.0 {
///             commands.trigger(Collect::new(pickup, hero));
///         }
///     }
/// }
/// # let tables = r#"(version: 1, kills: (levels: [(exp: 1, gold: 3)]))"#;
/// # let plugin = RewardPlugin::from_ron(tables).with_pickups([RewardKind::Currency]);
/// # let mut app = App::new();
/// # let world = app.add_plugins(plugin).world_mut();
/// # let hero = world.spawn((Looter::default(), Transform::default())).id();
/// # let monster = world.spawn(Monster::new(1)).id();
/// # world.trigger(Defeated::new(monster, hero));
/// # world.run_schedule(PostUpdate);
/// # assert_eq!(world.get::<Wallet>(hero).unwrap().get("gold"), 0);
/// # world.run_system_cached(collect_nearby).unwrap();
/// # assert_eq!(world.get::<Wallet>(hero).unwrap().get("gold"), 3);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct Collect {
    /// The entity with the [`Pickup`].
    pub pickup: Entity,
    /// Who collects it.
    pub looter: Entity,
}

impl Collect {
    /// Has `looter` collect `pickup`.
    pub fn new(pickup: Entity, looter: Entity) -> Self {
        Self { pickup, looter }
    }
}

impl RewardRequest for Collect {
    fn resolve(&self, lookup: Lookup) -> Resolved {
        let request = lookup
            .get::<Pickup>(self.pickup)
            .map(|pickup| Request::collect(pickup.number))
            .ok_or_else(|| lookup.paid_or_missing(self.pickup, "Pickup"));
        lookup.resolve_with_target(self.pickup, self.looter, request)
    }
}

/// A kill left a reward on the ground: an entity with a [`Pickup`] and a `Transform`. To give
/// pickups a look, observe `On<Add, Pickup>` instead, which also sees those of a loaded save.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PickupDropped {
    /// Whom it was rolled for.
    #[event_target]
    pub looter: Entity,
    /// Its entity.
    pub pickup: Entity,
    /// What it holds.
    pub reward: Reward,
}

/// A pickup was collected. Its entity is despawned after this event's observers have run, and its
/// [`Granted`](crate::grant::Granted) follows.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PickupCollected {
    /// Who collected it.
    #[event_target]
    pub looter: Entity,
    /// Its entity, unless the game has despawned it.
    pub pickup: Option<Entity>,
    /// What it held.
    pub reward: Reward,
}

/// The entity that shows a pickup of the run. It is spawned, unless a load has done that already.
pub(crate) fn show(world: &mut World, pickup: Pickup) -> Entity {
    if let Some(shown) = world.resource::<PickupEntities>().0.get(&pickup.number) {
        return *shown;
    }
    // Listed before it has its `Pickup`, since an observer of that may despawn it.
    let entity = world.spawn_empty().id();
    (world.resource_mut::<PickupEntities>().0).insert(pickup.number, entity);
    let transform = Transform::from_translation(pickup.position.into());
    (world.entity_mut(entity)).insert((Name::new("Pickup"), pickup, transform));
    entity
}

/// Takes a pickup's entity off the list, so that despawning it does not count as discarding it.
pub(crate) fn unlist(world: &mut World, number: u64) -> Option<Entity> {
    world.resource_mut::<PickupEntities>().0.remove(&number)
}

/// Queues the discarding of a pickup that the game despawned. The plugin calls [`unlist`] before it
/// despawns one itself, so an entity that is still listed here was despawned by the game.
fn queue_discard(
    remove: On<Remove, Pickup>,
    pickups: Query<&Pickup>,
    mut entities: ResMut<PickupEntities>,
    mut queue: ResMut<Queue>,
) {
    if let Ok(pickup) = pickups.get(remove.entity)
        && entities.0.get(&pickup.number) == Some(&remove.entity)
    {
        entities.0.remove(&pickup.number);
        queue.push(Job::new(
            SavedTask::ForgetPickup(pickup.number),
            Origin::of(RequestKind::of::<Pickup>()),
        ));
    }
}

/// Takes a pickup that the game despawned out of the run. If this job came from a save, the load
/// has spawned an entity for the pickup, which is despawned too.
pub(crate) fn discard(world: &mut World, number: u64) {
    world.resource_mut::<Run>().forget_pickup(number);
    if let Some(entity) = unlist(world, number) {
        _ = world.try_despawn(entity);
    }
}

/// Replaces every pickup entity with those of the run.
pub(crate) fn mirror_all(world: &mut World) {
    let mut old: Vec<_> = world.resource_mut::<PickupEntities>().0.drain().collect();
    old.sort();
    old.into_iter()
        .for_each(|(_, entity)| _ = world.try_despawn(entity));
    let lying: Vec<_> = world.resource::<Run>().pickups().cloned().collect();
    lying.into_iter().for_each(|pickup| _ = show(world, pickup));
}
