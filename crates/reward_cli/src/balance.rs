//! `rewards balance`: percentiles at each checkpoint of a scenario.

use reward_core::{
    Id,
    balance::{Balance, Checkpoint, Scenario, Spread},
};
use serde::Serialize;

use crate::{
    args::{self, Shared},
    failure::Failure,
    load::Set,
    output::{
        BOLD, Field, Format, Output,
        figures::{JsonNumber, counted, mean},
        grid::{Column, Grid},
    },
    work::with_progress,
};

#[derive(Serialize)]
struct JsonBalance {
    runs: u64,
    seed: u64,
    checkpoints: Vec<JsonCheckpoint>,
}

#[derive(Serialize)]
struct JsonCheckpoint {
    name: Id,
    metrics: Vec<JsonSpread>,
}

#[derive(Serialize)]
struct JsonSpread {
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Id>,
    p5: JsonNumber,
    p50: JsonNumber,
    p95: JsonNumber,
    mean: f64,
}

pub fn run(
    set: &Set,
    args: &args::Balance,
    shared: &Shared,
    out: &mut Output,
) -> Result<(), Failure> {
    let args::Balance { runs, seed, .. } = *args;
    let scenario = Scenario::from_path(&args.scenario, &set.tables)?;
    let balance = with_progress(shared, runs, "runs", |progress| {
        scenario.simulate(&set.vars, seed, runs, progress)
    })??;
    match out.format {
        Format::Json => {
            let checkpoints = balance.checkpoints.iter().map(json).collect();
            out.json(&JsonBalance {
                runs,
                seed,
                checkpoints,
            })
        }
        Format::Csv => csv(&balance, out),
        Format::Text => {
            let runs = counted(runs, "run");
            let setting = set.setting();
            out.line(format_args!(
                "{BOLD}{runs}{BOLD:#} with seed {seed}{setting}"
            ))?;
            show(&balance, out)
        }
    }
}

fn json(checkpoint: &Checkpoint) -> JsonCheckpoint {
    let metrics = checkpoint.spreads.iter().map(|spread| {
        let [p5, p50, p95] = spread.percentiles().map(JsonNumber);
        JsonSpread {
            kind: spread.metric.kind(),
            id: spread.metric.id(),
            p5,
            p50,
            p95,
            mean: spread.mean,
        }
    });
    JsonCheckpoint {
        name: checkpoint.name,
        metrics: metrics.collect(),
    }
}

fn csv(balance: &Balance, out: &mut Output) -> Result<(), Failure> {
    out.header("checkpoint,kind,id,p5,p50,p95,mean")?;
    for checkpoint in &balance.checkpoints {
        for spread in &checkpoint.spreads {
            let [p5, p50, p95] = spread.percentiles();
            out.record([
                Field::id(checkpoint.name),
                Field::plain(spread.metric.kind()),
                Field::id(spread.metric.id()),
                Field::plain(p5),
                Field::plain(p50),
                Field::plain(p95),
                Field::plain(spread.mean),
            ])?;
        }
    }
    Ok(())
}

/// One block for each metric, so that its growth can be read down the page.
fn show(balance: &Balance, out: &mut Output) -> Result<(), Failure> {
    let [p5, p50, p95, average] = ["5%", "median", "95%", "mean"].map(Column::Figures);
    let columns = [
        Column::Words(""),
        Column::Words("checkpoint"),
        p5,
        p50,
        p95,
        average,
        Column::Bar,
    ];
    let mut rows = Vec::new();
    let mut steady = Vec::new();
    for (at, first) in balance.checkpoints[0].spreads.iter().enumerate() {
        let spreads = || {
            balance
                .checkpoints
                .iter()
                .map(|it| (it.name, it.spreads[at]))
        };
        let [lowest, ..] = first.percentiles();
        let is_steady =
            |it: Spread| it.p5 == first.p5 && it.p95 == it.p5 && it.mean == lowest.to_f64();
        if balance.checkpoints.len() > 1 && spreads().all(|(_, it)| is_steady(it)) {
            steady.push(format!("{} {lowest}", first.metric));
            continue;
        }
        let scale = spreads().fold((0, 1), |(low, high), (_, it)| {
            (it.p5.min(low), it.p95.max(high))
        });
        let mut title = first.metric.to_string();
        rows.extend(spreads().map(|(name, it)| {
            let [p5, p50, p95] = it.percentiles().map(|figure| figure.to_string());
            let title = std::mem::take(&mut title);
            [
                title,
                name.to_string(),
                p5,
                p50,
                p95,
                mean(it.mean),
                whiskers(it, scale),
            ]
        }));
    }
    if !rows.is_empty() {
        out.write(format_args!("\n{}", Grid::new(columns, rows)))?;
    }
    if steady.is_empty() {
        return Ok(());
    }
    out.note(format_args!("The same throughout: {}", steady.join(", ")))
}

/// A line from the 5th to the 95th percentile, with a dot at the median.
fn whiskers(spread: Spread, (low, high): (i64, i64)) -> String {
    const CELLS: f64 = 23.0;
    let cell = |value: i64| {
        (value.abs_diff(low) as f64 / high.abs_diff(low) as f64 * CELLS).round() as usize
    };
    let [from, middle, to] = [spread.p5, spread.p50, spread.p95].map(cell);
    format!(
        "{:from$}{}●{}",
        "",
        "─".repeat(middle - from),
        "─".repeat(to - middle)
    )
}
