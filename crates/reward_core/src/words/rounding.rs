//! Rounding a scaled amount to a whole number.

/// Rounds down, but takes a value that is a millionth or less below a whole number as that number:
/// 3 x 0.333333 is 1. In the billions, the error of the arithmetic itself is larger, and is forgiven.
#[inline]
pub(crate) fn truncate(value: f64) -> i64 {
    let below = floor(value);
    let fraction = value - below as f64;
    if fraction < 0.75 {
        return below;
    }
    let forgiven = (value.abs() * 2.0 * f64::EPSILON).max(1.001e-6);
    below.saturating_add(i64::from(fraction >= 1.0 - forgiven))
}

/// The whole number that `value` misses only by the error of arithmetic in doubles, as 0.29 x 100
/// does; otherwise `value`.
#[inline]
pub(crate) fn snapped(value: f64) -> f64 {
    // Most values are whole already, and this is several times as quick as rounding.
    let toward_zero = value as i64 as f64;
    if toward_zero == value {
        return toward_zero;
    }
    let whole = half_up(value) as f64;
    let forgiven = (value.abs() * 4.0 * f64::EPSILON).max(1e-11);
    match (value - whole).abs() <= forgiven.min(0.125) {
        true => whole,
        false => value,
    }
}

/// Rounds to nearest, and halves upward.
#[inline]
pub(crate) fn half_up(value: f64) -> i64 {
    let below = floor(value);
    below.saturating_add(i64::from(value - below as f64 >= 0.5))
}

/// The number that an `f32` stands for: 1.1 rather than 1.10000002, which shows in a large product.
/// That is the nearest short decimal or simple fraction, if one lies within the error of an `f32`.
#[inline]
pub(crate) fn as_written(value: f32) -> f64 {
    match value == 1.0 {
        true => 1.0,
        false => nearest_simple(f64::from(value)),
    }
}

fn nearest_simple(exact: f64) -> f64 {
    /// Each whole number up to 10 divides this.
    const SIMPLE_FRACTIONS: f64 = 2520.0;
    [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, SIMPLE_FRACTIONS, 1e6]
        .into_iter()
        .map(|parts| half_up(exact * parts) as f64 / parts)
        .find(|it| (it - exact).abs() <= exact.abs() * f64::from(f32::EPSILON))
        .unwrap_or(exact)
}

/// Rounds down, saturating. It casts and corrects instead of calling `f64::floor`, for which
/// baseline x86-64 has no instruction.
#[inline]
pub(crate) fn floor(value: f64) -> i64 {
    let toward_zero = value as i64;
    if value >= 0.0 {
        return toward_zero;
    }
    toward_zero.saturating_sub(i64::from(toward_zero as f64 > value))
}

/// `percent` percent of `amount`, rounded down.
pub(crate) fn percent_of(amount: u64, percent: u64) -> u64 {
    u64::try_from(u128::from(amount) * u128::from(percent) / 100).unwrap_or(u64::MAX)
}

/// A price with `percent` percent off, rounded down. Only 100% or more makes it free.
pub(crate) fn discounted(price: u64, percent: i64) -> u64 {
    let share = 100_i64.saturating_sub(percent).max(0).unsigned_abs();
    percent_of(price, share).max(price.min(share).min(1))
}

/// A computed chance above this is 1: the difference is rounding error.
pub(crate) const CERTAIN: f64 = 1.0 - 1e-13;

/// A computed chance, or 1 if it is [`CERTAIN`].
pub(crate) fn rounded_to_certain(chance: f64) -> f64 {
    if chance > CERTAIN { 1.0 } else { chance }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn truncating_forgives_only_floating_point_error() {
        assert_eq!(truncate(3.0 * 0.333_333), 1);
        assert_eq!(truncate(6.999), 6);
        assert_eq!(truncate(-0.5), -1);
        assert_eq!(half_up(4_503_599_627_370_497.0), 4_503_599_627_370_497);
    }

    #[test]
    fn a_whole_number_times_hundredths_is_exact_at_every_size() {
        for hundredths in 1..400_i64 {
            let multiplier = as_written(hundredths as f32 / 100.0);
            for amount in (0..12).flat_map(|power| [0, 1, 7].map(|it| 10_i64.pow(power) + it)) {
                let expected = amount * hundredths / 100;
                assert_eq!(truncate(amount as f64 * multiplier), expected);
            }
        }
        assert_eq!(truncate(600.0 * as_written(5.0 / 6.0)), 500);
        assert_eq!(truncate(10.0 * as_written(0.7_f32.next_down())), 7);
    }
}
