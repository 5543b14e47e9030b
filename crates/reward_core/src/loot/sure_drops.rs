//! What every roll of a table gives at least, whatever its luck.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    context::Context,
    node::{Entries, Loot, Node, NodeId},
    survey::{Start, Survey},
};
use crate::words::{id::Id, refusal::Refusal, subject::Subject};

/// The least total of each subject.
pub(crate) type SureDrops = BTreeMap<Subject, u64>;

impl Loot {
    /// It may miss a drop that only many branches together make sure, but lists none that is not.
    pub(crate) fn sure_drops(&self, table: Id, context: &Context) -> Result<SureDrops, Refusal> {
        self.sure_drops_of_many(table, 1, context)
    }

    /// As `sure_drops`, for so many `rolls` that are each granted before the next.
    pub(crate) fn sure_drops_of_many(
        &self,
        table: Id,
        rolls: u64,
        context: &Context,
    ) -> Result<SureDrops, Refusal> {
        let banished = &BTreeSet::new();
        let start = Start { context, banished };
        let root = self.table(self.find(table)?).root;
        let survey = &mut Survey::new(self, &start);
        let mut drops = SureDrops::new();
        add(survey, root, 1, &mut drops);
        if rolls > 1 {
            survey.follows_grants = true;
            add(survey, root, rolls - 1, &mut drops);
        }
        Ok(drops)
    }
}

/// Adds what a node drops when it is rolled so many `times`. A node that may not be rolled at all is
/// still visited, 0 times, for the counters that it may change.
fn add(survey: &mut Survey<Start>, id: NodeId, times: u64, drops: &mut SureDrops) {
    if !survey.step() {
        return;
    }
    let node = survey.loot.node(id);
    let least =
        |survey: &Survey<Start>, amount| survey.range(amount).start().max(&0).unsigned_abs();
    let mut give = |amount: u64| {
        if let (Some(subject), total @ 1..) = (node.subject(), amount.saturating_mul(times)) {
            let sum = drops.entry(subject).or_default();
            *sum = sum.saturating_add(total);
        }
    };
    let sure_child = match node {
        Node::Nothing | Node::Find(_) => return,
        Node::Fixed(reward) => return give(reward.amount().max(0).unsigned_abs()),
        Node::Varying(_, amount) => return give(least(survey, amount)),
        Node::Gear(_) => return give(1),
        Node::AddCounter(counter, _) | Node::SetCounter(counter, _) => {
            survey.changes.counters.insert(counter.name);
            return;
        }
        Node::Table(table) => return add(survey, survey.loot.table(*table).root, times, drops),
        Node::All(all) => return all.iter().for_each(|it| add(survey, *it, times, drops)),
        Node::Shuffle(node) | Node::Unique(node) | Node::Props(_, node) => {
            return add(survey, *node, times, drops);
        }
        Node::With(bindings, node) => {
            let outer = survey.bind(bindings);
            add(survey, *node, times, drops);
            return survey.unbind(outer);
        }
        Node::Repeat(rounds, node) => {
            let rounds = least(survey, rounds);
            // The first pass only finds the counters that one round changes for the next.
            if times > 0 {
                add(survey, *node, 0, drops);
            }
            return add(survey, *node, times.saturating_mul(rounds), drops);
        }
        Node::If(condition, then, otherwise) => survey
            .certain(|it| condition.holds(it))
            .map(|holds| if holds { *then } else { *otherwise }),
        Node::Chance(chance, hit, miss) => match survey.certain(|it| chance.value(it)) {
            Some(1.0) => Some(*hit),
            Some(0.0) => *miss,
            _ => None,
        },
        // A limit or a `Unique` may keep the only entry out of a second round.
        Node::OneOf(entries) => {
            only_entry(survey, entries).filter(|_| times == 1 && !survey.follows_grants)
        }
        Node::Distinct(..) | Node::Pity(_) | Node::First(..) => None,
    };
    match sure_child {
        Some(child) => add(survey, child, times, drops),
        None => (node.children().into_iter()).for_each(|it| add(survey, it, 0, drops)),
    }
}

/// The node of a list's only eligible entry.
fn only_entry(survey: &Survey<Start>, entries: &Entries) -> Option<NodeId> {
    survey.certain(|survey| {
        let mut eligible = (entries.list.iter()).filter(|it| it.eligible_weight(survey).is_ok());
        let first = eligible.next()?;
        eligible.next().is_none().then_some(first.node)
    })?
}
