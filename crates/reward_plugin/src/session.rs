//! Lends the world's resources and components to the core's [`Session`], which holds the rules.

use bevy::{
    ecs::system::{SystemParam, SystemState},
    prelude::*,
};
use reward_core::{
    Tables,
    holdings::{HolderMut, Profile},
    rules::token::TokenPool,
    session::{Peek, RewardSettings, Run, Session, Workspace},
};

use crate::looter::{HoldingMut, Looters};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<ServeBuffers>();
}

/// The core's buffers, kept from request to request so that a warm kill allocates nothing.
#[derive(Resource, Default)]
struct ServeBuffers(Workspace);

/// The resources that a [`Session`] borrows.
#[derive(SystemParam)]
pub(crate) struct SessionParams<'w> {
    tables: Res<'w, Tables>,
    settings: Res<'w, RewardSettings>,
    run: ResMut<'w, Run>,
    pool: ResMut<'w, TokenPool>,
    profile: ResMut<'w, Profile>,
    buffers: ResMut<'w, ServeBuffers>,
}

impl SessionParams<'_> {
    /// The session. Most requests leave the token pool alone, so this does not mark the pool as
    /// changed: a caller that may move tokens calls [`mark_pool_changed`](Self::mark_pool_changed).
    pub(crate) fn open(&mut self) -> Session<'_> {
        let workspace = &mut self.buffers.0;
        if workspace.settings != *self.settings {
            workspace.settings.clone_from(&self.settings);
        }
        let pool = self.pool.bypass_change_detection();
        Session::new(
            &self.tables,
            &mut self.run,
            pool,
            &mut self.profile,
            workspace,
        )
    }

    pub(crate) fn mark_pool_changed(&mut self) {
        self.pool.set_changed();
    }
}

/// A read-only view of the run; `None` without tables.
pub(crate) fn peek(world: &World) -> Option<Peek<'_>> {
    Some(Peek::new(
        world.get_resource()?,
        world.resource(),
        world.resource(),
        world.resource(),
    ))
}

/// Which looters [`with_session`] hands to its work.
#[derive(Clone, Copy)]
pub(crate) enum LooterSet {
    Nobody,
    One(Entity),
    /// Those with an entity.
    Present,
    /// Also those that were loaded and not spawned yet, and those that were despawned.
    Everyone,
}

/// Runs `work` on the session and a set of looters; `None` without tables. The looters are sorted
/// by id, so that query order reaches no result.
pub(crate) fn with_session<T>(
    world: &mut World,
    set: LooterSet,
    work: impl FnOnce(&mut Session, &mut [&mut dyn HolderMut]) -> T,
) -> Option<T> {
    let mut state = SystemState::<(SessionParams, Query<HoldingMut>, ResMut<Looters>)>::new(world);
    let (mut params, mut query, mut looters) = state.get_mut(world).ok()?;
    let mut present: Vec<_> = match set {
        LooterSet::Nobody => Vec::new(),
        LooterSet::One(entity) => query.get_mut(entity).into_iter().collect(),
        LooterSet::Present | LooterSet::Everyone => query.iter_mut().collect(),
    };
    let mut holders: Vec<&mut dyn HolderMut> = present.iter_mut().map(|it| it as _).collect();
    if matches!(set, LooterSet::Everyone) {
        holders.extend(looters.absent_mut().map(|it| it as &mut dyn HolderMut));
    }
    holders.sort_by_key(|holder| holder.id());
    params.mark_pool_changed();
    Some(work(&mut params.open(), &mut holders))
}
