//! Sends each outcome to the client that plays its looter.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use reward_core::rules::ExhaustiveOutcome;
use reward_plugin::{network::Relayed, prelude::*};

use super::{to_client, views::Outdated};
use crate::{
    control::{PlayedBy, Plays},
    wire::{Report, ServerEntity},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(relay)
        .add_observer(relay_start)
        .add_observer(relay_end)
        .add_observer(remember_despawned);
}

fn relay(
    relayed: On<Relayed>,
    looters: Query<&PlayedBy>,
    clients: Query<&AuthorizedClient>,
    mut outdated: ResMut<Outdated>,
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
    outdated.entities.insert(relayed.looter);
    outdated.entities.extend(relayed.named.one);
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

/// On the server's entity for a client: the looters that were despawned in this run while it played them, as at their death.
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
