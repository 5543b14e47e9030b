//! A looter's health, for games that want heals applied for them.

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;
#[cfg(feature = "bevy")]
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use super::{stats::Stat, totals::Counted};
use crate::words::{reward::Reward, rounding::percent_of};

/// A looter's health. It is opt-in: without it, heals are reported and the game applies them.
///
/// The maximum follows the tables' health stat, `max_hp` by default. `Health::default()` starts
/// full at that stat's value, and [`Health::new`] sets the stat's base.
///
/// At 0 the looter is dead. Only [`heal`](Self::heal), or a heal that the game grants itself,
/// revives it.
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
    /// What `max` was made of when it last followed the stat. An older save does not say.
    parts: Option<MaxHealth>,
    /// The points that lost bonuses could not take back, as the last point is never taken. The next
    /// bonuses give that many fewer.
    debt: u64,
}

/// The health stat's value with more and more of its modifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub(crate) struct MaxHealth {
    /// With only those that cannot be taken off.
    lasting: u64,
    /// With the curses too: those that lower it, and can be taken off.
    cursed: u64,
    /// With the bonuses too, and so with all.
    whole: u64,
}

impl MaxHealth {
    pub(crate) fn of(stat: Option<&Stat>) -> Self {
        let totals = stat.map(Stat::totals).unwrap_or_default();
        let value = |counted, sum| {
            stat.map_or(0, |it| it.value_of(counted, sum))
                .max(1)
                .unsigned_abs()
        };
        Self {
            lasting: value(Counted::Lasting, totals.lasting),
            cursed: value(Counted::Cursed, totals.cursed),
            whole: value(Counted::Whole, totals.whole),
        }
    }

    fn bonus(self) -> i128 {
        i128::from(self.whole) - i128::from(self.cursed)
    }
}

impl Health {
    /// Full health, with `max` as the base of the health stat.
    pub fn new(max: u64) -> Self {
        Self {
            current: max,
            max,
            ..Self::default()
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
        if healed > 0 && self.current == self.max {
            self.debt = 0;
        }
        healed
    }

    /// One that has no maximum yet is not dead: it starts full.
    pub(crate) fn is_dead(&self) -> bool {
        self.current == 0 && self.max > 0
    }

    /// The points that a heal is worth; `None` for another reward.
    pub(crate) fn points_of(&self, reward: &Reward) -> Option<u64> {
        match *reward {
            Reward::Heal { amount } => Some(amount),
            Reward::HealPercent { percent } => Some(percent_of(self.max, percent)),
            _ => None,
        }
    }

    pub(crate) fn is_following(&self, max: MaxHealth) -> bool {
        self.follows && self.parts == Some(max)
    }

    /// Takes a new maximum. A lasting gain heals by as much, a bonus only lends its points, and the
    /// end of a curse gives none. So no way back to the same modifiers leads to more health.
    pub(crate) fn follow(&mut self, new: MaxHealth) {
        if !self.is_dead() {
            match self.parts.filter(|_| self.follows) {
                Some(old) => {
                    if new.lasting > old.lasting {
                        self.raise(new.cursed.saturating_sub(old.cursed));
                    }
                    self.lend(new.bonus() - old.bonus());
                }
                None => self.raise(new.whole.saturating_sub(self.max)),
            }
        }
        self.current = self.current.min(new.whole);
        self.max = new.whole;
        self.parts = Some(new);
        self.follows = true;
    }

    fn raise(&mut self, points: u64) {
        self.current = self.current.saturating_add(points);
    }

    /// Gives a bonus's points, or takes them back if they are negative.
    fn lend(&mut self, points: i128) {
        let amount = u64::try_from(points.unsigned_abs()).unwrap_or(u64::MAX);
        if points > 0 {
            let repaid = amount.min(self.debt);
            self.debt -= repaid;
            self.raise(amount - repaid);
        } else {
            let taken = self.damage(amount.min(self.current.saturating_sub(1)));
            self.debt = self.debt.saturating_add(amount - taken);
        }
    }
}
