//! Finds a spreadsheet's header, which tells its separator and its columns.

use std::ops::{Index, Range};

use super::{
    Report,
    grid::{Cell, Row, Rows, as_plain, stated_separator, unquoted},
};
use crate::words::{
    diagnostic::{Severity, cut_short},
    id::nearest,
    limit,
};

/// A column that is read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Column {
    Table,
    Kind,
    Id,
    Weight,
    Chance,
    Min,
    Max,
    When,
}

/// The name of each `Column`, in its order.
pub(super) const NAMES: [&str; 8] = [
    "table", "kind", "id", "weight", "chance", "min", "max", "when",
];

/// Other words for a column, with its real name.
const SYNONYMS: [(&str, &str); 12] = [
    ("type", "kind"),
    ("item", "id"),
    ("probability", "chance"),
    ("rate", "chance"),
    ("odds", "chance"),
    ("amount", "min"),
    ("count", "min"),
    ("quantity", "min"),
    ("qty", "min"),
    ("minimum", "min"),
    ("maximum", "max"),
    ("condition", "when"),
];

const SEPARATORS: [u8; 3] = *b",;\t";

pub(super) struct Header {
    pub(super) separator: u8,
    pub(super) bytes: Range<usize>,
    pub(super) row: usize,
    pub(super) width: usize,
    /// Where each `Column` is, from 0.
    pub(super) positions: [Option<usize>; NAMES.len()],
}

impl Index<Column> for Header {
    type Output = Option<usize>;

    fn index(&self, column: Column) -> &Option<usize> {
        &self.positions[column as usize]
    }
}

fn column_name(cell: &Cell) -> String {
    as_plain(unquoted(cell.text)).to_lowercase()
}

impl Header {
    /// The first row that names `table` and `id`, by any separator, and the rows after it.
    pub(super) fn find<'a>(text: &'a str, report: &mut Report) -> Option<(Self, Rows<'a>)> {
        let mut likeliest: Option<(Self, Row)> = None;
        for separator in stated_separator(text).into_iter().chain(SEPARATORS) {
            let mut rows = Rows::new(text, separator);
            while let Some(row) = rows
                .next()
                .filter(|row| row.number <= limit::SHEET_TITLE_ROWS + 1)
            {
                let header = Self::of(&row, separator);
                if header[Column::Table].is_some() && header[Column::Id].is_some() {
                    header.check_other_columns(&row, report);
                    return Some((header, rows));
                }
                if header.known() > likeliest.as_ref().map_or(0, |(it, _)| it.known()) {
                    likeliest = Some((header, row));
                }
            }
        }
        match likeliest {
            Some((header, row)) => header.report_missing_column(&row, report),
            None if text.trim().is_empty() => {
                report.at_bytes(
                    Severity::Error,
                    0..0,
                    "the file is empty",
                    "a spreadsheet starts with a header such as `table,id,weight`",
                );
            }
            None if text.contains('\0') => {
                let message = "the file has NUL characters; its encoding may be UTF-16 without a byte-order mark";
                report.at_bytes(Severity::Error, 0..0, message, "save the file as UTF-8");
            }
            None => {
                let most = limit::SHEET_TITLE_ROWS;
                let help = format_args!(
                    "add one such as `table,id,weight`, parted by commas, semicolons or tabs, under at most {most} other rows"
                );
                report.at_bytes(
                    Severity::Error,
                    0..0,
                    "no row is a header with the columns `table` and `id`",
                    help,
                );
            }
        }
        None
    }

    fn of(row: &Row, separator: u8) -> Self {
        let mut positions = [None; NAMES.len()];
        for cell in row.cells() {
            let name = column_name(&cell);
            if let Some(known) = NAMES.iter().position(|it| *it == name) {
                positions[known].get_or_insert(cell.place.column);
            }
        }
        Self {
            separator,
            bytes: row.bytes.clone(),
            row: row.number,
            width: row.width(),
            positions,
        }
    }

    /// How many of the columns that are read it has.
    pub(super) fn known(&self) -> usize {
        self.positions.iter().flatten().count()
    }

    /// The name of the column at this position, if it is read.
    pub(super) fn name_at(&self, position: usize) -> Option<&'static str> {
        let known = self.positions.iter().position(|it| *it == Some(position))?;
        Some(NAMES[known])
    }

    /// The absent column that a cell of the header may be meant as, such as `weight` for `Wieght` or
    /// for `Drop weight`.
    fn likely_name(&self, cell: &Cell) -> Option<&'static str> {
        let name = column_name(cell);
        if name.starts_with('#') || name.is_empty() || NAMES.contains(&name.as_str()) {
            return None;
        }
        let absent = || {
            NAMES
                .into_iter()
                .zip(self.positions)
                .filter(|it| it.1.is_none())
                .map(|it| it.0)
        };
        let words = || name.split(|c: char| !c.is_alphabetic());
        let synonyms = SYNONYMS
            .into_iter()
            .filter(|(word, _)| words().any(|it| it == *word));
        let mut meant = words().chain(synonyms.map(|(_, meant)| meant));
        (meant.find_map(|word| absent().find(|it| *it == word)))
            .or_else(|| nearest(&name, absent()))
    }

    /// Other columns hold notes, and are passed over. One that was meant to be read would change the
    /// odds without a word.
    fn check_other_columns(&self, row: &Row, report: &mut Report) {
        for cell in row
            .cells()
            .filter(|it| self.name_at(it.place.column).is_none())
        {
            let name = column_name(&cell);
            if NAMES.contains(&name.as_str()) {
                report.error(
                    &cell.place,
                    format_args!("the column `{name}` is given twice"),
                    "remove one of them, or rename it",
                );
            } else if let Some(meant) = self.likely_name(&cell) {
                let message = format_args!("the column `{}` is not read", cut_short(cell.text, 40));
                let help =
                    format_args!("write `{meant}`; or, if it holds notes, start its name with `#`");
                report.warn(&cell.place, message, help);
            }
        }
    }

    fn report_missing_column(&self, row: &Row, report: &mut Report) {
        let missing = if self[Column::Table].is_none() {
            "table"
        } else {
            "id"
        };
        let message = format!("the header has no column `{missing}`");
        match row
            .cells()
            .find(|cell| self.likely_name(cell) == Some(missing))
        {
            Some(cell) => report.error(&cell.place, message, format_args!("write `{missing}`")),
            None => {
                let message = format_args!("row {}: {message}", self.row);
                report.at_bytes(
                    Severity::Error,
                    self.bytes.clone(),
                    message,
                    "add it; every row needs a `table` and an `id`",
                );
            }
        }
    }
}
