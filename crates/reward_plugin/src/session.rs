//! Lends the world's resources and components to the core's [`Session`], which holds the rules.

use bevy::{ecs::system::SystemParam, prelude::*};
use reward_core::{
    Tables,
    holdings::{HolderMut, Profile},
    rules::token::TokenPool,
    session::{Peek, RewardSettings, Run, Session, Workspace},
};

use crate::{
    disabled::Params,
    looter::{
        HoldingMut,
        enrolment::{self, Enrolment},
        roster::Roster,
    },
    store::{StoreKind, StoreKinds},
};

pub(crate) fn build(app: &mut App, stores: &[StoreKind]) {
    let mut workspace = Workspace::default();
    workspace.store_owns = stores.iter().map(|kind| kind.owns).collect();
    app.insert_resource(ServeBuffers(workspace))
        .init_resource::<Params<LooterSession>>();
}

/// The core's buffers, kept from request to request so that a warm kill allocates nothing.
#[derive(Resource)]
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
    let peek = Peek::new(
        world.get_resource()?,
        world.resource(),
        world.resource(),
        world.resource(),
    );
    Some(peek.with_stores(StoreKinds::owns(world.get_resource())))
}

/// Which looters [`with_session`] hands to its work.
#[derive(Clone, Copy)]
pub(crate) enum LooterSet {
    Nobody,
    One(Entity),
    /// Those with an entity that has entered the run. Their own stores are not read anew: during a
    /// load, the game has not put those back yet.
    Present,
    /// Also those that were loaded and not spawned yet, and those that were despawned.
    Everyone,
}

/// The session, and all looters that it may serve.
#[derive(SystemParam)]
pub(crate) struct LooterSession<'w, 's> {
    pub(crate) session: SessionParams<'w>,
    pub(crate) entities: Query<'w, 's, (HoldingMut, &'static Enrolment)>,
    pub(crate) roster: ResMut<'w, Roster>,
}

/// Runs `work` on the session and a set of looters; `None` without tables. The looters are sorted
/// by id, so that query order reaches no result.
pub(crate) fn with_session<T>(
    world: &mut World,
    set: LooterSet,
    work: impl FnOnce(&mut Session, &mut [&mut dyn HolderMut]) -> T,
) -> Option<T> {
    let Some(stores) = StoreKinds::of(world) else {
        return with_components(world, set, work);
    };
    let looters = match set {
        LooterSet::Nobody | LooterSet::Present => Vec::new(),
        LooterSet::One(entity) => vec![entity],
        LooterSet::Everyone => enrolment::entities_in_run(world),
    };
    stores.lend(world, &looters, |world| with_components(world, set, work))
}

fn with_components<T>(
    world: &mut World,
    set: LooterSet,
    work: impl FnOnce(&mut Session, &mut [&mut dyn HolderMut]) -> T,
) -> Option<T> {
    let done = Params::<LooterSession>::with(world, |mut params| {
        let mut present: Vec<_> = match set {
            LooterSet::Nobody => Vec::new(),
            LooterSet::One(entity) => params.entities.get_mut(entity).into_iter().collect(),
            LooterSet::Present | LooterSet::Everyone => params.entities.iter_mut().collect(),
        };
        present.retain(|(_, enrolment)| enrolment.is_in_run());
        let mut holders: Vec<&mut dyn HolderMut> =
            present.iter_mut().map(|(it, _)| it as _).collect();
        if matches!(set, LooterSet::Everyone) {
            let absent = params.roster.all_holdings_mut();
            holders.extend(absent.map(|it| it as &mut dyn HolderMut));
        }
        holders.sort_by_key(|holder| holder.id());
        params.session.mark_pool_changed();
        work(&mut params.session.open(), &mut holders)
    });
    done.ok()
}
