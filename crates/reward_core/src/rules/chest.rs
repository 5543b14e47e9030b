//! Chests: a table that pays once.
//!
//! A chest's contents are rolled when it is filled, or else when it is opened, and granted when it
//! is opened.

use std::collections::{BTreeMap, btree_map::Entry};

use serde::{Deserialize, Serialize};

use super::{
    outcome::{Outcome, Traced},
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
}

/// The chests of a run that were filled or opened.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Chests(#[serde(with = "as_pairs")] BTreeMap<RollKey, Chest>);

impl Chests {
    pub(crate) fn is_opened(&self, key: RollKey) -> bool {
        self.0.get(&key) == Some(&Chest::Opened)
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
        self.fill(site, cx)?;
        let Some(Chest::Filled { rewards, trace }) = self.0.insert(site.key, Chest::Opened) else {
            return Err(Refusal::AlreadyPaid);
        };
        cx.report(Outcome::ChestOpened {
            rewards: rewards.clone(),
        });
        cx.grant_all(&rewards, Source::Chest(site.id), &trace);
        Ok(())
    }
}
