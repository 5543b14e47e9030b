//! What each door can show. Rolling the doors and working out their odds both go through here.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    route::Route,
    section::{BagEntry, DoorRules, RegionInfo, RoomInfo, Shows, StoreInfo},
    steering::Steering,
};
use crate::{
    holdings::{bounty::Bounty, counts::Counts},
    loot::{condition::Condition, context::Context},
    words::{id::Id, limit, refusal::Refusal, stream::Stream},
};

/// What is left in each store's bag, by store. A bag that is absent has not been drawn from, and is
/// full.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Bags(BTreeMap<Id, Counts>);

impl Bags {
    pub(super) fn left(&self, store: Id, reward: Id, entry: &BagEntry) -> u64 {
        self.0.get(&store).map_or(entry.copies, |it| it.get(reward))
    }

    /// Takes out the copy of `reward` that was drawn from `pool`.
    pub(super) fn take(&mut self, pool: &Pool, reward: Id) {
        let Some((store, info)) = pool.bag else {
            return;
        };
        let fresh = || info.bag.iter().map(|(id, entry)| (id, entry.copies));
        let bag = self.0.entry(store).or_insert_with(|| fresh().collect());
        if pool.refills {
            fresh().for_each(|(id, copies)| bag.add(id, copies));
        }
        bag.take(reward, 1);
    }
}

/// Where one door gets its reward.
#[derive(Clone, Copy)]
pub(super) enum Supply<'a> {
    Bag(Id),
    Fixed(&'a [Id]),
    Nothing,
}

/// The rewards that one door can show, each with its number of copies. It is never empty.
pub(super) struct Pool<'a> {
    pub(super) copies: Vec<(Id, u64)>,
    /// The store whose bag the copies come out of; `None` for fixed rewards and the fallback.
    bag: Option<(Id, &'a StoreInfo)>,
    /// Whether the bag has no eligible copy left, so that a fresh bag is added to it before the
    /// draw.
    refills: bool,
}

impl Pool<'_> {
    fn of(copies: Vec<(Id, u64)>) -> Option<Self> {
        (!copies.is_empty()).then_some(Self {
            copies,
            bag: None,
            refills: false,
        })
    }

    pub(super) fn total(&self) -> u64 {
        let copies = self.copies.iter();
        copies.fold(0, |sum, (_, copies)| sum.saturating_add(*copies))
    }

    /// Draws one copy at random, and returns its reward and that reward's chance.
    pub(super) fn draw(&self, stream: &mut Stream) -> (Id, f64) {
        let total = self.total();
        let mut left = stream.below(total);
        let mut at = 0;
        while left >= self.copies[at].1 {
            left -= self.copies[at].1;
            at += 1;
        }
        let (reward, copies) = self.copies[at];
        (reward, copies as f64 / total as f64)
    }
}

/// One of the doors that are to be drawn.
pub(super) struct Exit<'a> {
    /// Its place, from the left.
    pub(super) slot: usize,
    pub(super) room: Id,
    pub(super) info: &'a RoomInfo,
    /// The room's bounty, if it is still to be won.
    pub(super) bounty: Option<Bounty>,
}

impl<'a> Exit<'a> {
    /// Where this door gets its reward, if `store` was picked for it and its siblings.
    pub(super) fn supply(&self, store: Id) -> Supply<'a> {
        match (&self.info.bounty, &self.info.shows) {
            (Some(rule), _) if self.bounty.is_some() => {
                Supply::Fixed(std::slice::from_ref(&rule.reward))
            }
            (_, Shows::Rolled | Shows::Force(_)) => Supply::Bag(store),
            (_, Shows::Store(own)) => Supply::Bag(*own),
            (_, Shows::Fixed(rewards)) => Supply::Fixed(rewards),
            (_, Shows::Nothing) => Supply::Nothing,
        }
    }
}

/// The doors of one room, before any is drawn.
pub(super) struct Exits<'a> {
    /// In the order of drawing: doors that use no bag come first, so that a draw from a bag does
    /// not repeat their rewards.
    pub(super) list: Vec<Exit<'a>>,
    /// The store of the leftmost `Shows::Force` room, which replaces the steering roll.
    pub(super) forced: Option<Id>,
    pub(super) steering: Steering,
}

/// All that decides what doors can show in one region, for one looter.
pub(super) struct Terms<'a> {
    pub(super) rules: &'a DoorRules,
    region: (Id, &'a RegionInfo),
    context: &'a Context<'a>,
    /// The patrons whose `when` condition holds.
    patrons: Vec<Id>,
}

fn holds(condition: Option<&Condition>, context: &Context) -> bool {
    condition.is_none_or(|condition| condition.holds(context))
}

impl<'a> Terms<'a> {
    pub(super) fn new(
        rules: &'a DoorRules,
        region: Id,
        context: &'a Context<'a>,
    ) -> Result<Self, Refusal> {
        rules.check_formulas(context)?;
        let patrons = rules.patrons.iter();
        let patrons = patrons.filter(|(_, info)| holds(info.when.as_ref(), context));
        Ok(Self {
            rules,
            region: (region, rules.region(region)?),
            context,
            patrons: patrons.map(|(id, _)| id).collect(),
        })
    }

    /// Prepares a door for each of `rooms`, without drawing anything.
    pub(super) fn exits(&self, rooms: &[Id], route: &Route) -> Result<Exits<'a>, Refusal> {
        if !(1..=limit::DOORS).contains(&rooms.len()) {
            return Err(Refusal::DoorCount(rooms.len()));
        }
        let exit = |(slot, &room): (usize, &Id)| {
            let info = self.rules.room(room)?;
            let bounty = info.open_bounty(self.region.0, room, route, self.context);
            Ok(Exit {
                slot,
                room,
                info,
                bounty,
            })
        };
        let list: Result<Vec<_>, Refusal> = rooms.iter().enumerate().map(exit).collect();
        let mut list = list?;
        let forced = list.iter().find_map(|exit| match exit.info.shows {
            Shows::Force(store) => Some(store),
            _ => None,
        });
        list.sort_by_key(|exit| matches!(exit.supply(self.rules.steered), Supply::Bag(_)));
        let steering = self
            .rules
            .steering(self.region.1, route.tally, self.context);
        Ok(Exits {
            list,
            forced,
            steering,
        })
    }

    /// Whether a door may show `reward` when its siblings show `shown`. A reward needs enough
    /// available patrons. Only a reward with exactly one patron may repeat, once for each available
    /// patron.
    fn fits(&self, reward: Id, shown: &[Id]) -> bool {
        let repeats = shown.iter().filter(|other| **other == reward).count();
        match self.rules.patrons_of(reward) {
            1 => repeats < self.patrons.len(),
            needed => repeats == 0 && needed <= self.patrons.len(),
        }
    }

    /// The rewards of `supply` that fit beside `shown`, or `None` if none does. If a bag has no
    /// eligible copy left, the pool is that of a fresh bag.
    pub(super) fn fitting_pool(
        &self,
        supply: Supply,
        bags: &Bags,
        shown: &[Id],
    ) -> Option<Pool<'a>> {
        let store = match supply {
            Supply::Nothing => return None,
            Supply::Fixed(rewards) => {
                let fitting = rewards.iter().filter(|it| self.fits(**it, shown));
                return Pool::of(fitting.map(|reward| (*reward, 1)).collect());
            }
            Supply::Bag(store) => store,
        };
        let info = self.rules.stores.get(store)?;
        let eligible = info.bag.iter().filter(|(reward, entry)| {
            self.fits(*reward, shown)
                && !self.region.1.without.contains(reward)
                && holds(entry.when.as_ref(), self.context)
        });
        [false, true].into_iter().find_map(|refills| {
            let copies = eligible.clone().map(|(reward, entry)| match refills {
                false => (reward, bags.left(store, reward, entry)),
                true => (reward, entry.copies),
            });
            Some(Pool {
                bag: Some((store, info)),
                refills,
                ..Pool::of(copies.filter(|(_, copies)| *copies > 0).collect())?
            })
        })
    }

    /// What a new door can show beside `shown`; `None` for a room without a reward. If nothing
    /// fits, a fixed door repeats a sibling's reward where it can, and otherwise the door shows the
    /// fallback.
    pub(super) fn pool(&self, supply: Supply, bags: &Bags, shown: &[Id]) -> Option<Pool<'a>> {
        let repeated = || match supply {
            Supply::Fixed(_) => self.fitting_pool(supply, bags, &[]),
            _ => None,
        };
        match supply {
            Supply::Nothing => None,
            _ => (self.fitting_pool(supply, bags, shown).or_else(repeated))
                .or_else(|| Pool::of(vec![(self.rules.fallback, 1)])),
        }
    }

    /// Draws the patrons of a door that shows `reward`. Those in `shown`, which siblings show with
    /// the same reward, come last. Among the rest, a reward with a single patron prefers a favoured
    /// one.
    pub(super) fn patrons(
        &self,
        reward: Id,
        shown: &[Id],
        route: &Route,
        stream: &mut Stream,
    ) -> Vec<Id> {
        let needed = self.rules.patrons_of(reward);
        if needed == 0 {
            return Vec::new();
        }
        let is_favored =
            |patron: &Id| needed == 1 && self.rules.favors(*patron, route, self.context);
        let mut patrons = self.patrons.clone();
        stream.shuffle(&mut patrons);
        patrons.sort_by_key(|patron| (shown.contains(patron), !is_favored(patron)));
        patrons.truncate(needed);
        patrons
    }
}

impl DoorRules {
    /// Refuses if a condition of the section has a formula that fails in this context.
    fn check_formulas(&self, context: &Context) -> Result<(), Refusal> {
        let entries = self.stores.iter().flat_map(|(_, store)| store.bag.iter());
        let of_patrons = (self.patrons.iter()).flat_map(|(_, it)| [&it.when, &it.favored]);
        let conditions = entries.map(|(_, it)| &it.when).chain(of_patrons).flatten();
        context.work_out("doors".into(), |scope| {
            conditions.for_each(|condition| _ = condition.holds(scope));
        })
    }

    /// Whether the patron's `favored` condition holds, and has not had its effect in this run yet.
    pub(super) fn favors(&self, patron: Id, route: &Route, context: &Context) -> bool {
        let favored = self.patrons.get(patron).and_then(|it| it.favored.as_ref());
        favored.is_some_and(|it| it.holds(context)) && !route.favors.contains(&patron)
    }
}
