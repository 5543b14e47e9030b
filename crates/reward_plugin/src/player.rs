//! Looters with a profile and a token pool of their own, which a server loads and saves one by one.
//!
//! A looter is a *player* while a [`PlayerSave`] with its id is loaded. It then has its own
//! achievements, account, pity and token pool. All other looters share the `Profile` and `TokenPool`
//! resources, so a game with one player needs nothing of this.
//!
//! ```
//! # use bevy::{platform::collections::HashMap, prelude::*};
//! # use reward_plugin::{player::*, prelude::*};
//! #[derive(Resource, Default)]
//! struct Database(HashMap<Id, PlayerSave>);
//!
//! fn join(In(id): In<Id>, database: Res<Database>, mut commands: Commands) -> Entity {
//!     let save = database.0.get(&id).cloned();
//!     commands.trigger(LoadPlayer::new(save.unwrap_or_else(|| PlayerSave::new(id))));
//!     commands.spawn(Looter::new(id)).id()
//! }
//!
//! fn leave(In((id, looter)): In<(Id, Entity)>, mut commands: Commands) {
//!     commands.entity(looter).despawn();
//!     commands.trigger(UnloadPlayer::new(id));
//! }
//!
//! fn store(unloaded: On<PlayerUnloaded>, mut database: ResMut<Database>) {
//!     database.0.insert(unloaded.save.id(), unloaded.save.clone());
//! }
//! # let mut app = App::new();
//! # let world = app.add_plugins(RewardPlugin::from_ron("(version: 1)")).world_mut();
//! # world.init_resource::<Database>();
//! # world.add_observer(store);
//! # let ada = world.run_system_cached_with(join, "Ada".into()).unwrap();
//! # world.trigger(Grant::new(ada, Reward::currency("gold", 5)));
//! # world.run_system_cached_with(leave, ("Ada".into(), ada)).unwrap();
//! # assert_eq!(world.resource::<Run>().players().count(), 0);
//! # let ada = world.run_system_cached_with(join, "Ada".into()).unwrap();
//! # assert_eq!(world.get::<Wallet>(ada).unwrap().get("gold"), 5);
//! ```

use bevy::{ecs::world::DeferredWorld, prelude::*};
use reward_core::{
    Id, Refusal,
    holdings::{Holdings, Profile},
    session::{Player, Run},
};
use serde::{Deserialize, Serialize};

use crate::{
    emit::{emit, emit_large},
    looter::{
        enrolment::{self, holdings_of},
        roster::{Absence, Roster},
    },
    mirror,
    origin::{Origin, RequestKind},
    queue::{self, Job, Queue, SavedTask},
    save::Version,
    session::{LooterSet, with_session},
    sharing,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<PlayerLoaded>()
        .add_message::<PlayerUnloaded>()
        .add_observer(queue_load)
        .add_observer(queue_unload);
}

/// All of one player as a serde value: its profile, token pool, holdings and offers. Reading one of a
/// newer version fails, with a message that says so.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayerSave {
    version: Version<1>,
    player: Player,
}

impl PlayerSave {
    /// A player who has never played.
    pub fn new(id: impl Into<Id>) -> Self {
        Self::of(Player::new(id))
    }

    fn of(player: Player) -> Self {
        Self {
            version: Version(1),
            player,
        }
    }

    /// This, drawing from the run's token pool instead of one of its own.
    #[must_use]
    pub fn with_shared_pool(self) -> Self {
        Self::of(self.player.with_shared_pool())
    }

    /// A loaded player as it stands, for an autosave; `None` if no player with this id is loaded. It
    /// leaves out what still waits for the player, such as a kill that is not settled.
    ///
    /// # Panics
    ///
    /// The world has no [`RewardPlugin`](crate::RewardPlugin).
    pub fn capture(world: &World, id: impl Into<Id>) -> Option<Self> {
        let id = id.into();
        let run = world.resource::<Run>();
        run.copy_player(id, holdings_of(world, id)).map(Self::of)
    }

    /// The id of its looter.
    pub fn id(&self) -> Id {
        self.player.id()
    }

    /// Its achievements, and its account.
    pub fn profile(&self) -> &Profile {
        self.player.profile()
    }

    /// What it holds, if it has joined a run.
    pub fn holdings(&self) -> Option<&Holdings> {
        self.player.holdings()
    }
}

/// Takes a player into the run, and touches no other looter. Spawn its [`Looter`](crate::looter::Looter) before
/// or after. The [module](self) has an example.
///
/// It goes on with all that it had. But if it left this world in a run that has ended since, it fares
/// as those who stayed: what is `kept` is banked, and the rest is cleared.
///
/// This is refused if a looter with that id has played in the run, or if the player was unloaded after
/// this copy was made.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct LoadPlayer {
    /// Whom.
    pub save: Box<PlayerSave>,
}

impl LoadPlayer {
    /// Loads this player.
    pub fn new(save: PlayerSave) -> Self {
        Self {
            save: Box::new(save),
        }
    }
}

/// Takes a player out of the run, after the requests that were made for it. The [`PlayerUnloaded`] that
/// follows has the only copy of it. The [module](self) has an example.
///
/// A looter with its id holds nothing from then on, and is refused everything until that copy is loaded.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct UnloadPlayer {
    /// The id of its looter.
    pub id: Id,
}

impl UnloadPlayer {
    /// Unloads the player with this id.
    pub fn new(id: impl Into<Id>) -> Self {
        Self { id: id.into() }
    }
}

/// A [`LoadPlayer`] was served.
#[derive(Event, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerLoaded {
    /// The id of its looter.
    pub id: Id,
}

/// An [`UnloadPlayer`] was served.
#[derive(Event, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerUnloaded {
    /// The player. Store it: every earlier copy is refused from now on.
    pub save: PlayerSave,
}

fn queue_load(load: On<LoadPlayer>, mut world: DeferredWorld) {
    let task = SavedTask::LoadPlayer(Box::new(load.save.player.clone()));
    let origin = Origin::of(RequestKind::of::<LoadPlayer>());
    queue::submit(&mut world, Job::new(task, origin));
}

fn queue_unload(unload: On<UnloadPlayer>, mut world: DeferredWorld) {
    let origin = Origin::of(RequestKind::of::<UnloadPlayer>());
    let job = Job::new(SavedTask::UnloadPlayer(unload.id), origin);
    queue::submit(&mut world, job);
}

/// Serves a [`LoadPlayer`] in its turn.
pub(crate) fn load(world: &mut World, player: Player) -> Result<(), Refusal> {
    let id = player.id();
    if holdings_of(world, id).is_some_and(|it| it.history.has_played()) {
        return Err(Refusal::PlayerPresent(id));
    }
    let loaded = with_session(world, LooterSet::Nobody, |it, _| it.load_player(player));
    let holdings = loaded.ok_or(Refusal::NoTables)??;
    if let Some(holdings) = holdings {
        let mut roster = world.resource_mut::<Roster>();
        let held = roster.take(id).map(|earlier| earlier.held);
        roster.keep(holdings, Absence::Departed);
        held.into_iter().flatten().for_each(|job| roster.hold(job));
    }
    if let Some(entity) = enrolment::entity_in_run(world, id) {
        enrolment::enter_again(world, entity, id);
    }
    emit(world, PlayerLoaded { id });
    Ok(())
}

/// Serves an [`UnloadPlayer`] in its turn.
pub(crate) fn unload(world: &mut World, id: Id, origin: Origin) -> Result<(), Refusal> {
    if !world.resource::<Run>().has_player(id) {
        return Err(Refusal::NoPlayer(id));
    }
    // A loaded run's jobs that wait for this looter to be spawned are served without it first.
    let held = world.resource_mut::<Roster>().release_held_for(id);
    if !held.is_empty() {
        let mut queue = world.resource_mut::<Queue>();
        queue.push_front(Job::new(SavedTask::UnloadPlayer(id), origin));
        held.into_iter().rev().for_each(|job| queue.push_front(job));
        return Ok(());
    }
    let holdings = holdings_of(world, id);
    let unloaded = with_session(world, LooterSet::Nobody, |it, _| {
        it.unload_player(id, holdings)
    });
    let save = PlayerSave::of(unloaded.ok_or(Refusal::NoTables)??);
    world.resource_mut::<Roster>().take(id);
    sharing::step_away_next(world, id);
    let entity = enrolment::entity_in_run(world, id);
    entity.inspect(|entity| enrolment::clear(world, *entity));
    emit_large(world, PlayerUnloaded { save });
    entity.inspect(|entity| mirror::looter(world, *entity));
    Ok(())
}
