//! A table's nodes, as a tree that can be searched.

use bevy_egui::egui::Ui;
use reward_core::{Id, loot::OutlineRow};

use crate::{
    memo::{Load, Memo},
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
    rows: Memo<(Load, Id, String), Vec<OutlineRow>>,
    /// The links that were followed, each from one table to another.
    trail: Vec<(Id, Id)>,
}

impl TreePage {
    /// Tells the table to go to, if a link was followed.
    pub(super) fn ui(&mut self, ui: &mut Ui, view: &View, table: Id) -> Option<Id> {
        if self.trail.last().is_some_and(|(_, to)| *to != table) {
            self.trail.clear();
        }
        let back = ui.horizontal(|ui| {
            widgets::field(ui, &mut self.search, "Search this tree", 180.0);
            self.trail
                .pop_if(|(from, _)| ui.button(format!("Back to {from}")).clicked())
        });
        let rows = self.rows.get(
            (Load::of(view.tables()), table, self.search.clone()),
            || {
                found(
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
        let clicked =
            sheet
                .height(ui.available_height())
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
        self.trail.extend(link.map(|to| (table, to)));
        link.or(back.inner.map(|(from, _)| from))
    }
}

/// The rows that match, and the rows above them in the tree.
fn found(mut rows: Vec<OutlineRow>, search: &str) -> Vec<OutlineRow> {
    // Read backward, a row's parent is the next one that is less deep.
    let mut kept_depth = 0;
    rows.reverse();
    rows.retain(|row| {
        let keep = row.depth < kept_depth
            || widgets::matches(search, &format!("{} {}", row.node, row.branch));
        kept_depth = if keep { row.depth } else { kept_depth };
        keep
    });
    rows.reverse();
    rows
}
