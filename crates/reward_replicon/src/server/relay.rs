//! Sends each outcome to the client that plays its looter, and keeps that client's view of the run up to
//! date.

use std::collections::BTreeSet;

use bevy::{ecs::entity::EntityHashSet, prelude::*};
use bevy_replicon::prelude::*;
use reward_core::{rules::ExhaustiveOutcome, session::Peek};
use reward_plugin::{
    network::{self, Relayed, ServerView},
    player::PlayerLoaded,
    prelude::*,
};

use super::to_client;
use crate::{
    control::{PlayedBy, Plays},
    replication::Told,
    wire::{Report, ServerEntity},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Stale>()
        .add_observer(relay)
        .add_observer(relay_start)
        .add_observer(relay_end)
        .add_observer(remember_despawned)
        .add_observer(|played: On<Insert, PlayedBy>, mut stale: ResMut<Stale>| {
            stale.entities.insert(played.entity);
        })
        .add_observer(outdate_all::<SaveLoaded>)
        .add_observer(outdate_all::<TablesLoaded>)
        .add_observer(outdate_player)
        .add_observer(outdate_all::<RunStarted>)
        .add_observer(outdate_all::<RunEnded>)
        .add_systems(
            PostUpdate,
            (follow_shared_state, refresh.run_if(has_stale))
                .chain()
                .after(RewardSystems::LevelUp)
                .before(ServerSystems::Send),
        );
}

/// The entities that outcomes have named since the last [`refresh`].
#[derive(Resource, Default)]
struct Stale {
    entities: EntityHashSet,
    /// Whether every looter that a client plays counts among them.
    all: bool,
}

fn has_stale(stale: Res<Stale>) -> bool {
    stale.all || !stale.entities.is_empty()
}

fn outdate_all<E: Event>(_: On<E>, mut stale: ResMut<Stale>) {
    stale.all = true;
}

fn outdate_player(loaded: On<PlayerLoaded>, mut commands: Commands) {
    let id = loaded.id;
    commands.queue(move |world: &mut World| {
        let looter = network::looter_with_id(world, id);
        world.resource_mut::<Stale>().entities.extend(looter);
    });
}

fn relay(
    relayed: On<Relayed>,
    looters: Query<&PlayedBy>,
    clients: Query<&AuthorizedClient>,
    mut stale: ResMut<Stale>,
    mut reports: MessageWriter<ToClients<Report>>,
) {
    let client = looters.get(relayed.looter).ok().map(|it| it.0);
    let Some(client) = client.filter(|it| clients.contains(*it)) else {
        return;
    };
    // A roll that the tables refuse is for the server's log.
    if matches!(relayed.outcome, ExhaustiveOutcome::Refused { .. }) {
        return;
    }
    stale.entities.insert(relayed.looter);
    stale.entities.extend(relayed.named.one);
    let report = Report::Outcome {
        looter: ServerEntity::new(relayed.looter),
        target: relayed.target.map(ServerEntity::new),
        one: relayed.named.one.map(ServerEntity::new),
        list: relayed
            .named
            .list
            .iter()
            .copied()
            .map(ServerEntity::new)
            .collect(),
        outcome: relayed.outcome.clone(),
    };
    reports.write(to_client(client, report));
}

/// On a client: the looters that were despawned in this run while it played them, as at their death.
#[derive(Component, Default)]
struct DespawnedIds(BTreeSet<Id>);

fn remember_despawned(
    despawned: On<Despawn, PlayedBy>,
    looters: Query<(&Looter, &PlayedBy)>,
    mut commands: Commands,
) {
    if let Ok((looter, &PlayedBy(client))) = looters.get(despawned.entity) {
        let id = looter.id();
        commands.queue(move |world: &mut World| {
            if let Ok(mut client) = world.get_entity_mut(client) {
                let mut ids = client.entry::<DespawnedIds>().or_default();
                ids.get_mut().0.insert(id);
            }
        });
    }
}

fn relay_start(
    _: On<RunStarted>,
    mut clients: Query<(Entity, Option<&mut DespawnedIds>), With<AuthorizedClient>>,
    mut reports: MessageWriter<ToClients<Report>>,
) {
    for (client, despawned) in &mut clients {
        despawned.into_iter().for_each(|mut ids| ids.0.clear());
        reports.write(to_client(client, Report::RunStarted));
    }
}

fn relay_end(
    ended: On<RunEnded>,
    clients: Query<(Entity, Option<&Plays>, Option<&DespawnedIds>), With<AuthorizedClient>>,
    looters: Query<&Looter>,
    mut reports: MessageWriter<ToClients<Report>>,
) {
    let spawned: BTreeSet<_> = looters.iter().map(Looter::id).collect();
    for (client, plays, despawned) in &clients {
        let played = looters.iter_many(plays.into_iter().flat_map(Plays::iter));
        let despawned = despawned.into_iter().flat_map(|ids| &ids.0).copied();
        let own = (played.map(Looter::id)).chain(despawned.filter(|id| !spawned.contains(id)));
        let summaries = own.filter_map(|id| ended.summary(id)).cloned();
        reports.write(to_client(client, Report::RunEnded(summaries.collect())));
    }
}

/// What every looter's rolls may read, as it was last sent.
#[derive(Default)]
struct SharedState {
    vars: Vars,
    achievements: Vec<Id>,
}

/// Notices changes that are no outcome of most looters.
fn follow_shared_state(
    run: Res<Run>,
    profile: Res<Profile>,
    mut sent: Local<SharedState>,
    mut stale: ResMut<Stale>,
) {
    if (run.is_changed() && sent.vars != *run.vars())
        || (profile.is_changed() && !profile.achievements().eq(sent.achievements.iter().copied()))
    {
        sent.vars = run.vars().clone();
        sent.achievements = profile.achievements().collect();
        stale.all = true;
    }
}

fn refresh(world: &mut World, played: &mut QueryState<Entity, With<PlayedBy>>) {
    let Stale { mut entities, all } = std::mem::take(&mut *world.resource_mut::<Stale>());
    if all {
        entities.extend(played.iter(world));
    }
    for entity in entities {
        let view = view_of(world, entity);
        let Ok(mut entity) = world.get_entity_mut(entity) else {
            continue;
        };
        if let Some(view) = view.filter(|view| entity.get() != Some(view)) {
            entity.insert(view);
        }
        entity.remove::<Told>().insert(Told);
    }
}

fn view_of(world: &World, looter: Entity) -> Option<ServerView> {
    let id = world.get::<Looter>(looter)?.id();
    let tables = world.get_resource()?;
    let peek = Peek::new(tables, world.resource(), world.resource(), world.resource());
    Some(ServerView::of(peek, id))
}
