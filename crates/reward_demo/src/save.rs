//! Saves the game as it goes: one file for each mode, so that its profile and its run are never out of step.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_real_timer};
use reward_plugin::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    fight::{Arena, Fight},
    language::{Text, t},
    menu::AskForRun,
    mode::{Mode, Screen},
    options::Options,
    run::{self, NewRun, Playthrough},
    storage::Storage,
    ui::notice::Notice,
};

const INTERVAL: Duration = Duration::from_millis(500);

pub fn plugin(app: &mut App) {
    let options = app.world().resource::<Options>();
    let storage = match &options.save_dir {
        Some(dir) => Storage::new(Some(dir)),
        None if options.bot_plays() || options.level.is_some() => None,
        // A test must never replace the saved run of whoever runs it.
        None if cfg!(test) => None,
        None => Storage::new(None),
    };
    app.insert_resource(Saves {
        storage,
        ..default()
    })
    .add_systems(Update, skip_title.run_if(in_state(Screen::Title)))
    .add_systems(
        Last,
        autosave
            .in_set(SaveSystems)
            .run_if(on_real_timer(INTERVAL).or_else(on_message::<AppExit>)),
    );
}

/// Saves and continues the runs of one mode, and drops its state when a run is left.
pub fn mode_plugin<S: ModeState>(app: &mut App) {
    let current = || resource_equals(S::MODE);
    app.add_systems(OnEnter(Screen::Title), read::<S>.run_if(current()))
        .add_systems(
            OnEnter(Screen::Title),
            look_for_run::<S>.run_if(not(current())),
        )
        .add_systems(OnExit(Screen::Playing), |mut commands: Commands| {
            commands.remove_resource::<S>();
        })
        .add_observer(resume::<S>.run_if(current()))
        .add_observer(
            (|_: On<SaveNow>, mut commands: Commands| commands.queue(write::<S>)).run_if(current()),
        );
}

/// A mode's own part of a run.
pub trait ModeState: Resource + Clone + Serialize + DeserializeOwned {
    const MODE: Mode;

    /// Where the hero is, in a few words.
    fn place(&self, run: &Playthrough) -> Text {
        t!("save-place", floor = (Self::MODE.info().floor)(run.floor))
    }

    /// What starting another run does to this one.
    fn cost_of_ending(&self) -> Text {
        t!("save-cost")
    }
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SaveSystems;

#[derive(Event)]
pub struct SaveNow;

/// Goes on with the saved run.
#[derive(Event)]
pub struct Continue;

/// The saved run's resources and hero are back. The mode now spawns its own entities again.
#[derive(Event)]
pub struct Resumed;

#[derive(Resource, Default)]
pub struct Saves {
    storage: Option<Storage>,
    /// The mode whose file was last read, or found missing. No other is written: its file may be
    /// unreadable, or the profile may still be that of the mode before it.
    writable: Option<Mode>,
    /// A few words on the run that can be continued.
    saved_run: Option<Text>,
    cost_of_ending: Text,
    /// The other modes that have a run to continue.
    waiting_in: Vec<Mode>,
    /// Whether the last attempt to write failed, and the player has been told.
    failing: bool,
}

impl Saves {
    pub fn storage(&mut self) -> Option<&mut Storage> {
        self.storage.as_mut()
    }

    pub fn enabled(&self) -> bool {
        self.writable.is_some()
    }

    pub fn saved_run(&self) -> Option<&Text> {
        self.saved_run.as_ref()
    }

    pub fn cost_of_ending(&self) -> &Text {
        &self.cost_of_ending
    }

    /// Whether a mode other than the current one has a run to continue.
    pub fn is_waiting_in(&self, mode: Mode) -> bool {
        self.waiting_in.contains(&mode)
    }
}

#[derive(Serialize, Deserialize)]
struct SaveFile<S> {
    profile: ProfileSave,
    run: Option<SavedRun<S>>,
}

#[derive(Resource, Serialize, Deserialize)]
pub struct SavedRun<S> {
    rewards: RunSave,
    shared: Playthrough,
    fight: Option<(Fight, Arena)>,
    pub mode: S,
}

fn look_for_run<S: ModeState>(mut saves: ResMut<Saves>) {
    let read = |storage: &Storage| storage.read::<SaveFile<S>>(S::MODE.info().id).ok()?;
    let is_waiting = saves
        .storage
        .as_ref()
        .and_then(read)
        .is_some_and(|file| file.run.is_some());
    saves.waiting_in.retain(|mode| *mode != S::MODE);
    saves.waiting_in.extend(is_waiting.then_some(S::MODE));
}

/// Loads the run too, continued or not: starting another then banks what this one earned.
fn read<S: ModeState>(mut saves: ResMut<Saves>, options: Res<Options>, mut commands: Commands) {
    saves.saved_run = None;
    commands.remove_resource::<SavedRun<S>>();
    let Some(storage) = &saves.storage else {
        return;
    };
    let file = storage.read::<SaveFile<S>>(S::MODE.info().id);
    saves.writable = file.is_ok().then_some(S::MODE);
    match file {
        Ok(Some(SaveFile {
            profile,
            run: Some(run),
        })) => {
            let shared = &run.shared;
            saves.saved_run = Some(t!(
                "save-run",
                hero = shared.title,
                place = run.mode.place(shared)
            ));
            saves.cost_of_ending = run.mode.cost_of_ending();
            commands.trigger(LoadSave::new(run.rewards.clone(), profile));
            commands.insert_resource(run);
        }
        Ok(file) => commands.trigger(LoadSave::profile(
            file.map(|file| file.profile).unwrap_or_default(),
        )),
        Err(error) => {
            error!("{error}");
            let title = t!("notice-unreadable-save");
            commands.trigger(Notice::BadSave {
                title,
                details: error,
            });
            if options.headless {
                commands.write_message(AppExit::error());
            }
        }
    }
}

fn resume<S: ModeState>(_: On<Continue>, mut commands: Commands) {
    commands.run_system_cached(run::despawn_camper);
    commands.queue(|world: &mut World| {
        let Some(saved) = world.remove_resource::<SavedRun<S>>() else {
            return;
        };
        world.insert_resource(saved.shared);
        world.insert_resource(saved.mode);
        if let Some((fight, arena)) = saved.fight {
            world.insert_resource(fight);
            world.insert_resource(arena);
        }
        world.spawn(run::hero_bundle());
        let mut commands = world.commands();
        commands.trigger(Resumed);
        commands.set_state(Screen::Playing);
    });
}

/// Acts on `--seed`, `--continue` and the like, the first time that the title would show.
fn skip_title(
    options: Res<Options>,
    saves: Res<Saves>,
    mut done: Local<bool>,
    mut commands: Commands,
) {
    if std::mem::replace(&mut *done, true) || !options.skips_title() {
        return;
    }
    let seed = options.seed;
    if !options.resume && options.bot_plays() {
        commands.trigger(NewRun { seed });
    } else if !options.resume {
        commands.trigger(AskForRun { seed });
    } else if saves.saved_run.is_some() {
        commands.trigger(Continue);
    } else if options.headless {
        if saves.enabled() {
            error!("there is no saved run to continue");
        }
        commands.write_message(AppExit::error());
    }
}

/// Saves if the plugin or the shared state changed. A mode that changed only its own state marks the
/// [`Playthrough`] as changed.
fn autosave(
    rewards: Res<Run>,
    profile: Res<Profile>,
    run: Option<Res<Playthrough>>,
    fight: Option<Res<Fight>>,
    mut commands: Commands,
) {
    let playing = run.is_some_and(|run| run.is_changed() || rewards.is_changed())
        || fight.is_some_and(|fight| fight.is_changed());
    if playing || profile.is_changed() {
        commands.trigger(SaveNow);
    }
}

fn write<S: ModeState>(world: &mut World) {
    let saves = world.resource::<Saves>();
    let settled = *world.resource::<State<Screen>>() != Screen::Loading;
    if saves.writable != Some(S::MODE) || !settled {
        return;
    }
    let playing = world
        .get_resource::<Playthrough>()
        .zip(world.get_resource::<S>());
    let fight = world
        .get_resource::<Fight>()
        .cloned()
        .zip(world.get_resource::<Arena>().cloned());
    let parts = match (playing, world.get_resource::<SavedRun<S>>()) {
        (Some((shared, _)), _) if shared.outcome.is_some() => None,
        (Some((shared, mode)), _) => Some((shared, mode, fight)),
        (None, waiting) => waiting.map(|run| (&run.shared, &run.mode, run.fight.clone())),
    };
    let run = parts.map(|(shared, mode, fight)| SavedRun {
        rewards: RunSave::capture(world),
        shared: shared.clone(),
        fight,
        mode: mode.clone(),
    });
    let file = SaveFile {
        profile: ProfileSave::capture(world),
        run,
    };
    let mut saves = world.resource_mut::<Saves>();
    let written = (saves.storage()).map_or(Ok(()), |it| it.write(S::MODE.info().id, &file));
    let was_failing = std::mem::replace(&mut saves.failing, written.is_err());
    if let (Err(error), false) = (written, was_failing) {
        warn!("cannot save: {error}");
        world.trigger(Notice::BadSave {
            title: t!("notice-cannot-save"),
            details: error,
        });
    }
}
