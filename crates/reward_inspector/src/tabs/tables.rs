//! Any table: its odds, its tree, sample rolls, and where a drop comes from.

mod histogram;
mod odds;
mod samples;
mod sources;
mod tree;
mod what_if;

use bevy_egui::egui::Ui;
use reward_core::{Id, Subject, Vars};

use self::{
    odds::OddsPage, samples::SamplesPage, sources::SourcesPage, tree::TreePage, what_if::WhatIf,
};
use crate::{
    memo::{Load, Memo},
    tab::InspectorTab,
    view::{Revision, View},
    widgets::{
        self,
        sheet::{Cell, Column, Sheet},
        theme,
    },
};

#[derive(Default)]
pub(super) struct TablesTab {
    search: String,
    tables: Memo<(Load, String), Vec<Id>>,
    drops: Memo<(Load, String), Vec<Subject>>,
    table: Option<Id>,
    /// The drop that the histogram and the sources are about.
    subject: Option<Subject>,
    what_if: WhatIf,
    page: Page,
    odds: OddsPage,
    tree: TreePage,
    samples: SamplesPage,
    sources: SourcesPage,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Odds,
    Tree,
    Samples,
    Sources,
}

/// All that an answer about a table depends on.
#[derive(Clone, PartialEq)]
struct Question {
    table: Id,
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
        self.table = self
            .table
            .filter(|table| loot.contains(*table))
            .or(Some(first));
        self.browse(ui, view);
        let table = self.table.unwrap_or(first);

        widgets::card(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.colored_label(theme::ACCENT, format!("Table {table}"));
                self.what_if.ui(ui, view, table);
            });
        });
        ui.horizontal_wrapped(|ui| {
            for (page, name) in [
                (Page::Odds, "Odds"),
                (Page::Tree, "Tree"),
                (Page::Samples, "Sample rolls"),
                (Page::Sources, "Where does this drop?"),
            ] {
                ui.selectable_value(&mut self.page, page, name);
            }
        });
        let question = Question {
            table,
            vars: self.what_if.vars().clone(),
            revision: view.revision(),
        };
        match self.page {
            Page::Odds => self.odds.ui(ui, view, &question, &mut self.subject),
            Page::Tree => self.table = self.tree.ui(ui, view, table).or(self.table),
            Page::Samples => self.samples.ui(ui, view, &question),
            Page::Sources => {
                if let Some(source) = self.sources.ui(ui, view, &question, self.subject) {
                    self.table = Some(source);
                    self.page = Page::Odds;
                }
            }
        }
    }
}

impl TablesTab {
    /// The search field, over the tables and the drops that it finds.
    fn browse(&mut self, ui: &mut Ui, view: &View) {
        widgets::field(
            ui,
            &mut self.search,
            "Search tables and drops",
            f32::INFINITY,
        );
        let loot = view.tables().loot();
        let search = &self.search;
        let key = (Load::of(view.tables()), search.clone());
        let tables = self.tables.get(key.clone(), || {
            loot.names()
                .filter(|name| widgets::matches(search, name.as_str()))
                .collect()
        });
        let drops = self.drops.get(key, || {
            let all = loot.subjects().iter().copied();
            all.filter(|subject| widgets::matches(search, &subject.to_string()))
                .collect()
        });
        ui.columns_const(|[left, right]| {
            let sheet = |title| Sheet::new(title, [Column::text(title, 1.0)]).rows(5);
            let table = sheet("Table").show_picker(left, tables, self.table, Cell::new);
            self.table = table.or(self.table);
            if let Some(subject) =
                sheet("Drop").show_picker(right, drops, self.subject, Cell::subject)
            {
                self.subject = Some(subject);
                self.page = Page::Sources;
            }
        });
    }
}
