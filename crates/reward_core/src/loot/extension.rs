//! Adds tables to a copy of the compiled ones, so that a question can be put as a table: a whole
//! kill, or many rolls of another table.

use std::{collections::BTreeMap, sync::OnceLock};

use super::node::{Loot, Node, NodeId, Table, TableId};
use crate::words::{id::Id, reward::Reward};

pub(crate) struct Extension(Loot);

/// The copies that [`Extension::rewritten`] has made under one rule, by their originals.
pub(crate) type Rewritten = BTreeMap<TableId, TableId>;

impl Extension {
    pub(crate) fn new(loot: &Loot) -> Self {
        let mut loot = loot.clone();
        loot.analysis = OnceLock::new();
        Self(loot)
    }

    pub(crate) fn push(&mut self, node: Node) -> NodeId {
        self.0.nodes.push(node);
        NodeId(self.0.nodes.len() as u32 - 1)
    }

    /// Makes room for a table that can be asked for by name. All such come before any copy.
    pub(crate) fn reserve(&mut self, name: Id) -> TableId {
        let table = self.add(name);
        self.0.index.insert(name, table);
        table
    }

    /// The tables that `root` refers to must be defined already.
    pub(crate) fn define(&mut self, table: TableId, root: NodeId) {
        self.0.tables[table.0 as usize].root = root;
        self.0.most_visits[table.0 as usize] = self.visits_under(root);
        self.0.leaves_first.push(table);
    }

    /// A rough bound on the nodes that a roll visits, for tables that add few to those they link.
    fn visits_under(&self, id: NodeId) -> u64 {
        let node = self.0.node(id);
        let linked = node
            .linked_table()
            .map(|it| self.0.most_visits[it.0 as usize]);
        let below = node.children().into_iter().map(|it| self.visits_under(it));
        below.chain(linked).fold(1, u64::saturating_add)
    }

    fn add(&mut self, name: Id) -> TableId {
        let root = NodeId(0);
        self.0.tables.push(Table { name, root });
        self.0.most_visits.push(0);
        TableId(self.0.tables.len() as u32 - 1)
    }

    /// A table that rolls as `table` does, with each leaf replaced where `rule` gives a node for
    /// it. Pity and limits are shared with the original.
    pub(crate) fn rewritten(
        &mut self,
        table: TableId,
        done: &mut Rewritten,
        rule: &impl Fn(&mut Self, &Reward, &Node) -> Option<NodeId>,
    ) -> TableId {
        if let Some(copy) = done.get(&table) {
            return *copy;
        }
        let Table { name, root } = self.0.table(table);
        let mut copy = table;
        let new_root = self.rewritten_node(root, done, rule);
        if new_root != root {
            copy = self.add(name);
            self.0.copies += 1;
            self.define(copy, new_root);
        }
        done.insert(table, copy);
        copy
    }

    /// Returns `id` itself if nothing under it is replaced.
    fn rewritten_node(
        &mut self,
        id: NodeId,
        done: &mut Rewritten,
        rule: &impl Fn(&mut Self, &Reward, &Node) -> Option<NodeId>,
    ) -> NodeId {
        let mut node = self.0.node(id).clone();
        if let Node::Fixed(reward) | Node::Varying(reward, _) = &node {
            return rule(self, reward, &node).unwrap_or(id);
        }
        if let Some(table) = node.linked_table() {
            let copy = self.rewritten(table, done, rule);
            return if copy == table {
                id
            } else {
                self.push(Node::Table(copy))
            };
        }
        let mut is_changed = false;
        for child in children_mut(&mut node) {
            let copy = self.rewritten_node(*child, done, rule);
            is_changed |= std::mem::replace(child, copy) != copy;
        }
        if is_changed { self.push(node) } else { id }
    }

    pub(crate) fn finish(self) -> Loot {
        self.0
    }
}

fn children_mut(node: &mut Node) -> Vec<&mut NodeId> {
    match node {
        Node::All(all) => all.iter_mut().collect(),
        Node::OneOf(entries) | Node::Distinct(_, entries) => {
            entries.list.iter_mut().map(|it| &mut it.node).collect()
        }
        Node::Repeat(_, node)
        | Node::Shuffle(node)
        | Node::With(_, node)
        | Node::Props(_, node)
        | Node::Unique(node)
        | Node::First(_, node) => vec![node],
        Node::Chance(_, hit, miss) => [hit].into_iter().chain(miss).collect(),
        Node::If(_, then, otherwise) => vec![then, otherwise],
        Node::Pity(pity) => vec![&mut pity.hit, &mut pity.miss],
        Node::Nothing
        | Node::Fixed(_)
        | Node::Varying(..)
        | Node::Find(_)
        | Node::Gear(_)
        | Node::Table(_)
        | Node::AddCounter(..)
        | Node::SetCounter(..) => Vec::new(),
    }
}
