//! Rounding a scaled amount to a whole number.

/// Rounds down, but takes a value within one part in a million of a whole number as that number:
/// 10 x 0.7 is 7, although the nearest `f32` to 0.7 is a little less.
#[inline]
pub(crate) fn truncate(value: f64) -> i64 {
    let nearest = half_up(value);
    if (value - nearest as f64).abs() <= (nearest as f64).abs() * 1e-6 {
        nearest
    } else {
        floor(value)
    }
}

/// Rounds to nearest, and halves upward.
#[inline]
pub(crate) fn half_up(value: f64) -> i64 {
    floor(value + 0.5)
}

/// Rounds down, saturating. It casts and corrects instead of calling `f64::floor`, for which
/// baseline x86-64 has no instruction.
#[inline]
pub(crate) fn floor(value: f64) -> i64 {
    let toward_zero = value as i64;
    toward_zero.saturating_sub(i64::from(toward_zero as f64 > value))
}

/// `percent` percent of `amount`, rounded down.
pub(crate) fn percent_of(amount: u64, percent: u64) -> u64 {
    u64::try_from(u128::from(amount) * u128::from(percent) / 100).unwrap_or(u64::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn truncating_forgives_only_floating_point_error() {
        assert_eq!(truncate(10.0 * f64::from(0.7_f32)), 7);
        assert_eq!(truncate(100.0 * f64::from(0.53_f32)), 53);
        assert_eq!(truncate(6.999), 6);
        assert_eq!(truncate(-0.5), -1);
    }
}
