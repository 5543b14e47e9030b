//! The profile: achievements, bounties and each looter's account, which all outlive a run.

use std::collections::{BTreeMap, BTreeSet};

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;
#[cfg(feature = "bevy")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize};
use serde::{Deserialize, Serialize};

use super::{
    bounty::Bounty, catalog::Catalog, counts::Counts, holder::HolderMut, lasting::Lasting,
    wardrobe::Wardrobe,
};
use crate::words::id::Id;

/// What outlives a run: achievements, and an [`Account`] for each looter id.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Resource, bevy_reflect::Reflect),
    reflect(Resource, Serialize, Deserialize)
)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    pub(crate) achievements: BTreeSet<Id>,
    pub(crate) accounts: BTreeMap<Id, Account>,
    pub(crate) bounties: BTreeSet<Bounty>,
    /// The number of the latest run, from which the next takes its own.
    pub(crate) runs_started: u64,
    /// The `Run::identity` of each run that was banked, so that an old save of such a run cannot be
    /// banked again.
    pub(crate) banked_runs: BTreeSet<u64>,
}

impl Profile {
    /// Whether an achievement was earned. Tables see it as a flag.
    pub fn has_achievement(&self, id: impl Into<Id>) -> bool {
        self.achievements.contains(&id.into())
    }

    /// The achievements earned, by id.
    pub fn achievements(&self) -> impl Iterator<Item = Id> {
        self.achievements.iter().copied()
    }

    /// The bounties won in runs that have ended.
    pub fn bounties(&self) -> impl Iterator<Item = &Bounty> {
        self.bounties.iter()
    }

    /// The account of the looter with this id, if it has one.
    pub fn account(&self, looter: impl Into<Id>) -> Option<&Account> {
        self.accounts.get(&looter.into())
    }

    /// Whether it holds anything that version 1 of the save format has no field for.
    #[doc(hidden)]
    pub fn outgrows_version_1(&self) -> bool {
        (self.accounts.values()).any(|account| account.lasting.outgrows_version_1())
    }

    /// Each account, by looter id.
    pub fn accounts(&self) -> impl Iterator<Item = (Id, &Account)> {
        self.accounts.iter().map(|(id, account)| (*id, account))
    }

    /// How many runs have ended.
    pub fn runs_banked(&self) -> usize {
        self.banked_runs.len()
    }

    /// The part that a looter's rolls read: the achievements, and its own pity.
    #[doc(hidden)]
    #[must_use]
    pub fn read_by(&self, looter: Id) -> Self {
        let account = self.account(looter).map(|account| Account {
            pity: account.pity.clone(),
            ..Account::default()
        });
        Self {
            achievements: self.achievements.clone(),
            accounts: account.map(|it| (looter, it)).into_iter().collect(),
            ..Self::default()
        }
    }

    /// Applies the difference from `before` to `after` to a looter's account. The same difference
    /// goes into the looter's record of what it `brought`, so that it is not banked a second time.
    pub(crate) fn bank(
        &mut self,
        looter: &mut dyn HolderMut,
        before: &Lasting,
        after: &Lasting,
        catalog: &Catalog,
    ) {
        if before != after {
            self.account_mut(looter.id())
                .lasting
                .follow(before, after, catalog);
            let brought = looter.history_mut().brought.get_or_insert_default();
            brought.follow(before, after, catalog);
        }
    }

    pub(crate) fn account_mut(&mut self, looter: Id) -> &mut Account {
        self.accounts.entry(looter).or_default()
    }
}

/// One looter's part of the profile. The looter starts each run with what its account holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[serde(default, deny_unknown_fields)]
pub struct Account {
    pub(crate) lasting: Lasting,
    pub(crate) pity: Counts,
}

impl Account {
    /// The banked currencies.
    pub fn currencies(&self) -> &Counts {
        &self.lasting.currencies
    }

    /// The kept items.
    pub fn items(&self) -> &Counts {
        &self.lasting.items
    }

    /// The kept gear.
    pub fn gear(&self) -> &Wardrobe {
        &self.lasting.gear
    }

    /// The kept level; 1 if none was banked.
    pub fn level(&self) -> u32 {
        self.lasting.standing.levels_gained.saturating_add(1)
    }

    /// Misses since the last hit, for each pity id whose scope is the profile.
    pub fn pity(&self) -> &Counts {
        &self.pity
    }
}
