//! Starting and ending runs, and the profile that outlives them.

pub(crate) mod seed;

use bevy::{ecs::world::DeferredWorld, prelude::*};
use reward_core::{Id, Refusal, Tables, Vars};
pub use reward_core::{
    holdings::{Account, Profile},
    session::{Run, RunSummary},
};

use self::seed::{SecretSeeds, random_seed, secret_seed};
use crate::{
    emit::{emit, emit_large},
    key,
    kill::life,
    looter::{enrolment, roster::Roster},
    mirror,
    origin::{Origin, RequestKind},
    queue::{self, Job, Queue, SavedTask},
    session::{LooterSet, with_session},
    vars::SeenNames,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<RunStarted>()
        .add_message::<RunEnded>()
        .init_resource::<RunWasLoaded>()
        .add_observer(queue_start)
        .add_observer(queue_end);
}

/// Starts a new run. The app begins in one, so a game with a single run never needs this.
///
/// A run that is still on is banked first. Looters keep their id, variables and own stat bases, and
/// bring what their account holds; everything else of the run is cleared.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn start_daily_challenge(mut commands: Commands) {
///     // The same seed and the same requests give every player the same rewards.
///     commands.trigger(StartRun::new(2024).with_vars(Vars::new().with_flag("hard")));
/// }
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron("(version: 1)")).world_mut();
/// # world.run_system_cached(start_daily_challenge).unwrap();
/// # assert_eq!(world.resource::<Run>().seed(), 2024);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct StartRun {
    /// The seed that every roll derives from.
    pub seed: u64,
    /// The run's variables and flags.
    pub vars: Vars,
    /// The seed that [`random`](Self::random) drew, which a server replaces with a longer one.
    drawn: Option<u64>,
}

impl StartRun {
    /// A run with this seed.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            vars: Vars::new(),
            drawn: None,
        }
    }

    /// A run with a random seed, which is logged.
    pub fn random() -> Self {
        let seed = random_seed();
        Self {
            drawn: Some(seed),
            ..Self::new(seed)
        }
    }

    /// This, with these variables and flags.
    #[must_use]
    pub fn with_vars(self, vars: Vars) -> Self {
        Self { vars, ..self }
    }
}

/// Ends the run: what the tables mark as `kept` goes to the [`Profile`], once, and the
/// rest is cleared.
///
/// Requests still work until the next [`StartRun`], for a camp or a shop between runs. Looters then
/// hold what their accounts do, and what they gain or spend of that is banked at once. Chests, shops
/// and services stay as the run left them until then.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn return_to_camp(mut commands: Commands) {
///     // A `RunEnded` follows, with each looter's summary.
///     commands.trigger(EndRun::new());
/// }
/// # let tables = r#"(version: 1, currencies: {"gems": (kept: true)})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.trigger(Grant::new(hero, Reward::currency("gems", 5)));
/// # world.flush();
/// # world.run_system_cached(return_to_camp).unwrap();
/// # let account = world.resource::<Profile>().account("looter").unwrap();
/// # assert_eq!(account.currencies().get("gems"), 5);
/// ```
#[derive(Event, Clone, Debug, Default)]
#[non_exhaustive]
pub struct EndRun {}

impl EndRun {
    /// Ends the run.
    pub fn new() -> Self {
        Self {}
    }
}

/// A [`StartRun`] was served.
#[derive(Event, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RunStarted {
    /// The run's seed.
    pub seed: u64,
}

/// An [`EndRun`] was served.
#[derive(Event, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RunEnded {
    /// Each looter's run, by id, those that were despawned included.
    pub summaries: Vec<RunSummary>,
}

impl RunEnded {
    /// The run of the looter with this id.
    pub fn summary(&self, looter: impl Into<Id>) -> Option<&RunSummary> {
        let looter = looter.into();
        self.summaries
            .iter()
            .find(|summary| summary.holdings.id == looter)
    }
}

/// Whether the present run came from a save. Such a run keeps its number when a profile is loaded;
/// any other becomes that profile's next run.
#[derive(Resource, Default)]
pub(crate) struct RunWasLoaded(pub(crate) bool);

fn queue_start(start: On<StartRun>, mut world: DeferredWorld) {
    enrolment::follow_ids_now(&mut world);
    // Keys and lives restart now, not in the job's turn. They are read as a request is made, so the
    // entities and requests that come behind this one must get those of the new run.
    if world.resource::<Queue>().admits() {
        key::renumber(&mut world);
        life::restart(&mut world);
    }
    let origin = Origin::of(RequestKind::of::<StartRun>());
    let is_secret = start.drawn == Some(start.seed) && world.contains_resource::<SecretSeeds>();
    let seed = if is_secret { secret_seed() } else { start.seed };
    let job = Job::with_vars(SavedTask::StartRun(seed), origin, start.vars.clone());
    queue::submit(&mut world, job);
}

fn queue_end(_: On<EndRun>, mut world: DeferredWorld) {
    enrolment::follow_ids_now(&mut world);
    let origin = Origin::of(RequestKind::of::<EndRun>());
    queue::submit(&mut world, Job::new(SavedTask::EndRun, origin));
}

/// Serves a [`StartRun`] in its turn.
pub(crate) fn start(world: &mut World, seed: u64, vars: Vars) {
    if let Some(tables) = world.get_resource::<Tables>().cloned() {
        world.resource_mut::<SeenNames>().check(&tables, &vars);
    }
    with_session(world, LooterSet::Everyone, |session, looters| {
        session.start_run(seed, vars, looters);
    });
    world.resource_mut::<RunWasLoaded>().0 = false;
    clear(world);
    emit(world, RunStarted { seed });
}

/// Serves an [`EndRun`] in its turn.
pub(crate) fn end(world: &mut World) -> Result<(), Refusal> {
    let ended = with_session(world, LooterSet::Everyone, |session, looters| {
        session.end_run(looters)
    });
    let summaries = ended.transpose()?.unwrap_or_default();
    clear(world);
    emit_large(world, RunEnded { summaries });
    Ok(())
}

/// Forgets what is left of the last run, and makes all entities show the present one.
fn clear(world: &mut World) {
    world.resource_mut::<Roster>().forget_departed();
    mirror::refuse_stale_requests(world);
    mirror::all(world);
}
