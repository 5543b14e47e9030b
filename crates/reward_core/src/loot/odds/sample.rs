//! Odds as observed over many rolls.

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
const Z95: f64 = 1.959_963_984_540_054;

/// The rolls that share a stream. It is fixed, so that threads change no result.
const ROLLS_A_JOB: u64 = 4096;

/// An estimate makes this many rolls, however long they are.
const FEWEST_ROLLS: u64 = 100;

/// Weighing so many entries takes about as long as visiting a node.
const ENTRIES_A_VISIT: u64 = 8;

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
    /// With the `parallel` feature it uses rayon's threads. The result is the same for any number.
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
            for _ in 0..ROLLS_A_JOB.min(rolls - job * ROLLS_A_JOB) {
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
        progress.spread(rolls.div_ceil(ROLLS_A_JOB), job, |part| all.merge(&part))?;
        Ok(all.finish())
    }
}

/// Shows `each` the drops of the fixed rolls behind an estimate, and says how many those were.
pub(super) fn roll_for_estimate(
    loot: &Loot,
    table: Id,
    context: &Context,
    effort: Effort,
    mut each: impl FnMut(&[Reward]),
) -> Result<u64, Refusal> {
    let mut stream = Stream::keyed(0, ESTIMATE, 0.into(), None, 0);
    let root = loot.table(loot.find(table)?).root;
    let weight = 1 + loot.analysis().footprint(root).widest as u64 / ENTRIES_A_VISIT;
    let mut roll = Roll::new();
    let mut rolls = 0;
    let mut visits = 0;
    while rolls < FEWEST_ROLLS || (rolls < effort.rolls && visits < effort.visits) {
        loot.roll(table, context, &mut stream, &mut roll)?;
        each(roll.drops());
        rolls += 1;
        visits += (limit::ROLL_VISITS - roll.visits_left.unsigned_abs()) * weight;
    }
    Ok(rolls)
}

#[derive(Clone, Copy, Default)]
struct Sums {
    /// The rolls that gave any.
    hits: u64,
    /// Over each roll's total.
    sum: f64,
    squares: f64,
    /// The total in the roll being counted, once it has given any.
    current: Option<f64>,
}

impl Sums {
    fn odds(self, subject: Subject, rolls: u64) -> DropOdds {
        let n = rolls.max(1) as f64;
        let chance = self.hits as f64 / n;
        let mean = self.sum / n;
        // Wilson's interval, which stays honest at chances near 0 and 1.
        let pull = Z95 * Z95 / n;
        let centre = (chance + pull / 2.0) / (1.0 + pull);
        let reach = (pull * chance * (1.0 - chance) + pull * pull / 4.0).sqrt() / (1.0 + pull);
        let chances = Interval {
            low: (centre - reach).clamp(0.0, chance),
            high: (centre + reach).clamp(chance, 1.0),
        };
        let variance = (self.squares - self.sum * mean).max(0.0) / (n - 1.0).max(1.0);
        let reach = match self.hits {
            // Nothing is known of its amount, so this is the bound for an amount of 1.
            0 => chances.high,
            _ => Z95 * (variance / n).sqrt(),
        };
        let lowest = if subject.kind.is_signed() {
            f64::MIN
        } else {
            0.0
        };
        let means = Interval {
            low: (mean - reach).max(lowest),
            high: mean + reach,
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

/// Adds up rolls.
pub(super) struct Counter<'a> {
    analysis: &'a NodeAnalysis,
    rolls: u64,
    sums: Vec<Sums>,
    /// The subjects of the roll being counted.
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
            sums.hits += 1;
            sums.sum += total;
            sums.squares += total * total;
        }
    }

    fn merge(&mut self, other: &Self) {
        self.rolls += other.rolls;
        self.affixes.merge(&other.affixes);
        for (sums, more) in self.sums.iter_mut().zip(&other.sums) {
            sums.hits += more.hits;
            sums.sum += more.sum;
            sums.squares += more.squares;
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
