//! `rewards odds --var NAME=A..B`: a table's odds at each value of a variable.

use std::collections::BTreeSet;

use reward_core::{
    Id, Subject,
    loot::{Context, odds::Forecast},
};
use serde::Serialize;

use super::{
    json::{JsonDrops, JsonOdds},
    rows::{self, COLUMNS, Row},
    write_csv,
};
use crate::{
    args::{self, Shared, Sweep},
    failure::Failure,
    load::Set,
    output::{Field, Format, Output},
    work::with_progress,
};

#[derive(Serialize)]
struct JsonSweep<'a> {
    table: Id,
    variable: Id,
    sweep: Vec<JsonPoint<'a>>,
}

#[derive(Serialize)]
struct JsonPoint<'a> {
    value: i64,
    #[serde(flatten)]
    odds: JsonOdds<'a>,
}

pub fn run(
    set: &Set,
    table: Id,
    args: &args::Odds,
    sweep: &Sweep,
    shared: &Shared,
    out: &mut Output,
) -> Result<(), Failure> {
    let only = args.of.map(|id| set.tables.drops_named(id)).transpose()?;
    let count = sweep.values.clone().count() as u64;
    let points = with_progress(shared, count, "values", |progress| {
        let mut points = Vec::new();
        for value in sweep.values.clone() {
            let vars = set.vars.clone().with(sweep.variable, value);
            let context = Context::new().with_vars(&vars);
            let loot = set.tables.loot_for(table, &context);
            // Unlike `forecast`, this advances the progress.
            for (_, forecast) in loot.forecasts([table], args.rolls, &context, progress) {
                points.push((value, forecast?));
            }
        }
        Ok::<_, Failure>(points)
    })??;
    let chosen = |forecast: &Forecast| {
        let rows = |only: &Vec<Subject>| only.iter().map(|it| Row::of(forecast, *it)).collect();
        only.as_ref().map::<Vec<_>, _>(rows)
    };
    match out.format {
        Format::Json => {
            let sweep_points = points.iter().map(|(value, forecast)| {
                let mut odds = JsonOdds::new(set, forecast);
                if let Some(rows) = chosen(forecast) {
                    odds.drops = JsonDrops::Listed(rows.iter().map(Into::into).collect());
                }
                JsonPoint {
                    value: *value,
                    odds,
                }
            });
            out.json(&JsonSweep {
                variable: sweep.variable,
                sweep: sweep_points.collect(),
                table,
            })
        }
        Format::Csv => {
            out.header(&format!("value,{COLUMNS}"))?;
            points
                .iter()
                .try_for_each(|(value, forecast)| match chosen(forecast) {
                    None => write_csv(set, forecast, Some(Field::plain(value)), out),
                    Some(rows) => rows.iter().try_for_each(|row| {
                        out.record([Field::plain(value)].into_iter().chain(row.fields()))
                    }),
                })
        }
        Format::Text => {
            let rolls = set.rolls_of(table, args.rolls);
            let rest = format!(
                ", {rolls} for each value of {}{}",
                sweep.variable,
                set.setting()
            );
            out.heading(table, rest)?;
            show(&points, only, out)
        }
    }
}

/// Lists each drop's values together, so that its trend reads down the page.
fn show(
    points: &[(i64, Forecast)],
    only: Option<Vec<Subject>>,
    out: &mut Output,
) -> Result<(), Failure> {
    let subjects = only.map(BTreeSet::from_iter).unwrap_or_else(|| {
        let now = points.iter().flat_map(|(_, it)| &it.odds.drops);
        let later = points.iter().flat_map(|(_, it)| it.later_drops());
        (now.map(|row| row.subject).chain(later.map(|it| it.0))).collect()
    });
    if subjects.is_empty() {
        return out.line("Nothing can drop.");
    }
    let mut lines = Vec::new();
    for subject in subjects {
        for (at, (value, forecast)) in points.iter().enumerate() {
            let name = if at == 0 {
                subject.to_string()
            } else {
                String::new()
            };
            lines.push(([name, value.to_string()], Row::of(forecast, subject)));
        }
    }
    let cells = lines.iter().map(|(cells, row)| (cells.clone(), row));
    out.write(rows::grid("drop", "value", cells))?;
    rows::note_estimates(lines.iter().map(|(_, row)| row), out)
}
