//! The run and the profile as values that a game can put in its own save.

#[cfg(feature = "save_files")]
mod folder;

use std::collections::BTreeMap;

use bevy::{ecs::world::DeferredWorld, prelude::*};
use reward_core::{
    Id, RollKey, Vars,
    holdings::{Holdings, Profile},
    rules::token::TokenPool,
    session::Run,
};
use serde::{Deserialize, Serialize};

#[cfg(feature = "save_files")]
pub use self::folder::{SaveError, SaveFolder};
use crate::{
    emit::emit,
    key::{self, KeyCounters},
    kill::life::{self, Life},
    looter::{self, Holding, Looters, UnspawnedLooter},
    mirror,
    origin::{Origin, RequestKind},
    queue::{self, Job, Queue, SavedTask, Task},
    run::RunWasLoaded,
    tables,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<SaveLoaded>().add_observer(queue_load);
}

/// The save format's version. It is each save's first field, so that a save of a newer release
/// fails with a message about its version, not about some field that this release does not know.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
struct Version;

const VERSION: u32 = 1;

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        VERSION
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        match version {
            1..=VERSION => Ok(Self),
            0 => Err("this save has version 0, which never existed".into()),
            _ => Err(format!(
                "this save has version {version}, newer than this release's {VERSION}"
            )),
        }
    }
}

/// The whole run as a serde value: looters, pool, sites, offers, pickups and waiting requests.
///
/// It holds no `Entity`, table index or type path. Reading one of a newer version fails, with a
/// message that says so.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunSave {
    version: Version,
    run: Run,
    pool: TokenPool,
    /// The looters that are in the run, sorted by id.
    looters: Vec<Holdings>,
    /// Those that were despawned in it, and are still to be banked.
    departed: Vec<Holdings>,
    keys: KeyCounters,
    /// The monsters that have died, or are past their first life.
    monsters: Vec<(RollKey, Life)>,
    queue: Vec<SavedJob>,
}

/// A job that was waiting in the queue. It names its looter by id, since entities are not saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedJob {
    looter: Option<Id>,
    order: SavedTask,
    vars: Vars,
}

impl RunSave {
    /// The run as it stands. This can be called at any moment, also between a kill's report and its
    /// settlement.
    ///
    /// # Panics
    ///
    /// The world has no [`RewardPlugin`](crate::RewardPlugin).
    pub fn capture(world: &World) -> Self {
        let Looters {
            present,
            unspawned,
            departed,
        } = world.resource();
        let present_holdings = present
            .values()
            .filter_map(|entity| looter::holdings(world, *entity));
        let mut looters: Vec<_> = present_holdings
            .chain(unspawned.values().map(|it| it.holdings.clone()))
            .collect();
        looters.sort_by_key(|holdings| holdings.id);
        let saved = |job: &Job| {
            let Task::Saved(order) = &job.task else {
                return None;
            };
            // A despawned looter's request would be refused in its turn. Saved, it would be served
            // for the next looter with that id, so it is left out. Its `Leave` is still needed.
            let is_gone = job
                .origin
                .looter
                .is_some_and(|entity| world.get::<looter::Looter>(entity).is_none());
            (!is_gone || *order == SavedTask::Leave).then(|| SavedJob {
                looter: job.origin.looter_id,
                order: order.clone(),
                vars: job.vars.clone(),
            })
        };
        let jobs = unspawned
            .values()
            .flat_map(|it| &it.jobs)
            .chain(world.resource::<Queue>().jobs());
        Self {
            version: Version,
            run: world.resource::<Run>().clone(),
            pool: world.resource::<TokenPool>().clone(),
            departed: departed.clone(),
            keys: world.resource::<KeyCounters>().clone(),
            monsters: life::capture(world),
            queue: jobs.filter_map(saved).collect(),
            looters,
        }
    }

    /// The run's seed, variables and sites, for a Continue button.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// What each looter holds, by id.
    pub fn looters(&self) -> &[Holdings] {
        &self.looters
    }

    /// Replaces the run's resources, looters and waiting jobs. The caller mirrors the entities.
    fn restore(self, world: &mut World) {
        *world.resource_mut::<Run>() = self.run;
        *world.resource_mut::<TokenPool>() = self.pool;
        key::restore(world, self.keys);
        life::restore(world, self.monsters);
        world.resource_mut::<Queue>().drop_saved_tasks();

        let unspawned = |holdings: Holdings| {
            (
                holdings.id,
                UnspawnedLooter {
                    holdings,
                    jobs: Vec::new(),
                },
            )
        };
        let mut unspawned: BTreeMap<_, _> = self.looters.into_iter().map(unspawned).collect();
        let present = world.resource::<Looters>().present.clone();
        let mut unsaved = present.clone();
        unsaved.retain(|id, _| !unspawned.contains_key(id));
        // A looter that has an entity takes its saved holdings, or starts afresh if the save has
        // none. That leaves in `unspawned` only those that the game has yet to spawn.
        for (id, entity) in &present {
            let fresh = || {
                Some(Holdings::fresh(
                    &world.entity(*entity).get_components::<Holding>().ok()?,
                ))
            };
            if let Some(holdings) = unspawned.remove(id).map(|it| it.holdings).or_else(fresh) {
                looter::restore(&mut DeferredWorld::from(&mut *world), *entity, holdings);
            }
        }
        // A job of a looter without an entity waits with that looter. A `Leave` needs no entity.
        for SavedJob {
            looter: id,
            order,
            vars,
        } in self.queue
        {
            let looter = id.and_then(|id| present.get(&id).copied());
            let waiting = id
                .and_then(|id| unspawned.get_mut(&id))
                .filter(|_| order != SavedTask::Leave);
            let job = Job {
                task: Task::Saved(order),
                origin: Origin {
                    looter,
                    looter_id: id,
                    ..Origin::of(RequestKind::of::<LoadSave>())
                },
                vars,
            };
            match waiting {
                Some(unspawned) => unspawned.jobs.push(job),
                None => _ = world.resource_mut::<Queue>().push(job),
            }
        }
        *world.resource_mut::<Looters>() = Looters {
            present,
            unspawned,
            departed: self.departed,
        };
        // A looter that is not among the saved ones may be among the departed, if the save was
        // taken between its despawning and its return.
        for (id, entity) in unsaved {
            looter::inherit(&mut DeferredWorld::from(&mut *world), entity, id);
        }
    }
}

/// The profile as a serde value. Reading one of a newer version fails, with a message that says so.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProfileSave {
    version: Version,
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
            version: Version,
            profile,
        }
    }
}

impl Default for ProfileSave {
    fn default() -> Self {
        Profile::default().into()
    }
}

/// Replaces the run, the profile or both with saved ones. It takes effect at once, even while tables
/// load.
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

/// A [`LoadSave`] has taken effect.
#[derive(Event, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SaveLoaded {
    /// Whether it replaced the run.
    pub run: bool,
    /// Whether it replaced the profile.
    pub profile: bool,
}

fn queue_load(event: On<LoadSave>, mut commands: Commands) {
    let save = event.clone();
    commands.queue(|world: &mut World| load(world, save));
}

fn load(world: &mut World, LoadSave { run, profile }: LoadSave) {
    // Requests that were made before the load are served by the old run, not by the loaded one.
    queue::drain_all(world);
    let loaded = SaveLoaded {
        run: run.is_some(),
        profile: profile.is_some(),
    };
    world.resource_mut::<RunWasLoaded>().0 |= loaded.run;
    if let Some(ProfileSave { mut profile, .. }) = profile {
        // The present run was numbered by the old profile. The new one may have banked a run of
        // that number already, so the run takes its next.
        if !world.resource::<RunWasLoaded>().0 {
            world.resource_mut::<Run>().enroll(&mut profile);
        }
        *world.resource_mut::<Profile>() = profile;
    }
    if let Some(run) = run {
        run.restore(world);
    }
    tables::adopt(world);
    if loaded.run {
        mirror::all(world);
    }
    queue::drain_urgent(world);
    emit(world, loaded);
}
