//! Serves the door requests: showing, rerolling and taking doors, and claiming or forfeiting the
//! reward of the room behind one.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{
    Door,
    draw::{Pool, Supply, Terms},
    route::{Passage, Room, Route},
    section::{DoorRules, RoomInfo, Shows},
    written::MOST_TIMES,
};
use crate::{
    loot::trace::{Step, Trace},
    rules::{
        outcome::{Outcome, Traced},
        rule_context::RuleContext,
    },
    words::{
        id::Id,
        key::RollKey,
        refusal::Refusal,
        reward::Reward,
        source::Source,
        stream::{Domain, Stream},
    },
};

const DOOR: Domain = Domain::new("door");
const ROOM: Domain = Domain::new("room");
const STORE: Domain = Domain::new("door store");

/// Serves a run's doors.
pub(crate) struct DoorHandler<'a> {
    pub(crate) rules: &'a DoorRules,
    pub(crate) route: &'a mut Route,
}

impl DoorHandler<'_> {
    /// Reports the doors that are showing. If there are none, first draws one for each of `rooms`.
    pub(crate) fn show(
        &mut self,
        region: Id,
        rooms: &[Id],
        cx: &mut RuleContext,
    ) -> Result<(), Refusal> {
        if self.route.doors.is_empty() {
            self.route.doors = self.draw(region, rooms, cx)?;
        }
        let doors = self.route.doors.clone();
        cx.report(Outcome::DoorsShown { doors });
        Ok(())
    }

    /// Picks the store, draws a door for each of `rooms`, and returns the doors from left to right.
    fn draw(&mut self, region: Id, rooms: &[Id], cx: &RuleContext) -> Result<Vec<Door>, Refusal> {
        let rules = self.rules;
        let first = self.route.shown;
        let context = cx.roll_context();
        let terms = Terms::new(rules, region, &context)?;
        let exits = terms.exits(rooms, self.route)?;
        let chance = exits.steering.chance();
        let (store, chance) = match exits.forced {
            Some(store) => (store, None),
            None if Stream::keyed(cx.seed, STORE, first.into(), None, 0).chance(chance) => {
                (rules.steered, Some(chance))
            }
            None => (rules.otherwise, Some(1.0 - chance)),
        };

        let mut doors = Vec::new();
        let mut shown = Vec::new();
        for exit in &exits.list {
            let supply = exit.supply(store);
            let mut door = Door {
                number: first.wrapping_add(exit.slot as u64),
                region,
                room: exit.room,
                reward: None,
                patrons: Vec::new(),
                times: 1,
                store: match supply {
                    Supply::Bag(store) => Some(store),
                    _ => None,
                },
                bounty: exit.bounty.clone(),
                steered: false,
                rerollable: false,
                rerolls: 0,
                trace: Traced::default(),
            };
            if let Some(pool) = terms.pool(supply, &self.route.bags, &shown) {
                let store_step = || {
                    let uses_store = matches!(exit.info.shows, Shows::Rolled | Shows::Force(_));
                    let node = match chance {
                        Some(_) => format!("store, by {}", exits.steering),
                        None => "store, forced".to_owned(),
                    };
                    (uses_store && door.bounty.is_none())
                        .then(|| Step::new(0, node).chose(store, chance))
                };
                door.trace = cx.explain(store_step);
                door.rerollable = exit.info.reroll && door.bounty.is_none();
                self.fill(&mut door, exit.info, &pool, &terms, &doors, cx);
                shown.extend(door.reward);
            }
            doors.push(door);
        }
        // Doors that use no bag were drawn first, so restore the order from left to right.
        doors.sort_by_key(|door| door.number.wrapping_sub(first));
        self.route.shown = first.wrapping_add(doors.len() as u64);
        Ok(doors)
    }

    /// Draws `door`'s reward from `pool`, takes it out of its bag, and draws its patrons. Patrons
    /// that `siblings` show with the same reward are avoided.
    fn fill(
        &mut self,
        door: &mut Door,
        room: &RoomInfo,
        pool: &Pool,
        terms: &Terms,
        siblings: &[Door],
        cx: &RuleContext,
    ) {
        let mut stream = Stream::keyed(cx.seed, DOOR, door.number.into(), None, door.rerolls);
        let (reward, chance) = pool.draw(&mut stream);
        self.route.bags.take(pool, reward);
        let alike = siblings.iter().filter(|other| other.reward == Some(reward));
        let shown: Vec<_> = alike.flat_map(|other| &other.patrons).copied().collect();
        door.reward = Some(reward);
        door.patrons = terms.patrons(reward, &shown, self.route, &mut stream);
        door.times = room.times.get(reward).copied().unwrap_or(1);
        door.steered = self.rules.is_steered(reward, door.store);
        door.trace = cx.explain(|| {
            let node = match (door.store, door.rerolls) {
                (_, 1..) => "reroll".to_owned(),
                (Some(store), 0) => format!("bag {store}"),
                (None, 0) => format!("room {}", door.room),
            };
            let earlier = door.trace.0.iter().flat_map(|trace| trace.steps()).cloned();
            earlier.chain([Step::new(0, node).chose(reward, Some(chance))])
        });
    }

    /// The position, from the left, of the showing door with this number.
    fn slot(&self, number: u64) -> Result<usize, Refusal> {
        let mut doors = self.route.doors.iter();
        doors
            .position(|door| door.number == number)
            .ok_or(Refusal::DoorClosed)
    }

    /// Draws a door again. Its own old reward counts as shown, so it is not simply repeated.
    pub(crate) fn reroll(&mut self, number: u64, cx: &mut RuleContext) -> Result<(), Refusal> {
        let slot = self.slot(number)?;
        let siblings = self.route.doors.clone();
        let mut door = siblings[slot].clone();
        let room = self.rules.room(door.room)?;
        let supply = match (door.store, &room.shows) {
            _ if !door.rerollable => return Err(Refusal::DoorFixed),
            (Some(store), _) => Supply::Bag(store),
            (None, Shows::Fixed(rewards)) => Supply::Fixed(rewards),
            (None, _) => Supply::Nothing,
        };
        let payment = cx.check_payment([Reward::currency(self.rules.reroll, 1)], &[])?;
        let context = cx.roll_context();
        let terms = Terms::new(self.rules, door.region, &context)?;
        let shown: Vec<_> = siblings.iter().filter_map(|door| door.reward).collect();
        let pool = terms.fitting_pool(supply, &self.route.bags, &shown);
        let pool = pool.ok_or(Refusal::NothingElseToShow)?;

        let source = Source::Door(door.reward.unwrap_or(door.room));
        door.rerolls = door.rerolls.wrapping_add(1);
        self.fill(&mut door, room, &pool, &terms, &siblings, cx);
        self.route.doors[slot] = door.clone();
        cx.report(Outcome::DoorRerolled { door: door.into() });
        cx.pay(payment, source);
        Ok(())
    }

    /// Enters the room behind a door, and closes all the doors.
    pub(crate) fn take(&mut self, number: u64, cx: &mut RuleContext) -> Result<(), Refusal> {
        let slot = self.slot(number)?;
        let rules = self.rules;
        let route = &mut *self.route;
        let context = cx.roll_context();
        if route
            .room
            .as_ref()
            .is_some_and(|it| it.owes(cx.looter.id()))
        {
            return Err(Refusal::RoomUnclaimed);
        }
        let door = route.doors.swap_remove(slot);
        route.doors.clear();

        // The tables may have changed since the door was shown. It can still be taken if its room
        // or its region is no longer in them.
        let counts = rules.rooms.get(door.room).is_none_or(|room| room.counts);
        route.tally.rooms = route.tally.rooms.saturating_add(counts.into());
        route.tally.steered = route.tally.steered.saturating_add(door.steered.into());
        if let [patron] = door.patrons[..]
            && rules.favors(patron, route, &context)
        {
            route.favors.insert(patron);
        }
        let region = rules.regions.get(door.region);
        route.remember(Passage {
            region: door.region,
            room: door.room,
            reward: door.reward,
            tally: route.tally,
            target: region.map_or(0.0, |it| rules.steering(it, route.tally, &context).target),
        });
        // A reward that is no longer in the tables counts as paying: `claim` gives the fallback.
        let gives = |reward| {
            rules
                .rewards
                .get(reward)
                .is_none_or(|it| it.gives.is_some())
        };
        route.room = Some(Room {
            pays: door.reward.is_some_and(gives)
                || !door.patrons.is_empty()
                || door.bounty.is_some(),
            door: door.clone(),
            claims: BTreeMap::new(),
            forfeits: BTreeSet::new(),
        });
        cx.report(Outcome::DoorTaken { door: door.into() });
        Ok(())
    }

    /// Pays the looter one patron's table: that of `patron`, or with `None` of the first that has
    /// not paid. The looter's first claim in a room also pays the reward's own table.
    pub(crate) fn claim(
        &mut self,
        patron: Option<Id>,
        cx: &mut RuleContext,
    ) -> Result<(), Refusal> {
        let rules = self.rules;
        let looter = cx.looter.id();
        let room = owing(&mut self.route.room, looter)?;
        let door = room.door.clone();
        let mut unpaid: Vec<_> = room.unpaid_patrons(looter).collect();
        let patron = match patron {
            Some(named) if unpaid.contains(&named) => Some(named),
            Some(named) if door.patrons.contains(&named) => return Err(Refusal::AlreadyPaid),
            Some(named) => return Err(Refusal::NotThePatron(named)),
            None => unpaid.first().copied(),
        };
        unpaid.retain(|other| Some(*other) != patron);

        // If the reward or the patron has left the tables since the door was shown, the fallback
        // reward's table is rolled in its place.
        let gives = |reward| rules.rewards.get(reward).map(|info| info.gives);
        let fallback = gives(rules.fallback).flatten();
        let reward = door.reward.unwrap_or(rules.fallback);
        let reward_table = gives(reward).unwrap_or(fallback);
        let reward_table = reward_table.filter(|_| !room.claims.contains_key(&looter));
        let patron_table =
            patron.and_then(|id| rules.patrons.get(id).map_or(fallback, |it| Some(it.gives)));
        // `times` is checked when the tables are read, but a damaged save may hold a larger value.
        let times = door.times.min(MOST_TIMES);
        let tables = (0..times).flat_map(|_| reward_table.into_iter().chain(patron_table));
        cx.check_rolls(tables.clone().map(|table| (table, 1)))?;
        let key = RollKey::from(door.number);
        let key = key.and(patron.map_or(0, Id::portable_hash));
        let mut rolls = tables.zip(0..);
        let draw =
            |cx: &mut RuleContext, (table, uses)| cx.draw(table, &mut cx.stream(ROOM, key, uses));
        let mut next = rolls.next().map(|roll| draw(cx, roll)).transpose()?;

        room.claims.entry(looter).or_default().extend(patron);
        self.route.bounties.extend(door.bounty.clone());
        cx.report(Outcome::RoomClaimed {
            door: Box::new(door.clone()),
            patron,
            spurned: unpaid,
        });
        // Each roll must see what the one before it granted, so only the first is drawn before
        // anything changes and can refuse the request. A later failure is reported, and ends the
        // rolls.
        while let Some(mut drawn) = next {
            drawn.trace = nest_under(&door.trace, drawn.trace);
            cx.commit_and_grant(drawn, Source::Door(reward));
            let drawn = rolls.next().map(|roll| draw(cx, roll)).transpose();
            next = drawn.unwrap_or_else(|reason| {
                cx.report(Outcome::Refused { reason });
                None
            });
        }
        Ok(())
    }

    pub(crate) fn forfeit(&mut self, cx: &mut RuleContext) -> Result<(), Refusal> {
        let room = owing(&mut self.route.room, cx.looter.id())?;
        room.forfeits.insert(cx.looter.id());
        let door = Box::new(room.door.clone());
        cx.report(Outcome::RoomForfeited { door });
        Ok(())
    }
}

/// The room, if it owes `looter` anything.
fn owing(room: &mut Option<Room>, looter: Id) -> Result<&mut Room, Refusal> {
    let room = room
        .as_mut()
        .filter(|it| it.pays && !it.is_forfeited(looter));
    let room = room.ok_or(Refusal::NothingToClaim)?;
    room.owes(looter)
        .then_some(room)
        .ok_or(Refusal::AlreadyPaid)
}

/// Nests a roll's trace under the trace of the door that led to the roll.
fn nest_under(door: &Traced, roll: Traced) -> Traced {
    let (Some(door), Some(inner)) = (&door.0, &roll.0) else {
        return roll;
    };
    let mut trace = Trace::clone(door);
    trace.nest(inner);
    Traced(Some(Arc::new(trace)))
}
