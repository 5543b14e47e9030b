//! The presets of release 0.1.0. They are embedded, since WebAssembly has no files to read.

use reward_core::Tables;

macro_rules! fixture {
    ($($part:literal),*) => {
        include_str!(concat!("../../../../tests/fixtures/release-0.1.0/", $($part),*))
    };
}

macro_rules! preset {
    ($name:literal: $($file:literal),*) => {
        ($name, Tables::from_files(&[$(($file, fixture!("rewards/", $name, "/", $file))),*]).unwrap())
    };
}

pub const GOLDEN: &str = fixture!("golden_uncorrected.txt");

/// Each preset's name and tables, in the order of [`GOLDEN`].
pub fn presets() -> [(&'static str, Tables); 3] {
    [
        preset!(
            "dungeon": "game.rewards.ron", "floors.ron", "kills.ron", "buildings.ron", "tokens.ron",
            "items.ron", "curios.ron"
        ),
        preset!(
            "gauntlet": "game.rewards.ron", "doors.ron", "boons.ron", "hammers.ron", "rooms.ron",
            "camp.ron"
        ),
        preset!(
            "abyss": "game.rewards.ron", "depth.ron", "kills.ron", "levels.ron", "gear.ron",
            "waves.ron", "quests.ron", "contracts.ron", "talents.ron"
        ),
    ]
}
