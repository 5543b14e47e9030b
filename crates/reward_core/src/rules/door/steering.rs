//! The chance that the next doors draw from the steered store. It rises while the run's share of
//! rooms from that store is below the region's target, and falls while the share is above it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::section::{DoorRules, RegionInfo};
use crate::loot::context::Context;

/// The rooms that a run has counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct Tally {
    /// How many rooms had a reward of the steered store.
    pub steered: u64,
    /// How many rooms were counted in all.
    pub rooms: u64,
}

impl Tally {
    /// `steered` rooms out of `rooms`.
    pub fn new(steered: u64, rooms: u64) -> Self {
        Self { steered, rooms }
    }

    /// The steered share; `None` until a room is counted.
    pub fn share(self) -> Option<f64> {
        (self.rooms > 0).then(|| self.steered as f64 / self.rooms as f64)
    }
}

/// The chance of the steered store: target + pull x (target - share so far).
///
/// `Display` writes the formula with its numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Steering {
    /// The region's target, less `lowered`.
    pub target: f64,
    /// How much was taken off the region's target.
    pub lowered: f64,
    /// How hard the share is pulled toward the target.
    pub pull: f64,
    /// The rooms so far.
    pub tally: Tally,
}

impl Steering {
    /// What the formula comes to, which may lie outside 0 to 1.
    pub fn raw(&self) -> f64 {
        let share = self.tally.share().unwrap_or(self.target);
        self.target + self.pull * (self.target - share)
    }

    /// The chance that is rolled: [`raw`](Self::raw), held within 0 and 1.
    pub fn chance(&self) -> f64 {
        self.raw().clamp(0.0, 1.0)
    }
}

impl fmt::Display for Steering {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let target = self.target;
        let pull = self.pull;
        let Tally { steered, rooms } = self.tally;
        match rooms {
            0 => write!(f, "{target:.3}, the target, as no room is counted"),
            _ => write!(
                f,
                "{target:.3} + {pull} x ({target:.3} - {steered} / {rooms}) = {:.3}",
                self.raw()
            ),
        }
    }
}

impl DoorRules {
    /// The formula in a region after these rooms, for the context's looter.
    pub fn steering(&self, region: &RegionInfo, tally: Tally, context: &Context) -> Steering {
        let (per, most) = &self.lower;
        let lowered = per.sum(context).clamp(0.0, most.min(region.target));
        Steering {
            target: region.target - lowered,
            lowered,
            pull: self.pull,
            tally,
        }
    }
}
