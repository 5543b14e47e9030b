//! `rewards roll`: sample drops, and how they came about.

use std::collections::BTreeMap;

use reward_core::{
    Id, Reward, RewardKind, Stream,
    loot::{
        Roll,
        trace::{LeftOut, Step, Trace},
    },
};
use serde::Serialize;

use crate::{
    args,
    failure::Failure,
    load::Set,
    output::{BOLD, DIM, Field, Format, Output, compact_json, figures::JsonNumber},
    piece::JsonPiece,
};

#[derive(Serialize)]
struct JsonRoll<'a> {
    drops: Vec<JsonDrop<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<JsonStep<'a>>>,
}

#[derive(Serialize)]
struct JsonDrop<'a> {
    kind: RewardKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Id>,
    amount: JsonNumber,
    #[serde(flatten)]
    piece: Option<JsonPiece<'a>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    props: BTreeMap<Id, serde_json::Value>,
}

#[derive(Serialize)]
struct JsonStep<'a> {
    depth: u32,
    node: &'a str,
    choice: Option<&'a str>,
    chance: Option<f64>,
    left_out: Vec<JsonLeftOut<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    formulas: &'a [String],
}

#[derive(Serialize)]
struct JsonLeftOut<'a> {
    entry: &'a str,
    reason: String,
}

/// Prints each roll as it is made, so that any count fits in memory.
pub fn run(set: &Set, args: &args::Roll, out: &mut Output) -> Result<(), Failure> {
    let context = set.context();
    let loot = set.loot_for(args.table);
    let mut stream = Stream::new(args.seed);
    let mut roll = if args.explain {
        Roll::traced()
    } else {
        Roll::new()
    };
    for number in 1..=args.count {
        loot.roll_continuing(args.table, &context, &mut stream, &mut roll)?;
        match out.format {
            Format::Text => text(args, number, &roll, out)?,
            Format::Json => json(args, number, &roll, out)?,
            Format::Csv => csv(number, &roll, out)?,
        }
    }
    Ok(())
}

fn text(args: &args::Roll, number: u64, roll: &Roll, out: &mut Output) -> Result<(), Failure> {
    let drops: Vec<_> = roll.drops().iter().map(Reward::to_string).collect();
    let drops = if drops.is_empty() {
        "nothing".into()
    } else {
        drops.join(", ")
    };
    let width = args.count.ilog10() as usize + 1;
    let Some(trace) = roll.trace() else {
        return out.line(format_args!("{DIM}{number:>width$}{DIM:#}  {drops}"));
    };
    let gap = if number > 1 { "\n" } else { "" };
    out.line(format_args!(
        "{gap}{DIM}{number:>width$}{DIM:#}  {BOLD}{drops}{BOLD:#}"
    ))?;
    let steps = trace.to_string();
    (steps.lines()).try_for_each(|line| out.line(format_args!("{:width$}  {line}", "")))
}

fn json(args: &args::Roll, number: u64, roll: &Roll, out: &mut Output) -> Result<(), Failure> {
    if number == 1 {
        let table = compact_json(&args.table)?;
        let seed = args.seed;
        out.line(format_args!(
            r#"{{"table": {table}, "seed": {seed}, "rolls": ["#
        ))?;
    }
    let roll = compact_json(&JsonRoll {
        drops: roll.drops().iter().map(json_drop).collect(),
        steps: roll
            .trace()
            .map(|it| it.steps().iter().map(json_step).collect()),
    })?;
    let end = if number < args.count { "," } else { "\n]}" };
    out.line(format_args!("  {roll}{end}"))
}

fn json_drop(drop: &Reward) -> JsonDrop<'_> {
    JsonDrop {
        kind: drop.kind(),
        id: drop.id(),
        amount: JsonNumber(drop.exact_amount()),
        piece: drop.piece().map(JsonPiece::from),
        props: drop.props().read().unwrap_or_default(),
    }
}

fn json_step(step: &Step) -> JsonStep<'_> {
    let left_out = step.left_out.iter().map(|it| JsonLeftOut {
        entry: &it.entry,
        reason: it.reason.to_string(),
    });
    JsonStep {
        depth: step.depth,
        node: &step.node,
        choice: step.choice.as_deref(),
        chance: step.chance,
        left_out: left_out.collect(),
        formulas: &step.formulas,
    }
}

fn csv(number: u64, roll: &Roll, out: &mut Output) -> Result<(), Failure> {
    if let Some(trace) = roll.trace() {
        return csv_steps(number, trace, out);
    }
    if number == 1 {
        out.header("roll,kind,id,amount")?;
    }
    // A roll that gave nothing keeps its row, so that rolls can be counted.
    let drops = roll.drops().iter().map(Some);
    for drop in drops.chain(roll.drops().is_empty().then_some(None)) {
        out.record([
            Field::plain(number),
            Field::optional(drop.map(Reward::kind)),
            Field::id(drop.and_then(Reward::id)),
            Field::optional(drop.map(Reward::exact_amount)),
        ])?;
    }
    Ok(())
}

fn csv_steps(number: u64, trace: &Trace, out: &mut Output) -> Result<(), Failure> {
    if number == 1 {
        out.header("roll,depth,node,choice,chance,left_out")?;
    }
    trace.steps().iter().try_for_each(|step| {
        let told = |it: &LeftOut| format!("{}: {}", it.entry, it.reason);
        let left_out: Vec<_> = step.left_out.iter().map(told).collect();
        out.record([
            Field::plain(number),
            Field::plain(step.depth),
            Field::text(&step.node),
            Field::text(step.choice.as_deref().unwrap_or_default()),
            Field::optional(step.chance),
            Field::text(&left_out.join("; ")),
        ])?;
        step.formulas.iter().try_for_each(|formula| {
            out.record([
                Field::plain(number),
                Field::plain(step.depth + 1),
                Field::text("formula"),
                Field::text(formula),
                Field::text(""),
                Field::text(""),
            ])
        })
    })
}
