//! Keeps each client's view of the run up to date.

use bevy::{
    ecs::{entity::EntityHashSet, entity_disabling::Disabled},
    prelude::*,
};
use bevy_replicon::prelude::*;
use reward_core::session::Peek;
use reward_plugin::{
    network::{self, ServerView},
    player::PlayerLoaded,
    prelude::*,
};

use crate::{control::PlayedBy, replication::Told};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Outdated>()
        .add_observer(outdate_played)
        .add_observer(outdate_all::<SaveLoaded>)
        .add_observer(outdate_all::<TablesLoaded>)
        .add_observer(outdate_player)
        .add_observer(outdate_all::<RunStarted>)
        .add_observer(outdate_all::<RunEnded>)
        .add_systems(
            PostUpdate,
            (follow_shared_state, refresh.run_if(has_outdated))
                .chain()
                .after(RewardSystems::LevelUp)
                .before(ServerSystems::Send),
        );
}

/// The entities that outcomes have named since the last [`refresh`].
#[derive(Resource, Default)]
pub(super) struct Outdated {
    pub(super) entities: EntityHashSet,
    /// Whether every looter that a client plays counts among them.
    all: bool,
}

fn has_outdated(outdated: Res<Outdated>) -> bool {
    outdated.all || !outdated.entities.is_empty()
}

fn outdate_all<E: Event>(_: On<E>, mut outdated: ResMut<Outdated>) {
    outdated.all = true;
}

/// A looter may get its `Looter` before its `PlayedBy`, or after.
fn outdate_played(
    inserted: On<Insert, (PlayedBy, Looter)>,
    played: Query<&PlayedBy>,
    mut outdated: ResMut<Outdated>,
) {
    if played.contains(inserted.entity) {
        outdated.entities.insert(inserted.entity);
    }
}

fn outdate_player(loaded: On<PlayerLoaded>, mut commands: Commands) {
    let id = loaded.id;
    commands.queue(move |world: &mut World| {
        let looter = network::looter_with_id(world, id);
        world.resource_mut::<Outdated>().entities.extend(looter);
    });
}

/// What every looter's rolls may read, as it was last sent.
#[derive(Default)]
struct SharedState {
    vars: Vars,
    achievements: Vec<Id>,
}

/// Notices changes that are no outcome of most looters.
fn follow_shared_state(
    run: Res<Run>,
    profile: Res<Profile>,
    mut sent: Local<SharedState>,
    mut outdated: ResMut<Outdated>,
) {
    if (run.is_changed() && sent.vars != *run.vars())
        || (profile.is_changed() && !profile.achievements().eq(sent.achievements.iter().copied()))
    {
        sent.vars = run.vars().clone();
        sent.achievements = profile.achievements().collect();
        outdated.all = true;
    }
}

fn refresh(world: &mut World, played: &mut QueryState<Entity, (With<PlayedBy>, Allow<Disabled>)>) {
    let Outdated { mut entities, all } = std::mem::take(&mut *world.resource_mut::<Outdated>());
    if all {
        entities.extend(played.iter(world));
    }
    for entity in entities {
        let view = view_of(world, entity);
        let Ok(mut entity) = world.get_entity_mut(entity) else {
            continue;
        };
        if let Some(view) = view.filter(|view| entity.get() != Some(view)) {
            entity.insert(view);
        }
        entity.remove::<Told>().insert(Told);
    }
}

fn view_of(world: &World, looter: Entity) -> Option<ServerView> {
    let id = world.get::<Looter>(looter)?.id();
    let tables = world.get_resource()?;
    let peek = Peek::new(tables, world.resource(), world.resource(), world.resource());
    Some(ServerView::of(peek, id))
}
