//! The outcomes of many rolls, added up so that they take no more memory than those of a few.

use std::{
    collections::{BTreeMap, HashMap},
    hash::BuildHasherDefault,
};

use crate::{
    rules::{outcome::Outcome, overflow::Whereabouts},
    words::{
        id::{Id, IdHasher},
        limit,
        reward::Reward,
        source::Source,
    },
};

pub(super) struct Summary {
    /// That of the table's own drops.
    source: Source,
    pub(super) dropped: Totals,
    pub(super) granted: Totals,
    /// What passed the `max` of a currency that does not spill.
    pub(super) lost: Totals,
    /// What found no room, and is not on the ground yet.
    pub(super) left_over: Totals,
    /// What followed from the drops, such as level-ups with their rewards, in order.
    pub(super) others: Vec<Outcome>,
    /// Where among the `others` each quest's progress is. Only the latest is kept.
    quest_places: BTreeMap<Id, usize>,
}

impl Summary {
    pub(super) fn new(source: Source) -> Self {
        Self {
            source,
            dropped: Totals::default(),
            granted: Totals::default(),
            lost: Totals::default(),
            left_over: Totals::default(),
            others: Vec::new(),
            quest_places: BTreeMap::new(),
        }
    }

    /// Moves these outcomes into the summary.
    pub(super) fn take_from(&mut self, outcomes: &mut Vec<Outcome>) {
        for outcome in outcomes.drain(..) {
            match outcome {
                Outcome::Granted { reward, source, .. } if source == self.source => {
                    self.granted.add(&reward);
                }
                Outcome::Overflowed {
                    reward,
                    source,
                    whereabouts: Whereabouts::Lost,
                } if source == self.source => self.lost.add(&reward),
                Outcome::QuestAdvanced { id, .. } => {
                    let place = *self.quest_places.entry(id).or_insert(self.others.len());
                    match self.others.get_mut(place) {
                        Some(earlier) => *earlier = outcome,
                        None => self.others.push(outcome),
                    }
                }
                _ => self.others.push(outcome),
            }
        }
    }

    /// Whether it holds as many outcomes as one request may otherwise have.
    pub(super) fn is_full(&self) -> bool {
        (self.others.len() + self.dropped.rewards.len()) as u64 > limit::REQUEST_VISITS
    }
}

/// Rewards, of which those that differ only in their amounts are added up.
#[derive(Default)]
pub(super) struct Totals {
    /// In the order in which each first came.
    rewards: Vec<Reward>,
    /// Where each reward is among them, by itself with the amount 0.
    places: HashMap<Reward, usize, BuildHasherDefault<IdHasher>>,
}

impl Totals {
    /// Adds a reward to its total. If that would overflow, the reward begins another.
    pub(super) fn add(&mut self, reward: &Reward) {
        let end = self.rewards.len();
        let thing = reward.clone().with_amount(0);
        let place = self.places.entry(thing).or_insert(end);
        if let Some(total) = self.rewards.get_mut(*place)
            && let Some(amount) = total.amount().checked_add(reward.amount())
        {
            *total = reward.clone().with_amount(amount);
        } else {
            *place = end;
            self.rewards.push(reward.clone());
        }
    }

    pub(super) fn into_vec(self) -> Vec<Reward> {
        self.rewards
    }
}
