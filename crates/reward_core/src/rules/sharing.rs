//! How a party shares a kill.
//!
//! The kill is rolled once, for the party's first member, and its drops are pooled. What falls to
//! each member is then *due* to it, and the run keeps that until the member claims it. So a request
//! never needs more than one looter, and a member who has gone loses nothing.

pub(crate) mod bidding;
mod turns;

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use serde::{Deserialize, Serialize};

pub use self::bidding::{Bid, Bidding};
use self::{bidding::Auctions, turns::Turns};
use super::{
    kill::{self, Delivery, section::Kills},
    outcome::{Outcome, Traced},
    pickup::Access,
    rule_context::RuleContext,
};
use crate::{
    holdings::receipts::Lots,
    words::{id::Id, reward::Reward, source::Source},
};

/// What a party gets of a kill, and who may collect a pickup.
///
/// The last three roll the kill once, with the luck and the pity of the party's first member. They
/// split its currencies and experience evenly, and an odd coin goes to whoever has waited longest
/// for one. They differ in who gets each of the other drops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum LootSharing {
    /// Each member has a whole roll of its own, and anyone may collect any pickup.
    #[default]
    Open,
    /// Each member has a whole roll of its own, and its pickups are for it alone.
    Personal,
    /// The drops fall to the ground, for whoever collects them first.
    FirstCome,
    /// Each drop is for the member who has waited longest for one.
    RoundRobin,
    /// The drops fall to the ground, and the members [bid](Bid) for each within this time.
    NeedBeforeGreed(Duration),
}

impl LootSharing {
    /// Whether a party's kill is rolled once, and not once for each member.
    pub fn pools_kills(self) -> bool {
        !matches!(self, Self::Open | Self::Personal)
    }

    /// Whether what falls for a looter is for it alone, unless it drops that on purpose.
    #[inline]
    pub(crate) fn reserves_pickups(self) -> bool {
        !matches!(self, Self::Open | Self::FirstCome)
    }
}

/// One drop of a party's kill, or a member's part of one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Share {
    pub(crate) reward: Reward,
    pub(crate) source: Source,
    pub(crate) position: [f32; 3],
    /// Whether the gain stat of whoever gets it applies.
    pub(crate) takes_gain: bool,
    #[serde(skip)]
    pub(crate) trace: Traced,
}

/// What waits for a looter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum Due {
    /// Its part in a kill, which counts as its own.
    Kill { level: u32, kind: Option<Id> },
    /// Delivered as a kill's drop is: on the ground, if the settings say so.
    Share(Share),
    /// Won by a bid, and granted at once.
    Prize(Share),
}

/// A run's state of sharing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SharedLoot {
    dues: BTreeMap<Id, Vec<Due>>,
    turns: Turns,
    pub(crate) auctions: Auctions,
}

/// The members of a party, each once, and the kill that they share.
pub(crate) struct Party<'a> {
    pub(crate) members: &'a BTreeSet<Id>,
    pub(crate) sharing: LootSharing,
    pub(crate) kill: &'a kill::Kill,
}

impl SharedLoot {
    pub(crate) fn has_dues(&self, looter: Id) -> bool {
        self.dues.contains_key(&looter)
    }

    /// The rewards that wait for a looter.
    pub(crate) fn dues(&self, looter: Id) -> impl Iterator<Item = &Reward> {
        let dues = self.dues.get(&looter).into_iter().flatten();
        dues.filter_map(|due| match due {
            Due::Kill { .. } => None,
            Due::Share(share) | Due::Prize(share) => Some(&share.reward),
        })
    }

    /// The state for the next run. Only a player who is away still has dues by then. It keeps the
    /// rewards, but a kill counts in no later run.
    pub(crate) fn emptied(&self) -> Self {
        let mut dues = self.dues.clone();
        dues.retain(|_, dues| {
            dues.retain(|due| !matches!(due, Due::Kill { .. }));
            !dues.is_empty()
        });
        Self {
            dues,
            ..Self::default()
        }
    }

    fn owe(&mut self, looter: Id, due: Due) {
        self.dues.entry(looter).or_default().push(due);
    }

    /// Shares out the drops that a kill has pooled. The looter of `cx` has the kill counted already.
    pub(crate) fn share_out(&mut self, party: &Party, cx: &mut RuleContext) {
        let killer = cx.looter.id();
        for &member in party.members.iter().filter(|it| **it != killer) {
            let kill::Kill { level, kind, .. } = *party.kill;
            self.owe(member, Due::Kill { level, kind });
            cx.scratch.notices.push(member, Outcome::SharesDue {});
        }
        for share in std::mem::take(&mut cx.scratch.pooled) {
            if matches!(share.reward, Reward::Currency { .. } | Reward::Exp { .. }) {
                self.split(&share, party.members);
                continue;
            }
            match party.sharing {
                LootSharing::RoundRobin => {
                    for member in self.turns.take(None, party.members, 1) {
                        self.owe(member, Due::Share(share.clone()));
                    }
                }
                LootSharing::NeedBeforeGreed(time_limit) => {
                    self.auctions.open(share, party.members, time_limit, cx);
                }
                LootSharing::FirstCome | LootSharing::Open | LootSharing::Personal => {
                    share.drop_with(Access::Open, cx);
                }
            }
        }
    }

    /// Divides an amount so that the parts add up to it.
    fn split(&mut self, whole: &Share, members: &BTreeSet<Id>) {
        let amount = whole.reward.quantity();
        let count = (members.len() as u64).max(1);
        let odd = (amount % count) as usize;
        let gets_odd = self.turns.take(Some(whole.reward.subject()), members, odd);
        for member in members {
            let part = amount / count + u64::from(gets_odd.contains(member));
            if let Some(reward) = whole.reward.part(part) {
                let share = Share {
                    reward,
                    ..whole.clone()
                };
                self.owe(*member, Due::Share(share));
            }
        }
    }

    /// Pays the looter all that is due to it.
    pub(crate) fn claim(&mut self, kills: &Kills, to: &Delivery, cx: &mut RuleContext) {
        cx.reserves_pickups = true;
        for due in self.dues.remove(&cx.looter.id()).unwrap_or_default() {
            match due {
                Due::Kill { level, kind } => kill::record(level, kind, cx),
                Due::Share(share) => {
                    cx.position = share.position;
                    let reward = match share.takes_gain {
                        true => kills.with_gain(&share.reward, cx),
                        false => share.reward,
                    };
                    to.deliver(cx, reward, share.source, &share.trace);
                }
                Due::Prize(prize) => {
                    cx.position = prize.position;
                    cx.grant(prize.reward, prize.source, &prize.trace);
                }
            }
        }
    }
}

impl Share {
    fn drop_with(self, access: Access, cx: &mut RuleContext) -> u64 {
        let lots = Lots::default();
        cx.drop_pickup_with(self.reward, self.source, &self.trace, lots, access)
    }
}
