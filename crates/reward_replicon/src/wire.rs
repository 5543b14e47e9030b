//! The two messages that cross the network, each on an ordered channel.
//!
//! Postcard numbers variants by their places and writes no names, so a new variant or field goes last.

pub(crate) mod goods;
pub(crate) mod intent;

use bevy::prelude::*;
use bevy_replicon::{
    bytes::Bytes,
    prelude::*,
    shared::message::server_message::{default_deserialize, default_serialize},
};
use reward_core::{Refusal, rules::ExhaustiveOutcome, session::RunSummary};
use serde::{Deserialize, Serialize};

use self::intent::Intent;

pub(crate) fn plugin(app: &mut App) {
    app.add_client_message_with::<Unread>(
        Channel::Ordered,
        |_, message, bytes| {
            bytes.extend_from_slice(&message.0);
            Ok(())
        },
        |_, bytes| Ok(Unread(std::mem::take(bytes))),
    )
    .add_server_message_with::<Report>(
        Channel::Ordered,
        |context, report, bytes| {
            reward_core::without_secrets(|| default_serialize(context, report, bytes))
        },
        default_deserialize,
    );
}

/// An entity as the server numbers it. The client maps these itself, since replicon would drop a whole
/// message for one entity that is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct ServerEntity(u64);

impl ServerEntity {
    pub(crate) fn new(entity: Entity) -> Self {
        Self(entity.to_bits())
    }

    pub(crate) fn get(self) -> Option<Entity> {
        Entity::try_from_bits(self.0)
    }
}

/// A client's message: its [`Sequence`] and then a [`Body`]. It stays bytes until the server has checked
/// its size and its rate, and so that one which cannot be read still gets an answer.
#[derive(Message)]
pub(crate) struct Unread(pub(crate) Bytes);

/// Counts the messages of one connection, from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Sequence(pub(crate) u64);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Body {
    Intent {
        looter: ServerEntity,
        intent: Intent,
    },
    /// The fingerprint of the client's tables.
    Tables(u64),
}

/// What a server tells one client.
#[derive(Message, Serialize, Deserialize)]
pub(crate) enum Report {
    Outcome {
        looter: ServerEntity,
        target: Option<ServerEntity>,
        one: Option<ServerEntity>,
        list: Vec<ServerEntity>,
        outcome: ExhaustiveOutcome,
    },
    /// Follows the outcomes of the message with this number; 0 if that could not be read.
    Answer(Sequence, Result<(), Refusal>),
    /// The fingerprint of the server's tables.
    Tables(u64),
    RunStarted,
    RunEnded(Vec<RunSummary>),
}
