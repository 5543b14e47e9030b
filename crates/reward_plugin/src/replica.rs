//! What marks an entity as a copy of one on a server.

use bevy::prelude::*;
use reward_core::{
    Id, Tables, Vars,
    holdings::Profile,
    rules::token::TokenPool,
    session::{Peek, Run},
};
use serde::{Deserialize, Serialize};

/// An entity whose components a server writes. The plugin mirrors nothing onto it, keeps it out of
/// this world's run, and [forwards](crate::network::Forwarded) the requests that are made for it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Replica;

pub(crate) fn is_replica(world: &World, entity: Entity) -> bool {
    world.get::<Replica>(entity).is_some()
}

/// What a looter's prices and odds read on the server, beside its holdings. On a client it takes the
/// place of the run, the profile and the pool, which are those of another game.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Sent", into = "Sent")]
pub struct ServerView {
    stand_in: Run,
    profile: Profile,
    /// Empty unless it is the looter's own, since a shared one tells what others have on offer.
    pool: TokenPool,
}

/// All of a [`ServerView`] that is true of the server.
#[derive(Serialize, Deserialize)]
struct Sent {
    vars: Vars,
    profile: Profile,
    pool: TokenPool,
}

impl From<Sent> for ServerView {
    fn from(sent: Sent) -> Self {
        Self {
            stand_in: Run::stand_in(sent.vars, None),
            profile: sent.profile,
            pool: sent.pool,
        }
    }
}

impl From<ServerView> for Sent {
    fn from(view: ServerView) -> Self {
        Self {
            vars: view.stand_in.vars().clone(),
            profile: view.profile,
            pool: view.pool,
        }
    }
}

impl ServerView {
    /// What the looter with this id may know of the server's run.
    pub fn of(shared: Peek, looter: Id) -> Self {
        let own = shared.of(looter);
        let own_pool = Some(own.pool).filter(|pool| !std::ptr::eq(*pool, shared.pool));
        Self::from(Sent {
            vars: own.run.vars().clone(),
            profile: own.profile.read_by(looter),
            pool: own_pool.cloned().unwrap_or_default(),
        })
    }

    pub(crate) fn peek<'a>(&'a self, tables: &'a Tables) -> Peek<'a> {
        Peek::new(tables, &self.stand_in, &self.pool, &self.profile)
    }

    /// The state that the looter with this id reads: the `view` from its server, or else its part of
    /// the `shared` one.
    pub(crate) fn peek_or<'a>(view: Option<&'a Self>, shared: Peek<'a>, looter: Id) -> Peek<'a> {
        match view {
            Some(view) => view.peek(shared.tables),
            None => shared.of(looter),
        }
    }
}
