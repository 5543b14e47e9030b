//! The curve of a cost that rises with a count, such as a service's price or a level's cost.

use serde::Deserialize;

use crate::{
    loot::{
        formula::{Formula, Written},
        variable::Scope,
    },
    reading::{checker::Checker, formula::Wanted, spanned::Raw},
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
#[derive(Clone, Debug)]
pub(crate) struct Curve {
    base: f64,
    /// In a price: the formula that stands for `base`, if one does.
    formula: Option<Formula>,
    step: f64,
    square: f64,
    growth: f64,
}

impl Curve {
    pub(crate) const FREE: Self = Self {
        base: 0.0,
        formula: None,
        step: 0.0,
        square: 0.0,
        growth: 1.0,
    };

    /// Reads a plain number, or the fields of a curve.
    pub(crate) fn read(check: &mut Checker, raw: Raw) -> Self {
        Self::read_with(check, raw, |_, _| Written::Constant)
    }

    /// As `read`, where the number or the `base` may be a formula.
    pub(crate) fn read_price(check: &mut Checker, raw: Raw) -> Self {
        Self::read_with(check, raw, |check, raw| {
            Written::read(check, raw, Wanted::Number)
        })
    }

    fn read_with(
        check: &mut Checker,
        raw: Raw,
        read_base: fn(&mut Checker, Raw) -> Written,
    ) -> Self {
        let mut curve = Self::FREE;
        let is_plain = !check.has_fields(raw);
        let mut base = Some(raw);
        if !is_plain {
            let Some(written) = check.fields::<WrittenCurve>(raw) else {
                return curve;
            };
            let mut term = |what, raw: Option<Raw>| raw.map(|raw| check.not_negative(what, raw));
            curve.step = term("`step`", written.step).unwrap_or(0.0);
            curve.square = term("`square`", written.square).unwrap_or(0.0);
            curve.growth = term("`growth`", written.growth).unwrap_or(1.0);
            base = written.base;
        }
        let Some(base) = base else { return curve };
        match read_base(check, base) {
            Written::Constant if is_plain => curve.base = check.count("a cost", base) as f64,
            Written::Constant => curve.base = check.not_negative("`base`", base),
            Written::Formula(formula) => curve.formula = Some(formula),
            Written::Mistaken => {}
        }
        curve
    }

    pub(crate) fn has_formula(&self) -> bool {
        self.formula.is_some()
    }

    /// The cost, with a formula counted as 0.
    pub(crate) fn at(&self, n: u64) -> u64 {
        self.with_base(self.base, n)
    }

    /// The cost, with a formula worked out in `scope`.
    pub(crate) fn at_in(&self, n: u64, scope: &impl Scope) -> u64 {
        let formula = self.formula.as_ref();
        self.with_base(formula.map_or(self.base, |it| it.value(scope).max(0.0)), n)
    }

    fn with_base(&self, base: f64, n: u64) -> u64 {
        let n = n as f64;
        let cost = (base + self.step * n + self.square * n * n) * libm::pow(self.growth, n);
        truncate(cost).unsigned_abs()
    }
}
