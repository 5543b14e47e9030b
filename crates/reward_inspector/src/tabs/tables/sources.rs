//! Every table that can drop one thing.

use bevy_egui::egui::Ui;
use reward_core::{Id, Subject, Vars, loot::odds::DropSource};

use super::{Question, odds};
use crate::{
    memo::Slow,
    view::{Revision, View},
    widgets::{
        self,
        sheet::{Cell, Sheet},
    },
};

#[derive(Default)]
pub(super) struct SourcesPage(Slow<(Subject, Vars, Revision), Vec<DropSource>>);

impl SourcesPage {
    /// Tells the table that was clicked.
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        view: &View,
        question: &Question,
        subject: Option<Subject>,
    ) -> Option<Id> {
        let Some(subject) = subject else {
            widgets::notice(ui, "Choose a drop from the list above.");
            return None;
        };
        widgets::heading(ui, format!("Tables that drop {subject}"));
        let answer = self
            .0
            .get((subject, question.vars.clone(), question.revision), || {
                let game = view.snapshot();
                let vars = question.vars.clone();
                move || {
                    game.tables
                        .loot()
                        .sources_of(subject, &game.context().with_vars(&vars))
                }
            });
        match answer.filter(|((asked, ..), _)| *asked == subject) {
            None => widgets::working(ui),
            Some((_, none)) if none.is_empty() => {
                widgets::notice(ui, "None does, with these variables and flags.");
            }
            Some((_, sources)) => {
                let sheet =
                    Sheet::new("sources", odds::columns("Table")).height(ui.available_height());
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
