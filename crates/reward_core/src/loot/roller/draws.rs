//! Rolls the nodes that draw by weight: `OneOf`, `Distinct` and `Find`.
//!
//! Each pushes its weights on `Roll::weights` and pops them when it is done. That list is a stack,
//! so nested draws share one allocation.

use std::collections::BTreeSet;

use super::Roller;
use crate::{
    loot::{
        amount::Amount,
        context::Claim,
        eligibility::Ineligible,
        finder::Search,
        node::{Entries, Entry, NodeId},
        trace::{LeftOut, Trace},
        weights::scan,
    },
    words::{limit, reward::Reward},
};

/// Replaces the weight of an entry that a `Distinct` has picked. It adds nothing to the total, and
/// its sign tells it from the `0.0` of an entry that was never eligible.
const PICKED: f64 = -0.0;

const ENTRIES_SCANNED_PER_WEIGHING: usize = 16;

impl<'a> Roller<'a> {
    /// Pushes a weight on the stack. For an ineligible entry it pushes 0, and notes why in the
    /// trace.
    fn push_weight(&mut self, weight: Result<f64, Ineligible>, name: impl FnOnce() -> String) {
        let weight = weight.unwrap_or_else(|ineligible| {
            if let Some(step) = self.out.trace.as_mut().and_then(Trace::current) {
                step.left_out.push(LeftOut {
                    entry: name(),
                    reason: ineligible.exclusion(),
                });
            }
            0.0
        });
        self.out.weights.push(weight);
    }

    /// Counts entries that were weighed, and stops the roll once they are too many.
    pub(super) fn count_weighings(&mut self, entries: usize) {
        self.out.weighings += entries as u64;
        if self.out.weighings > limit::ROLL_WEIGHINGS {
            self.visits_left = -1;
        }
    }

    /// Pushes each entry's weight on the stack, and returns the index of the first. The entries at
    /// the `futile` places get none.
    fn weigh(&mut self, entries: &'a Entries, futile: &[usize]) -> usize {
        let from = self.out.weights.len();
        let loot = self.loot;
        for (at, entry) in entries.list.iter().enumerate() {
            let weight = match entry.eligible_weight(&self.view()) {
                Ok(_) if futile.binary_search(&at).is_ok() => Err(Ineligible::NoEffect),
                weight => weight,
            };
            self.push_weight(weight, || loot.describe(entry.node));
        }
        from
    }

    /// The chance of drawing entry `at` of the list whose weights start at index `from`.
    pub(super) fn share(&self, from: usize, at: usize) -> f64 {
        self.out.weights[from + at] / self.out.weights[from..].iter().sum::<f64>()
    }

    /// Counts a draw against the entry's `limit`, if it has one, and returns its node.
    fn take(&mut self, entry: &Entry) -> NodeId {
        if let Some(limit) = entry.limit {
            self.claim(Claim::Draw(limit.key));
        }
        entry.node
    }

    pub(super) fn one_of(&mut self, entries: &'a Entries) -> Option<NodeId> {
        let nothing_banished = self.banished.is_none_or(BTreeSet::is_empty);
        let futile = self.futile_entries(entries);
        let fixed = entries.fixed.as_ref().filter(|_| futile.is_empty());
        let fixed = fixed.filter(|_| self.unique_from.is_none() && nothing_banished);
        let is_traced = self.out.trace.as_mut().and_then(Trace::current).is_some();
        // Fixed weights are only weighed for a trace to show. They give the same draw as the
        // shortcut `Loot::plain_draw` and are not counted, so tracing changes no drop or refusal.
        let from = match fixed {
            Some(_) if !is_traced => self.out.weights.len(),
            _ => self.weigh(entries, &futile),
        };
        let picked = match fixed {
            Some(weights) => Some(weights.draw(self.stream)),
            None => {
                self.count_weighings(entries.list.len());
                scan(&self.out.weights[from..], self.stream.unit())
            }
        };
        if is_traced {
            let chance = picked.map(|at| self.share(from, at));
            let node = picked.map(|at| entries.list[at].node);
            self.note(|loot| {
                (
                    node.map_or("nothing".into(), |node| loot.describe(node)),
                    chance,
                )
            });
        }
        self.out.weights.truncate(from);
        picked.map(|at| self.take(&entries.list[at]))
    }

    pub(super) fn distinct(&mut self, count: &Amount, entries: &'a Entries) {
        let count = usize::try_from(self.amount(count).max(0)).unwrap_or(usize::MAX);
        let futile = self.futile_entries(entries);
        let from = self.weigh(entries, &futile);
        self.count_weighings(entries.list.len());
        let eligible = self.out.weights[from..]
            .iter()
            .filter(|weight| **weight > 0.0)
            .count();
        let mut picks = Vec::new();
        if count >= eligible {
            let weights = self.out.weights[from..].iter_mut();
            weights
                .filter(|weight| **weight > 0.0)
                .for_each(|weight| *weight = PICKED);
            self.note(|_| (format!("all {eligible} that are eligible"), None));
        } else {
            for _ in 0..count {
                // A scan is far quicker than weighing, but a long list is scanned many times.
                self.count_weighings(entries.list.len() / ENTRIES_SCANNED_PER_WEIGHING);
                if self.visits_left < 0 {
                    break;
                }
                let Some(at) = scan(&self.out.weights[from..], self.stream.unit()) else {
                    break;
                };
                if self.out.trace.is_some() {
                    picks.push((entries.list[at].node, self.share(from, at)));
                }
                self.out.weights[from + at] = PICKED;
            }
            self.note(|loot| {
                let names: Vec<_> = picks.iter().map(|(node, _)| loot.describe(*node)).collect();
                (
                    names.join(", then "),
                    Some(picks.iter().map(|(_, share)| share).product()),
                )
            });
        }
        let mut lost = 0;
        for (at, entry) in entries.list.iter().enumerate() {
            if self.out.weights[from + at].is_sign_negative() && !self.stopped() {
                lost += usize::from(!self.visit_entry(entry));
            }
        }
        while lost > 0
            && !self.stopped()
            && let Some(at) = scan(&self.out.weights[from..], self.stream.unit())
        {
            self.count_weighings(entries.list.len() / ENTRIES_SCANNED_PER_WEIGHING);
            self.out.weights[from + at] = PICKED;
            lost -= usize::from(self.visit_entry(&entries.list[at]));
        }
        self.out.weights.truncate(from);
    }

    /// Rolls a picked entry of a `Distinct`. In an offer, each entry of a top-level `Distinct` is
    /// one choice, whatever it holds. Returns `false` for one that the picks before it have made
    /// futile, so that another must take its place.
    fn visit_entry(&mut self, entry: &Entry) -> bool {
        if self.is_futile(entry.node) {
            return false;
        }
        let at_top = std::mem::take(&mut self.at_top);
        let drops = self.out.drops.len();
        let claims = self.out.claims.len();
        let node = self.take(entry);
        self.visit(node);
        if at_top {
            self.at_top = true;
            self.end_choice(drops, claims);
        }
        true
    }

    pub(super) fn find(&mut self, search: &Search) {
        let finder = &self.loot.finder;
        let class = finder.class(&self.view());
        let items = finder.reach(search, |item| {
            item.can_be_found(search, class, &self.view())
        });
        self.count_weighings(finder.tiers(1, search.top).len());
        let from = self.out.weights.len();
        for item in items {
            let weight = item.eligible_weight(search, class, &self.view());
            self.push_weight(weight, || item.id.to_string());
        }
        // The first draw ignores caps. If it picks a capped item, the second draws among the
        // others. Both numbers are always taken from the stream, so an item that reaches its cap
        // changes only the finds that would have given it. The odds equal those of one draw among
        // uncapped items.
        let first = self.stream.unit();
        let second = self.stream.unit();
        let first_pick = scan(&self.out.weights[from..], first);
        for (at, item) in items.iter().enumerate() {
            if self.out.weights[from + at] > 0.0 && item.is_capped(&self.view()) {
                // Notes the cap in the trace, then moves the pushed 0 over the item's weight.
                self.push_weight(Err(Ineligible::Limit), || item.id.to_string());
                self.out.weights.swap_remove(from + at);
            }
        }
        let found = first_pick.filter(|at| self.out.weights[from + at] > 0.0);
        let found = found.or_else(|| scan(&self.out.weights[from..], second));
        let id = found.map(|at| items[at].id).or(search.fallback);
        if self.out.trace.is_some() {
            let chance = found.map(|at| self.share(from, at));
            self.note(|_| match (id, found) {
                (Some(id), Some(_)) => (id.to_string(), chance),
                (Some(id), None) => (format!("no candidate, so {id}"), None),
                (None, _) => ("no candidate".into(), None),
            });
        }
        self.out.weights.truncate(from);
        if let Some(item) = found.map(|at| &items[at]).filter(|item| item.cap.is_some()) {
            self.claim(Claim::Find(item.id));
        }
        if let Some(id) = id {
            self.give(Reward::item(id, 1));
        }
    }
}
