//! Where a spreadsheet's rows and cells stand, and how it writes a cell: what an editor needs.

use std::ops::Range;

use super::{
    Report,
    header::{Column, Header, NAMES},
    quantity::Notation,
    row::seen_id,
};
use crate::{
    reading::{checker::Checker, notation::LocalNumber},
    words::id::Id,
};

/// The rows of drops in a CSV text. It has none if its header cannot be found.
#[derive(Default)]
pub(crate) struct Layout {
    pub(crate) separator: char,
    /// How many cells the header has.
    pub(crate) width: usize,
    /// The columns that are read, and that the header has.
    pub(crate) columns: Vec<LayoutColumn>,
    pub(crate) rows: Vec<LayoutRow>,
    has_decimal_comma: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct LayoutColumn {
    pub(crate) name: &'static str,
    pub(crate) position: usize,
}

pub(crate) struct LayoutRow {
    pub(crate) table: Id,
    /// Without the end of its line.
    pub(crate) bytes: Range<usize>,
    pub(crate) cells: Vec<LayoutCell>,
}

pub(crate) struct LayoutCell {
    /// Without its quotes and padding.
    pub(crate) text: String,
    pub(crate) bytes: Range<usize>,
}

impl Layout {
    pub(crate) fn of(text: &str) -> Self {
        // Loading the file reports its mistakes.
        let report = &mut Report {
            path: "",
            text,
            check: &mut Checker::default(),
        };
        let Some((header, rows)) = Header::find(text, report) else {
            return Self::default();
        };
        let mut filled = Vec::new();
        let rows = rows.filter_map(|row| {
            let picked = header.pick_cells(&row, report)?;
            let table = Id::new(&seen_id(&picked.get(Column::Table)?.text));
            filled.push(picked);
            let cells = row.cells().map(|cell| LayoutCell {
                text: super::grid::unquoted(cell.text).to_owned(),
                bytes: cell.place.bytes,
            });
            Some(LayoutRow {
                table,
                cells: cells.collect(),
                bytes: row.bytes.clone(),
            })
        });
        let rows = rows.collect();
        let mark = Notation::of(&filled, header.separator).decimal_mark();
        let columns = NAMES.into_iter().zip(header.positions);
        Self {
            separator: header.separator.into(),
            width: header.width,
            columns: (columns.filter_map(|(name, at)| {
                Some(LayoutColumn {
                    name,
                    position: at?,
                })
            }))
            .collect(),
            rows,
            // Semicolons between cells nearly always go with a decimal comma.
            has_decimal_comma: mark.map_or(header.separator == b';', |it| it == ','),
        }
    }

    pub(crate) fn position(&self, column: &str) -> Option<usize> {
        let found = self.columns.iter().find(|it| it.name == column);
        found.map(|it| it.position)
    }

    /// The cell that holds `text`.
    pub(crate) fn cell(&self, text: &str) -> String {
        match text.contains([self.separator, '"', '\n']) {
            true => format!("\"{}\"", text.replace('"', "\"\"")),
            false => text.to_owned(),
        }
    }

    /// The cell for a formula, or for a number that is typed with a decimal point.
    pub(crate) fn quantity_cell(&self, typed: &str) -> String {
        let mut text = typed.to_owned();
        let digits = typed.trim_end_matches('%');
        if digits.parse::<f64>().is_ok() {
            // Three decimals could be taken for thousands, and four cannot.
            if let Some(LocalNumber::Ambiguous { .. }) = LocalNumber::read(digits) {
                text.insert(digits.len(), '0');
            }
            if self.has_decimal_comma {
                text = text.replace('.', ",");
            }
        }
        self.cell(&text)
    }

    /// The value of a cell that is a plain number.
    pub(crate) fn number(&self, text: &str) -> Option<f64> {
        let digits = match LocalNumber::read(text)? {
            LocalNumber::Certain { plain, .. } => plain,
            LocalNumber::Ambiguous {
                mark, as_decimal, ..
            } if (mark == ',') == self.has_decimal_comma => as_decimal,
            LocalNumber::Ambiguous { as_thousands, .. } => as_thousands,
        };
        digits.parse().ok()
    }
}
