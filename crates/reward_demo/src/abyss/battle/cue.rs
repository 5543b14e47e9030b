//! What a turn leaves for the rest of the game.

use reward_plugin::Id;
use serde::{Deserialize, Serialize};

use super::{AllyKind, Mechanic, Rank, Serial};
use crate::{
    abyss::codex::Tiles,
    art::Rgb,
    grid::Tile,
    language::{Text, t},
};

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
    SkillUsed(Id),
    Summoned(AllyKind),
    /// The place of one of the class's lines.
    Said(usize),
    /// A monster's mechanic acted.
    Acted {
        at: Tile,
        mechanic: Mechanic,
    },
    /// A few words over a tile.
    Remark {
        at: Tile,
        remark: Remark,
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remark {
    Crumbled,
    Break,
    Dodged,
    Doused,
    StampedOut,
    Shattered,
    Risen,
}

impl Remark {
    pub fn text(self) -> Text {
        match self {
            Self::Crumbled => t!("remark-crumbled"),
            Self::Break => t!("remark-break"),
            Self::Dodged => t!("remark-dodged"),
            Self::Doused => t!("remark-doused"),
            Self::StampedOut => t!("remark-stamped-out"),
            Self::Shattered => t!("remark-shattered"),
            Self::Risen => t!("remark-risen"),
        }
    }
}
