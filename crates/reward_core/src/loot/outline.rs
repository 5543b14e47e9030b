//! Describes nodes and tables in words, for traces and tools.

use super::node::{Entry, Loot, Node, NodeId};
use crate::words::{id::Id, location::Location, refusal::Refusal};

/// One node of a table, for showing the table as a tree.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutlineRow {
    /// How many nodes it lies under.
    pub depth: u32,
    /// How its parent reaches it, such as an entry's weight or "otherwise"; may be empty.
    pub branch: String,
    /// The node, in a few words.
    pub node: String,
    /// The table that it refers to.
    pub link: Option<Id>,
    /// Where it is written, or else the node that stands for it, as a `Gear` does for its kinds.
    pub location: Option<Location>,
}

impl Loot {
    /// A table's nodes, depth first. Tables that it refers to are linked, not expanded.
    ///
    /// # Errors
    ///
    /// There is no such table.
    pub fn outline(&self, table: impl Into<Id>) -> Result<Vec<OutlineRow>, Refusal> {
        let mut rows = Vec::new();
        let mut todo = vec![(
            self.table(self.find(table.into())?).root,
            0,
            String::new(),
            None,
        )];
        while let Some((id, depth, branch, outer)) = todo.pop() {
            let location = self.location(id).or(outer);
            let node = self.node(id);
            let link = node.linked_table().map(|table| self.table(table).name);
            rows.push(OutlineRow {
                depth,
                branch,
                node: self.describe(id),
                link,
                location,
            });
            let branch = |at: usize| match node {
                Node::OneOf(entries) | Node::Distinct(_, entries) => entries.list[at].describe(),
                Node::If(..) => ["then", "otherwise"][at].to_owned(),
                Node::Pity(_) | Node::Chance(_, _, Some(_)) => ["hit", "miss"][at].to_owned(),
                Node::Nothing
                | Node::Fixed(_)
                | Node::Varying(..)
                | Node::Find(_)
                | Node::Gear(_)
                | Node::Table(_)
                | Node::All(_)
                | Node::Repeat(..)
                | Node::Chance(_, _, None)
                | Node::Shuffle(_)
                | Node::With(..)
                | Node::Props(..)
                | Node::Unique(_)
                | Node::First(..)
                | Node::AddCounter(..)
                | Node::SetCounter(..) => String::new(),
            };
            let children = node.children().into_iter().enumerate().rev();
            todo.extend(children.map(|(at, child)| (child, depth + 1, branch(at), location)));
        }
        Ok(rows)
    }

    /// A node in a few words. The words are also part of the saved key of a `limit` on an entry
    /// that names no subject, so changing them resets that entry's count in old saves.
    pub(crate) fn describe(&self, id: NodeId) -> String {
        match self.node(id) {
            Node::Nothing => "nothing".into(),
            Node::Fixed(reward) => reward.to_string(),
            Node::Varying(reward, amount) => format!(
                "{} ({})",
                reward.subject(),
                amount.describe(reward.decimals())
            ),
            Node::Find(search) => format!("find an item of {search}"),
            Node::Gear(leaf) => leaf.subject().to_string(),
            Node::Table(table) => format!("table {}", self.table(*table).name),
            Node::All(all) => format!("all of {}", all.len()),
            Node::OneOf(entries) => format!("one of {}", entries.list.len()),
            Node::Distinct(count, entries) => format!("{count} distinct of {}", entries.list.len()),
            Node::Repeat(times, _) => format!("repeat {times}"),
            Node::Chance(chance, ..) => format!("chance {chance}"),
            Node::If(condition, ..) => format!("if {condition}"),
            Node::Shuffle(_) => "shuffle".into(),
            Node::Pity(pity) => match pity.chance.formula() {
                Some(chance) => format!("pity {} ({chance} + {})", pity.id, pity.rule),
                None => format!("pity {} ({})", pity.id, pity.rule),
            },
            Node::With(bindings, _) => {
                let set = bindings
                    .iter()
                    .map(|(variable, to)| format!("{} = {to}", variable.name));
                format!("with {}", set.collect::<Vec<_>>().join(", "))
            }
            Node::Props(properties, _) => {
                let each: Vec<_> = properties.iter().map(ToString::to_string).collect();
                format!("props {}", each.join(", "))
            }
            Node::Unique(_) => "unique".into(),
            Node::First(count, _) => format!("first {count}"),
            Node::AddCounter(counter, amount) => format!("add {amount} to {}", counter.name),
            Node::SetCounter(counter, amount) => format!("set {} to {amount}", counter.name),
        }
    }
}

impl Entry {
    pub(super) fn describe(&self) -> String {
        let when = self.when.as_ref().map(|when| format!(", when {when}"));
        let limit = self.limit.map(|limit| format!(", limit {}", limit.draws));
        let when = when.unwrap_or_default();
        let limit = limit.unwrap_or_default();
        format!("weight {}{when}{limit}", self.per.after(self.weight))
    }
}
