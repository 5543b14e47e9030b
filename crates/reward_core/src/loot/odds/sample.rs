//! Odds as observed over many rolls, with confidence intervals: for `Loot::simulate`, and for the
//! estimates that replace exact odds when those pass the budget.

use super::{
    DropOdds, Interval, Intervals,
    affixes::{AffixCounter, DroppedAffix},
    budget::Effort,
    node_analysis::NodeAnalysis,
};
use crate::{
    loot::{context::Context, node::Loot, roll::Roll},
    words::{
        id::Id,
        limit,
        progress::Progress,
        refusal::Refusal,
        reward::Reward,
        stream::{Domain, Stream},
        subject::Subject,
    },
};

/// A normal variable is within this many deviations of its mean 95 times in 100.
pub(super) const Z95: f64 = 1.959_963_984_540_054;

/// How many rolls of a simulation share one stream. It is fixed, so that the number of threads
/// changes no result.
const ROLLS_PER_JOB: u64 = 4096;

/// An estimate makes at least this many rolls, unless they pass `Effort::most_work`.
const FEWEST_ROLLS: u64 = 100;

/// Weighing this many entries takes about as long as visiting one node.
const ENTRIES_PER_VISIT: u64 = 8;

const SIMULATE: Domain = Domain::new("simulate");
const ESTIMATE: Domain = Domain::new("estimate");

/// What many rolls of a table gave.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// How many rolls were made: fewer than asked for, if the work was cancelled.
    pub rolls: u64,
    /// The observed odds of all that dropped, sorted by kind and id.
    pub drops: Vec<DropOdds>,
    /// The observed odds of the affixes on the gear that dropped, sorted by id.
    pub affixes: Vec<DroppedAffix>,
}

impl Sample {
    /// The observed odds of a subject, which are 0 if it never dropped.
    pub fn of(&self, subject: impl Into<Subject>) -> DropOdds {
        let subject = subject.into();
        match self.drops.binary_search_by_key(&subject, |row| row.subject) {
            Ok(at) => self.drops[at],
            Err(_) => Sums::default().odds(subject, self.rolls),
        }
    }
}

impl Loot {
    /// Rolls a table `rolls` times, each from the context's counters, and counts what drops.
    ///
    /// With the `parallel` feature it uses rayon's threads, whose number changes no result.
    ///
    /// # Errors
    ///
    /// As for [`roll`](Self::roll).
    pub fn simulate(
        &self,
        table: impl Into<Id>,
        context: &Context,
        seed: u64,
        rolls: u64,
        progress: &Progress,
    ) -> Result<Sample, Refusal> {
        let table = self.table(self.find(table.into())?).name;
        let job = |job: u64| {
            let mut counter = Counter::new(self.analysis());
            let mut roll = Roll::new();
            let mut stream = Stream::keyed(seed, SIMULATE, job.into(), None, 0);
            for _ in 0..ROLLS_PER_JOB.min(rolls - job * ROLLS_PER_JOB) {
                if progress.is_cancelled() {
                    break;
                }
                self.roll(table, context, &mut stream, &mut roll)?;
                counter.count(roll.drops());
            }
            progress.advance(counter.rolls);
            Ok::<_, Refusal>(counter)
        };
        let mut all = Counter::new(self.analysis());
        progress.start(rolls);
        progress.spread(rolls.div_ceil(ROLLS_PER_JOB), job, |part| all.merge(&part))?;
        Ok(all.finish())
    }
}

/// Rolls a table from a fixed seed as often as `effort` allows, and calls `each` with the drops of
/// every roll. Returns the number of rolls.
pub(super) fn roll_for_estimate(
    loot: &Loot,
    table: Id,
    context: &Context,
    effort: Effort,
    mut each: impl FnMut(&[Reward]),
) -> Result<u64, Refusal> {
    repeat_for_estimate(loot, table, effort, |stream, roll| {
        loot.roll(table, context, stream, roll)?;
        each(roll.drops());
        Ok(())
    })
}

/// As [`roll_for_estimate`], where `once` makes each roll.
pub(super) fn repeat_for_estimate(
    loot: &Loot,
    table: Id,
    effort: Effort,
    mut once: impl FnMut(&mut Stream, &mut Roll) -> Result<(), Refusal>,
) -> Result<u64, Refusal> {
    let mut stream = Stream::keyed(0, ESTIMATE, 0.into(), None, 0);
    let root = loot.table(loot.find(table)?).root;
    let weight = 1 + u64::from(loot.analysis().footprint(root).widest) / ENTRIES_PER_VISIT;
    let mut roll = Roll::new();
    let mut rolls = 0;
    let mut visits = 0;
    let mut work = 0;
    // Two rolls are the fewest that give an interval.
    while rolls < 2
        || (rolls < FEWEST_ROLLS && work < effort.most_work)
        || (rolls < effort.rolls && visits < effort.visits && work < 3 * effort.most_work)
    {
        once(&mut stream, &mut roll)?;
        rolls += 1;
        work += roll.work();
        visits += (limit::ROLL_VISITS - roll.visits_left.unsigned_abs()) * weight;
    }
    Ok(rolls)
}

/// The running sums for one subject.
#[derive(Clone, Copy, Default)]
pub(super) struct Sums {
    /// How many rolls gave the subject.
    pub(super) hits: u64,
    /// The sum of each roll's total amount.
    pub(super) sum: f64,
    /// The sum of the squares of those totals, for the variance.
    pub(super) squares: f64,
    /// The total in the roll being counted; `None` until that roll gives the subject.
    pub(super) current: Option<f64>,
}

impl Sums {
    pub(super) fn merge(&mut self, other: &Self) {
        self.hits += other.hits;
        self.sum += other.sum;
        self.squares += other.squares;
    }

    pub(super) fn odds(self, subject: Subject, rolls: u64) -> DropOdds {
        let n = rolls.max(1) as f64;
        let chance = self.hits as f64 / n;
        let mean = self.sum / n;
        // The Wilson score interval, which is accurate even for chances near 0 and 1.
        let z2_over_n = Z95 * Z95 / n;
        let centre = (chance + z2_over_n / 2.0) / (1.0 + z2_over_n);
        let half_width = (z2_over_n * chance * (1.0 - chance) + z2_over_n * z2_over_n / 4.0).sqrt()
            / (1.0 + z2_over_n);
        let chances = Interval {
            low: (centre - half_width).clamp(0.0, chance),
            high: (centre + half_width).clamp(chance, 1.0),
        };
        let variance = (self.squares - self.sum * mean).max(0.0) / (n - 1.0).max(1.0);
        let half_width = match self.hits {
            // The subject never dropped, so its amount is unknown: use the bound for an amount of
            // 1.
            0 => chances.high,
            _ => Z95 * (variance / n).sqrt(),
        };
        let lowest = if subject.kind.is_signed() {
            f64::MIN
        } else {
            0.0
        };
        let means = Interval {
            low: (mean - half_width).max(lowest),
            high: mean + half_width,
        };
        DropOdds {
            subject,
            chance,
            mean,
            intervals: Some(Intervals {
                chance: chances,
                mean: means,
            }),
        }
    }
}

/// Adds up the drops of many rolls into a `Sample`.
pub(super) struct Counter<'a> {
    analysis: &'a NodeAnalysis,
    rolls: u64,
    /// By subject index.
    sums: Vec<Sums>,
    /// The indices of the subjects that the roll being counted has given.
    dropped: Vec<usize>,
    affixes: AffixCounter,
}

impl<'a> Counter<'a> {
    pub(super) fn new(analysis: &'a NodeAnalysis) -> Self {
        Self {
            analysis,
            rolls: 0,
            sums: vec![Sums::default(); analysis.subjects.len()],
            dropped: Vec::new(),
            affixes: AffixCounter::default(),
        }
    }

    pub(super) fn count(&mut self, drops: &[Reward]) {
        self.rolls += 1;
        self.affixes.count(drops);
        for drop in drops {
            if let Some(at) = self.analysis.place(drop.subject()) {
                *self.sums[at as usize].current.get_or_insert_with(|| {
                    self.dropped.push(at as usize);
                    0.0
                }) += drop.amount() as f64;
            }
        }
        for at in self.dropped.drain(..) {
            let sums = &mut self.sums[at];
            let total = sums.current.take().unwrap_or_default();
            let total = self.analysis.with_point(at as u32, total);
            sums.hits += 1;
            sums.sum += total;
            sums.squares += total * total;
        }
    }

    fn merge(&mut self, other: &Self) {
        self.rolls += other.rolls;
        self.affixes.merge(&other.affixes);
        for (sums, more) in self.sums.iter_mut().zip(&other.sums) {
            sums.merge(more);
        }
    }

    pub(super) fn finish(self) -> Sample {
        let counted = self.analysis.subjects.iter().zip(self.sums);
        let drops = (counted.filter(|(_, sums)| sums.hits > 0))
            .map(|(subject, sums)| sums.odds(*subject, self.rolls));
        Sample {
            rolls: self.rolls,
            drops: drops.collect(),
            affixes: self.affixes.finish(self.rolls),
        }
    }
}
