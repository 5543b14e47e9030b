//! What every request event has in common.

use bevy::{ecs::world::DeferredWorld, prelude::*};
use reward_core::{Holder, Outcome, Peek, Refusal, Request, Vars};

use crate::{
    looter::{Holding, Looter},
    queue::{self, Job, Origin, Queue, Task},
};

/// An event that asks the plugin for something. Trigger it; the outcomes follow as events.
pub trait RewardRequest: for<'a> Event<Trigger<'a>: Default> {
    /// Copies what the request needs out of the world.
    #[doc(hidden)]
    fn resolve(&self, world: &World) -> Asked;

    /// What this would lead to if it were served now. Nothing changes.
    ///
    /// It is served on a copy of the run, so ask when something has changed rather than in every
    /// frame. Requests that still wait are not taken into account; while tables load, it is empty.
    fn preview(&self, world: &World) -> Vec<Outcome> {
        let Some(tables) = world.get_resource() else {
            return Vec::new();
        };
        let peek = Peek::new(tables, world.resource(), world.resource(), world.resource());
        let Asked {
            looter,
            request,
            vars,
            ..
        } = self.resolve(world);
        let holding = |looter: Entity| {
            world
                .get_entity(looter)
                .ok()?
                .get_components::<Holding>()
                .ok()
        };
        let holding = looter.map(|looter| holding(looter).ok_or(Refusal::NoLooter));
        match (request, holding.transpose()) {
            (Ok(request), Ok(holding)) => peek.preview(
                holding.as_ref().map(|it| it as &dyn Holder),
                &request,
                &vars,
            ),
            (Err(refusal), _) | (_, Err(refusal)) => vec![Outcome::Refused(refusal)],
        }
    }
}

/// A request event, with its entities looked up.
pub struct Asked {
    looter: Option<Entity>,
    target: Option<Entity>,
    request: Result<Request, Refusal>,
    vars: Vars,
}

impl Asked {
    pub(crate) fn new(looter: impl Into<Option<Entity>>, request: Request) -> Self {
        Self {
            looter: looter.into(),
            target: None,
            request: Ok(request),
            vars: Vars::new(),
        }
    }

    /// A request about an entity, whose [`Vars`] count as the request's.
    pub(crate) fn about(
        world: &World,
        target: Entity,
        looter: impl Into<Option<Entity>>,
        request: Result<Request, Refusal>,
    ) -> Self {
        let vars = world.get::<Vars>(target).cloned().unwrap_or_default();
        Self {
            looter: looter.into(),
            target: Some(target),
            request,
            vars,
        }
    }

    pub(crate) fn with_vars(self, vars: &Vars) -> Self {
        Self {
            vars: vars.clone(),
            ..self
        }
    }
}

/// The observer of a request event.
pub(crate) fn receive<E: RewardRequest>(event: On<E>, mut world: DeferredWorld) {
    let Asked {
        looter,
        target,
        request,
        vars,
    } = event.resolve(&world);
    let id = looter
        .and_then(|looter| world.get::<Looter>(looter))
        .map(Looter::id);
    let request = match (looter, id) {
        (Some(_), None) => Err(Refusal::NoLooter),
        _ => request,
    };
    let origin = Origin {
        looter,
        id,
        target,
        ..Origin::named(name_of::<E>())
    };
    queue::submit(
        &mut world,
        Job {
            task: Task::from(request),
            origin,
            vars,
        },
    );
}

/// A type's name without its path.
pub(crate) fn name_of<T>() -> &'static str {
    std::any::type_name::<T>()
        .rsplit("::")
        .next()
        .unwrap_or_default()
}

/// A command that triggers a request, and marks what it leads to as debug in the ledger.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{DebugRequest, prelude::*};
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
