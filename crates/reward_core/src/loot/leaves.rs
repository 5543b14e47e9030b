//! All that a table names as a drop, whatever its conditions and odds.

use std::collections::BTreeSet;

use super::node::{Loot, Node};
use crate::words::{id::Id, subject::Subject};

impl Loot {
    /// `None` once `steps` is used up. Many tables may share one large one, so a caller that asks about
    /// each gives them one count.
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
