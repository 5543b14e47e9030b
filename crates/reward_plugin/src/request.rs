//! What all requests have in common: the preview, the refusal, and the mark of a debug tool.
//!
//! Requests go through one queue, and take effect in the order in which they were triggered.
//! [`Defeated`](crate::kill::Defeated) and [`FightEnded`](crate::level::FightEnded) wait there for the
//! [`RewardSystems`](crate::RewardSystems). Any other is served when its command is applied, after
//! all that is ahead of it. While tables load, all wait.

pub(crate) mod lookup;
mod preview;
pub(crate) mod resolved;
pub(crate) mod role;

use bevy::{ecs::world::DeferredWorld, prelude::*};
use reward_core::holdings::HolderCopy;
pub use reward_core::{Refusal, Rejection, rules::Outcome};

use self::{
    lookup::Lookup,
    resolved::{Check, Resolved},
    role::AwaitsRole,
};
pub use crate::origin::RequestKind;
use crate::{
    looter::{Holding, enrolment},
    queue::{self, Queue},
    session,
    store::StoreKinds,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Refused>();
}

/// An event that asks the plugin for something on behalf of a looter. Trigger it; the outcomes follow
/// as events. Only this crate implements it.
pub trait RewardRequest: Clone + for<'a> Event<Trigger<'a>: Default> {
    /// Copies what the request needs out of the world.
    #[doc(hidden)]
    fn resolve(&self, lookup: Lookup) -> Resolved;

    /// [`Rewards::preview`](crate::view::Rewards::preview), for code that has the whole world.
    ///
    /// # Errors
    ///
    /// Why it would be refused.
    fn preview(&self, world: &World) -> Result<Vec<Outcome>, Refusal> {
        let peek = session::peek(world).ok_or(Refusal::NoTables)?;
        let holding = |looter: Entity| {
            let entity = world.get_entity(looter).ok()?;
            let mut copy = HolderCopy::of(&entity.get_components::<Holding>().ok()?);
            if let Some(stores) = StoreKinds::of(world) {
                stores.read_into(entity, peek.tables.catalog(), &mut copy);
            }
            Some(copy)
        };
        let holding_of = |id| holding(enrolment::entity_in_run(world, id)?);
        let lookup = Lookup::World(world);
        (self.resolve(lookup)).preview(peek, world.resource(), lookup, holding, holding_of)
    }
}

/// The observer of a request event.
pub(crate) fn receive<E: RewardRequest>(event: On<E>, mut world: DeferredWorld) {
    let mut resolved = event.resolve(Lookup::World(&world));
    let target = resolved.target.filter(|_| resolved.request.is_err());
    if let Some(AwaitsRole(Some(building))) = target.and_then(|target| world.get(target)) {
        resolved = event.resolve(Lookup::Building(&world, *building));
        resolved.check = Check::Role;
    }
    let job = resolved.into_job(RequestKind::of::<E>(), &world);
    queue::submit(&mut world, job);
}

/// A request was not met, and changed nothing. It is sent in the request's turn.
///
/// It is also sent when a request was met but a roll that follows from it, such as a level's reward,
/// cannot be made. [`is_follow_up`](Self::is_follow_up) tells the two apart.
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
    /// Whether the request itself was met, and only a roll that followed from it was refused.
    /// Sending such a request again would repeat it.
    pub is_follow_up: bool,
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
