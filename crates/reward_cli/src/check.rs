//! `rewards check`: every error and warning.

use std::path::Path;

use reward_core::{
    Tables,
    diagnostic::{Diagnostic, Diagnostics, Escaped, Severity},
};
use serde::Serialize;

use crate::{
    args::Shared,
    failure::{Failure, show},
    load::read_tables,
    output::{BOLD, Field, Format, Output, figures::counted},
};

#[derive(Serialize)]
struct Report<'a> {
    ok: bool,
    diagnostics: Vec<&'a Diagnostic>,
    omitted: usize,
}

pub fn run(
    file: &Path,
    deny_warnings: bool,
    shared: &Shared,
    out: &mut Output,
) -> Result<(), Failure> {
    let tables = read_tables(file, shared);
    let report = tables
        .as_ref()
        .map_or_else(|errors| errors, Tables::warnings);
    show(report);
    let is_denied = deny_warnings && !report.is_empty();
    let written = match (out.format, &tables) {
        (Format::Json, _) => out.json(&Report {
            ok: tables.is_ok() && !is_denied,
            diagnostics: report.iter().collect(),
            omitted: report.omitted(),
        }),
        (Format::Csv, _) => csv(report, out),
        (Format::Text, Ok(tables)) if !is_denied => out.line(format_args!(
            "{BOLD}{}{BOLD:#} is fine: {} in {}, {}",
            Escaped(&file.to_string_lossy()),
            counted(tables.loot().names().len() as u64, "table"),
            counted(tables.files().len() as u64, "file"),
            counted((report.iter().len() + report.omitted()) as u64, "warning"),
        )),
        (Format::Text, _) => Ok(()),
    };
    // Bad tables decide the status, even if nobody reads the output.
    match tables {
        Err(_) => Err(Failure::Checked),
        Ok(_) if is_denied => Err(Failure::Unmet("`--deny-warnings` allows no warning".into())),
        Ok(_) => written,
    }
}

fn csv(report: &Diagnostics, out: &mut Output) -> Result<(), Failure> {
    out.header("severity,file,line,column,message,help")?;
    report.iter().try_for_each(|one| {
        let place = one.place.as_ref();
        out.record([
            Field::plain(match one.severity {
                Severity::Warning => "warning",
                _ => "error",
            }),
            Field::text(place.map_or("", |place| &place.file)),
            Field::optional(place.map(|place| place.line)),
            Field::optional(place.map(|place| place.column)),
            Field::text(&one.message),
            Field::text(one.help.as_deref().unwrap_or_default()),
        ])
    })
}
