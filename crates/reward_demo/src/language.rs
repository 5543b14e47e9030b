//! The game's languages. The rules speak in [`Text`], which has none; a screen puts that into words
//! as it draws.

mod bundles;
mod say;
#[cfg(test)]
mod tests;
mod text;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) use self::text::t;
pub use self::{say::Say, text::Text};

/// As a resource, the one that the screens are in. A game without screens has none.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    English,
    /// Simplified Chinese.
    Chinese,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Chinese];

    /// The language of a tag such as `en`, `zh-Hans` or `zh_TW.UTF-8`.
    pub fn of_tag(tag: &str) -> Option<Self> {
        let language = tag.split(['-', '_', '.']).next()?;
        match language.to_ascii_lowercase().as_str() {
            "en" => Some(Self::English),
            "zh" => Some(Self::Chinese),
            _ => None,
        }
    }

    /// The first of the user's languages that the game has.
    pub fn preferred(tags: impl IntoIterator<Item = String>) -> Self {
        let known = tags.into_iter().find_map(|tag| Self::of_tag(&tag));
        known.unwrap_or_default()
    }

    /// The system's or the browser's.
    pub fn of_system() -> Self {
        // A test must pass on any machine.
        if cfg!(test) {
            return Self::English;
        }
        Self::preferred(sys_locale::get_locales())
    }

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// What it calls itself.
    pub fn own_name(self) -> Text {
        Text::plain(t!("language-name").in_language(self))
    }
}
