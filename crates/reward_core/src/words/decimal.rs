//! Exact numbers with a fraction, for stats.

use std::fmt;

use super::limit;

/// The millionths in 1.
pub(crate) const ONE: i128 = 10_i128.pow(limit::STAT_DECIMALS as u32);

/// A number with up to six decimals, held exactly: a stat's value, or a change to it.
///
/// ```
/// use reward_core::Decimal;
///
/// let crit = Decimal::new(25, 1);
/// assert_eq!(format!("{crit:+}%"), "+2.5%");
/// assert_eq!(crit.to_f64(), 2.5);
/// assert_eq!(crit, Decimal::new(2500, 3));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Decimal {
    pub(crate) millionths: i128,
}

impl Decimal {
    /// The number whose digits are `units`, the last `decimals` of them after the point. Digits past
    /// the sixth decimal are dropped.
    pub fn new(units: i64, decimals: u8) -> Self {
        let divisor = 10_i128.saturating_pow(decimals.into());
        Self {
            millionths: i128::from(units) * ONE / divisor,
        }
    }

    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        self.millionths as f64 / ONE as f64
    }

    /// The whole number, rounded down.
    pub fn floor(self) -> i64 {
        narrow(self.millionths.div_euclid(ONE))
    }

    /// The number in steps of its last of `decimals` decimals, rounded to nearest with halves
    /// upward. It may be too large for an `i64`.
    pub(crate) fn units(self, decimals: u8) -> i128 {
        divide_to_nearest(self.millionths, step(decimals))
    }

    /// How many decimals it takes to write it.
    pub(crate) fn decimals(self) -> u8 {
        let is_enough = |decimals: &u8| self.millionths % step(*decimals) == 0;
        (0..limit::STAT_DECIMALS)
            .find(is_enough)
            .unwrap_or(limit::STAT_DECIMALS)
    }
}

/// The millionths in 1 of the last of `decimals` decimals.
pub(crate) fn step(decimals: u8) -> i128 {
    10_i128.pow(limit::STAT_DECIMALS.saturating_sub(decimals).into())
}

/// Rounds halves upward. `divisor` is above 0.
pub(crate) fn divide_to_nearest(dividend: i128, divisor: i128) -> i128 {
    dividend.saturating_add(divisor / 2).div_euclid(divisor)
}

/// The nearest `i64`.
#[inline]
pub(crate) fn narrow(wide: i128) -> i64 {
    wide.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

impl From<i64> for Decimal {
    fn from(whole: i64) -> Self {
        Self::new(whole, 0)
    }
}

/// Writes no more decimals than it has.
impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let size = self.millionths.unsigned_abs();
        let whole = size / ONE.unsigned_abs();
        let fraction = size % ONE.unsigned_abs();
        let width = usize::from(limit::STAT_DECIMALS);
        let digits = format!("{whole}.{fraction:0width$}");
        let digits = digits.trim_end_matches('0').trim_end_matches('.');
        f.pad_integral(self.millionths >= 0, "", digits)
    }
}

impl fmt::Debug for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
