//! Reads the entities that a request names, for a real request and for a preview alike.

use std::any::{Any, TypeId};

use bevy::prelude::*;
use reward_core::{Id, Refusal, RollKey, Vars, rules::Site, session::Request};

use super::resolved::{Check, Resolved};
use crate::{
    replica::{Replica, ServerView},
    site::SiteKind,
};

/// A system's query, as a source of components whose types this file cannot name.
pub trait ComponentSource {
    /// Whether the entity exists.
    fn has_entity(&self, entity: Entity) -> bool;

    /// The entity's component of this type, if it has one.
    fn component(&self, entity: Entity, type_id: TypeId) -> Option<&dyn Any>;
}

/// Where [`RewardRequest::resolve`](super::RewardRequest::resolve) reads components.
///
/// It is `pub` only because that method is; no other crate can name it.
#[derive(Clone, Copy)]
pub enum Lookup<'a> {
    /// For a request that was triggered, or previewed on the whole world.
    World(&'a World),
    /// For a preview from a system. Reading the whole world there would conflict with the system's
    /// other parameters, so it has only the components that `view::Target` lists.
    Query(&'a dyn ComponentSource),
    /// For a request about the building with this id, which has no role yet. It is taken for
    /// whichever kind of site the request needs.
    Building(&'a World, Id),
}

impl<'a> Lookup<'a> {
    /// An entity's component; `None` if the entity is gone, or lacks it.
    pub(crate) fn get<C: Component>(self, entity: Entity) -> Option<&'a C> {
        match self {
            Self::World(world) | Self::Building(world, _) => world.get(entity),
            Self::Query(query) => query.component(entity, TypeId::of::<C>())?.downcast_ref(),
        }
    }

    /// What stands in for the run, if a server serves this looter.
    pub(crate) fn server_view(self, looter: Entity) -> Option<&'a ServerView> {
        self.get::<Replica>(looter).and_then(|_| self.get(looter))
    }

    fn has_entity(self, entity: Entity) -> bool {
        match self {
            Self::World(world) | Self::Building(world, _) => world.get_entity(entity).is_ok(),
            Self::Query(query) => query.has_entity(entity),
        }
    }

    /// A chest, shop or service as the core's rules know it.
    pub(crate) fn site<C: SiteKind>(self, entity: Entity) -> Result<Site, Refusal> {
        let id = match self {
            Self::Building(_, id) => Some(id),
            _ => self.get::<C>(entity).map(C::id),
        };
        let found = self.get::<RollKey>(entity).zip(id);
        let (key, id) = found.ok_or(Refusal::MissingComponent(C::COMPONENT_NAME))?;
        Ok(Site::new(*key, id))
    }

    /// A request about `target`, whose [`Vars`] count as the request's own.
    pub(crate) fn resolve_with_target(
        self,
        target: Entity,
        looter: impl Into<Option<Entity>>,
        request: Result<Request, Refusal>,
    ) -> Resolved {
        Resolved {
            looter: looter.into(),
            target: Some(target),
            request,
            check: Check::None,
            vars: self.get::<Vars>(target).cloned().unwrap_or_default(),
        }
    }

    /// Why an entity that should be a ware or a pickup is none. Both are despawned when they pay,
    /// so one that is gone counts as paid.
    pub(crate) fn paid_or_missing(self, entity: Entity, component: &'static str) -> Refusal {
        match self.has_entity(entity) {
            true => Refusal::MissingComponent(component),
            false => Refusal::AlreadyPaid,
        }
    }
}
