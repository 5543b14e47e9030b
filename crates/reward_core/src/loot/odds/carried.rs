//! Which slots (pity counts, counters and claims) a series of rolls must carry to get the odds of a
//! drop right.
//!
//! Carrying all of them would multiply the states of counters that have nothing to do with each
//! other. A slot matters to a drop if a node above the drop reads it, or if it matters in that way
//! to a node that changes a slot that matters.

use std::collections::BTreeMap;

use super::{
    node_analysis::{Footprint, Mask, NodeAnalysis, SEEN, bit},
    odds_query::OddsQuery,
    state::State,
};
use crate::{
    loot::{
        amount::Amount,
        condition::Condition,
        context::{Claim, Context, Slot},
        eligibility::DrawState,
        node::{Entries, Loot, Node, NodeId},
        pity::PityRule,
    },
    words::subject::Subject,
};

/// How the slots and the drops under one node depend on each other.
#[derive(Default)]
pub(super) struct CarriedSlots {
    /// For each subject under the node, by its index: the slots that are read on the way to it.
    read_above: BTreeMap<u32, Mask>,
    /// For each set of slots that a node changes: the slots that are read on the way to that node.
    changed_under: BTreeMap<Mask, Mask>,
    /// For a slot that is only compared with numbers: a value that is past all of those.
    ceilings: BTreeMap<Slot, i64>,
    /// The slots that have no ceiling, since their size counts or they can fall.
    unbounded: Mask,
}

impl CarriedSlots {
    /// Empty for a node that changes no slot.
    pub(super) fn new(loot: &Loot, root: NodeId) -> Self {
        let analysis = loot.analysis();
        let mut carried = Self::default();
        if analysis.footprint(root).slots & !SEEN == 0 {
            return carried;
        }
        let mut reached = BTreeMap::<NodeId, Mask>::new();
        let mut todo = vec![(root, 0)];
        while let Some((id, above)) = todo.pop() {
            // A shared node is visited again only with a slot that is new to it.
            let known = reached.get(&id).copied();
            let above = above | known.unwrap_or(0);
            if known == Some(above) {
                continue;
            }
            reached.insert(id, above);
            let node = loot.node(id);
            let read = carried.visit(loot, id, above);
            let linked = node.linked_table().map(|table| loot.table(table).root);
            todo.extend((node.children().into_iter().chain(linked)).map(|child| (child, read)));
        }
        carried
    }

    /// Records what one node drops and changes. Returns the slots that decide its children.
    fn visit(&mut self, loot: &Loot, id: NodeId, above: Mask) -> Mask {
        let analysis = loot.analysis();
        let node = loot.node(id);
        let own = analysis
            .own_footprint(loot, node, Footprint::default())
            .slots
            & !SEEN;
        let mut read = above | own;
        let mut changed = 0;
        match node {
            Node::Fixed(_) | Node::Varying(..) | Node::Gear(_) => {
                *self.read_above.entry(analysis.leaf(id)).or_default() |= read;
                self.unbounded |= own;
            }
            Node::Find(search) => {
                let items = loot.finder.tiers(1, search.top);
                for item in items {
                    changed |= mask_of(analysis, Slot::Claim(Claim::Find(item.id)));
                    item.when
                        .iter()
                        .for_each(|when| self.compare(analysis, when));
                }
                let ids = items.iter().map(|item| item.id).chain(search.fallback);
                for subject in ids.filter_map(|id| analysis.place(Subject::item(id))) {
                    *self.read_above.entry(subject).or_default() |= read;
                }
            }
            Node::OneOf(entries) => changed = self.entries(analysis, entries),
            Node::Distinct(count, entries) => {
                self.unbounded |= analysis.of_amount(count).slots;
                changed = self.entries(analysis, entries);
            }
            Node::If(condition, ..) => self.compare(analysis, condition),
            Node::Pity(pity) => {
                changed = mask_of(analysis, Slot::Pity(pity.scope, pity.id));
                self.unbounded |= analysis.of_per(&pity.chance).slots;
                match pity.rule {
                    // The chance never rises, so the misses need no counting.
                    PityRule::Ramp { step, .. } | PityRule::Even { step, .. } if step <= 0.0 => {
                        self.raise_ceiling(Slot::Pity(pity.scope, pity.id), 0);
                    }
                    PityRule::Ramp { .. } | PityRule::Even { .. } | PityRule::Hard { .. } => {
                        self.unbounded |= own;
                    }
                }
            }
            Node::AddCounter(counter, amount) | Node::SetCounter(counter, amount) => {
                changed = Slot::of(*counter).map_or(0, |slot| mask_of(analysis, slot));
                self.unbounded |= analysis.of_amount(amount).slots;
                if matches!(node, Node::AddCounter(..)) && may_be_negative(amount) {
                    self.unbounded |= changed;
                }
            }
            // What one part drops decides what the later parts may, so all their slots count.
            Node::Unique(_) | Node::First(..) => {
                self.unbounded |= own;
                read |= analysis.footprint(id).slots & !SEEN;
            }
            Node::Nothing
            | Node::Table(_)
            | Node::All(_)
            | Node::Repeat(..)
            | Node::Chance(..)
            | Node::Shuffle(_)
            | Node::With(..)
            | Node::Props(..) => self.unbounded |= own,
        }
        if changed != 0 {
            *self.changed_under.entry(changed).or_default() |= read;
        }
        read
    }

    /// Records what a list's entries read. Returns the slots of their limits.
    fn entries(&mut self, analysis: &NodeAnalysis, entries: &Entries) -> Mask {
        let mut limits = 0;
        for entry in &entries.list {
            self.unbounded |= analysis.of_per(&entry.per).slots;
            entry
                .when
                .iter()
                .for_each(|when| self.compare(analysis, when));
            let claim = entry.limit.map(|limit| Slot::Claim(Claim::Draw(limit.key)));
            limits |= claim.map_or(0, |slot| mask_of(analysis, slot));
        }
        limits
    }

    fn compare(&mut self, analysis: &NodeAnalysis, condition: &Condition) {
        match condition {
            Condition::Flag(_) => {}
            Condition::AtLeast(variable, bound) | Condition::AtMost(variable, bound) => {
                if let Some(slot) = Slot::of(*variable) {
                    self.raise_ceiling(slot, bound.saturating_add(1));
                }
            }
            Condition::Not(inner) | Condition::Formula(_, Some(inner)) => {
                self.compare(analysis, inner);
            }
            Condition::And(all) | Condition::Or(all) => {
                all.iter().for_each(|it| self.compare(analysis, it));
            }
            Condition::Formula(_, None) => self.unbounded |= analysis.of_condition(condition).slots,
        }
    }

    fn raise_ceiling(&mut self, slot: Slot, to: i64) {
        let ceiling = self.ceilings.entry(slot).or_insert(to);
        *ceiling = to.max(*ceiling);
    }

    /// The indices of the subjects under the node.
    pub(super) fn subjects(&self) -> impl Iterator<Item = u32> {
        self.read_above.keys().copied()
    }

    /// The slots that matter to any of these subjects; 0 if each roll gives them alike.
    pub(super) fn needed_for(&self, subjects: impl IntoIterator<Item = u32>) -> Mask {
        let read = subjects
            .into_iter()
            .filter_map(|it| self.read_above.get(&it));
        let mut needed = read.fold(0, |all, mask| all | mask);
        let mut changed_here = 0;
        loop {
            let before = needed;
            for (changed, read) in &self.changed_under {
                changed_here |= changed;
                needed |= if changed & needed != 0 { *read } else { 0 };
            }
            if needed == before {
                // A slot that only other tables change keeps the context's value.
                return needed & changed_here;
            }
        }
    }

    /// Lowers each of the `live` slots to its ceiling, so that a count that rises for ever still
    /// gives few states.
    pub(super) fn capped(&self, query: &OddsQuery, mut state: State, live: Mask) -> State {
        for (slot, ceiling) in &self.ceilings {
            let is_capped = mask_of(query.analysis, *slot) & live & !self.unbounded != 0;
            if is_capped && query.view(&state).slot(*slot) > *ceiling {
                state = query.changed(&state, *slot, |_| *ceiling);
            }
        }
        state
    }
}

fn mask_of(analysis: &NodeAnalysis, slot: Slot) -> Mask {
    analysis.slot(slot).map_or(0, bit)
}

fn may_be_negative(amount: &Amount) -> bool {
    amount.has_inputs() || *amount.range(&Context::new()).start() < 0
}
