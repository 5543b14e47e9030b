//! `rewards odds --of`: where something drops, and how much of it.

use reward_core::{Id, RewardKind, Subject, loot::odds::Distribution};
use serde::Serialize;

use crate::{
    failure::Failure,
    load::Set,
    odds::{self, JsonDrop},
    output::{
        Field, Format, Output,
        figures::{bar, percent},
        grid::{Column, Grid},
    },
};

/// On the terminal, more totals than this are put in ranges.
const MOST_ROWS: u64 = 32;

#[derive(Serialize)]
struct JsonSources {
    of: Id,
    tables: Vec<JsonSource>,
}

#[derive(Serialize)]
struct JsonSource {
    table: Id,
    #[serde(flatten)]
    odds: JsonDrop,
}

#[derive(Serialize)]
struct JsonTotals {
    table: Id,
    of: Id,
    drops: Vec<JsonDistribution>,
}

#[derive(Serialize)]
struct JsonDistribution {
    kind: RewardKind,
    exact: bool,
    totals: Vec<JsonTotal>,
}

#[derive(Serialize)]
struct JsonTotal {
    amount: i64,
    chance: f64,
}

/// All that goes by this id. A kind without ids, such as `exp`, goes by its own name.
fn subjects(set: &Set, id: Id) -> Result<Vec<Subject>, Failure> {
    let name = |subject: &Subject| subject.id.unwrap_or_else(|| subject.kind.name().into());
    let all = set.loot().subjects();
    let catalog = set.tables.catalog();
    let known = (all.iter().map(name))
        .chain(catalog.items.ids().chain(catalog.curios.ids()))
        .chain(catalog.currencies.ids().chain(catalog.stats.ids()))
        .chain(set.tables.buildings().ids());
    if !known.clone().any(|known| known == id) {
        let nearest = id.nearest(known);
        return Err(Failure::UnknownDrop { id, nearest });
    }
    Ok(all.iter().filter(|it| name(it) == id).copied().collect())
}

pub fn tables(set: &Set, id: Id, out: &mut Output) -> Result<(), Failure> {
    let of_subject = |subject| set.loot().sources_of(subject, &set.context());
    let mut sources: Vec<_> = subjects(set, id)?
        .into_iter()
        .flat_map(of_subject)
        .collect();
    sources.sort_by(|a, b| b.odds.chance.total_cmp(&a.odds.chance));
    match out.format {
        Format::Json => {
            let tables = sources.iter().map(|source| JsonSource {
                table: source.table,
                odds: (&source.odds).into(),
            });
            let tables = tables.collect();
            out.json(&JsonSources { of: id, tables })
        }
        Format::Csv => {
            out.header(&format!("table,{}", odds::COLUMNS))?;
            sources.iter().try_for_each(|source| {
                out.record(
                    [Field::id(source.table)]
                        .into_iter()
                        .chain(odds::fields(&source.odds)),
                )
            })
        }
        Format::Text => {
            out.heading(
                id,
                format_args!(", in one roll of each table{}", set.setting()),
            )?;
            if sources.is_empty() {
                out.line("No table drops it.")?;
                return out.note("Another --var or --flag may change that.");
            }
            let rows: Vec<_> = sources
                .iter()
                .map(|it| (Some(it.table), &it.odds))
                .collect();
            odds::show("table", &rows, out)
        }
    }
}

pub fn totals(set: &Set, table: Id, id: Id, out: &mut Output) -> Result<(), Failure> {
    // An unknown table is an error even where there is nothing to ask of it.
    set.loot().outline(table)?;
    let mut all = Vec::new();
    for subject in subjects(set, id)? {
        let spread = set.loot().distribution(table, subject, &set.context())?;
        if spread.totals.iter().any(|total| total.amount != 0) {
            all.push((subject, spread));
        }
    }
    match out.format {
        Format::Json => {
            let drops = all.iter().map(|(subject, spread)| JsonDistribution {
                kind: subject.kind,
                exact: spread.exact,
                totals: (spread.totals.iter())
                    .map(|it| JsonTotal {
                        amount: it.amount,
                        chance: it.chance,
                    })
                    .collect(),
            });
            out.json(&JsonTotals {
                table,
                of: id,
                drops: drops.collect(),
            })
        }
        Format::Csv => {
            out.header("kind,id,amount,chance,exact")?;
            for (subject, spread) in &all {
                for total in &spread.totals {
                    out.record([
                        Field::plain(subject.kind),
                        Field::id(subject.id),
                        Field::plain(total.amount),
                        Field::plain(total.chance),
                        Field::plain(spread.exact),
                    ])?;
                }
            }
            Ok(())
        }
        Format::Text if all.is_empty() => {
            out.line(format_args!("{table} does not drop {id}{}.", set.setting()))
        }
        Format::Text => all
            .iter()
            .enumerate()
            .try_for_each(|(at, (subject, spread))| {
                out.write(if at > 0 { "\n" } else { "" })?;
                out.heading(
                    subject,
                    format_args!(", in one roll of {table}{}", set.setting()),
                )?;
                show(spread, out)
            }),
    }
}

fn show(spread: &Distribution, out: &mut Output) -> Result<(), Failure> {
    let totals = &spread.totals;
    let low = totals[0].amount;
    let high = totals[totals.len() - 1].amount;
    let step = match totals.len() as u64 {
        ..=MOST_ROWS => 1,
        _ => high.abs_diff(low) / MOST_ROWS + 1,
    };
    // Getting none always has a row of its own.
    let range = |amount: i64| (amount.signum(), amount.abs_diff(low) / step);
    let ranges: Vec<_> = (totals.chunk_by(|a, b| range(a.amount) == range(b.amount)))
        .map(|part| {
            let chance: f64 = part.iter().map(|total| total.chance).sum();
            (part[0].amount, part[part.len() - 1].amount, chance)
        })
        .collect();
    let likeliest = ranges.iter().map(|range| range.2).fold(0.0, f64::max);
    let mark = if spread.exact { "" } else { "~" };
    let cells = ranges.iter().map(|&(from, to, chance)| {
        let or_more = if from == low {
            1.0
        } else {
            spread.at_least(from)
        };
        [
            if from == to {
                from.to_string()
            } else {
                format!("{from} to {to}")
            },
            format!("{mark}{}", percent(chance)),
            bar(chance / likeliest),
            format!("{mark}{}", percent(or_more)),
        ]
    });
    let [total, chance, or_more] = ["total", "chance", "or more"].map(Column::Figures);
    out.write(Grid::new([total, chance, Column::Bar, or_more], cells))?;
    odds::note_estimates(spread.exact, out)
}
