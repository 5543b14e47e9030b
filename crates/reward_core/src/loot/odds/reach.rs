//! Which subjects and pity nodes lie under a node, without working out how likely they are.

use std::collections::{BTreeMap, BTreeSet};

use super::odds_query::OddsQuery;
use crate::{
    loot::{
        condition::Condition,
        finder::{Findable, Search},
        node::{Entry, Node, NodeId, Pity},
    },
    words::{id::Id, subject::Subject},
};

/// The subjects and pity nodes under some nodes, less those that the context plainly rules out.
#[derive(Default)]
pub(super) struct Reach<'a> {
    pub(super) subjects: BTreeSet<u32>,
    /// For each pity id, the first node that uses it.
    pub(super) pity: BTreeMap<Id, &'a Pity>,
}

impl<'a> Reach<'a> {
    /// Collects what lies under the nodes in `todo`.
    pub(super) fn new(query: &OddsQuery<'a>, mut todo: Vec<NodeId>) -> Self {
        let loot = query.loot;
        let analysis = query.analysis;
        let scoped = todo.iter().any(|node| analysis.footprint(*node).scoped);
        let mut reach = Self::default();
        let mut tables = BTreeSet::new();
        while let Some(id) = todo.pop() {
            let node = loot.node(id);
            match node {
                Node::Fixed(_) | Node::Varying(..) | Node::Gear(_) => {
                    reach.subjects.insert(analysis.leaf(id));
                }
                Node::Find(search) => reach.find(query, search, scoped),
                Node::Table(table) if tables.insert(*table) => todo.push(loot.table(*table).root),
                Node::OneOf(entries) | Node::Distinct(_, entries) => {
                    let open = entries.list.iter().filter(|entry| may_draw(query, entry));
                    todo.extend(open.rev().map(|entry| entry.node));
                }
                Node::If(condition, then, otherwise)
                    if let Some(holds) = constant_outcome(query, Some(condition)) =>
                {
                    todo.push(if holds { *then } else { *otherwise });
                }
                Node::Chance(chance, hit, miss) if analysis.of_per(&chance.per).is_constant() => {
                    let chance = chance.value(query.context);
                    todo.extend(miss.filter(|_| chance < 1.0));
                    todo.extend((chance > 0.0).then_some(*hit));
                }
                Node::Pity(pity) => {
                    reach.pity.entry(pity.id).or_insert(pity);
                    todo.extend([pity.miss, pity.hit]);
                }
                Node::Nothing
                | Node::Table(_)
                | Node::All(_)
                | Node::Repeat(..)
                | Node::Chance(..)
                | Node::If(..)
                | Node::Shuffle(_)
                | Node::With(..)
                | Node::Props(..)
                | Node::Unique(_)
                | Node::First(..)
                | Node::AddCounter(..)
                | Node::SetCounter(..) => todo.extend(node.children().into_iter().rev()),
            }
        }
        reach
    }

    /// Adds the items that a search may give. `scoped` says that a `Unique` may exclude some.
    fn find(&mut self, query: &OddsQuery, search: &Search, scoped: bool) {
        let finder = &query.loot.finder;
        let class = finder.class(query.context);
        // Whether an item is a candidate; `None` if that can change during a roll.
        let open = |it: &Findable| match it.suits(search, class) {
            true => constant_outcome(query, it.when.as_ref()),
            false => Some(false),
        };
        // No item is sure to be a candidate if a `Unique` or its cap can exclude it.
        let is_sure = |it: &Findable| !scoped && it.cap.is_none() && open(it) == Some(true);
        let (items, fallback) = finder.possible(search, is_sure);
        let ids = items.iter().filter(|it| open(it) != Some(false));
        let ids = ids.map(|it| it.id).chain(fallback);
        let analysis = query.analysis;
        self.subjects
            .extend(ids.filter_map(|id| analysis.place(Subject::item(id))));
    }
}

/// Whether a condition holds, as an absent one does; `None` if that can change during a roll.
fn constant_outcome(query: &OddsQuery, when: Option<&Condition>) -> Option<bool> {
    let is_constant = query.analysis.of_when(when).is_constant();
    is_constant.then(|| when.is_none_or(|when| when.holds(query.context)))
}

/// `false` only if the entry's weight or condition rules it out for the whole roll.
fn may_draw(query: &OddsQuery, entry: &Entry) -> bool {
    let may_weigh = !query.analysis.of_per(&entry.per).is_constant()
        || entry.weight + entry.per.sum(query.context) > 0.0;
    may_weigh && constant_outcome(query, entry.when.as_ref()) != Some(false)
}
