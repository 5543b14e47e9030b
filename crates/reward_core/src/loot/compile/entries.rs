//! Compiles the weighted entries of a `OneOf` or a `Distinct`.

use super::Compiler;
use crate::{
    holdings::catalog::Catalog,
    loot::{
        condition::Condition,
        limits::Fingerprint,
        node::{Entries, Entry, Limit, NodeId},
        variable::{Per, Variable},
        weights::Weights,
        written::WrittenEntry,
    },
    words::{
        stream::{hash_text, mix},
        subject::RewardKind,
    },
};

impl Compiler {
    pub(super) fn entries(&mut self, written: &[WrittenEntry]) -> Box<Entries> {
        let list: Box<[_]> = written.iter().map(|entry| self.entry(entry)).collect();
        let weightless = |entry: &Entry| entry.weight == 0.0 && entry.per.is_empty();
        if list.iter().all(weightless) {
            let (span, message) = match written.first() {
                Some(first) => (first.weight.0, "every weight in this list is 0"),
                None => (self.here(), "this table has a list without entries"),
            };
            self.check
                .error(span, message)
                .help("give an entry a weight, or write `Nothing`");
        } else {
            for (entry, written) in list.iter().zip(written) {
                if let Some(reason) = entry.never_eligible() {
                    let message = format_args!("this entry can never drop: {reason}");
                    self.check.warn(written.weight.0, message);
                }
            }
        }
        Box::new(Entries {
            list,
            fixed: None,
            is_written: true,
        })
    }

    fn entry(&mut self, written: &WrittenEntry) -> Entry {
        let node = self.node(&written.drop);
        self.entry_of(node, written)
    }

    /// Builds the entry around its compiled `node`. Never inlined, to keep its stack frame out of
    /// the recursion.
    #[inline(never)]
    fn entry_of(&mut self, node: NodeId, written: &WrittenEntry) -> Entry {
        let subject = self.loot.node(node).subject();
        let check = &mut self.check;
        let draws = (written.limit).map(|raw| check.within("a limit", raw, 0..=i64::MAX));
        let (weight, per) = Per::read_weight(check, written.weight, &written.per);
        let mut entry = Entry {
            weight,
            per,
            when: Condition::read_if(check, written.when.as_deref()),
            max_rank: None,
            limit: None,
            node,
            subject,
        };
        entry.limit = draws.map(|draws| {
            let named = subject.map_or_else(|| self.loot.describe(node), |it| it.to_string());
            let first_twin = format!("{}/{named}", self.loot.tables[self.current].name);
            let fingerprint = Fingerprint {
                drop: self.hash_nodes(node),
                terms: mix(hash_text(&entry.describe()), draws.unsigned_abs()),
            };
            let key = self.loot.limits.add(first_twin.into(), fingerprint);
            Limit { key, draws }
        });
        entry
    }

    /// A hash of the words for a node, and for all nodes under it in its own table.
    fn hash_nodes(&self, root: NodeId) -> u64 {
        let mut hash = 0;
        let mut todo = vec![root];
        while let Some(node) = todo.pop() {
            hash = mix(hash, hash_text(&self.loot.describe(node)));
            todo.extend(self.loot.node(node).children());
        }
        hash
    }
}

impl Entry {
    /// The reason that the entry can never be drawn, if there is a plain one.
    fn never_eligible(&self) -> Option<&'static str> {
        if self.weight == 0.0 && self.per.is_empty() {
            Some("its weight is 0")
        } else if self.limit.is_some_and(|limit| limit.draws == 0) {
            Some("its limit is 0")
        } else {
            self.when
                .as_ref()
                .filter(|when| when.never_holds())
                .map(|_| "its condition cannot hold")
        }
    }
}

impl Entries {
    /// Fills in each curio entry's `max_rank`, and `fixed` if no entry's weight can vary.
    pub(super) fn prepare(&mut self, catalog: &Catalog) {
        for entry in &mut self.list {
            let curio = entry
                .subject
                .filter(|subject| subject.kind == RewardKind::Curio);
            entry.max_rank = curio.and_then(|curio| {
                let id = curio.id?;
                let max_rank = i64::try_from(catalog.curios.get(id)?.max_rank?).ok()?;
                Some((
                    Variable::parse(format!("held:{}", id.as_str()).into())?,
                    max_rank,
                ))
            });
        }
        let is_fixed = |entry: &Entry| {
            let open = entry.when.is_none() && entry.limit.is_none() && entry.max_rank.is_none();
            open && entry.per.is_empty()
        };
        if self.list.iter().all(is_fixed) {
            self.fixed = Weights::new(
                &self
                    .list
                    .iter()
                    .map(|entry| entry.weight)
                    .collect::<Vec<_>>(),
            );
        }
    }
}
