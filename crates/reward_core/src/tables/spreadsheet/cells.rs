//! Picks the cells that are read out of a row, by the columns of its header.

use super::{
    Report,
    grid::{Cell, Row, unquoted},
    header::{Column, Header, NAMES},
};
use crate::{
    reading::{notation::is_digits, text::CellPlace},
    words::limit,
};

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

impl Header {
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
        let is_column = |cell: &Cell| NAMES.iter().any(|it| it.eq_ignore_ascii_case(cell.text));
        let is_header = cells.filled.len() == self.known()
            && cells.filled.iter().all(names_itself)
            && row.cells().filter(is_column).count() <= self.known();
        if !is_header && self.is_another_header(row) {
            let message = format_args!("this header differs from the one in row {}", self.row);
            let help =
                "put the rows under it in a file of their own, or give both the same columns";
            report.error(&cells.table_place, message, help);
            return None;
        }
        (!cells.filled.is_empty() && !is_header).then_some(cells)
    }

    /// Whether a row names the two columns that every header has. A `table` under `kind` names none.
    fn is_another_header(&self, row: &Row) -> bool {
        let has = |name: &str| row.cells().any(|it| it.text.eq_ignore_ascii_case(name));
        let is_kind = |it: &Cell| Some(it.place.column) == self[Column::Kind];
        has("id") && (row.cells()).any(|it| !is_kind(&it) && it.text.eq_ignore_ascii_case("table"))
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
