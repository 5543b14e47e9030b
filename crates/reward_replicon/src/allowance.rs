//! A limit on how often something may happen.

use std::time::Duration;

/// So many times in a second, with what was left unused saved up for some seconds.
#[derive(Clone, Copy, Default)]
pub(crate) struct Allowance {
    /// The time by which all uses so far would have been made at an even rate.
    used_until: Duration,
}

impl Allowance {
    /// Counts a use at the time `now`, unless that would pass the limit.
    pub(crate) fn take(&mut self, now: Duration, per_second: u32, saved_seconds: u64) -> bool {
        let until = self.used_until.max(now) + Duration::from_secs(1) / per_second;
        let is_allowed = until <= now + Duration::from_secs(saved_seconds);
        if is_allowed {
            self.used_until = until;
        }
        is_allowed
    }
}
