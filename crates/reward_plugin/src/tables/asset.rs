//! Tables as an asset: the first load, and every reload after it.
//!
//! `loader` reads all files of a set into one [`TableSet`]. Each frame, [`poll`] asks
//! the [`Watch`] whether a load has finished, and hands the result to `install`.

use std::sync::{Arc, Weak};

use bevy::{
    asset::{AssetLoadError, AssetPath, LoadState},
    prelude::*,
};
use bevy_asset_loader::prelude::*;
use reward_core::{
    Tables,
    diagnostic::{Diagnostic, Diagnostics},
};

use super::{
    TableSource,
    file_poller::{FilePoller, Snapshot},
    install,
    layers::LayeredSet,
    loader::{self, Included, LoadSettings, Loaded, TableSet, cause},
    loading_gate,
};

/// The files that the tables come from, and which of their loads was seen last.
#[derive(Resource)]
pub(crate) struct Watch {
    path: AssetPath<'static>,
    root: Handle<TableSet>,
    poller: FilePoller,
    /// The last load that [`poll`] has dealt with.
    seen: Weak<Loaded>,
    /// The last failure to read the root file that [`poll`] has dealt with.
    seen_failure: Weak<AssetLoadError>,
}

/// The state of `bevy_asset_loader`'s wait for the first load. It is not `RewardState` itself,
/// since that crate never leaves its failure state, while mended tables must still become ready.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum FirstLoad {
    #[default]
    Loading,
    Over,
}

/// What [`FirstLoad`] waits for. It is not [`RewardAssets`], which a game's own loading state may
/// use: two loading states cannot wait for one type at once.
#[derive(Resource)]
struct FirstTables;

impl AssetCollection for FirstTables {
    fn create(_: &mut World) -> Self {
        Self
    }

    fn load(world: &mut World) -> Vec<UntypedHandle> {
        let watch = world.get_resource::<Watch>();
        watch
            .map(|it| it.root.clone().untyped())
            .into_iter()
            .collect()
    }
}

/// Lets a game's own `bevy_asset_loader` loading state wait for the reward tables. When it goes on,
/// [`RewardState`](super::RewardState) is ready, or failed if the files have mistakes;
/// [`TableStatus::errors`](super::TableStatus::errors) then has the cause. If the root file cannot be
/// read at all, a loading state that has a failure state goes there instead. It waits for layers too,
/// and in a set that has any, a file that cannot be read is a mistake like any other.
///
/// ```no_run
/// # use bevy::prelude::*;
/// # use bevy_asset_loader::prelude::*;
/// # use reward_plugin::tables::RewardAssets;
/// # #[derive(States, Clone, Debug, PartialEq, Eq, Hash)]
/// # enum Screen { Loading, Title }
/// # App::new()
/// .add_loading_state(
///     LoadingState::new(Screen::Loading)
///         .continue_to_state(Screen::Title)
///         .load_collection::<RewardAssets>(),
/// );
/// ```
#[derive(Resource, Reflect, Debug)]
#[reflect(Resource)]
#[non_exhaustive]
pub struct RewardAssets {}

impl AssetCollection for RewardAssets {
    fn create(world: &mut World) -> Self {
        poll(world);
        Self {}
    }

    fn load(world: &mut World) -> Vec<UntypedHandle> {
        let root = world.get_resource::<Watch>().map(|it| it.path.clone());
        let gate = root.map(|root| loading_gate::open(world, &root));
        gate.into_iter().collect()
    }
}

/// Registers the loaders, if the app has an asset server. Presets need none.
pub(super) fn build(app: &mut App, starts_with_files: bool) {
    let Some(mode) = app.world().get_resource().map(AssetServer::mode) else {
        return;
    };
    loader::register(app, mode);
    app.add_plugins(loading_gate::plugin::<TableSet>);
    if starts_with_files {
        app.init_state::<FirstLoad>().add_loading_state(
            LoadingState::new(FirstLoad::Loading)
                .continue_to_state(FirstLoad::Over)
                .on_failure_continue_to_state(FirstLoad::Over)
                .load_collection::<FirstTables>(),
        );
    }
}

/// Starts loading the root file at `path`, or reports why that cannot be done. With `layered`, the
/// path only stands for that set.
pub(super) fn watch(world: &mut World, path: AssetPath<'static>, layered: Option<LayeredSet>) {
    let root = asset_server(world, &path).and_then(|server| {
        let settings = LoadSettings {
            server: Some(server.clone()),
            layered,
        };
        let builder = server.load_builder();
        let builder = builder.with_settings(move |it: &mut LoadSettings| *it = settings.clone());
        approved(builder.load(path.clone()), &path)
    });
    match root {
        Ok(root) => {
            world.insert_resource(Watch {
                path,
                root,
                poller: default(),
                seen: default(),
                seen_failure: default(),
            });
        }
        Err(error) => install(world, Err(error)),
    }
}

/// Starts loading `base` under its layers, or reports why that cannot be done.
pub(super) fn watch_layers(world: &mut World, base: TableSource, layers: Vec<AssetPath<'static>>) {
    let set = LayeredSet::new(base, layers).and_then(|set| {
        for path in set.paths() {
            let server = asset_server(world, path)?;
            // A loader may read any path, so the server is asked whether the game allows this one.
            if path.is_unapproved() {
                approved(server.load::<Included>(path.clone()), path)?;
            }
        }
        Ok(set)
    });
    match set {
        Ok(set) => watch(world, LayeredSet::new_stand_in(world), Some(set)),
        Err(error) => install(world, Err(error)),
    }
}

fn unreadable(path: &AssetPath, cause: &str, help: &str) -> Diagnostics {
    let error = Diagnostic::error(format_args!("cannot read `{path}`: {cause}"));
    error.with_help(help).into()
}

/// The server to read `path` with.
fn asset_server<'a>(world: &'a World, path: &AssetPath) -> Result<&'a AssetServer, Diagnostics> {
    let server = world.get_resource::<AssetServer>();
    let server = server.filter(|_| world.contains_resource::<Assets<TableSet>>());
    server.ok_or_else(|| {
        let help = "add `DefaultPlugins` or `AssetPlugin` before `RewardPlugin`";
        unreadable(
            path,
            "there was no asset server when `RewardPlugin` was added",
            help,
        )
    })
}

/// The server answers a path that it does not allow with a handle to nothing.
fn approved<A: Asset>(handle: Handle<A>, path: &AssetPath) -> Result<Handle<A>, Diagnostics> {
    let help =
        "point `AssetPlugin::file_path` at its folder, or register that folder as an asset source";
    match handle.is_strong() {
        true => Ok(handle),
        false => Err(unreadable(path, "it is outside the asset folder", help)),
    }
}

/// The run condition of [`poll`]: the tables come from files, and the wait for the first load is
/// over.
pub(crate) fn is_watching(watch: Option<Res<Watch>>, first: Option<Res<State<FirstLoad>>>) -> bool {
    watch.is_some() && first.is_none_or(|first| *first.get() == FirstLoad::Over)
}

/// Installs the result of a load that has finished, well or badly, since the last call.
pub(crate) fn poll(world: &mut World) {
    let finished_load = world.try_resource_scope(|world, mut watch: Mut<Watch>| {
        watch.finished_load(world.resource(), world.resource())
    });
    if let Some(loaded) = finished_load.flatten() {
        install(world, loaded);
    }
}

impl Watch {
    /// The result of a load that was not returned before. It also starts a reload if the poller has
    /// seen a file change.
    fn finished_load(
        &mut self,
        server: &AssetServer,
        sets: &Assets<TableSet>,
    ) -> Option<Result<Tables, Diagnostics>> {
        if self.poller.sees_change(server) {
            server.reload(self.path.clone());
        }
        if let Some(TableSet(loaded)) = sets.get(&self.root)
            && !self.seen.ptr_eq(&Arc::downgrade(loaded))
        {
            self.seen = Arc::downgrade(loaded);
            // Saving a file once can set off several loads. Only one that read new bytes counts.
            return self
                .poller
                .accept(&loaded.files)
                .then(|| loaded.tables.clone());
        }
        let LoadState::Failed(error) = server.load_state(&self.root) else {
            return None;
        };
        let failure = Arc::downgrade(&error);
        if self.seen_failure.ptr_eq(&failure) {
            return None;
        }
        self.seen_failure = failure;
        // The root file could not be read. The poller is told so, and reloads once it can be.
        let mut unread = Snapshot::default();
        unread.note(self.path.clone(), None);
        self.poller.accept(&unread);
        let cause = cause(&error);
        Some(Err(Diagnostic::error(format_args!(
            "cannot read `{}`: {cause}",
            self.path
        ))
        .into()))
    }
}
