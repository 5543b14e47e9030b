//! A looter's level and experience points.

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;
#[cfg(feature = "bevy")]
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

/// A looter's level, and its points toward the next.
///
/// ```
/// use reward_core::holdings::Experience;
///
/// let veteran = Experience::at_level(5);
/// assert_eq!(veteran.level(), 5);
/// assert_eq!(veteran.progress(), 0);
/// assert_eq!(Experience::default().level(), 1);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Component, bevy_reflect::Reflect),
    reflect(Component, Default)
)]
#[serde(default, deny_unknown_fields)]
pub struct Experience {
    pub(crate) level: u32,
    pub(crate) progress: u64,
    pub(crate) total: u64,
    /// Copied from the tables, so that a HUD needs only this component.
    pub(crate) next: NextLevel,
}

/// What the looter's next level costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
pub(crate) enum NextLevel {
    /// The tables have no levels, or the looter has not joined a run yet. Points only accumulate.
    #[default]
    Unknown,
    Costs(u64),
    /// The looter is at the last level, so further points are discarded.
    None,
}

impl Default for Experience {
    fn default() -> Self {
        Self::at_level(1)
    }
}

impl Experience {
    /// Starts at `level`, without the rewards of the levels below.
    pub fn at_level(level: u32) -> Self {
        Self {
            level: level.max(1),
            progress: 0,
            total: 0,
            next: NextLevel::Unknown,
        }
    }

    /// The level, from 1.
    pub fn level(&self) -> u32 {
        self.level
    }

    /// Points toward the next level. During a fight they may pass its cost.
    pub fn progress(&self) -> u64 {
        self.progress
    }

    /// The cost of the next level; `None` at the last, or if the tables have no levels.
    pub fn next_cost(&self) -> Option<u64> {
        match self.next {
            NextLevel::Costs(cost) => Some(cost),
            NextLevel::Unknown | NextLevel::None => None,
        }
    }

    /// Whether there are enough points for the next level, which only waits for the fight to end.
    #[inline]
    pub fn is_level_up_pending(&self) -> bool {
        matches!(self.next, NextLevel::Costs(cost) if self.progress >= cost)
    }

    /// All points granted in this run, less those spent.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// Adds points, and returns how many were added: none at the last level, and never so many that
    /// a sum overflows.
    #[inline]
    pub(crate) fn gain(&mut self, points: u64) -> u64 {
        if self.next == NextLevel::None {
            return 0;
        }
        let added = points.min(u64::MAX - self.progress.max(self.total));
        self.progress += added;
        self.total += added;
        added
    }

    /// Adds the difference from `old` to `new`.
    pub(crate) fn rebase(&mut self, old: &Self, new: &Self) {
        let level = self.level.saturating_add(new.level);
        self.level = level.saturating_sub(old.level).max(1);
        self.progress = (self.progress.saturating_add(new.progress)).saturating_sub(old.progress);
        self.total = (self.total.saturating_add(new.total)).saturating_sub(old.total);
    }

    pub(crate) fn lose(&mut self, points: u64) {
        self.progress = self.progress.saturating_sub(points);
        self.total = self.total.saturating_sub(points);
    }
}
