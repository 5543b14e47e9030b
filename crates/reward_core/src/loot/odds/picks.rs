//! The chance of each set of picks, when drawing by weight without replacement.
//!
//! The sets are built up one draw at a time. Interchangeable entries form a class, and a set
//! records only how many of each class it has, which keeps the number of sets small.

use std::collections::BTreeMap;

use super::{
    amount_distribution::AmountDistribution,
    budget::{Budget, NoExactAnswer},
};

/// `size` entries that each have this `weight`, and need not be told apart.
#[derive(Clone, Copy)]
pub(super) struct Class {
    pub(super) weight: f64,
    pub(super) size: u32,
}

/// The index of a class, and how many of its entries were picked.
pub(super) type Picked = (u32, u32);

/// Each set of picks that `count` draws can end in, with its chance. A set is sorted by class.
pub(super) fn picks(
    classes: &[Class],
    count: &AmountDistribution,
    budget: &mut Budget,
) -> Result<Vec<(Vec<Picked>, f64)>, NoExactAnswer> {
    let entries: i64 = classes.iter().map(|class| i64::from(class.size)).sum();
    let mut sets = BTreeMap::from([(Vec::new(), 1.0)]);
    let mut drawn = 0;
    let mut ends = Vec::new();
    for (count, chance) in count.held_within(0, entries) {
        // Drawing every entry can end in only one set, so the draws need not be followed.
        if count == entries {
            let all = (0..).zip(classes.iter().map(|class| class.size));
            ends.push((all.collect(), chance));
            break;
        }
        while drawn < count {
            sets = draw_one_more(classes, &sets, budget)?;
            drawn += 1;
        }
        ends.extend(
            sets.iter()
                .map(|(set, set_chance)| (set.clone(), set_chance * chance)),
        );
    }
    Ok(ends)
}

/// The sets and their chances after one more draw from each of `sets`.
fn draw_one_more(
    classes: &[Class],
    sets: &BTreeMap<Vec<Picked>, f64>,
    budget: &mut Budget,
) -> Result<BTreeMap<Vec<Picked>, f64>, NoExactAnswer> {
    budget.spend((sets.len() as u64).saturating_mul(classes.len() as u64))?;
    let mut next = BTreeMap::new();
    let mut weights_left = Vec::new();
    let mut grown = Vec::new();
    for (set, chance) in sets {
        weights_left.clear();
        weights_left.extend(classes.iter().map(|it| it.weight * f64::from(it.size)));
        for &(at, picked) in set {
            let class = classes[at as usize];
            weights_left[at as usize] = class.weight * f64::from(class.size - picked);
        }
        let total: f64 = weights_left.iter().sum();
        for (class, weight) in (0..)
            .zip(&weights_left)
            .filter(|(_, weight)| **weight > 0.0)
        {
            grown.clone_from(set);
            match grown.binary_search_by_key(&class, |(class, _)| *class) {
                Ok(at) => grown[at].1 += 1,
                Err(at) => grown.insert(at, (class, 1)),
            }
            let chance = chance * (weight / total);
            match next.get_mut(&grown) {
                Some(sum) => *sum += chance,
                None => _ = next.insert(grown.clone(), chance),
            }
        }
    }
    Ok(next)
}
