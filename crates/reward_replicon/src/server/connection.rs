//! Reads each client's messages, within the limits of size and rate, and answers each one.

use std::time::Duration;

use bevy::prelude::*;
use bevy_replicon::{bytes::Bytes, postcard_utils::from_buf, prelude::*};
use reward_core::{Refusal, Rejection};

use super::{intents, to_client, veto::IntentRefused};
use crate::{
    allowance::Allowance,
    plugin::{MESSAGE_BYTES, Settings},
    tables::{self, Fingerprint},
    wire::{Body, Report, Sequence, Unread},
};

/// A client sends at most one second's worth at once. The rest is for those that the network holds up.
const BURST_SECONDS: u64 = 2;

/// How many seconds' worth of messages past the rate are refused one by one. Refusals wait in the
/// server's memory until they are acknowledged, so a client that goes on is disconnected.
const EXCESS_SECONDS: u64 = 10;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<AuthorizedClient, Connection>()
        .add_systems(
            PreUpdate,
            (receive.run_if(on_message::<FromClient<Unread>>), greet)
                .chain()
                .after(ServerSystems::Receive)
                .run_if(in_state(ServerState::Running)),
        );
}

/// All that the server keeps for a client.
#[derive(Component, Default)]
struct Connection {
    last: Sequence,
    messages: Allowance,
    excess: Allowance,
    is_cut_off: bool,
}

impl Connection {
    /// Counts a message, and reads it.
    fn read(
        &mut self,
        mut bytes: Bytes,
        now: Duration,
        per_second: u32,
    ) -> (Sequence, Result<Body, Rejection>) {
        let size = bytes.len();
        let sequence = from_buf(&mut bytes).unwrap_or_default();
        let is_new = sequence > self.last;
        self.last = self.last.max(sequence);
        let body = if !self.messages.take(now, per_second, BURST_SECONDS) {
            self.is_cut_off = !self.excess.take(now, per_second, EXCESS_SECONDS);
            Err(Rejection::TooFast(per_second))
        } else if size > MESSAGE_BYTES {
            Err(Rejection::TooLarge(MESSAGE_BYTES))
        } else {
            match from_buf(&mut bytes).ok().filter(|_| bytes.is_empty()) {
                None => Err(Rejection::Malformed),
                Some(_) if !is_new => Err(Rejection::Repeated),
                Some(body) => Ok(body),
            }
        };
        (sequence, body)
    }
}

fn receive(world: &mut World) {
    let now = world.resource::<Time<Real>>().elapsed();
    let per_second = world.resource::<Settings>().per_second;
    let mut messages = world.resource_mut::<Messages<FromClient<Unread>>>();
    for FromClient { client_id, message } in messages.drain().collect::<Vec<_>>() {
        // Replicon sends a client nothing before it is authorized, so that one cannot be answered.
        let Some(client) = client_id.entity() else {
            continue;
        };
        let connection = world.get_mut::<Connection>(client);
        let Some(mut connection) = connection.filter(|it| !it.is_cut_off) else {
            continue;
        };
        let (sequence, body) = connection.read(message.0, now, per_second);
        if connection.is_cut_off {
            warn!(
                "disconnecting client {client}, which keeps sending over {per_second} requests a second"
            );
            world.write_message(DisconnectRequest { client });
        }
        let answer = body.map_err(Refusal::Rejected);
        let answer = answer.and_then(|body| act_on(world, client, body));
        if let Err(reason) = answer.clone() {
            debug!("refused a message of client {client}: {reason}");
            world.trigger(IntentRefused { client, reason });
            world.flush();
        }
        world.write_message(to_client(client, Report::Answer(sequence, answer)));
    }
}

fn act_on(world: &mut World, client: Entity, body: Body) -> Result<(), Refusal> {
    match body {
        Body::Intent { looter, intent } => intents::serve(world, client, looter, intent),
        Body::Tables(theirs) => {
            if world.resource::<Fingerprint>().0 != Some(theirs) {
                tables::report_difference(world, Some(client));
            }
            Ok(())
        }
    }
}

/// Sends the tables' fingerprint to each new client, and to all when it changes. Each answers with its own.
fn greet(
    fingerprint: Res<Fingerprint>,
    clients: Query<(Entity, Ref<AuthorizedClient>)>,
    mut reports: MessageWriter<ToClients<Report>>,
) {
    for (client, authorized) in &clients {
        if let Some(own) = fingerprint.0
            && (fingerprint.is_changed() || authorized.is_added())
        {
            reports.write(to_client(client, Report::Tables(own)));
        }
    }
}
