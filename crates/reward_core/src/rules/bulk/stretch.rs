//! Rolls that are made one after another with nothing granted in between.

use std::{collections::HashMap, hash::BuildHasherDefault};

use super::allowance::Allowances;
use crate::{
    loot::roll::Roll,
    rules::{roll::TableRoll, rule_context::RuleContext},
    words::{id::IdHasher, reward::Reward, subject::Subject},
};

/// The rolls of the latest stretch, which have changed nothing yet.
#[derive(Default)]
pub(super) struct Stretch {
    /// Carries pity, counters and limits from roll to roll.
    last_roll: Roll,
    /// In the order in which their subjects first dropped.
    sums: Vec<Sum>,
    /// Where each subject is among the `sums`.
    places: HashMap<Subject, usize, BuildHasherDefault<IdHasher>>,
}

struct Sum {
    first_drop: Reward,
    amount: u64,
    /// What the `amount` must stay below.
    allowance: u64,
}

#[derive(Default)]
pub(super) struct Length {
    pub(super) rolls: u64,
    pub(super) visits: u64,
}

impl Stretch {
    /// Begins anew, and rolls until a limit is reached or the next roll must be served singly. That
    /// includes a roll that fails.
    pub(super) fn roll(
        &mut self,
        roll: TableRoll,
        most_rolls: u64,
        most_visits: u64,
        allowances: &Allowances,
        cx: &RuleContext,
    ) -> Length {
        self.last_roll.changes.clear();
        self.sums.clear();
        self.places.clear();
        let context = cx.roll_context();
        let stream_after = roll.streams(cx);
        let mut length = Length::default();
        while length.rolls < most_rolls && length.visits <= most_visits {
            let stream = &mut stream_after(length.rolls);
            let rolled =
                (cx.loot).roll_continuing(roll.table, &context, stream, &mut self.last_roll);
            if rolled.is_err() {
                break;
            }
            if !self.add_drops(allowances, cx) {
                self.last_roll.take_back_changes();
                break;
            }
            length.rolls += 1;
            length.visits += self.last_roll.work();
        }
        length
    }

    /// Adds all drops of the last roll to the sums, or none if one would reach its allowance.
    #[inline]
    fn add_drops(&mut self, allowances: &Allowances, cx: &RuleContext) -> bool {
        let drops = self.last_roll.drops();
        for (added, drop) in drops.iter().enumerate() {
            let place = self.places.get(&drop.subject()).copied();
            let place = place.unwrap_or_else(|| {
                self.places.insert(drop.subject(), self.sums.len());
                self.sums.push(Sum {
                    first_drop: drop.clone(),
                    amount: 0,
                    allowance: allowances.of(drop, cx),
                });
                self.sums.len() - 1
            });
            let sum = &mut self.sums[place];
            if drop.quantity() >= sum.allowance - sum.amount {
                for drop in &drops[..added] {
                    self.sums[self.places[&drop.subject()]].amount -= drop.quantity();
                }
                return false;
            }
            sum.amount += drop.quantity();
        }
        true
    }

    /// The roll whose changes to pity, counters and limits are those of the whole stretch.
    pub(super) fn last_roll(&self) -> &Roll {
        &self.last_roll
    }

    /// One reward for each subject that dropped.
    pub(super) fn sums(&self) -> Vec<Reward> {
        let reward = |sum: &Sum| sum.first_drop.clone().with_amount(sum.amount.cast_signed());
        let sums = self.sums.iter().filter(|sum| sum.amount > 0);
        sums.map(reward).collect()
    }
}
