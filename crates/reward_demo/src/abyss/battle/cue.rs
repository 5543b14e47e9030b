//! What a turn leaves for the rest of the game.

use serde::{Deserialize, Serialize};

use super::{Mechanic, Rank, Serial};
use crate::{abyss::codex::Tiles, art::Rgb, grid::Tile};

/// Something that the reward plugin must hear of.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Deed {
    WaveBegan,
    /// Copies, doubles and the revived are not reported.
    Slain {
        serial: Serial,
        rank: Rank,
        at: Tile,
    },
    /// A core broke a crystal.
    CoreUsed,
}

/// Something to show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    FoeHit {
        serial: Serial,
        at: Tile,
        damage: i64,
        critical: bool,
    },
    FoeFell {
        at: Tile,
        sprite: &'static str,
    },
    HeroHit(i64),
    HeroHealed(i64),
    SkillUsed(&'static str),
    /// A line of the hero's.
    Said(&'static str),
    /// A monster's mechanic acted.
    Acted {
        at: Tile,
        mechanic: Mechanic,
    },
    /// A few words over a tile.
    Remark {
        at: Tile,
        text: &'static str,
    },
    /// A blow or a missile.
    Strike {
        from: Tile,
        to: Tile,
        color: Rgb,
    },
    Burst {
        at: Tile,
        radius: Tiles,
        color: Rgb,
    },
}
