//! The table sets that are built in.

use std::{fmt, sync::OnceLock};

use super::Tables;

/// A table set that is built in, so that a game needs no files to start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// Three floors of monsters, chests, shops and services, with a pool of 98 tokens.
    #[default]
    Dungeon,
    /// Four regions of rooms whose doors show their rewards, with boons and lasting talents.
    Gauntlet,
    /// An endless descent with gear, waves, quests and contracts, and a level that is kept.
    Abyss,
}

/// Embeds the files of a folder under `presets/`, as pairs of name and text.
macro_rules! embed {
    ($folder:literal: $($file:literal),*) => {
        &[$(($file, include_str!(concat!("../../presets/", $folder, "/", $file)))),*]
    };
}

impl Preset {
    /// Every preset.
    pub const ALL: &[Self] = &[Self::Dungeon, Self::Gauntlet, Self::Abyss];

    /// Its name in lower case, which is also its folder's.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dungeon => "dungeon",
            Self::Abyss => "abyss",
            Self::Gauntlet => "gauntlet",
        }
    }

    /// Each file's name and text, the root first.
    pub fn files(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Dungeon => embed!(
                "dungeon": "game.rewards.ron", "floors.ron", "kills.ron", "buildings.ron",
                "tokens.ron", "items.ron", "curios.ron", "balance.scenario.ron"
            ),
            Self::Abyss => embed!(
                "abyss": "game.rewards.ron", "depth.ron", "kills.ron", "levels.ron", "gear.ron",
                "waves.ron", "quests.ron", "contracts.ron", "talents.ron"
            ),
            Self::Gauntlet => embed!(
                "gauntlet": "game.rewards.ron", "doors.ron", "boons.ron", "hammers.ron",
                "rooms.ron", "camp.ron", "balance.scenario.ron"
            ),
        }
    }

    /// The text of the scenario that comes with it, for the balance simulator.
    pub fn scenario(self) -> Option<&'static str> {
        let mut files = self.files().iter();
        let found = files.find(|(name, _)| name.ends_with(".scenario.ron"));
        found.map(|(_, text)| *text)
    }

    /// Its tables, which are compiled once in a process.
    pub fn tables(self) -> Tables {
        static COMPILED: [OnceLock<Tables>; Preset::ALL.len()] = [const { OnceLock::new() }; _];
        let compile = || Tables::from_files(self.files()).expect("a test checks every preset");
        COMPILED[self as usize].get_or_init(compile).clone()
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_preset_loads_without_a_warning() {
        for preset in Preset::ALL {
            let tables = preset.tables();
            assert!(tables.warnings().is_empty(), "{}", tables.warnings());
        }
    }
}
