//! A file of odds that a set must keep, for continuous integration.

mod written;

use std::{fmt, ops::RangeInclusive, path::Path};

use crate::{
    loot::{
        context::Context,
        odds::{Goal, Interval, Unanswered},
    },
    reading::disk::read_bounded,
    tables::Tables,
    words::{
        diagnostic::{Diagnostic, Diagnostics, Place},
        id::Id,
        progress::Progress,
        subject::Subject,
        vars::Vars,
    },
};

/// A figure may miss its range by this share of itself, which is rounding error.
const ROUNDING: f64 = 1e-10;

/// Odds that a set of tables must keep.
///
/// ```
/// use reward_core::{Progress, Tables, Vars, questions::Expectations};
///
/// let tables = Tables::from_ron(r#"(version: 1, loot: {"boss": Chance(0.05, Item("crown"))})"#)?;
/// let text = r#"(version: 1, expect: [(table: "boss", of: "crown", chance: (max: 0.02))])"#;
/// let expectations = Expectations::from_bytes("odds.ron", text.as_bytes(), &tables)?;
/// let verdicts = expectations.run(&Vars::new(), &Progress::new())?;
/// assert!(!verdicts[0].holds());
/// assert_eq!(verdicts[0].checks[0].got, Some(0.05));
/// # Ok::<(), reward_core::diagnostic::Diagnostics>(())
/// ```
#[derive(Clone, Debug)]
pub struct Expectations {
    tables: Tables,
    /// Each as a verdict whose checks have got nothing yet.
    list: Vec<Verdict>,
    warnings: Diagnostics,
}

/// How one expectation fared.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The table that is rolled.
    pub table: Id,
    /// The drop.
    pub subject: Subject,
    /// The variables and flags that the expectation sets.
    pub vars: Vars,
    /// How many rolls in a row its chance and its mean cover.
    pub rolls: u64,
    /// Where it is written.
    pub place: Place,
    /// One for each figure that it bounds.
    pub checks: Vec<Check>,
}

/// One figure, held against its range.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Check {
    /// Which figure.
    pub figure: Figure,
    /// Its range. An end that is not written is infinite.
    pub expected: RangeInclusive<f64>,
    /// What the tables give; `None` if no number of rolls is enough.
    pub got: Option<f64>,
    /// For an estimate: its 95% interval. It is the estimate itself that must lie in the range.
    pub interval: Option<Interval>,
    /// Where the range is written.
    pub place: Place,
}

/// What an expectation can bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// The chance of getting any.
    Chance,
    /// The expected total.
    Mean,
    /// The rolls that give the drop with this confidence, in percent.
    RollsFor(u8),
}

impl Expectations {
    /// Reads expectations from the disk, and checks their names against a set.
    ///
    /// # Errors
    ///
    /// The file cannot be read, or every mistake that was found in it.
    pub fn from_path(path: impl AsRef<Path>, tables: &Tables) -> Result<Self, Diagnostics> {
        let name = path.as_ref().to_string_lossy();
        let bytes = read_bounded(&path)
            .map_err(|cause| Diagnostic::error(format_args!("cannot read `{name}`: {cause}")))?;
        Self::from_bytes(&name, &bytes, tables)
    }

    /// Reads expectations from a file's bytes. `file` only names it in reports.
    ///
    /// # Errors
    ///
    /// Every mistake that was found.
    pub fn from_bytes(file: &str, bytes: &[u8], tables: &Tables) -> Result<Self, Diagnostics> {
        let (list, warnings) = written::read(file, bytes, tables)?;
        Ok(Self {
            tables: tables.clone(),
            list,
            warnings,
        })
    }

    /// What is valid, but probably not meant, such as a variable that nothing reads.
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    /// Works out each expectation, in written order. Its own variables and flags lie over `vars`.
    ///
    /// # Errors
    ///
    /// The first expectation that has no answer, at its place.
    pub fn run(&self, vars: &Vars, progress: &Progress) -> Result<Vec<Verdict>, Diagnostics> {
        let mut verdicts = self.list.clone();
        progress.start(verdicts.len() as u64);
        for verdict in &mut verdicts {
            let mut vars = vars.clone();
            vars.merge(&verdict.vars);
            self.work_out(verdict, &Context::new().with_vars(&vars), progress)
                .map_err(|cause| Diagnostic::error(cause).at(verdict.place.clone()))?;
            progress.advance(1);
        }
        Ok(verdicts)
    }

    fn work_out(
        &self,
        verdict: &mut Verdict,
        context: &Context,
        progress: &Progress,
    ) -> Result<(), Unanswered> {
        if progress.is_cancelled() {
            return Err(Unanswered::Cancelled);
        }
        let Verdict { table, subject, .. } = *verdict;
        let loot = self.tables.loot_for(table, context);
        let odds = match verdict.rolls {
            1 => loot.odds(table, context)?,
            rolls => loot.forecast(table, rolls, context, progress)?.odds,
        };
        let row = odds.of(subject);
        let intervals = row.and_then(|row| row.intervals);
        let needs_wait = (verdict.checks.iter()).any(|it| matches!(it.figure, Figure::RollsFor(_)));
        let until = || loot.wait_for(table, &Goal::any([subject]), context, progress);
        let wait = needs_wait.then(until).transpose()?;
        for check in &mut verdict.checks {
            (check.got, check.interval) = match (check.figure, &wait) {
                (Figure::Chance, _) => (Some(odds.chance(subject)), intervals.map(|it| it.chance)),
                (Figure::Mean, _) => {
                    let mean = row.map_or(0.0, |row| row.mean);
                    (Some(mean), intervals.map(|it| it.mean))
                }
                (Figure::RollsFor(percent), Some(wait)) => {
                    let confidence = f64::from(percent) / 100.0;
                    let rolls = wait.rolls_for(confidence).map(|rolls| rolls as f64);
                    (rolls, wait.rolls_interval(confidence))
                }
                (Figure::RollsFor(_), None) => continue,
            };
        }
        Ok(())
    }
}

impl Verdict {
    /// Whether every figure lies in its range.
    pub fn holds(&self) -> bool {
        self.checks.iter().all(Check::holds)
    }
}

impl Check {
    /// Whether the figure lies in its range.
    pub fn holds(&self) -> bool {
        let Some(got) = self.got else {
            return *self.expected.end() == f64::INFINITY;
        };
        let margin = ROUNDING * got.abs();
        got + margin >= *self.expected.start() && got - margin <= *self.expected.end()
    }
}

/// The name of its field in the file.
impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Chance => f.write_str("chance"),
            Self::Mean => f.write_str("mean"),
            Self::RollsFor(percent) => write!(f, "rolls_for_{percent}"),
        }
    }
}
