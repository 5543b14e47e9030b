//! Which tables are in force, and whether they have loaded.

pub(crate) mod asset;
pub(crate) mod data;
mod file_poller;
mod layers;
mod loader;
pub(crate) mod loading_gate;
pub(crate) mod trial;

use bevy::{
    app::MainScheduleOrder,
    asset::AssetPath,
    ecs::{schedule::ScheduleLabel, world::DeferredWorld},
    prelude::*,
    state::{app::StatesPlugin, state::StateTransition},
};
pub use reward_core::{Preset, Tables, diagnostic::Diagnostics};
use serde::{Serialize, Serializer, ser::SerializeStruct};

use self::data::DataTypes;
pub use self::{asset::RewardAssets, trial::TryTables};
pub use crate::table_source::TableSource;
use crate::{
    emit::emit,
    mirror,
    origin::{Origin, RequestKind},
    queue::{self, Job, Queue, Task},
    session::{LooterSet, with_session},
    store::{self, StoreKinds},
    vars::SeenNames,
};

/// Whether there are tables to play by. Until there are, requests wait.
#[derive(States, Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RewardState {
    /// The files are being read.
    Loading,
    /// The [`Tables`] resource is there. A bad edit from now on leaves it, and this state, as is.
    Ready,
    /// The tables never loaded; [`TableStatus::errors`] says why. Fixing the files loads them.
    Failed,
}

/// How loading the tables has gone.
#[derive(Resource, Reflect, Clone, Debug)]
#[reflect(opaque, Resource, Clone, Debug, Serialize)]
pub struct TableStatus {
    source: TableSource,
    loads: u32,
    errors: Option<Diagnostics>,
}

/// A summary for remote tools. It cannot be read back.
impl Serialize for TableStatus {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut status = serializer.serialize_struct("TableStatus", 2)?;
        status.serialize_field("loads", &self.loads)?;
        status.serialize_field("errors", &self.errors.as_ref().map(ToString::to_string))?;
        status.end()
    }
}

impl TableStatus {
    /// The status of a source that has not loaded yet.
    pub(crate) fn new(source: TableSource) -> Self {
        Self {
            source,
            loads: 0,
            errors: None,
        }
    }

    /// Where the tables come from.
    pub fn source(&self) -> &TableSource {
        &self.source
    }

    /// How often this source has loaded well: 1 at first, and one more for each reload.
    pub fn loads(&self) -> u32 {
        self.loads
    }

    /// The asset that one of the [files](Tables::files) of `tables` was loaded from. `None` for a file
    /// of a preset, or of a set that the game has compiled.
    #[doc(hidden)]
    pub fn asset_of(&self, tables: &Tables, file: &str) -> Option<AssetPath<'static>> {
        let first = layers::path_text(self.source.first_asset()?);
        let mut assets = tables.files().iter().skip_while(|it| **it != first);
        assets
            .any(|it| it == file)
            .then(|| layers::asset_path(file))
    }

    /// What is wrong with the files, if the last attempt to load them failed.
    pub fn errors(&self) -> Option<&Diagnostics> {
        self.errors.as_ref()
    }
}

/// Switches to another table set, in its turn among the requests. Those after it wait while the
/// files load. Holdings, open offers and stock stand, as they do through a reload. While no
/// tables are in force, it goes ahead of the requests that wait for them. The new set has only the
/// [layers](TableSource::with_layer) that its own source names.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn start_other_mode(mut commands: Commands) {
///     commands.trigger(SwitchTables::new(Preset::Gauntlet));
///     commands.trigger(StartRun::random());
/// }
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron("(version: 1)")).world_mut();
/// # world.run_system_cached(start_other_mode).unwrap();
/// # assert!(world.resource::<Tables>().doors().is_some());
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct SwitchTables {
    /// Where the new tables come from.
    pub source: TableSource,
}

impl SwitchTables {
    /// Switches to a [`Preset`], to [`Tables`] that are compiled already, or to any other source.
    pub fn new(source: impl Into<TableSource>) -> Self {
        Self {
            source: source.into(),
        }
    }

    /// Switches to the root file at this asset path.
    pub fn from_path(path: impl Into<AssetPath<'static>>) -> Self {
        Self::new(TableSource::Path(path.into()))
    }
}

/// Tables have loaded, and are in force.
#[derive(Event, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TablesLoaded {
    /// Whether they replace an earlier version of the same files.
    pub is_reload: bool,
    /// Whether they come from [`TryTables`], and not from the files.
    pub is_trial: bool,
}

/// Tables failed to load.
#[derive(Event, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TablesFailed {
    /// Every mistake; `Display` gives the report that was logged.
    pub diagnostics: Diagnostics,
    /// Whether play goes on with the last good version of the same files.
    pub is_reload: bool,
    /// Whether the mistakes are in a version from [`TryTables`], and not in the files.
    pub is_trial: bool,
}

/// Starts loading `source`. A preset or compiled tables are in force when this returns.
pub(crate) fn build(app: &mut App, source: TableSource) {
    if app.get_schedule(StateTransition).is_none() {
        // `add_plugins` would register it, and Bevy would then panic if the game adds it later.
        StatesPlugin.build(app);
        let once = run_transitions_once.run_if(run_once);
        app.add_systems(Main, once.before(Main::run_main));
    }
    app.insert_resource(TableStatus::new(source.clone()))
        .add_message::<TablesLoaded>()
        .add_message::<TablesFailed>()
        .add_observer(queue_switch)
        .add_observer(trial::queue_trial);
    let starts_with_files = matches!(source, TableSource::Path(_) | TableSource::Layered { .. });
    asset::build(app, starts_with_files);
    switch(app.world_mut(), source);
    let status = app.world().resource::<TableStatus>();
    app.insert_state(match (status.loads, &status.errors) {
        (0, None) => RewardState::Loading,
        (0, Some(_)) => RewardState::Failed,
        _ => RewardState::Ready,
    });
}

/// Undoes the second listing of `StateTransition` that a later `StatesPlugin` makes.
fn run_transitions_once(order: ResMut<MainScheduleOrder>) {
    let order = order.into_inner();
    for labels in [&mut order.labels, &mut order.startup_labels] {
        let mut is_listed = false;
        labels.retain(|label| {
            *label != StateTransition.intern() || !std::mem::replace(&mut is_listed, true)
        });
    }
}

fn queue_switch(event: On<SwitchTables>, mut world: DeferredWorld) {
    let source = event.source.clone();
    if world.resource::<Queue>().open {
        let task = Task::Switch(Box::new(source));
        queue::submit(
            &mut world,
            Job::new(task, Origin::of(RequestKind::of::<SwitchTables>())),
        );
    } else {
        // Without tables the queue is closed, and if the files are broken it never opens. A switch
        // that waited in it could not rescue the game, so this one is made at once. Those
        // that do wait were asked for earlier, and must not undo it.
        (world.resource_mut::<Queue>())
            .drop_where(|task| matches!(task, Task::Switch(_) | Task::Try(_)));
        world
            .commands()
            .queue(|world: &mut World| switch(world, source));
    }
}

/// Asks for a state. While the plugin is being built there is no `NextState` yet, and [`build`]
/// works out the first state itself.
fn enter(world: &mut World, state: RewardState) {
    if let Some(next) = world.get_resource_mut::<NextState<RewardState>>() {
        NextState::set_if_neq(next.into_inner(), state);
    }
}

/// Closes the queue, stops watching the old files, and starts loading `source`.
pub(crate) fn switch(world: &mut World, source: TableSource) {
    *world.resource_mut::<TableStatus>() = TableStatus::new(source.clone());
    world.resource_mut::<Queue>().open = false;
    world.remove_resource::<asset::Watch>();
    match source {
        TableSource::Preset(preset) => install(world, Ok(preset.tables())),
        TableSource::Tables(tables) => install(world, Ok(tables)),
        TableSource::Broken(diagnostics) => install(world, Err(diagnostics)),
        TableSource::Path(path) => {
            enter(world, RewardState::Loading);
            asset::watch(world, path, None);
        }
        TableSource::Layered { base, layers } => {
            enter(world, RewardState::Loading);
            asset::watch_layers(world, *base, layers);
        }
    }
}

/// Puts loaded tables in force, or reports why they did not load.
fn install(world: &mut World, loaded: Result<Tables, Diagnostics>) {
    let loaded = loaded.and_then(|tables| world.resource::<DataTypes>().check(tables));
    let mut status = world.resource_mut::<TableStatus>();
    let is_reload = status.loads > 0;
    status.errors = loaded.as_ref().err().cloned();
    status.loads += u32::from(loaded.is_ok());
    let tables = match loaded {
        Ok(tables) => tables,
        Err(diagnostics) => {
            let consequence = if is_reload {
                "the last good ones stay"
            } else {
                "requests wait"
            };
            error!("the reward tables did not load, so {consequence}:\n{diagnostics}");
            if !is_reload {
                enter(world, RewardState::Failed);
            }
            return emit(
                world,
                TablesFailed {
                    diagnostics,
                    is_reload,
                    is_trial: false,
                },
            );
        }
    };
    if !tables.warnings().is_empty() {
        warn!(
            "the reward tables loaded with warnings:\n{}",
            tables.warnings()
        );
    }
    let is_trial = false;
    put_in_force(
        world,
        tables,
        TablesLoaded {
            is_reload,
            is_trial,
        },
    );
}

fn put_in_force(world: &mut World, tables: Tables, loaded: TablesLoaded) {
    if let Some(stores) = StoreKinds::of(world) {
        stores.check(tables.catalog());
    }
    world.insert_resource(tables);
    world.insert_resource(SeenNames::default());
    world.resource_mut::<Queue>().open = true;
    adopt(world);
    enter(world, RewardState::Ready);
    // Serves the requests that waited for tables, so that observers of `TablesLoaded` see their
    // effects. Kills at the end of the queue still wait for the plugin's systems.
    queue::drain_urgent(world);
    emit(world, loaded);
}

/// Brings the token pool, the spawned looters, and the entities of chests, shops and services in
/// line with the tables in force. It does nothing while the queue is closed, that is, without
/// tables.
pub(crate) fn adopt(world: &mut World) {
    if world.resource::<Queue>().open {
        with_session(world, LooterSet::Present, |session, looters| {
            session.adopt_tables();
            // For a looter that has joined already, this refreshes its stats and level costs.
            looters.iter_mut().for_each(|looter| session.join(*looter));
        });
        store::join_all_again(world);
        mirror::all_sites(world);
    }
}
