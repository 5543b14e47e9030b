//! A set under layers, as one asset.
//!
//! Bevy knows an asset by its path, and one root file may be wanted under other layers a moment
//! later. So each layered set is loaded at a path of its own, that of an empty embedded file.

use std::{
    path::PathBuf,
    sync::atomic::{AtomicU64, Ordering},
};

use bevy::{
    asset::{AssetPath, io::embedded::EmbeddedAssetRegistry},
    prelude::*,
};
use reward_core::{Preset, TableReader, Tables, diagnostic::Diagnostics};

use crate::table_source::TableSource;

#[derive(Clone)]
pub(super) struct LayeredSet {
    base: Base,
    layers: Vec<AssetPath<'static>>,
}

#[derive(Clone)]
enum Base {
    Preset(Preset),
    Tables(Tables),
    File(AssetPath<'static>),
}

impl LayeredSet {
    /// The error is that of a `base` which failed to compile.
    pub(super) fn new(
        base: TableSource,
        layers: Vec<AssetPath<'static>>,
    ) -> Result<Self, Diagnostics> {
        let base = match base {
            TableSource::Preset(preset) => Base::Preset(preset),
            TableSource::Tables(tables) => Base::Tables(tables),
            TableSource::Path(path) => Base::File(path),
            TableSource::Broken(diagnostics) => return Err(diagnostics),
            TableSource::Layered {
                base,
                layers: lower,
            } => return Self::new(*base, [lower, layers].concat()),
        };
        Ok(Self { base, layers })
    }

    /// The root file, if there is one, and each layer's file.
    pub(super) fn paths(&self) -> impl Iterator<Item = &AssetPath<'static>> {
        let root = match &self.base {
            Base::File(path) => Some(path),
            Base::Preset(_) | Base::Tables(_) => None,
        };
        root.into_iter().chain(&self.layers)
    }

    /// A reader that wants the files of this set.
    pub(super) fn reader(&self) -> TableReader {
        let base = match &self.base {
            Base::Preset(preset) => TableReader::over(&preset.tables()),
            Base::Tables(tables) => TableReader::over(tables),
            Base::File(path) => TableReader::new(&path_text(path)),
        };
        (self.layers.iter()).fold(base, |reader, layer| reader.with_layer(&path_text(layer)))
    }

    /// Embeds a new empty file, and gives its path.
    pub(super) fn new_stand_in(world: &World) -> AssetPath<'static> {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let number = MADE.fetch_add(1, Ordering::Relaxed);
        let file = PathBuf::from(format!("reward_plugin/layered_{number}.rewards.ron"));
        if let Some(files) = world.get_resource::<EmbeddedAssetRegistry>() {
            files.insert_asset(file.clone(), &file, Vec::new());
        }
        AssetPath::from_path_buf(file).with_source("embedded")
    }
}

/// A path for the core's reader. It keeps its asset source, as in `mods://opal.ron`, so that a
/// file's includes come from the same one.
pub(super) fn path_text(path: &AssetPath) -> String {
    path.without_label().to_string()
}

/// The reverse of [`path_text`]. Unlike Bevy's own parser, it lets a file's name have a `#`.
pub(super) fn asset_path(text: &str) -> AssetPath<'static> {
    match text.split_once("://") {
        Some((source, path)) => {
            AssetPath::from_path_buf(path.into()).with_source(source.to_owned())
        }
        None => AssetPath::from_path_buf(text.into()),
    }
}
