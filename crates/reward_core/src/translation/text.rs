//! The texts of a table set, by key.

use std::fmt;

use super::entry::Entry;
use crate::{tables::Tables, words::id::Id};

/// Names one text of a table set. It depends only on ids, so it outlasts a change of wording.
///
/// It displays as each variant says, and that spelling is stable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextKey {
    /// A `name`, as in `curio.viper_ring.name`.
    Name(Entry),
    /// An `about`, as in `curio.viper_ring.about`.
    About(Entry),
    /// The `title` of an affix at a tier, from 1, as in `affix.sharp.title_2`.
    Title(Id, u32),
    /// A rarity's `naming` pattern, as in `rarity.epic.naming`.
    Naming(Id),
    /// The `announcement` of the chest that a kill may leave: `kills.chest.announcement`.
    ChestAnnouncement,
}

impl fmt::Display for TextKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Name(entry) => write!(f, "{entry}.name"),
            Self::About(entry) => write!(f, "{entry}.about"),
            Self::Title(affix, tier) => write!(f, "{}.title_{tier}", Entry::Affix(affix)),
            Self::Naming(rarity) => write!(f, "{}.naming", Entry::Rarity(rarity)),
            Self::ChestAnnouncement => f.write_str("kills.chest.announcement"),
        }
    }
}

impl Tables {
    /// What the tables say under a key; `None` if that is nothing. A name that they leave out is
    /// the id.
    pub fn text(&self, key: TextKey) -> Option<&str> {
        let text = match key {
            TextKey::Name(entry) => &self.label(entry)?.name,
            TextKey::About(entry) => &self.label(entry)?.about,
            TextKey::Title(affix, tier) => {
                let tiers = &self.gear()?.affixes.get(affix)?.tiers;
                tiers.get(tier.checked_sub(1)? as usize)?.title.as_deref()?
            }
            TextKey::Naming(rarity) => self.gear()?.rarities.get(rarity)?.naming_pattern(),
            TextKey::ChestAnnouncement => self.0.kills.chest_announcement()?,
        };
        (!text.is_empty()).then_some(text)
    }

    /// Every text with its key, section by section: the list for a translator.
    pub fn texts(&self) -> Vec<(TextKey, &str)> {
        let mut keys = Vec::new();
        for entry in self.entries() {
            keys.extend([TextKey::Name(entry), TextKey::About(entry)]);
        }
        if let Some(gear) = self.gear() {
            keys.extend(gear.rarities.ids().map(TextKey::Naming));
            for (affix, info) in gear.affixes.iter() {
                keys.extend((1..=info.tiers.len() as u32).map(|tier| TextKey::Title(affix, tier)));
            }
        }
        keys.push(TextKey::ChestAnnouncement);
        let with_text = |key| Some((key, self.text(key)?));
        keys.into_iter().filter_map(with_text).collect()
    }
}
