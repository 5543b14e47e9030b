//! All that a table names as a drop, whatever its conditions and odds.

use std::collections::{BTreeMap, BTreeSet};

use super::node::{Loot, Node};
use crate::words::{id::Id, subject::Subject};

/// The largest amount in which one leaf gives each subject, while every variable is 0.
pub(crate) type Leaves = BTreeMap<Subject, u64>;

impl Loot {
    /// Every subject that `table` or a table that it refers to can name; `None` if there is no such
    /// table or `steps` runs out. Each node and item looked at costs a step. Many tables may refer
    /// to one large table, so a caller that asks about several shares one `steps` among the calls.
    pub(crate) fn leaves(&self, table: Id, steps: &mut usize) -> Option<Leaves> {
        let mut todo = vec![self.table(self.find(table).ok()?).root];
        let mut seen = BTreeSet::new();
        let mut leaves = Leaves::new();
        let mut add = |subject, amount: i64| {
            let most = leaves.entry(subject).or_default();
            *most = amount.unsigned_abs().max(*most);
        };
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
                ids.chain(search.fallback)
                    .for_each(|id| add(Subject::item(id), 1));
            }
            if let Node::Fixed(reward) = node {
                add(reward.subject(), reward.amount());
            } else if let Node::Varying(reward, amount) = node {
                add(reward.subject(), amount.written_max());
            } else if let Some(subject) = node.subject() {
                add(subject, 1);
            }
            todo.extend(node.linked_table().map(|table| self.table(table).root));
            todo.extend(node.children());
        }
        Some(leaves)
    }
}
