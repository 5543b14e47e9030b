//! The start of each table's roll, worked out at load.
//!
//! Most tables begin with links and with draws by fixed weights. Among the nodes, each such draw waits
//! for seven reads of memory in a row. Here it waits for one, and the links are followed already. A
//! shortcut draws the same random numbers as the nodes would, and counts the same visits.

use std::sync::Arc;

use super::node::{Loot, Node, NodeId, TableId};
use crate::words::stream::Stream;

#[derive(Clone, Debug, Default)]
pub(crate) struct Shortcuts {
    /// For each table that was loaded. One that an `Extension` adds has none.
    starts: Arc<[Stop]>,
    columns: Arc<[Column]>,
}

/// The first node that is no link.
#[derive(Clone, Copy, Debug)]
struct Stop {
    node: NodeId,
    /// How many links lead to it.
    links: u32,
    /// Where the columns of its draw begin.
    first_column: u32,
    /// 0 unless it is a draw by fixed weights.
    columns: u32,
}

impl Stop {
    const fn at(node: NodeId) -> Self {
        Self {
            node,
            links: 0,
            first_column: 0,
            columns: 0,
        }
    }
}

/// A column of a list's `Weights`, with the stops of its two entries in place of their indices.
#[derive(Clone, Copy, Debug)]
struct Column {
    threshold: u64,
    own: Stop,
    alias: Stop,
}

impl Shortcuts {
    /// The shortcuts of tables that are linked.
    pub(super) fn of(loot: &Loot) -> Self {
        let mut starts: Vec<_> = loot.tables.iter().map(|it| Stop::at(it.root)).collect();
        let mut columns = Vec::new();
        for &table in &loot.leaves_first {
            let start = stop(loot, loot.table(table).root, &starts, &mut columns);
            starts[table.0 as usize] = start;
        }
        Self {
            starts: starts.into(),
            columns: columns.into(),
        }
    }
}

/// Where a roll of `id` first stops. `starts` has that of each table which it refers to.
fn stop(loot: &Loot, id: NodeId, starts: &[Stop], columns: &mut Vec<Column>) -> Stop {
    let node = loot.node(id);
    if let Node::Table(table) = node {
        let start = starts[table.0 as usize];
        let links = start.links + 1;
        return Stop { links, ..start };
    }
    let Node::OneOf(entries) = node else {
        return Stop::at(id);
    };
    let Some(weights) = &entries.fixed else {
        return Stop::at(id);
    };
    let stops: Vec<_> = (entries.list.iter())
        .map(|entry| stop(loot, entry.node, starts, columns))
        .collect();
    let first_column = columns.len() as u32;
    columns.extend(
        weights
            .columns()
            .iter()
            .zip(&stops)
            .map(|(it, own)| Column {
                threshold: it.threshold,
                own: *own,
                alias: stops[it.alias],
            }),
    );
    Stop {
        first_column,
        columns: stops.len() as u32,
        ..Stop::at(id)
    }
}

impl Loot {
    /// Rolls a table up to its first node that is neither a link nor a draw by fixed weights, and
    /// takes the visits before that node off `visits_left`. Only for a roll that leaves nothing out
    /// and records no step.
    #[inline(always)]
    pub(super) fn shortcut(
        &self,
        table: TableId,
        stream: &mut Stream,
        visits_left: &mut i64,
    ) -> NodeId {
        let Shortcuts { starts, columns } = &self.shortcuts;
        let Some(mut stop) = starts.get(table.0 as usize).copied() else {
            return self.table(table).root;
        };
        let mut visits = stop.links;
        while stop.columns > 0 {
            // As `Weights::pick`.
            let wide = u128::from(stream.next_u64()) * u128::from(stop.columns);
            let column = &columns[stop.first_column as usize + (wide >> 64) as usize];
            let is_own = (wide as u64) < column.threshold;
            stop = *std::hint::select_unpredictable(is_own, &column.own, &column.alias);
            visits += 1 + stop.links;
        }
        *visits_left -= i64::from(visits);
        stop.node
    }
}

#[cfg(test)]
mod tests {
    use super::Shortcuts;
    use crate::{
        Stream, Tables,
        loot::{Context, Roll},
    };

    #[test]
    fn a_shortcut_drops_draws_and_counts_what_the_nodes_do() {
        let tables = Tables::from_ron(
            r#"(version: 1, loot: {
                "top": Table("lists"),
                "lists": OneOf([
                    (weight: 3, drop: Item("bread")),
                    (weight: 0, drop: Item("never")),
                    (weight: 2, drop: OneOf([(weight: 1, drop: Nothing), (weight: 7, drop: Table("link"))])),
                    (weight: 4, drop: All([Table("link"), Repeat(2, Table("gems")), Unique(Repeat(2, Table("gems")))])),
                ]),
                "link": Table("gems"),
                "gems": OneOf([(weight: 5, drop: Item("quartz")), (weight: 1, drop: Currency("gold", (min: 1, max: 9)))]),
            })"#,
        )
        .unwrap();
        let mut without = tables.loot().clone();
        without.shortcuts = Shortcuts::default();
        assert_eq!(tables.loot().shortcuts.columns.len(), 8);
        for seed in 0..500 {
            let [short, long] = [tables.loot(), &without].map(|loot| {
                let mut stream = Stream::new(seed);
                let mut roll = Roll::new();
                (loot.roll("top", &Context::new(), &mut stream, &mut roll)).unwrap();
                (roll.work(), roll.drops, stream)
            });
            assert_eq!(short, long);
        }
    }
}
