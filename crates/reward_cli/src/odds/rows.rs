//! A drop's odds beside its wait, as a line of text or a CSV record.

use reward_core::{
    Id, Subject,
    loot::odds::{DropOdds, Forecast, Interval, Intervals, Wait},
};

use crate::{
    failure::{Failure, warn},
    output::{
        Field, Output,
        figures::{bar, grouped, marked, mean, percent},
        grid::{Column, Grid},
    },
};

/// The chances of at least one drop that the rolls needed are given for.
pub const CONFIDENCES: [f64; 3] = [0.5, 0.9, 0.99];

/// The names of the columns that [`Row::fields`] fills.
pub const COLUMNS: &str = "kind,id,chance,mean,exact,chance_low,chance_high,mean_low,mean_high,\
                           rolls_for_50,rolls_for_90,rolls_for_99";

pub struct Row {
    pub subject: Subject,
    pub chance: f64,
    pub mean: f64,
    /// Present for an estimate.
    pub intervals: Option<Intervals>,
    pub wait: Wait,
}

impl Row {
    /// A subject's row, which is one of zeros if the forecast's rolls cannot give it.
    pub fn of(forecast: &Forecast, subject: Subject) -> Self {
        let odds = forecast.odds.of(subject);
        Self {
            chance: odds.map_or(0.0, |odds| odds.chance),
            mean: odds.map_or(0.0, |odds| odds.mean),
            intervals: odds.and_then(|odds| odds.intervals),
            wait: forecast.wait(subject),
            subject,
        }
    }

    /// The rows of all that the forecast's rolls can give, by kind and id.
    pub fn all(forecast: &Forecast) -> Vec<Self> {
        let row = |(odds, wait): (&DropOdds, Wait)| Self {
            subject: odds.subject,
            chance: odds.chance,
            mean: odds.mean,
            intervals: odds.intervals,
            wait,
        };
        forecast.drops().map(row).collect()
    }

    /// The rows of what only later rolls can give.
    pub fn later(forecast: &Forecast) -> impl Iterator<Item = Self> {
        (forecast.later_drops()).map(|(subject, _)| Self::of(forecast, subject))
    }

    pub fn is_exact(&self) -> bool {
        self.intervals.is_none()
    }

    pub fn name(&self) -> String {
        name(self.subject.id)
    }

    pub fn rolls_needed(&self) -> [Option<u64>; 3] {
        CONFIDENCES.map(|confidence| self.wait.rolls_for(confidence))
    }

    pub fn fields(&self) -> impl Iterator<Item = Field> + use<> {
        let first = [
            Field::plain(self.subject.kind),
            Field::id(self.subject.id),
            Field::plain(self.chance),
            Field::plain(self.mean),
            Field::plain(self.is_exact()),
        ];
        let rolls = self.rolls_needed().map(Field::optional);
        (first.into_iter().chain(interval_fields(self.intervals))).chain(rolls)
    }
}

pub fn name(id: Option<Id>) -> String {
    id.map(|id| id.to_string()).unwrap_or_default()
}

pub fn ends(interval: Interval) -> [f64; 2] {
    [interval.low, interval.high]
}

/// The ends of a row's two intervals, for CSV.
pub fn interval_fields(intervals: Option<Intervals>) -> impl Iterator<Item = Field> + use<> {
    let all = intervals.map(|it| [ends(it.chance), ends(it.mean)]);
    (0..4).map(move |at| Field::optional(all.map(|all| all.as_flattened()[at])))
}

pub fn chance_interval(intervals: Option<Intervals>) -> String {
    let ends = intervals.map(|it| ends(it.chance).map(percent));
    ends.map(|ends| ends.join(" to ")).unwrap_or_default()
}

/// The rolls that give a drop with this confidence: `-` for never, `~` before an estimate, and `>`
/// before the rolls at which an estimate gave up.
pub fn rolls_needed(wait: &Wait, confidence: f64) -> String {
    match (wait.rolls_for(confidence), wait.horizon()) {
        (Some(rolls), _) => marked(wait.is_exact(), grouped(rolls)),
        (None, Some(horizon)) => format!(">{}", grouped(horizon)),
        (None, None) => "-".into(),
    }
}

/// The released columns of CSV have no room to mark the rolls needed apart from the row.
pub fn warn_of_estimated_waits(table: Id, rows: &[Row]) {
    if rows
        .iter()
        .any(|row| row.is_exact() && !row.wait.is_exact())
    {
        warn(format_args!(
            "some of the rolls needed in `{table}` are estimates; `--json` gives their error"
        ));
    }
}

/// Prints rows of odds, each beside its name in the column `title`.
pub fn show<'a>(
    title: &'static str,
    rows: impl Iterator<Item = (String, &'a Row)> + Clone,
    out: &mut Output,
) -> Result<(), Failure> {
    out.write(grid(
        title,
        "kind",
        rows.clone()
            .map(|(name, row)| ([name, row.subject.kind.to_string()], row)),
    ))?;
    note_estimates(rows.map(|(_, row)| row), out)
}

/// Rows of odds, each after two cells that say what it is about.
pub fn grid<'a>(
    first: &'static str,
    second: &'static str,
    rows: impl Iterator<Item = ([String; 2], &'a Row)>,
) -> Grid<9> {
    let columns = [
        Column::Words(first),
        Column::Words(second),
        Column::Figures("chance"),
        Column::Bar,
        Column::Words("95% interval"),
        Column::Figures("mean"),
        Column::Figures("rolls for 50%"),
        Column::Figures("90%"),
        Column::Figures("99%"),
    ];
    let cells = rows.map(|([first, second], row)| {
        let [half, most, nearly_all] = CONFIDENCES.map(|it| rolls_needed(&row.wait, it));
        [
            first,
            second,
            marked(row.is_exact(), percent(row.chance)),
            bar(row.chance),
            chance_interval(row.intervals),
            marked(row.is_exact(), mean(row.mean)),
            half,
            most,
            nearly_all,
        ]
    });
    Grid::new(columns, cells)
}

/// Explains the marks in these rows, with the error of those rolls needed that have no other.
pub fn note_estimates<'a>(
    rows: impl Iterator<Item = &'a Row> + Clone,
    out: &mut Output,
) -> Result<(), Failure> {
    note_estimate(
        rows.clone()
            .all(|row| row.is_exact() && row.wait.is_exact()),
        out,
    )?;
    let errors = rows.filter(|row| row.is_exact()).flat_map(|row| {
        CONFIDENCES.into_iter().filter_map(|confidence| {
            let rolls = row.wait.rolls_for(confidence)? as f64;
            let Interval { low, high, .. } = row.wait.rolls_interval(confidence)?;
            Some((high - rolls).max(rolls - low) / rolls).filter(|error| error.is_finite())
        })
    });
    let Some(error) = errors.reduce(f64::max) else {
        return Ok(());
    };
    let error = (error * 100.0).ceil().max(1.0);
    out.more_note(format_args!(
        "The rolls needed are within {error}%, 19 times in 20. `rewards until` looks closer."
    ))
}

pub fn note_estimate(is_exact: bool, out: &mut Output) -> Result<(), Failure> {
    if is_exact {
        return Ok(());
    }
    out.note("~ marks an estimate from rolls: there are too many states to follow each.")
}
