//! The tables' definitions of the things that a looter can hold: currencies, stats, items, curios
//! and custom rewards.

use std::sync::Arc;

use serde::Deserialize;

pub use super::listing::Listing;
use super::{
    contract_slots::ContractRules,
    data::CatalogData,
    lasting::KeptSections,
    stats::{Lifespan, StatKind, StatRule},
};
use crate::words::{
    decimal::Decimal,
    id::{Id, IdIndex},
    refusal::Refusal,
    subject::{RewardKind, Subject},
};

/// How something is shown to a player.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// Its name; its id, if the tables give none.
    pub name: String,
    /// A line for a tooltip; may be empty.
    pub about: String,
}

impl Label {
    pub(crate) fn new(id: Id, name: Option<&str>, about: Option<&str>) -> Self {
        let name = name.unwrap_or(id.as_str()).to_owned();
        Self {
            name,
            about: about.unwrap_or_default().to_owned(),
        }
    }
}

/// What one held item, curio rank or affix does to a stat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect {
    /// The stat.
    pub stat: Id,
    /// Added to its base.
    pub flat: i64,
    /// Added to its percent sum.
    pub percent: i64,
    /// How many of the digits of `flat` and `percent` are decimals: with 1, a `flat` of 25 is 2.5.
    pub decimals: u8,
}

impl Effect {
    /// `flat`, with its point in place.
    pub fn exact_flat(&self) -> Decimal {
        Decimal::new(self.flat, self.decimals)
    }

    /// `percent`, with its point in place.
    pub fn exact_percent(&self) -> Decimal {
        Decimal::new(self.percent, self.decimals)
    }
}

/// An entry of the `variables` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VariableInfo {
    /// Its id, and its description.
    pub label: Label,
}

/// An entry of the `flags` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FlagInfo {
    /// Its id, and its description.
    pub label: Label,
}

/// An entry of the `currencies` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CurrencyInfo {
    /// Its name and description.
    pub label: Label,
    /// What each looter starts a run with.
    pub start: u64,
    /// The most that a wallet holds.
    pub max: u64,
    /// Whether what passes its `max` is left on the ground, as an item is. Otherwise that is lost.
    pub spills: bool,
    /// Whether it goes to the profile when the run ends.
    pub kept: bool,
}

/// An entry of the `stats` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StatInfo {
    /// Its name and description.
    pub label: Label,
    pub(crate) rule: StatRule,
}

impl StatInfo {
    /// How its modifiers combine.
    pub fn kind(&self) -> StatKind {
        self.rule.kind
    }

    /// How many decimals its value has.
    pub fn decimals(&self) -> u8 {
        self.rule.decimals
    }
}

/// An entry of the `items` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ItemInfo {
    /// Its name and description.
    pub label: Label,
    /// Its tier. The finder never draws an item without one.
    pub tier: Option<u32>,
    /// What a shop asks for one; `None` too if that is a formula.
    pub price: Option<u64>,
    /// Words for the finder and the game to sort it by.
    pub tags: Vec<Id>,
    /// What each one does while it is held.
    pub effects: Vec<Effect>,
    /// The flags that are on while it is held.
    pub flags: Vec<Id>,
    /// Whether it goes to the profile when the run ends.
    pub kept: bool,
    /// The most that a looter holds.
    pub max: Option<u64>,
    /// How many share one of the inventory's [slots](Catalog::slots).
    pub stack: u64,
}

/// An entry of the `customs` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CustomInfo {
    /// Its name and description.
    pub label: Label,
    /// What a shop asks for one; `None` too if that is a formula.
    pub price: Option<u64>,
    /// Words for shops and the game to sort it by.
    pub tags: Vec<Id>,
    /// The most that a looter holds, if a [`Store`](super::Store) of the game's own counts it.
    pub max: Option<u64>,
}

/// What sort of gain a curio is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename = "Category")]
#[non_exhaustive]
pub enum CurioCategory {
    /// It sets a flag or changes a rule.
    #[default]
    Mechanic,
    /// It raises a stat.
    Attribute,
    /// It gives something to spend.
    Resource,
}

/// An entry of the `curios` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CurioInfo {
    /// Its name and description.
    pub label: Label,
    /// What sort of gain it is.
    pub category: CurioCategory,
    /// What a shop asks for it; `None` too if that is a formula.
    pub price: Option<u64>,
    /// Words for the game to sort it by.
    pub tags: Vec<Id>,
    /// What each rank does while it is held.
    pub effects: Vec<Effect>,
    /// The flags that are on while it is held.
    pub flags: Vec<Id>,
    /// How long it lasts.
    pub life: Lifespan,
    /// Its highest rank. An entry that names a curio at that rank is not eligible.
    pub max_rank: Option<u64>,
    /// The table that is rolled for each rank gained.
    pub gives: Option<Id>,
}

/// What the tables say of the things that a looter can hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Catalog {
    /// The `currencies` section.
    pub currencies: Listing<CurrencyInfo>,
    /// The `stats` section.
    pub stats: Listing<StatInfo>,
    /// The `items` section.
    pub items: Listing<ItemInfo>,
    /// The `curios` section.
    pub curios: Listing<CurioInfo>,
    /// The `customs` section.
    pub customs: Listing<CustomInfo>,
    /// The `slots` of the `inventory` section.
    pub(crate) slots: Option<u64>,
    /// Whether anything has a `max`, or the inventory has slots. If not, every reward fits.
    pub(crate) limits_room: bool,
    /// Whether any shop `buys`, so that purchases need receipts.
    pub(crate) keeps_receipts: bool,
    /// What a shop asks for each kind of gear that has a price.
    pub(crate) gear_prices: IdIndex<u64>,
    pub(crate) items_with_effects: Vec<Id>,
    pub(crate) data: Arc<CatalogData>,
    pub(crate) contracts: Option<ContractRules>,
    pub(crate) keeps: KeptSections,
    /// The stat that maximum health follows.
    pub(crate) max_health: Id,
    /// The stat that scales granted heals, in percent: at 20, they give 20% more.
    pub(crate) heal_gain: Id,
    /// The items and curios that turn each flag on.
    pub(crate) flag_givers: IdIndex<Vec<Id>>,
}

impl Catalog {
    /// The name and description of a currency, stat, item, curio or custom reward.
    pub fn label(&self, subject: impl Into<Subject>) -> Option<&Label> {
        let subject = subject.into();
        let id = subject.id?;
        match subject.kind {
            RewardKind::Currency => self.currencies.get(id).map(|info| &info.label),
            RewardKind::Stat | RewardKind::StatPercent => {
                self.stats.get(id).map(|info| &info.label)
            }
            RewardKind::Item => self.items.get(id).map(|info| &info.label),
            RewardKind::Curio => self.curios.get(id).map(|info| &info.label),
            RewardKind::Custom => self.customs.get(id).map(|info| &info.label),
            _ => None,
        }
    }

    /// Refuses a subject that its section does not list. If the section is empty or absent, any id
    /// is accepted.
    pub(crate) fn require(&self, subject: Subject) -> Result<(), Refusal> {
        let Some(id) = subject.id else { return Ok(()) };
        match subject.kind {
            RewardKind::Currency => self.currencies.allow("currency", id).map(drop),
            RewardKind::Stat | RewardKind::StatPercent => self.stats.allow("stat", id).map(drop),
            RewardKind::Item => self.items.allow("item", id).map(drop),
            RewardKind::Curio => self.curios.allow("curio", id).map(drop),
            RewardKind::Custom => self.customs.allow("custom reward", id).map(drop),
            _ => Ok(()),
        }
    }

    pub(crate) fn price(&self, subject: Subject) -> Option<u64> {
        match subject.kind {
            RewardKind::Item => self.items.get(subject.id?)?.price,
            RewardKind::Curio => self.curios.get(subject.id?)?.price,
            RewardKind::Custom => self.customs.get(subject.id?)?.price,
            RewardKind::Gear => self.gear_prices.get(&subject.id?).copied(),
            _ => None,
        }
    }

    /// The tags of an item or a custom reward.
    pub(crate) fn tags(&self, subject: Subject) -> &[Id] {
        let tags = subject.id.and_then(|id| match subject.kind {
            RewardKind::Item => Some(&self.items.get(id)?.tags[..]),
            RewardKind::Custom => Some(&self.customs.get(id)?.tags[..]),
            _ => None,
        });
        tags.unwrap_or_default()
    }

    pub(crate) fn spills(&self, currency: Id) -> bool {
        self.currencies.get(currency).is_some_and(|it| it.spills)
    }

    /// A currency's `max`.
    #[inline]
    pub(crate) fn most_held(&self, currency: Id) -> u64 {
        self.currencies.get(currency).map_or(u64::MAX, |it| it.max)
    }

    pub(crate) fn max_rank(&self, curio: Id) -> u64 {
        self.curios
            .get(curio)
            .and_then(|info| info.max_rank)
            .unwrap_or(u64::MAX)
    }
}
