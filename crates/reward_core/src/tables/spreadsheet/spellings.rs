//! Warns of one name that a spreadsheet spells in two ways, which makes two tables or two drops of it.

use std::collections::{HashMap, HashSet};

use super::{Report, cells::RowCells, grid::as_plain, header::Column};
use crate::words::{diagnostic::cut_short, lookalike::as_seen};

/// Reports the first row with each further spelling: another letter case, width or final point.
pub(super) fn check(rows: &[RowCells], report: &mut Report) {
    for column in [Column::Table, Column::Id] {
        let mut spellings = HashSet::new();
        let mut first_cells = HashMap::new();
        for cell in rows.iter().filter_map(|row| row.get(column)) {
            let seen = as_seen(&cell.text);
            let name = as_plain(&seen).trim_end_matches('.').to_lowercase();
            if !spellings.insert(seen) {
                continue;
            }
            let first = *first_cells.entry(name).or_insert(cell);
            if first.place.row != cell.place.row {
                let [this, other] = [cell, first].map(|it| cut_short(&it.text, 40));
                let row = first.place.row;
                let message = format_args!("`{this}` is another id than `{other}` in row {row}");
                report.warn(&cell.place, message, "if both are one, spell them alike");
            }
        }
    }
}
