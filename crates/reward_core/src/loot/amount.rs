//! The numbers in a loot table that may depend on variables: an `Amount` says how much or how many,
//! and a `Probability` how likely.
//!
//! A `per` such as `{"floor": 0.5}` adds each factor times its variable; that total is "the `per`
//! sum".

mod written;

use std::{fmt, ops::RangeInclusive};

use super::{
    context::Context,
    formula::Formula,
    variable::{Per, Reads, Scope},
};
use crate::words::{
    rounding::{floor, half_up, snapped, truncate},
    stream::{NORMAL_CUTOFF, Stream},
};

#[derive(Clone, Debug)]
pub(crate) enum Amount {
    Fixed(i64),
    /// From `min` to `max`, plus the `per` sum rounded down.
    Uniform {
        min: i64,
        max: i64,
        per: Per,
    },
    Normal(Box<Normal>),
    /// Rounded down. It reads a variable or a flag, or has dice.
    Formula(Formula),
    Between(Box<Between>),
}

/// A uniform or normal amount whose `min` or `max` is a formula.
#[derive(Clone, Debug)]
pub(crate) struct Between {
    /// Each is `Fixed`, or a `Formula` without dice.
    pub(super) ends: [Amount; 2],
    /// The rest, as if it had no ends: a `Uniform` from 0 to 0, or a `Normal`.
    pub(super) inner: Amount,
}

/// An amount without dice, whose variables have been read.
pub(super) enum Settled {
    Uniform(RangeInclusive<i64>),
    /// Its `per` is empty.
    Normal(Normal),
}

impl Between {
    /// A `max` below the `min` counts as the `min`.
    #[inline]
    pub(super) fn settled(&self, scope: &impl Scope) -> Settled {
        let min = self.ends[0].value(scope);
        let max = self.ends[1].value(scope).max(min);
        let Amount::Normal(normal) = &self.inner else {
            let shift = self.inner.value(scope);
            return Settled::Uniform(min.saturating_add(shift)..=max.saturating_add(shift));
        };
        Settled::Normal(Normal {
            mean: normal.mean + normal.per.sum(scope),
            spread: normal.spread,
            per: Per::default(),
            min,
            max,
        })
    }
}

/// The amount that a formula's value stands for.
#[inline]
pub(super) fn rounded_down(value: f64) -> i64 {
    floor(snapped(value))
}

/// Normal around `mean` plus the `per` sum, rounded half up, and held within `min` and `max`.
#[derive(Clone, Debug)]
pub(crate) struct Normal {
    pub(crate) mean: f64,
    /// The standard deviation, as a fraction of the mean.
    pub(crate) spread: f64,
    pub(crate) min: i64,
    pub(crate) max: i64,
    pub(crate) per: Per,
}

impl Normal {
    /// The amount `z` deviations above `mean`.
    #[inline]
    pub(crate) fn at(&self, mean: f64, z: f64) -> i64 {
        half_up(mean + mean.abs() * self.spread * z)
            .min(self.max)
            .max(self.min)
    }

    fn range(&self, scope: &impl Scope) -> RangeInclusive<i64> {
        let mean = self.mean + self.per.sum(scope);
        self.at(mean, -NORMAL_CUTOFF)..=self.at(mean, NORMAL_CUTOFF)
    }
}

impl Amount {
    pub(crate) fn reads(&self) -> Reads {
        match self {
            Self::Fixed(_) => Reads::default(),
            Self::Uniform { per, .. } => per.reads(),
            Self::Normal(normal) => normal.per.reads(),
            Self::Formula(formula) => Reads::of(formula),
            Self::Between(it) => {
                (it.ends.iter().map(Self::reads)).fold(it.inner.reads(), Reads::and)
            }
        }
    }

    /// Whether it reads a variable or a flag.
    pub(crate) fn has_inputs(&self) -> bool {
        !self.reads().inputs.is_empty()
    }

    /// The most that it comes to while every variable is 0. A formula says nothing by that, as
    /// `100 / players` shows, so one that has inputs or no known bound counts as 1.
    pub(crate) fn written_max(&self) -> i64 {
        match self {
            Self::Fixed(max) | Self::Uniform { max, .. } => *max,
            Self::Normal(normal) if normal.per.formula().is_none() => {
                normal.at(normal.mean, NORMAL_CUTOFF)
            }
            Self::Formula(formula) if formula.inputs().is_empty() && !formula.may_fail() => {
                *self.range(&Context::new()).end()
            }
            Self::Normal(_) | Self::Formula(_) | Self::Between(_) => 1,
        }
    }

    /// The least and the most that it can come to. For dice, the range may be wider than that.
    pub(crate) fn range(&self, scope: &impl Scope) -> RangeInclusive<i64> {
        match self {
            Self::Fixed(amount) => *amount..=*amount,
            Self::Uniform { min, max, per } => {
                let shift = truncate(per.sum(scope));
                min.saturating_add(shift)..=max.saturating_add(shift)
            }
            Self::Normal(normal) => normal.range(scope),
            Self::Formula(formula) => {
                let bounds = formula.bounds(scope);
                rounded_down(bounds.low)..=rounded_down(bounds.high)
            }
            Self::Between(between) => match between.settled(scope) {
                Settled::Uniform(range) => range,
                Settled::Normal(normal) => normal.range(scope),
            },
        }
    }

    /// The value of an amount that leaves nothing to chance, such as a price.
    #[inline]
    pub(crate) fn value(&self, scope: &impl Scope) -> i64 {
        match self {
            Self::Fixed(amount) => *amount,
            Self::Formula(formula) => rounded_down(formula.value(scope)),
            Self::Uniform { .. } | Self::Normal(_) | Self::Between(_) => *self.range(scope).start(),
        }
    }

    /// The chance of each value of a written range, for a trace. `None` for a fixed amount, which is
    /// not drawn, and for the others, whose chances are not written.
    pub(crate) fn chance_of_each(&self) -> Option<f64> {
        match self {
            Self::Uniform { min, max, .. } => Some(1.0 / (max.abs_diff(*min) as f64 + 1.0)),
            Self::Fixed(_) | Self::Normal(_) | Self::Formula(_) | Self::Between(_) => None,
        }
    }

    #[inline]
    pub(crate) fn draw(&self, scope: &impl Scope, stream: &mut Stream) -> i64 {
        match self {
            Self::Fixed(amount) => *amount,
            Self::Uniform { min, max, per } if per.is_empty() => stream.between(*min, *max),
            Self::Uniform { min, max, per } => stream
                .between(*min, *max)
                .saturating_add(truncate(per.sum(scope))),
            Self::Normal(normal) => normal.at(normal.mean + normal.per.sum(scope), stream.normal()),
            Self::Formula(formula) => rounded_down(formula.draw(scope, stream)),
            Self::Between(between) => match between.settled(scope) {
                Settled::Uniform(range) => stream.between(*range.start(), *range.end()),
                Settled::Normal(normal) => normal.at(normal.mean, stream.normal()),
            },
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Fixed(amount) => write!(f, "{amount}"),
            Self::Uniform { min, max, per } if min == max => per.after(min).fmt(f),
            Self::Uniform { min, max, per } => write!(f, "{min} to {}", per.after(max)),
            Self::Normal(normal) => write!(f, "about {}", normal.per.after(normal.mean)),
            Self::Formula(formula) => formula.fmt(f),
            Self::Between(between) => match (&between.ends, &between.inner) {
                ([min, max], Self::Uniform { per, .. }) => write!(f, "{min} to {}", per.after(max)),
                (_, normal) => write!(f, "{normal}, within its ends"),
            },
        }
    }
}

/// `base` plus the `per` sum, held within 0 and 1.
#[derive(Clone, Debug)]
pub(crate) struct Probability {
    pub(crate) base: f64,
    pub(crate) per: Per,
}

impl Probability {
    #[inline]
    pub(crate) fn value(&self, scope: &impl Scope) -> f64 {
        (self.base + self.per.sum(scope)).clamp(0.0, 1.0)
    }
}

impl fmt::Display for Probability {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.per.after(self.base).fmt(f)
    }
}
