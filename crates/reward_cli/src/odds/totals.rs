//! `rewards odds TABLE --of`: how likely each total of a drop is.

use reward_core::{Decimal, Id, RewardKind, loot::odds::Distribution};
use serde::Serialize;

use crate::{
    failure::Failure,
    load::Set,
    odds::rows::note_estimate,
    output::{
        Field, Format, Output,
        figures::{JsonNumber, bar, marked, percent},
        grid::{Column, Grid},
    },
    work::with_spinner,
};

/// On the terminal, more totals than this are put in ranges.
const MOST_ROWS: u64 = 32;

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
    amount: JsonNumber,
    chance: f64,
}

pub fn run(set: &Set, table: Id, id: Id, rolls: u64, out: &mut Output) -> Result<(), Failure> {
    let loot = set.loot_for(table);
    // An unknown table is an error even where there is nothing to ask of it.
    loot.outline(table)?;
    let mut all = Vec::new();
    for subject in set.tables.drops_named(id)? {
        let spread =
            with_spinner(|_| loot.distribution_over(table, subject, rolls, &set.context()))?;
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
                        amount: JsonNumber(Decimal::new(it.amount, spread.decimals)),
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
                        Field::plain(Decimal::new(total.amount, spread.decimals)),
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
                    format_args!(
                        ", in {} of {table}{}",
                        set.rolls_of(table, rolls),
                        set.setting()
                    ),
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
    let cells = ranges.iter().map(|&(from, to, chance)| {
        let or_more = if from == low {
            1.0
        } else {
            spread.at_least(from)
        };
        let [from, to] = [from, to].map(|it| Decimal::new(it, spread.decimals));
        [
            if from == to {
                from.to_string()
            } else {
                format!("{from} to {to}")
            },
            marked(spread.exact, percent(chance)),
            bar(chance / likeliest),
            marked(spread.exact, percent(or_more)),
        ]
    });
    let [total, chance, or_more] = ["total", "chance", "or more"].map(Column::Figures);
    out.write(Grid::new([total, chance, Column::Bar, or_more], cells))?;
    note_estimate(spread.exact, out)
}
