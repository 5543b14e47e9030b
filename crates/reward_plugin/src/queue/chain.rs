//! The limits on requests that observers make in answer to outcomes.
//!
//! An answer has outcomes of its own, which may be answered in turn. A request's *depth* is the
//! number of requests before it in such a chain. Depth, the number of answers and their work are all
//! limited, so that a loop of observers ends in a refusal.

use bevy::prelude::*;
use reward_core::{Refusal, limit, session::Request};

/// What each request of the game's own adds to [`limit::CHAIN_REQUESTS`] and to
/// [`limit::CHAIN_VISITS`], so that a frame with a great many kills may answer them all.
const ANSWERS_PER_REQUEST: u64 = 32;
const VISITS_PER_REQUEST: u64 = 1_000;

/// What becomes of a request that is made now.
#[derive(PartialEq)]
pub(super) enum Admission {
    Accepted,
    Refused,
    /// It answers a `ChainTooDeep`. Refusing it in turn could be answered again, for ever.
    Dropped,
}

/// The counts of one drain of the queue.
#[derive(Default)]
pub(crate) struct Chain {
    /// The depth of a request that is made now.
    pub(super) depth: u32,
    /// How many requests of the game's own were served.
    requests: u64,
    answers: u64,
    answers_visits: u64,
    is_logged: bool,
}

impl Chain {
    #[inline]
    pub(super) fn admission(&self) -> Admission {
        match self.depth {
            0 => Admission::Accepted,
            depth if depth > limit::CHAIN_DEPTH => Admission::Dropped,
            depth if depth == limit::CHAIN_DEPTH || self.is_used_up() => Admission::Refused,
            _ => Admission::Accepted,
        }
    }

    /// Counts a request as it is made.
    #[inline]
    pub(super) fn count(&mut self) {
        self.answers += u64::from(self.depth > 0);
    }

    /// Counts a request of this depth as it is served.
    #[inline]
    pub(crate) fn count_served(&mut self, depth: u32, visits: u64) {
        match depth {
            0 => self.requests += 1,
            _ => self.answers_visits += visits,
        }
    }

    /// Whether the answers have passed a limit. Those that are still queued are then refused too.
    pub(crate) fn is_used_up(&self) -> bool {
        self.answers > limit::CHAIN_REQUESTS + ANSWERS_PER_REQUEST * self.requests
            || self.answers_visits > limit::CHAIN_VISITS + VISITS_PER_REQUEST * self.requests
    }

    /// Has the requests that are made from now on count as answers to one of this depth.
    #[inline]
    pub(crate) fn answer(&mut self, depth: u32) {
        self.depth = depth + 1;
    }

    /// Logs that a limit was passed, once in a drain: thousands of requests may be refused for it.
    pub(crate) fn log(&mut self, request: impl std::fmt::Display) {
        if !std::mem::replace(&mut self.is_logged, true) {
            warn!(
                "refused `{request}`, and maybe more: {}",
                Refusal::ChainTooDeep
            );
        }
    }
}

/// Whether a request uses up an offer, a ware or a pickup. Observers that work through a backlog of
/// those are no loop, so such a request does not make its chain deeper.
pub(crate) fn uses_up_something(request: &Request) -> bool {
    matches!(
        request,
        Request::PickChoice { .. }
            | Request::SkipOffer { .. }
            | Request::Buy { .. }
            | Request::Collect { .. }
    )
}
