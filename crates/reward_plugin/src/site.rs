//! What chests, shops and services share. Each is a site: its state is in the
//! [`Run`](reward_core::session::Run) under its [`RollKey`], and its entity only shows that state.

use bevy::prelude::*;
use reward_core::{Id, RollKey, rules::Site, session::Request};

use crate::key::Keyed;

/// A component that makes its entity a site.
pub(crate) trait SiteKind: Keyed {
    /// The component's name, for the refusal of a request about an entity that lacks it.
    const COMPONENT_NAME: &'static str;

    /// Its id in the tables.
    fn id(&self) -> Id;
}

/// An entity as the core's rules know it; `None` if it is gone, or has no `C`.
pub(crate) fn find<C: SiteKind>(world: &World, entity: Entity) -> Option<Site> {
    Some(Site::new(
        *world.get::<RollKey>(entity)?,
        world.get::<C>(entity)?.id(),
    ))
}

/// The key of the chest, shop or service that a request changes.
pub(crate) fn key_in(request: &Request) -> Option<RollKey> {
    match request {
        Request::FillChest { site, .. }
        | Request::OpenChest { site, .. }
        | Request::StockShop { site, .. }
        | Request::RestockShop { site, .. }
        | Request::Sell { site, .. }
        | Request::UseService { site, .. } => Some(site.key),
        Request::Buy { shop, .. } => Some(*shop),
        _ => None,
    }
}

/// Marks a ware or an offer that the plugin spawned, as opposed to a copy of one.
#[derive(Component)]
#[component(clone_behavior = Ignore)]
pub(crate) struct Original;

/// Inserts or removes a marker, unless that would change nothing.
pub(crate) fn mark<M: Component + Default>(world: &mut World, entity: Entity, marked: bool) {
    match world.get_entity_mut(entity) {
        Ok(mut entity) if marked && !entity.contains::<M>() => _ = entity.insert(M::default()),
        Ok(mut entity) if !marked => _ = entity.remove::<M>(),
        _ => {}
    }
}
