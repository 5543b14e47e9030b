//! How many rolls it takes to meet a goal.
//!
//! A `graph` holds the states on the way. A small one is solved by `doubling` and a large one by
//! `stepping`. If neither fits the budget, `trials` estimates the wait by rolling.

mod doubling;
pub(super) mod graph;
mod stepping;
pub(super) mod trials;

use std::{fmt, sync::Arc};

use self::{doubling::Powers, stepping::Steps, trials::Trials};
use super::Interval;
use crate::words::rounding::CERTAIN;

/// How many rolls in a row it takes to meet a [`Goal`](super::Goal), with pity, limits and counters
/// carried from each to the next.
///
/// ```
/// use reward_core::{Progress, Subject, Tables, loot::{Context, odds::Goal}};
///
/// let tables = Tables::from_ron(r#"(version: 1, loot: {
///     "box": Pity(id: "p", rule: Hard(chance: 0.5, at: 3), hit: Item("crown")),
/// })"#)?;
/// let goal = Goal::any([Subject::item("crown")]);
/// let wait = tables.loot().until("box", &goal, &Context::new(), &Progress::new())?;
/// assert_eq!(wait.mean(), Some(1.75));
/// assert_eq!(wait.chance_within(2), 0.75);
/// assert_eq!(wait.rolls_for(0.9), Some(3));
/// assert_eq!(wait.most(), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Wait {
    curve: Curve,
    mean: Option<f64>,
    most: Option<u64>,
    eventually: f64,
}

/// The chance of having met the goal, by the number of rolls.
#[derive(Clone)]
enum Curve {
    /// Each roll meets it with this chance. An estimated chance has its interval.
    Geometric(f64, Option<Interval>),
    Mixture(Arc<[GeometricPart]>),
    Stepped(Arc<Steps>),
    Doubled(Arc<Powers>),
    Observed(Arc<Trials>),
}

/// One geometric wait in a sum of them, which counts `times` times and may count against the rest.
#[derive(Clone, Copy)]
pub(super) struct GeometricPart {
    pub(super) times: f64,
    pub(super) chance: f64,
}

impl Wait {
    /// The wait for what each roll gives with the same chance.
    pub(super) fn geometric(chance: f64, interval: Option<Interval>) -> Self {
        Self {
            curve: Curve::Geometric(chance, interval),
            mean: (chance > 0.0).then(|| 1.0 / chance),
            most: (chance >= 1.0 && interval.is_none()).then_some(1),
            eventually: f64::from(chance > 0.0),
        }
    }

    pub(super) fn never() -> Self {
        Self::geometric(0.0, None)
    }

    /// A sum of geometric waits, all with chances above 0.
    pub(super) fn mixture(terms: Vec<GeometricPart>) -> Self {
        Self {
            mean: Some(terms.iter().map(|term| term.times / term.chance).sum()),
            most: terms.iter().all(|term| term.chance > CERTAIN).then_some(1),
            eventually: 1.0,
            curve: Curve::Mixture(terms.into()),
        }
    }

    /// The mean number of rolls; `None` if the goal may never be met.
    pub fn mean(&self) -> Option<f64> {
        self.mean
    }

    /// The number of rolls that is sure to be enough, if there is one. An estimate has none.
    pub fn most(&self) -> Option<u64> {
        self.most
    }

    /// The chance of ever meeting the goal: 0 for never, and below 1 where a limit can run out
    /// first. An estimate counts up to its [`horizon`](Self::horizon).
    pub fn eventually(&self) -> f64 {
        self.eventually
    }

    /// The chance of meeting the goal within this many rolls.
    pub fn chance_within(&self, rolls: u64) -> f64 {
        if self.most.is_some_and(|most| rolls >= most) {
            return 1.0;
        }
        let chance = match &self.curve {
            Curve::Geometric(chance, _) => in_any_of(rolls, *chance),
            Curve::Mixture(terms) => {
                let parts = terms
                    .iter()
                    .map(|it| it.times * in_any_of(rolls, it.chance));
                parts.sum()
            }
            Curve::Stepped(steps) => steps.met_within(rolls),
            Curve::Doubled(powers) => powers.met_within(rolls),
            Curve::Observed(trials) => trials.met_within(rolls),
        };
        chance.clamp(0.0, 1.0)
    }

    /// The fewest rolls that meet the goal with this `confidence`, such as 0.9; `None` if no number
    /// does.
    pub fn rolls_for(&self, confidence: f64) -> Option<u64> {
        if let Curve::Geometric(chance, _) = self.curve {
            return geometric_rolls(chance, confidence);
        }
        if confidence >= 1.0 {
            return self.most;
        }
        // Five draws from a bag of ten do reach a half, though their sum may fall a hair short.
        let is_enough = |rolls| self.chance_within(rolls) >= confidence * (1.0 - 1e-13);
        let mut powers_of_two = (0..u64::BITS).map(|power| 1 << power);
        let mut enough = powers_of_two.find(|rolls| is_enough(*rolls))?;
        let mut too_few = enough / 2;
        while enough - too_few > 1 {
            match too_few.midpoint(enough) {
                middle if is_enough(middle) => enough = middle,
                middle => too_few = middle,
            }
        }
        Some(enough)
    }

    /// Whether the figures are computed, rather than observed over rolls.
    pub fn is_exact(&self) -> bool {
        !matches!(
            self.curve,
            Curve::Observed(_) | Curve::Geometric(_, Some(_))
        )
    }

    /// For an estimate that has a mean: its 95% interval.
    pub fn mean_interval(&self) -> Option<Interval> {
        match &self.curve {
            Curve::Geometric(_, Some(chance)) if chance.low > 0.0 => Some(Interval {
                low: 1.0 / chance.high,
                high: 1.0 / chance.low,
            }),
            Curve::Observed(trials) => trials.mean_interval(),
            Curve::Geometric(..) | Curve::Mixture(_) | Curve::Stepped(_) | Curve::Doubled(_) => {
                None
            }
        }
    }

    /// For an estimate: the 95% interval of [`rolls_for`](Self::rolls_for). An end that lies past
    /// what was observed is infinite.
    pub fn rolls_interval(&self, confidence: f64) -> Option<Interval> {
        let ends = match &self.curve {
            Curve::Geometric(_, Some(chance)) => {
                [chance.high, chance.low].map(|chance| geometric_rolls(chance, confidence))
            }
            Curve::Observed(trials) => trials.rolls_interval(confidence),
            Curve::Geometric(..) | Curve::Mixture(_) | Curve::Stepped(_) | Curve::Doubled(_) => {
                return None;
            }
        };
        let [low, high] = ends.map(|end| end.map_or(f64::INFINITY, |rolls| rolls as f64));
        Some(Interval { low, high })
    }

    /// For an estimate whose trials did not all meet the goal: the rolls after which they gave up.
    /// It knows nothing of later rolls.
    pub fn horizon(&self) -> Option<u64> {
        match &self.curve {
            Curve::Observed(trials) => trials.horizon(),
            Curve::Geometric(..) | Curve::Mixture(_) | Curve::Stepped(_) | Curve::Doubled(_) => {
                None
            }
        }
    }
}

impl fmt::Debug for Wait {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Wait")
            .field("mean", &self.mean)
            .field("most", &self.most)
            .field("eventually", &self.eventually)
            .field("exact", &self.is_exact())
            .finish_non_exhaustive()
    }
}

/// The chance of at least one success in `tries` independent tries.
pub(super) fn in_any_of(tries: u64, chance: f64) -> f64 {
    match tries {
        0 => 0.0,
        1 => chance,
        _ => -libm::expm1(tries as f64 * libm::log1p(-chance.min(1.0))),
    }
}

/// How many independent tries at `chance` give a success with this `confidence`.
pub(super) fn geometric_rolls(chance: f64, confidence: f64) -> Option<u64> {
    if chance >= 1.0 {
        return Some(1);
    }
    let rolls = libm::log1p(-confidence) / libm::log1p(-chance);
    // Two rolls at 0.9 do reach 0.99, though the logarithms may say 2.0000000000000004.
    let rolls = (rolls * (1.0 - 1e-12)).ceil();
    (rolls < u64::MAX as f64).then_some((rolls as u64).max(1))
}
