//! Starting and ending runs, and the profile that outlives them.

use bevy::{asset::uuid::Uuid, ecs::world::DeferredWorld, prelude::*};
use reward_core::{Id, Refusal, Vars};
pub use reward_core::{
    holdings::{Account, Profile},
    session::{Run, RunSummary},
};

use crate::{
    emit::emit,
    key,
    kill::life,
    looter::Looters,
    mirror,
    origin::{Origin, RequestKind},
    queue::{self, Job, SavedTask, Task},
    session::{LooterSet, with_session},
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
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct StartRun {
    /// The seed that every roll derives from.
    pub seed: u64,
    /// The run's variables and flags.
    pub vars: Vars,
}

impl StartRun {
    /// A run with this seed.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            vars: Vars::new(),
        }
    }

    /// A run with a random seed, which is logged.
    pub fn random() -> Self {
        Self::new(random_seed())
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

/// Whether the run came from a save, and so has its place in a profile already.
#[derive(Resource, Default)]
pub(crate) struct RunWasLoaded(pub(crate) bool);

pub(crate) fn random_seed() -> u64 {
    // Bevy already has a source of entropy for every platform. A short seed is easier to pass on.
    let seed = Uuid::new_v4().as_fields().0.into();
    info!("the reward seed is {seed}");
    seed
}

fn queue_start(start: On<StartRun>, mut world: DeferredWorld) {
    // Keys are handed out as entities are inserted, so they start again now, not when this is served.
    world.commands().run_system_cached(key::renumber);
    world.commands().queue(life::restart);
    let task = Task::Saved(SavedTask::StartRun(start.seed));
    queue::submit(
        &mut world,
        Job {
            task,
            origin: Origin::of(RequestKind::of::<StartRun>()),
            vars: start.vars.clone(),
        },
    );
}

fn queue_end(_: On<EndRun>, mut world: DeferredWorld) {
    queue::submit(
        &mut world,
        Job::new(
            Task::Saved(SavedTask::EndRun),
            Origin::of(RequestKind::of::<EndRun>()),
        ),
    );
}

pub(crate) fn start(world: &mut World, seed: u64, vars: Vars) {
    with_session(world, LooterSet::Everyone, |session, looters| {
        session.start_run(seed, vars, looters);
    });
    clear(world);
    world.resource_mut::<RunWasLoaded>().0 = false;
    emit(world, RunStarted { seed });
}

pub(crate) fn end(world: &mut World) -> Result<(), Refusal> {
    let ended = with_session(world, LooterSet::Everyone, |session, looters| {
        session.end_run(looters)
    });
    let summaries = ended.transpose()?.unwrap_or_default();
    clear(world);
    emit(world, RunEnded { summaries });
    Ok(())
}

fn clear(world: &mut World) {
    let mut looters = world.resource_mut::<Looters>();
    looters.unspawned.clear();
    looters.departed.clear();
    mirror::all(world);
}
