//! What each node can read and change, worked out once for a set of tables.
//!
//! Odds use a node's `Footprint` to tell whether it is stateless, and which parts of a state matter
//! to it. The analysis also numbers the subjects, the slots (pity counts, counters and claims) and
//! the variables that a `With` sets.

mod subject_list;

use std::{
    collections::HashMap,
    hash::BuildHasherDefault,
    ops::{BitOr, BitOrAssign},
};

use self::subject_list::SubjectList;
use crate::{
    loot::{
        amount::Amount,
        condition::Condition,
        context::{Claim, Slot},
        node::{Entries, Loot, Node, NodeId},
        variable::{Per, Reads, Variable},
    },
    words::{
        id::{Id, IdHasher, IdIndex},
        subject::Subject,
    },
};

type Index<K> = HashMap<K, u32, BuildHasherDefault<IdHasher>>;

/// A set of slots, one bit each, plus `SEEN`. With more than 127 slots some share a bit, which only
/// makes a state remember more than it needs.
pub(super) type Mask = u128;

/// The bit for the list of what has dropped inside a `Unique`.
pub(super) const SEEN: Mask = 1 << 127;

/// The bit in a `Mask` of the slot with this number.
pub(super) fn bit(slot: u32) -> Mask {
    1 << (slot % 127)
}

/// What a node and all the nodes under it depend on, linked tables included.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Footprint {
    /// The slots that the nodes read or change, and `SEEN` if a `Unique` could exclude an entry.
    pub(super) slots: Mask,
    /// The variables that the nodes read and that some `With` sets; see `NodeAnalysis::binding`.
    pub(super) bound: u64,
    /// Whether there is a `First` among the nodes, or a `Unique` that can exclude something.
    pub(super) scoped: bool,
    /// Whether there is a `Pity` among the nodes.
    pub(super) pity: bool,
    /// Whether a variable could get a roll refused: by a count that passes the limit on visits, or by
    /// a formula that fails.
    pub(super) open_ended: bool,
    /// The most entries or items that any one of the nodes chooses among.
    pub(super) widest: u32,
}

impl Footprint {
    /// Whether none of the nodes can change the odds of another. `SEEN` alone does not count, since
    /// it matters only inside a `Unique`.
    pub(super) fn is_stateless(self) -> bool {
        self.slots & !SEEN == 0 && !self.scoped
    }

    /// Whether all that is read comes from the context, and so is the same throughout a roll.
    pub(super) fn is_constant(self) -> bool {
        self.slots == 0 && self.bound == 0
    }

    fn of_slots(slots: Mask) -> Self {
        Self {
            slots,
            ..Self::default()
        }
    }
}

impl BitOr for Footprint {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            slots: self.slots | other.slots,
            bound: self.bound | other.bound,
            scoped: self.scoped | other.scoped,
            pity: self.pity | other.pity,
            open_ended: self.open_ended | other.open_ended,
            widest: self.widest.max(other.widest),
        }
    }
}

impl BitOrAssign for Footprint {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct NodeAnalysis {
    /// All that any table can drop, sorted. The odds code refers to a subject by its index here.
    pub(super) subjects: Vec<Subject>,
    /// Each subject's index in `subjects`.
    places: Index<Subject>,
    /// For each subject: whether an entry names it or the finder has it, so that a `Unique` can
    /// exclude it.
    pub(super) named: Vec<bool>,
    /// For each subject: how many of the digits of its amounts are decimals.
    pub(super) decimals: Vec<u8>,
    /// For each node: the index of the subject that it drops, or 0 if it is not such a leaf.
    leaves: Vec<u32>,
    /// One for each node.
    footprints: Vec<Footprint>,
    /// For each node: whether it reads or changes state itself, rather than through a child.
    stateful: Vec<bool>,
    /// For each table: how many nodes refer to it.
    pub(super) references: Vec<u32>,
    /// A number for each slot that some node changes.
    slots: Index<Slot>,
    /// A number for each variable that some `With` sets.
    bound: IdIndex<u32>,
    /// For each item of the finder: the footprint of that item and all before it. A `Find` may fall
    /// back to any lower tier, so its footprint is that of the last item up to its top tier.
    finds: Vec<Footprint>,
    /// What decides the affixes of a piece of gear.
    piece: Footprint,
}

impl NodeAnalysis {
    pub(super) fn new(loot: &Loot) -> Self {
        let mut analysis = Self {
            footprints: vec![Footprint::default(); loot.nodes.len()],
            stateful: vec![false; loot.nodes.len()],
            references: vec![0; loot.tables.len()],
            ..Self::default()
        };
        for item in loot.finder.items.iter().filter(|item| item.cap.is_some()) {
            analysis.add_slot(Slot::Claim(Claim::Find(item.id)));
        }
        let mut subjects = SubjectList::new(loot);
        for node in &loot.nodes {
            subjects.add(node);
            analysis.add_state(node);
        }
        analysis.place_subjects(subjects);
        if let Some(gear) = &loot.gear {
            let named = gear.draw_inputs.variables.iter();
            for variable in named
                .filter_map(|it| Variable::parse(*it))
                .chain(gear.item_level)
            {
                analysis.piece |= analysis.of_variable(variable);
            }
        }
        let mut so_far = Footprint::of_slots(SEEN);
        for item in &loot.finder.items {
            so_far |= analysis.of_slot(Slot::Claim(Claim::Find(item.id)));
            so_far |= analysis.of_when(item.when.as_ref());
            so_far.widest += 1;
            analysis.finds.push(so_far);
        }
        for table in &loot.leaves_first {
            analysis.analyse(loot, loot.table(*table).root);
        }
        analysis
    }

    /// Fills `subjects`, `places`, `named`, `decimals` and `leaves`.
    fn place_subjects(&mut self, list: SubjectList) {
        self.subjects = list.numbers.keys().copied().collect();
        self.subjects.sort_unstable();
        self.places = self.subjects.iter().copied().zip(0..).collect();
        // A node that is no leaf has the number 0, and keeps it.
        let mut places = vec![0; self.subjects.len() + 1];
        for (subject, number) in list.numbers {
            places[number as usize] = self.places[&subject];
        }
        let place = |number: u32| places[number as usize];
        self.named = vec![false; self.subjects.len()];
        for number in list.named {
            self.named[place(number) as usize] = true;
        }
        self.decimals = vec![0; self.subjects.len()];
        for (number, decimals) in list.decimals {
            self.decimals[place(number) as usize] = decimals;
        }
        self.leaves = list.leaves.into_iter().map(place).collect();
    }

    fn add_slot(&mut self, slot: Slot) {
        let next = self.slots.len() as u32;
        self.slots.entry(slot).or_insert(next);
    }

    /// Adds what a node brings to `slots`, `bound` and `references`.
    #[inline]
    fn add_state(&mut self, node: &Node) {
        match node {
            Node::OneOf(entries) if entries.fixed.is_some() => {}
            Node::OneOf(entries) | Node::Distinct(_, entries) => {
                for limit in entries.list.iter().filter_map(|entry| entry.limit) {
                    self.add_slot(Slot::Claim(Claim::Draw(limit.key)));
                }
            }
            Node::Pity(pity) => self.add_slot(Slot::Pity(pity.scope, pity.id)),
            Node::AddCounter(counter, _) | Node::SetCounter(counter, _) => {
                if let Some(slot) = Slot::of(*counter) {
                    self.add_slot(slot);
                }
            }
            Node::With(bindings, _) => {
                for (variable, _) in bindings {
                    let next = self.bound.len() as u32;
                    self.bound.entry(variable.name).or_insert(next);
                }
            }
            Node::Table(table) => self.references[table.0 as usize] += 1,
            Node::Nothing
            | Node::Fixed(_)
            | Node::Varying(..)
            | Node::Find(_)
            | Node::Gear(_)
            | Node::All(_)
            | Node::Repeat(..)
            | Node::Chance(..)
            | Node::If(..)
            | Node::Shuffle(_)
            | Node::Props(..)
            | Node::Unique(_)
            | Node::First(..) => {}
        }
    }

    /// Records the footprints of a node and of those under it. Linked tables must be done first.
    fn analyse(&mut self, loot: &Loot, id: NodeId) -> Footprint {
        let node = loot.node(id);
        let linked = node.linked_table().map(|table| loot.table(table).root);
        let mut below = linked.map(|root| self.footprint(root)).unwrap_or_default();
        node.for_each_child(
            #[inline(always)]
            |child| {
                // Most children are links, or plain leaves without a footprint.
                if let Node::Table(table) = loot.node(child) {
                    let linked = self.footprint(loot.table(*table).root);
                    self.footprints[child.0 as usize] = linked;
                    below |= linked;
                } else if !matches!(loot.node(child), Node::Fixed(_)) {
                    below |= self.analyse(loot, child);
                }
            },
        );
        let own = self.own_footprint(loot, node, below);
        self.stateful[id.0 as usize] = !own.is_stateless();
        self.footprints[id.0 as usize] = own | below;
        own | below
    }

    /// What `node` itself adds to `below`, the footprint of its children.
    #[inline(never)]
    pub(super) fn own_footprint(&self, loot: &Loot, node: &Node, below: Footprint) -> Footprint {
        let none = Footprint::default();
        let count = |amount: &Amount| {
            let reads = amount.reads();
            Footprint {
                open_ended: reads.may_fail || !reads.inputs.is_empty(),
                ..self.of_reads(&reads)
            }
        };
        match node {
            Node::Nothing | Node::Fixed(_) | Node::Table(_) | Node::All(_) | Node::Shuffle(_) => {
                none
            }
            // Properties decide nothing about what drops.
            Node::Props(..) => none,
            Node::Gear(_) => self.piece,
            Node::Varying(_, amount) => self.of_amount(amount),
            Node::Find(search) => {
                let last = loot.finder.tiers(1, search.top).len().checked_sub(1);
                last.map_or(none, |last| self.finds[last])
            }
            Node::OneOf(entries) => self.of_entries(entries),
            Node::Distinct(amount, entries) => count(amount) | self.of_entries(entries),
            Node::Repeat(times, _) => count(times),
            Node::Chance(chance, ..) => self.of_per(&chance.per),
            Node::If(condition, ..) => self.of_condition(condition),
            Node::Pity(pity) => Footprint {
                pity: true,
                ..self.of_slot(Slot::Pity(pity.scope, pity.id)) | self.of_per(&pity.chance)
            },
            Node::With(bindings, _) => {
                let amounts = bindings.iter().map(|(_, amount)| self.of_amount(amount));
                amounts.fold(none, BitOr::bitor)
            }
            Node::Unique(_) => Footprint {
                scoped: below.slots & SEEN != 0,
                ..none
            },
            Node::First(amount, _) => Footprint {
                scoped: true,
                ..self.of_amount(amount)
            },
            Node::AddCounter(counter, amount) | Node::SetCounter(counter, amount) => {
                self.of_variable(*counter) | self.of_amount(amount)
            }
        }
    }

    fn of_slot(&self, slot: Slot) -> Footprint {
        Footprint::of_slots(self.slot(slot).map_or(0, bit))
    }

    fn of_variable(&self, variable: Variable) -> Footprint {
        Footprint {
            bound: self.binding(variable.name),
            ..Slot::of(variable).map_or_else(Footprint::default, |slot| self.of_slot(slot))
        }
    }

    fn of_reads(&self, reads: &Reads) -> Footprint {
        let own = Footprint {
            open_ended: reads.may_fail,
            ..Footprint::default()
        };
        (reads.variables()).fold(own, |all, variable| all | self.of_variable(variable))
    }

    pub(super) fn of_per(&self, per: &Per) -> Footprint {
        self.of_reads(&per.reads())
    }

    pub(super) fn of_amount(&self, amount: &Amount) -> Footprint {
        self.of_reads(&amount.reads())
    }

    pub(super) fn of_condition(&self, condition: &Condition) -> Footprint {
        self.of_reads(&condition.reads())
    }

    pub(super) fn of_when(&self, when: Option<&Condition>) -> Footprint {
        when.map(|when| self.of_condition(when)).unwrap_or_default()
    }

    fn of_entries(&self, entries: &Entries) -> Footprint {
        let mut all = Footprint {
            widest: entries.list.len() as u32,
            ..Footprint::default()
        };
        for entry in &entries.list {
            if entry.subject.is_some() {
                all.slots |= SEEN;
            }
            if entries.fixed.is_some() {
                continue;
            }
            all |= self.of_per(&entry.per) | self.of_when(entry.when.as_ref());
            if let Some(limit) = entry.limit {
                all |= self.of_slot(Slot::Claim(Claim::Draw(limit.key)));
            }
            if let Some((held, _)) = entry.max_rank {
                all |= self.of_variable(held);
            }
        }
        all
    }

    #[inline]
    pub(super) fn footprint(&self, node: NodeId) -> Footprint {
        self.footprints[node.0 as usize]
    }

    pub(super) fn is_stateful_itself(&self, node: NodeId) -> bool {
        self.stateful[node.0 as usize]
    }

    /// The index of the subject that a leaf drops.
    #[inline]
    pub(super) fn leaf(&self, node: NodeId) -> u32 {
        self.leaves[node.0 as usize]
    }

    /// A subject's index in `subjects`; `None` if no table can drop it.
    #[inline]
    pub(super) fn place(&self, subject: Subject) -> Option<u32> {
        self.places.get(&subject).copied()
    }

    /// An amount of a subject, with its point in place.
    #[inline]
    pub(super) fn with_point(&self, subject: u32, amount: f64) -> f64 {
        match self.decimals[subject as usize] {
            0 => amount,
            decimals => amount / 10_u32.pow(decimals.into()) as f64,
        }
    }

    pub(super) fn is_signed(&self, subject: u32) -> bool {
        self.subjects[subject as usize].kind.is_signed()
    }

    /// A slot's number; `None` if no node changes it.
    pub(super) fn slot(&self, slot: Slot) -> Option<u32> {
        self.slots.get(&slot).copied()
    }

    /// A variable's bit in [`Footprint::bound`]; 0 if no `With` sets it.
    pub(super) fn binding(&self, name: Id) -> u64 {
        self.bound.get(&name).map_or(0, |at| 1 << (at % 64))
    }
}
