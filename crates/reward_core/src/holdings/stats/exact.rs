//! The arithmetic of stats that have fractions or multiply. It is all in integers, so a value is
//! the same on every platform and after a save.

use super::{Modifier, StatKind};
use crate::words::decimal::{Decimal, ONE, divide_to_nearest, narrow, step};

/// 100%, in millionths.
const WHOLE: i128 = 100 * ONE;

/// Products are worked out this many times finer than millionths, so that rounding after each
/// factor does not reach the sixth decimal.
const GUARD: i128 = 1000;

/// What `percent` makes of `value`. Both are in millionths, or `value` in something finer.
fn scaled(value: i128, percent: i128) -> i128 {
    divide_to_nearest(value.saturating_mul(WHOLE.saturating_add(percent)), WHOLE)
}

/// As `scaled`, for a factor of a product. It stops at -100%, or two curses would be a blessing.
fn multiplied(value: i128, percent: i128) -> i128 {
    scaled(value, percent.max(-WHOLE))
}

/// A stat's value before its bounds, in steps of the last of its `decimals`.
pub(super) fn units(
    kind: StatKind,
    base: Decimal,
    decimals: u8,
    modifiers: impl Iterator<Item = Modifier> + Clone,
) -> i64 {
    let flats = modifiers.clone().map(|it| it.exact_flat().millionths);
    let flat = flats.fold(base.millionths, i128::saturating_add);
    let flat = flat.saturating_mul(GUARD);
    let percents = modifiers.map(|it| it.exact_percent().millionths);
    let value = match kind {
        StatKind::Value => scaled(flat, percents.sum()),
        StatKind::Ratio => flat.saturating_add(percents.sum::<i128>().saturating_mul(GUARD)),
        StatKind::Product => percents.fold(flat, multiplied),
    };
    narrow(divide_to_nearest(value, step(decimals) * GUARD))
}

impl Modifier {
    /// The one modifier that does to a stat of this `kind` what the two do.
    pub(super) fn merged(self, other: Self, kind: StatKind) -> Self {
        if self.decimals == 0 && other.decimals == 0 && kind != StatKind::Product {
            return Self {
                flat: self.flat.saturating_add(other.flat),
                percent: self.percent.saturating_add(other.percent),
                ..self
            };
        }
        let flat = self.exact_flat().millionths + other.exact_flat().millionths;
        let [first, second] = [self, other].map(|it| it.exact_percent().millionths);
        let percent = match kind {
            StatKind::Value | StatKind::Ratio => first + second,
            StatKind::Product => multiplied(multiplied(WHOLE, first), second) - WHOLE,
        };
        self.with_millionths(flat, percent)
    }

    /// The one modifier that does to a stat of this `kind` what `times` copies do.
    pub(super) fn repeated(self, times: u64, kind: StatKind) -> Self {
        let count = i64::try_from(times).unwrap_or(i64::MAX);
        if kind != StatKind::Product || times == 1 {
            return Self {
                flat: self.flat.saturating_mul(count),
                percent: self.percent.saturating_mul(count),
                ..self
            };
        }
        // The power by repeated squaring, with factors in which `unit` is 1.
        let unit = WHOLE * GUARD;
        let product = |a: i128, b: i128| divide_to_nearest(a.saturating_mul(b), unit);
        let mut square = multiplied(unit, self.exact_percent().millionths);
        let mut power = unit;
        for bit in 0..u64::BITS - times.leading_zeros() {
            if times >> bit & 1 == 1 {
                power = product(power, square);
            }
            square = product(square, square);
        }
        let flat = (self.exact_flat().millionths).saturating_mul(count.into());
        self.with_millionths(flat, divide_to_nearest(power, GUARD) - WHOLE)
    }

    /// This modifier with other amounts, in as few decimals as hold them. Amounts that are too large
    /// for that lose decimals, and then saturate.
    fn with_millionths(self, flat: i128, percent: i128) -> Self {
        let amounts = [flat, percent].map(|millionths| Decimal { millionths });
        let needed = amounts[0].decimals().max(amounts[1].decimals());
        let fits =
            |decimals: &u8| (amounts.iter()).all(|it| i64::try_from(it.units(*decimals)).is_ok());
        let decimals = (0..=needed).rfind(fits).unwrap_or(0);
        let [flat, percent] = amounts.map(|it| narrow(it.units(decimals)));
        Self {
            flat,
            percent,
            decimals,
            ..self
        }
    }
}
