//! A request event, with its entities looked up.

use bevy::prelude::*;
use reward_core::{
    Refusal, Vars,
    rules::{Outcome, shop::Ware},
    session::{Peek, Request, RewardSettings},
};

use crate::{
    looter::{Holder, Looter},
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
        Self {
            looter: looter.into(),
            target: None,
            request: Ok(request),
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

    pub(crate) fn preview<H: Holder>(
        self,
        peek: Peek,
        settings: &RewardSettings,
        holding: impl Fn(Entity) -> Option<H>,
    ) -> Result<Vec<Outcome>, Refusal> {
        let holding = |entity| holding(entity).ok_or(Refusal::NoLooter);
        let looter = self.looter.map(holding).transpose()?;
        match (&self.request?, &looter, self.target) {
            (Request::Give { goods, .. }, Some(giver), Some(receiver)) => {
                let outcomes = peek.preview_gift(giver, &holding(receiver)?, goods)?;
                Ok([outcomes.giver, outcomes.receiver].concat())
            }
            (request, ..) => {
                let looter = looter.as_ref().map(|it| it as _);
                peek.preview(settings, looter, request, &self.vars)
            }
        }
    }
}
