//! Estimates waits by rolling from a fixed seed, where the states are too many to follow.

use std::sync::Arc;

use super::{Curve, Wait};
use crate::{
    loot::{
        context::Context,
        node::Loot,
        odds::{Interval, Unanswered, sample::Z95},
        roll::Roll,
    },
    words::{
        id::Id,
        progress::Progress,
        reward::Reward,
        stream::{Domain, Stream},
    },
};

const TRIALS: Domain = Domain::new("trials");

/// Rolls a table in a row, again and again from the context's counters, and counts the work.
pub(in crate::loot::odds) struct RepeatedRolls<'a> {
    loot: &'a Loot,
    table: Id,
    context: &'a Context<'a>,
    progress: &'a Progress,
    stream: Stream,
    roll: Roll,
    /// The sum of `Roll::work` over all trials.
    pub(in crate::loot::odds) work: u64,
    /// Whether a roll that is refused only ends its trial of a wait, and not the whole estimate.
    pub(in crate::loot::odds) gives_up_at_refusal: bool,
}

impl<'a> RepeatedRolls<'a> {
    pub(in crate::loot::odds) fn new(
        loot: &'a Loot,
        table: Id,
        context: &'a Context<'a>,
        progress: &'a Progress,
    ) -> Self {
        Self {
            stream: Stream::keyed(0, TRIALS, 0.into(), None, 0),
            roll: Roll::new(),
            work: 0,
            gives_up_at_refusal: false,
            loot,
            table,
            context,
            progress,
        }
    }

    /// Goes back to the context's counters.
    pub(in crate::loot::odds) fn restart(&mut self) {
        self.roll.changes.clear();
    }

    /// The drops of the next roll.
    pub(in crate::loot::odds) fn roll(&mut self) -> Result<&[Reward], Unanswered> {
        if self.progress.is_cancelled() {
            return Err(Unanswered::Cancelled);
        }
        (self.loot).roll_continuing(self.table, self.context, &mut self.stream, &mut self.roll)?;
        self.work += self.roll.work() + self.roll.changes.len() as u64 / 8;
        Ok(self.roll.drops())
    }

    /// Whether another trial is worth making. Past a few thousand, only cheap ones are.
    pub(in crate::loot::odds) fn wants_more(&self, trials: u64, work: u64) -> bool {
        match trials {
            ..2_000 => self.work < work,
            2_000..100_000 => self.work < work / 10,
            _ => false,
        }
    }

    /// Estimates the waits for several `goals` at once, in about this much `work`. A trial gives up
    /// once it has taken so much that `fewest_trials` would not fit.
    ///
    /// `observe` gets the drops of each roll, and whether it begins a trial. It adds the number of
    /// each goal that they meet to its list.
    pub(in crate::loot::odds) fn estimate_waits(
        mut self,
        goals: usize,
        work: u64,
        fewest_trials: u64,
        mut observe: impl FnMut(bool, &[Reward], &mut Vec<usize>),
    ) -> Result<Vec<Wait>, Unanswered> {
        let mut waits = vec![Vec::new(); goals];
        // For each goal: the last trial that met it.
        let mut met_in = vec![0; goals];
        let mut met = Vec::new();
        let mut horizon = u64::MAX;
        let mut trials = 0;
        let gives_up = self.gives_up_at_refusal;
        while trials < 2 || self.wants_more(trials, work) {
            trials += 1;
            self.restart();
            let work_limit = self.work + work / fewest_trials;
            let mut open = goals;
            let mut rolls = 0;
            while open > 0 && rolls < horizon {
                rolls += 1;
                match self.roll() {
                    Err(Unanswered::Refused(_)) if gives_up && rolls > 1 => horizon = rolls - 1,
                    drops => observe(rolls == 1, drops?, &mut met),
                }
                for goal in met.drain(..) {
                    if std::mem::replace(&mut met_in[goal], trials) != trials {
                        waits[goal].push(rolls);
                        open -= 1;
                    }
                }
                // The first trial that runs too long sets where all later ones give up.
                if open > 0 && horizon == u64::MAX && self.work > work_limit {
                    horizon = rolls;
                }
            }
        }
        let wait = |waits| Trials::new(waits, trials, horizon).wait();
        Ok(waits.into_iter().map(wait).collect())
    }
}

pub(super) struct Trials {
    /// The rolls that each trial took, in rising order, for those that met the goal.
    waits: Vec<u64>,
    count: u64,
    horizon: u64,
}

impl Trials {
    fn new(mut waits: Vec<u64>, count: u64, horizon: u64) -> Self {
        // The trials before the horizon was set went further than the rest, and would skew the curve.
        waits.retain(|wait| *wait <= horizon);
        waits.sort_unstable();
        Self {
            waits,
            count,
            horizon,
        }
    }

    fn wait(self) -> Wait {
        Wait {
            mean: self.mean(),
            most: None,
            eventually: self.met_within(u64::MAX),
            curve: Curve::Observed(Arc::new(self)),
        }
    }

    pub(super) fn horizon(&self) -> Option<u64> {
        ((self.waits.len() as u64) < self.count).then_some(self.horizon)
    }

    pub(super) fn met_within(&self, rolls: u64) -> f64 {
        self.waits.partition_point(|wait| *wait <= rolls) as f64 / self.count as f64
    }

    fn mean(&self) -> Option<f64> {
        let sum = self.waits.iter().sum::<u64>() as f64;
        self.horizon().is_none().then(|| sum / self.count as f64)
    }

    pub(super) fn mean_interval(&self) -> Option<Interval> {
        let mean = self.mean()?;
        let count = self.count as f64;
        let deviations = self.waits.iter().map(|wait| *wait as f64 - mean);
        let variance = deviations.map(|it| it * it).sum::<f64>() / (count - 1.0);
        let half_width = Z95 * (variance / count).sqrt();
        Some(Interval {
            low: (mean - half_width).max(1.0),
            high: mean + half_width,
        })
    }

    /// The waits whose ranks lie either side of that of `confidence`, by a binomial's deviation.
    pub(super) fn rolls_interval(&self, confidence: f64) -> [Option<u64>; 2] {
        let rank = confidence * self.count as f64;
        let half_width = Z95 * (rank * (1.0 - confidence)).max(0.0).sqrt();
        let at = |rank: f64| self.waits.get(rank as usize).copied();
        let low = at(rank - half_width - 1.0).or(self.horizon());
        [low, at((rank + half_width).ceil())]
    }
}
