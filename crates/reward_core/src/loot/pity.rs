//! Pity rules: chances that rise with each miss, and the mean number of tries that each rule takes.

use std::{collections::BTreeMap, fmt};

use serde::Deserialize;

use super::variable::Per;
use crate::reading::{checker::Checker, spanned::Raw};

/// The lowest rate that `Even` accepts. Solving for its step takes time in inverse proportion to
/// the rate.
const LOWEST_EVEN_RATE: f64 = 0.0001;

#[derive(Debug, Deserialize)]
#[serde(rename = "Rule", deny_unknown_fields)]
pub(crate) enum WrittenRule {
    Ramp { chance: Raw, after: Raw, step: Raw },
    Hard { chance: Raw, at: Raw },
    Even { rate: Raw },
}

/// How long a pity counter lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename = "Scope")]
#[non_exhaustive]
pub enum PityScope {
    /// Until the run ends.
    #[default]
    Run,
    /// Across runs.
    Profile,
}

/// The chance of a hit, by the number of the try since the last hit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PityRule {
    /// `chance + step x max(0, try - after)`.
    #[non_exhaustive]
    Ramp {
        /// The chance up to try `after`.
        chance: f64,
        /// The last try at the plain chance.
        after: u64,
        /// What each later try adds.
        step: f64,
    },
    /// `chance`, and certain from try `at` on.
    #[non_exhaustive]
    Hard {
        /// The chance before try `at`.
        chance: f64,
        /// The first try that is certain.
        at: u64,
    },
    /// `step x try`, which hits at `rate` in the long run.
    #[non_exhaustive]
    Even {
        /// The long-run share of hits.
        rate: f64,
        /// The constant that gives that rate.
        step: f64,
    },
}

/// A cache of the `step` of each `Even` rule solved so far, by the bits of its rate.
#[derive(Default)]
pub(crate) struct EvenSteps(BTreeMap<u64, f64>);

impl PityRule {
    /// A `chance` that is a formula goes into `per`.
    pub(crate) fn read(
        check: &mut Checker,
        written: &WrittenRule,
        per: &mut Per,
        solved: &mut EvenSteps,
    ) -> Self {
        match *written {
            WrittenRule::Ramp {
                chance,
                after,
                step,
            } => Self::Ramp {
                chance: per.read_base(check, chance, Checker::chance),
                after: check.count("`after`", after),
                step: check.chance(step),
            },
            WrittenRule::Hard { chance, at } => Self::Hard {
                chance: per.read_base(check, chance, Checker::chance),
                at: check.within("`at`", at, 1..=i64::MAX).unsigned_abs(),
            },
            WrittenRule::Even { rate: raw } => {
                let mut rate = check.chance(raw);
                if rate > 0.0 && rate < LOWEST_EVEN_RATE {
                    check
                        .error(
                            raw.0,
                            format_args!("an even rate starts at {LOWEST_EVEN_RATE}"),
                        )
                        .help("use `Ramp` or `Hard` for something this rare");
                    rate = 1.0;
                }
                let step = *solved
                    .0
                    .entry(rate.to_bits())
                    .or_insert_with(|| even_step(rate));
                Self::Even { rate, step }
            }
        }
    }

    pub(super) fn with_chance(mut self, to: f64) -> Self {
        if let Self::Ramp { chance, .. } | Self::Hard { chance, .. } = &mut self {
            *chance = to;
        }
        self
    }

    /// The chance of a hit on the try that follows `misses` misses.
    #[inline]
    pub fn chance_after(&self, misses: u64) -> f64 {
        let this_try = misses.saturating_add(1);
        match *self {
            Self::Ramp {
                chance,
                after,
                step,
            } => (chance + step * this_try.saturating_sub(after) as f64).min(1.0),
            Self::Hard { at, .. } if this_try >= at => 1.0,
            Self::Hard { chance, .. } => chance,
            Self::Even { step, .. } => (step * this_try as f64).min(1.0),
        }
    }

    /// The mean number of tries from one hit to the next; `None` where a hit never comes.
    pub fn mean_tries(&self) -> Option<f64> {
        let tries = match *self {
            Self::Ramp { chance, step, .. } if step <= 0.0 => 1.0 / chance,
            Self::Ramp {
                chance,
                after,
                step,
            } => {
                let (tries, still_missing) = tries_at_chance(chance, after as f64);
                tries + still_missing * tries_on_ramp(chance, step)
            }
            Self::Hard { chance, at } => tries_at_chance(chance, at as f64).0,
            Self::Even { rate, .. } => 1.0 / rate,
        };
        tries.is_finite().then_some(tries)
    }
}

/// For up to `length` tries at one chance, stopping at the first hit: how many are made on average,
/// and the chance that all miss.
fn tries_at_chance(chance: f64, length: f64) -> (f64, f64) {
    if chance <= 0.0 || length == 0.0 {
        return (length, 1.0);
    }
    let log = length * libm::log1p(-chance.min(1.0));
    (-libm::expm1(log) / chance.min(1.0), libm::exp(log))
}

/// The mean number of tries up to a hit, where the nth try has the chance `chance + step x n`.
fn tries_on_ramp(chance: f64, step: f64) -> f64 {
    // A ramp that takes millions of tries to matter is summed in runs of `length` tries, each at
    // the chance of its middle try. For any other ramp `length` is 1, and the sum is exact.
    let length = (1e-5 / step.sqrt()).min(1e-5 / chance).floor().max(1.0);
    let mut tries = 0.0;
    let mut still_missing = 1.0;
    let mut middle = length.midpoint(1.0);
    while still_missing > 1e-18 {
        let (made, missed) = tries_at_chance(chance + step * middle, length);
        tries += still_missing * made;
        still_missing *= missed;
        middle += length;
    }
    tries
}

/// Bisects for the step whose mean number of tries is 1 / `rate`.
fn even_step(rate: f64) -> f64 {
    if rate <= 0.0 || rate >= 1.0 {
        return rate;
    }
    // The step lies between these bounds at every rate. The lower bound also limits how long the
    // inner loop runs. 56 halvings narrow the range to less than the precision of an `f64`.
    let mut low = rate * rate;
    let mut high = (2.0 * rate * rate).min(rate);
    for _ in 0..56 {
        let step = low.midpoint(high);
        let mut tries = 0.0;
        let mut still_missing = 1.0;
        let mut this_try = 1.0;
        while still_missing > 1e-18 {
            tries += still_missing;
            still_missing *= 1.0 - (step * this_try).min(1.0);
            this_try += 1.0;
        }
        *(if tries * rate > 1.0 {
            &mut low
        } else {
            &mut high
        }) = step;
    }
    high
}

impl fmt::Display for PityRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Ramp {
                chance,
                after,
                step,
            } => {
                write!(f, "{chance}, then +{step} a try after {after}")
            }
            Self::Hard { chance, at } => write!(f, "{chance}, certain at try {at}"),
            Self::Even { rate, .. } => write!(f, "even at {rate}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_even_step_matches_the_constant_published_for_dota() {
        assert!((even_step(0.25) - 0.084_744_091_852_317).abs() < 1e-14);
        // Above one half, the second try is certain: 1 / rate = 2 - step.
        assert!((even_step(0.8) - 0.75).abs() < 1e-14);
    }
}
