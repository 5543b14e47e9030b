//! Sends a client's messages at a rate that the server takes, and keeps each until it is answered.

use std::collections::{BTreeMap, VecDeque};

use bevy::{platform::collections::HashSet, prelude::*};
use bevy_replicon::{postcard_utils::to_extend_mut, prelude::*};
use reward_plugin::network::Asked;

use crate::{
    allowance::Allowance,
    plugin::Settings,
    wire::{Body, Sequence, Unread},
};

/// How many seconds' worth of requests may wait to be sent.
const BACKLOG_SECONDS: usize = 10;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Outbox>()
        .add_systems(
            PostUpdate,
            send.before(ClientSystems::Send)
                .run_if(in_state(ClientState::Connected)),
        )
        // Whether the unanswered were served shows in what the next connection brings.
        .add_systems(
            OnExit(ClientState::Connected),
            |mut outbox: ResMut<Outbox>| {
                *outbox = Outbox::default();
            },
        );
}

#[derive(Resource, Default)]
pub(super) struct Outbox {
    waiting: VecDeque<Letter>,
    unanswered: BTreeMap<Sequence, Letter>,
    /// Those of both kinds that it would be idle to send again.
    under_way: HashSet<Body>,
    last: Sequence,
    allowance: Allowance,
}

struct Letter {
    body: Body,
    /// The request to refuse if the server does.
    asked: Option<Asked>,
}

impl Outbox {
    pub(super) fn is_full(&self, per_second: u32) -> bool {
        self.waiting.len() >= BACKLOG_SECONDS.saturating_mul(per_second as usize)
    }

    pub(super) fn push(&mut self, body: Body, asked: Option<Asked>) {
        let is_idle_if_repeated =
            matches!(&body, Body::Intent { intent, .. } if intent.is_idle_if_repeated());
        if !is_idle_if_repeated || self.under_way.insert(body.clone()) {
            self.waiting.push_back(Letter { body, asked });
        }
    }

    /// Forgets a message that the server has answered, and returns its request.
    pub(super) fn answer(&mut self, sequence: Sequence) -> Option<Asked> {
        let letter = self.unanswered.remove(&sequence)?;
        self.under_way.remove(&letter.body);
        letter.asked
    }
}

fn send(
    outbox: ResMut<Outbox>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut messages: MessageWriter<Unread>,
) -> Result {
    let outbox = outbox.into_inner();
    while !outbox.waiting.is_empty()
        && (outbox.allowance).take(time.elapsed(), settings.per_second, 1)
        && let Some(letter) = outbox.waiting.pop_front()
    {
        outbox.last.0 += 1;
        let mut bytes = Vec::new();
        to_extend_mut(&(outbox.last, &letter.body), &mut bytes)?;
        messages.write(Unread(bytes.into()));
        outbox.unanswered.insert(outbox.last, letter);
    }
    Ok(())
}
