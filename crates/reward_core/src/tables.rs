//! A whole table set, and the ways to load one.
//!
//! `reader` gathers and parses the files, with `spreadsheet` for those that are CSV. `file` merges
//! their sections, `layer` lays mods over them, and `compile` checks the result and builds the `Tables`.

mod compile;
mod file;
mod include;
mod layer;
pub(crate) mod preset;
pub(crate) mod reader;
pub(crate) mod spreadsheet;

use std::{fmt, path::Path, sync::Arc};

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;
#[cfg(feature = "bevy")]
use bevy_reflect::ReflectSerialize;
use serde::{Serialize, Serializer, ser::SerializeStruct};

use self::reader::{SetFiles, TableReader};
use crate::{
    holdings::{
        catalog::{Catalog, FlagInfo, Listing, VariableInfo},
        contract_slots::ContractRules,
    },
    loot::{gear::GearRules, inputs::Inputs, node::Loot},
    reading::encoding::decode,
    rules::{
        achievement::AchievementInfo,
        adventure::AdventureRules,
        building::BuildingInfo,
        depth::DepthRules,
        door::section::DoorRules,
        kill::section::{Kills, MonsterInfo},
        level::LevelRules,
        milestone::MilestoneInfo,
        offer::OfferRules,
        quest::QuestInfo,
        service::ServiceInfo,
        shop::ShopInfo,
        token::TokenPool,
        token::section::TokenRules,
        worth::Appraiser,
    },
    words::{
        diagnostic::Diagnostics,
        id::Id,
        refusal::Refusal,
        stream::{hash_text, mix},
    },
};

/// A checked and compiled table set. Clones share one copy.
#[derive(Clone)]
#[cfg_attr(
    feature = "bevy",
    derive(Resource, bevy_reflect::Reflect),
    reflect(opaque, Resource, Clone, Debug, Serialize)
)]
pub struct Tables(pub(crate) Arc<Sections>);

/// The compiled sections, which all clones of a `Tables` share.
pub(crate) struct Sections {
    pub(crate) loot: Loot,
    pub(crate) catalog: Catalog,
    pub(crate) variables: Listing<VariableInfo>,
    pub(crate) flags: Listing<FlagInfo>,
    pub(crate) buildings: Listing<BuildingInfo>,
    pub(crate) monsters: Listing<MonsterInfo>,
    pub(crate) shops: Listing<ShopInfo>,
    pub(crate) services: Listing<ServiceInfo>,
    pub(crate) achievements: Listing<AchievementInfo>,
    pub(crate) kills: Kills,
    pub(crate) levels: Option<LevelRules>,
    pub(crate) offers: OfferRules,
    pub(crate) doors: Option<DoorRules>,
    pub(crate) tokens: Option<TokenRules>,
    pub(crate) adventure: Option<AdventureRules>,
    pub(crate) milestones: Listing<MilestoneInfo>,
    pub(crate) quests: Listing<QuestInfo>,
    pub(crate) depth: Option<DepthRules>,
    /// The variables and flags that the files name, also where a `With` only sets one.
    pub(crate) named_inputs: Inputs,
    pub(crate) files: SetFiles,
    warnings: Diagnostics,
}

/// The section that a request needs, or the refusal that the tables have no section `name`.
pub(crate) fn needed<'a, T>(name: &'static str, section: &'a Option<T>) -> Result<&'a T, Refusal> {
    section.as_ref().ok_or(Refusal::MissingSection(name))
}

impl Sections {
    pub(crate) fn appraiser<'a>(&'a self, pool: &'a TokenPool) -> Appraiser<'a> {
        Appraiser {
            catalog: &self.catalog,
            loot: &self.loot,
            offers: &self.offers,
            tokens: self.tokens.as_ref(),
            pool,
        }
    }
}

impl Tables {
    /// Reads a set that is one file's text.
    ///
    /// # Errors
    ///
    /// Every mistake that was found.
    pub fn from_ron(text: &str) -> Result<Self, Diagnostics> {
        Self::from_files(&[("game.rewards.ron", text)])
    }

    /// Reads a set from paths and their contents. The first is the root file, and the others are
    /// read as far as an `include` names them.
    ///
    /// # Errors
    ///
    /// Every mistake that was found.
    pub fn from_files(files: &[(&str, impl AsRef<[u8]>)]) -> Result<Self, Diagnostics> {
        TableReader::new(files.first().map_or("", |(path, _)| path)).read_from(files)
    }

    /// Reads a set from the disk, starting at its root file.
    ///
    /// # Errors
    ///
    /// Every mistake that was found, and each file that cannot be read.
    pub fn from_path(root: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        TableReader::new(&root.as_ref().to_string_lossy()).read_from_disk()
    }

    /// Every loot table.
    #[inline]
    pub fn loot(&self) -> &Loot {
        &self.0.loot
    }

    /// The definitions of what a looter can hold: currencies, stats, items, and curios such as
    /// relics and boons.
    pub fn catalog(&self) -> &Catalog {
        &self.0.catalog
    }

    /// The `classes` section. Each class is also a flag of the same name, and a looter's class is
    /// the first whose flag is on. It weights what a `Find` node gives.
    pub fn classes(&self) -> &[Id] {
        &self.0.loot.finder.classes
    }

    /// The `variables` section.
    pub fn variables(&self) -> &Listing<VariableInfo> {
        &self.0.variables
    }

    /// The `flags` section.
    pub fn flags(&self) -> &Listing<FlagInfo> {
        &self.0.flags
    }

    /// The `buildings` section.
    pub fn buildings(&self) -> &Listing<BuildingInfo> {
        &self.0.buildings
    }

    /// The `monsters` section.
    pub fn monsters(&self) -> &Listing<MonsterInfo> {
        &self.0.monsters
    }

    /// The `shops` section.
    pub fn shops(&self) -> &Listing<ShopInfo> {
        &self.0.shops
    }

    /// The `services` section.
    pub fn services(&self) -> &Listing<ServiceInfo> {
        &self.0.services
    }

    /// The `achievements` section.
    pub fn achievements(&self) -> &Listing<AchievementInfo> {
        &self.0.achievements
    }

    /// The `levels` section.
    pub fn levels(&self) -> Option<&LevelRules> {
        self.0.levels.as_ref()
    }

    /// The `offers` section, or its defaults.
    pub fn offers(&self) -> &OfferRules {
        &self.0.offers
    }

    /// The `doors` section.
    pub fn doors(&self) -> Option<&DoorRules> {
        self.0.doors.as_ref()
    }

    /// The `tokens` section.
    pub fn tokens(&self) -> Option<&TokenRules> {
        self.0.tokens.as_ref()
    }

    /// The `adventure` section: how many floors there are, and what clearing one pays.
    pub fn adventure(&self) -> Option<&AdventureRules> {
        self.0.adventure.as_ref()
    }

    /// The `gear` section.
    pub fn gear(&self) -> Option<&GearRules> {
        self.0.loot.gear.as_deref()
    }

    /// The `milestones` section.
    pub fn milestones(&self) -> &Listing<MilestoneInfo> {
        &self.0.milestones
    }

    /// The `quests` section.
    pub fn quests(&self) -> &Listing<QuestInfo> {
        &self.0.quests
    }

    /// The `depth` section: how monsters grow with the floor, and which floors are open.
    pub fn depth(&self) -> Option<&DepthRules> {
        self.0.depth.as_ref()
    }

    /// The `contracts` section: the curios that a looter signs and releases at will.
    pub fn contracts(&self) -> Option<&ContractRules> {
        self.0.catalog.contracts.as_ref()
    }

    /// The path of each file: the root first, and those of any layers last.
    pub fn files(&self) -> &[String] {
        &self.0.files.paths
    }

    /// The warnings from loading: things that are valid, but probably do not say what was meant.
    pub fn warnings(&self) -> &Diagnostics {
        &self.0.warnings
    }

    /// A hash of the files' text, by which two machines can tell that they have the same tables. It
    /// leaves out the files' paths, encodings and line ends, and is the same on every platform.
    pub fn fingerprint(&self) -> u64 {
        let texts = (self.0.files.bytes.iter()).map(|bytes| decode("", bytes).unwrap_or_default());
        texts.fold(0, |hash, text| mix(hash, hash_text(&text)))
    }

    /// Whether both are clones of one load.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// A summary for remote tools: the names of its files and loot tables. It cannot be read back.
impl Serialize for Tables {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut summary = serializer.serialize_struct("Tables", 2)?;
        summary.serialize_field("files", self.files())?;
        summary.serialize_field("loot", &self.loot().names().collect::<Vec<_>>())?;
        summary.end()
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Tables")
            .field("files", &self.files())
            .finish_non_exhaustive()
    }
}
