//! `rewards solve`: the weight that gives a drop a wanted chance.

use reward_core::{
    Id, Subject,
    loot::{Loot, odds::Solution},
};
use serde::Serialize;

use crate::{
    args::Solve,
    failure::Failure,
    load::Set,
    output::{
        Field, Format, Output,
        figures::percent,
        grid::{Column, Grid},
    },
    work::with_spinner,
};

#[derive(Serialize)]
struct JsonSolved<'a> {
    table: Id,
    of: Id,
    chance: f64,
    weight: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    entries: Vec<JsonEntry<'a>>,
}

#[derive(Serialize)]
struct JsonEntry<'a> {
    table: Id,
    number: usize,
    drop: &'a str,
    written: Option<f64>,
    weight: Option<f64>,
    chance_at_zero: f64,
    chance_at_infinity: f64,
}

pub fn run(set: &Set, args: &Solve, out: &mut Output) -> Result<(), Failure> {
    let Solve { table, chance, .. } = *args;
    let loot = set.loot_for(table);
    loot.outline(table)?;
    let subject = loot.drop_among(table, &set.tables.drops_named(args.of)?)?;
    let mut solutions = with_spinner(|it| loot.solve(table, subject, chance, &set.context(), it))?;
    solutions.sort_by_key(|solution| solution.weight.is_none());
    let weight = solutions.first().and_then(|solution| solution.weight);
    let reason = weight
        .is_none()
        .then(|| why_not(set, &loot, args, subject, &solutions));
    let reason = reason.transpose()?;
    let entries = solutions.iter().map(|it| JsonEntry {
        table: it.table,
        number: it.index + 1,
        drop: &it.entry,
        written: it.written,
        weight: it.weight,
        chance_at_zero: it.chance_at_zero,
        chance_at_infinity: it.chance_at_infinity,
    });
    let written = match out.format {
        Format::Json => out.json(&JsonSolved {
            of: args.of,
            reason: reason.as_deref(),
            entries: entries.collect(),
            table,
            chance,
            weight,
        }),
        Format::Csv => write_csv(entries, out),
        Format::Text if reason.is_some() => Ok(()),
        Format::Text => {
            let rolls = set.rolls_of(table, 1);
            let rest = format!(
                " at {} in {rolls} of {table}{}",
                percent(chance),
                set.setting()
            );
            out.heading(args.of, rest)
                .and_then(|()| show(&solutions, out))
        }
    };
    reason.map_or(written, |reason| Err(Failure::Unmet(reason)))
}

fn why_not(
    set: &Set,
    loot: &Loot,
    args: &Solve,
    subject: Subject,
    solutions: &[Solution],
) -> Result<String, Failure> {
    let Solve { table, of, .. } = *args;
    let start = format!(
        "no weight gives `{of}` a chance of {}",
        percent(args.chance)
    );
    if let Some(first) = solutions.first() {
        let [at_zero, at_most] = [first.chance_at_zero, first.chance_at_infinity].map(|chance| {
            // The largest weight that is tried leaves a trace of the other entries.
            percent((chance * 1e12).round() / 1e12)
        });
        let ends = [first.chance_at_zero, first.chance_at_infinity];
        let margin = 1e-9 * args.chance;
        let is_between = ends.iter().any(|end| *end < args.chance - margin)
            && ends.iter().any(|end| *end > args.chance + margin);
        let growth = match is_between {
            true => format!("it leaps to {at_most}, since no other entry of the list can be drawn"),
            false => format!("it only approaches {at_most} as the weight grows"),
        };
        let list = first.table;
        return Ok(format!(
            "{start}: with a weight of 0 in `{list}` it is {at_zero}, and {growth}"
        ));
    }
    let now = loot.odds(table, &set.context())?.chance(subject);
    let gates = loot.gates_of(subject, &set.context());
    Ok(match gates.iter().find(|gate| gate.table == table) {
        _ if now > 0.0 => format!("{start}: no weight has a say in its {}", percent(now)),
        Some(gate) => format!("{start}: `{table}` drops it only if {}", gate.condition),
        None => format!("{start}: `{table}` does not drop it"),
    })
}

fn write_csv<'a>(
    mut entries: impl Iterator<Item = JsonEntry<'a>>,
    out: &mut Output,
) -> Result<(), Failure> {
    out.header("table,number,drop,written,weight,chance_at_zero,chance_at_infinity")?;
    entries.try_for_each(|it| {
        out.record([
            Field::id(it.table),
            Field::plain(it.number),
            Field::text(it.drop),
            Field::optional(it.written),
            Field::optional(it.weight),
            Field::plain(it.chance_at_zero),
            Field::plain(it.chance_at_infinity),
        ])
    })
}

fn show(solutions: &[Solution], out: &mut Output) -> Result<(), Failure> {
    let columns = [
        Column::Words("in table"),
        Column::Figures("entry"),
        Column::Words("drop"),
        Column::Figures("weight now"),
        Column::Figures("write"),
    ];
    // Seven digits hit any chance that a player could tell apart.
    let short = |weight: f64| {
        format!("{weight:.6e}")
            .parse()
            .unwrap_or(weight)
            .to_string()
    };
    let cells = solutions.iter().map(|it| {
        [
            it.table.to_string(),
            (it.index + 1).to_string(),
            it.entry.clone(),
            it.written.map_or("varies".into(), |it| it.to_string()),
            it.weight.map_or("none does".into(), short),
        ]
    });
    out.write(Grid::new(columns, cells))?;
    match solutions.len() {
        1 => Ok(()),
        _ => out.note("Change one of them, and leave the others as they are."),
    }
}
