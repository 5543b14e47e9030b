//! The game's own randomness: maps, shuffles and critical hits. Rewards never roll from here.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// Scrambles a number, as `SplitMix64` does.
pub fn mix(value: u64) -> u64 {
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

/// A generator whose whole state is one number in the save.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dice(u64);

impl Dice {
    /// The stream for one `purpose` within a run, such as a floor's number.
    pub fn new(seed: u64, purpose: u64) -> Self {
        Self(mix(mix(seed) ^ purpose))
    }

    /// A generator of its own, for something that is saved apart.
    pub fn fork(&mut self) -> Self {
        Self(self.roll())
    }

    fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix(self.0)
    }

    pub fn range(&mut self, range: RangeInclusive<i32>) -> i32 {
        let span = (range.end() - range.start()).max(0) as u64 + 1;
        range.start() + (self.roll() % span) as i32
    }

    pub fn percent(&mut self, chance: i32) -> bool {
        self.range(0..=99) < chance
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.range(0..=items.len() as i32 - 1) as usize)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..=last as i32) as usize);
        }
    }
}
