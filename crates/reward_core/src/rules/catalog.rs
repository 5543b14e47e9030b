//! Reads the sections that say what exists: currencies, stats, items, curios and custom rewards.

use std::sync::Arc;

use serde::Deserialize;

use super::building::WrittenBuilding;
use crate::{
    holdings::{
        catalog::{
            Catalog, CurioCategory, CurioInfo, CurrencyInfo, CustomInfo, Effect, ItemInfo, Label,
            Listing, StatInfo,
        },
        data::CatalogData,
        lasting::KeptSections,
        stats::{Lifespan, StatKind, StatRule},
    },
    loot::{
        amount::Amount,
        compile::{Compiler, curio_table},
        condition::{Condition, WrittenCondition},
        finder::{Findable, read_tier},
        variable::HUGE,
        written::WrittenNode,
    },
    reading::{
        checker::{Checker, Noun},
        spanned::{Map, Name, Raw},
    },
    words::{
        decimal::Decimal,
        id::{Id, IdIndex},
        limit,
        subject::{RewardKind, Subject},
    },
};

#[derive(Default, Deserialize)]
#[serde(rename = "Currency", default, deny_unknown_fields)]
pub(crate) struct WrittenCurrency {
    name: Option<String>,
    about: Option<String>,
    start: Option<Raw>,
    max: Option<Raw>,
    spills: bool,
    kept: bool,
    data: Option<Raw>,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Stat", default, deny_unknown_fields)]
pub(crate) struct WrittenStat {
    name: Option<String>,
    about: Option<String>,
    kind: StatKind,
    decimals: Option<Raw>,
    base: Option<Raw>,
    min: Option<Raw>,
    max: Option<Raw>,
    data: Option<Raw>,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Health", default, deny_unknown_fields)]
pub(crate) struct WrittenHealth {
    max: Option<Name>,
    gain: Option<Name>,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Item", default, deny_unknown_fields)]
pub(crate) struct WrittenItem {
    name: Option<String>,
    about: Option<String>,
    tier: Option<Raw>,
    price: Option<Raw>,
    affinity: Map<Raw>,
    cap: Option<Raw>,
    when: Option<WrittenCondition>,
    tags: Vec<Name>,
    stats: Map<Raw>,
    percent: Map<Raw>,
    flags: Vec<Name>,
    kept: bool,
    max: Option<Raw>,
    stack: Option<Raw>,
    data: Option<Raw>,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Custom", default, deny_unknown_fields)]
pub(crate) struct WrittenCustom {
    name: Option<String>,
    about: Option<String>,
    price: Option<Raw>,
    tags: Vec<Name>,
    max: Option<Raw>,
    data: Option<Raw>,
}

#[derive(Deserialize)]
#[serde(rename = "Inventory", deny_unknown_fields)]
pub(crate) struct WrittenInventory {
    slots: Raw,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Curio", default, deny_unknown_fields)]
pub(crate) struct WrittenCurio {
    name: Option<String>,
    about: Option<String>,
    category: CurioCategory,
    price: Option<Raw>,
    tags: Vec<Name>,
    stats: Map<Raw>,
    percent: Map<Raw>,
    flags: Vec<Name>,
    life: Lifespan,
    max_rank: Option<Raw>,
    pub(crate) gives: Option<WrittenNode>,
    data: Option<Raw>,
}

/// The sections that make a [`Catalog`].
pub(crate) struct WrittenCatalog<'a> {
    pub(crate) currencies: Option<&'a Map<WrittenCurrency>>,
    pub(crate) stats: Option<&'a Map<WrittenStat>>,
    pub(crate) health: Option<&'a WrittenHealth>,
    pub(crate) classes: &'a [Name],
    pub(crate) items: Option<&'a Map<WrittenItem>>,
    pub(crate) curios: Option<&'a Map<WrittenCurio>>,
    pub(crate) customs: Option<&'a Map<WrittenCustom>>,
    pub(crate) inventory: Option<&'a WrittenInventory>,
    /// Only for their `data`.
    pub(crate) buildings: Option<&'a Map<WrittenBuilding>>,
}

/// Reads each entry of a section, if the files have it.
pub(crate) fn read_each<W, T>(
    section: Option<&Map<W>>,
    mut read: impl FnMut(Name, &W) -> T,
) -> Listing<T> {
    let entries = section.iter().flat_map(|section| &section.0);
    entries
        .map(|(name, written)| (name.id, read(*name, written)))
        .collect()
}

/// The id that an optional setting names, or `default` if the setting is absent.
pub(crate) fn id_or(check: &mut Checker, noun: Noun, name: Option<Name>, default: &str) -> Id {
    name.map_or_else(|| default.into(), |name| check.mention(noun, name))
}

/// Reads the flat and the percentage stat changes of something that a looter holds.
pub(crate) fn read_effects(
    check: &mut Checker,
    flat: &Map<Raw>,
    percent: &Map<Raw>,
) -> Vec<Effect> {
    let mut effects = Vec::new();
    for (written, is_flat) in [(flat, true), (percent, false)] {
        for (name, raw) in check.pairs(Noun::STAT, written) {
            let stat = check.mention(Noun::STAT, *name);
            let amount = check.stat_units(stat, *raw);
            let (flat, percent) = if is_flat { (amount, 0) } else { (0, amount) };
            effects.push(Effect {
                stat,
                flat,
                percent,
                decimals: check.decimals_of(stat),
            });
        }
    }
    effects
}

/// The `data` of each entry of a section that has some.
fn data_in<W>(
    section: Option<&Map<W>>,
    kind: RewardKind,
    data: fn(&W) -> Option<Raw>,
) -> impl Iterator<Item = (Subject, Raw)> {
    let entries = section.into_iter().flat_map(|section| &section.0);
    entries.filter_map(move |(name, it)| Some((Subject::new(kind, name.id), data(it)?)))
}

fn at_least_1(check: &mut Checker, what: &str, raw: Option<Raw>) -> Option<u64> {
    raw.map(|raw| check.within(what, raw, 1..=i64::MAX).unsigned_abs())
}

fn ids(names: &[Name]) -> Vec<Id> {
    names.iter().map(|name| name.id).collect()
}

fn flags(check: &mut Checker, names: &[Name]) -> Vec<Id> {
    names
        .iter()
        .map(|name| check.mention(Noun::FLAG, *name))
        .collect()
}

impl WrittenCatalog<'_> {
    /// Tells the checker which ids exist, so that it can check references to them.
    pub(crate) fn declare(&self, check: &mut Checker) {
        check.declare_keys(Noun::CURRENCY, self.currencies);
        check.declare_keys(Noun::STAT, self.stats);
        for (name, stat) in self.stats.iter().flat_map(|stats| &stats.0) {
            if let Some(raw) = stat.decimals {
                let decimals = check.within("`decimals`", raw, 0..=limit::STAT_DECIMALS.into());
                check.stat_decimals.insert(name.id, decimals as u8);
            }
        }
        check.declare_keys(Noun::ITEM, self.items);
        check.declare_keys(Noun::CURIO, self.curios);
        check.declare_keys(Noun::CUSTOM, self.customs);
        check.declare(Noun::CLASS, self.classes.iter().copied());
        let items = self.items.iter().flat_map(|items| &items.0);
        let customs = self.customs.iter().flat_map(|customs| &customs.0);
        let tags: IdIndex<_> = items
            .flat_map(|(_, item)| &item.tags)
            .chain(customs.flat_map(|(_, custom)| &custom.tags))
            .map(|tag| (tag.id, *tag))
            .collect();
        check.declare(Noun("tag"), tags.into_values());
    }

    pub(crate) fn read(&self, compiler: &mut Compiler) -> Catalog {
        // Every curio's `gives` table is reserved before any is compiled, since one curio may give
        // another.
        let curios = self.curios.iter().flat_map(|curios| &curios.0);
        let mut reserved = Vec::new();
        for (name, curio) in curios {
            let table = Name {
                id: curio_table(name.id),
                ..*name
            };
            if let Some(gives) = curio
                .gives
                .as_ref()
                .filter(|_| !compiler.loot.contains(table.id))
            {
                reserved.push((compiler.reserve(table), gives));
            }
        }
        for (table, gives) in reserved {
            compiler.define(table, gives);
        }

        let check = &mut compiler.check;
        let finder = &mut compiler.loot.finder;
        let formulas = &mut compiler.loot.prices;
        let mut price = |check: &mut Checker, subject, raw: Option<Raw>| {
            match Amount::read_price(check, "a price", raw?) {
                Amount::Fixed(price) => return Some(price.unsigned_abs()),
                formula => formulas.insert(subject, formula),
            };
            None
        };
        finder.classes = ids(self.classes);
        let items = read_each(self.items, |name, item| {
            let findable = item.findable(check, name.id, &finder.classes);
            let tier = findable.as_ref().map(|findable| findable.tier);
            finder.items.extend(findable);
            let price = price(check, Subject::item(name.id), item.price);
            item.read(check, name.id, tier, price)
        });
        finder.items.sort_by_key(|item| item.tier);
        let curios = read_each(self.curios, |name, curio| {
            let price = price(check, Subject::curio(name.id), curio.price);
            curio.read(check, name.id, price)
        });

        let mut flag_givers = IdIndex::<Vec<Id>>::default();
        let item_flags = items.iter().map(|(id, item)| (id, &item.flags));
        for (id, flags) in item_flags.chain(curios.iter().map(|(id, curio)| (id, &curio.flags))) {
            flags
                .iter()
                .for_each(|flag| flag_givers.entry(*flag).or_default().push(id));
        }
        let currencies = read_each(self.currencies, |name, it| it.read(check, name.id));
        let slots = self.inventory.map(|it| check.count("`slots`", it.slots));
        let gear_prices = compiler.loot.gear.as_ref().map(|it| it.prices().collect());
        let with_effects = items.iter().filter(|(_, item)| !item.effects.is_empty());
        Catalog {
            limits_room: slots.is_some()
                || currencies.iter().any(|(_, it)| it.max < u64::MAX)
                || items.iter().any(|(_, it)| it.max.is_some()),
            items_with_effects: with_effects.map(|(id, _)| id).collect(),
            customs: read_each(self.customs, |name, custom| {
                let price = price(check, Subject::custom(name.id), custom.price);
                custom.read(check, name.id, price)
            }),
            data: Arc::new(self.data(check)),
            keeps_receipts: false,
            gear_prices: gear_prices.unwrap_or_default(),
            currencies,
            slots,
            stats: read_each(self.stats, |name, stat| stat.read(check, name.id)),
            max_health: id_or(
                check,
                Noun::STAT,
                self.health.and_then(|it| it.max),
                "max_hp",
            ),
            heal_gain: id_or(
                check,
                Noun::STAT,
                self.health.and_then(|it| it.gain),
                "heal_gain",
            ),
            items,
            curios,
            flag_givers,
            contracts: None,
            keeps: KeptSections::default(),
        }
    }

    fn data(&self, check: &Checker) -> CatalogData {
        let entries = data_in(self.currencies, RewardKind::Currency, |it| it.data)
            .chain(data_in(self.stats, RewardKind::Stat, |it| it.data))
            .chain(data_in(self.items, RewardKind::Item, |it| it.data))
            .chain(data_in(self.curios, RewardKind::Curio, |it| it.data))
            .chain(data_in(self.customs, RewardKind::Custom, |it| it.data))
            .chain(data_in(self.buildings, RewardKind::Building, |it| it.data));
        CatalogData::new(check, entries)
    }
}

impl WrittenCustom {
    fn read(&self, check: &mut Checker, id: Id, price: Option<u64>) -> CustomInfo {
        CustomInfo {
            label: Label::new(id, self.name.as_deref(), self.about.as_deref()),
            price,
            tags: ids(&self.tags),
            max: at_least_1(check, "`max`", self.max),
        }
    }
}

impl WrittenCurrency {
    fn read(&self, check: &mut Checker, id: Id) -> CurrencyInfo {
        if let Some(start) = self.start.filter(|_| self.kept) {
            check
                .error(
                    start.0,
                    "a kept currency cannot have a `start`: each run would add it again",
                )
                .help("pay it once with a quest or an achievement");
        }
        let max = self.max.map_or(u64::MAX, |max| check.count("`max`", max));
        let most = i64::try_from(max).unwrap_or(i64::MAX);
        CurrencyInfo {
            label: Label::new(id, self.name.as_deref(), self.about.as_deref()),
            start: self.start.map_or(0, |raw| {
                check.within("`start`", raw, 0..=most).unsigned_abs()
            }),
            max,
            spills: self.spills,
            kept: self.kept,
        }
    }
}

impl WrittenStat {
    fn read(&self, check: &mut Checker, id: Id) -> StatInfo {
        let decimals = check.decimals_of(id);
        let [base, min, max] =
            [self.base, self.min, self.max].map(|raw| check.try_stat_units(id, raw?));
        if let (Some(raw), Some(min), Some(max)) = (self.max, min, max)
            && max < min
        {
            let [min, max] = [min, max].map(|it| Decimal::new(it, decimals));
            check.error(
                raw.0,
                format_args!("`max` is {max}, and must be at least {min}"),
            );
        }
        let base = base.unwrap_or(0);
        StatInfo {
            label: Label::new(id, self.name.as_deref(), self.about.as_deref()),
            rule: StatRule {
                kind: self.kind,
                base,
                min,
                max,
                decimals,
            },
        }
    }
}

impl WrittenItem {
    /// The item's entry for the finder; `None` if it has no `tier`. The other fields are checked
    /// even then.
    fn findable(&self, check: &mut Checker, id: Id, classes: &[Id]) -> Option<Findable> {
        let mut affinity: Box<[f64]> = classes.iter().map(|_| 1.0).collect();
        for (class, raw) in check.pairs(Noun::CLASS, &self.affinity) {
            let class = check.refer(Noun::CLASS, *class);
            let value = check.not_negative("an affinity", *raw);
            if let Some(at) = classes.iter().position(|known| *known == class) {
                affinity[at] = value.min(HUGE);
            }
        }
        let cap = self.cap.map(|cap| check.within("`cap`", cap, 0..=i64::MAX));
        let when = Condition::read_if(check, self.when.as_ref());
        let tier = read_tier(check, self.tier?);
        Some(Findable {
            id,
            tier,
            affinity,
            cap,
            when,
            tags: ids(&self.tags),
        })
    }

    fn read(&self, check: &mut Checker, id: Id, tier: Option<u32>, price: Option<u64>) -> ItemInfo {
        ItemInfo {
            label: Label::new(id, self.name.as_deref(), self.about.as_deref()),
            tier,
            price,
            tags: ids(&self.tags),
            effects: read_effects(check, &self.stats, &self.percent),
            flags: flags(check, &self.flags),
            kept: self.kept,
            max: at_least_1(check, "`max`", self.max),
            stack: at_least_1(check, "`stack`", self.stack).unwrap_or(1),
        }
    }
}

impl WrittenCurio {
    fn read(&self, check: &mut Checker, id: Id, price: Option<u64>) -> CurioInfo {
        CurioInfo {
            label: Label::new(id, self.name.as_deref(), self.about.as_deref()),
            category: self.category,
            price,
            tags: ids(&self.tags),
            effects: read_effects(check, &self.stats, &self.percent),
            flags: flags(check, &self.flags),
            life: self.life,
            max_rank: at_least_1(check, "`max_rank`", self.max_rank),
            gives: self.gives.as_ref().map(|_| curio_table(id)),
        }
    }
}
