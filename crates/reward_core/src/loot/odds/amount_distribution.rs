//! The chance of each value of an amount.

use std::f64::consts::{FRAC_1_SQRT_2, TAU};

use crate::{
    loot::{amount::Amount, variable::Scope},
    words::{rounding::truncate, stream::NORMAL_CUTOFF},
};

/// From this deviation on, a corrected integral equals the sum over values to within rounding.
const SMOOTH_DEVIATION: f64 = 300.0;

/// An amount whose variables have been read. Every value from `min` to `max` is possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct AmountDistribution {
    pub(super) min: i64,
    pub(super) max: i64,
    /// Absent where all values are equally likely.
    normal_curve: Option<NormalCurve>,
}

/// A mean and a deviation, as bits so that a law can be part of a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct NormalCurve(u64, u64);

/// What a leaf makes of an amount.
#[derive(Clone, Copy)]
pub(super) struct LeafOdds {
    /// The chance of a drop.
    pub(super) hit: f64,
    /// The chance of none, kept apart since either may be too small to survive `1 - x`.
    pub(super) miss: f64,
    pub(super) mean: f64,
}

fn upper_tail(z: f64) -> f64 {
    0.5 * libm::erfc(z * FRAC_1_SQRT_2)
}

impl NormalCurve {
    fn deviation(self) -> f64 {
        f64::from_bits(self.1)
    }

    /// How many deviations above the mean a draw starts to round to `value`.
    fn edge(self, value: i64) -> f64 {
        (value as f64 - 0.5 - f64::from_bits(self.0)) / self.deviation()
    }

    /// The sum of the chances of reaching each value above `low`, up to `high`.
    fn tail_sum(self, low: i64, high: i64) -> f64 {
        let deviation = self.deviation();
        if deviation < SMOOTH_DEVIATION {
            return (low..high).map(|k| upper_tail(self.edge(k + 1))).sum();
        }
        // The sum is the midpoint rule for the tail's integral, whose error term is known.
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

    /// How many values it has, saturating.
    pub(super) fn width(self) -> u64 {
        self.max.abs_diff(self.min).saturating_add(1)
    }

    /// The chance of a value from `low` to `high`.
    pub(super) fn between(self, low: i64, high: i64) -> f64 {
        let low = low.max(self.min);
        let high = high.min(self.max);
        if low > high {
            return 0.0;
        }
        let Some(normal_curve) = self.normal_curve else {
            return (high.abs_diff(low) as f64 + 1.0) / self.width() as f64;
        };
        // The ends also take all that was cut off beyond them.
        let from = (low > self.min).then(|| normal_curve.edge(low));
        let to = (high < self.max).then(|| normal_curve.edge(high + 1));
        let from = from.unwrap_or(-f64::INFINITY);
        let to = to.unwrap_or(f64::INFINITY);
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
            Some(normal_curve) => low as f64 * share + normal_curve.tail_sum(low, self.max),
            None => (low as f64).midpoint(self.max as f64) * share,
        }
    }

    /// What a leaf gives: nothing for 0, nor below 0 unless it is `signed`.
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
    fn the_integral_for_a_wide_bell_equals_the_sum_over_its_values() {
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
