//! Writes a spreadsheet's drops as a RON file, and notes which bytes stand for which cell.

use std::collections::HashMap;

use super::row::{DropRow, Value};
use crate::reading::text::TranslatedCell;

#[derive(Default)]
pub(super) struct RonText {
    pub(super) text: String,
    pub(super) cells: Vec<TranslatedCell>,
}

/// Tables come in the order of their first rows, and a table's rows need not be next to each other.
pub(super) fn write(drops: impl Iterator<Item = DropRow>) -> RonText {
    let mut tables: Vec<Vec<DropRow>> = Vec::new();
    let mut positions = HashMap::new();
    for row in drops {
        let position = *positions
            .entry(row.table.ron.clone())
            .or_insert(tables.len());
        tables.resize_with(tables.len().max(position + 1), Vec::new);
        tables[position].push(row);
    }
    let mut ron = RonText::default();
    ron.push("(version: 1, loot: {");
    tables.iter().for_each(|rows| ron.table(rows));
    ron.push("})");
    ron
}

impl RonText {
    fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Writes a cell between two pieces of plain text.
    fn cell(&mut self, before: &str, value: &Value, after: &str) {
        self.push(before);
        let start = self.text.len();
        self.push(&value.ron);
        self.cells.push(TranslatedCell {
            bytes: start..self.text.len(),
            cell: value.place.clone(),
        });
        self.push(after);
    }

    /// An `All` in the order of the rows, with the `OneOf` where the first row with a weight is. If
    /// all rows have one, the `OneOf` alone.
    fn table(&mut self, rows: &[DropRow]) {
        self.cell("", &rows[0].table, ": ");
        if rows.iter().all(|row| row.weight.is_some()) {
            return self.one_of(rows);
        }
        let first_weighted = rows.iter().position(|row| row.weight.is_some());
        self.push("All([");
        for (at, row) in rows.iter().enumerate() {
            if Some(at) == first_weighted {
                self.one_of(rows);
            } else if row.weight.is_none() {
                self.by_itself(row);
            }
        }
        self.push("]),");
    }

    fn one_of(&mut self, rows: &[DropRow]) {
        self.push("OneOf([");
        for row in rows {
            let Some(weight) = &row.weight else { continue };
            self.cell("(weight: ", weight, ", ");
            if let Some(when) = &row.when {
                self.cell("when: ", when, ", ");
            }
            self.push("drop: ");
            self.drop(row);
            self.push("),");
        }
        self.push("]),");
    }

    fn by_itself(&mut self, row: &DropRow) {
        let wrappers = [("If(", &row.when), ("Chance(", &row.chance)];
        let wrappers =
            wrappers.map(|(node, value)| value.as_ref().map(|it| self.cell(node, it, ", ")));
        self.drop(row);
        wrappers.iter().flatten().for_each(|()| self.push(")"));
        self.push(",");
    }

    fn drop(&mut self, row: &DropRow) {
        let has_own_amount = row.kind.amount.is_some();
        let is_repeated = !has_own_amount && (row.min.is_some() || row.max.is_some());
        if is_repeated {
            self.push("Repeat(");
            self.amount(row);
            self.push(", ");
        }
        // A node without an id or an amount has no other cell by which to find its row.
        let node = Value {
            ron: row.kind.node.to_owned(),
            place: row.table.place.clone(),
        };
        self.cell("", &node, "");
        if row.id.is_some() || has_own_amount {
            self.push("(");
            if let Some(id) = &row.id {
                self.cell("", id, ", ");
            }
            if has_own_amount {
                self.amount(row);
            }
            self.push(")");
        }
        if is_repeated {
            self.push(")");
        }
    }

    fn amount(&mut self, row: &DropRow) {
        match (&row.min, &row.max) {
            (None, None) => self.push("1"),
            (Some(min), None) => self.cell("", min, ""),
            // Dice such as `2d6` in both cells are one throw.
            (Some(min), Some(max)) if min.ron == max.ron => self.cell("", min, ""),
            (None, Some(max)) => self.cell("(max: ", max, ")"),
            (Some(min), Some(max)) => {
                self.cell("(min: ", min, ", ");
                self.cell("max: ", max, ")");
            }
        }
    }
}
