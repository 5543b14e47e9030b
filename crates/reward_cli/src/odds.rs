//! `rewards odds`: the computed odds of a table, or of all.

mod affix;
pub mod json;
pub mod rows;
mod sources;
mod sweep;
mod totals;

use reward_core::{
    Id,
    loot::{
        Loot,
        odds::{Forecast, PityOdds, Unanswered},
    },
};
use serde::Serialize;

use self::{
    json::JsonOdds,
    rows::{COLUMNS, Row},
};
use crate::{
    affixes,
    args::{self, Shared},
    failure::{Failure, warn},
    load::Set,
    output::{
        Field, Format, Output,
        figures::mean,
        grid::{Column, Grid},
    },
    work::{with_progress, with_spinner},
};

#[derive(Serialize)]
struct JsonAll<'a> {
    tables: Vec<JsonOdds<'a>>,
}

pub fn run(set: &Set, args: &args::Odds, shared: &Shared, out: &mut Output) -> Result<(), Failure> {
    if let Some(question) = affix::Question::of(set, args) {
        return question.answer(args.table, shared, out);
    }
    match (args.table, args.of, shared.sweep()) {
        (Some(table), _, Some(sweep)) => sweep::run(set, table, args, sweep, shared, out),
        (Some(table), None, None) => one(set, table, args.rolls, out),
        (Some(table), Some(id), None) => totals::run(set, table, id, args.rolls, out),
        (None, Some(id), _) => sources::run(set, id, args.rolls, shared, out),
        (None, None, _) => all(set, args.rolls, shared, out),
    }
}

fn one(set: &Set, table: Id, rolls: u64, out: &mut Output) -> Result<(), Failure> {
    let loot = set.loot_for(table);
    let forecast = with_spinner(|progress| loot.forecast(table, rolls, &set.context(), progress))?;
    match out.format {
        Format::Json => out.json(&JsonOdds::new(set, &forecast)),
        Format::Csv => {
            out.header(COLUMNS)?;
            write_csv(set, &forecast, None, out)
        }
        Format::Text => show(set, &forecast, out),
    }
}

fn all(set: &Set, rolls: u64, shared: &Shared, out: &mut Output) -> Result<(), Failure> {
    let names: Vec<_> = set.loot().names().collect();
    let forecasts = forecasts(set, set.loot(), &names, rolls, shared)?;
    match out.format {
        Format::Json => {
            let tables = forecasts.iter().map(|it| JsonOdds::new(set, it)).collect();
            out.json(&JsonAll { tables })
        }
        Format::Csv => {
            out.header(&format!("table,{COLUMNS}"))?;
            (forecasts.iter()).try_for_each(|it| write_csv(set, it, Some(Field::id(it.table)), out))
        }
        Format::Text => forecasts.iter().enumerate().try_for_each(|(at, it)| {
            out.write(if at > 0 { "\n" } else { "" })?;
            show(set, it, out)
        }),
    }
}

/// The forecasts of several tables. One whose roll would be refused is left out, with a warning.
pub fn forecasts(
    set: &Set,
    loot: &Loot,
    tables: &[Id],
    rolls: u64,
    shared: &Shared,
) -> Result<Vec<Forecast>, Failure> {
    let answers: Vec<_> = with_progress(shared, tables.len() as u64, "tables", |progress| {
        let context = set.context();
        let answers = loot.forecasts(tables.iter().copied(), rolls, &context, progress);
        answers.collect()
    })?;
    let mut forecasts = Vec::new();
    for (table, answer) in answers {
        match answer {
            Ok(forecast) => forecasts.push(forecast),
            Err(Unanswered::Refused(why)) => warn(format_args!("`{table}` is left out: {why}")),
            Err(other) => return Err(other.into()),
        }
    }
    Ok(forecasts)
}

/// Writes a forecast's records, each after a `first` field if there is one.
fn write_csv(
    set: &Set,
    forecast: &Forecast,
    first: Option<Field>,
    out: &mut Output,
) -> Result<(), Failure> {
    let rows = Row::all(forecast);
    rows::warn_of_estimated_waits(forecast.table, &rows);
    for row in &rows {
        out.record(first.clone().into_iter().chain(row.fields()))?;
    }
    let affixes = affixes::rows(&forecast.odds, set, None);
    affixes::write_csv(&affixes, first, out)
}

fn show(set: &Set, forecast: &Forecast, out: &mut Output) -> Result<(), Failure> {
    let Forecast { table, odds, .. } = forecast;
    let rolls = set.rolls_of(*table, forecast.rolls);
    out.heading(table, format_args!(", {rolls}{}", set.setting()))?;
    let mut rows = Row::all(forecast);
    rows.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    rows.extend(Row::later(forecast));
    match rows.is_empty() {
        true => out.line("Nothing can drop.")?,
        false => rows::show("id", rows.iter().map(|row| (row.name(), row)), out)?,
    }
    affixes::show(affixes::rows(odds, set, None), out)?;
    show_pity(&odds.pity, out)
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
