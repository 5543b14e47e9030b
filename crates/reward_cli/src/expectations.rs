//! `rewards test`: holds the odds against a file of expectations.

use std::path::Path;

use reward_core::{
    Id, RewardKind,
    diagnostic::{Diagnostic, Diagnostics},
    questions::{Check, Expectations, Figure, Verdict},
};
use serde::Serialize;

use crate::{
    failure::{Failure, show},
    load::{Set, in_brackets},
    odds::rows::ends,
    output::{Field, Format, Output, figures::counted},
    work::with_spinner,
};

#[derive(Serialize)]
struct JsonReport {
    ok: bool,
    results: Vec<JsonResult>,
}

#[derive(Serialize)]
struct JsonResult {
    ok: bool,
    line: usize,
    table: Id,
    kind: RewardKind,
    of: &'static str,
    checks: Vec<JsonCheck>,
}

#[derive(Serialize)]
struct JsonCheck {
    ok: bool,
    line: usize,
    figure: String,
    min: Option<f64>,
    max: Option<f64>,
    got: Option<f64>,
    exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    interval: Option<[f64; 2]>,
}

impl From<&Check> for JsonCheck {
    fn from(check: &Check) -> Self {
        let end = |end: &f64| end.is_finite().then_some(*end);
        Self {
            ok: check.holds(),
            line: check.place.line,
            figure: check.figure.to_string(),
            min: end(check.expected.start()),
            max: end(check.expected.end()),
            got: check.got,
            exact: check.interval.is_none(),
            interval: check.interval.map(ends),
        }
    }
}

pub fn run(set: &Set, file: &Path, out: &mut Output) -> Result<(), Failure> {
    let expectations = Expectations::from_path(file, &set.tables)?;
    show(expectations.warnings());
    let verdicts = with_spinner(|progress| expectations.run(&set.vars, progress))?;
    let failures = verdicts.iter().flat_map(|verdict| {
        let failed = verdict.checks.iter().filter(|check| !check.holds());
        failed.map(move |check| failure(verdict, check))
    });
    show(&failures.collect::<Diagnostics>());
    let failed = verdicts.iter().filter(|verdict| !verdict.holds()).count();
    let all = counted(verdicts.len() as u64, "expectation");
    let written = match out.format {
        Format::Json => out.json(&JsonReport {
            ok: failed == 0,
            results: verdicts.iter().map(result).collect(),
        }),
        Format::Csv => write_csv(&verdicts, out),
        Format::Text => out.line(format_args!("{} of {all} met", verdicts.len() - failed)),
    };
    // A failure decides the status, even if nobody reads the output.
    match failed {
        0 => written,
        _ => Err(Failure::Told),
    }
}

fn result(verdict: &Verdict) -> JsonResult {
    JsonResult {
        ok: verdict.holds(),
        line: verdict.place.line,
        table: verdict.table,
        kind: verdict.subject.kind,
        of: verdict.subject.name(),
        checks: verdict.checks.iter().map(Into::into).collect(),
    }
}

fn write_csv(verdicts: &[Verdict], out: &mut Output) -> Result<(), Failure> {
    out.header("ok,line,table,kind,id,figure,min,max,got,exact")?;
    for verdict in verdicts {
        for check in verdict.checks.iter().map(JsonCheck::from) {
            out.record([
                Field::plain(check.ok),
                Field::plain(check.line),
                Field::id(verdict.table),
                Field::plain(verdict.subject.kind),
                Field::id(verdict.subject.id),
                Field::plain(check.figure),
                Field::optional(check.min),
                Field::optional(check.max),
                Field::optional(check.got),
                Field::plain(check.exact),
            ])?;
        }
    }
    Ok(())
}

fn failure(verdict: &Verdict, check: &Check) -> Diagnostic {
    let JsonCheck { min, max, .. } = check.into();
    let expected = match (min, max) {
        (Some(min), Some(max)) if min == max => min.to_string(),
        (Some(min), Some(max)) => format!("{min} to {max}"),
        (Some(min), None) => format!("at least {min}"),
        (None, _) => format!("at most {}", check.expected.end()),
    };
    // Enough digits to show a miss, and too few to show rounding error.
    let short = |figure: f64| format!("{figure:.10e}").parse().unwrap_or(figure);
    let got = match (check.got.map(short), check.interval) {
        (None, _) => "never".to_owned(),
        (Some(got), None) => got.to_string(),
        (Some(got), Some(it)) => format!("about {got} ({:.4} to {:.4})", it.low, it.high),
    };
    let rolls = match (verdict.rolls, check.figure) {
        (1, _) | (_, Figure::RollsFor(_)) => String::new(),
        (rolls, _) => format!(" over {}", counted(rolls, "roll")),
    };
    let message = format!(
        "{} of {} in {}{rolls}{}: expected {expected}, got {got}",
        check.figure,
        verdict.subject.name(),
        verdict.table,
        in_brackets(&verdict.vars),
    );
    Diagnostic::error(message).at(check.place.clone())
}
