//! Need before greed: the members of a party bid for a pickup, and one of the highest wins it.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use serde::{Deserialize, Serialize};

use super::{Due, Share, SharedLoot};
use crate::{
    rules::{
        notice::Notices,
        outcome::Outcome,
        pickup::{Access, Pickups},
        rule_context::RuleContext,
    },
    words::{
        id::Id,
        key::as_pairs,
        refusal::Refusal,
        shared,
        stream::{Domain, Stream},
    },
};

const BIDDING: Domain = Domain::new("bidding");

/// How much a looter wants a drop. It goes, by even chances, to one of those who want it most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Bid {
    /// Not at all. If all pass, anyone may collect it.
    Pass,
    /// If nobody needs it. This is also the bid of one who leaves, or does not answer in time.
    Greed,
    /// Before all greed.
    Need,
}

/// The bids for a pickup, which cannot be collected until they close.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bidding {
    /// How many biddings the run opened before it, which seeds its draw.
    number: u64,
    time_limit: Duration,
    /// Shared with the copies that outcomes and entities hold.
    #[serde(with = "shared")]
    bids: Arc<BTreeMap<Id, Option<Bid>>>,
}

impl Bidding {
    /// How long it stays open at most.
    pub fn time_limit(&self) -> Duration {
        self.time_limit
    }

    /// Each looter that may bid, with its bid so far.
    pub fn bids(&self) -> impl Iterator<Item = (Id, Option<Bid>)> {
        self.bids.iter().map(|(looter, bid)| (*looter, *bid))
    }

    /// Whether this looter may bid, and has not yet.
    pub fn awaits(&self, looter: impl Into<Id>) -> bool {
        self.bids.get(&looter.into()) == Some(&None)
    }

    pub(crate) fn includes(&self, looter: Id) -> bool {
        self.bids.contains_key(&looter)
    }

    fn winner(&self, seed: u64) -> Option<Id> {
        let bids = || (self.bids()).map(|(looter, bid)| (looter, bid.unwrap_or(Bid::Greed)));
        let highest = bids().map(|(_, bid)| bid).max()?;
        let best: Vec<_> = bids().filter(|(_, bid)| *bid == highest).collect();
        let mut stream = Stream::keyed(seed, BIDDING, self.number.into(), None, 0);
        let (winner, _) = *best.get(stream.below(best.len() as u64) as usize)?;
        (highest != Bid::Pass).then_some(winner)
    }
}

/// What the run keeps of its biddings, beside the pickups that hold the bids.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Auctions {
    opened: u64,
    /// The pickups that wait for each looter's bid, so that its leaving need not search the ground.
    #[serde(with = "as_pairs")]
    awaited: BTreeMap<Id, BTreeSet<u64>>,
}

impl Auctions {
    pub(crate) fn awaits(&self, looter: Id) -> bool {
        self.awaited.contains_key(&looter)
    }

    pub(super) fn open(
        &mut self,
        share: Share,
        members: &BTreeSet<Id>,
        time_limit: Duration,
        cx: &mut RuleContext,
    ) {
        let bidding = Bidding {
            number: self.opened,
            time_limit,
            bids: Arc::new(members.iter().map(|member| (*member, None)).collect()),
        };
        self.opened = self.opened.wrapping_add(1);
        let reward = share.reward.clone();
        let number = share.drop_with(Access::Bidding(Box::new(bidding)), cx);
        for &member in members {
            self.awaited.entry(member).or_default().insert(number);
            let reward = reward.clone();
            (cx.scratch.notices).push(member, Outcome::BiddingOpened { number, reward });
        }
    }

    fn stop_waiting(&mut self, looter: Id, number: u64) {
        if let Some(numbers) = self.awaited.get_mut(&looter) {
            numbers.remove(&number);
            if numbers.is_empty() {
                self.awaited.remove(&looter);
            }
        }
    }

    /// Stops waiting for the bids on a pickup that is gone.
    pub(crate) fn forget(&mut self, number: u64, bidding: &Bidding) {
        (bidding.bids.keys()).for_each(|looter| self.stop_waiting(*looter, number));
    }
}

/// Takes bids and closes biddings. It needs no looter, since a prize is only made due.
pub(crate) struct Auctioneer<'a> {
    pub(crate) state: &'a mut SharedLoot,
    pub(crate) ground: &'a mut Pickups,
    pub(crate) notices: &'a mut Notices,
    pub(crate) seed: u64,
}

impl Auctioneer<'_> {
    /// Records a bid, in place of any earlier one. The last that is awaited closes the bidding.
    pub(crate) fn bid(&mut self, bidder: Id, number: u64, bid: Bid) -> Result<(), Refusal> {
        let access = self.ground.lying.get_mut(&number).map(|it| &mut it.access);
        let Some(Access::Bidding(bidding)) = access else {
            return Err(Refusal::BiddingClosed);
        };
        match bidding.bids.get(&bidder) {
            None => return Err(Refusal::NotYours),
            Some(earlier) if *earlier == Some(bid) => return Err(Refusal::NoEffect),
            Some(_) => {}
        }
        Arc::make_mut(&mut bidding.bids).insert(bidder, Some(bid));
        self.state.auctions.stop_waiting(bidder, number);
        for &member in bidding.bids.keys() {
            let placed = Outcome::BidPlaced {
                number,
                bidder,
                bid,
            };
            self.notices.push(member, placed);
        }
        if bidding.bids.values().all(Option::is_some) {
            self.close(number);
        }
        Ok(())
    }

    /// Bids greed for a looter wherever its bid is awaited.
    pub(crate) fn bid_for_absent(&mut self, looter: Id) {
        let awaited = self.state.auctions.awaited.remove(&looter);
        for number in awaited.unwrap_or_default() {
            // Only a damaged save awaits a bid that cannot be made.
            _ = self.bid(looter, number, Bid::Greed);
        }
    }

    /// Decides who wins a pickup, if its bidding is still open.
    pub(crate) fn close(&mut self, number: u64) {
        let Some(pickup) = self.ground.lying.get_mut(&number) else {
            return;
        };
        let Some(bidding) = pickup.bidding().cloned() else {
            return;
        };
        pickup.access = Access::Open;
        self.state.auctions.forget(number, &bidding);
        let winner = bidding.winner(self.seed);
        for &member in bidding.bids.keys() {
            let closed = Outcome::BiddingClosed {
                number,
                reward: pickup.reward.clone(),
                winner,
            };
            self.notices.push(member, closed);
        }
        if let Some(winner) = winner
            && let Some(pickup) = self.ground.lying.remove(&number)
        {
            let prize = Share {
                reward: pickup.reward,
                source: pickup.source,
                position: pickup.position,
                takes_gain: false,
                trace: pickup.trace,
            };
            self.state.owe(winner, Due::Prize(prize));
            self.notices.push(winner, Outcome::SharesDue {});
        }
    }
}
