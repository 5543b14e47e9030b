//! Reads amounts and probabilities.
//!
//! After reporting a mistake, each function returns a stand-in of 1, so that checking goes on: a 0
//! would bring a second warning, that the node never drops.

use serde::Deserialize;

use super::{Amount, Between, Normal, Probability};
use crate::{
    loot::{formula::Written, variable::Per},
    reading::{
        checker::Checker,
        formula::Wanted,
        spanned::{Map, Raw},
    },
    words::rounding::snapped,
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

/// Reads amounts as whole numbers of a unit, which is 1 unless a stat has `decimals`.
struct AmountReader<'a> {
    check: &'a mut Checker,
    decimals: u32,
}

impl AmountReader<'_> {
    /// How many units make 1.
    fn units(&self) -> f64 {
        10_u64.saturating_pow(self.decimals) as f64
    }

    fn amount(&mut self, raw: Raw) -> Amount {
        if !self.check.has_fields(raw) {
            return self.single(raw, Wanted::Amount);
        }
        let written = self.check.fields::<WrittenAmount>(raw);
        written.map_or(Amount::Fixed(1), |written| self.fields(&written, raw))
    }

    /// A number or a formula.
    fn single(&mut self, raw: Raw, wanted: Wanted) -> Amount {
        match Written::read(self.check, raw, wanted) {
            Written::Constant => Amount::Fixed(self.constant(raw)),
            Written::Formula(formula) => Amount::Formula(formula.times(self.units())),
            Written::Mistaken => Amount::Fixed(1),
        }
    }

    fn constant(&mut self, raw: Raw) -> i64 {
        if self.decimals == 0 {
            return self.check.whole(raw);
        }
        let number = self.check.number(raw);
        let units = snapped(number * self.units());
        if units.abs() >= i64::MAX as f64 {
            self.check.error(raw.0, "this number is too large");
        } else if units.fract() != 0.0 {
            let most = self.decimals;
            let message = format_args!("{number} has more decimals than the {most} of its stat");
            (self.check.error(raw.0, message)).help("round it, or raise the stat's `decimals`");
        } else {
            return units as i64;
        }
        1
    }

    fn fields(&mut self, written: &WrittenAmount, raw: Raw) -> Amount {
        let mut per = Per::read(self.check, &written.per);
        let errors = self.check.errors();
        let [min, max] =
            [written.min, written.max].map(|end| end.map(|end| self.single(end, Wanted::Number)));
        let ends = match written.mean {
            Some(_) => [
                min.unwrap_or(Amount::Fixed(i64::MIN)),
                max.unwrap_or(Amount::Fixed(i64::MAX)),
            ],
            None => [min.clone(), max.or(min)].map(|end| end.unwrap_or(Amount::Fixed(0))),
        };
        let fixed_ends = match ends {
            [Amount::Fixed(min), Amount::Fixed(max)] => Some((min, max)),
            _ => None,
        };
        let (min, max) = fixed_ends.unwrap_or((0, 0));
        // An end that failed to read is only a stand-in, so comparing it would report a false
        // mistake.
        if min > max && self.check.errors() == errors {
            let [min, max] = [min, max].map(|end| end as f64 / self.units());
            let message = format_args!("`min` is {min}, above the `max` of {max}");
            self.check.error(raw.0, message).help("swap them");
        }
        let max = max.max(min);
        let inner = match (written.mean, written.spread) {
            (Some(mean), spread) => Amount::Normal(Box::new(Normal {
                mean: per.read_base(self.check, mean, Checker::number) * self.units(),
                spread: spread.map_or(0.0, |spread| Amount::read_spread(self.check, spread)),
                per: per.times(self.units()),
                min,
                max,
            })),
            (None, Some(spread)) => {
                (self.check.error(spread.0, "`spread` needs a `mean`"))
                    .help("write `(mean: 12, spread: 0.1)`");
                return Amount::Fixed(1);
            }
            (None, None) if fixed_ends.is_some() && min == max && per.is_empty() => {
                Amount::Fixed(min)
            }
            (None, None) => {
                let per = per.times(self.units());
                Amount::Uniform { min, max, per }
            }
        };
        match fixed_ends {
            Some(_) => inner,
            None => Amount::Between(Box::new(Between { ends, inner })),
        }
    }
}

/// The range that a formula such as `"2-5"` or `"2..5"` was likely meant as.
fn meant_range(check: &Checker, raw: Raw) -> Option<String> {
    let text = check.text(raw.0).strip_prefix('"')?.strip_suffix('"')?;
    let separators = ["..=", "...", "..", "-", "–", "—", "~", "～", " to "];
    separators.into_iter().find_map(|separator| {
        let (min, max) = text.split_once(separator)?;
        let [min, max] = [min, max].map(|end| end.trim().parse::<f64>().ok());
        let (min, max) = min
            .zip(max)
            .filter(|(min, max)| min < max && max.is_finite())?;
        Some(format!("for a range, write `(min: {min}, max: {max})`"))
    })
}

impl Amount {
    /// Reads an amount that may be negative.
    pub(crate) fn read_signed(check: &mut Checker, raw: Raw) -> Self {
        Self::read_in_units(check, raw, 0)
    }

    /// As `read_signed`, for an amount that is written with up to so many `decimals`, and counted in
    /// units of its last decimal.
    pub(crate) fn read_in_units(check: &mut Checker, raw: Raw, decimals: u32) -> Self {
        if let Some(help) = meant_range(check, raw) {
            if !check.text(raw.0).contains('-') {
                check.error(raw.0, "a formula has no ranges").help(help);
                return Self::Fixed(1);
            }
            check.warn(raw.0, "this is a subtraction").help(help);
        }
        AmountReader { check, decimals }.amount(raw)
    }

    /// Reads an amount of things. Its range may reach below 0, where it gives none, but an amount
    /// that is always negative is an error.
    pub(crate) fn read(check: &mut Checker, raw: Raw) -> Self {
        if let Some(help) = meant_range(check, raw).filter(|_| check.text(raw.0).contains('-')) {
            let message = "this is a subtraction, so the amount is negative";
            check.error(raw.0, message).help(help);
            return Self::Fixed(1);
        }
        let amount = Self::read_signed(check, raw);
        if amount.written_max() < 0 && !amount.has_inputs() {
            check
                .error(raw.0, "this amount is negative")
                .help("only `Stat`, `StatPercent` and counters take negative amounts");
        }
        amount
    }

    /// Reads a price or a cost, which leaves nothing to chance. `what` names it in messages.
    pub(crate) fn read_price(check: &mut Checker, what: &str, raw: Raw) -> Self {
        match Written::read(check, raw, Wanted::Number) {
            Written::Constant => Self::Fixed(check.count(what, raw).cast_signed()),
            Written::Formula(formula) => Self::Formula(formula),
            Written::Mistaken => Self::Fixed(1),
        }
    }

    /// Reads a standard deviation that is a share of its mean.
    pub(crate) fn read_spread(check: &mut Checker, raw: Raw) -> f64 {
        let spread = check.not_negative("the spread", raw);
        if spread > 1.0 {
            let message =
                format_args!("a spread is a share of the mean: this is {spread} times it");
            let help = format_args!("for {spread}%, write `\"{spread}%\"`");
            check.warn(raw.0, message).help(help);
        }
        spread
    }
}

#[derive(Deserialize)]
#[serde(rename = "Chance", deny_unknown_fields)]
struct WrittenProbability {
    base: Option<Raw>,
    #[serde(default)]
    per: Map<Raw>,
}

impl Probability {
    pub(crate) fn read(check: &mut Checker, raw: Raw) -> Self {
        let mut per = Per::default();
        if !check.has_fields(raw) {
            let base = per.read_base(check, raw, Checker::chance);
            return Self { base, per };
        }
        let Some(written) = check.fields::<WrittenProbability>(raw) else {
            return Self { base: 1.0, per };
        };
        per = Per::read(check, &written.per);
        // With a `per`, the base may lie outside 0 to 1: variables can bring it into range.
        let read = match per.is_empty() {
            true => Checker::chance,
            false => Checker::number,
        };
        let base = (written.base).map_or(0.0, |base| per.read_base(check, base, read));
        Self { base, per }
    }
}
