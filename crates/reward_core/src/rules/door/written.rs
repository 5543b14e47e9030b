//! Reads and checks the `doors` section.

use serde::Deserialize;

use super::section::{
    BagEntry, BountyRule, DoorRewardInfo, DoorRules, PatronInfo, RegionInfo, RoomInfo, Shows,
    StoreInfo,
};
use crate::{
    holdings::catalog::Label,
    loot::{
        compile::Compiler,
        condition::{Condition, WrittenCondition},
        variable::{Per, Variable},
        written::WrittenNode,
    },
    reading::{
        checker::{Checker, Noun},
        spanned::{Map, Name, Raw, Span},
    },
    rules::catalog::{id_or, read_each},
};

const PATRON: Noun = Noun("patron");
pub(crate) const REGION: Noun = Noun("region");
const REWARD: Noun = Noun("door reward");
pub(crate) const ROOM: Noun = Noun("room");
const STORE: Noun = Noun("store");

/// The most copies of one reward in a fresh bag.
const MOST_COPIES: i64 = 1_000_000;
/// The most times that a room can pay its reward.
pub(super) const MOST_TIMES: u32 = 100;

#[derive(Deserialize)]
#[serde(rename = "Doors", deny_unknown_fields)]
pub(crate) struct WrittenDoors {
    steer: WrittenSteer,
    reroll: Option<Name>,
    fallback: Name,
    regions: Map<WrittenRegion>,
    stores: Map<WrittenStore>,
    pub(crate) rewards: Map<WrittenReward>,
    #[serde(default)]
    pub(crate) patrons: Map<WrittenPatron>,
    rooms: Map<WrittenRoom>,
}

#[derive(Deserialize)]
#[serde(rename = "Steer", deny_unknown_fields)]
struct WrittenSteer {
    store: Name,
    otherwise: Name,
    pull: Raw,
    lower: Option<WrittenLower>,
}

#[derive(Deserialize)]
#[serde(rename = "Lower", deny_unknown_fields)]
struct WrittenLower {
    per: Map<Raw>,
    max: Option<Raw>,
}

#[derive(Deserialize)]
#[serde(rename = "Region", deny_unknown_fields)]
struct WrittenRegion {
    name: Option<String>,
    about: Option<String>,
    target: Raw,
    #[serde(default)]
    without: Vec<Name>,
}

#[derive(Deserialize)]
#[serde(rename = "Store", deny_unknown_fields)]
struct WrittenStore {
    name: Option<String>,
    about: Option<String>,
    bag: Map<WrittenBagEntry>,
}

#[derive(Deserialize)]
#[serde(rename = "BagEntry", deny_unknown_fields)]
struct WrittenBagEntry {
    copies: Raw,
    when: Option<WrittenCondition>,
}

#[derive(Default, Deserialize)]
#[serde(rename = "DoorReward", default, deny_unknown_fields)]
pub(crate) struct WrittenReward {
    name: Option<String>,
    about: Option<String>,
    pub(crate) gives: Option<WrittenNode>,
    patrons: Option<Raw>,
}

#[derive(Deserialize)]
#[serde(rename = "Patron", deny_unknown_fields)]
pub(crate) struct WrittenPatron {
    name: Option<String>,
    about: Option<String>,
    pub(crate) gives: WrittenNode,
    when: Option<WrittenCondition>,
    favored: Option<WrittenCondition>,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Room", default, deny_unknown_fields)]
struct WrittenRoom {
    name: Option<String>,
    about: Option<String>,
    shows: WrittenShows,
    counts: Option<bool>,
    reroll: Option<bool>,
    times: Map<Raw>,
    bounty: Option<WrittenBounty>,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Shows")]
enum WrittenShows {
    #[default]
    Rolled,
    Store(Name),
    Force(Name),
    Fixed(Vec<Name>),
    Nothing,
}

#[derive(Deserialize)]
#[serde(rename = "Bounty", deny_unknown_fields)]
struct WrittenBounty {
    reward: Name,
    #[serde(default)]
    by: Vec<Name>,
}

impl WrittenDoors {
    pub(crate) fn read(&self, compiler: &mut Compiler, span: Span) -> DoorRules {
        let check = &mut compiler.check;
        check.declare_keys(REGION, Some(&self.regions));
        check.declare_keys(STORE, Some(&self.stores));
        check.declare_keys(REWARD, Some(&self.rewards));
        check.declare_keys(PATRON, Some(&self.patrons));
        check.declare_keys(ROOM, Some(&self.rooms));
        for (field, entries) in [
            ("regions", self.regions.0.len()),
            ("rooms", self.rooms.0.len()),
        ] {
            if entries == 0 {
                check.error(span, format_args!("the doors have no `{field}`"));
            }
        }

        let patrons = self.patrons.0.len();
        let rewards = read_each(Some(&self.rewards), |name, it| {
            it.read(compiler, name, patrons)
        });
        let patrons = read_each(Some(&self.patrons), |name, it| it.read(compiler, name));
        let check = &mut compiler.check;
        let steer = &self.steer;
        if rewards
            .get(self.fallback.id)
            .is_some_and(|it| it.patrons > 0)
        {
            check
                .error(self.fallback.span, "the fallback cannot have patrons")
                .help("name a reward that can always be given, such as a heal");
        }
        if steer.store.id == steer.otherwise.id {
            check
                .error(steer.otherwise.span, "`otherwise` is the steered store")
                .help("name the store that the other rooms draw from");
        }
        let lower = steer.lower.as_ref().map(|lower| {
            let most = lower.max.map_or(1.0, |raw| share(check, "`max`", raw));
            (Per::read(check, &lower.per), most)
        });
        DoorRules {
            steered: check.refer(STORE, steer.store),
            otherwise: check.refer(STORE, steer.otherwise),
            pull: check.not_negative("`pull`", steer.pull),
            reroll: id_or(check, Noun::CURRENCY, self.reroll, "rerolls"),
            fallback: check.refer(REWARD, self.fallback),
            regions: read_each(Some(&self.regions), |name, it| it.read(check, name)),
            stores: read_each(Some(&self.stores), |name, it| it.read(check, name)),
            rooms: read_each(Some(&self.rooms), |name, it| it.read(check, name)),
            lower: lower.unwrap_or_default(),
            rewards,
            patrons,
        }
    }
}

/// Reads a share of the rooms, from 0 to 1. A value that looks like a percentage gets a hint.
fn share(check: &mut Checker, what: &str, raw: Raw) -> f64 {
    let share = check.number(raw);
    if !(0.0..=1.0).contains(&share) {
        let error = check.error(
            raw.0,
            format_args!("{what} is {share}, and must be from 0 to 1"),
        );
        if (2.0..=100.0).contains(&share) {
            error.help(format_args!("for {share}%, write `{}`", share / 100.0));
        }
    }
    share.clamp(0.0, 1.0)
}

impl WrittenRegion {
    fn read(&self, check: &mut Checker, name: Name) -> RegionInfo {
        let without = self.without.iter().map(|it| check.refer(REWARD, *it));
        RegionInfo {
            label: Label::new(name.id, self.name.as_deref(), self.about.as_deref()),
            without: without.collect(),
            target: share(check, "the target", self.target),
        }
    }
}

impl WrittenStore {
    fn read(&self, check: &mut Checker, Name { id, span }: Name) -> StoreInfo {
        let errors = check.errors();
        check.pairs(REWARD, &self.bag);
        let bag = read_each(Some(&self.bag), |reward, entry| {
            check.refer(REWARD, reward);
            BagEntry {
                copies: check
                    .within("`copies`", entry.copies, 0..=MOST_COPIES)
                    .unsigned_abs(),
                when: Condition::read_if(check, entry.when.as_ref()),
            }
        });
        // After an error in an entry the bag may only seem empty, so it is not reported too.
        if check.errors() == errors && bag.iter().all(|(_, entry)| entry.copies == 0) {
            check
                .error(span, format_args!("the bag of `{id}` is empty"))
                .help("give it a reward, as in `bag: {\"gold\": (copies: 2)}`");
        }
        StoreInfo {
            label: Label::new(id, self.name.as_deref(), self.about.as_deref()),
            bag,
        }
    }
}

impl WrittenReward {
    /// `known` is the number of patrons in the section.
    fn read(&self, compiler: &mut Compiler, name: Name, known: usize) -> DoorRewardInfo {
        let Name { id, span } = name;
        let patrons = self.patrons.map_or(0, |raw| {
            let patrons = compiler.check.count("`patrons`", raw);
            if patrons > known as u64 {
                compiler.check.error(
                    raw.0,
                    format_args!("`{id}` needs {patrons} patrons, and the doors have {known}"),
                );
            }
            patrons as usize
        });
        let inline = |node| compiler.inline(format_args!("doors.rewards.{id}"), span, node);
        DoorRewardInfo {
            label: Label::new(id, self.name.as_deref(), self.about.as_deref()),
            gives: self.gives.as_ref().map(inline),
            patrons,
        }
    }
}

impl WrittenPatron {
    fn read(&self, compiler: &mut Compiler, Name { id, span }: Name) -> PatronInfo {
        PatronInfo {
            label: Label::new(id, self.name.as_deref(), self.about.as_deref()),
            gives: compiler.inline(format_args!("doors.patrons.{id}"), span, &self.gives),
            when: Condition::read_if(&mut compiler.check, self.when.as_ref()),
            favored: Condition::read_if(&mut compiler.check, self.favored.as_ref()),
        }
    }
}

impl WrittenRoom {
    fn read(&self, check: &mut Checker, Name { id, span }: Name) -> RoomInfo {
        let shows = match &self.shows {
            WrittenShows::Rolled => Shows::Rolled,
            WrittenShows::Store(store) => Shows::Store(check.refer(STORE, *store)),
            WrittenShows::Force(store) => Shows::Force(check.refer(STORE, *store)),
            WrittenShows::Nothing => Shows::Nothing,
            WrittenShows::Fixed(rewards) => {
                if rewards.is_empty() {
                    check
                        .error(span, format_args!("the room `{id}` has an empty `Fixed`"))
                        .help("for a room without a reward, write `shows: Nothing`");
                }
                Shows::Fixed(rewards.iter().map(|it| check.refer(REWARD, *it)).collect())
            }
        };
        let is_drawn = !matches!(shows, Shows::Fixed(_) | Shows::Nothing);
        check.pairs(REWARD, &self.times);
        RoomInfo {
            label: Label::new(id, self.name.as_deref(), self.about.as_deref()),
            counts: self.counts.unwrap_or(true),
            reroll: self.reroll.unwrap_or(is_drawn),
            times: read_each(Some(&self.times), |reward, raw| {
                check.refer(REWARD, reward);
                check.within("`times`", *raw, 1..=MOST_TIMES.into()) as u32
            }),
            bounty: self.bounty.as_ref().map(|bounty| BountyRule {
                reward: check.refer(REWARD, bounty.reward),
                by: (bounty.by.iter().map(|it| Variable::read(check, *it))).collect(),
            }),
            shows,
        }
    }
}
