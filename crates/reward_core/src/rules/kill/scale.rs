//! Scales a kill's gold or experience: first by the monster's multiplier, then by the looter's gain.

use crate::{loot::trace::Step, words::rounding::truncate};

#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub(super) multiplier: f64,
    /// The looter's gain stat, in percent: 0 changes nothing, and -100 or less leaves nothing.
    pub(super) gain: i64,
    /// With `carry`: the hundredths that earlier gains left over.
    pub(super) carried: Option<u8>,
}

impl Scale {
    /// Changes no amount.
    pub(super) const NONE: Self = Self {
        multiplier: 1.0,
        gain: 0,
        carried: None,
    };

    /// The value after the multiplier, rounded down.
    #[inline]
    pub(super) fn multiplied(&self, value: f64) -> u64 {
        truncate(value * self.multiplier).unsigned_abs()
    }

    /// What the gain leaves of an amount, in percent.
    #[inline]
    fn share(&self) -> u64 {
        self.gain.saturating_add(100).max(0).unsigned_abs()
    }

    /// The scaled value, rounded down after the multiplier but not after the gain.
    #[inline]
    pub(super) fn mean(&self, value: f64) -> f64 {
        let multiplied = truncate(value * self.multiplier) as f64;
        match self.gain {
            0 => multiplied,
            _ => multiplied * (self.share() as f64 / 100.0),
        }
    }

    /// An amount after the gain, rounded down. With `carry` the fraction is kept for the next.
    #[inline]
    pub(super) fn gained(&mut self, amount: u64) -> u64 {
        if self.gain == 0 {
            return amount;
        }
        let carried = u128::from(self.carried.unwrap_or(0));
        let hundredths = u128::from(amount) * u128::from(self.share()) + carried;
        self.carried = self.carried.map(|_| (hundredths % 100) as u8);
        u64::try_from(hundredths / 100).unwrap_or(u64::MAX)
    }

    /// A drop's amount after both. Without a multiplier it stays a whole number throughout, which is
    /// exact at any size.
    pub(super) fn of_drop(&mut self, amount: u64) -> i64 {
        let multiplied = match self.multiplier == 1.0 {
            true => amount,
            false => self.multiplied(amount as f64),
        };
        i64::try_from(self.gained(multiplied)).unwrap_or(i64::MAX)
    }

    /// The trace step that shows this scaling.
    pub(super) fn step(&self, what: &str, level: u32, value: f64) -> Step {
        let Self {
            multiplier,
            gain,
            carried,
        } = self;
        let carried = carried.map_or_else(String::new, |it| format!(", 0.{it:02} carried"));
        let node =
            format!("level {level} {what}: {value} x {multiplier:.2}, {gain:+}% gain{carried}");
        Step::new(0, node).chose(self.mean(value), None)
    }
}
