//! How rare a reward is, for its colour and its sound.

use bevy_egui::egui::Color32;
use reward_plugin::Id;

use super::theme;

/// From the commonest up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rarity {
    Common,
    Fine,
    Rare,
    Bargain,
    Epic,
    Legendary,
    Unique,
}

impl Rarity {
    /// That of a token's tier, a rarity of gear or a curio's tag.
    pub fn named(id: Id) -> Self {
        match id.as_str() {
            "fine" => Self::Fine,
            "rare" => Self::Rare,
            "bargain" => Self::Bargain,
            "epic" | "duo" => Self::Epic,
            "rarest" | "legendary" => Self::Legendary,
            "unique" => Self::Unique,
            _ => Self::Common,
        }
    }

    pub fn color(self) -> Color32 {
        match self {
            Self::Common => theme::COMMON,
            Self::Fine => theme::GREEN,
            Self::Rare => theme::BLUE,
            Self::Bargain => theme::RED,
            Self::Epic => theme::PURPLE,
            Self::Legendary => theme::ORANGE,
            Self::Unique => theme::GOLD,
        }
    }
}
