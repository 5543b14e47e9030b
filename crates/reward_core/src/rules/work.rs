//! The limit on the work of one whole request.
//!
//! A roll has its own limit, but its drops lead to more rolls: experience to levels, a curio to its
//! `gives`, an empty offer to its fallback. What can wait does so once the request has used its
//! node visits, and what cannot is counted beforehand and refused whole.

use super::{outcome::Outcome, rule_context::RuleContext};
use crate::words::{id::Id, limit::REQUEST_VISITS, refusal::Refusal, reward::Reward};

/// The node visits that a request spends on levels and offers that an earlier one left waiting. With
/// the full limit, each of a frame's kills could take as long as that earlier request did.
const CATCH_UP_VISITS: u64 = 1_000;

/// No roll at all is begun past this. Only variables can bring a request here, since all else is
/// counted before it starts.
const LAST_VISIT: u64 = 2 * REQUEST_VISITS;

/// How much work the request being served has done.
#[derive(Debug, Default)]
pub(crate) struct Work {
    visits: u64,
    /// If the request only catches up: the visits at which it stops.
    catch_up_until: Option<u64>,
    /// Whether the request has reported that it passed the limit.
    is_reported: bool,
}

impl Work {
    pub(crate) fn visits(&self) -> u64 {
        self.visits
    }

    #[inline]
    pub(crate) fn add(&mut self, visits: u64) {
        self.visits += visits;
    }

    /// Allows only a little more work for levels and offers.
    pub(crate) fn only_catch_up(&mut self) {
        self.catch_up_until = Some(self.visits + CATCH_UP_VISITS);
    }

    #[inline]
    pub(crate) fn allow_roll(&self) -> Result<(), Refusal> {
        match self.visits < LAST_VISIT {
            true => Ok(()),
            false => Err(Refusal::RequestTooLong),
        }
    }
}

impl RuleContext<'_> {
    /// Whether the request may start one more milestone or quest. The first no is reported.
    pub(crate) fn has_time(&mut self) -> bool {
        let work = &mut self.scratch.work;
        let has_time = work.visits < REQUEST_VISITS;
        if !has_time && !std::mem::replace(&mut work.is_reported, true) {
            let reason = Refusal::RequestTooLong;
            self.report(Outcome::Refused { reason });
        }
        has_time
    }

    /// As `has_time`, for a level or an offer, of which a great many may be waiting.
    pub(crate) fn has_time_for_backlog(&mut self) -> bool {
        let work = &self.scratch.work;
        work.catch_up_until.is_none_or(|until| work.visits < until) && self.has_time()
    }

    /// Refuses to roll these tables, each so many times, if that could pass the limit.
    pub(crate) fn check_rolls(
        &self,
        rolls: impl IntoIterator<Item = (Id, u64)>,
    ) -> Result<(), Refusal> {
        let mut visits = 0_u64;
        for (table, times) in rolls {
            let each = self.loot.most_visits[self.loot.find(table)?.0 as usize];
            visits = visits.saturating_add(each.saturating_mul(times));
        }
        match visits <= REQUEST_VISITS {
            true => Ok(()),
            false => Err(Refusal::RequestTooLong),
        }
    }

    /// Refuses rewards whose curios would roll their `gives` too often for one request.
    #[inline]
    pub(crate) fn check_follow_ups(&self, rewards: &[Reward]) -> Result<(), Refusal> {
        self.check_rolls(rewards.iter().filter_map(|reward| match *reward {
            Reward::Curio { id, ranks } => {
                let gives = self.catalog.curios.get(id)?.gives?;
                Some((gives, ranks.min(self.catalog.max_rank(id))))
            }
            _ => None,
        }))
    }
}
