//! What the tables say of the things that a looter can hold.

use serde::Deserialize;

use super::{
    contract_slots::ContractRules,
    lasting::Keeps,
    stats::{Life, StatRule},
};
use crate::words::{
    id::{Id, IdIndex},
    refusal::Refusal,
    reward::{RewardKind, Subject},
};

/// The definitions of one section of the tables, in written order.
#[derive(Clone, Debug)]
pub struct Listing<T> {
    list: Vec<(Id, T)>,
    index: IdIndex<usize>,
}

impl<T> Listing<T> {
    /// The definition of `id`.
    #[inline]
    pub fn get(&self, id: impl Into<Id>) -> Option<&T> {
        self.position(id.into()).map(|at| &self.list[at].1)
    }

    /// Each definition, in written order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Id, &T)> + Clone {
        self.list.iter().map(|(id, definition)| (*id, definition))
    }

    /// Each id, in written order.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = Id> + Clone {
        self.list.iter().map(|(id, _)| *id)
    }

    /// Whether it defines nothing.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// The definition that a request needs: a `what` of the tables' `section`.
    pub(crate) fn require(
        &self,
        section: &'static str,
        what: &'static str,
        id: Id,
    ) -> Result<&T, Refusal> {
        self.get(id).ok_or_else(|| match self.is_empty() {
            true => Refusal::MissingSection(section),
            false => Refusal::unknown(what, id, self.ids()),
        })
    }

    pub(crate) fn get_mut(&mut self, id: Id) -> Option<&mut T> {
        self.position(id).map(|at| &mut self.list[at].1)
    }

    /// The definition at a place in the written order.
    pub(crate) fn at(&self, position: usize) -> &T {
        &self.list[position].1
    }

    #[inline]
    pub(crate) fn position(&self, id: Id) -> Option<usize> {
        self.index.get(&id).copied()
    }
}

impl<T> Default for Listing<T> {
    fn default() -> Self {
        Self::from_iter([])
    }
}

impl<T> FromIterator<(Id, T)> for Listing<T> {
    fn from_iter<I: IntoIterator<Item = (Id, T)>>(pairs: I) -> Self {
        let list: Vec<_> = pairs.into_iter().collect();
        let index = list
            .iter()
            .enumerate()
            .map(|(at, (id, _))| (*id, at))
            .collect();
        Self { list, index }
    }
}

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

/// What holding one of something does to a stat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect {
    /// The stat.
    pub stat: Id,
    /// Added to its base.
    pub flat: i64,
    /// Added to its percent sum.
    pub percent: i64,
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

/// An entry of the `items` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ItemInfo {
    /// Its name and description.
    pub label: Label,
    /// Its tier. The finder never draws an item without one.
    pub tier: Option<u32>,
    /// What a shop asks for one.
    pub price: Option<u64>,
    /// Words for the finder and the game to sort it by.
    pub tags: Vec<Id>,
    /// What each one does while it is held.
    pub effects: Vec<Effect>,
    /// The flags that are on while it is held.
    pub flags: Vec<Id>,
    /// Whether it goes to the profile when the run ends.
    pub kept: bool,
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
    /// What a shop asks for it.
    pub price: Option<u64>,
    /// Words for the game to sort it by.
    pub tags: Vec<Id>,
    /// What each rank does while it is held.
    pub effects: Vec<Effect>,
    /// The flags that are on while it is held.
    pub flags: Vec<Id>,
    /// How long it lasts.
    pub life: Life,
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
    /// The `contracts` section.
    pub contracts: Option<ContractRules>,
    pub(crate) keeps: Keeps,
    /// The stat that maximum health follows.
    pub(crate) max_health: Id,
    /// The gain stat that scales heals.
    pub(crate) heal_gain: Id,
    /// The items and curios that turn each flag on.
    pub(crate) flag_givers: IdIndex<Vec<Id>>,
}

impl Catalog {
    /// The name and description of a currency, stat, item or curio.
    pub fn label(&self, subject: Subject) -> Option<&Label> {
        let id = subject.id?;
        match subject.kind {
            RewardKind::Currency => self.currencies.get(id).map(|info| &info.label),
            RewardKind::Stat | RewardKind::StatPercent => {
                self.stats.get(id).map(|info| &info.label)
            }
            RewardKind::Item => self.items.get(id).map(|info| &info.label),
            RewardKind::Curio => self.curios.get(id).map(|info| &info.label),
            _ => None,
        }
    }

    pub(crate) fn price(&self, subject: Subject) -> Option<u64> {
        match subject.kind {
            RewardKind::Item => self.items.get(subject.id?)?.price,
            RewardKind::Curio => self.curios.get(subject.id?)?.price,
            _ => None,
        }
    }

    pub(crate) fn max_rank(&self, curio: Id) -> u64 {
        self.curios
            .get(curio)
            .and_then(|info| info.max_rank)
            .unwrap_or(u64::MAX)
    }
}
