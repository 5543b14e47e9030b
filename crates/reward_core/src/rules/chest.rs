//! Chests: a table that pays once.
//!
//! A chest's contents are rolled when it is filled, or else when it is opened, and granted when it
//! is opened. What does not fit stays inside, for the next time.

use std::collections::{BTreeMap, btree_map::Entry};

use serde::{Deserialize, Serialize};

use super::{
    outcome::{Outcome, Traced},
    overflow::Whereabouts,
    rule_context::RuleContext,
    site::Site,
};
use crate::words::{
    key::{RollKey, as_pairs},
    refusal::Refusal,
    reward::Reward,
    source::Source,
    stream::Domain,
};

const CHEST: Domain = Domain::new("chest");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum Chest {
    Filled {
        rewards: Vec<Reward>,
        #[serde(skip)]
        trace: Traced,
    },
    Opened,
    /// It was opened, and the looter had no room for these.
    PartlyEmptied {
        rewards: Vec<Reward>,
        #[serde(skip)]
        trace: Traced,
    },
}

/// The chests of a run that were filled or opened.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Chests(#[serde(with = "as_pairs")] BTreeMap<RollKey, Chest>);

impl Chests {
    pub(crate) fn is_opened(&self, key: RollKey) -> bool {
        self.0.get(&key) == Some(&Chest::Opened)
    }

    /// What an opened chest still holds.
    pub(crate) fn left_in(&self, key: RollKey) -> &[Reward] {
        match self.0.get(&key) {
            Some(Chest::PartlyEmptied { rewards, .. }) => rewards,
            _ => &[],
        }
    }

    pub(crate) fn outgrows_version_1(&self) -> bool {
        (self.0.values()).any(|it| match it {
            Chest::Filled { rewards, .. } => rewards.iter().any(Reward::outgrows_version_1),
            Chest::Opened => false,
            Chest::PartlyEmptied { .. } => true,
        })
    }

    /// Rolls a chest's contents, unless it has some or was opened.
    pub(crate) fn fill(&mut self, site: Site, cx: &mut RuleContext) -> Result<(), Refusal> {
        if let Entry::Vacant(empty) = self.0.entry(site.key) {
            let drawn = cx.draw(site.id, &mut cx.stream(CHEST, site.key, 0))?;
            cx.commit(&drawn);
            let rewards = drawn.roll.drops().to_vec();
            let trace = drawn.trace.clone();
            empty.insert(Chest::Filled { rewards, trace });
            cx.recycle(drawn);
        }
        Ok(())
    }

    pub(crate) fn open(&mut self, site: Site, cx: &mut RuleContext) -> Result<(), Refusal> {
        let source = Source::Chest(site.id);
        let left = self.left_in(site.key).iter();
        let rooms = left.map(|reward| cx.check_some_room(reward, source));
        rooms.reduce(Result::or).unwrap_or(Ok(()))?;
        self.fill(site, cx)?;
        let (mut rewards, trace) = match self.0.insert(site.key, Chest::Opened) {
            Some(Chest::Filled { rewards, trace }) => {
                cx.report(Outcome::ChestOpened {
                    rewards: rewards.clone(),
                });
                (rewards, trace)
            }
            Some(Chest::PartlyEmptied { rewards, trace }) => (rewards, trace),
            Some(Chest::Opened) | None => return Err(Refusal::AlreadyPaid),
        };
        rewards.retain_mut(|reward| {
            let Some(rest) = cx.grant_what_fits(reward.clone(), source, &trace) else {
                return false;
            };
            cx.report_overflow(rest.clone(), source, Whereabouts::Chest);
            *reward = rest;
            true
        });
        if !rewards.is_empty() {
            self.0
                .insert(site.key, Chest::PartlyEmptied { rewards, trace });
        }
        Ok(())
    }
}
