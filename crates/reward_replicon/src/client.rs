//! The client's half.

mod entities;
mod outbox;
mod requests;

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use reward_plugin::network::{self, Named, Relayed};

use self::{entities::KnownEntities, outbox::Outbox};
use crate::{
    tables::{self, Fingerprint},
    wire::{Body, Report},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((entities::plugin, outbox::plugin, requests::plugin))
        .init_resource::<ServerFingerprint>()
        .add_systems(
            PreUpdate,
            (
                (entities::follow_map, entities::sort_stock),
                receive.run_if(on_message::<Report>),
                compare_tables.run_if(
                    resource_changed::<ServerFingerprint>.or_eager(resource_changed::<Fingerprint>),
                ),
            )
                .chain()
                .after(ClientSystems::Receive)
                .run_if(in_state(ClientState::Connected)),
        )
        .add_systems(OnExit(ClientState::Connected), |world: &mut World| {
            world.resource_mut::<ServerFingerprint>().0 = None;
            world.resource_mut::<Messages<Report>>().clear();
        });
}

#[derive(Resource, Default)]
struct ServerFingerprint(Option<u64>);

/// Sends the events of a local game for what the server has reported.
fn receive(world: &mut World) {
    let reports: Vec<_> = world.resource_mut::<Messages<Report>>().drain().collect();
    for report in reports {
        match report {
            Report::Outcome {
                looter,
                target,
                one,
                list,
                outcome,
            } => {
                let known = world.resource::<KnownEntities>();
                let own = |entity| known.to_client(world.resource(), entity);
                // The client played it for less than a tick.
                let Some(looter) = own(looter) else { continue };
                let named = Named {
                    one: one.and_then(own),
                    list: list.into_iter().filter_map(own).collect(),
                };
                let relayed = Relayed {
                    looter,
                    target: target.and_then(own),
                    named,
                    outcome,
                };
                network::tell(world, relayed);
            }
            Report::Answer(sequence, answer) => {
                let asked = world.resource_mut::<Outbox>().answer(sequence);
                if let (Some(asked), Err(reason)) = (asked, answer) {
                    network::refuse(world, asked, reason);
                }
            }
            Report::Tables(fingerprint) => {
                world.resource_mut::<ServerFingerprint>().0 = Some(fingerprint);
            }
            Report::RunStarted => network::tell_run_started(world),
            Report::RunEnded(summaries) => network::tell_run_ended(world, summaries),
        }
    }
}

fn compare_tables(world: &mut World) {
    let own = world.resource::<Fingerprint>().0;
    if let Some((own, servers)) = own.zip(world.resource::<ServerFingerprint>().0) {
        world.resource_mut::<Outbox>().push(Body::Tables(own), None);
        if own != servers {
            tables::report_difference(world, None);
        }
    }
}
