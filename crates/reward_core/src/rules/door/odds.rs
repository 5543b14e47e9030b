//! The chance of each store and reward at the next doors.
//!
//! For each store, every possible sequence of draws is enumerated on copies of the bags. If there
//! are too many, the odds are estimated from random draws instead.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    draw::{Bags, Exit, Terms},
    route::Route,
    section::DoorRules,
    steering::Steering,
};
use crate::{
    loot::context::Context,
    words::{id::Id, refusal::Refusal, stream::Stream},
};

/// How many ways of filling one store's doors are followed before the odds become an estimate.
const BUDGET: u32 = 100_000;
/// How many sets of doors an estimate draws.
const SAMPLES: u32 = 20_000;

/// What the next doors may show.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DoorOdds {
    /// The formula, which plays no part if a room forces the store.
    pub steering: Steering,
    /// The chance of each store being the one for all siblings.
    pub stores: BTreeMap<Id, f64>,
    /// The chance of each reward being on at least one door.
    pub rewards: BTreeMap<Id, f64>,
    /// False if there were over 100,000 ways to fill the doors; `rewards` is then an estimate
    /// from 20,000 fixed-seed draws.
    pub exact: bool,
}

impl DoorOdds {
    /// The chance of a store.
    pub fn store(&self, id: impl Into<Id>) -> f64 {
        self.stores.get(&id.into()).copied().unwrap_or(0.0)
    }

    /// The chance that at least one door shows a reward.
    pub fn reward(&self, id: impl Into<Id>) -> f64 {
        self.rewards.get(&id.into()).copied().unwrap_or(0.0)
    }

    pub(crate) fn of(
        rules: &DoorRules,
        route: &Route,
        region: Id,
        rooms: &[Id],
        context: &Context,
    ) -> Result<Self, Refusal> {
        let terms = Terms::new(rules, region, context)?;
        let exits = terms.exits(rooms, route)?;
        let chance = exits.steering.chance();
        let mut stores = match exits.forced {
            Some(store) => BTreeMap::from([(store, 1.0)]),
            None => BTreeMap::from([(rules.steered, chance), (rules.otherwise, 1.0 - chance)]),
        };
        stores.retain(|_, chance| *chance > 0.0);

        let mut rewards = BTreeMap::new();
        let mut exact = true;
        for (&store, &chance) in &stores {
            let mut walk = Walk {
                terms: &terms,
                store,
                shown: Vec::new(),
                rewards: BTreeMap::new(),
                ways: 0,
            };
            walk.every_way(&exits.list, &route.bags, 1.0);
            if walk.ways > BUDGET {
                exact = false;
                walk.sample(&exits.list, &route.bags);
            }
            for (reward, given_store) in walk.rewards {
                *rewards.entry(reward).or_default() += chance * given_store;
            }
        }
        Ok(Self {
            steering: exits.steering,
            stores,
            rewards,
            exact,
        })
    }
}

/// Works out each reward's chance of being shown, given that `store` was picked.
struct Walk<'a> {
    terms: &'a Terms<'a>,
    store: Id,
    /// The rewards drawn so far in the current sequence.
    shown: Vec<Id>,
    rewards: BTreeMap<Id, f64>,
    /// How many complete sequences have been enumerated.
    ways: u32,
}

impl Walk<'_> {
    /// Adds `chance` to each reward in `shown`, once even if several doors show it.
    fn count(&mut self, chance: f64) {
        for reward in self.shown.iter().collect::<BTreeSet<_>>() {
            *self.rewards.entry(*reward).or_default() += chance;
        }
    }

    /// Enumerates the draws for the remaining `exits`, until `BUDGET` is passed. `chance` is that
    /// of the draws so far.
    fn every_way(&mut self, exits: &[Exit], bags: &Bags, chance: f64) {
        let Some((exit, rest)) = exits.split_first() else {
            self.ways += 1;
            return self.count(chance);
        };
        let Some(pool) = self.terms.pool(exit.supply(self.store), bags, &self.shown) else {
            return self.every_way(rest, bags, chance);
        };
        let total = pool.total() as f64;
        for &(reward, copies) in &pool.copies {
            if self.ways > BUDGET {
                return;
            }
            let mut bags = bags.clone();
            bags.take(&pool, reward);
            self.shown.push(reward);
            self.every_way(rest, &bags, chance * copies as f64 / total);
            self.shown.pop();
        }
    }

    /// Replaces `rewards` with an estimate. The seed is fixed, so the estimate is repeatable.
    fn sample(&mut self, exits: &[Exit], bags: &Bags) {
        self.rewards.clear();
        let mut stream = Stream::new(0);
        for _ in 0..SAMPLES {
            let mut bags = bags.clone();
            self.shown.clear();
            for exit in exits {
                if let Some(pool) = self.terms.pool(exit.supply(self.store), &bags, &self.shown) {
                    let (reward, _) = pool.draw(&mut stream);
                    bags.take(&pool, reward);
                    self.shown.push(reward);
                }
            }
            self.count(1.0 / f64::from(SAMPLES));
        }
    }
}
