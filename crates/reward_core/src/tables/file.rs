//! The sections that a file may hold, and how several files' sections merge.

use std::{collections::BTreeMap, ops::Range};

use serde::{Deserialize, de::IgnoredAny};

use super::layer::patch::WrittenEdit;
use crate::{
    loot::{gear::section::WrittenGear, written::WrittenNode},
    reading::{
        checker::Checker,
        scan,
        spanned::{Map, Name, Raw, Span},
    },
    rules::{
        achievement::WrittenAchievement,
        adventure::WrittenAdventure,
        building::WrittenBuilding,
        catalog::{
            WrittenCurio, WrittenCurrency, WrittenCustom, WrittenHealth, WrittenInventory,
            WrittenItem, WrittenStat,
        },
        contract::WrittenContracts,
        depth::section::WrittenDepth,
        door::written::WrittenDoors,
        kill::section::{WrittenKills, WrittenMonster},
        level::WrittenLevels,
        milestone::WrittenMilestone,
        offer::WrittenOffers,
        quest::WrittenQuest,
        service::section::WrittenService,
        shop::section::WrittenShop,
        token::section::WrittenTokens,
    },
};

/// Defines `WrittenFile`, `LayerFile` and their merging from the list of sections. A section
/// `with_ids` is a map, whose entries are gathered from every file. A section `without_ids` may be
/// in only one file of the root's, and one of each layer's.
macro_rules! sections {
    (with_ids { $($map:ident: $entry:ty,)* } without_ids { $($single:ident: $type:ty,)* }) => {
        #[derive(Default, Deserialize)]
        #[serde(rename = "Tables", default, deny_unknown_fields)]
        pub(super) struct WrittenFile {
            pub(super) version: Option<Raw>,
            pub(super) include: Vec<Name>,
            pub(super) patch: Map<Vec<WrittenEdit>>,
            $(pub(super) $map: Option<Map<$entry>>,)*
            $(pub(super) $single: Option<$type>,)*
            /// The sections without ids that a layer's file has. They are left as text.
            #[serde(skip)]
            unread: Vec<&'static str>,
        }

        /// A file of a layer. Its sections without ids need only the fields that they change, so
        /// they cannot be read until they are laid over those beneath.
        #[derive(Default, Deserialize)]
        #[serde(rename = "Tables", default, deny_unknown_fields)]
        pub(super) struct LayerFile {
            version: Option<Raw>,
            include: Vec<Name>,
            patch: Map<Vec<WrittenEdit>>,
            $($map: Option<Map<$entry>>,)*
            $($single: Option<IgnoredAny>,)*
        }

        impl From<LayerFile> for WrittenFile {
            fn from(file: LayerFile) -> Self {
                let unread = [$(file.$single.map(|_| stringify!($single)),)*];
                Self {
                    version: file.version,
                    include: file.include,
                    patch: file.patch,
                    $($map: file.$map,)*
                    $($single: None,)*
                    unread: unread.into_iter().flatten().collect(),
                }
            }
        }

        impl WrittenFile {
            /// Has the ids of a layer add to these, or replace them.
            pub(super) fn lay_ids(&mut self, layer: Self) {
                $(if let Some(upper) = layer.$map {
                    self.$map.get_or_insert_default().lay(upper);
                })*
            }

            /// Reads a section without ids anew, from this text. `None` after an error.
            pub(super) fn read_section(&mut self, check: &mut Checker, section: &str, text: Raw) -> Option<()> {
                $(if section == stringify!($single) {
                    self.$single = Some(check.deep_value(text)?);
                })*
                Some(())
            }
        }

        impl Merged {
            /// Adds the sections of one file, whose entire text is `whole`.
            pub(super) fn add(&mut self, check: &mut Checker, file: WrittenFile, whole: Span) {
                self.all.patch.0.extend(file.patch.0);
                $(if let Some(Map(entries)) = file.$map {
                    self.all.$map.get_or_insert_default().0.extend(entries);
                })*
                $(if let Some(section) = file.$single {
                    self.record_section(check, stringify!($single), whole);
                    self.all.$single.get_or_insert(section);
                })*
                for section in file.unread {
                    self.record_section(check, section, whole);
                }
            }
        }
    };
}

sections! {
    with_ids {
        loot: WrittenNode,
        variables: String,
        flags: String,
        currencies: WrittenCurrency,
        stats: WrittenStat,
        items: WrittenItem,
        curios: WrittenCurio,
        customs: WrittenCustom,
        buildings: WrittenBuilding,
        monsters: WrittenMonster,
        shops: WrittenShop,
        services: WrittenService,
        achievements: WrittenAchievement,
        milestones: WrittenMilestone,
        quests: WrittenQuest,
    }
    without_ids {
        classes: Vec<Name>,
        health: WrittenHealth,
        inventory: WrittenInventory,
        kills: WrittenKills,
        levels: WrittenLevels,
        offers: WrittenOffers,
        doors: WrittenDoors,
        tokens: WrittenTokens,
        adventure: WrittenAdventure,
        gear: WrittenGear,
        depth: WrittenDepth,
        contracts: WrittenContracts,
    }
}

/// The sections of a root file and its includes together, or those of a layer's.
#[derive(Default)]
pub(super) struct Merged {
    pub(super) all: WrittenFile,
    /// Where each section without ids is.
    pub(super) places: BTreeMap<&'static str, SectionPlace>,
}

#[derive(Clone, Copy)]
pub(super) struct SectionPlace {
    /// Where the section is named.
    name: Span,
    /// The entire text of its file.
    file: Span,
}

impl SectionPlace {
    /// The text of the section's value.
    pub(super) fn value(self, check: &Checker) -> Option<&str> {
        let text = check.text(self.file);
        let opener = scan::marks(text).find(|mark| mark.char == '(' && mark.depth == 1)?;
        let is_named = |key: Range<usize>| text[key] == *check.text(self.name);
        let mut sections = scan::bracket(text, opener.at).members.into_iter();
        let section = sections.find(|it| it.key.clone().is_some_and(is_named))?;
        Some(&text[section.value])
    }
}

impl Merged {
    /// Records where a section without ids is named, or reports it if an earlier file has it too.
    fn record_section(&mut self, check: &mut Checker, section: &'static str, file: Span) {
        let name = check.section(file, section);
        match self.places.get(section) {
            Some(earlier) => {
                check.twice(format_args!("the section `{section}`"), name, earlier.name);
            }
            None => _ = self.places.insert(section, SectionPlace { name, file }),
        }
    }

    /// Where a section without ids is named: in the last layer that has it.
    pub(super) fn span(&self, section: &str) -> Span {
        self.places
            .get(section)
            .map(|it| it.name)
            .unwrap_or_default()
    }
}
