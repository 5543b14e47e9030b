//! `rewards diff`: what an edit did to the odds.

use std::collections::BTreeSet;

use reward_core::{
    Id,
    loot::odds::PityOdds,
    questions::{Change, ChangeOf, ChangeSide, Diff, PityChange},
};
use serde::Serialize;

use crate::{
    args::{self, Shared},
    failure::{Failure, warn},
    load::{Set, load_both},
    odds::{
        json::JsonFigures,
        rows::{name, note_estimate},
    },
    output::{
        Field, Format, Output,
        figures::{counted, marked, mean, percent},
        grid::{Column, Grid},
        markdown,
    },
    work::with_spinner,
};

#[derive(Serialize)]
struct JsonDiff<'a> {
    changes: Vec<JsonChange>,
    pity: Vec<JsonPityChange>,
    unmoved: &'a [Id],
}

#[derive(Serialize)]
struct JsonChange {
    table: Id,
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Id>,
    old: Option<JsonSide>,
    new: Option<JsonSide>,
    /// `null` for a new row.
    relative: f64,
}

#[derive(Serialize)]
struct JsonSide {
    #[serde(flatten)]
    figures: JsonFigures,
    exact: bool,
}

#[derive(Serialize)]
struct JsonPityChange {
    table: Id,
    id: Id,
    old_mean_tries: Option<f64>,
    new_mean_tries: Option<f64>,
    relative: f64,
}

impl From<&Change> for JsonChange {
    fn from(change: &Change) -> Self {
        let figures = |it: ChangeSide| JsonSide {
            figures: JsonFigures::new(it.chance, it.mean, it.intervals),
            exact: it.exact,
        };
        let (kind, id) = match change.of {
            ChangeOf::Drop(subject) => (subject.kind.name(), subject.id),
            ChangeOf::Affix(id) => ("affix", Some(id)),
            _ => ("other", None),
        };
        Self {
            table: change.table,
            old: change.old.map(figures),
            new: change.new.map(figures),
            relative: change.relative,
            kind,
            id,
        }
    }
}

pub fn run(args: &args::Diff, shared: &Shared, out: &mut Output) -> Result<(), Failure> {
    let [old, new] = load_both(&args.old, &args.new, shared)?;
    let diff = with_spinner(|progress| old.tables.diff(&new.tables, &new.context(), progress))?;
    for (table, why) in &diff.refused {
        warn(format_args!("`{table}` is left out: {why}"));
    }
    let written = match out.format {
        Format::Json => out.json(&JsonDiff {
            changes: diff.changes.iter().map(Into::into).collect(),
            pity: diff.pity.iter().map(json_pity).collect(),
            unmoved: &diff.unmoved,
        }),
        Format::Csv => write_csv(&diff, out),
        Format::Text => show(&diff, &new, args.markdown, out),
    };
    // The limit decides the status, even if nobody reads the output.
    match args.fail_over.filter(|share| diff.exceeds(*share)) {
        Some(share) => Err(Failure::Unmet(format!(
            "the odds moved by more than {}%",
            mean(share * 100.0)
        ))),
        None => written,
    }
}

fn json_pity(change: &PityChange) -> JsonPityChange {
    JsonPityChange {
        table: change.table,
        id: change.new.id,
        old_mean_tries: change.old.mean_tries,
        new_mean_tries: change.new.mean_tries,
        relative: change.relative,
    }
}

/// A pity rule has `pity` as its kind, and its mean tries under the means.
fn write_csv(diff: &Diff, out: &mut Output) -> Result<(), Failure> {
    out.header("table,kind,id,old_chance,new_chance,old_mean,new_mean,relative,exact")?;
    let relative = |share: f64| Field::optional(share.is_finite().then_some(share));
    for change in &diff.changes {
        let JsonChange { kind, id, .. } = change.into();
        let sides = [change.old, change.new];
        let mut fields = vec![Field::id(change.table), Field::plain(kind), Field::id(id)];
        fields.extend(sides.map(|it| Field::optional(it.map(|it| it.chance))));
        fields.extend(sides.map(|it| Field::optional(it.map(|it| it.mean))));
        fields.extend([relative(change.relative), Field::plain(is_exact(change))]);
        out.record(fields)?;
    }
    diff.pity.iter().try_for_each(|change| {
        let sides = [change.old, change.new];
        let mut fields = vec![
            Field::id(change.table),
            Field::plain("pity"),
            Field::id(change.new.id),
        ];
        fields.extend(sides.map(|it| Field::plain(it.next_chance)));
        fields.extend(sides.map(|it| Field::optional(it.mean_tries)));
        fields.extend([relative(change.relative), Field::plain(true)]);
        out.record(fields)
    })
}

fn is_exact(change: &Change) -> bool {
    [change.old, change.new].iter().flatten().all(|it| it.exact)
}

fn show(diff: &Diff, set: &Set, as_markdown: bool, out: &mut Output) -> Result<(), Failure> {
    let text = |text: String| {
        if as_markdown {
            markdown::escaped(&text)
        } else {
            text
        }
    };
    let changed = diff.changes.iter().map(|change| change.table);
    let tables: BTreeSet<_> = changed.chain(diff.pity.iter().map(|it| it.table)).collect();
    let setting = text(set.setting());
    match (diff.changes.len() + diff.pity.len()) as u64 {
        0 => out.line(format_args!("No odds moved{setting}."))?,
        count => {
            let tables = counted(tables.len() as u64, "table");
            out.line(format_args!(
                "{} in {tables}{setting}",
                counted(count, "change")
            ))?;
        }
    }
    if !diff.changes.is_empty() {
        let columns = [
            Column::Words("table"),
            Column::Words("id"),
            Column::Words("kind"),
            Column::Figures("change"),
            Column::Words("chance"),
            Column::Words("mean"),
        ];
        let grid = Grid::new(columns, diff.changes.iter().map(cells));
        out.write(format_args!("\n{}", grid.into_markdown_if(as_markdown)))?;
    }
    if !diff.pity.is_empty() {
        let columns = ["table", "pity", "mean tries", "rule"].map(Column::Words);
        let grid = Grid::new(columns, diff.pity.iter().map(pity_cells));
        out.write(format_args!("\n{}", grid.into_markdown_if(as_markdown)))?;
    }
    if !diff.unmoved.is_empty() {
        let names: Vec<_> = diff.unmoved.iter().map(ToString::to_string).collect();
        out.line(format_args!(
            "\nEdited, but the first roll is the same: {}",
            text(names.join(", "))
        ))?;
        out.more_note("Another --var or --flag, or later rolls, may show a change.")?;
    }
    note_estimate(diff.changes.iter().all(is_exact), out)
}

fn cells(change: &Change) -> [String; 6] {
    let JsonChange { kind, id, .. } = change.into();
    let both = |figure: fn(ChangeSide) -> String| {
        let side =
            |it: Option<ChangeSide>| it.map_or("none".into(), |it| marked(it.exact, figure(it)));
        arrow(side(change.old), side(change.new))
    };
    let size = match (change.old, change.new) {
        (None, _) => "new".into(),
        (_, None) => "gone".into(),
        (Some(old), Some(new)) => {
            let of_chance = (new.chance - old.chance) / old.chance;
            let is_of_chance = of_chance.abs() >= change.relative;
            let has_risen = if is_of_chance {
                of_chance > 0.0
            } else {
                new.mean > old.mean
            };
            let sign = if has_risen { '+' } else { '-' };
            match change.relative * 100.0 {
                f64::INFINITY => "from 0".into(),
                size @ 0.1.. => format!("{sign}{size:.1}%"),
                _ => format!("{sign}{}", percent(change.relative)),
            }
        }
    };
    [
        change.table.to_string(),
        name(id),
        kind.to_owned(),
        size,
        both(|it| percent(it.chance)),
        both(|it| mean(it.mean)),
    ]
}

fn pity_cells(change: &PityChange) -> [String; 4] {
    let tries = |it: PityOdds| it.mean_tries.map_or("never".into(), mean);
    [
        change.table.to_string(),
        change.new.id.to_string(),
        arrow(tries(change.old), tries(change.new)),
        arrow(change.old.rule.to_string(), change.new.rule.to_string()),
    ]
}

fn arrow(old: String, new: String) -> String {
    if old == new {
        old
    } else {
        old + " → " + &new
    }
}
