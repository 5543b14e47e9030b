//! Cooldowns and the lives of effects.

use serde::{Deserialize, Serialize};

use crate::abyss::codex::Seconds;

/// The moment on a battle's clock at which something is over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timer(Seconds);

impl Timer {
    /// For an effect, which covers this many whole turns of both sides.
    pub fn lasting(now: Seconds, seconds: Seconds) -> Self {
        Self(now + seconds + 0.5)
    }

    /// For a wait, which is over on the turn that is this far off.
    pub fn due(now: Seconds, seconds: Seconds) -> Self {
        Self(now + seconds)
    }

    pub fn runs(self, now: Seconds) -> bool {
        now < self.0
    }

    pub fn left(self, now: Seconds) -> Seconds {
        (self.0 - now).max(0.0)
    }

    /// Makes an effect last this much from now, unless it would anyway.
    pub fn extend(&mut self, now: Seconds, seconds: Seconds) {
        self.0 = self.0.max(Self::lasting(now, seconds).0);
    }

    /// Whether the wait is over; if so, the next begins. A fraction of a turn carries over, so a
    /// period of 6.5 is kept on average.
    pub fn fire(&mut self, now: Seconds, period: Seconds) -> bool {
        if self.runs(now) {
            return false;
        }
        self.0 = period + if now - self.0 < 1.0 { self.0 } else { now };
        true
    }
}
