//! The games on offer, and the screen that is showing.

use bevy::prelude::*;
use reward_plugin::tables::Preset;
use serde::{Deserialize, Serialize};

use crate::{abyss, art::terrain::Look, dungeon, gauntlet, language::Text};

/// Each mode lives in the folder of its name, and has a table set and saves of its own.
#[derive(
    Resource,
    clap::ValueEnum,
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Three floors of card fights, chests and shops.
    #[default]
    Dungeon,
    /// Four regions of rooms, where each door shows its reward.
    Gauntlet,
    /// Waves, gear and levels, over many descents from a camp.
    Abyss,
}

/// What the shared screens need to know of a mode.
pub struct ModeInfo {
    /// Names its folder under `assets/rewards/` and its save.
    pub id: &'static str,
    pub preset: Preset,
    /// The text of the layer that the demo lays over the preset.
    pub layer: &'static str,
    pub name: fn() -> Text,
    pub tagline: fn() -> Text,
    /// What it calls the floor with a number.
    pub floor: fn(u32) -> Text,
    /// The title screen's backdrop.
    pub look: fn() -> Look,
}

impl Mode {
    pub fn info(self) -> &'static ModeInfo {
        match self {
            Self::Dungeon => &dungeon::INFO,
            Self::Abyss => &abyss::INFO,
            Self::Gauntlet => &gauntlet::INFO,
        }
    }
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    /// Waiting for the mode's tables.
    #[default]
    Loading,
    Title,
    Playing,
}
