//! Where an entity is, for the pickups that fall there.

use bevy::{ecs::query::QueryData, prelude::*};

#[derive(QueryData)]
pub(crate) struct Place {
    transform: Option<&'static Transform>,
    global: Option<&'static GlobalTransform>,
    is_child: Has<ChildOf>,
}

impl PlaceItem<'_, '_> {
    #[inline]
    pub(crate) fn position(&self) -> Vec3 {
        // An entity without a parent is where its `Transform` says. Its `GlobalTransform` is a
        // frame behind, so only a child uses that.
        let position = match self.is_child {
            true => self.global.map(GlobalTransform::translation),
            false => self.transform.map(|transform| transform.translation),
        };
        position.filter(|it| it.is_finite()).unwrap_or_default()
    }
}

/// An entity's position; the origin if it has none, or is gone.
pub(crate) fn position(world: &World, entity: Entity) -> Vec3 {
    let entity = world.get_entity(entity).ok();
    let place = entity.and_then(|entity| entity.get_components::<Place>().ok());
    place.map_or(Vec3::ZERO, |place| place.position())
}
