//! The formula for a cost that rises with a count, such as a service's price or a level's cost.

use serde::Deserialize;

use crate::{
    reading::{checker::Checker, spanned::Raw},
    words::rounding::truncate,
};

#[derive(Deserialize)]
#[serde(rename = "Curve", deny_unknown_fields)]
struct WrittenCurve {
    base: Option<Raw>,
    step: Option<Raw>,
    square: Option<Raw>,
    growth: Option<Raw>,
}

/// (base + step x n + square x n x n) x growth^n, rounded down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Curve {
    base: f64,
    step: f64,
    square: f64,
    growth: f64,
}

impl Curve {
    pub(crate) const FREE: Self = Self {
        base: 0.0,
        step: 0.0,
        square: 0.0,
        growth: 1.0,
    };

    /// Reads a plain number, or the fields of a curve.
    pub(crate) fn read(check: &mut Checker, raw: Raw) -> Self {
        if !check.has_fields(raw) {
            return Self {
                base: check.count("a cost", raw) as f64,
                ..Self::FREE
            };
        }
        let Some(written) = check.fields::<WrittenCurve>(raw) else {
            return Self::FREE;
        };
        let mut term = |what, raw: Option<Raw>| raw.map(|raw| check.not_negative(what, raw));
        Self {
            base: term("`base`", written.base).unwrap_or(0.0),
            step: term("`step`", written.step).unwrap_or(0.0),
            square: term("`square`", written.square).unwrap_or(0.0),
            growth: term("`growth`", written.growth).unwrap_or(1.0),
        }
    }

    pub(crate) fn at(&self, n: u64) -> u64 {
        let n = n as f64;
        let cost = (self.base + self.step * n + self.square * n * n) * libm::pow(self.growth, n);
        truncate(cost).unsigned_abs()
    }
}
