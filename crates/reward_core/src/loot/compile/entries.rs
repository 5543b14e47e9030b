//! Compiles the weighted entries of a `OneOf` or a `Distinct`.

use super::Compiler;
use crate::{
    holdings::catalog::Catalog,
    loot::{
        condition::Condition,
        node::{Entries, Entry, Limit, NodeId},
        variable::{HUGE, Per, Variable},
        weights::Weights,
        written::WrittenEntry,
    },
    words::{id::Id, subject::RewardKind},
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
        Box::new(Entries { list, fixed: None })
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
        let limit = written.limit.map(|raw| {
            // The key is `TABLE/DROP`. Later entries with the same key get `#2`, `#3` and so on.
            let named = subject.map_or_else(|| self.loot.describe(node), |it| it.to_string());
            let stem = Id::from(format!("{}/{named}", self.loot.tables[self.current].name));
            self.limit_keys.add(stem, 1);
            let key = match self.limit_keys.get(stem) {
                1 => stem,
                twin => format!("{stem}#{twin}").into(),
            };
            Limit {
                key,
                draws: self.check.within("a limit", raw, 0..=i64::MAX),
            }
        });
        let check = &mut self.check;
        Entry {
            weight: check.not_negative("a weight", written.weight).min(HUGE),
            per: Per::read(check, &written.per),
            when: Condition::read_if(check, written.when.as_deref()),
            max_rank: None,
            node,
            limit,
            subject,
        }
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
