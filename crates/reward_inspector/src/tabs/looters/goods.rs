//! The currencies and items that a looter holds, whether in the plugin's components or the game's.

use std::collections::BTreeMap;

use reward_core::{
    Good, Tables,
    holdings::{Holder, catalog::Catalog},
};

use super::holding_row;
use crate::widgets::sheet::Cell;

pub(super) struct Goods<'a> {
    catalog: &'a Catalog,
    holder: &'a dyn Holder,
    counts: BTreeMap<Good, u64>,
}

impl<'a> Goods<'a> {
    /// A game's own store cannot list what it holds, so it is asked for each good that the tables
    /// name.
    pub(super) fn of(tables: &'a Tables, holder: &'a dyn Holder) -> Self {
        let catalog = tables.catalog();
        let currencies = holder.wallet().iter().map(|(id, _)| Good::Currency(id));
        let items = holder.inventory().iter().map(|(id, _)| Good::Item(id));
        let mut goods: Vec<_> = currencies.chain(items).collect();
        if !holder.stores().is_empty() {
            goods.extend(catalog.currencies.ids().map(Good::Currency));
            goods.extend(catalog.items.ids().map(Good::Item));
            goods.extend(catalog.customs.ids().map(Good::Custom));
            goods.extend((tables.loot().subjects().iter()).filter_map(|it| Good::of(*it)));
        }
        let counts = goods.into_iter().map(|it| (it, holder.held(it.into())));
        Self {
            counts: counts.filter(|(_, count)| *count > 0).collect(),
            catalog,
            holder,
        }
    }

    /// The caption and figure for health, the slots and each currency that is held. If those are
    /// fewer than a row of four cards, the catalogue's other currencies fill it, at 0.
    pub(super) fn figures(&self) -> Vec<(&'static str, String)> {
        let health = self.holder.health();
        let health = health.map(|it| ("health", format!("{} / {}", it.current(), it.max())));
        let used = self.catalog.slots_used(self.holder);
        let slots = (self.catalog.slots()).map(|slots| ("slots", format!("{used} / {slots}")));
        let mut figures: Vec<_> = health.into_iter().chain(slots).collect();

        let mut currencies = self.counts.clone();
        currencies.retain(|good, _| matches!(good, Good::Currency(_)));
        for id in self.catalog.currencies.ids() {
            if figures.len() + currencies.len() < 4 {
                currencies.entry(Good::Currency(id)).or_default();
            }
        }
        figures
            .extend((currencies.iter()).map(|(it, count)| (it.id().as_str(), count.to_string())));
        figures
    }

    /// A row for each item and custom reward, with its `max` if it has one. Under it stand those of
    /// them that have properties.
    pub(super) fn item_rows(&self) -> impl Iterator<Item = [Cell; 3]> {
        let rows = self.counts.iter().filter_map(|(good, count)| {
            let max = match *good {
                Good::Item(id) => self.catalog.items.get(id).and_then(|it| it.max),
                Good::Custom(id) => self.catalog.customs.get(id).and_then(|it| it.max),
                _ => return None,
            };
            let count = max.map_or(count.to_string(), |max| format!("{count} / {max}"));
            let stacks = self.holder.inventory().stacks(good.id());
            let stacks = stacks.filter(|it| Good::of(it) == Some(*good) && !it.props().is_empty());
            let stacks = stacks.map(|stack| {
                let count = Cell::weak(stack.amount());
                [
                    Cell::weak(good.id()).indent(1),
                    count,
                    Cell::new(stack.props()),
                ]
            });
            let whole = holding_row(good.id(), count, self.catalog.label(*good));
            Some([whole].into_iter().chain(stacks))
        });
        rows.flatten()
    }
}
