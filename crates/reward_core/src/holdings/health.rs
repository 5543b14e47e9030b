//! A looter's health, for games that want heals applied for them.

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;
#[cfg(feature = "bevy")]
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use crate::words::{reward::Reward, rounding::percent_of};

/// A looter's health. It is opt-in: without it, heals are reported and the game applies them.
///
/// The maximum follows the tables' health stat, `max_hp` by default. `Health::default()` starts
/// full at that stat's value, and [`Health::new`] sets the stat's base.
///
/// ```
/// use reward_core::holdings::Health;
///
/// let mut health = Health::new(30);
/// health.damage(12);
/// assert_eq!(health.current(), 18);
/// assert_eq!(health.heal(50), 12); // A heal stops at the maximum.
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Component, bevy_reflect::Reflect),
    reflect(Component, Default)
)]
#[serde(default, deny_unknown_fields)]
pub struct Health {
    current: u64,
    max: u64,
    /// Whether `max` follows the health stat yet. Until then it is the value given to `new`, which
    /// `Catalog::follow_stats` makes the stat's base.
    pub(crate) follows: bool,
}

impl Health {
    /// Full health, with `max` as the base of the health stat.
    pub fn new(max: u64) -> Self {
        Self {
            current: max,
            max,
            follows: false,
        }
    }

    /// The points left.
    pub fn current(&self) -> u64 {
        self.current
    }

    /// The effective maximum.
    pub fn max(&self) -> u64 {
        self.max
    }

    /// The points that a full heal would give.
    pub fn missing(&self) -> u64 {
        self.max.saturating_sub(self.current)
    }

    /// Takes up to `points` away, and returns how many it took.
    pub fn damage(&mut self, points: u64) -> u64 {
        let taken = points.min(self.current);
        self.current -= taken;
        taken
    }

    /// Gives up to `points` back, and returns how many it gave. Unlike a granted heal, this is
    /// not scaled, reported or recorded.
    pub fn heal(&mut self, points: u64) -> u64 {
        let healed = points.min(self.missing());
        self.current += healed;
        healed
    }

    /// The points that a heal is worth; `None` for another reward.
    pub(crate) fn points_of(&self, reward: &Reward) -> Option<u64> {
        match *reward {
            Reward::Heal { amount } => Some(amount),
            Reward::HealPercent { percent } => Some(percent_of(self.max, percent)),
            _ => None,
        }
    }

    /// Raising the maximum raises current health by as much, and lowering it caps current health.
    /// The caller passes at least 1, so a lower maximum never takes health to 0.
    pub(crate) fn set_max(&mut self, max: u64) {
        let raised = self.current.saturating_add(max.saturating_sub(self.max));
        self.current = raised.min(max);
        self.max = max;
    }
}
