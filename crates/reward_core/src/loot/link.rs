//! The checks that span tables: cycles, depth and the cost of a roll.
//!
//! Tables are costed in an order where each follows those that it refers to, so a reference is
//! looked up and never expanded.

use super::{
    compile::{Compiler, curio_table},
    node::{Loot, Node, NodeId, TableId},
};
use crate::{
    reading::graph::leaves_first,
    words::{limit, reward::Reward},
};

/// The greatest depth and the most node visits of rolling a node and granting what it drops.
#[derive(Clone, Copy, Default)]
struct Cost {
    depth: u32,
    visits: u64,
}

impl Cost {
    fn times(self, times: i64) -> Self {
        Self {
            visits: self.visits.saturating_mul(times.max(0).unsigned_abs()),
            ..self
        }
    }

    fn is_past_a_limit(self) -> bool {
        self.depth > limit::REFERENCE_DEPTH || self.visits > limit::ROLL_VISITS
    }
}

/// Runs the checks and, unless there is a cycle, sets `Loot::leaves_first` and `Loot::most_visits`.
pub(super) fn link(compiler: &mut Compiler) {
    let Compiler {
        check,
        loot,
        edges,
        spans,
        ..
    } = compiler;
    let order = match leaves_first(edges) {
        Ok(order) => order,
        Err(cycles) => {
            for cycle in cycles {
                let names = cycle.spell(|table| loot.tables[table].name);
                check
                    .error(
                        cycle.span,
                        format_args!("these tables form a cycle: {names}"),
                    )
                    .help("remove one of the references");
            }
            return;
        }
    };
    let mut costs = vec![Cost::default(); order.len()];
    for &table in &order {
        let cost = cost(loot, &costs, loot.tables[table].root);
        costs[table] = cost;
        // Only the first table past a limit is at fault, not each that refers to it.
        if !cost.is_past_a_limit()
            || edges[table]
                .iter()
                .any(|edge| costs[edge.to].is_past_a_limit())
        {
            continue;
        }
        let name = loot.tables[table].name;
        if cost.depth > limit::REFERENCE_DEPTH {
            let most = limit::REFERENCE_DEPTH;
            let message =
                format!("`{name}` passes the depth limit of {most} nodes through references");
            check
                .error(spans[table], message)
                .help("shorten the chain of tables");
        } else {
            let visits = cost.visits;
            let most = limit::ROLL_VISITS;
            let message = format!(
                "a roll of `{name}` can visit {visits} nodes, past the limit of {most} node visits"
            );
            check
                .error(spans[table], message)
                .help("give one leaf a larger amount instead of repeating it");
        }
    }
    loot.most_visits = costs.iter().map(|cost| cost.visits).collect();
    loot.leaves_first = order
        .into_iter()
        .map(|table| TableId(table as u32))
        .collect();
}

/// The cost of a node, with every variable at 0. `tables` has the cost of each table it refers to.
fn cost(loot: &Loot, tables: &[Cost], id: NodeId) -> Cost {
    let node = loot.node(id);
    let mut children: Vec<_> = node
        .children()
        .into_iter()
        .map(|it| cost(loot, tables, it))
        .collect();
    // Each rank of a curio that is granted rolls the curio's `gives` table.
    let gives = |curio| {
        let table = loot.index.get(&curio_table(curio));
        table.map_or_else(Cost::default, |table| tables[table.0 as usize])
    };
    // How many of the children one roll runs, at most.
    let mut running = 1;
    match node {
        Node::All(_) => running = children.len(),
        Node::Distinct(count, _) => {
            running = usize::try_from(count.written_max().max(1)).unwrap_or(usize::MAX);
        }
        Node::Repeat(times, _) => children[0] = children[0].times(times.written_max()),
        Node::Props(properties, _) => children[0] = children[0].times(1 + properties.len() as i64),
        Node::Table(table) => children.push(tables[table.0 as usize]),
        Node::Fixed(reward @ Reward::Curio { id, .. }) => {
            children.push(gives(*id).times(reward.amount()));
        }
        Node::Varying(Reward::Curio { id, .. }, ranks) => {
            children.push(gives(*id).times(ranks.written_max()));
        }
        Node::Nothing
        | Node::Fixed(_)
        | Node::Varying(..)
        | Node::Find(_)
        | Node::Gear(_)
        | Node::OneOf(_)
        | Node::Chance(..)
        | Node::If(..)
        | Node::Shuffle(_)
        | Node::Pity(_)
        | Node::With(..)
        | Node::Unique(_)
        | Node::First(..)
        | Node::AddCounter(..)
        | Node::SetCounter(..) => {}
    }
    children.sort_unstable_by_key(|child| std::cmp::Reverse(child.visits));
    let visits = children
        .iter()
        .take(running)
        .fold(1_u64, |sum, it| sum.saturating_add(it.visits));
    let depth = children
        .iter()
        .map(|child| child.depth)
        .max()
        .unwrap_or(0)
        .saturating_add(1);
    Cost { depth, visits }
}
