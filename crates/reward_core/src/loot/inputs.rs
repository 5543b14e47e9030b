//! The variables and flags that a table reads.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    node::{Entries, Loot, Node, NodeId},
    variable::{Input, Reads},
};
use crate::{
    reading::checker::{Checker, Noun},
    words::{id::Id, refusal::Refusal},
};

/// The variables and flags that a table names, there or in the tables that it refers to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inputs {
    /// The variables, including supplied ones such as `stat:luck`.
    pub variables: BTreeSet<Id>,
    /// The flags, including those of the classes if the table has a `Find`.
    pub flags: BTreeSet<Id>,
}

impl Loot {
    /// What a table reads from its context, for a tool that lets its user change that. A variable
    /// that a `With` sets is left out, unless it is read outside that `With` too.
    ///
    /// # Errors
    ///
    /// There is no such table.
    pub fn inputs(&self, table: impl Into<Id>) -> Result<Inputs, Refusal> {
        let root = self.table(self.find(table.into())?).root;
        Ok(self.inputs_under(vec![root]))
    }

    /// What any table reads, and what other sections do: those of the `named` that no `With` sets.
    pub(crate) fn inputs_of_all(&self, named: &Inputs) -> Inputs {
        let mut inputs = named.clone();
        let mut ranks = Vec::new();
        for node in &self.nodes {
            if let Node::With(bindings, _) = node {
                for (variable, _) in bindings {
                    inputs.variables.remove(&variable.name);
                }
            } else if let Node::OneOf(entries) | Node::Distinct(_, entries) = node {
                ranks.extend(
                    entries
                        .list
                        .iter()
                        .filter_map(|it| Some(it.max_rank?.0.name)),
                );
            }
        }
        inputs.variables.extend(ranks);
        inputs.add(&self.inputs_under(self.tables.iter().map(|table| table.root).collect()));
        inputs
    }

    fn inputs_under(&self, roots: Vec<NodeId>) -> Inputs {
        // Children first, and without recursion: tables may nest thousands of nodes deep.
        let mut known = BTreeMap::<NodeId, Inputs>::new();
        let mut todo = roots.clone();
        while let Some(&id) = todo.last() {
            let node = self.node(id);
            let children = match node.linked_table() {
                Some(table) => vec![self.table(table).root],
                None => node.children(),
            };
            let waiting = todo.len();
            todo.extend(children.iter().filter(|it| !known.contains_key(it)));
            // Nothing was pushed, so the inputs of all children are known.
            if todo.len() == waiting {
                let mut inputs = Inputs::default();
                children.iter().for_each(|child| inputs.add(&known[child]));
                inputs.node(node, self);
                known.insert(id, inputs);
                todo.pop();
            }
        }
        let mut inputs = Inputs::default();
        roots.iter().for_each(|root| inputs.add(&known[root]));
        inputs
    }
}

impl Inputs {
    /// All that the files read so far have named.
    pub(crate) fn named_in(check: &Checker) -> Self {
        let of = |noun| {
            check
                .inputs
                .iter()
                .filter(move |it| it.0 == noun)
                .map(|it| it.1)
        };
        Self {
            variables: of(Noun::VARIABLE).collect(),
            flags: of(Noun::FLAG).collect(),
        }
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.variables.extend(&other.variables);
        self.flags.extend(&other.flags);
    }

    /// Adds a node's own inputs to those of its children.
    fn node(&mut self, node: &Node, loot: &Loot) {
        match node {
            Node::Varying(_, amount)
            | Node::Repeat(amount, _)
            | Node::First(amount, _)
            | Node::AddCounter(_, amount)
            | Node::SetCounter(_, amount) => self.note(amount.reads()),
            Node::OneOf(entries) => self.entries(entries),
            Node::Distinct(count, entries) => {
                self.note(count.reads());
                self.entries(entries);
            }
            Node::Chance(chance, ..) => self.note(chance.per.reads()),
            Node::If(condition, ..) => self.note(condition.reads()),
            Node::Pity(pity) => self.note(pity.chance.reads()),
            Node::Props(all, _) => all.iter().for_each(|it| self.note(it.reads())),
            Node::With(bindings, _) => {
                // Last first: a binding hides its variable from the child and from later amounts,
                // but not from its own amount or earlier ones.
                for (variable, amount) in bindings.iter().rev() {
                    self.variables.remove(&variable.name);
                    self.note(amount.reads());
                }
            }
            Node::Find(search) => {
                self.flags.extend(&loot.finder.classes);
                let items = loot.finder.items.iter();
                let items = items.filter(|item| (search.bottom..=search.top).contains(&item.tier));
                items
                    .flat_map(|item| &item.when)
                    .for_each(|when| self.note(when.reads()));
            }
            Node::Gear(_) => loot.gear.iter().for_each(|gear| self.add(&gear.inputs)),
            Node::Nothing
            | Node::Fixed(_)
            | Node::Table(_)
            | Node::All(_)
            | Node::Shuffle(_)
            | Node::Unique(_) => {}
        }
    }

    fn entries(&mut self, entries: &Entries) {
        for entry in &entries.list {
            self.note(entry.per.reads());
            entry.when.iter().for_each(|when| self.note(when.reads()));
        }
    }

    pub(super) fn note(&mut self, reads: Reads) {
        for input in reads.inputs {
            match input {
                Input::Variable(variable) => self.variables.insert(variable.name),
                Input::Flag(name) => self.flags.insert(name),
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::Tables;

    #[test]
    fn a_table_reads_what_its_links_read_less_what_it_sets() {
        let tables = Tables::from_ron(
            r#"(version: 1, loot: {
                "purse": Currency("gold", (min: 1, max: 2, per: {"size": 1, "stat:luck": 1})),
                "boss": If(Not(Flag("easy")), With({"size": (min: 1, max: 1, per: {"floor": 1})}, Table("purse"))),
            })"#,
        )
        .unwrap();
        let inputs = tables.loot().inputs("boss").unwrap();
        assert_eq!(Vec::from_iter(inputs.variables), ["floor", "stat:luck"]);
        assert_eq!(Vec::from_iter(inputs.flags), ["easy"]);
    }
}
