//! Reads the plain numbers of a file: whole ones, chances and the rest.

use std::ops::RangeInclusive;

use super::{checker::Checker, notation, slips, spanned::Raw};

impl Checker {
    /// A finite number, or `None` after an error.
    pub(crate) fn try_number(&mut self, raw: Raw) -> Option<f64> {
        if self.is_formula(raw) {
            return self.constant_formula(raw);
        }
        let text = self.text(raw.0);
        let Some(number) = notation::ron_number(text).filter(|it| it.is_finite()) else {
            let slip = slips::not_a_number(text);
            self.error(raw.0, slip.message).help(slip.help);
            return None;
        };
        self.warn_of_split_number(raw);
        Some(number)
    }

    /// Warns if this number and those after it in a list seem to be one number with commas in it.
    fn warn_of_split_number(&mut self, raw: Raw) {
        let located = self.locate(raw.0);
        let found = located.and_then(|(file, bytes)| slips::split_number(&file.text, bytes));
        if let Some((span, slip)) = found {
            self.warn(span, slip.message).help(slip.help);
        }
    }

    /// A finite number.
    pub(crate) fn number(&mut self, raw: Raw) -> f64 {
        self.try_number(raw).unwrap_or(1.0)
    }

    /// A finite number that is not negative.
    pub(crate) fn not_negative(&mut self, what: &str, raw: Raw) -> f64 {
        let number = self.number(raw);
        if number < 0.0 {
            self.error(
                raw.0,
                format_args!("{what} is {number}, and cannot be negative"),
            );
        }
        number.abs()
    }

    /// A probability.
    pub(crate) fn chance(&mut self, raw: Raw) -> f64 {
        let chance = self.number(raw);
        if (0.0..=1.0).contains(&chance) {
            return chance;
        }
        let is_percentage = self.text(raw.0).contains('%');
        let error = self.error(
            raw.0,
            format_args!("a chance runs from 0 to 1, not {chance}"),
        );
        if (1.0..=100.0).contains(&chance) && !is_percentage {
            error.help(format_args!(
                "for {chance}%, write `{}`",
                notation::as_chance(chance)
            ));
        }
        1.0
    }

    /// A whole number, or `None` after an error. `4.0` is 4.
    pub(crate) fn try_whole(&mut self, raw: Raw) -> Option<i64> {
        if let Ok(whole) = self.text(raw.0).parse() {
            self.warn_of_split_number(raw);
            return Some(whole);
        }
        let number = self.try_number(raw)?;
        let thousands = notation::ungrouped(self.text(raw.0), '.');
        if number.abs() >= i64::MAX as f64 {
            self.error(
                raw.0,
                format_args!("this number is too large; the most is {}", i64::MAX),
            );
        } else if number.fract() != 0.0 {
            let error = self.error(raw.0, format_args!("{number} is not a whole number"));
            if let Some(thousands) = thousands {
                error.help(format_args!(
                    "if the point parts thousands, write `{thousands}`"
                ));
            }
        } else {
            if let Some(thousands) = thousands {
                self.warn(
                    raw.0,
                    format_args!("this is read as {number}, since a point starts the decimals"),
                )
                .help(format_args!("write `{thousands}`, or else `{number}`"));
            }
            return Some(number as i64);
        }
        None
    }

    /// A whole number.
    pub(crate) fn whole(&mut self, raw: Raw) -> i64 {
        self.try_whole(raw).unwrap_or(1)
    }

    /// A whole number within `range`.
    pub(crate) fn within(&mut self, what: &str, raw: Raw, range: RangeInclusive<i64>) -> i64 {
        let (min, max) = range.into_inner();
        let Some(whole) = self.try_whole(raw) else {
            return min;
        };
        if whole < min && max == i64::MAX {
            self.error(
                raw.0,
                format_args!("{what} is {whole}, and must be at least {min}"),
            );
        } else if whole < min || whole > max {
            self.error(
                raw.0,
                format_args!("{what} is {whole}, and must be from {min} to {max}"),
            );
        }
        whole.min(max).max(min)
    }

    /// A whole number that is not negative.
    pub(crate) fn count(&mut self, what: &str, raw: Raw) -> u64 {
        self.within(what, raw, 0..=i64::MAX).unsigned_abs()
    }
}
