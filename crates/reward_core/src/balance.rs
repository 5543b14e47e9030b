//! The balance simulator: a scenario played many times through the real rules.
//!
//! Each run has its own seed. At every checkpoint the looter's level, currencies and stats are
//! counted into histograms, from which the percentiles and means are read.

mod player;
mod policy;
pub(crate) mod scenario;

use std::{collections::BTreeMap, fmt};

use self::player::Player;
pub use self::scenario::Scenario;
use crate::{
    holdings::{catalog::Catalog, holder::Holdings},
    words::{
        decimal::Decimal,
        diagnostic::Diagnostics,
        id::Id,
        progress::Progress,
        stream::{Domain, Stream},
        vars::Vars,
    },
};

const RUN: Domain = Domain::new("balance");

/// The runs that one thread plays at a time.
const RUNS_PER_JOB: u64 = 32;

/// What many runs of a [`Scenario`] came to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Balance {
    /// How many runs were played: fewer than asked for, if the work was cancelled.
    pub runs: u64,
    /// The scenario's checkpoints, in order.
    pub checkpoints: Vec<Checkpoint>,
}

/// How the looter stood at one point of the scenario.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Checkpoint {
    /// Its name, with a number added if the scenario reaches that name several times.
    pub name: Id,
    /// A spread for each metric that was other than 0 at any checkpoint of any run, sorted by
    /// metric. Every checkpoint lists the same metrics.
    pub spreads: Vec<Spread>,
}

/// A number that describes a looter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Its level.
    Level,
    /// How much of a currency it holds.
    Currency(Id),
    /// How much of a currency it has gained, whether spent or not.
    Earned(Id),
    /// A stat's effective value.
    Stat(Id),
    /// How many it holds of an item that the scenario lists.
    Item(Id),
}

/// One metric over all runs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spread {
    /// What is measured.
    pub metric: Metric,
    /// The 5th percentile: the lowest value that at least 5% of runs are at or below.
    pub p5: i64,
    /// The median.
    pub p50: i64,
    /// The 95th percentile.
    pub p95: i64,
    /// The mean.
    pub mean: f64,
    /// How many of the digits of each percentile are decimals. Only a stat has any.
    pub decimals: u8,
}

impl Spread {
    /// `p5`, `p50` and `p95`, with their points in place.
    pub fn percentiles(&self) -> [Decimal; 3] {
        [self.p5, self.p50, self.p95].map(|units| Decimal::new(units, self.decimals))
    }
}

impl Checkpoint {
    /// The spread of one metric; `None` if it was always 0.
    pub fn of(&self, metric: Metric) -> Option<&Spread> {
        self.spreads.iter().find(|spread| spread.metric == metric)
    }
}

impl Metric {
    /// Its variant's name in snake case, as JSON has it.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Level => "level",
            Self::Currency(_) => "currency",
            Self::Earned(_) => "earned",
            Self::Stat(_) => "stat",
            Self::Item(_) => "item",
        }
    }

    /// The currency, stat or item.
    pub fn id(self) -> Option<Id> {
        match self {
            Self::Level => None,
            Self::Currency(id) | Self::Earned(id) | Self::Stat(id) | Self::Item(id) => Some(id),
        }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Level => f.pad("level"),
            Self::Currency(id) | Self::Stat(id) | Self::Item(id) => id.fmt(f),
            Self::Earned(id) => f.pad(&format!("{id} earned")),
        }
    }
}

impl Scenario {
    /// Plays `runs` runs, each with a new looter and profile. `vars` override the scenario's own.
    ///
    /// With the `parallel` feature it uses rayon's threads. The result does not depend on their
    /// number.
    ///
    /// # Errors
    ///
    /// The rules refused a step. The report shows the step, the reason and the run's seed.
    pub fn simulate(
        &self,
        vars: &Vars,
        seed: u64,
        runs: u64,
        progress: &Progress,
    ) -> Result<Balance, Diagnostics> {
        let mut all_vars = self.vars.clone();
        all_vars.merge(vars);
        let job = |job: u64| {
            let mut histograms = Histograms::default();
            let first = job * RUNS_PER_JOB;
            for run in (first..runs).take(RUNS_PER_JOB as usize) {
                if progress.is_cancelled() {
                    break;
                }
                self.play(&all_vars, seed, run, &mut histograms)?;
            }
            progress.advance(histograms.runs);
            Ok::<_, Diagnostics>(histograms)
        };
        let mut all = Histograms::default();
        progress.start(runs);
        progress.spread(runs.div_ceil(RUNS_PER_JOB), job, |part| all.merge(part))?;
        Ok(all.finish(self.checkpoints(), self.tables.catalog()))
    }

    /// As [`simulate`](Self::simulate), on this thread alone. It awaits `pause` after each run.
    #[doc(hidden)]
    pub async fn simulate_in_steps<F: Future<Output = ()>>(
        &self,
        vars: &Vars,
        seed: u64,
        runs: u64,
        progress: &Progress,
        pause: impl Fn() -> F,
    ) -> Result<Balance, Diagnostics> {
        let mut all_vars = self.vars.clone();
        all_vars.merge(vars);
        let mut all = Histograms::default();
        progress.start(runs);
        while all.runs < runs && !progress.is_cancelled() {
            self.play(&all_vars, seed, all.runs, &mut all)?;
            progress.advance(1);
            pause().await;
        }
        Ok(all.finish(self.checkpoints(), self.tables.catalog()))
    }

    /// Plays the run with this number, and counts it.
    fn play(
        &self,
        vars: &Vars,
        seed: u64,
        run: u64,
        counts: &mut Histograms,
    ) -> Result<(), Diagnostics> {
        let seed = Stream::keyed(seed, RUN, run.into(), None, 0).next_u64();
        Player::play(self, vars, seed, |at, hero| {
            counts.count(at, hero, &self.items);
        })?;
        counts.runs += 1;
        Ok(())
    }
}

/// How many runs had each value. Runs with the value 0 are left out, and `spread` adds them back.
type Histogram = BTreeMap<i64, u64>;

#[derive(Default)]
struct Histograms {
    runs: u64,
    /// By metric, and then by checkpoint.
    histograms: BTreeMap<Metric, BTreeMap<usize, Histogram>>,
}

impl Histograms {
    /// Records the looter's metrics at one checkpoint of one run.
    fn count(&mut self, checkpoint: usize, hero: &Holdings, items: &[Id]) {
        let amount = |amount: u64| i64::try_from(amount).unwrap_or(i64::MAX);
        let wallet = hero.wallet.iter();
        let earned = hero.history.earned().iter();
        let values = [(Metric::Level, hero.experience.level().into())]
            .into_iter()
            .chain(wallet.map(|(id, held)| (Metric::Currency(id), amount(held))))
            .chain(earned.map(|(id, gained)| (Metric::Earned(id), amount(gained))))
            .chain((items.iter()).map(|id| (Metric::Item(*id), amount(hero.inventory.count(*id)))))
            .chain((hero.stats.iter()).map(|(id, stat)| (Metric::Stat(id), stat.units())));
        for (metric, value) in values.filter(|(_, value)| *value != 0) {
            *self.histogram(metric, checkpoint).entry(value).or_default() += 1;
        }
    }

    fn histogram(&mut self, metric: Metric, checkpoint: usize) -> &mut Histogram {
        let by_checkpoint = self.histograms.entry(metric).or_default();
        by_checkpoint.entry(checkpoint).or_default()
    }

    fn merge(&mut self, other: Self) {
        self.runs += other.runs;
        for (metric, by_checkpoint) in other.histograms {
            for (checkpoint, more) in by_checkpoint {
                let histogram = self.histogram(metric, checkpoint);
                for (value, runs) in more {
                    *histogram.entry(value).or_default() += runs;
                }
            }
        }
    }

    fn finish(mut self, names: &[Id], catalog: &Catalog) -> Balance {
        let checkpoint = |(at, name): (usize, &Id)| Checkpoint {
            name: *name,
            spreads: (self.histograms.iter_mut())
                .map(|(metric, all)| {
                    let histogram = all.remove(&at).unwrap_or_default();
                    spread(*metric, histogram, self.runs, catalog)
                })
                .collect(),
        };
        Balance {
            checkpoints: names.iter().enumerate().map(checkpoint).collect(),
            runs: self.runs,
        }
    }
}

fn spread(metric: Metric, mut histogram: Histogram, runs: u64, catalog: &Catalog) -> Spread {
    let decimals = match metric {
        Metric::Stat(id) => catalog.stats.get(id).map_or(0, |it| it.rule.decimals),
        _ => 0,
    };
    histogram.insert(0, runs - histogram.values().sum::<u64>());
    let percentile = |percent: u128| {
        let mut so_far = 0;
        let reached = histogram.iter().find(|(_, count)| {
            so_far += u128::from(**count);
            so_far * 100 >= u128::from(runs) * percent
        });
        reached.map_or(0, |(value, _)| *value)
    };
    let sum: f64 = histogram.iter().map(|(it, n)| *it as f64 * *n as f64).sum();
    Spread {
        metric,
        p5: percentile(5),
        p50: percentile(50),
        p95: percentile(95),
        mean: sum / runs as f64 / 10_u32.pow(decimals.into()) as f64,
        decimals,
    }
}
