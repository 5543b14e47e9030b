//! Sees disabled entities as well as the others.
//!
//! Bevy hides an entity with `Disabled`, or with a disabling component of the game's own, from every
//! query. But a pooled monster or a hero between two screens still owes or holds its rewards.

use bevy::{
    ecs::{
        archetype::ArchetypeEntity,
        entity_disabling::DefaultQueryFilters,
        system::{SystemParam, SystemParamItem, SystemParamValidationError, SystemState},
    },
    prelude::*,
};

/// Runs `build` with Bevy's default filters off. A query takes those filters when it is made, so
/// the observers and `Params` that `build` adds see disabled entities for good.
pub fn unfiltered(app: &mut App, build: impl FnOnce(&mut App)) {
    let swap = |app: &mut App, filters| {
        let current = app.world_mut().get_resource_mut::<DefaultQueryFilters>();
        current.map(|mut current| std::mem::replace(&mut *current, filters))
    };
    let filters = swap(app, DefaultQueryFilters::empty());
    build(app);
    if let Some(filters) = filters {
        swap(app, filters);
    }
}

/// Every entity with a `C`, in no fixed order.
pub(crate) fn entities_with<C: Component>(world: &World) -> Vec<Entity> {
    let id = world.component_id::<C>();
    (world.archetypes().iter())
        .filter(|archetype| id.is_some_and(|id| archetype.contains(id)))
        .flat_map(|archetype| archetype.entities().iter().map(ArchetypeEntity::id))
        .collect()
}

/// The state of system parameters, made while the plugin is built. A cached system would make its
/// queries on its first run, with the default filters.
#[derive(Resource)]
pub(crate) struct Params<P: SystemParam + 'static>(Option<Box<SystemState<P>>>);

impl<P: SystemParam + 'static> FromWorld for Params<P> {
    fn from_world(world: &mut World) -> Self {
        Self(Some(Box::new(SystemState::new(world))))
    }
}

impl<P: SystemParam + 'static> Params<P> {
    /// Runs `work` on the parameters, unless a resource among them is missing.
    #[inline]
    pub(crate) fn with<T>(
        world: &mut World,
        work: impl FnOnce(SystemParamItem<P>) -> T,
    ) -> Result<T, SystemParamValidationError> {
        let state = world.resource_mut::<Self>().0.take();
        // It is only missing if an earlier `work` panicked.
        let mut state = state.unwrap_or_else(|| Box::new(SystemState::new(world)));
        let result = state.get_mut(world).map(work);
        world.resource_mut::<Self>().0 = Some(state);
        result
    }
}
