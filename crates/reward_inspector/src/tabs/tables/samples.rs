//! Rolls that the game never learns of, each with its path.

use bevy_egui::egui::{Button, Ui};
use reward_core::{Id, Stream, loot::Roll};
use reward_plugin::roll::RollTable;

use super::Question;
use crate::{
    view::View,
    widgets::{
        self,
        sheet::{Cell, Column, Sheet},
        theme, trace,
    },
};

const BATCH: u64 = 10;

#[derive(Default)]
pub(super) struct SamplesPage {
    table: Option<Id>,
    samples: Vec<Sample>,
    selected: usize,
    /// How many were ever rolled, which seeds the next.
    rolled: u64,
}

struct Sample {
    row: [Cell; 2],
    path: Vec<[Cell; 3]>,
}

impl SamplesPage {
    pub(super) fn ui(&mut self, ui: &mut Ui, view: &View, question: &Question) {
        if self.table.replace(question.table) != self.table {
            self.samples.clear();
        }
        ui.horizontal(|ui| {
            if ui.button("Roll 10 samples").clicked() {
                self.samples = (0..BATCH).map(|_| self.roll(view, question)).collect();
                self.selected = 0;
            }
            let grant = ui.add_enabled(view.looter().is_some(), Button::new("Roll and grant"));
            let grant = grant.on_hover_text("A real roll for the looter: pity and limits move.");
            if let Some(looter) = view.looter().filter(|_| grant.clicked()) {
                let mut roll = RollTable::new(question.table).granted_to(looter);
                roll.vars = question.vars.clone();
                view.request(roll);
            }
        });
        let Some(sample) = self.samples.get(self.selected) else {
            return widgets::notice(
                ui,
                "Samples start from the looter's pity and limits, and move neither.",
            );
        };
        let sheet = Sheet::new(
            "samples",
            [Column::number("#", 40.0), Column::text("Drops", 1.0)],
        );
        let sheet = sheet
            .height(ui.available_height() / 2.0)
            .selectable(Some(self.selected));
        let clicked = sheet.show(ui, self.samples.len(), |at| self.samples[at].row.clone());
        trace::sheet()
            .height(ui.available_height())
            .show_all(ui, &sample.path);
        self.selected = clicked.unwrap_or(self.selected);
    }

    fn roll(&mut self, view: &View, question: &Question) -> Sample {
        self.rolled += 1;
        let context = view.context().with_vars(&question.vars);
        let mut roll = Roll::traced();
        let mut stream = Stream::new(self.rolled);
        let drops =
            match view
                .tables()
                .loot()
                .roll(question.table, &context, &mut stream, &mut roll)
            {
                Ok(()) => Cell::rewards(roll.drops()),
                Err(refusal) => Cell::new(refusal).color(theme::BAD),
            };
        Sample {
            row: [Cell::weak(self.rolled), drops],
            path: roll.trace().map(trace::rows).unwrap_or_default(),
        }
    }
}
