//! Reads the numbers that are written for a stat, with as many decimals as that stat has.

use super::{checker::Checker, spanned::Raw};
use crate::words::{decimal::Decimal, id::Id, limit};

impl Checker {
    /// The `decimals` of a stat; 0 for one that the `stats` section does not list.
    pub(crate) fn decimals_of(&self, stat: Id) -> u8 {
        self.stat_decimals.get(&stat).copied().unwrap_or(0)
    }

    /// A number for `stat`, in steps of its last decimal: with one decimal, 2.5 is 25.
    pub(crate) fn stat_units(&mut self, stat: Id, raw: Raw) -> i64 {
        self.try_stat_units(stat, raw).unwrap_or(1)
    }

    /// As `stat_units`; `None` after an error.
    pub(crate) fn try_stat_units(&mut self, stat: Id, raw: Raw) -> Option<i64> {
        let decimals = self.decimals_of(stat);
        let units = match self.text(raw.0).parse::<i64>() {
            Ok(whole) => whole.checked_mul(10_i64.pow(decimals.into())),
            Err(_) => {
                let number = self.try_number(raw)?;
                // A double prints as the shortest digits that give it, which are those written.
                let digits = number.to_string();
                let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
                if fraction.len() > decimals.into() {
                    self.report_excess_decimals(stat, raw, number, fraction.len());
                    return None;
                }
                let width = usize::from(decimals);
                format!("{whole}{fraction:0<width$}").parse().ok()
            }
        };
        if units.is_none() {
            let most = Decimal::new(i64::MAX, decimals);
            self.error(
                raw.0,
                format_args!("this number is too large; the most is {most}"),
            );
        }
        units
    }

    fn report_excess_decimals(&mut self, stat: Id, raw: Raw, number: f64, needed: usize) {
        let message = match self.decimals_of(stat) {
            0 => format!("{number} is not a whole number, and `{stat}` has no `decimals`"),
            has => format!("{number} has {needed} decimals, and `{stat}` has {has}"),
        };
        let most = limit::STAT_DECIMALS;
        let help = match needed <= most.into() {
            true => format!("round it, or in `stats` write `\"{stat}\": (decimals: {needed})`"),
            false => format!("round it: a stat has at most {most} decimals"),
        };
        self.error(raw.0, message).help(help);
    }
}
