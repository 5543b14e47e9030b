//! The run and the profile as values that a game can put in its own save.

#[cfg(feature = "save_files")]
mod folder;
pub(crate) mod load;

use std::collections::BTreeSet;

use bevy::prelude::*;
use reward_core::{
    Id, RollKey, Vars,
    holdings::{Holdings, Profile},
    rules::{Outcome, token::TokenPool},
    session::Run,
};
use serde::{Deserialize, Serialize};

#[cfg(feature = "save_files")]
pub use self::folder::{SaveError, SaveFolder};
use self::load::WaitingLoads;
use crate::{
    announce::reports::Reports,
    key::KeyCounters,
    kill::life::{self, Life},
    looter::{
        self, enrolment,
        roster::{Absence, Roster},
    },
    queue::{Job, Queue, SavedTask, Task},
    shop::wares,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<SaveLoaded>().add_plugins(load::plugin);
}

/// A save's format version, of which this release reads up to `NEWEST`. It is the first field, so
/// that a save of a newer release fails with a message about its version, not about some field.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub(crate) struct Version<const NEWEST: u32>(pub(crate) u32);

impl<const NEWEST: u32> From<Version<NEWEST>> for u32 {
    fn from(version: Version<NEWEST>) -> Self {
        version.0
    }
}

impl<const NEWEST: u32> TryFrom<u32> for Version<NEWEST> {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        match version {
            0 => Err("this save has version 0, which never existed".into()),
            _ if version <= NEWEST => Ok(Self(version)),
            _ => Err(format!(
                "this save has version {version}, newer than this release's {NEWEST}"
            )),
        }
    }
}

/// The whole run as a serde value: looters, players, pool, sites, offers, pickups, trades and waiting requests.
///
/// It holds no `Entity`, table index or type path. Reading one of a newer version fails, with a
/// message that says so.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RunSave {
    /// 2 only if it holds something that a reader of version 1 would drop.
    version: Version<2>,
    run: Run,
    pool: TokenPool,
    /// The looters that are in the run, sorted by id.
    looters: Vec<Holdings>,
    /// Those that were despawned in it, and are still to be banked.
    departed: Vec<Holdings>,
    keys: KeyCounters,
    /// The monsters that have died, or are past their first life.
    monsters: Vec<(RollKey, Life)>,
    /// The outcomes that the game has not been told, and then the requests that wait.
    queue: Vec<SavedJob>,
    /// What each `Load` in the queue loads.
    #[serde(default)]
    loads: Vec<SavedLoad>,
}

/// A [`LoadSave`] that waits for its turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedLoad {
    run: Option<Box<RunSave>>,
    profile: Option<ProfileSave>,
}

/// A job that was waiting in the queue. It names its looter by id, since entities are not saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedJob {
    looter: Option<Id>,
    order: SavedTask,
    vars: Vars,
}

impl RunSave {
    /// The run as it stands. This can be called at any moment, also between a kill's report and its
    /// settlement, or from an outcome's observer. The outcomes that have not reached the game's
    /// observers yet are in the save, and are sent after it is loaded.
    ///
    /// # Panics
    ///
    /// The world has no [`RewardPlugin`](crate::RewardPlugin).
    pub fn capture(world: &World) -> Self {
        let roster = world.resource::<Roster>();
        let present = enrolment::entities_in_run(world).into_iter();
        let mut looters: Vec<_> = present
            .filter_map(|it| looter::holdings(world, it))
            .collect();
        let mut departed = roster.superseded().to_vec();
        for absent in roster.absent() {
            match absent.absence {
                Absence::Unspawned => looters.push(absent.holdings.clone()),
                Absence::Leaving | Absence::Departed => departed.push(absent.holdings.clone()),
            }
        }
        looters.sort_by_key(|holdings| holdings.id);
        let mut save = Self {
            version: Version(1),
            run: world.resource::<Run>().to_saved(),
            pool: world.resource::<TokenPool>().clone(),
            keys: world.resource::<KeyCounters>().clone(),
            monsters: life::capture(world),
            queue: capture_jobs(world),
            loads: world.resource::<WaitingLoads>().0.iter().cloned().collect(),
            looters,
            departed,
        };
        if save.outgrows_version_1() {
            save.version = Version(2);
        }
        save
    }

    fn outgrows_version_1(&self) -> bool {
        // A reader of version 1 refuses the requests of a looter that has left.
        let departed: BTreeSet<_> = self.departed.iter().map(|it| Some(it.id)).collect();
        let is_new = |job: &SavedJob| {
            !job.order.is_in_version_1()
                || (job.order != SavedTask::Leave && departed.contains(&job.looter))
        };
        self.run.outgrows_version_1()
            || (self.looters.iter().chain(&self.departed)).any(Holdings::outgrows_version_1)
            || self.monsters.iter().any(|(_, life)| life.owes_anyone())
            || self.queue.iter().any(is_new)
    }

    /// The run's seed, variables and sites, for a Continue button.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// What each looter holds, by id.
    pub fn looters(&self) -> &[Holdings] {
        &self.looters
    }
}

/// All that is still to be told or done, in order. Refusals are left out, since they change nothing.
fn capture_jobs(world: &World) -> Vec<SavedJob> {
    let saved = |job: &Job| {
        let order = match &job.task {
            Task::Saved(SavedTask::ForgetWare(ware))
                if !wares::is_discarded(world, &job.origin, ware) =>
            {
                return None;
            }
            Task::Saved(order) => order.clone(),
            Task::Enter => SavedTask::Enter(looter::holdings(world, job.origin.looter?)?.into()),
            Task::Refuse(_) | Task::Join | Task::InsertRole | Task::Switch(_) | Task::Try(_) => {
                return None;
            }
        };
        Some(SavedJob {
            looter: job.origin.looter_id,
            order,
            vars: job.vars().clone(),
        })
    };
    let untold = world
        .resource::<Reports>()
        .untold()
        .iter()
        .filter_map(|report| {
            let outcome = report.outcome.as_ref().ok();
            let outcome = outcome.filter(|it| !matches!(it, Outcome::Refused { .. }))?;
            Some(SavedJob {
                looter: report.origin.looter_id,
                order: SavedTask::Tell(outcome.clone().into_exhaustive().without_trace().into()),
                vars: Vars::new(),
            })
        });
    let held = world.resource::<Roster>().absent().flat_map(|it| &it.held);
    (held.filter_map(saved))
        .chain(untold)
        .chain(world.resource::<Queue>().jobs().filter_map(saved))
        .collect()
}

/// The profile as a serde value. Reading one of a newer version fails, with a message that says so.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProfileSave {
    /// 2 only if it holds something that a reader of version 1 would drop.
    version: Version<2>,
    profile: Profile,
}

impl ProfileSave {
    /// The profile as it stands.
    ///
    /// # Panics
    ///
    /// The world has no [`RewardPlugin`](crate::RewardPlugin).
    pub fn capture(world: &World) -> Self {
        world.resource::<Profile>().clone().into()
    }

    /// The profile.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }
}

impl From<Profile> for ProfileSave {
    fn from(profile: Profile) -> Self {
        Self {
            version: Version(if profile.outgrows_version_1() { 2 } else { 1 }),
            profile,
        }
    }
}

impl Default for ProfileSave {
    fn default() -> Self {
        Profile::default().into()
    }
}

/// Replaces the run, the profile or both with saved ones. It takes its turn among the requests, so
/// while tables load it waits only if another request does.
///
/// Offers, stock and pickups are spawned again. Looters regain their holdings by id, and monsters,
/// chests, shops and services their state by [`RollKey`], whether the game spawns them before the
/// load or after it.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// #[derive(Resource)]
/// struct Checkpoint(RunSave, ProfileSave);
///
/// fn save(world: &mut World) {
///     world.insert_resource(Checkpoint(RunSave::capture(world), ProfileSave::capture(world)));
/// }
///
/// fn load(mut commands: Commands, checkpoint: Res<Checkpoint>) {
///     // A `SaveLoaded` follows.
///     commands.trigger(LoadSave::new(checkpoint.0.clone(), checkpoint.1.clone()));
/// }
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron("(version: 1)")).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # save(world);
/// # world.trigger(Grant::new(hero, Reward::currency("gold", 5)));
/// # world.flush();
/// # assert_eq!(world.get::<Wallet>(hero).unwrap().get("gold"), 5);
/// # world.run_system_cached(load).unwrap();
/// # assert_eq!(world.get::<Wallet>(hero).unwrap().get("gold"), 0);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct LoadSave {
    /// The run to go on with.
    pub run: Option<Box<RunSave>>,
    /// The profile to go on with.
    pub profile: Option<ProfileSave>,
}

impl LoadSave {
    /// Loads a run and its profile.
    pub fn new(run: RunSave, profile: ProfileSave) -> Self {
        Self {
            run: Some(Box::new(run)),
            profile: Some(profile),
        }
    }

    /// Loads a run under the present profile, which keeps the achievements and the pity that it has
    /// gained since that run was saved.
    pub fn run(run: RunSave) -> Self {
        Self {
            run: Some(Box::new(run)),
            profile: None,
        }
    }

    /// Loads a profile under the present run. Looters bring its banked currencies and kept items, and
    /// the run will be banked into it. To change to another player's, trigger
    /// [`EndRun`](crate::run::EndRun) and save the old one first.
    pub fn profile(profile: ProfileSave) -> Self {
        Self {
            run: None,
            profile: Some(profile),
        }
    }
}

/// A [`LoadSave`] has taken effect. All outcomes of the old run came before this, and those that
/// waited in the save follow it. So this is the moment to restore the game's own part of a save.
#[derive(Event, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SaveLoaded {
    /// Whether it replaced the run.
    pub run: bool,
    /// Whether it replaced the profile.
    pub profile: bool,
}
