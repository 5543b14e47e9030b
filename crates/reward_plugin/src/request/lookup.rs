//! Reads the entity that a request is about, from the world or from a system's query.

use bevy::{
    ecs::query::{QueryData, ReleaseStateQueryData},
    prelude::*,
};
use reward_core::{
    Id, Refusal, RollKey, Vars,
    rules::{Site, door::Door, offer::Offer, pickup::Pickup, shop::Ware},
    session::Request,
};

use super::asked::Asked;
use crate::{
    chest::Chest,
    kill::{Body, life::Life},
    offer::OfferedTo,
    service::Service,
    shop::{Shop, SoldBy},
};

pub(super) fn plugin(app: &mut App) {
    // Reading a component that was never registered fails, even an optional one.
    app.world_mut().query::<Target>();
}

/// All that any request reads of an entity.
#[derive(QueryData)]
pub(crate) struct Target {
    key: Option<&'static RollKey>,
    pub(crate) vars: Option<&'static Vars>,
    pub(crate) monster: Option<(Body, &'static Life)>,
    chest: Option<&'static Chest>,
    shop: Option<&'static Shop>,
    service: Option<&'static Service>,
    pub(crate) ware: Option<(&'static Ware, &'static SoldBy)>,
    pub(crate) offer: Option<(&'static Offer, &'static OfferedTo)>,
    pub(crate) pickup: Option<&'static Pickup>,
    pub(crate) door: Option<&'static Door>,
}

impl TargetItem<'_, '_> {
    pub(crate) fn chest(&self) -> Option<Site> {
        self.site(self.chest?.table)
    }

    pub(crate) fn shop(&self) -> Option<Site> {
        self.site(self.shop?.id)
    }

    pub(crate) fn service(&self) -> Option<Site> {
        self.site(self.service?.id)
    }

    fn site(&self, id: Id) -> Option<Site> {
        Some(Site::new(*self.key?, id))
    }
}

/// Something that can read entities.
pub(crate) trait Targets {
    /// `None` for an entity that is gone.
    fn target(&self, entity: Entity) -> Option<TargetItem<'_, 'static>>;
}

impl Targets for World {
    fn target(&self, entity: Entity) -> Option<TargetItem<'_, 'static>> {
        self.get_entity(entity)
            .ok()?
            .get_components::<Target>()
            .ok()
    }
}

impl Targets for Query<'_, '_, Target> {
    fn target(&self, entity: Entity) -> Option<TargetItem<'_, 'static>> {
        self.get(entity).ok().map(Target::release_state)
    }
}

/// It is `pub` only for the sake of a trait method; no other crate can name it.
#[derive(Clone, Copy)]
pub struct Lookup<'a>(pub(crate) &'a dyn Targets);

impl<'a> Lookup<'a> {
    pub(crate) fn get(self, entity: Entity) -> Option<TargetItem<'a, 'static>> {
        self.0.target(entity)
    }

    /// A request about an entity, whose [`Vars`] count as the request's. It is refused `otherwise`
    /// if the entity is gone, or lacks what `request` needs.
    pub(crate) fn about(
        self,
        entity: Entity,
        looter: impl Into<Option<Entity>>,
        otherwise: Refusal,
        request: impl FnOnce(&TargetItem) -> Option<Request>,
    ) -> Asked {
        let target = self.get(entity);
        Asked {
            looter: looter.into(),
            target: Some(entity),
            request: target.as_ref().and_then(request).ok_or(otherwise),
            vars: target.and_then(|it| it.vars).cloned().unwrap_or_default(),
        }
    }

    /// The refusal for a ware or a pickup, whose entity goes when it has paid.
    pub(crate) fn paid_or_missing(self, entity: Entity, component: &'static str) -> Refusal {
        match self.get(entity) {
            Some(_) => Refusal::MissingComponent(component),
            None => Refusal::AlreadyPaid,
        }
    }
}
