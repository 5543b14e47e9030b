//! The numbers in a loot table that may depend on variables: an `Amount` says how much or how many,
//! and a `Probability` how likely.
//!
//! A `per` such as `{"floor": 0.5}` adds each factor times its variable; that total is "the `per`
//! sum". The `read` functions take a `Raw`, the unparsed text of a value with its span in field 0.
//! After reporting a mistake they return a stand-in of 1, so that checking goes on: a 0 would bring
//! a second warning, that the node never drops.

use std::{fmt, ops::RangeInclusive};

use serde::Deserialize;

use super::variable::{Per, Scope};
use crate::{
    reading::{
        checker::Checker,
        spanned::{Map, Raw},
    },
    words::{
        rounding::{half_up, truncate},
        stream::{NORMAL_CUTOFF, Stream},
    },
};

#[derive(Deserialize)]
#[serde(rename = "Amount", deny_unknown_fields)]
struct WrittenAmount {
    min: Option<Raw>,
    max: Option<Raw>,
    mean: Option<Raw>,
    spread: Option<Raw>,
    #[serde(default)]
    per: Map<Raw>,
}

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
}

impl Amount {
    /// Reads an amount that may be negative.
    pub(crate) fn read_signed(check: &mut Checker, raw: Raw) -> Self {
        if !check.has_fields(raw) {
            return Self::Fixed(check.whole(raw));
        }
        let Some(written) = check.fields::<WrittenAmount>(raw) else {
            return Self::Fixed(1);
        };
        let per = Per::read(check, &written.per);
        let errors = check.errors();
        let [min, max] = [written.min, written.max].map(|end| end.map(|end| check.whole(end)));
        let (min, max) = match written.mean {
            Some(_) => (min.unwrap_or(i64::MIN), max.unwrap_or(i64::MAX)),
            None => (min.unwrap_or(0), max.or(min).unwrap_or(0)),
        };
        // An end that failed to read is only a stand-in, so comparing it would report a false
        // mistake.
        if min > max && check.errors() == errors {
            check
                .error(
                    raw.0,
                    format_args!("`min` is {min}, above the `max` of {max}"),
                )
                .help("swap them");
        }
        let max = max.max(min);
        match (written.mean, written.spread) {
            (Some(mean), spread) => {
                let mean = check.number(mean);
                let spread = spread.map_or(0.0, |spread| check.not_negative("the spread", spread));
                Self::Normal(Box::new(Normal {
                    mean,
                    spread,
                    min,
                    max,
                    per,
                }))
            }
            (None, Some(spread)) => {
                check
                    .error(spread.0, "`spread` needs a `mean`")
                    .help("write `(mean: 12, spread: 0.1)`");
                Self::Fixed(1)
            }
            (None, None) if min == max && per.is_empty() => Self::Fixed(min),
            (None, None) => Self::Uniform { min, max, per },
        }
    }

    /// Reads an amount of things. Its range may reach below 0, where it gives none, but an amount
    /// that is always negative is an error.
    pub(crate) fn read(check: &mut Checker, raw: Raw) -> Self {
        let amount = Self::read_signed(check, raw);
        if amount.written_max() < 0 && amount.per().is_none() {
            check
                .error(raw.0, "this amount is negative")
                .help("only `Stat`, `StatPercent` and counters take negative amounts");
        }
        amount
    }

    /// The variables that it reads, if any.
    pub(crate) fn per(&self) -> Option<&Per> {
        match self {
            Self::Fixed(_) => None,
            Self::Uniform { per, .. } => Some(per),
            Self::Normal(normal) => Some(&normal.per),
        }
        .filter(|per| !per.is_empty())
    }

    /// The most that it comes to while every variable is 0.
    pub(crate) fn written_max(&self) -> i64 {
        match self {
            Self::Fixed(max) | Self::Uniform { max, .. } => *max,
            Self::Normal(normal) => normal.at(normal.mean, NORMAL_CUTOFF),
        }
    }

    /// The least and the most that it can come to.
    pub(crate) fn range(&self, scope: &impl Scope) -> RangeInclusive<i64> {
        match self {
            Self::Fixed(amount) => *amount..=*amount,
            Self::Uniform { min, max, per } => {
                let shift = truncate(per.sum(scope));
                min.saturating_add(shift)..=max.saturating_add(shift)
            }
            Self::Normal(normal) => {
                let mean = normal.mean + normal.per.sum(scope);
                normal.at(mean, -NORMAL_CUTOFF)..=normal.at(mean, NORMAL_CUTOFF)
            }
        }
    }

    /// The chance of each value of a uniform range, for a trace. `None` for a fixed amount, which
    /// is not drawn, and for a normal one, whose values differ in chance.
    pub(crate) fn chance_of_each(&self) -> Option<f64> {
        match self {
            Self::Uniform { min, max, .. } => Some(1.0 / (max.abs_diff(*min) as f64 + 1.0)),
            Self::Fixed(_) | Self::Normal(_) => None,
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
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Fixed(amount) => write!(f, "{amount}"),
            Self::Uniform { min, max, per } if min == max => write!(f, "{min}{per}"),
            Self::Uniform { min, max, per } => write!(f, "{min} to {max}{per}"),
            Self::Normal(normal) => write!(f, "about {}{}", normal.mean, normal.per),
        }
    }
}

#[derive(Deserialize)]
#[serde(rename = "Chance", deny_unknown_fields)]
struct WrittenProbability {
    base: Option<Raw>,
    #[serde(default)]
    per: Map<Raw>,
}

/// `base` plus the `per` sum, held within 0 and 1.
#[derive(Clone, Debug)]
pub(crate) struct Probability {
    pub(crate) base: f64,
    pub(crate) per: Per,
}

impl Probability {
    pub(crate) fn read(check: &mut Checker, raw: Raw) -> Self {
        let (base, per) = if check.has_fields(raw) {
            let written = check.fields::<WrittenProbability>(raw);
            written.map_or((1.0, Per::default()), |written| {
                let per = Per::read(check, &written.per);
                // With a `per`, the base may lie outside 0 to 1: variables can bring it into range.
                let read = if per.is_empty() {
                    Checker::chance
                } else {
                    Checker::number
                };
                (written.base.map_or(0.0, |base| read(check, base)), per)
            })
        } else {
            (check.chance(raw), Per::default())
        };
        Self { base, per }
    }

    #[inline]
    pub(crate) fn value(&self, scope: &impl Scope) -> f64 {
        (self.base + self.per.sum(scope)).clamp(0.0, 1.0)
    }
}

impl fmt::Display for Probability {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.base, self.per)
    }
}
