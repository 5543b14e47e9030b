//! Tables as an asset: the first load, and every reload after it.
//!
//! A loader reads the root file and its includes into one [`TableSet`]. Each frame, [`poll`] asks
//! the [`Watch`] whether a load has finished, and hands the result to `install`.

use std::{
    io,
    path::PathBuf,
    sync::{Arc, Weak},
};

use bevy::{
    asset::{
        AssetLoadError, AssetLoader, AssetPath, AssetServerMode, LoadContext, LoadDirectError,
        LoadState,
        io::{AssetReaderError, Reader},
    },
    prelude::*,
};
use bevy_asset_loader::prelude::*;
use reward_core::{
    TableReader, Tables,
    diagnostic::{Diagnostic, Diagnostics},
};

use super::{
    file_poller::{FilePoller, Snapshot, read_bounded},
    install, loading_gate,
};

/// A root file with its includes. Files with mistakes still load, as their diagnostics: Bevy
/// watches the includes only of an asset that has loaded, and mending one must set off a reload.
#[derive(Asset, TypePath)]
struct TableSet(Arc<Loaded>);

/// The result of one load. Each load has its own `Arc`, by whose address [`Watch`] tells them
/// apart.
struct Loaded {
    tables: Result<Tables, Diagnostics>,
    /// What was read, for the [`FilePoller`] to compare with.
    files: Snapshot,
}

/// An included file. Unlike `read_asset_bytes`, its loader stops at the limit on size.
#[derive(Asset, TypePath)]
struct Included(Vec<u8>);

#[derive(Default, TypePath)]
struct IncludedLoader;

impl AssetLoader for IncludedLoader {
    type Asset = Included;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        file: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> io::Result<Included> {
        read_bounded(file).await.map(Included)
    }
}

#[derive(TypePath)]
struct TableSetLoader {
    mode: AssetServerMode,
}

impl TableSetLoader {
    async fn read_included(
        &self,
        path: AssetPath<'static>,
        context: &mut LoadContext<'_>,
    ) -> Result<Vec<u8>, String> {
        // The asset processor writes a `.meta` file that says to ignore a file with an unknown
        // extension, and Bevy then refuses to give that file to any loader.
        if self.mode == AssetServerMode::Processed {
            let bytes = context.read_asset_bytes(path).await;
            return bytes.map_err(|error| error.to_string());
        }
        match context.load_builder().load_value::<Included>(path).await {
            Ok(file) => Ok(file.take().0),
            Err(LoadDirectError::LoadError { error, .. }) => Err(cause(&error)),
            Err(other) => Err(other.to_string()),
        }
    }
}

impl AssetLoader for TableSetLoader {
    type Asset = TableSet;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        root: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> io::Result<TableSet> {
        let mut reader = TableReader::new(&context.path().path().to_string_lossy());
        let bytes = read_bounded(root).await?;
        let mut files = Snapshot::default();
        files.note(context.path().clone_owned(), Some(&bytes));
        reader.supply(Ok::<_, io::Error>(bytes));
        while let Some(wanted) = reader.wanted() {
            let source = context.path().source().clone_owned();
            let path = AssetPath::from_path_buf(PathBuf::from(wanted)).with_source(source);
            let bytes = self.read_included(path.clone(), context).await;
            files.note(path, bytes.as_deref().ok());
            reader.supply(bytes);
        }
        Ok(TableSet(Arc::new(Loaded {
            tables: reader.finish(),
            files,
        })))
    }

    fn extensions(&self) -> &[&str] {
        &["rewards.ron"]
    }
}

/// Why a file could not be read, in words for a diagnostic.
fn cause(error: &AssetLoadError) -> String {
    match error {
        AssetLoadError::AssetReaderError(AssetReaderError::NotFound(path)) => {
            format!("there is no file at {}", path.display())
        }
        other => other.to_string(),
    }
}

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
/// read at all, a loading state that has a failure state goes there instead.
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
    app.init_asset::<TableSet>()
        .init_asset::<Included>()
        .init_asset_loader::<IncludedLoader>()
        .register_asset_loader(TableSetLoader { mode })
        .add_plugins(loading_gate::plugin::<TableSet>);
    if starts_with_files {
        app.init_state::<FirstLoad>().add_loading_state(
            LoadingState::new(FirstLoad::Loading)
                .continue_to_state(FirstLoad::Over)
                .on_failure_continue_to_state(FirstLoad::Over)
                .load_collection::<FirstTables>(),
        );
    }
}

/// Starts loading the root file at `path`, or reports why that cannot be done.
pub(super) fn watch(world: &mut World, path: AssetPath<'static>) {
    let server = world
        .get_resource::<AssetServer>()
        .filter(|_| world.contains_resource::<Assets<TableSet>>());
    let unreadable = |cause: &str| Diagnostic::error(format_args!("cannot read `{path}`: {cause}"));
    let root = match server.map(|server| server.load(path.clone())) {
        Some(root) if root.is_strong() => Ok(root),
        Some(_) => Err(unreadable("it is outside the asset folder")
            .with_help("point `AssetPlugin::file_path` at its folder")),
        None => Err(
            unreadable("there was no asset server when `RewardPlugin` was added")
                .with_help("add `DefaultPlugins` or `AssetPlugin` before `RewardPlugin`"),
        ),
    };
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
        Err(error) => install(world, Err(error.into())),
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
