//! The Tree page: a table's nodes as a searchable tree. Clicking a node that refers to another
//! table opens that table, and clicking any other opens it in the Edit tab.

use bevy_egui::egui::Ui;
use reward_core::{Id, loot::OutlineRow};

use crate::{
    jump::{self, Written},
    memo::{Memo, TablesVersion},
    view::View,
    widgets::{
        self,
        sheet::{Cell, Column, Sheet},
        theme,
    },
};

#[derive(Default)]
pub(super) struct TreePage {
    search: String,
    rows: Memo<(TablesVersion, Id, String), Vec<OutlineRow>>,
}

impl TreePage {
    /// Returns the table whose link was clicked.
    pub(super) fn ui(&mut self, ui: &mut Ui, view: &View, table: Id) -> Option<Id> {
        widgets::text_field(ui, &mut self.search, "Search this tree", 180.0);
        let key = (TablesVersion::of(view.tables()), table, self.search.clone());
        let rows = self.rows.get(key, || {
            let all = view.tables().loot().outline(table).unwrap_or_default();
            matches_with_ancestors(all, &self.search)
        });
        if rows.is_empty() {
            widgets::notice(ui, "No node of this table matches.");
            return None;
        }
        let columns = [
            Column::text("Node", 3.0),
            Column::text("Branch", 2.0),
            Column::LOCATION,
        ];
        let sheet = Sheet::new("tree", columns).max_height(ui.available_height());
        let clicked = sheet.selectable(None).show(ui, rows.len(), |at| {
            let row = &rows[at];
            let color = if row.link.is_some() {
                theme::ACCENT
            } else {
                theme::TEXT
            };
            [
                Cell::new(&row.node).color(color).indent(row.depth),
                Cell::weak(&row.branch),
                Cell::location(row.location),
            ]
        });
        let clicked = &rows[clicked?];
        if let Some(location) = clicked.location.filter(|_| clicked.link.is_none()) {
            jump::edit(view, Written::Node(location));
        }
        clicked.link
    }
}

/// Keeps the rows that match `search`, and their ancestors in the tree.
fn matches_with_ancestors(mut rows: Vec<OutlineRow>, search: &str) -> Vec<OutlineRow> {
    // Rows are in depth-first order, so in reverse a row's parent is the next row that is less
    // deep.
    let mut kept_depth = 0;
    rows.reverse();
    rows.retain(|row| {
        let keep = row.depth < kept_depth
            || widgets::matches_search(search, &format!("{} {}", row.node, row.branch));
        kept_depth = if keep { row.depth } else { kept_depth };
        keep
    });
    rows.reverse();
    rows
}
