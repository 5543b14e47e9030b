//! Rewards that lie on the ground until they are collected.
//!
//! [`RewardPlugin::with_pickups`](crate::RewardPlugin::with_pickups) chooses which of a kill's do. So
//! does what a looter [drops](DropGoods) or [has no room for](Overflowed). Each is an entity with a
//! [`Pickup`] and a `Transform` where its monster or its looter was, and [`Collect`] pays it.

use bevy::{platform::collections::HashMap, prelude::*};
pub use reward_core::rules::{overflow::Whereabouts, pickup::Pickup};
use reward_core::{
    Reward, Source,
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
        .add_message::<Overflowed>()
        .add_observer(receive::<Collect>)
        .add_observer(receive::<DropGoods>)
        .add_observer(queue_discard);
}

/// Each pickup's entity, by its number.
#[derive(Resource, Default)]
struct PickupEntities(HashMap<u64, Entity>);

/// Grants a [`Pickup`] to a looter, once, and despawns it. Any looter may collect any pickup, unless
/// the game's way of [sharing](crate::sharing) reserves it. Despawning a pickup yourself discards it.
///
/// What the looter has no room for stays in the pickup. If none of it fits, this is refused.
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

/// Puts a looter's currencies, items, gear, or what its own store holds, on the ground: all of it, or
/// none. Each becomes a [`Pickup`], which counts for no quest when it is collected.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{pickup::DropGoods, prelude::*};
/// fn lighten_the_load(mut commands: Commands, hero: Single<(Entity, &Transform), With<Looter>>) {
///     let (hero, transform) = *hero;
///     let ahead = transform.translation + Vec3::X;
///     // A `Spent` follows, then a `PickupDropped`.
///     commands.trigger(DropGoods::new(hero, Reward::item("ore", 3)).at(ahead));
/// }
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron("(version: 1)")).world_mut();
/// # world.spawn((Looter::default(), Inventory::default().with("ore", 5), Transform::default()));
/// # world.run_system_cached(lighten_the_load).unwrap();
/// # assert_eq!(world.query::<&Pickup>().single(world).unwrap().position, [1.0, 0.0, 0.0]);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct DropGoods {
    /// Who drops it.
    pub looter: Entity,
    /// What.
    pub goods: Vec<Reward>,
    /// Where; with `None`, where the looter is.
    pub position: Option<Vec3>,
}

impl DropGoods {
    /// Has `looter` drop `goods` where it stands.
    pub fn new(looter: Entity, goods: Reward) -> Self {
        Self {
            looter,
            goods: vec![goods],
            position: None,
        }
    }

    /// This, with more to drop.
    #[must_use]
    pub fn and(mut self, goods: Reward) -> Self {
        self.goods.push(goods);
        self
    }

    /// This, at another place. A server drops a client's goods where its looter is, whatever this says.
    #[must_use]
    pub fn at(self, position: Vec3) -> Self {
        Self {
            position: Some(position),
            ..self
        }
    }
}

impl RewardRequest for DropGoods {
    fn resolve(&self, _: Lookup) -> Resolved {
        // JSON cannot hold a number that is not finite, and this request may be saved.
        let position = self.position.filter(|it| it.is_finite()).map(Vec3::into);
        Resolved::new(
            self.looter,
            Request::drop_goods(self.goods.clone(), position),
        )
    }
}

/// A looter had no room for a reward, or for a part of it. A [`Granted`](crate::grant::Granted) for the
/// part that fitted came before.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overflowed {
    /// Who had no room.
    #[event_target]
    pub looter: Entity,
    /// What did not fit.
    pub reward: Reward,
    /// Where it came from.
    pub source: Source,
    /// Where it is now.
    pub whereabouts: Whereabouts,
    /// The entity of the pickup or the chest that holds it, if there is one.
    pub container: Option<Entity>,
}

/// A reward fell to the ground: an entity with a [`Pickup`] and a `Transform`. To give
/// pickups a look, observe `On<Add, Pickup>` instead, which also sees those of a loaded save.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PickupDropped {
    /// Whom it was meant for, or who dropped it.
    #[event_target]
    pub looter: Entity,
    /// Its entity.
    pub pickup: Entity,
    /// What it holds.
    pub reward: Reward,
}

/// A pickup was collected whole. Its entity is despawned after this event's observers have run, and its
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

/// Brings the entity of a pickup that was partly collected, or bid for, up to date, and returns it.
pub(crate) fn mirror(world: &mut World, number: u64) -> Option<Entity> {
    let entity = *world.resource::<PickupEntities>().0.get(&number)?;
    let pickup = world.resource::<Run>().pickup(number);
    if let Some(pickup) = pickup.filter(|it| world.get(entity) != Some(*it)).cloned() {
        world.get_entity_mut(entity).ok()?.insert(pickup);
    }
    Some(entity)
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

/// Replaces every pickup entity with those of the run, and returns the new ones.
pub(crate) fn mirror_all(world: &mut World) -> Vec<Entity> {
    let mut old: Vec<_> = world.resource_mut::<PickupEntities>().0.drain().collect();
    old.sort();
    old.into_iter()
        .for_each(|(_, entity)| _ = world.try_despawn(entity));
    let lying: Vec<_> = world.resource::<Run>().pickups().cloned().collect();
    lying
        .into_iter()
        .map(|pickup| show(world, pickup))
        .collect()
}
