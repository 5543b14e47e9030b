//! Makes the entities that a server replicates look like those of a local game.

use std::collections::VecDeque;

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use bevy_replicon::{prelude::*, shared::server_entity_map::ServerEntityMap};
use reward_plugin::{
    door::Door,
    network::{self, Replica, ServerView},
    prelude::*,
};

use crate::{control::LocalLooter, wire::ServerEntity};

/// How many despawned entities an event can still name.
const GONE_ENTITIES: usize = 1_024;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KnownEntities>()
        .register_required_components::<Remote, Replica>()
        .register_required_components::<Pickup, Transform>()
        .add_observer(follow_bidding)
        .add_observer(mark_local)
        .add_observer(unmark_local)
        .add_systems(OnExit(ClientState::Connected), clear);
    // A hook, so that the game's observers of `On<Add, Pickup>` find the pickup in its place.
    let hooks = app.world_mut().register_component_hooks::<Pickup>();
    hooks.on_add(|mut world, context| {
        if let Ok(mut entity) = world.get_entity_mut(context.entity)
            && let Ok((pickup, mut transform, _)) =
                entity.get_components_mut::<(&Pickup, &mut Transform, &Remote)>()
        {
            transform.translation = pickup.position.into();
        }
    });
}

/// Remembers entities for a while after replicon has despawned them. The event for a collected pickup, a
/// closed offer or a dead monster comes after that, and a game knows them by their entities.
#[derive(Resource, Default)]
pub(super) struct KnownEntities {
    to_server: EntityHashMap<Entity>,
    gone: VecDeque<Gone>,
}

struct Gone {
    on_server: Entity,
    on_client: Entity,
}

impl KnownEntities {
    pub(super) fn to_client(&self, map: &ServerEntityMap, entity: ServerEntity) -> Option<Entity> {
        let entity = entity.get()?;
        let gone = || self.gone.iter().rev().find(|it| it.on_server == entity);
        (map.to_client().get(&entity).copied()).or_else(|| gone().map(|it| it.on_client))
    }
}

pub(super) fn follow_map(
    added: Query<Entity, Added<Remote>>,
    mut removed: RemovedComponents<Remote>,
    map: Res<ServerEntityMap>,
    mut known: ResMut<KnownEntities>,
) {
    let on_server = |entity| Some((entity, *map.to_server().get(&entity)?));
    known.to_server.extend(added.iter().filter_map(on_server));
    for on_client in removed.read() {
        if let Some(on_server) = known.to_server.remove(&on_client) {
            if known.gone.len() == GONE_ENTITIES {
                known.gone.pop_front();
            }
            known.gone.push_back(Gone {
                on_server,
                on_client,
            });
        }
    }
}

/// Puts each shop's wares in the order of their slots, which replicon does not keep.
pub(super) fn sort_stock(
    mut shops: Query<&mut Stock, (Changed<Stock>, With<Remote>)>,
    wares: Query<&Ware>,
) {
    for mut stock in &mut shops {
        let entities = stock.bypass_change_detection().collection_mut_risky();
        entities.sort_by_cached_key(|ware| wares.get(*ware).ok().map(|it| it.slot));
    }
}

fn follow_bidding(inserted: On<Insert, Pickup>, remote: Query<&Remote>, mut commands: Commands) {
    let pickup = inserted.entity;
    if remote.contains(pickup) {
        commands.queue(move |world: &mut World| network::mirror_timer(world, pickup));
    }
}

/// Only the client that plays a looter gets its [`ServerView`].
fn mark_local(added: On<Add, ServerView>, remote: Query<&Remote>, mut commands: Commands) {
    if remote.contains(added.entity) {
        commands.entity(added.entity).try_insert(LocalLooter);
    }
}

fn unmark_local(removed: On<Remove, ServerView>, remote: Query<&Remote>, mut commands: Commands) {
    if remote.contains(removed.entity) {
        commands.entity(removed.entity).try_remove::<LocalLooter>();
    }
}

/// Despawns what the server's plugin had spawned, since another connection brings it anew. Looters, shops
/// and chests are the game's entities, and the game's to despawn.
fn clear(
    spawned: Query<
        Entity,
        (
            With<Remote>,
            Or<(With<Offer>, With<Ware>, With<Pickup>, With<Door>)>,
        ),
    >,
    played: Query<Entity, (With<Remote>, With<LocalLooter>)>,
    mut commands: Commands,
) {
    (spawned.iter()).for_each(|entity| commands.entity(entity).try_despawn());
    (played.iter()).for_each(|entity| _ = commands.entity(entity).try_remove::<LocalLooter>());
    commands.insert_resource(KnownEntities::default());
}
