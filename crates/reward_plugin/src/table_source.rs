//! Where tables come from.

use bevy::asset::AssetPath;
use reward_core::{Preset, Tables, diagnostic::Diagnostics};

/// Where tables come from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum TableSource {
    /// A set that is built in.
    Preset(Preset),
    /// The root file at an asset path.
    Path(AssetPath<'static>),
    /// A set that the game has compiled.
    Tables(Tables),
    /// A set that the game failed to compile.
    Broken(Diagnostics),
    /// Another source under mods or DLC, as [`with_layer`](Self::with_layer) makes it.
    #[non_exhaustive]
    Layered {
        /// The set beneath them.
        base: Box<Self>,
        /// Each layer's file, the lowest first.
        layers: Vec<AssetPath<'static>>,
    },
}

impl TableSource {
    /// This source, with the file at an asset path laid over it and over its earlier layers.
    /// [`RewardPlugin::with_layer`](crate::RewardPlugin::with_layer) says what a layer does.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use reward_plugin::{prelude::*, tables::TableSource};
    /// fn turn_on_mod(mut commands: Commands) {
    ///     let modded = TableSource::Path("game.rewards.ron".into()).with_layer("mods/opal.ron");
    ///     commands.trigger(SwitchTables::new(modded));
    /// }
    /// ```
    #[must_use]
    pub fn with_layer(mut self, path: impl Into<AssetPath<'static>>) -> Self {
        match &mut self {
            Self::Layered { layers, .. } => layers.push(path.into()),
            // No layer can mend it, so its own mistakes are the ones to report.
            Self::Broken(_) => {}
            Self::Preset(_) | Self::Path(_) | Self::Tables(_) => {
                return Self::Layered {
                    base: Box::new(self),
                    layers: vec![path.into()],
                };
            }
        }
        self
    }

    /// The root file, or else the lowest layer. All files that are read from there on are assets.
    pub(crate) fn first_asset(&self) -> Option<&AssetPath<'static>> {
        match self {
            Self::Path(path) => Some(path),
            Self::Layered { base, layers } => base.first_asset().or(layers.first()),
            Self::Preset(_) | Self::Tables(_) | Self::Broken(_) => None,
        }
    }
}

impl From<Preset> for TableSource {
    fn from(preset: Preset) -> Self {
        Self::Preset(preset)
    }
}

impl From<Tables> for TableSource {
    fn from(tables: Tables) -> Self {
        Self::Tables(tables)
    }
}
