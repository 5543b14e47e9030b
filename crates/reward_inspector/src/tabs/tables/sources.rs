//! The "Where does this drop?" page: every table that can give the selected drop, with its odds
//! or the condition that it waits for.

use std::collections::BTreeSet;

use bevy_egui::egui::Ui;
use reward_core::{
    Id, Subject, Vars,
    loot::odds::{DropSource, Gate},
};

use super::{TableQuery, odds};
use crate::{
    memo::BackgroundMemo,
    view::{Revision, View},
    widgets::{
        self,
        sheet::{Cell, Column, Sheet},
    },
};

#[derive(Default)]
pub(super) struct SourcesPage(BackgroundMemo<(Subject, Vars, Revision), Sources>);

struct Sources {
    open: Vec<DropSource>,
    /// The tables that do not give the drop now.
    closed: Vec<Gate>,
}

impl SourcesPage {
    /// Returns the table that was clicked.
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        view: &View,
        query: &TableQuery,
        subject: Option<Subject>,
    ) -> Option<Id> {
        let Some(subject) = subject else {
            widgets::notice(ui, "Choose a drop from the list above.");
            return None;
        };
        widgets::heading(ui, format!("Tables that drop {subject}"));
        let latest = self
            .0
            .get((subject, query.vars.clone(), query.revision), || {
                let snapshot = view.snapshot();
                let vars = query.vars.clone();
                move || {
                    let loot = snapshot.tables.loot();
                    let context = snapshot.context().with_vars(&vars);
                    let open = loot.sources_of(subject, &context);
                    let open_tables: BTreeSet<_> = open.iter().map(|it| it.table).collect();
                    let mut closed = loot.gates_of(subject, &context);
                    closed.retain(|gate| !open_tables.contains(&gate.table));
                    Sources { open, closed }
                }
            });
        match latest.filter(|((cached_subject, ..), _)| *cached_subject == subject) {
            Some((_, sources)) => sources.ui(ui),
            None => {
                widgets::spinner(ui);
                None
            }
        }
    }
}

impl Sources {
    /// Returns the table that was clicked.
    fn ui(&self, ui: &mut Ui) -> Option<Id> {
        let Self { open, closed } = self;
        let mut clicked = None;
        if open.is_empty() {
            widgets::notice(ui, "None does, with these variables and flags.");
        } else {
            let share = if closed.is_empty() { 1.0 } else { 0.5 };
            let sheet = Sheet::new("sources", odds::columns("Table"));
            let sheet = sheet.max_height(ui.available_height() * share);
            let row = |at: usize| odds::row(Cell::new(open[at].table), &open[at].odds);
            let at = sheet.selectable(None).show(ui, open.len(), row);
            clicked = at.map(|at| open[at].table);
        }
        if !closed.is_empty() {
            let columns = [Column::text("Table", 1.0), Column::text("Only if", 2.0)];
            let sheet = Sheet::new("gates", columns).max_height(ui.available_height());
            let row = |at: usize| {
                [
                    Cell::new(closed[at].table),
                    Cell::weak(&closed[at].condition),
                ]
            };
            let at = sheet.selectable(None).show(ui, closed.len(), row);
            clicked = at.map(|at| closed[at].table).or(clicked);
        }
        clicked
    }
}
