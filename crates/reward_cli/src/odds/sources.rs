//! `rewards odds --of`: every table that drops something, now or under a condition.

use std::collections::{BTreeMap, BTreeSet};

use reward_core::{Id, RewardKind, Subject, loot::odds::Gate};
use serde::Serialize;

use super::{
    forecasts,
    json::JsonDrop,
    rows::{self, COLUMNS, Row},
};
use crate::{
    args::Shared,
    failure::Failure,
    load::Set,
    output::{
        Field, Format, Output,
        figures::counted,
        grid::{Column, Grid},
    },
    work::with_spinner,
};

#[derive(Serialize)]
struct JsonSources<'a> {
    of: Id,
    tables: Vec<JsonSource<'a>>,
    conditional: Vec<JsonGate<'a>>,
}

#[derive(Serialize)]
struct JsonSource<'a> {
    table: Id,
    #[serde(flatten)]
    odds: JsonDrop,
    #[serde(skip_serializing_if = "Option::is_none")]
    condition: Option<&'a str>,
}

#[derive(Serialize)]
struct JsonGate<'a> {
    table: Id,
    kind: RewardKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Id>,
    condition: &'a str,
}

/// A table that can give the drop as things stand.
struct Source {
    table: Id,
    row: Row,
    /// What it needs, if anything, which holds at least by chance.
    condition: Option<String>,
}

pub fn run(
    set: &Set,
    id: Id,
    rolls: u64,
    shared: &Shared,
    out: &mut Output,
) -> Result<(), Failure> {
    let (sources, closed) = find(set, &set.tables.drops_named(id)?, rolls, shared)?;
    match out.format {
        Format::Json => {
            let tables = sources.iter().map(|source| JsonSource {
                table: source.table,
                odds: (&source.row).into(),
                condition: source.condition.as_deref(),
            });
            let conditional = closed.iter().map(|gate| JsonGate {
                table: gate.table,
                kind: gate.subject.kind,
                id: gate.subject.id,
                condition: &gate.condition,
            });
            out.json(&JsonSources {
                of: id,
                tables: tables.collect(),
                conditional: conditional.collect(),
            })
        }
        Format::Csv => write_csv(&sources, &closed, out),
        Format::Text => {
            let rolls = if rolls == 1 {
                "one roll".into()
            } else {
                counted(rolls, "roll")
            };
            out.heading(
                id,
                format_args!(", in {rolls} of each table{}", set.setting()),
            )?;
            show(&sources, &closed, out)
        }
    }
}

/// The tables that can give the subjects now, best first, and the gates of those that cannot.
fn find(
    set: &Set,
    subjects: &[Subject],
    rolls: u64,
    shared: &Shared,
) -> Result<(Vec<Source>, Vec<Gate>), Failure> {
    let loot = set.loot();
    let context = set.context();
    let gates = subjects.iter().flat_map(|it| loot.gates_of(*it, &context));
    let mut gates: BTreeMap<_, _> = gates.map(|it| ((it.table, it.subject), it)).collect();
    let mut tables: BTreeSet<_> = gates.keys().map(|(table, _)| *table).collect();
    for subject in subjects {
        let open = with_spinner(|_| loot.sources_of(*subject, &context));
        tables.extend(open.iter().map(|source| source.table));
    }
    let mut sources = Vec::new();
    for forecast in forecasts(set, loot, &Vec::from_iter(tables), rolls, shared)? {
        let table = forecast.table;
        for subject in subjects
            .iter()
            .filter(|it| forecast.odds.of(**it).is_some())
        {
            sources.push(Source {
                row: Row::of(&forecast, *subject),
                condition: gates.remove(&(table, *subject)).map(|gate| gate.condition),
                table,
            });
        }
    }
    sources.sort_by(|a, b| {
        (b.row.chance.total_cmp(&a.row.chance)).then(b.row.mean.total_cmp(&a.row.mean))
    });
    Ok((sources, gates.into_values().collect()))
}

/// A table that cannot give the drop now has a chance of 0.
fn write_csv(sources: &[Source], closed: &[Gate], out: &mut Output) -> Result<(), Failure> {
    out.header(&format!("table,{COLUMNS},condition"))?;
    for source in sources {
        rows::warn_of_estimated_waits(source.table, std::slice::from_ref(&source.row));
        let condition = Field::text(source.condition.as_deref().unwrap_or_default());
        let fields = [Field::id(source.table)]
            .into_iter()
            .chain(source.row.fields());
        out.record(fields.chain([condition]))?;
    }
    closed.iter().try_for_each(|gate| {
        let mut fields = vec![
            Field::id(gate.table),
            Field::plain(gate.subject.kind),
            Field::id(gate.subject.id),
            Field::plain(0),
            Field::plain(0),
            Field::plain(true),
        ];
        fields.resize(1 + COLUMNS.split(',').count(), Field::text(""));
        fields.push(Field::text(&gate.condition));
        out.record(fields)
    })
}

fn show(sources: &[Source], closed: &[Gate], out: &mut Output) -> Result<(), Failure> {
    match (sources, closed) {
        ([], []) => out.line("No table drops it.")?,
        ([], _) => out.line("No table drops it as things stand.")?,
        _ => rows::show(
            "table",
            sources.iter().map(|it| (it.table.to_string(), &it.row)),
            out,
        )?,
    }
    if closed.is_empty() {
        return Ok(());
    }
    let columns = ["table", "kind", "drops it only if"].map(Column::Words);
    let cells = closed.iter().map(|gate| {
        let kind = gate.subject.kind.to_string();
        [gate.table.to_string(), kind, gate.condition.clone()]
    });
    out.write(format_args!("\n{}", Grid::new(columns, cells)))
}
