//! The rows of one table, worked out from its root down.
//!
//! From the leaves up, each shared table gets a row for each subject under it, which pays only when
//! many tables are asked about. Where a roll takes one way of several, the chances of all ways into a
//! table add up, so it is enough to walk that table once with their sum.

use super::{Stateless, Visits, exclusive};
use crate::loot::{
    node::NodeId,
    odds::{budget::NoExactAnswer, odds_query::OddsQuery},
};

impl Stateless<'_> {
    /// As `push_merged_rows` on an empty stack. It does not count the visits of shared tables, so it is
    /// only for a root that no variable can push past their limit.
    pub(super) fn push_rows_downward(
        &mut self,
        query: &mut OddsQuery,
        root: NodeId,
    ) -> Result<Visits, NoExactAnswer> {
        let loot = query.loot;
        self.postponed = Some(vec![0.0; loot.tables.len()]);
        let visits = self.push_rows(query, root, 1.0)?;
        for table in loot.leaves_first.iter().rev() {
            let share = (self.postponed.as_ref()).map_or(0.0, |it| it[table.0 as usize]);
            self.push_rows(query, loot.table(*table).root, share)?;
            self.merge_if_long(0, exclusive);
        }
        self.postponed = None;
        self.merge(0, exclusive);
        Ok(visits)
    }
}
