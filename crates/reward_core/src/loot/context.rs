//! All that a roll may read: variables, flags, and the counts that earlier rolls left.
//!
//! A variable or flag is looked up in the request first, then in the looter, then in the run.

use serde::{Deserialize, Serialize};

use super::{
    limits::{LimitedEntries, MovedKeys},
    pity::PityScope,
    variable::{Scope, Supplier, Variable},
};
use crate::{
    holdings::{
        catalog::Catalog,
        counts::Counts,
        holder::{Holder, HolderMut},
        profile::Profile,
    },
    words::{id::Id, subject::Subject, vars::Vars},
};

/// Names a number that a roll can change and that later rolls read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Slot {
    /// Misses since the last hit.
    Pity(PityScope, Id),
    /// The variable `counter:ID`, by its full name and its id.
    Counter(Id, Id),
    /// How often the run has drawn an entry with a `limit`, or found an item with a `cap`.
    Claim(Claim),
}

/// One use of something that a run has only so many of. An offer releases the claims of the choices
/// that were not picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Claim {
    /// A draw of the entry with this limit key.
    Draw(Id),
    /// A find of this item.
    Find(Id),
}

impl Slot {
    /// The slot behind a variable. Only a `counter:ID` has one.
    pub(crate) fn of(variable: Variable) -> Option<Self> {
        match variable.supplier {
            Supplier::Counter(id) => Some(Self::Counter(variable.name, id)),
            Supplier::Game
            | Supplier::Held(_)
            | Supplier::Wallet(_)
            | Supplier::Stat(_)
            | Supplier::Picked(_)
            | Supplier::LooterLevel
            | Supplier::MonsterLevel => None,
        }
    }
}

/// The part of a run that all its rolls share.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Shared {
    pub(crate) vars: Vars,
    /// The draws of each entry with a `limit`, by its limit key.
    drawn: Counts,
    /// The finds of each item with a `cap`.
    found: Counts,
    /// The entries that the keys of `drawn` stand for.
    limits: LimitedEntries,
}

impl Shared {
    /// Moves each count of draws to the key that its entry has among `limits`.
    pub(crate) fn adopt_limits(&mut self, limits: &LimitedEntries) -> MovedKeys {
        let moved = self.limits.find_in(limits);
        self.drawn = (self.drawn.iter())
            .filter_map(|(key, draws)| Some((moved.follow(key)?, draws)))
            .collect();
        self.limits = limits.clone();
        moved
    }

    pub(crate) fn forget_undrawn_limits(&mut self) {
        self.limits = self.limits.drawn(&self.drawn);
    }

    pub(crate) fn describes_limits(&self) -> bool {
        !self.limits.is_empty()
    }

    fn counts(&mut self, claim: Claim) -> (&mut Counts, Id) {
        match claim {
            Claim::Draw(key) => (&mut self.drawn, key),
            Claim::Find(item) => (&mut self.found, item),
        }
    }

    pub(crate) fn claim(&mut self, claim: Claim) {
        let (counts, id) = self.counts(claim);
        counts.add(id, 1);
    }

    pub(crate) fn release(&mut self, claim: Claim) {
        let (counts, id) = self.counts(claim);
        counts.take(id, 1);
    }

    /// Stores a slot's value where [`Context`] will read it.
    pub(crate) fn store(
        &mut self,
        slot: Slot,
        value: i64,
        looter: &mut dyn HolderMut,
        profile: &mut Profile,
    ) {
        let count = value.max(0).unsigned_abs();
        match slot {
            Slot::Pity(PityScope::Run, id) => looter.history_mut().pity.set(id, count),
            Slot::Pity(PityScope::Profile, id) => {
                profile.account_mut(looter.id()).pity.set(id, count);
            }
            Slot::Counter(_, id) => _ = looter.history_mut().counters.insert(id, value),
            Slot::Claim(claim) => {
                let (counts, id) = self.counts(claim);
                counts.set(id, count);
            }
        }
    }
}

/// All that a roll or a question about odds may read. It is only ever read.
///
/// [`Context::new`] is a fresh one: no looter, and every counter at 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context<'a> {
    pub(crate) request: Option<&'a Vars>,
    pub(crate) monster_level: Option<u32>,
    pub(crate) looter: Option<&'a dyn Holder>,
    pub(crate) shared: Option<&'a Shared>,
    pub(crate) profile: Option<&'a Profile>,
    pub(crate) catalog: Option<&'a Catalog>,
}

impl<'a> Context<'a> {
    /// No variables, no looter, and every counter at 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// This context, with the request's variables and flags. They may set supplied names too, such
    /// as `stat:luck`; a `counter:ID` starts from the value given.
    #[must_use]
    pub fn with_vars(self, vars: &'a Vars) -> Self {
        Self {
            request: Some(vars),
            ..self
        }
    }

    /// This context, for the death of a monster of `level`.
    #[must_use]
    pub fn with_monster_level(self, level: u32) -> Self {
        Self {
            monster_level: Some(level),
            ..self
        }
    }

    /// The value that a table would read for a variable, supplied ones included.
    pub fn get(&self, variable: impl Into<Id>) -> i64 {
        Variable::parse(variable.into()).map_or(0, |variable| self.variable(variable))
    }

    /// Whether a table would see a flag as on: by the request, the looter, something it holds, the
    /// run or an achievement.
    pub fn is_on(&self, flag: impl Into<Id>) -> bool {
        self.flag(flag.into())
    }

    /// A slot's value before the roll.
    pub(crate) fn slot(&self, slot: Slot) -> i64 {
        let count = match slot {
            Slot::Counter(name, id) => {
                let stored = || self.looter?.history().counters.get(&id).copied();
                return self
                    .request
                    .and_then(|vars| vars.get(name))
                    .or_else(stored)
                    .unwrap_or(0);
            }
            Slot::Pity(PityScope::Run, id) => {
                self.looter.map(|looter| looter.history().pity.get(id))
            }
            Slot::Pity(PityScope::Profile, id) => {
                let account = self
                    .looter
                    .and_then(|looter| self.profile?.account(looter.id()));
                account.map(|account| account.pity.get(id))
            }
            Slot::Claim(Claim::Draw(key)) => self.shared.map(|shared| shared.drawn.get(key)),
            Slot::Claim(Claim::Find(item)) => self.shared.map(|shared| shared.found.get(item)),
        };
        signed(count.unwrap_or(0))
    }

    /// A variable's value where the request does not set it.
    fn supplied(&self, variable: Variable) -> Option<i64> {
        Some(match variable.supplier {
            Supplier::Game => {
                let own = self
                    .looter
                    .and_then(|looter| looter.vars().get(variable.name));
                own.or_else(|| self.shared?.vars.get(variable.name))?
            }
            Supplier::Held(id) => signed(held(self.looter?, id)),
            Supplier::Wallet(id) => signed(self.looter?.held(Subject::currency(id))),
            Supplier::Stat(id) => self.looter?.stats().get(id),
            Supplier::Picked(id) => signed(self.looter?.history().picked.get(id)),
            Supplier::Counter(id) => self.slot(Slot::Counter(variable.name, id)),
            Supplier::LooterLevel => self.looter?.experience().level().into(),
            Supplier::MonsterLevel => self.monster_level?.into(),
        })
    }

    /// The looter's own setting of a flag, or else on if it holds an item or active curio that
    /// gives the flag.
    fn looter_flag(&self, name: Id) -> Option<bool> {
        let looter = self.looter?;
        looter.vars().flag(name).or_else(|| {
            let givers = self.catalog?.flag_givers.get(&name)?;
            let gives =
                |id: &Id| looter.held(Subject::item(*id)) > 0 || looter.curios().active(*id) > 0;
            givers.iter().any(gives).then_some(true)
        })
    }
}

impl Scope for Context<'_> {
    fn variable(&self, variable: Variable) -> i64 {
        let set = self.request.and_then(|vars| vars.get(variable.name));
        set.or_else(|| self.supplied(variable)).unwrap_or(0)
    }

    fn flag(&self, name: Id) -> bool {
        (self.request.and_then(|vars| vars.flag(name)))
            .or_else(|| self.looter_flag(name))
            .or_else(|| self.shared?.vars.flag(name))
            .unwrap_or_else(|| {
                self.profile
                    .is_some_and(|profile| profile.has_achievement(name))
            })
    }
}

/// The value of `held:ID`: the count of that item or custom reward, plus the rank of that curio.
fn held(looter: &dyn Holder, id: Id) -> u64 {
    let subjects = [Subject::item(id), Subject::custom(id), Subject::curio(id)];
    (subjects.into_iter()).fold(0, |sum, it| sum.saturating_add(looter.held(it)))
}

fn signed(count: u64) -> i64 {
    i64::try_from(count).unwrap_or(i64::MAX)
}
