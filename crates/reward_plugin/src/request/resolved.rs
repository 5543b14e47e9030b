//! A request event, with its entities looked up.

use bevy::prelude::*;
use reward_core::{Refusal, Vars, rules::shop::Ware, session::Request};

use crate::{
    looter::Looter,
    origin::{Origin, RequestKind},
    queue::{Job, SavedTask, Task},
};

/// It is `pub` only for the sake of a trait method; no other crate can name it.
pub struct Resolved {
    pub(crate) looter: Option<Entity>,
    pub(crate) target: Option<Entity>,
    pub(crate) request: Result<Request, Refusal>,
    pub(crate) vars: Vars,
    pub(crate) check: Check,
}

/// What must be looked up in a request's turn, since jobs ahead of it may change that.
pub(crate) enum Check {
    None,
    /// That this ware is still the one in its slot.
    Ware(Box<Ware>),
    /// What the building that it names is.
    Role,
}

impl Resolved {
    pub(crate) fn new(looter: impl Into<Option<Entity>>, request: Request) -> Self {
        Self::of(looter, Ok(request))
    }

    /// As `new`, for a request that may have failed as it was made.
    pub(crate) fn of(looter: impl Into<Option<Entity>>, request: Result<Request, Refusal>) -> Self {
        Self {
            looter: looter.into(),
            target: None,
            request,
            vars: Vars::new(),
            check: Check::None,
        }
    }

    pub(crate) fn with_vars(self, vars: &Vars) -> Self {
        Self {
            vars: vars.clone(),
            ..self
        }
    }

    pub(super) fn into_job(self, kind: RequestKind, world: &World) -> Job {
        let Self {
            looter,
            target,
            request,
            vars,
            check,
        } = self;
        let looter_id = looter
            .and_then(|it| world.get::<Looter>(it))
            .map(Looter::id);
        let request = match (looter, looter_id) {
            (Some(_), None) => Err(Refusal::NoLooter),
            _ => request,
        };
        let task = request.map_or_else(Task::Refuse, |request| {
            Task::Saved(match check {
                Check::None => SavedTask::Serve(request),
                Check::Ware(ware) => SavedTask::Buy(ware),
                Check::Role => SavedTask::ServeAtBuilding(Box::new(request)),
            })
        });
        let origin = Origin {
            looter,
            looter_id,
            target,
            ..Origin::of(kind)
        };
        Job::with_vars(task, origin, vars)
    }
}
