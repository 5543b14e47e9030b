//! The asset loader that reads all files of a set, and compiles them off the main thread.

use std::{io, sync::Arc};

use bevy::{
    asset::{
        AssetLoadError, AssetLoader, AssetPath, AssetServerMode, LoadContext, LoadDirectError,
        io::{AssetReaderError, Reader},
    },
    prelude::*,
    tasks::futures_lite::StreamExt,
};
use reward_core::{TableReader, Tables, diagnostic::Diagnostics};
use serde::{Deserialize, Serialize};

use super::{
    file_poller::{Snapshot, read_bounded},
    layers::{LayeredSet, asset_path, path_text},
};

pub(super) fn register(app: &mut App, mode: AssetServerMode) {
    app.init_asset::<TableSet>()
        .init_asset::<Included>()
        .init_asset_loader::<IncludedLoader>()
        .register_asset_loader(TableSetLoader { mode });
}

/// A root file with its includes and layers. Files with mistakes still load, as their diagnostics: Bevy
/// watches the includes only of an asset that has loaded, and mending one must set off a reload.
#[derive(Asset, TypePath)]
pub(super) struct TableSet(pub(super) Arc<Loaded>);

/// The result of one load. Each load has its own `Arc`, by whose address the watch tells them
/// apart.
pub(super) struct Loaded {
    pub(super) tables: Result<Tables, Diagnostics>,
    /// What was read, for the file poller to compare with.
    pub(super) files: Snapshot,
}

/// An included file. Unlike `read_asset_bytes`, its loader stops at the limit on size.
#[derive(Asset, TypePath)]
pub(super) struct Included(Vec<u8>);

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

/// What the plugin hands to a load. Bevy keeps it with the handle, for every reload. Nothing of it
/// is in a `.meta` file.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct LoadSettings {
    /// For listing folders, which a loader's own context cannot.
    #[serde(skip)]
    pub(super) server: Option<AssetServer>,
    /// The set to read, in place of the file that is loaded.
    #[serde(skip)]
    pub(super) layered: Option<LayeredSet>,
}

impl AssetLoader for TableSetLoader {
    type Asset = TableSet;
    type Settings = LoadSettings;
    type Error = io::Error;

    async fn load(
        &self,
        root: &mut dyn Reader,
        settings: &LoadSettings,
        context: &mut LoadContext<'_>,
    ) -> io::Result<TableSet> {
        let mut files = Snapshot::default();
        let mut reader = match &settings.layered {
            Some(set) => set.reader(),
            None => {
                let mut reader = TableReader::new(&path_text(context.path()));
                let bytes = read_bounded(root).await?;
                files.note(context.path().clone_owned(), Some(&bytes));
                reader.supply(Ok::<_, io::Error>(bytes));
                reader
            }
        };
        while let Some(path) = reader.wanted().map(asset_path) {
            let bytes = self.read_included(path.clone(), context).await;
            files.note(path, bytes.as_deref().ok());
            reader.supply(bytes);
        }
        // On the web no folder can be listed, and Bevy logs an error for each try.
        if let Some(server) = (settings.server.as_ref()).filter(|_| !cfg!(target_family = "wasm")) {
            while let Some(folder) = reader.wanted_folder() {
                let names = names_in(server, &asset_path(&folder)).await;
                reader.supply_folder(folder, names.unwrap_or_default());
            }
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
pub(super) fn cause(error: &AssetLoadError) -> String {
    match error {
        AssetLoadError::AssetReaderError(AssetReaderError::NotFound(path)) => {
            format!("there is no file at {}", path.display())
        }
        other => other.to_string(),
    }
}

/// The names of the files and folders in a folder, if its source can list them.
async fn names_in(server: &AssetServer, folder: &AssetPath<'static>) -> Option<Vec<String>> {
    let source = server.get_source(folder.source()).ok()?;
    let paths = source.reader().read_directory(folder.path()).await.ok()?;
    let names = paths.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()));
    Some(names.collect().await)
}
