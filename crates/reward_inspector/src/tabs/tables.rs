//! The Tables tab: pick a loot table or a drop, then see the table's odds, its waits, a sweep, its
//! tree, sample rolls, or the tables that give the drop. Each of those pages is a child module.

mod histogram;
mod odds;
mod samples;
mod sources;
mod sweep;
mod tree;
mod waits;

use bevy_egui::egui::Ui;
use reward_core::{Id, Subject, Vars};

use self::{
    odds::OddsPage, samples::SamplesPage, sources::SourcesPage, sweep::SweepPage, tree::TreePage,
    waits::WaitsPage,
};
use crate::{
    jump::{self, Trail, Written},
    memo::{Memo, TablesVersion},
    tab::InspectorTab,
    view::{Revision, View},
    what_if::{self, WhatIf},
    widgets::{
        self,
        sheet::{Cell, Column, Sheet},
        theme,
    },
};

#[derive(Default)]
pub(super) struct TablesTab {
    search: String,
    matching_tables: Memo<(TablesVersion, String), Vec<Id>>,
    matching_drops: Memo<(TablesVersion, String), Vec<Subject>>,
    /// The selected table, and those before it.
    trail: Trail<Id>,
    /// The drop that the histogram and the sources are about.
    selected_drop: Option<Subject>,
    what_if: WhatIf,
    page: Page,
    odds: OddsPage,
    waits: WaitsPage,
    sweep: SweepPage,
    tree: TreePage,
    samples: SamplesPage,
    sources: SourcesPage,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Odds,
    Waits,
    Sweep,
    Tree,
    Samples,
    Sources,
}

/// Everything that a table's odds depend on. It is also the key under which they are cached.
#[derive(Clone, PartialEq)]
struct TableQuery {
    table: Id,
    /// The what-if values, which override the game's.
    vars: Vars,
    revision: Revision,
}

impl InspectorTab for TablesTab {
    fn title(&self) -> &str {
        "Tables"
    }

    fn ui(&mut self, ui: &mut Ui, view: &View) {
        let loot = view.tables().loot();
        let Some(first) = loot.names().next() else {
            return widgets::notice(ui, "There are no loot tables.");
        };
        self.trail.retain(|table| loot.contains(table));
        self.trail.go_to(self.trail.here().unwrap_or(first));
        self.draw_search(ui, view);
        let table = self.trail.here().unwrap_or(first);

        widgets::card(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.colored_label(theme::ACCENT, format!("Table {table}"));
                self.what_if.ui(ui, view, Some(table));
                if ui.button("Edit it").clicked() {
                    jump::edit(view, Written::Table(table));
                }
            });
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().button_padding.x = 6.0;
            for (page, name) in [
                (Page::Odds, "Odds"),
                (Page::Waits, "How long?"),
                (Page::Sweep, "Sweep"),
                (Page::Tree, "Tree"),
                (Page::Samples, "Sample rolls"),
                (Page::Sources, "Where does this drop?"),
            ] {
                ui.selectable_value(&mut self.page, page, name);
            }
        });
        let query = TableQuery {
            table,
            vars: what_if::overrides(view),
            revision: view.revision(),
        };
        match self.page {
            Page::Odds => self.odds.ui(ui, view, &query, &mut self.selected_drop),
            Page::Waits => self.waits.ui(ui, view, &query, &mut self.selected_drop),
            Page::Sweep => {
                let inputs = self.what_if.inputs(view.tables(), Some(table));
                let variables: Vec<_> = inputs.variables.iter().copied().collect();
                (self.sweep).ui(ui, view, &query, &variables, &mut self.selected_drop);
            }
            Page::Tree => {
                if let Some(linked) = self.tree.ui(ui, view, table) {
                    self.trail.go_to(linked);
                }
            }
            Page::Samples => self.samples.ui(ui, view, &query),
            Page::Sources => {
                if let Some(source) = self.sources.ui(ui, view, &query, self.selected_drop) {
                    self.trail.go_to(source);
                    self.page = Page::Odds;
                }
            }
        }
    }
}

impl TablesTab {
    /// Draws the search field, and under it the lists of matching tables and drops.
    fn draw_search(&mut self, ui: &mut Ui, view: &View) {
        ui.horizontal_wrapped(|ui| {
            widgets::text_field(ui, &mut self.search, "Search tables and drops", 230.0);
            self.trail.back_button(ui);
        });
        let loot = view.tables().loot();
        let search = &self.search;
        let key = (TablesVersion::of(view.tables()), search.clone());
        let tables = self.matching_tables.get(key.clone(), || {
            loot.names()
                .filter(|name| widgets::matches_search(search, name.as_str()))
                .collect()
        });
        let drops = self.matching_drops.get(key, || {
            let all = loot.subjects().iter().copied();
            all.filter(|subject| widgets::matches_search(search, &subject.to_string()))
                .collect()
        });
        ui.columns_const(|[left, right]| {
            let sheet = |title| Sheet::new(title, [Column::text(title, 1.0)]).max_rows(5);
            let table = sheet("Table").show_picker(left, tables, self.trail.here(), Cell::new);
            table.into_iter().for_each(|it| self.trail.go_to(it));
            if let Some(subject) =
                sheet("Drop").show_picker(right, drops, self.selected_drop, Cell::subject)
            {
                self.selected_drop = Some(subject);
                self.page = Page::Sources;
            }
        });
    }
}
