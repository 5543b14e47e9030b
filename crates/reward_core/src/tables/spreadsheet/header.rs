//! Finds a spreadsheet's header, which tells its separator and its columns.

use std::ops::{Index, Range};

use super::{
    Report,
    grid::{Cell, Row, Rows, as_plain, stated_separator, unquoted},
};
use crate::{
    reading::{notation::is_digits, text::CellPlace},
    words::{
        diagnostic::{Severity, cut_short},
        id::nearest,
        limit,
    },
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
    row: usize,
    pub(super) width: usize,
    /// Where each `Column` is, from 0.
    pub(super) positions: [Option<usize>; NAMES.len()],
}

/// A cell that is not empty, in a column that is read.
#[derive(Clone)]
pub(super) struct Filled {
    pub(super) text: String,
    pub(super) place: CellPlace,
}

/// The cells of one row that are read.
pub(super) struct RowCells {
    filled: Vec<Filled>,
    /// Where the `table` is or would be.
    pub(super) table_place: CellPlace,
    /// Where the `id` is or would be.
    pub(super) id_place: CellPlace,
}

impl RowCells {
    pub(super) fn get(&self, column: Column) -> Option<&Filled> {
        (self.filled.iter()).find(|cell| cell.place.name == Some(NAMES[column as usize]))
    }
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
    fn known(&self) -> usize {
        self.positions.iter().flatten().count()
    }

    /// The name of the column at this position, if it is read.
    fn name_at(&self, position: usize) -> Option<&'static str> {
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

    /// The cells of a row that are read. `None` after an error, and for a row that is empty, a
    /// comment, or the header again.
    pub(super) fn pick_cells(&self, row: &Row, report: &mut Report) -> Option<RowCells> {
        let mut written = row.cells().filter(|cell| !cell.text.is_empty());
        let first = written.next()?;
        // An error value such as `#REF!` starts no comment, and a code fence of Markdown does.
        let is_comment = ["# ", "//", "```"]
            .iter()
            .any(|it| first.text.starts_with(it));
        if first.place.column == 0 && is_comment {
            return None;
        }
        self.check_width(row, report)?;
        let place_of = |column: Column| CellPlace {
            row: row.number,
            column: self[column].unwrap_or_default(),
            name: Some(NAMES[column as usize]),
            bytes: row
                .cells()
                .find(|it| Some(it.place.column) == self[column])
                .map_or(row.bytes.clone(), |it| it.place.bytes),
        };
        let mut cells = RowCells {
            filled: Vec::new(),
            table_place: place_of(Column::Table),
            id_place: place_of(Column::Id),
        };
        for cell in std::iter::once(first).chain(written) {
            let place = CellPlace {
                name: self.name_at(cell.place.column),
                ..cell.place
            };
            let text = unquoted(cell.text);
            if place.name.is_none() || text.is_empty() {
                continue;
            } else if text.chars().count() > limit::SHEET_CELL_CHARACTERS {
                let message = format_args!(
                    "this passes the limit of {} characters in a cell",
                    limit::SHEET_CELL_CHARACTERS
                );
                report.error(&place, message, "shorten it");
                return None;
            }
            cells.filled.push(Filled {
                text: text.to_owned(),
                place,
            });
        }
        let names_itself = |cell: &Filled| {
            cell.place
                .name
                .is_some_and(|it| it.eq_ignore_ascii_case(&cell.text))
        };
        let is_header = cells.filled.len() == self.known() && cells.filled.iter().all(names_itself);
        (!cells.filled.is_empty() && !is_header).then_some(cells)
    }

    /// `None`, after an error, if a separator inside a cell has pushed the row past its header.
    /// Empty cells at the end are harmless, unless the row also has a number that seems split.
    fn check_width(&self, row: &Row, report: &mut Report) -> Option<()> {
        if row.width() <= self.width {
            return Some(());
        }
        let mut pairs = row.cells().zip(row.cells().skip(1));
        let split = pairs.find(|(a, b)| {
            let is_read = |cell: &Cell| self.name_at(cell.place.column).is_some();
            self.separator == b','
                && is_digits(a.text)
                && is_digits(b.text)
                && is_read(a)
                && !is_read(b)
        });
        let beyond = || {
            row.cells()
                .skip(self.width)
                .find(|cell| !cell.text.is_empty())
        };
        let Some(cell) = split.map(|(whole, _)| whole).or_else(beyond) else {
            return Some(());
        };
        let message = format_args!(
            "this row has {} cells, and the header has {}",
            row.width(),
            self.width
        );
        let help = format_args!(
            "put a cell that has a `{}` in `\"` quotes, with no space before them; or name each column",
            char::from(self.separator)
        );
        let name = self.name_at(cell.place.column);
        report.error(&CellPlace { name, ..cell.place }, message, help);
        None
    }
}
