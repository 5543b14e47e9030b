//! A whole table set: read, merged, checked and compiled.

mod file;
pub(crate) mod preset;
pub(crate) mod reader;

use std::{fmt, fs, io::Read, path::Path, sync::Arc};

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;

use self::{file::Merged, reader::TableReader};
use crate::{
    holdings::catalog::{Catalog, Listing},
    loot::{compile::Compiler, gear::GearRules, node::Loot},
    reading::{
        checker::{Checker, Noun},
        spanned::{Map, Name},
    },
    rules::{
        achievement::AchievementInfo,
        adventure::Adventure,
        building::{self, BuildingInfo},
        catalog::{WrittenCatalog, read_each},
        depth::Depth,
        door::section::DoorRules,
        kill::{Kills, MonsterInfo, WrittenKills},
        level::Levels,
        milestone::MilestoneInfo,
        offer::{OfferRules, WrittenOffers},
        quest::QuestInfo,
        service::ServiceInfo,
        shop::ShopInfo,
        token::section::TokenRules,
    },
    words::{
        diagnostic::Diagnostics,
        id::{Id, IdIndex},
        limit,
        refusal::Refusal,
    },
};

/// A checked and compiled table set. Clones share one copy.
#[derive(Clone)]
#[cfg_attr(
    feature = "bevy",
    derive(Resource, bevy_reflect::Reflect),
    reflect(opaque, Resource, Clone, Debug)
)]
pub struct Tables(pub(crate) Arc<Sections>);

pub(crate) struct Sections {
    pub(crate) loot: Loot,
    pub(crate) catalog: Catalog,
    pub(crate) variables: Listing<String>,
    pub(crate) flags: Listing<String>,
    pub(crate) buildings: Listing<BuildingInfo>,
    pub(crate) monsters: Listing<MonsterInfo>,
    pub(crate) shops: Listing<ShopInfo>,
    pub(crate) services: Listing<ServiceInfo>,
    pub(crate) achievements: Listing<AchievementInfo>,
    pub(crate) kills: Kills,
    pub(crate) levels: Option<Levels>,
    pub(crate) offers: OfferRules,
    doors: Option<DoorRules>,
    pub(crate) tokens: Option<TokenRules>,
    pub(crate) adventure: Option<Adventure>,
    pub(crate) milestones: Listing<MilestoneInfo>,
    pub(crate) quests: Listing<QuestInfo>,
    pub(crate) depth: Option<Depth>,
    files: Vec<String>,
    warnings: Diagnostics,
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

    /// Reads a set from paths and their contents. The first is the root.
    ///
    /// # Errors
    ///
    /// Every mistake that was found.
    pub fn from_files(files: &[(&str, impl AsRef<[u8]>)]) -> Result<Self, Diagnostics> {
        let mut reader = TableReader::new(files.first().map_or("", |(path, _)| path));
        while let Some(wanted) = reader.wanted() {
            let file = files.iter().find(|(path, _)| *path == wanted);
            reader.supply(file.map(|(_, bytes)| bytes).ok_or("there is no such file"));
        }
        reader.finish()
    }

    /// Reads a set from the disk, starting at its root file.
    ///
    /// # Errors
    ///
    /// Every mistake that was found, and each file that cannot be read.
    pub fn from_path(root: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        let mut reader = TableReader::new(&root.as_ref().to_string_lossy());
        while let Some(path) = reader.wanted() {
            let mut bytes = Vec::new();
            // One byte past the limit is enough to refuse a file of any size.
            let file = fs::File::open(path).map(|file| file.take(limit::SET_BYTES as u64 + 1));
            reader.supply(
                file.and_then(|mut file| file.read_to_end(&mut bytes))
                    .map(|_| bytes),
            );
        }
        reader.finish()
    }

    fn compile(
        merged: &Merged,
        mut check: Checker,
        files: Vec<String>,
    ) -> Result<Self, Diagnostics> {
        let all = &merged.all;
        let written_catalog = WrittenCatalog {
            currencies: all.currencies.as_ref(),
            stats: all.stats.as_ref(),
            health: all.health.as_ref(),
            classes: all.classes.as_deref().unwrap_or_default(),
            items: all.items.as_ref(),
            curios: all.curios.as_ref(),
        };
        written_catalog.declare(&mut check);
        declare(merged, &mut check);

        let mut compiler = Compiler::new(check);
        let c = &mut compiler;
        // These two come first, since `Gear` and `AtDepth` nodes are compiled from them.
        let gear = all.gear.as_ref();
        c.loot.gear = gear.map(|it| Arc::new(it.read(&mut c.check, merged.span("gear"))));
        let depth = (all.depth.as_ref()).map(|it| it.read(&mut c.check, merged.span("depth")));
        c.bands = depth.as_ref().map(Depth::bands);
        let written = all.loot.iter().flat_map(|loot| &loot.0);
        let reserved: Vec<_> = written
            .map(|(name, node)| (c.reserve(*name), node))
            .collect();
        let mut catalog = written_catalog.read(c);
        catalog.keeps.gear = gear.is_some_and(|gear| gear.kept);
        if let Some(contracts) = &all.contracts {
            contracts.read(&mut c.check, &mut catalog);
        }
        for (table, node) in reserved {
            c.define(table, node);
        }
        let mut sections = Sections {
            variables: read_each(all.variables.as_ref(), |_, about| about.clone()),
            flags: read_each(all.flags.as_ref(), |_, about| about.clone()),
            buildings: read_each(all.buildings.as_ref(), |name, it| {
                it.read(&mut c.check, name.id)
            }),
            monsters: read_each(all.monsters.as_ref(), |name, it| it.read(c, name)),
            shops: read_each(all.shops.as_ref(), |name, it| it.read(c, name)),
            services: read_each(all.services.as_ref(), |name, it| it.read(c, name)),
            achievements: read_each(all.achievements.as_ref(), |name, it| it.read(c, name)),
            kills: all
                .kills
                .as_ref()
                .unwrap_or(&WrittenKills::default())
                .read(c),
            levels: all
                .levels
                .as_ref()
                .map(|it| it.read(c, merged.span("levels"))),
            offers: all
                .offers
                .as_ref()
                .unwrap_or(&WrittenOffers::default())
                .read(c, merged.span("offers")),
            doors: (all.doors.as_ref()).map(|it| it.read(c, merged.span("doors"))),
            tokens: all
                .tokens
                .as_ref()
                .map(|it| it.read(c, merged.span("tokens"))),
            adventure: all
                .adventure
                .as_ref()
                .map(|it| it.read(c, merged.span("adventure"))),
            milestones: read_each(all.milestones.as_ref(), |name, it| it.read(c, name)),
            quests: read_each(all.quests.as_ref(), |name, it| it.read(c, name)),
            loot: Loot::default(),
            warnings: Diagnostics::default(),
            depth,
            catalog,
            files,
        };
        let kept_levels = sections.levels.as_ref().filter(|levels| levels.is_kept());
        sections.catalog.keeps.levels = kept_levels.map(Levels::last);
        if let Some(span) = c.token_offer.filter(|_| all.tokens.is_none()) {
            c.check.error(
                span,
                "this has a `TokenOffer`, but the tables have no `tokens` section",
            );
        }
        if let Some(span) = c.find.filter(|_| all.items.is_none()) {
            c.check.error(
                span,
                "this has a `Find`, but the tables have no `items` section",
            );
        }
        let (loot, check) = compiler.finish(&sections.catalog);
        if check.errors() > 0 {
            return Err(check.finish());
        }
        (sections.loot, sections.warnings) = (loot, check.finish());
        Ok(Self(Arc::new(sections)))
    }

    /// Every loot table.
    #[inline]
    pub fn loot(&self) -> &Loot {
        &self.0.loot
    }

    /// The currencies, stats, items and curios.
    pub fn catalog(&self) -> &Catalog {
        &self.0.catalog
    }

    /// The `classes` section. A looter's class is the first of these whose flag is on.
    pub fn classes(&self) -> &[Id] {
        &self.0.loot.finder.classes
    }

    /// The `variables` section: each variable, with its description.
    pub fn variables(&self) -> &Listing<String> {
        &self.0.variables
    }

    /// The `flags` section: each flag, with its description.
    pub fn flags(&self) -> &Listing<String> {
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
    pub fn levels(&self) -> Option<&Levels> {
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

    pub(crate) fn require_doors(&self) -> Result<&DoorRules, Refusal> {
        self.doors().ok_or(Refusal::MissingSection("doors"))
    }

    /// The `tokens` section.
    pub fn tokens(&self) -> Option<&TokenRules> {
        self.0.tokens.as_ref()
    }

    /// The `adventure` section.
    pub fn adventure(&self) -> Option<&Adventure> {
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

    /// The `depth` section.
    pub fn depth(&self) -> Option<&Depth> {
        self.0.depth.as_ref()
    }

    /// The path of each file, the root first.
    pub fn files(&self) -> &[String] {
        &self.0.files
    }

    /// What loaded, but probably does not say what was meant.
    pub fn warnings(&self) -> &Diagnostics {
        &self.0.warnings
    }

    /// Whether both are clones of one load.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Tells the checker every id outside the catalogue, before anything refers to one.
fn declare(merged: &Merged, check: &mut Checker) {
    fn keys<T>(section: Option<&Map<T>>) -> impl Iterator<Item = Name> {
        section
            .into_iter()
            .flat_map(|section| &section.0)
            .map(|(name, _)| *name)
    }
    /// Names whose repeats another check reports.
    fn once(names: impl Iterator<Item = Name>) -> impl Iterator<Item = Name> {
        names
            .map(|name| (name.id, name))
            .collect::<IdIndex<_>>()
            .into_values()
    }
    let all = &merged.all;
    check.declare(Noun::TABLE, once(keys(all.loot.as_ref())));
    check.declare_keys(Noun::VARIABLE, all.variables.as_ref());
    check.declare_keys(Noun::BUILDING, all.buildings.as_ref());
    check.declare_keys(building::MONSTER, all.monsters.as_ref());
    check.declare_keys(building::SHOP, all.shops.as_ref());
    check.declare_keys(building::SERVICE, all.services.as_ref());
    check.declare_keys(Noun("achievement"), all.achievements.as_ref());
    check.declare_keys(Noun("milestone"), all.milestones.as_ref());
    check.declare_keys(Noun("quest"), all.quests.as_ref());
    if let Some(flags) = &all.flags {
        check.pairs(Noun::FLAG, flags);
        let implied = all
            .classes
            .iter()
            .flatten()
            .copied()
            .chain(keys(all.achievements.as_ref()));
        check.declare(Noun::FLAG, once(keys(Some(flags)).chain(implied)));
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Tables")
            .field("files", &self.0.files)
            .finish_non_exhaustive()
    }
}
