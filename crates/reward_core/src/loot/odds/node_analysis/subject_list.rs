//! Collects the subjects of a set's nodes, so that only the distinct ones need sorting.

use super::Index;
use crate::{
    loot::node::{Loot, Node},
    words::subject::Subject,
};

#[derive(Default)]
pub(super) struct SubjectList {
    /// A number for each subject, from 1 in the order met. The other fields hold these numbers.
    pub(super) numbers: Index<Subject>,
    /// Those that an entry names or the finder has.
    pub(super) named: Vec<u32>,
    /// Those whose amounts have decimals, with how many.
    pub(super) decimals: Vec<(u32, u8)>,
    /// For each node: what it drops, or 0 if it is no leaf.
    pub(super) leaves: Vec<u32>,
}

impl SubjectList {
    /// A list with the finder's items, and no node yet.
    pub(super) fn new(loot: &Loot) -> Self {
        let mut list = Self::default();
        list.leaves.reserve(loot.nodes.len());
        for item in &loot.finder.items {
            list.add_named(Subject::item(item.id));
        }
        list
    }

    /// Adds the next node.
    #[inline]
    pub(super) fn add(&mut self, node: &Node) {
        let leaf = node.subject().map_or(0, |subject| self.number(subject));
        self.leaves.push(leaf);
        if let Node::Fixed(reward) | Node::Varying(reward, _) = node
            && reward.decimals() > 0
        {
            self.decimals.push((leaf, reward.decimals()));
        } else if let Node::OneOf(entries) | Node::Distinct(_, entries) = node {
            for subject in entries.list.iter().filter_map(|entry| entry.subject) {
                self.add_named(subject);
            }
        } else if let Node::Find(search) = node
            && let Some(fallback) = search.fallback
        {
            self.number(Subject::item(fallback));
        }
    }

    fn add_named(&mut self, subject: Subject) {
        let number = self.number(subject);
        self.named.push(number);
    }

    #[inline]
    fn number(&mut self, subject: Subject) -> u32 {
        if let Some(number) = self.numbers.get(&subject) {
            return *number;
        }
        let number = self.numbers.len() as u32 + 1;
        self.numbers.insert(subject, number);
        number
    }
}
