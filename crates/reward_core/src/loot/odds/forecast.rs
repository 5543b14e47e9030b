//! The odds of many rolls in a row, and how long each drop takes to come.
//!
//! A drop that depends on no carried slot is in closed form. The others are grouped by the slots
//! that they need; `series` follows each group's states, or else estimates it.

mod series;

use std::collections::BTreeMap;

use super::{
    DropOdds, DroppedAffix, Interval, Intervals, Odds, Unanswered, Wait, budget::Effort,
    every_table::TableOdds, wait::in_any_of,
};
use crate::{
    loot::{
        context::Context,
        node::{Loot, Table},
    },
    words::{id::Id, limit, progress::Progress, subject::Subject},
};

/// What some rolls of a table in a row give. See [`Loot::forecast`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Forecast {
    /// The table.
    pub table: Id,
    /// How many rolls.
    pub rolls: u64,
    /// Each drop's chance of coming at all in those rolls, and its expected total.
    pub odds: Odds,
    /// The waits that do not follow from a row of `odds`.
    waits: BTreeMap<Subject, Wait>,
}

impl Forecast {
    /// How many rolls it takes to get a subject, however many this forecast covers.
    pub fn wait(&self, subject: impl Into<Subject>) -> Wait {
        let subject = subject.into();
        match (self.waits.get(&subject), self.odds.of(subject)) {
            (Some(wait), _) => wait.clone(),
            (None, Some(row)) => steady_wait(row),
            (None, None) => Wait::never(),
        }
    }

    /// Each row of the odds, with its [`wait`](Self::wait).
    pub fn drops(&self) -> impl Iterator<Item = (&DropOdds, Wait)> {
        self.odds.drops.iter().map(|row| {
            let known = self.waits.get(&row.subject).cloned();
            (row, known.unwrap_or_else(|| steady_wait(row)))
        })
    }

    /// What only later rolls can give, such as a drop that needs pity to build up.
    pub fn later_drops(&self) -> impl Iterator<Item = (Subject, &Wait)> {
        let waits = self.waits.iter().map(|(subject, wait)| (*subject, wait));
        waits.filter(|(subject, wait)| wait.eventually() > 0.0 && self.odds.of(*subject).is_none())
    }
}

impl Loot {
    /// The odds over `rolls` rolls of a table in a row, and the wait for each drop.
    ///
    /// Pity, limits and counters start from the context, and are carried from roll to roll.
    ///
    /// ```
    /// use reward_core::{Progress, Subject, Tables, loot::Context};
    ///
    /// let tables = Tables::from_ron(r#"(version: 1, loot: {
    ///     "box": Pity(id: "p", rule: Hard(chance: 0, at: 10), hit: Item("crown")),
    /// })"#)?;
    /// let forecast = tables.loot().forecast("box", 25, &Context::new(), &Progress::new())?;
    /// let crown = Subject::item("crown");
    /// assert_eq!(forecast.odds.of(crown).map(|row| row.mean), Some(2.0));
    /// assert_eq!(forecast.wait(crown).rolls_for(0.5), Some(10));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// There is no such table, its roll would be refused, the rolls pass [`limit::ODDS_ROLLS`] or
    /// what an estimate can reach, or the work was cancelled.
    pub fn forecast(
        &self,
        table: impl Into<Id>,
        rolls: u64,
        context: &Context,
        progress: &Progress,
    ) -> Result<Forecast, Unanswered> {
        let table = self.table(self.find(table.into())?);
        Unanswered::check_range("rolls", rolls, limit::ODDS_ROLLS)?;
        let question = Question {
            loot: self,
            effort: Effort::FULL,
            table,
            rolls,
            context,
            progress,
        };
        question.answer(self.odds(table.name, context)?)
    }

    /// As [`forecast`](Self::forecast) for each of `tables`, which is much quicker than asking one
    /// by one. Once several have needed an estimate, the rest get less work.
    pub fn forecasts<'a>(
        &'a self,
        tables: impl IntoIterator<Item = Id> + 'a,
        rolls: u64,
        context: &'a Context<'a>,
        progress: &'a Progress,
    ) -> impl Iterator<Item = (Id, Result<Forecast, Unanswered>)> + 'a {
        let mut all = TableOdds::new(self, context);
        let mut answer = move |name: Id| {
            Unanswered::check_range("rolls", rolls, limit::ODDS_ROLLS)?;
            if progress.is_cancelled() {
                return Err(Unanswered::Cancelled);
            }
            let question = Question {
                loot: self,
                table: self.table(self.find(name)?),
                effort: all.effort(),
                rolls,
                context,
                progress,
            };
            let forecast = question.answer(all.of(name)?)?;
            if !forecast.waits.values().all(Wait::is_exact) {
                all.count_estimate();
            }
            Ok(forecast)
        };
        tables.into_iter().map(move |name| {
            let forecast = answer(name);
            progress.advance(1);
            (name, forecast)
        })
    }
}

#[derive(Clone, Copy)]
struct Question<'a> {
    loot: &'a Loot,
    table: Table,
    rolls: u64,
    context: &'a Context<'a>,
    effort: Effort,
    progress: &'a Progress,
}

impl Question<'_> {
    /// `odds` are those of the first roll.
    fn answer(self, mut odds: Odds) -> Result<Forecast, Unanswered> {
        let series = series::follow(self, &odds)?;
        let mut waits = series.waits;
        if self.rolls > 1 {
            odds.drops.retain(|row| !waits.contains_key(&row.subject));
            for row in &mut odds.drops {
                waits.insert(row.subject, steady_wait(row));
                *row = repeated(row, self.rolls);
            }
            odds.drops.extend(series.drops);
            odds.drops.sort_by_key(|row| row.subject);
            let repeat = |row: &DroppedAffix| DroppedAffix {
                intervals: row.intervals.map(|it| repeated_intervals(it, self.rolls)),
                chance: in_any_of(self.rolls, row.chance),
                mean: row.mean * self.rolls as f64,
                ..*row
            };
            odds.affixes =
                (series.affixes).unwrap_or_else(|| odds.affixes.iter().map(repeat).collect());
        }
        Ok(Forecast {
            table: self.table.name,
            rolls: self.rolls,
            odds,
            waits,
        })
    }
}

/// The wait for a drop that has these odds in every roll.
fn steady_wait(row: &DropOdds) -> Wait {
    Wait::geometric(row.chance, row.intervals.map(|it| it.chance))
}

/// The odds over `rolls` rolls that each have the odds of `row`.
fn repeated(row: &DropOdds, rolls: u64) -> DropOdds {
    DropOdds {
        subject: row.subject,
        chance: in_any_of(rolls, row.chance),
        mean: row.mean * rolls as f64,
        intervals: row.intervals.map(|it| repeated_intervals(it, rolls)),
    }
}

fn repeated_intervals(one: Intervals, rolls: u64) -> Intervals {
    Intervals {
        chance: Interval {
            low: in_any_of(rolls, one.chance.low),
            high: in_any_of(rolls, one.chance.high),
        },
        mean: Interval {
            low: one.mean.low * rolls as f64,
            high: one.mean.high * rolls as f64,
        },
    }
}
