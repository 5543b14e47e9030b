//! Makes rows of a table in a spreadsheet: one for the table, and one for each of its drops.

use super::{Field, FieldKind, List, Membership, Row, Target};
use crate::{
    edit::{file::DraftFile, ids::IdKind, outline::Occurrence},
    tables::spreadsheet::layout::{Layout, LayoutColumn},
};

pub(super) fn read<'a>(
    file: &DraftFile,
    source: usize,
    layout: &Layout,
    occurrences: impl Iterator<Item = &'a Occurrence>,
) -> Vec<Row> {
    let index_of =
        |it: &Occurrence| (layout.rows).partition_point(|row| row.bytes.start < it.bytes.start);
    let indices: Vec<_> = occurrences.map(index_of).collect();
    let mut rows: Vec<_> = (indices.iter())
        .map(|index| drop_row(file, source, layout, *index))
        .collect();
    let Some((first, &last_row)) = rows.first().zip(indices.last()) else {
        return rows;
    };
    let has_weight = |row: &Row| row.field("weight").is_some_and(|it| !it.text.is_empty());
    let head = Row {
        node: "Rows".into(),
        list: Some(List::Sheet {
            last_row,
            is_weighted: rows.iter().any(has_weight),
        }),
        ..Row::new(file, source, 0, first.bytes.start..first.bytes.start)
    };
    rows.insert(0, head);
    rows
}

fn drop_row(file: &DraftFile, source: usize, layout: &Layout, index: usize) -> Row {
    let written = &layout.rows[index];
    let text = |position: usize| written.cells.get(position).map_or("", |cell| &cell.text);
    let kind = layout
        .position("kind")
        .map(text)
        .filter(|it| !it.is_empty());
    let node = kind.unwrap_or("item");
    let field = |&LayoutColumn { name, position }| {
        let kind = match name {
            "table" => return None,
            "kind" => FieldKind::Word,
            "id" => IdKind::of_node(node).map_or(FieldKind::Text, FieldKind::Id),
            "when" => FieldKind::Condition,
            _ => FieldKind::Quantity,
        };
        Some(Field {
            name: name.to_owned(),
            text: text(position).to_owned(),
            number: (layout.number(text(position))).filter(|_| kind == FieldKind::Quantity),
            kind,
            source,
            target: Target::Cell {
                row: index,
                position,
            },
        })
    };
    Row {
        node: node.to_owned(),
        fields: layout.columns.iter().filter_map(field).collect(),
        membership: Some(Membership::Sheet),
        ..Row::new(file, source, 1, written.bytes.clone())
    }
}
