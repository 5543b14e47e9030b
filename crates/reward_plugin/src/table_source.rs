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
