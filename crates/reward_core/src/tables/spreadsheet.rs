//! Reads loot tables from the rows of a CSV file.
//!
//! The rows are translated to RON, which is then read as any other file is, so a spreadsheet gets
//! the same checks and the same formulas. `grid` splits the text into cells, `header` finds the
//! columns, `row` and `quantity` read the cells, and `ron_text` writes them out with their places.

mod cells;
mod grid;
mod header;
pub(crate) mod layout;
mod quantity;
mod ron_text;
mod row;
mod spellings;

use std::{fmt::Display, ops::Range, path::Path, sync::Arc};

use self::{header::Header, quantity::Notation, row::DropRow};
use crate::{
    reading::{
        checker::Checker,
        text::{CellPlace, FileText},
    },
    words::{
        diagnostic::{Diagnostic, Place, Severity},
        limit,
    },
};

fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let extension = Path::new(path).extension().unwrap_or_default();
    extensions
        .iter()
        .any(|it| extension.eq_ignore_ascii_case(it))
}

pub(crate) fn is_spreadsheet(path: &str) -> bool {
    has_extension(path, &["csv", "tsv"])
}

/// Gives the `error` that a file cannot be decoded the fix for a spreadsheet, if the file is one.
pub(super) fn advise(path: &str, error: Diagnostic) -> Diagnostic {
    if has_extension(path, &["xlsx", "xls", "ods", "numbers"]) {
        Diagnostic::error(format_args!("`{path}` is a workbook, which cannot be read"))
            .with_help("export its sheet as CSV in UTF-8, and name that file")
    } else if is_spreadsheet(path) {
        error.with_help("save the file as UTF-8; in Excel, choose the type `CSV UTF-8`")
    } else {
        error
    }
}

/// The RON that says the same as the CSV `text`. `None` if its rows cannot be told apart; a mistake
/// in one cell is only reported, so that one report can hold them all.
pub(super) fn translate(path: &str, text: Arc<str>, check: &mut Checker) -> Option<FileText> {
    let errors = check.errors();
    let mut report = Report {
        path,
        text: &text,
        check,
    };
    let (header, rows) = Header::find(&text, &mut report)?;
    let mut filled = Vec::new();
    for row in rows {
        row.check_quotes(&mut report)?;
        filled.extend(header.pick_cells(&row, &mut report));
        if filled.len() > limit::SHEET_ROWS {
            let message = format_args!(
                "this passes the limit of {} rows in a spreadsheet",
                limit::SHEET_ROWS
            );
            report.error(
                &row.cells().next()?.place,
                message,
                "move the rest to another file",
            );
            return None;
        }
    }
    if filled.is_empty() && report.check.errors() == errors {
        let message = "this spreadsheet has no rows under its header";
        report.at_bytes(
            Severity::Warning,
            header.bytes.clone(),
            message,
            "add a row for each drop",
        );
    }
    spellings::check(&filled, &mut report);
    let notation = Notation::of(&filled, header.separator);
    let drops = filled
        .into_iter()
        .filter_map(|cells| DropRow::read(cells, &notation, &mut report));
    let ron = ron_text::write(drops);
    Some(FileText::translated(
        path,
        text.clone(),
        &ron.text,
        ron.cells,
    ))
}

/// Collects the mistakes of one spreadsheet.
struct Report<'a> {
    path: &'a str,
    text: &'a str,
    check: &'a mut Checker,
}

impl Report<'_> {
    fn at_bytes(
        &mut self,
        severity: Severity,
        bytes: Range<usize>,
        message: impl Display,
        help: impl Display,
    ) {
        self.check.record(severity, |_| {
            let place = Place::new(self.path, self.text, bytes);
            Diagnostic::error(message).at(place).with_help(help)
        });
    }

    fn error(&mut self, cell: &CellPlace, message: impl Display, help: impl Display) {
        self.at_bytes(
            Severity::Error,
            cell.bytes.clone(),
            format_args!("{cell}: {message}"),
            help,
        );
    }

    fn warn(&mut self, cell: &CellPlace, message: impl Display, help: impl Display) {
        self.at_bytes(
            Severity::Warning,
            cell.bytes.clone(),
            format_args!("{cell}: {message}"),
            help,
        );
    }
}
