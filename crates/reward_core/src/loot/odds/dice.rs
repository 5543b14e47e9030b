//! The chance of each value of a formula with dice.
//!
//! Each die stands in the formula once, so the values of two parts are independent, and an operator's
//! are those of every pair.

use super::{
    amount_distribution::AmountDistribution,
    budget::{Budget, NUMBERS_PER_STATE, NoExactAnswer},
};
use crate::{
    loot::{amount::rounded_down, formula::Formula},
    reading::formula::term::{Dice, Term, picked},
};

#[derive(Clone, Copy)]
struct ValueChance {
    value: f64,
    chance: f64,
}

/// The distribution of a formula whose inputs have these `values`; `None` if some throw comes to no
/// finite number.
pub(super) fn distribution(
    formula: &Formula,
    values: &[i64],
    budget: &mut Budget,
) -> Result<Option<AmountDistribution>, NoExactAnswer> {
    let outcomes = merged(outcomes(formula.term(), values, budget)?);
    let amount =
        |it: &ValueChance| (it.value.is_finite()).then(|| (rounded_down(it.value), it.chance));
    let amounts: Option<Vec<_>> = outcomes.iter().map(amount).collect();
    Ok(amounts.map(|amounts| AmountDistribution::listed(&amounts)))
}

fn outcomes(
    term: &Term,
    values: &[i64],
    budget: &mut Budget,
) -> Result<Vec<ValueChance>, NoExactAnswer> {
    let certain = |value| vec![ValueChance { value, chance: 1.0 }];
    Ok(match term {
        Term::Number(number) => certain(*number),
        Term::Input(index) => certain(values[*index] as f64),
        Term::Dice(dice) => sums(*dice, budget)?,
        Term::Unary(operator, term) => {
            let mut all = outcomes(term, values, budget)?;
            budget.carry(all.len())?;
            (all.iter_mut()).for_each(|it| it.value = operator.apply(it.value));
            all
        }
        Term::Chain(first, rest) => {
            let mut all = outcomes(first, values, budget)?;
            for (operator, term) in rest {
                let right = outcomes(term, values, budget)?;
                let mut pairs = Vec::new();
                for left in merged(all) {
                    if operator.is_settled_by(left.value) {
                        pairs.push(left);
                        continue;
                    }
                    budget.spend(right.len() as u64)?;
                    pairs.extend(right.iter().map(|right| ValueChance {
                        value: operator.apply(left.value, right.value),
                        chance: left.chance * right.chance,
                    }));
                }
                all = pairs;
            }
            all
        }
        Term::Pick(index, options) => {
            let mut all = Vec::new();
            for index in merged(outcomes(index, values, budget)?) {
                let chosen = match picked(options, index.value) {
                    Some(option) => outcomes(option, values, budget)?,
                    None => certain(f64::NAN),
                };
                budget.spend(chosen.len() as u64)?;
                all.extend(chosen.into_iter().map(|it| ValueChance {
                    chance: it.chance * index.chance,
                    ..it
                }));
            }
            all
        }
    })
}

/// One outcome for each value, in rising order.
fn merged(mut outcomes: Vec<ValueChance>) -> Vec<ValueChance> {
    outcomes.sort_by(|a, b| a.value.total_cmp(&b.value));
    outcomes.dedup_by(|next, first| {
        let is_same = next.value == first.value;
        first.chance += if is_same { next.chance } else { 0.0 };
        is_same
    });
    outcomes
}

/// Each sum that the dice can show.
fn sums(
    Dice { count, sides }: Dice,
    budget: &mut Budget,
) -> Result<Vec<ValueChance>, NoExactAnswer> {
    let width = u64::from(count) * u64::from(sides - 1) + 1;
    budget.spend(width + width * u64::from(count) / NUMBERS_PER_STATE as u64)?;
    let sides = sides as usize;
    let mut chances = vec![1.0];
    for _ in 0..count {
        // With one more die, a sum's chance is the mean of the last `sides` chances. A running total
        // keeps tiny chances precise only while they rise, so the falling half is mirrored.
        let mut next = vec![0.0; chances.len() + sides - 1];
        let last = next.len() - 1;
        let mut total = 0.0;
        for at in 0..=last / 2 {
            total += chances.get(at).unwrap_or(&0.0);
            total -= at.checked_sub(sides).map_or(0.0, |gone| chances[gone]);
            next[at] = total / sides as f64;
            next[last - at] = next[at];
        }
        chances = next;
    }
    let outcome = |(sum, chance): (u64, f64)| ValueChance {
        value: sum as f64,
        chance,
    };
    Ok((count.into()..).zip(chances).map(outcome).collect())
}
