//! The sections that a file may hold, and how several files' sections merge.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::{
    loot::{gear::section::WrittenGear, written::WrittenNode},
    reading::{
        checker::Checker,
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

/// Defines `WrittenFile` and `Merged::add` from the list of sections. A section `with_ids` is a
/// map, whose entries are gathered from every file. A section `without_ids` may be in only one
/// file.
macro_rules! sections {
    (with_ids { $($map:ident: $entry:ty,)* } without_ids { $($single:ident: $type:ty,)* }) => {
        #[derive(Default, Deserialize)]
        #[serde(rename = "Tables", default, deny_unknown_fields)]
        pub(super) struct WrittenFile {
            pub(super) version: Option<Raw>,
            pub(super) include: Vec<Name>,
            $(pub(super) $map: Option<Map<$entry>>,)*
            $(pub(super) $single: Option<$type>,)*
        }

        impl Merged {
            /// Adds the sections of one file, whose entire text is `whole`.
            pub(super) fn add(&mut self, check: &mut Checker, file: WrittenFile, whole: Span) {
                $(if let Some(Map(entries)) = file.$map {
                    self.all.$map.get_or_insert_default().0.extend(entries);
                })*
                $(if let Some(section) = file.$single {
                    self.record_section(check, stringify!($single), whole);
                    self.all.$single.get_or_insert(section);
                })*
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

/// Every file's sections together.
#[derive(Default)]
pub(super) struct Merged {
    pub(super) all: WrittenFile,
    /// Where each section without ids is first named.
    spans: BTreeMap<&'static str, Span>,
}

impl Merged {
    /// Records where a section without ids is named, or reports it if an earlier file has it too.
    fn record_section(&mut self, check: &mut Checker, section: &'static str, whole: Span) {
        let span = check.section(whole, section);
        match self.spans.get(section) {
            Some(earlier) => check.twice(format_args!("the section `{section}`"), span, *earlier),
            None => _ = self.spans.insert(section, span),
        }
    }

    /// Where a section without ids is named.
    pub(super) fn span(&self, section: &str) -> Span {
        self.spans.get(section).copied().unwrap_or_default()
    }
}
