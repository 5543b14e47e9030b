//! The chance of each value of an `Amount`: either uniform, or a normal curve that is rounded to
//! whole numbers and clamped to a range.

use std::f64::consts::{FRAC_1_SQRT_2, TAU};

use crate::{
    loot::{amount::Amount, variable::Scope},
    words::{rounding::truncate, stream::NORMAL_CUTOFF},
};

/// From this standard deviation on, `tail_sum` uses an integral instead of adding a term for each
/// value. The two then agree to within rounding.
const SMOOTH_DEVIATION: f64 = 300.0;

/// An amount whose variables have been read. Every value from `min` to `max` is possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct AmountDistribution {
    pub(super) min: i64,
    pub(super) max: i64,
    /// Absent where all values are equally likely.
    normal_curve: Option<NormalCurve>,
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

impl AmountDistribution {
    pub(super) fn fixed(value: i64) -> Self {
        Self::uniform(value, value)
    }

    fn uniform(min: i64, max: i64) -> Self {
        let normal_curve = None;
        Self {
            min,
            max,
            normal_curve,
        }
    }

    /// The distribution of `amount`, with its variables read from `scope`.
    pub(super) fn of(amount: &Amount, scope: &impl Scope) -> Self {
        match amount {
            Amount::Fixed(value) => Self::fixed(*value),
            Amount::Uniform { min, max, per } => {
                let shift = truncate(per.sum(scope));
                Self::uniform(min.saturating_add(shift), max.saturating_add(shift))
            }
            Amount::Normal(normal) => {
                let mean = normal.mean + normal.per.sum(scope);
                let [min, max] = [-NORMAL_CUTOFF, NORMAL_CUTOFF].map(|z| normal.at(mean, z));
                let deviation = mean.abs() * normal.spread;
                let normal_curve =
                    (min < max).then(|| NormalCurve(mean.to_bits(), deviation.to_bits()));
                Self {
                    min,
                    max,
                    normal_curve,
                }
            }
        }
    }

    /// How many values are possible, saturating.
    pub(super) fn width(self) -> u64 {
        self.max.abs_diff(self.min).saturating_add(1)
    }

    /// The chance of a value from `low` to `high`, both included.
    pub(super) fn between(self, low: i64, high: i64) -> f64 {
        let low = low.max(self.min);
        let high = high.min(self.max);
        if low > high {
            return 0.0;
        }
        let Some(normal_curve) = self.normal_curve else {
            return (high.abs_diff(low) as f64 + 1.0) / self.width() as f64;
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
    pub(super) fn held_within(self, low: i64, high: i64) -> impl Iterator<Item = (i64, f64)> {
        (self.min.clamp(low, high)..=self.max.clamp(low, high)).map(move |value| {
            let from = if value == low { i64::MIN } else { value };
            let to = if value == high { i64::MAX } else { value };
            (value, self.between(from, to))
        })
    }

    /// Each value with its chance.
    pub(super) fn values(self) -> impl Iterator<Item = (i64, f64)> {
        self.held_within(i64::MIN, i64::MAX)
    }

    /// The mean, where values below `low` count as 0.
    fn mean_from(self, low: i64) -> f64 {
        let low = low.max(self.min);
        let share = self.between(low, i64::MAX);
        match self.normal_curve {
            _ if low > self.max => 0.0,
            // Each value is `low`, plus 1 for every whole number above `low` that it reaches.
            Some(normal_curve) => low as f64 * share + normal_curve.tail_sum(low, self.max),
            None => (low as f64).midpoint(self.max as f64) * share,
        }
    }

    /// The odds of a leaf with this amount. It drops nothing for an amount of 0, nor for a negative
    /// amount unless the reward is `signed`.
    pub(super) fn as_drop(self, signed: bool) -> LeafOdds {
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
        let normal_curve = Some(NormalCurve(500.3_f64.to_bits(), SMOOTH_DEVIATION.to_bits()));
        let min = -1300;
        let max = 700;
        let distribution = AmountDistribution {
            min,
            max,
            normal_curve,
        };
        let positive = distribution.values().filter(|(value, _)| *value > 0);
        let summed: f64 = positive.map(|(value, chance)| value as f64 * chance).sum();
        assert!((distribution.as_drop(false).mean - summed).abs() < 1e-9);
    }
}
