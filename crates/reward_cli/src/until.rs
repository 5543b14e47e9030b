//! `rewards until`: how many rolls it takes to get some drops.

use reward_core::{
    Id, Subject,
    loot::{
        Loot,
        odds::{Goal, Interval, Unanswered, Wait},
    },
};
use serde::Serialize;

use crate::{
    args::Until,
    failure::Failure,
    load::Set,
    odds::{
        json::JsonRolls,
        rows::{CONFIDENCES, ends, note_estimate, rolls_needed},
    },
    output::{
        Field, Format, Output,
        figures::{grouped, marked, mean, percent},
        grid::{Column, Grid},
    },
    work::with_spinner,
};

const COLUMNS: &str =
    "mean,rolls_for_50,rolls_for_90,rolls_for_99,most,exact,eventually,mean_low,mean_high";

/// A heading names no more drops than this.
const MOST_NAMED: usize = 6;

#[derive(Serialize)]
struct JsonWait {
    table: Id,
    of: Vec<&'static str>,
    all: bool,
    copies: u64,
    mean: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_interval: Option<[f64; 2]>,
    #[serde(flatten)]
    rolls: JsonRolls,
    most: Option<u64>,
    eventually: f64,
    exact: bool,
}

pub fn run(set: &Set, args: &Until, out: &mut Output) -> Result<(), Failure> {
    let loot = set.loot_for(args.table);
    let subjects = subjects(set, &loot, args)?;
    let goal = match args.all {
        true => Goal::all(subjects.iter().copied()),
        false => Goal::any(subjects.iter().copied()),
    };
    let goal = goal.with_copies(args.copies);
    let wait = with_spinner(|progress| loot.until(args.table, &goal, &set.context(), progress))?;
    match out.format {
        Format::Json => out.json(&JsonWait {
            table: args.table,
            of: subjects.iter().map(|subject| subject.name()).collect(),
            all: args.all,
            copies: args.copies,
            mean: wait.mean(),
            mean_interval: wait.mean_interval().map(ends),
            rolls: (&wait).into(),
            most: wait.most(),
            eventually: wait.eventually(),
            exact: wait.is_exact(),
        }),
        Format::Csv => {
            out.header(COLUMNS)?;
            let mut fields = vec![Field::optional(wait.mean())];
            fields.extend(CONFIDENCES.map(|it| Field::optional(wait.rolls_for(it))));
            fields.extend([
                Field::optional(wait.most()),
                Field::plain(wait.is_exact()),
                Field::plain(wait.eventually()),
                Field::optional(wait.mean_interval().map(|it| it.low)),
                Field::optional(wait.mean_interval().map(|it| it.high)),
            ]);
            out.record(fields)
        }
        Format::Text => {
            let noun = set.noun_for(args.table);
            let goal = in_words(&subjects, args);
            out.heading(
                args.table,
                format_args!(", {noun}s until {goal}{}", set.setting()),
            )?;
            if wait.is_exact() && wait.eventually() == 0.0 {
                return show_never(set, &loot, args.table, &subjects, out);
            }
            show(&wait, out)
        }
    }
}

/// The drops that `--of` names. Commas part them, unless the whole text is the name of one.
fn subjects(set: &Set, loot: &Loot, args: &Until) -> Result<Vec<Subject>, Failure> {
    // An unknown table is the first mistake to report.
    loot.outline(args.table)?;
    let mut subjects = Vec::new();
    for text in &args.of {
        let names = match set.tables.drops_named(text) {
            Ok(_) => vec![text.as_str()],
            Err(_) => text.as_str().split(',').map(str::trim).collect(),
        };
        for name in names {
            let named = set.tables.drops_named(name)?;
            match loot.drop_among(args.table, &named) {
                // Any kind with that id will do.
                Err(Unanswered::Ambiguous { .. }) if !args.all => subjects.extend(named),
                one => subjects.push(one?),
            }
        }
    }
    let mut seen = std::collections::BTreeSet::new();
    subjects.retain(|subject| seen.insert(*subject));
    Ok(subjects)
}

fn in_words(subjects: &[Subject], args: &Until) -> String {
    let names = subjects.iter().map(|it| Id::new(it.name()).to_string());
    let names = match subjects.len() {
        ..=MOST_NAMED => names.collect::<Vec<_>>().join(", "),
        count => format!("{count} drops"),
    };
    let which = match (subjects.len(), args.all) {
        (1, _) => names,
        (_, true) => format!("each of {names}"),
        (_, false) => format!("any of {names}"),
    };
    match args.copies {
        1 => which,
        copies => format!("{} of {which}", grouped(copies)),
    }
}

fn show_never(
    set: &Set,
    loot: &Loot,
    table: Id,
    subjects: &[Subject],
    out: &mut Output,
) -> Result<(), Failure> {
    out.line("Never.")?;
    for subject in subjects.iter().take(MOST_NAMED) {
        let gates = loot.gates_of(*subject, &set.context());
        if let Some(gate) = gates.iter().find(|gate| gate.table == table) {
            out.line(format_args!("{subject} needs {}.", gate.condition))?;
        }
    }
    Ok(())
}

fn show(wait: &Wait, out: &mut Output) -> Result<(), Failure> {
    let range = |interval: Option<Interval>, figure: fn(f64) -> String| {
        let end = |end: f64| {
            if end.is_finite() {
                figure(end)
            } else {
                "more".into()
            }
        };
        interval.map_or(String::new(), |it| ends(it).map(end).join(" to "))
    };
    let mut lines = vec![[
        "mean".to_owned(),
        wait.mean()
            .map_or("-".into(), |it| marked(wait.is_exact(), mean(it))),
        range(wait.mean_interval(), mean),
    ]];
    lines.extend(CONFIDENCES.map(|confidence| {
        [
            format!("{}% of players", confidence * 100.0),
            rolls_needed(wait, confidence),
            range(wait.rolls_interval(confidence), |it| grouped(it as u64)),
        ]
    }));
    if wait.is_exact() {
        let most = wait.most().map_or("no limit".into(), grouped);
        lines.push(["at most".into(), most, String::new()]);
    }
    let columns = [
        Column::Words(""),
        Column::Figures("rolls"),
        Column::Words("95% interval"),
    ];
    out.write(Grid::new(columns, lines))?;
    let share = percent(wait.eventually());
    match wait.horizon().map(grouped) {
        Some(rolls) => out.line(format_args!(
            "\n~{share} of players get there within {rolls} rolls, and no later roll was tried."
        ))?,
        None if wait.mean().is_none() => out.line(format_args!(
            "\nOnly {share} of players get there; the others never do."
        ))?,
        None => {}
    }
    note_estimate(wait.is_exact(), out)
}
