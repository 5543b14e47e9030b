//! Checks and compiles the merged files, section by section.
//!
//! All ids are declared first, so that a section can refer to any other, whatever order they were
//! written in.

use std::sync::Arc;

use super::{Sections, Tables, file::Merged, reader::SetFiles};
use crate::{
    holdings::catalog::{FlagInfo, Label, VariableInfo},
    loot::{compile::Compiler, inputs::Inputs, node::Loot},
    reading::{
        checker::{Checker, Noun},
        spanned::{Map, Name},
    },
    rules::{
        building,
        catalog::{WrittenCatalog, read_each},
        depth::DepthRules,
        economy::EconomyCheck,
        kill::section::WrittenKills,
        level::LevelRules,
        offer::WrittenOffers,
    },
    words::{diagnostic::Diagnostics, id::IdIndex, reward::Reward},
};

/// How many nodes may be visited, for all shops and services together, to list what they give. Once
/// that is used up, the prices of the rest are not checked.
const MOST_STOCK_NODES: usize = 1_000_000;

impl Tables {
    pub(super) fn compile(
        merged: &Merged,
        mut check: Checker,
        files: SetFiles,
    ) -> Result<Self, Diagnostics> {
        let all = &merged.all;
        let written_catalog = WrittenCatalog {
            currencies: all.currencies.as_ref(),
            stats: all.stats.as_ref(),
            health: all.health.as_ref(),
            classes: all.classes.as_deref().unwrap_or_default(),
            items: all.items.as_ref(),
            curios: all.curios.as_ref(),
            customs: all.customs.as_ref(),
            inventory: all.inventory.as_ref(),
            buildings: all.buildings.as_ref(),
        };
        written_catalog.declare(&mut check);
        declare(merged, &mut check);

        let mut compiler = Compiler::new(check);
        let c = &mut compiler;
        // The `gear` and `depth` sections come first, since `Gear` and `AtDepth` nodes are compiled
        // from them.
        let gear = all.gear.as_ref();
        c.loot.gear = gear.map(|it| Arc::new(it.read(&mut c.check, merged.span("gear"))));
        let depth = (all.depth.as_ref()).map(|it| it.read(&mut c.check, merged.span("depth")));
        c.bands = depth.as_ref().map(DepthRules::bands);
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
        let label = |name: Name, about: &str| Label::new(name.id, None, Some(about));
        let mut sections = Sections {
            variables: read_each(all.variables.as_ref(), |name, about| VariableInfo {
                label: label(name, about),
            }),
            flags: read_each(all.flags.as_ref(), |name, about| FlagInfo {
                label: label(name, about),
            }),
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
            named_inputs: Inputs::named_in(&c.check),
            warnings: Diagnostics::default(),
            depth,
            catalog,
            files,
        };
        mark_partial_catalogues(&mut sections, &c.check);
        let kept_levels = sections.levels.as_ref().filter(|levels| levels.is_kept());
        sections.catalog.keeps.levels = kept_levels.map(LevelRules::last);
        sections.catalog.keeps_receipts = sections.shops.iter().any(|(_, it)| it.buys.is_some());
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
        let (loot, mut check) = compiler.finish(&sections.catalog);
        if check.errors() > 0 {
            return Err(check.finish());
        }
        sections.loot = loot;
        check_prices(merged, &mut sections, &mut check);
        sections.warnings = check.finish();
        Ok(Self(Arc::new(sections)))
    }
}

/// Lets a game grant any id of a kind that only a layer has a catalogue of, as it could without it.
fn mark_partial_catalogues(sections: &mut Sections, check: &Checker) {
    let is_partial = |noun| check.partly_declared.contains(&noun);
    sections.catalog.currencies.is_partial = is_partial(Noun::CURRENCY);
    sections.catalog.stats.is_partial = is_partial(Noun::STAT);
    sections.catalog.items.is_partial = is_partial(Noun::ITEM);
    sections.catalog.curios.is_partial = is_partial(Noun::CURIO);
    sections.catalog.customs.is_partial = is_partial(Noun::CUSTOM);
    sections.buildings.is_partial = is_partial(Noun::BUILDING);
}

/// Listing what a shop or a service gives needs the finished loot tables, so this is done last.
fn check_prices(merged: &Merged, sections: &mut Sections, check: &mut Checker) {
    let mut steps_left = MOST_STOCK_NODES;
    let mut stocks = Vec::new();
    for (name, _) in merged.all.shops.iter().flat_map(|shops| &shops.0) {
        let shop = sections.shops.get_mut(name.id);
        stocks.push(shop.and_then(|shop| {
            let wares = sections.loot.leaves(shop.stock, &mut steps_left)?;
            shop.note_ware_sizes(&wares);
            Some(wares)
        }));
    }
    let Sections { catalog, loot, .. } = &*sections;
    let mut economy = EconomyCheck::new(catalog, loot, &sections.shops, check);
    let written = merged.all.shops.iter().flat_map(|shops| &shops.0);
    for (((name, written), (_, shop)), wares) in written.zip(sections.shops.iter()).zip(stocks) {
        if let Some(wares) = wares {
            written.check_prices(shop, name.span, &wares, catalog, loot, economy.check);
            economy.shop(shop, &wares, name.span);
        }
    }
    let written = merged.all.services.iter().flat_map(|services| &services.0);
    for ((_, written), (_, service)) in written.zip(sections.services.iter()) {
        economy.service(service, written.option_spans(), &mut steps_left);
    }
    economy.gear(merged.span("gear"));
    let toll = sections.depth.as_ref().and_then(|it| it.skip_cost.as_ref());
    if let Some(&Reward::Currency { id, amount }) = toll {
        economy.price("`skip_cost`", id, amount, merged.span("depth"));
    }
}

/// Declares the ids of the sections outside the catalogue, before anything refers to them.
fn declare(merged: &Merged, check: &mut Checker) {
    fn keys<T>(section: Option<&Map<T>>) -> impl Iterator<Item = Name> {
        section
            .into_iter()
            .flat_map(|section| &section.0)
            .map(|(name, _)| *name)
    }
    /// Drops repeated names, so that `Checker::declare` does not report them. A repeat within one
    /// section is reported by another check.
    fn deduplicated(names: impl Iterator<Item = Name>) -> impl Iterator<Item = Name> {
        names
            .map(|name| (name.id, name))
            .collect::<IdIndex<_>>()
            .into_values()
    }
    let all = &merged.all;
    check.declare(Noun::TABLE, deduplicated(keys(all.loot.as_ref())));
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
        // Each class and each achievement is also a flag, without being listed under `flags`.
        let implied = all
            .classes
            .iter()
            .flatten()
            .copied()
            .chain(keys(all.achievements.as_ref()));
        check.declare(Noun::FLAG, deduplicated(keys(Some(flags)).chain(implied)));
    }
}
