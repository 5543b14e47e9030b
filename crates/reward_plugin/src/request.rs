//! What all requests have in common: the preview, the refusal, and the mark of a debug tool.
//!
//! Requests go through one queue, and take effect in the order in which they were triggered.
//! [`Defeated`](crate::kill::Defeated) and [`FightEnded`](crate::level::FightEnded) wait there for the
//! [`RewardSystems`](crate::RewardSystems). Any other is served when its command is applied, after
//! all that is ahead of it. While tables load, all wait.

pub(crate) mod asked;
pub(crate) mod lookup;

use std::fmt;

use bevy::{ecs::world::DeferredWorld, prelude::*};
use reward_core::session::Peek;
pub use reward_core::{Refusal, rules::Outcome};

use self::{asked::Asked, lookup::Lookup};
use crate::{
    kill,
    looter::Holding,
    outcome::emit,
    queue::{self, Origin, Queue},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Refused>().add_plugins(lookup::plugin);
}

/// An event that asks the plugin for something on behalf of a looter. Trigger it; the outcomes follow
/// as events. Only this crate implements it.
pub trait RewardRequest: for<'a> Event<Trigger<'a>: Default> {
    /// Copies what the request needs out of the world.
    #[doc(hidden)]
    fn resolve(&self, world: Lookup) -> Asked;

    /// [`Rewards::preview`](crate::view::Rewards::preview), for code that has the whole world.
    ///
    /// # Errors
    ///
    /// Why it would be refused.
    fn preview(&self, world: &World) -> Result<Vec<Outcome>, Refusal> {
        let tables = world.get_resource().ok_or(Refusal::NoTables)?;
        let peek = Peek::new(tables, world.resource(), world.resource(), world.resource());
        let holding = |looter: Entity| {
            world
                .get_entity(looter)
                .ok()?
                .get_components::<Holding>()
                .ok()
        };
        let asked = self.resolve(Lookup(world));
        asked.preview(peek, world.resource(), holding)
    }
}

/// The observer of a request event.
pub(crate) fn receive<E: RewardRequest>(event: On<E>, mut world: DeferredWorld) {
    let asked = event.resolve(Lookup(&*world));
    let job = asked.into_job(RequestKind::of::<E>(), &world);
    queue::submit(&mut world, job);
}

/// Which event a request was. It displays as the event's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RequestKind(pub(crate) &'static str);

impl RequestKind {
    pub(crate) fn of<R>() -> Self {
        let path = std::any::type_name::<R>();
        Self(path.rsplit_once("::").map_or(path, |(_, name)| name))
    }

    /// Whether it was an `R`, as in `refused.request.is::<Buy>()`.
    pub fn is<R: Event>(self) -> bool {
        self == Self::of::<R>()
    }
}

impl fmt::Display for RequestKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.0)
    }
}

/// A request was not met, and changed nothing. It is sent in the request's turn.
///
/// It is also sent when a request was met but a roll that follows from it, such as a level's reward,
/// cannot be made.
#[derive(Event, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refused {
    /// Which request. One that waited in a save counts as a [`LoadSave`](crate::save::LoadSave).
    pub request: RequestKind,
    /// The looter that it was made for, if it named one.
    pub looter: Option<Entity>,
    /// The monster, chest, ware or other entity that it was about.
    pub target: Option<Entity>,
    /// Why.
    pub reason: Refusal,
}

pub(crate) fn refuse(world: &mut World, origin: &Origin, reason: Refusal) {
    let request = origin.request;
    // What a player can bring about is routine; the rest is a mistake in the game or its tables.
    match reason {
        Refusal::CannotAfford { .. }
        | Refusal::AlreadyPaid
        | Refusal::OfferClosed
        | Refusal::DoorClosed
        | Refusal::DoorFixed
        | Refusal::NothingElseToShow
        | Refusal::RoomUnclaimed
        | Refusal::FullHealth
        | Refusal::Locked { .. }
        | Refusal::NoFreeSlot { .. }
        | Refusal::FloorClosed { .. }
        | Refusal::HighestRank(_) => debug!("refused `{request}`: {reason}"),
        _ => warn!("refused `{request}`: {reason}"),
    }
    kill::life::revive_if_unpaid(world, origin, &reason);
    let (looter, target) = (origin.looter, origin.target);
    emit(
        world,
        Refused {
            request,
            looter,
            target,
            reason,
        },
    );
}

/// A command that triggers a request, and marks what it leads to as debug in the ledger.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{prelude::*, request::DebugRequest};
/// fn cheat(mut commands: Commands, hero: Single<Entity, With<Looter>>) {
///     commands.queue(DebugRequest(Grant::new(*hero, Reward::currency("gold", 100))));
/// }
/// ```
#[derive(Clone, Debug)]
pub struct DebugRequest<E>(pub E);

impl<E: for<'a> Event<Trigger<'a>: Default>> Command for DebugRequest<E> {
    type Out = ();

    fn apply(self, world: &mut World) {
        let mark = |world: &mut World, debug| {
            if let Some(mut queue) = world.get_resource_mut::<Queue>() {
                queue.debug = debug;
            }
        };
        mark(world, true);
        world.trigger(self.0);
        mark(world, false);
        world.flush();
    }
}
