//! A looter's level, and its way to the next.

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

/// A looter's level, and its points toward the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Component, bevy_reflect::Reflect),
    reflect(Component)
)]
#[serde(default)]
pub struct Experience {
    pub(crate) level: u32,
    pub(crate) progress: u64,
    pub(crate) total: u64,
    /// Copied from the tables, so that a HUD needs only this component.
    pub(crate) next: NextLevel,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
pub(crate) enum NextLevel {
    /// The tables have no levels, so points only pile up.
    #[default]
    Unknown,
    Costs(u64),
    /// This is the last level, and keeps no points.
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

    /// Whether a level is paid for, and only waits for the fight to end.
    #[inline]
    pub fn is_level_up_pending(&self) -> bool {
        matches!(self.next, NextLevel::Costs(cost) if self.progress >= cost)
    }

    /// All points granted in this run, less those spent.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// Adds as many points as are kept, and returns that.
    #[inline]
    pub(crate) fn gain(&mut self, points: u64) -> u64 {
        if self.next == NextLevel::None {
            return 0;
        }
        let kept = points.min(u64::MAX - self.progress.max(self.total));
        self.progress += kept;
        self.total += kept;
        kept
    }

    pub(crate) fn lose(&mut self, points: u64) {
        self.progress = self.progress.saturating_sub(points);
        self.total = self.total.saturating_sub(points);
    }
}
