//! Which nodes may drop one subject.

use super::{Unanswered, odds_query::OddsQuery};
use crate::{
    loot::{
        finder::Search,
        node::{Loot, Node, NodeId},
    },
    words::{id::Id, limit, subject::Subject},
};

/// The one subject that a query asks about, so that nodes which cannot drop it can be skipped.
pub(super) struct Focus {
    /// Its index in `NodeAnalysis::subjects`.
    pub(super) subject: u32,
    /// For each node: whether the node, or one under it, may drop the subject.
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

    /// Fills `gives` for a node and those under it. Linked tables must be marked first.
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

    /// Whether a stateless node can be skipped: it cannot drop the subject, and no variable can
    /// make it so long that the roll is refused.
    pub(super) fn ignores(&self, query: &OddsQuery, node: NodeId) -> bool {
        !self.may_give(node) && !query.analysis.footprint(node).open_ended
    }
}

impl Loot {
    /// Of some subjects that share a name, the one that a table can give; the first if it gives
    /// none.
    ///
    /// # Errors
    ///
    /// There is no such table, no subject, or the table can give several of them.
    #[doc(hidden)]
    pub fn drop_among(
        &self,
        table: impl Into<Id>,
        subjects: &[Subject],
    ) -> Result<Subject, Unanswered> {
        let table = self.table(self.find(table.into())?);
        Unanswered::check_range("drops", subjects.len() as u64, limit::GOAL_DROPS)?;
        let may_give =
            |it: &Subject| Focus::new(self, *it).is_some_and(|it| it.may_give(table.root));
        let mut given = subjects
            .iter()
            .copied()
            .filter(|it| subjects.len() == 1 || may_give(it));
        match (given.next(), given.next()) {
            (Some(first), Some(second)) => Err(Unanswered::Ambiguous {
                table: table.name,
                first,
                second,
            }),
            (only, _) => Ok(only.unwrap_or(subjects[0])),
        }
    }
}
