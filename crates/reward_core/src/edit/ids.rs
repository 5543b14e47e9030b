//! The kinds of id that a node names, and the ids that a set has of each.

use std::{collections::BTreeSet, fmt};

use crate::{
    reading::notation::quoted,
    tables::Tables,
    words::{id::Id, subject::RewardKind},
};

/// What an id in a node stands for. `Display` gives its word in a spreadsheet's `kind` column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the node of the same name")]
pub enum IdKind {
    Item,
    Currency,
    Table,
    Curio,
    Custom,
    Building,
    Stat,
}

impl IdKind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Item,
        Self::Currency,
        Self::Table,
        Self::Curio,
        Self::Custom,
        Self::Building,
        Self::Stat,
    ];

    /// The ids of this kind that a set's catalogue lists or that its tables drop, in order.
    pub fn ids_in(self, tables: &Tables) -> Vec<Id> {
        let catalog = tables.catalog();
        let (kind, mut ids): (_, BTreeSet<_>) = match self {
            Self::Table => (None, tables.loot().names().collect()),
            Self::Item => (Some(RewardKind::Item), catalog.items.ids().collect()),
            Self::Currency => (
                Some(RewardKind::Currency),
                catalog.currencies.ids().collect(),
            ),
            Self::Curio => (Some(RewardKind::Curio), catalog.curios.ids().collect()),
            Self::Custom => (Some(RewardKind::Custom), catalog.customs.ids().collect()),
            Self::Building => (
                Some(RewardKind::Building),
                tables.buildings().ids().collect(),
            ),
            Self::Stat => (Some(RewardKind::Stat), catalog.stats.ids().collect()),
        };
        let dropped = tables.loot().subjects().iter();
        ids.extend((dropped.filter(|it| Some(it.kind) == kind)).filter_map(|it| it.id));
        ids.into_iter().collect()
    }

    /// The kind of id that a node of this name, in any letter case, starts with.
    pub(super) fn of_node(name: &str) -> Option<Self> {
        match name
            .to_ascii_lowercase()
            .replace(['_', '-', ' '], "")
            .as_str()
        {
            "statpercent" => Some(Self::Stat),
            "offer" | "atdepth" | "chest" => Some(Self::Table),
            name => Self::ALL.iter().copied().find(|it| it.to_string() == name),
        }
    }

    /// The node that gives one of this.
    pub(super) fn node(self, id: &str) -> String {
        let needs_amount = matches!(self, Self::Currency | Self::Stat);
        let amount = if needs_amount { ", 1" } else { "" };
        format!("{self:?}({}{amount})", quoted(id))
    }
}

impl fmt::Display for IdKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}").to_ascii_lowercase())
    }
}
