//! Warnings for nodes that can never drop because of what stands around them.
//!
//! The search goes down each table and collects the bounds that the conditions on the way put on
//! variables and flags. It also finds a `Find` that no item suits, a pity rule that never hits, and
//! nodes that come after a `First` is full.

use super::{
    amount::Amount,
    compile::Compiler,
    condition::Condition,
    finder::{Findable, Search},
    node::{Loot, Node, NodeId},
    pity::PityRule,
    variable::Supplier,
};
use crate::{
    reading::{checker::Checker, spanned::Span},
    words::id::Id,
};

/// Bounds past this many are not kept: comparing them is quadratic, and real conditions are short.
const MOST_BOUNDS: usize = 64;

/// How many items are tested against `Find` nodes, over all tables. After that, any item is assumed
/// to suit.
const MOST_ITEMS_TRIED: usize = 10_000_000;

/// The range that a condition allows one variable or flag, both ends included. A flag is 0 or 1.
#[derive(Clone, Copy)]
struct Bound {
    name: Id,
    is_flag: bool,
    low: i128,
    high: i128,
}

struct DeadEndSearch<'a> {
    loot: &'a Loot,
    /// For each node: where to report it.
    places: &'a [Span],
    check: &'a mut Checker,
    /// What must hold for the current node to be reached.
    bounds: Vec<Bound>,
    items_tried: usize,
}

pub(super) fn warn(compiler: &mut Compiler) {
    // After an error, nodes hold placeholder values, which would cause false warnings.
    if compiler.check.errors() > 0 {
        return;
    }
    let mut search = DeadEndSearch {
        loot: &compiler.loot,
        places: &compiler.places,
        check: &mut compiler.check,
        bounds: Vec::new(),
        items_tried: 0,
    };
    for table in &compiler.loot.tables {
        search.node(table.root);
    }
}

impl DeadEndSearch<'_> {
    fn warn(&mut self, node: NodeId, reason: &str, help: &str) {
        if !matches!(self.loot.node(node), Node::Nothing) {
            let message = format_args!("this can never drop: {reason}");
            (self.check.warn(self.places[node.0 as usize], message)).help(help);
        }
    }

    fn node(&mut self, id: NodeId) {
        let node = self.loot.node(id);
        match node {
            Node::If(condition, then, otherwise) => {
                self.given(condition, true, *then);
                return self.given(condition, false, *otherwise);
            }
            // The lists of a `Gear` node are for every item level, so some entries may be out of reach.
            Node::OneOf(entries) if !entries.is_written => return,
            Node::OneOf(entries) | Node::Distinct(_, entries) => {
                for entry in &entries.list {
                    match &entry.when {
                        // Compiling the entry has warned of this already.
                        Some(when) if when.never_holds() => {}
                        Some(when) => self.given(when, true, entry.node),
                        None => self.node(entry.node),
                    }
                }
                return;
            }
            Node::With(_, inner) => {
                // A `With` may change a variable, so the bounds from outside do not apply in it.
                let outer = std::mem::take(&mut self.bounds);
                self.node(*inner);
                self.bounds = outer;
                return;
            }
            Node::Find(search) if !self.can_find(search) => {
                let reason = "no item has the tier, tags and affinity that this `Find` asks for";
                self.warn(id, reason, "widen the search, or add such an item");
            }
            Node::Pity(pity) if pity.chance.is_empty() && never_hits(pity.rule) => {
                let help = "give the rule a chance or a step";
                self.warn(pity.hit, "its pity rule never hits", help);
            }
            Node::First(Amount::Fixed(room @ 1..), inner) => self.first(*room, *inner),
            Node::Nothing
            | Node::Fixed(_)
            | Node::Varying(..)
            | Node::Find(_)
            | Node::Gear(_)
            | Node::Table(_)
            | Node::All(_)
            | Node::Repeat(..)
            | Node::Chance(..)
            | Node::Shuffle(_)
            | Node::Pity(_)
            | Node::Props(..)
            | Node::Unique(_)
            | Node::First(..)
            | Node::AddCounter(..)
            | Node::SetCounter(..) => {}
        }
        node.children()
            .into_iter()
            .for_each(|child| self.node(child));
    }

    /// Inspects a node that is only reached where a condition comes out as `holds`.
    fn given(&mut self, condition: &Condition, holds: bool, node: NodeId) {
        let outer = self.bounds.len();
        if self.assume(condition, holds) && !(holds && condition.never_holds()) {
            self.node(node);
        } else {
            let reason = "the conditions that lead here cannot all be met";
            self.warn(node, reason, "compare them with each other");
        }
        self.bounds.truncate(outer);
    }

    /// Adds the bounds that follow when `condition` comes out as `holds`. Returns `false` if they
    /// contradict the bounds so far.
    fn assume(&mut self, condition: &Condition, holds: bool) -> bool {
        let (name, is_flag, low, high) = match (condition, holds) {
            (Condition::Not(inner), _) => return self.assume(inner, !holds),
            (Condition::Formula(_, Some(twin)), _) => return self.assume(twin, holds),
            (Condition::And(all), true) | (Condition::Or(all), false) => {
                return all.iter().all(|one| self.assume(one, holds));
            }
            // A false `And` or a true `Or` says nothing certain about any one of its parts.
            (Condition::And(_) | Condition::Or(_) | Condition::Formula(_, None), _) => return true,
            // A counter may change between two conditions of one roll, so it gets no bound.
            (Condition::AtLeast(variable, _) | Condition::AtMost(variable, _), _)
                if matches!(variable.supplier, Supplier::Counter(_)) =>
            {
                return true;
            }
            (Condition::Flag(name), _) => (*name, true, holds.into(), holds.into()),
            (Condition::AtLeast(it, n), true) => (it.name, false, (*n).into(), i128::MAX),
            (Condition::AtLeast(it, n), false) => (it.name, false, i128::MIN, i128::from(*n) - 1),
            (Condition::AtMost(it, n), true) => (it.name, false, i128::MIN, (*n).into()),
            (Condition::AtMost(it, n), false) => (it.name, false, i128::from(*n) + 1, i128::MAX),
        };
        let mut same = (self.bounds.iter()).filter(|it| (it.name, it.is_flag) == (name, is_flag));
        let fits = same.all(|known| known.low <= high && low <= known.high);
        if self.bounds.len() < MOST_BOUNDS {
            self.bounds.push(Bound {
                name,
                is_flag,
                low,
                high,
            });
        }
        fits
    }

    /// Whether some item can be a candidate for the search, for some class or for none.
    fn can_find(&mut self, search: &Search) -> bool {
        let finder = &self.loot.finder;
        let is_candidate = |item: &Findable| {
            self.items_tried += 1;
            let mut classes = (0..finder.classes.len()).map(Some).chain([None]);
            self.items_tried > MOST_ITEMS_TRIED
                || (classes.any(|class| item.suits(search, class))
                    && item.cap != Some(0)
                    && !item.when.as_ref().is_some_and(Condition::never_holds))
        };
        finder.tiers(1, search.top).iter().any(is_candidate)
    }

    /// For a `First` around an `All`: warns of each child that comes after `room` certain drops.
    fn first(&mut self, mut room: i64, inner: NodeId) {
        let Node::All(all) = self.loot.node(inner) else {
            return;
        };
        for node in all {
            if room == 0 {
                let reason = "sure drops before it fill the `First`";
                self.warn(*node, reason, "move it ahead of them, or raise the count");
            } else if matches!(self.loot.node(*node), Node::Fixed(_)) {
                room -= 1;
            }
        }
    }
}

fn never_hits(rule: PityRule) -> bool {
    rule.chance_after(u64::MAX) <= 0.0
}
