//! The odds of a `Distinct` whose entries cannot change each other's odds.
//!
//! Entries of equal weight form a class. `picks` gives the chance of each number of picks from each
//! class, and within a class every entry is equally likely to be among them.

use std::collections::BTreeMap;

use super::{Row, Stateless, Visits, either};
use crate::{
    loot::{
        amount::Amount,
        node::Entries,
        odds::{
            amount_distribution::AmountDistribution,
            budget::{Budget, FREE_ENTRIES, NoExactAnswer},
            odds_query::OddsQuery,
            picks::{Class, Picked, picks},
            state::State,
        },
    },
    words::limit,
};

impl Stateless<'_> {
    #[inline(never)]
    pub(super) fn distinct(
        &mut self,
        query: &mut OddsQuery,
        count: &Amount,
        entries: &Entries,
        share: f64,
    ) -> Result<Visits, NoExactAnswer> {
        let count = query.distribution(count, State::START)?;
        let most = count.max;
        if most <= 0 {
            return Ok(0);
        }
        let mut draw = Draw::default();
        let from = self.stack.len();
        let mut visits = Vec::new();
        for entry in &entries.list {
            let weight = query.view(State::START).weight(entry);
            if weight > 0.0 {
                visits.push(self.push_merged_rows(query, entry.node)?);
                draw.add(weight, self.stack.drain(from..));
            }
        }
        // A short list spends from an unlimited budget, and what it spent is added to `work`.
        let mut free = Budget(u64::MAX);
        let budget = match visits.len() {
            ..=FREE_ENTRIES => &mut free,
            _ => &mut query.budget,
        };
        draw.finish(&count, budget, &mut self.stack)?;
        self.work += (u64::MAX - free.0) as usize;
        self.scale(from, share);
        // At worst, the picks are the entries that visit the most nodes.
        visits.sort_unstable();
        let picked = usize::try_from(most).unwrap_or(usize::MAX);
        let longest = visits.into_iter().rev().take(picked);
        Ok(longest.fold(0, u64::saturating_add))
    }
}

/// The odds of `count` weighted picks without replacement, for callers outside the loot tree. Each
/// entry is its weight and, by row number, the chance that it gives that row. Returns each row's
/// number, chance and mean; `None` if that passes the budget.
pub(crate) fn without_replacement(
    entries: impl Iterator<Item = (f64, BTreeMap<u32, f64>)>,
    count: usize,
) -> Option<impl Iterator<Item = (u32, f64, f64)>> {
    let mut draw = Draw::default();
    let mut rows = Vec::new();
    for (weight, chances) in entries {
        let row = |(subject, any)| Row {
            subject,
            any,
            mean: any,
        };
        draw.add(weight, chances.into_iter().map(row));
    }
    let count = AmountDistribution::fixed(i64::try_from(count).unwrap_or(i64::MAX));
    draw.finish(&count, &mut Budget(limit::ODDS_STATES), &mut rows)
        .ok()?;
    Some(rows.into_iter().map(|row| (row.subject, row.any, row.mean)))
}

/// The eligible entries of a `Distinct`.
#[derive(Default)]
struct Draw {
    classes: Vec<Class>,
    /// The index of each class, by the bits of its weight.
    by_weight: BTreeMap<u64, usize>,
    /// The rows of every entry, each with the index of the entry's class.
    rows: Vec<(usize, Row)>,
}

impl Draw {
    /// Adds one entry, with the rows that it gives when picked.
    fn add(&mut self, weight: f64, rows: impl Iterator<Item = Row>) {
        let class = *self.by_weight.entry(weight.to_bits()).or_insert_with(|| {
            self.classes.push(Class { weight, size: 0 });
            self.classes.len() - 1
        });
        self.classes[class].size += 1;
        self.rows.extend(rows.map(|row| (class, row)));
    }

    /// Pushes on `out` one row for each subject, over `count` picks.
    #[inline(never)]
    fn finish(
        &mut self,
        count: &AmountDistribution,
        budget: &mut Budget,
        out: &mut Vec<Row>,
    ) -> Result<(), NoExactAnswer> {
        if self.rows.is_empty() {
            return Ok(());
        }
        let sets = picks(&self.classes, count, budget)?;
        // For each class: the chance that a given entry of it is picked, and its most picks in a
        // set.
        let mut included = vec![0.0; self.classes.len()];
        let mut most = vec![0; self.classes.len()];
        for (set, chance) in &sets {
            for &(class, picked) in set {
                let class = class as usize;
                included[class] += chance * f64::from(picked) / f64::from(self.classes[class].size);
                most[class] = picked.max(most[class]);
            }
        }
        self.rows.sort_by_key(|(class, row)| (row.subject, *class));
        for subject_rows in self.rows.chunk_by(|a, b| a.1.subject == b.1.subject) {
            let (class, first) = subject_rows[0];
            let any = match subject_rows.len() {
                1 => first.any * included[class],
                _ => self.any_of(subject_rows, &sets, &most, budget)?,
            };
            let means = subject_rows
                .iter()
                .map(|(at, row)| row.mean * included[*at]);
            let mean = means.sum();
            out.push(Row { any, mean, ..first });
        }
        Ok(())
    }

    /// The chance of getting a subject that several entries can give. `subject_rows` has its row in
    /// each of those entries, sorted by class; `most` has the most picks of each class.
    fn any_of(
        &self,
        subject_rows: &[(usize, Row)],
        sets: &[(Vec<Picked>, f64)],
        most: &[u32],
        budget: &mut Budget,
    ) -> Result<f64, NoExactAnswer> {
        // `by_class[class][n]` is the chance that `n` picks from that class give the subject.
        let mut by_class = vec![Vec::new(); self.classes.len()];
        for class_rows in subject_rows.chunk_by(|a, b| a.0 == b.0) {
            let class = class_rows[0].0;
            budget.carry(class_rows.len().saturating_mul(most[class] as usize))?;
            let mut any = vec![0.0; most[class] as usize + 1];
            // Start from the entries that cannot give the subject, and add the rest one at a time.
            // With `size` entries so far, the new one is among the picks with chance
            // `picked / size`.
            let others = self.classes[class].size as usize - class_rows.len();
            for (size, (_, row)) in (others + 1..).zip(class_rows) {
                for picked in (1..any.len().min(size + 1)).rev() {
                    let picked_chance = picked as f64 / size as f64;
                    any[picked] = picked_chance * either(any[picked - 1], row.any)
                        + (1.0 - picked_chance) * any[picked];
                }
            }
            by_class[class] = any;
        }
        budget.carry(sets.len() + self.classes.len())?;
        let of_class = |&(class, picked): &Picked| by_class[class as usize].get(picked as usize);
        let of_set = |set: &[Picked]| set.iter().filter_map(of_class).copied().fold(0.0, either);
        Ok(sets.iter().map(|(set, chance)| chance * of_set(set)).sum())
    }
}
