//! All that a table names as a drop, whatever its conditions and odds.

use std::collections::BTreeSet;

use super::node::{Loot, Node};
use crate::words::{id::Id, subject::Subject};

impl Loot {
    /// Every subject that `table` or a table that it refers to can name; `None` if there is no such
    /// table or `steps` runs out. Each node and item looked at costs a step. Many tables may refer
    /// to one large table, so a caller that asks about several shares one `steps` among the calls.
    pub(crate) fn leaves(&self, table: Id, steps: &mut usize) -> Option<BTreeSet<Subject>> {
        let mut todo = vec![self.table(self.find(table).ok()?).root];
        let mut seen = BTreeSet::new();
        let mut leaves = BTreeSet::new();
        while let Some(id) = todo.pop() {
            *steps = steps.checked_sub(1)?;
            if !seen.insert(id) {
                continue;
            }
            let node = self.node(id);
            if let Node::Find(search) = node {
                let items = self.finder.tiers(1, search.top);
                *steps = steps.checked_sub(items.len())?;
                let ids = items
                    .iter()
                    .filter(|it| it.has_tags(search))
                    .map(|it| it.id);
                leaves.extend(ids.chain(search.fallback).map(Subject::item));
            }
            leaves.extend(node.subject());
            todo.extend(node.linked_table().map(|table| self.table(table).root));
            todo.extend(node.children());
        }
        Some(leaves)
    }
}
