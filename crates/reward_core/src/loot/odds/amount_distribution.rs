//! The chance of each value of an `Amount`: uniform, or a normal curve that is rounded to whole
//! numbers and clamped to a range, or listed one by one for dice.

use std::{
    f64::consts::{FRAC_1_SQRT_2, TAU},
    ops::RangeInclusive,
    rc::Rc,
};

use crate::{
    loot::{
        amount::{Amount, Normal, Settled},
        variable::Scope,
    },
    words::stream::NORMAL_CUTOFF,
};

/// From this standard deviation on, `tail_sum` uses an integral instead of adding a term for each
/// value. The two then agree to within rounding.
const SMOOTH_DEVIATION: f64 = 300.0;

/// An amount whose variables have been read. `min` and `max` are both possible.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct AmountDistribution {
    pub(super) min: i64,
    pub(super) max: i64,
    shape: Shape,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    Uniform,
    Normal(NormalCurve),
    /// In rising order. Unlike in the others, there may be gaps between the values.
    Listed(Rc<[ListedValue]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct ListedValue {
    amount: i64,
    /// As bits, like those of `NormalCurve`.
    chance: u64,
}

/// A mean and a standard deviation, as `f64` bits so that a distribution is `Ord` and can be part
/// of a map key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct NormalCurve(u64, u64);

/// The odds of a leaf that drops a given amount.
#[derive(Clone, Copy)]
pub(super) struct LeafOdds {
    /// The chance of a drop.
    pub(super) hit: f64,
    /// The chance of no drop. It is stored too, since `1.0 - hit` would round a tiny chance to 0.
    pub(super) miss: f64,
    /// The expected amount, where no drop counts as 0.
    pub(super) mean: f64,
}

/// The chance that a standard normal draw is above `z`.
fn upper_tail(z: f64) -> f64 {
    0.5 * libm::erfc(z * FRAC_1_SQRT_2)
}

impl NormalCurve {
    fn deviation(self) -> f64 {
        f64::from_bits(self.1)
    }

    /// The lowest draw that rounds to `value`, in deviations above the mean.
    fn edge(self, value: i64) -> f64 {
        (value as f64 - 0.5 - f64::from_bits(self.0)) / self.deviation()
    }

    /// The sum of `P(amount >= k)` for each `k` from `low + 1` to `high`.
    fn tail_sum(self, low: i64, high: i64) -> f64 {
        let deviation = self.deviation();
        if deviation < SMOOTH_DEVIATION {
            return (low..high).map(|k| upper_tail(self.edge(k + 1))).sum();
        }
        // The sum is the midpoint rule for the integral of `upper_tail`. So take that integral in
        // closed form, and add the rule's leading error term, `density / (24 x deviation)`.
        let integral = |value: i64| {
            let z = self.edge(value) + 0.5 / deviation;
            let density = libm::exp(-0.5 * z * z) / TAU.sqrt();
            deviation * (z * upper_tail(z) - density) + density / (24.0 * deviation)
        };
        integral(high) - integral(low)
    }
}

/// Those of `values` that lie from `low` to `high`, each with its chance.
fn listed_between(values: &[ListedValue], low: i64, high: i64) -> impl Iterator<Item = (i64, f64)> {
    let from_low = values[values.partition_point(|it| it.amount < low)..].iter();
    (from_low.take_while(move |it| it.amount <= high))
        .map(|it| (it.amount, f64::from_bits(it.chance)))
}

impl AmountDistribution {
    pub(super) fn fixed(value: i64) -> Self {
        Self::uniform(value..=value)
    }

    fn uniform(range: RangeInclusive<i64>) -> Self {
        let (min, max) = range.into_inner();
        let shape = Shape::Uniform;
        Self { min, max, shape }
    }

    fn normal(normal: &Normal, scope: &impl Scope) -> Self {
        let mean = normal.mean + normal.per.sum(scope);
        let [min, max] = [-NORMAL_CUTOFF, NORMAL_CUTOFF].map(|z| normal.at(mean, z));
        let deviation = mean.abs() * normal.spread;
        let shape = match min < max {
            true => Shape::Normal(NormalCurve(mean.to_bits(), deviation.to_bits())),
            false => Shape::Uniform,
        };
        Self { min, max, shape }
    }

    /// From amounts in rising order, each with its chance. An amount may come several times.
    pub(super) fn listed(values: &[(i64, f64)]) -> Self {
        let merged = values.chunk_by(|a, b| a.0 == b.0).map(|same| ListedValue {
            amount: same[0].0,
            chance: same.iter().map(|it| it.1).sum::<f64>().to_bits(),
        });
        Self {
            min: values.first().map_or(0, |it| it.0),
            max: values.last().map_or(0, |it| it.0),
            shape: Shape::Listed(merged.collect()),
        }
    }

    /// The distribution of an `amount` without dice, with its variables read from `scope`.
    pub(super) fn of(amount: &Amount, scope: &impl Scope) -> Self {
        match amount {
            Amount::Fixed(_) | Amount::Formula(_) => Self::fixed(amount.value(scope)),
            Amount::Uniform { .. } => Self::uniform(amount.range(scope)),
            Amount::Normal(normal) => Self::normal(normal, scope),
            Amount::Between(between) => match between.settled(scope) {
                Settled::Uniform(range) => Self::uniform(range),
                Settled::Normal(normal) => Self::normal(&normal, scope),
            },
        }
    }

    /// How many values are possible, saturating.
    pub(super) fn width(&self) -> u64 {
        match &self.shape {
            Shape::Listed(values) => values.len() as u64,
            Shape::Uniform | Shape::Normal(_) => self.max.abs_diff(self.min).saturating_add(1),
        }
    }

    /// The chance of a value from `low` to `high`, both included.
    pub(super) fn between(&self, low: i64, high: i64) -> f64 {
        let low = low.max(self.min);
        let high = high.min(self.max);
        let normal_curve = match &self.shape {
            _ if low > high => return 0.0,
            Shape::Uniform => return (high.abs_diff(low) as f64 + 1.0) / self.width() as f64,
            Shape::Listed(_) if low == self.min && high == self.max => return 1.0,
            Shape::Listed(values) => return listed_between(values, low, high).map(|it| it.1).sum(),
            Shape::Normal(normal_curve) => normal_curve,
        };
        // Draws beyond `min` and `max` are clamped to them, so those two values get the whole tail.
        let from = (low > self.min).then(|| normal_curve.edge(low));
        let to = (high < self.max).then(|| normal_curve.edge(high + 1));
        let from = from.unwrap_or(-f64::INFINITY);
        let to = to.unwrap_or(f64::INFINITY);
        // Subtract the smaller pair of tails: two numbers near 1 would lose a tiny difference.
        if from > 0.0 {
            upper_tail(from) - upper_tail(to)
        } else {
            upper_tail(-to) - upper_tail(-from)
        }
    }

    /// Each value with its chance, where all below `low` count as `low` and all above `high` as
    /// `high`.
    pub(super) fn held_within(&self, low: i64, high: i64) -> impl Iterator<Item = (i64, f64)> {
        let last = self.max.clamp(low, high);
        let next = move |value: &i64| match &self.shape {
            _ if *value == last => None,
            Shape::Listed(all) => {
                Some(listed_between(all, value + 1, i64::MAX).next()?.0.min(last))
            }
            Shape::Uniform | Shape::Normal(_) => Some(value + 1),
        };
        std::iter::successors(Some(self.min.clamp(low, high)), next).map(move |value| {
            let from = if value == low { i64::MIN } else { value };
            let to = if value == high { i64::MAX } else { value };
            (value, self.between(from, to))
        })
    }

    /// Each value with its chance.
    pub(super) fn values(&self) -> impl Iterator<Item = (i64, f64)> {
        self.held_within(i64::MIN, i64::MAX)
    }

    /// The mean, where values below `low` count as 0.
    fn mean_from(&self, low: i64) -> f64 {
        let low = low.max(self.min);
        let share = self.between(low, i64::MAX);
        match &self.shape {
            _ if low > self.max => 0.0,
            // Each value is `low`, plus 1 for every whole number above `low` that it reaches.
            Shape::Normal(curve) => low as f64 * share + curve.tail_sum(low, self.max),
            Shape::Uniform => (low as f64).midpoint(self.max as f64) * share,
            Shape::Listed(values) => listed_between(values, low, self.max)
                .map(|(amount, chance)| amount as f64 * chance)
                .sum(),
        }
    }

    /// The odds of a leaf with this amount. It drops nothing for an amount of 0, nor for a negative
    /// amount unless the reward is `signed`.
    pub(super) fn as_drop(&self, signed: bool) -> LeafOdds {
        let [below, zero, above] =
            [(i64::MIN, -1), (0, 0), (1, i64::MAX)].map(|(low, high)| self.between(low, high));
        let (hit, miss, low) = if signed {
            (below + above, zero, i64::MIN)
        } else {
            (above, below + zero, 1)
        };
        let mean = self.mean_from(low);
        LeafOdds { hit, miss, mean }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_integral_for_a_wide_normal_curve_equals_the_sum_over_its_values() {
        let shape = Shape::Normal(NormalCurve(500.3_f64.to_bits(), SMOOTH_DEVIATION.to_bits()));
        let min = -1300;
        let max = 700;
        let distribution = AmountDistribution { min, max, shape };
        let positive = distribution.values().filter(|(value, _)| *value > 0);
        let summed: f64 = positive.map(|(value, chance)| value as f64 * chance).sum();
        assert!((distribution.as_drop(false).mean - summed).abs() < 1e-9);
    }
}
