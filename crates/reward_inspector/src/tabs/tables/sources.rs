//! The "Where does this drop?" page: every table that can give the selected drop, with its odds.

use bevy_egui::egui::Ui;
use reward_core::{Id, Subject, Vars, loot::odds::DropSource};

use super::{TableQuery, odds};
use crate::{
    memo::BackgroundMemo,
    view::{Revision, View},
    widgets::{
        self,
        sheet::{Cell, Sheet},
    },
};

#[derive(Default)]
pub(super) struct SourcesPage(BackgroundMemo<(Subject, Vars, Revision), Vec<DropSource>>);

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
                    snapshot
                        .tables
                        .loot()
                        .sources_of(subject, &snapshot.context().with_vars(&vars))
                }
            });
        match latest.filter(|((cached_subject, ..), _)| *cached_subject == subject) {
            None => widgets::spinner(ui),
            Some((_, sources)) if sources.is_empty() => {
                widgets::notice(ui, "None does, with these variables and flags.");
            }
            Some((_, sources)) => {
                let sheet =
                    Sheet::new("sources", odds::columns("Table")).max_height(ui.available_height());
                let row = |at: usize| odds::row(Cell::new(sources[at].table), &sources[at].odds);
                return sheet
                    .selectable(None)
                    .show(ui, sources.len(), row)
                    .map(|at| sources[at].table);
            }
        }
        None
    }
}
