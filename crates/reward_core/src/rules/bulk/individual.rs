//! Finds the drops that do not add up, since no two of them are alike.

use std::collections::BTreeSet;

use crate::{
    holdings::stats::StatKind,
    loot::node::{Node, NodeId},
    rules::rule_context::RuleContext,
    words::subject::{RewardKind, Subject},
};

/// Some gear, offer, curio with `gives`, drop with properties, or percentage of a stat that
/// multiplies, that is named under `root`, whatever its conditions and odds.
pub(super) fn find(root: NodeId, cx: &RuleContext) -> Option<Subject> {
    const ANY_ITEM: Subject = Subject {
        kind: RewardKind::Item,
        id: None,
    };
    let rolls_more = |id| {
        cx.catalog
            .curios
            .get(id)
            .is_some_and(|it| it.gives.is_some())
    };
    let multiplies =
        |id| (cx.catalog.stats.get(id)).is_some_and(|it| it.kind() == StatKind::Product);
    // A node is seen at most twice: under a `Props`, and outside any.
    let mut seen = BTreeSet::new();
    let mut todo = vec![(root, false)];
    while let Some((id, has_props)) = todo.pop() {
        if !seen.insert((id, has_props)) {
            continue;
        }
        let node = cx.loot.node(id);
        let found = matches!(node, Node::Find(_)).then_some(ANY_ITEM);
        let individual = node.subject().or(found).filter(|it| match it.kind {
            RewardKind::Gear | RewardKind::Offer => true,
            RewardKind::Curio => it.id.is_some_and(rolls_more),
            RewardKind::Item | RewardKind::Custom => has_props,
            RewardKind::StatPercent => it.id.is_some_and(multiplies),
            _ => false,
        });
        if individual.is_some() {
            return individual;
        }
        let has_props = has_props || matches!(node, Node::Props(..));
        let linked = node.linked_table().map(|table| cx.loot.table(table).root);
        let children = node.children().into_iter().chain(linked);
        todo.extend(children.map(|child| (child, has_props)));
    }
    None
}
