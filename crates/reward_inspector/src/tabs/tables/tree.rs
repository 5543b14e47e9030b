//! The Tree page: a table's nodes as a searchable tree. Clicking a node that refers to another
//! table opens that table.

use bevy_egui::egui::Ui;
use reward_core::{Id, loot::OutlineRow};

use crate::{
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
    /// Each link that was followed, as `(from, to)` tables, for the Back button.
    followed_links: Vec<(Id, Id)>,
}

impl TreePage {
    /// Returns the table to select, if a link or the Back button was clicked.
    pub(super) fn ui(&mut self, ui: &mut Ui, view: &View, table: Id) -> Option<Id> {
        // The table was selected some other way than by a link, so there is nothing to go back to.
        if self
            .followed_links
            .last()
            .is_some_and(|(_, to)| *to != table)
        {
            self.followed_links.clear();
        }
        let back = ui.horizontal(|ui| {
            widgets::text_field(ui, &mut self.search, "Search this tree", 180.0);
            self.followed_links
                .pop_if(|(from, _)| ui.button(format!("Back to {from}")).clicked())
        });
        let rows = self.rows.get(
            (TablesVersion::of(view.tables()), table, self.search.clone()),
            || {
                matches_with_ancestors(
                    view.tables().loot().outline(table).unwrap_or_default(),
                    &self.search,
                )
            },
        );
        if rows.is_empty() {
            widgets::notice(ui, "No node of this table matches.");
            return back.inner.map(|(from, _)| from);
        }
        let sheet = Sheet::new(
            "tree",
            [Column::text("Node", 3.0), Column::text("Branch", 2.0)],
        );
        let clicked = sheet
            .max_height(ui.available_height())
            .selectable(None)
            .show(ui, rows.len(), |at| {
                let row = &rows[at];
                let color = if row.link.is_some() {
                    theme::ACCENT
                } else {
                    theme::TEXT
                };
                [
                    Cell::new(&row.node).color(color).indent(row.depth),
                    Cell::weak(&row.branch),
                ]
            });
        let link = clicked.and_then(|at| rows[at].link);
        self.followed_links.extend(link.map(|to| (table, to)));
        link.or(back.inner.map(|(from, _)| from))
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
