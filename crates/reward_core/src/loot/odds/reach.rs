//! What lies under a node, without working out how likely it is.

use std::collections::{BTreeMap, BTreeSet};

use super::odds_query::OddsQuery;
use crate::{
    loot::{
        condition::Condition,
        finder::{Findable, Search},
        node::{Entry, Loot, Node, NodeId, Pity},
    },
    words::{id::Id, subject::Subject},
};

/// One subject, and the nodes that may give it.
pub(super) struct Focus {
    pub(super) subject: u32,
    gives: Vec<bool>,
}

impl Focus {
    /// `None` if no table names the subject.
    pub(super) fn new(loot: &Loot, subject: Subject) -> Option<Self> {
        let mut focus = Self {
            subject: loot.analysis().place(subject)?,
            gives: vec![false; loot.nodes.len()],
        };
        let findable = loot
            .finder
            .items
            .iter()
            .find(|it| Subject::item(it.id) == subject);
        let finds = |search: &Search| {
            search.fallback.map(Subject::item) == Some(subject)
                || findable.is_some_and(|it| it.tier <= search.top && it.has_tags(search))
        };
        let gives = |node: &Node| {
            node.subject() == Some(subject) || matches!(node, Node::Find(search) if finds(search))
        };
        for table in &loot.leaves_first {
            focus.mark(loot, loot.table(*table).root, &gives);
        }
        Some(focus)
    }

    fn mark(&mut self, loot: &Loot, id: NodeId, leaf: &impl Fn(&Node) -> bool) -> bool {
        let mut gives = match loot.node(id).linked_table() {
            Some(table) => self.may_give(loot.table(table).root),
            None => leaf(loot.node(id)),
        };
        for child in loot.node(id).children() {
            gives |= self.mark(loot, child, leaf);
        }
        self.gives[id.0 as usize] = gives;
        gives
    }

    pub(super) fn may_give(&self, node: NodeId) -> bool {
        self.gives[node.0 as usize]
    }

    /// Whether a stateless node makes no difference to the subject.
    pub(super) fn ignores(&self, query: &OddsQuery, node: NodeId) -> bool {
        !self.may_give(node) && !query.analysis.footprint(node).open_ended
    }
}

/// The subjects and pity nodes under some nodes, less those that the context plainly rules out.
#[derive(Default)]
pub(super) struct Reach<'a> {
    pub(super) subjects: BTreeSet<u32>,
    /// The first node of each id.
    pub(super) pity: BTreeMap<Id, &'a Pity>,
}

impl<'a> Reach<'a> {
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
                    if let Some(holds) = settled(query, Some(condition)) =>
                {
                    todo.push(if holds { *then } else { *otherwise });
                }
                Node::Chance(chance, _)
                    if analysis.of_per(&chance.per).is_constant()
                        && chance.value(query.context) <= 0.0 => {}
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
                | Node::Unique(_)
                | Node::First(..)
                | Node::AddCounter(..)
                | Node::SetCounter(..) => todo.extend(node.children().into_iter().rev()),
            }
        }
        reach
    }

    fn find(&mut self, query: &OddsQuery, search: &Search, scoped: bool) {
        let finder = &query.loot.finder;
        let class = finder.class(query.context);
        let open = |it: &Findable| match it.suits(search, class) {
            true => settled(query, it.when.as_ref()),
            false => Some(false),
        };
        // An item that is always there keeps the search from going lower, but for a `Unique`.
        let is_sure = |it: &Findable| !scoped && it.cap.is_none() && open(it) == Some(true);
        let (items, fallback) = match finder.reach(search, is_sure) {
            [] => (finder.tiers(1, search.top), search.fallback),
            items => (items, None),
        };
        let ids = items.iter().filter(|it| open(it) != Some(false));
        let ids = ids.map(|it| it.id).chain(fallback);
        let analysis = query.analysis;
        self.subjects
            .extend(ids.filter_map(|id| analysis.place(Subject::item(id))));
    }
}

/// Whether a condition holds, if nothing in a roll can change that.
fn settled(query: &OddsQuery, when: Option<&Condition>) -> Option<bool> {
    let is_constant = query.analysis.of_when(when).is_constant();
    is_constant.then(|| when.is_none_or(|when| when.holds(query.context)))
}

fn may_draw(query: &OddsQuery, entry: &Entry) -> bool {
    let may_weigh = !query.analysis.of_per(&entry.per).is_constant()
        || entry.weight + entry.per.sum(query.context) > 0.0;
    may_weigh && settled(query, entry.when.as_ref()) != Some(false)
}
