//! `rewards odds`: the computed odds of one roll.

use indicatif::HumanCount;
use reward_core::{
    Id, RewardKind,
    loot::odds::{DropOdds, Interval, PityOdds},
};
use serde::Serialize;

use crate::{
    affixes::{self, Affix},
    failure::Failure,
    load::Set,
    output::{
        Field, Format, Output,
        figures::{bar, mean, percent},
        grid::{Column, Grid},
    },
};

/// The chances of at least one drop that the rolls needed are given for.
const CONFIDENCES: [f64; 3] = [0.5, 0.9, 0.99];

/// The names of the columns that [`fields`] fills.
pub const COLUMNS: &str = "kind,id,chance,mean,exact,chance_low,chance_high,mean_low,mean_high,\
                           rolls_for_50,rolls_for_90,rolls_for_99";

#[derive(Serialize)]
pub struct JsonOdds {
    pub table: Id,
    pub drops: Vec<JsonDrop>,
    pub pity: Vec<JsonPity>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub affixes: Vec<Affix>,
}

#[derive(Serialize)]
pub struct JsonDrop {
    kind: RewardKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Id>,
    #[serde(flatten)]
    figures: JsonFigures,
    exact: bool,
    rolls_for_50: Option<u64>,
    rolls_for_90: Option<u64>,
    rolls_for_99: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub observed: Option<JsonFigures>,
}

#[derive(Serialize)]
pub struct JsonFigures {
    chance: f64,
    mean: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    chance_interval: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_interval: Option<[f64; 2]>,
}

#[derive(Serialize)]
pub struct JsonPity {
    id: Id,
    mean_tries: Option<f64>,
}

impl From<&DropOdds> for JsonFigures {
    fn from(row: &DropOdds) -> Self {
        Self {
            chance: row.chance,
            mean: row.mean,
            chance_interval: row.intervals.map(|it| ends(it.chance)),
            mean_interval: row.intervals.map(|it| ends(it.mean)),
        }
    }
}

impl From<&DropOdds> for JsonDrop {
    fn from(row: &DropOdds) -> Self {
        let [rolls_for_50, rolls_for_90, rolls_for_99] = CONFIDENCES.map(|it| row.rolls_for(it));
        Self {
            kind: row.subject.kind,
            id: row.subject.id,
            figures: row.into(),
            exact: row.is_exact(),
            observed: None,
            rolls_for_50,
            rolls_for_90,
            rolls_for_99,
        }
    }
}

impl From<&PityOdds> for JsonPity {
    fn from(row: &PityOdds) -> Self {
        let id = row.id;
        let mean_tries = row.mean_tries;
        Self { id, mean_tries }
    }
}

fn ends(interval: Interval) -> [f64; 2] {
    [interval.low, interval.high]
}

/// The ends of a row's two intervals, for CSV.
pub fn interval_fields(row: &DropOdds) -> impl Iterator<Item = Field> + use<> {
    let all = row.intervals.map(|it| [ends(it.chance), ends(it.mean)]);
    (0..4).map(move |at| Field::optional(all.map(|all| all.as_flattened()[at])))
}

pub fn fields(row: &DropOdds) -> impl Iterator<Item = Field> + use<> {
    let first = [
        Field::plain(row.subject.kind),
        Field::id(row.subject.id),
        Field::plain(row.chance),
        Field::plain(row.mean),
        Field::plain(row.is_exact()),
    ];
    let rolls = CONFIDENCES.map(|confidence| Field::optional(row.rolls_for(confidence)));
    first.into_iter().chain(interval_fields(row)).chain(rolls)
}

pub fn run(set: &Set, table: Id, out: &mut Output) -> Result<(), Failure> {
    let mut odds = set.loot().odds(table, &set.context())?;
    let affixes = affixes::rows(&odds, set.tables.gear(), None);
    match out.format {
        Format::Json => out.json(&JsonOdds {
            table,
            drops: odds.drops.iter().map(Into::into).collect(),
            pity: odds.pity.iter().map(Into::into).collect(),
            affixes,
        }),
        Format::Csv => {
            out.header(COLUMNS)?;
            odds.drops
                .iter()
                .try_for_each(|row| out.record(fields(row)))?;
            affixes::write_csv(&affixes, out)
        }
        Format::Text => {
            out.heading(table, format_args!(", one roll{}", set.setting()))?;
            odds.drops.sort_by(|a, b| b.chance.total_cmp(&a.chance));
            let rows: Vec<_> = odds.drops.iter().map(|row| (row.subject.id, row)).collect();
            match rows.is_empty() {
                true => out.line("Nothing can drop.")?,
                false => show("id", &rows, out)?,
            }
            affixes::show(affixes, out)?;
            show_pity(&odds.pity, out)?;
            if odds.pity.is_empty() {
                return Ok(());
            }
            out.note("The rolls needed leave out pity that builds up from roll to roll.")
        }
    }
}

/// A figure of a row, marked if it is an estimate.
pub fn marked(row: &DropOdds, figure: String) -> String {
    if row.is_exact() {
        figure
    } else {
        format!("~{figure}")
    }
}

pub fn chance_interval(row: &DropOdds) -> String {
    let ends = row.intervals.map(|it| ends(it.chance).map(percent));
    ends.map(|ends| ends.join(" to ")).unwrap_or_default()
}

pub fn name(id: Option<Id>) -> String {
    id.map(|id| id.to_string()).unwrap_or_default()
}

/// Prints rows of odds, each beside its name in the column `title`.
pub fn show(
    title: &'static str,
    rows: &[(Option<Id>, &DropOdds)],
    out: &mut Output,
) -> Result<(), Failure> {
    let columns = [
        Column::Words(title),
        Column::Words("kind"),
        Column::Figures("chance"),
        Column::Bar,
        Column::Words("95% interval"),
        Column::Figures("mean"),
        Column::Figures("rolls for 50%"),
        Column::Figures("90%"),
        Column::Figures("99%"),
    ];
    let cells = rows.iter().map(|(id, row)| {
        let rolls = |confidence| row.rolls_for(confidence).map(HumanCount);
        let [half, most, nearly_all] =
            CONFIDENCES.map(|it| rolls(it).map_or("-".into(), |it| it.to_string()));
        [
            name(*id),
            row.subject.kind.to_string(),
            marked(row, percent(row.chance)),
            bar(row.chance),
            chance_interval(row),
            marked(row, mean(row.mean)),
            half,
            most,
            nearly_all,
        ]
    });
    out.write(Grid::new(columns, cells))?;
    note_estimates(rows.iter().all(|(_, row)| row.is_exact()), out)
}

pub fn note_estimates(all_exact: bool, out: &mut Output) -> Result<(), Failure> {
    if all_exact {
        return Ok(());
    }
    out.note("~ marks an estimate from rolls: there are too many states to follow each.")
}

pub fn show_pity(rows: &[PityOdds], out: &mut Output) -> Result<(), Failure> {
    if rows.is_empty() {
        return Ok(());
    }
    let columns = [
        Column::Words("pity"),
        Column::Figures("mean tries"),
        Column::Words("rule"),
    ];
    let cells = rows.iter().map(|row| {
        let tries = row.mean_tries.map_or("never".into(), mean);
        [row.id.to_string(), tries, row.rule.to_string()]
    });
    out.write(format_args!("\n{}", Grid::new(columns, cells)))
}
