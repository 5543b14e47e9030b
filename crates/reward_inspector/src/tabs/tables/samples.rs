//! The Sample rolls page: rolls of a table, each with its trace. Samples use streams of their own
//! and change nothing in the game; only the "Roll and grant" button makes a real roll.

use bevy_egui::egui::{Button, Ui};
use reward_core::{Id, Stream, loot::Roll};
use reward_plugin::roll::RollTable;

use super::TableQuery;
use crate::{
    view::View,
    widgets::{
        self,
        sheet::{Cell, Column, Sheet},
        theme, trace,
    },
};

const SAMPLES_PER_CLICK: u64 = 10;

#[derive(Default)]
pub(super) struct SamplesPage {
    /// The table that `samples` came from. They are cleared when another table is selected.
    table: Option<Id>,
    samples: Vec<Sample>,
    selected: usize,
    /// How many samples were ever rolled. A sample's number is also its seed.
    roll_count: u64,
}

struct Sample {
    row: [Cell; 2],
    trace_rows: Vec<trace::TraceRow>,
}

impl SamplesPage {
    pub(super) fn ui(&mut self, ui: &mut Ui, view: &View, query: &TableQuery) {
        if self.table.replace(query.table) != self.table {
            self.samples.clear();
        }
        ui.horizontal(|ui| {
            if ui.button("Roll 10 samples").clicked() {
                self.samples = (0..SAMPLES_PER_CLICK)
                    .map(|_| self.roll_sample(view, query))
                    .collect();
                self.selected = 0;
            }
            let grant = ui.add_enabled(view.looter().is_some(), Button::new("Roll and grant"));
            let grant = grant.on_hover_text("A real roll for the looter: pity and limits move.");
            if let Some(looter) = view.looter().filter(|_| grant.clicked()) {
                let mut roll = RollTable::new(query.table).granted_to(looter);
                roll.vars = query.vars.clone();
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
            .max_height(ui.available_height() / 2.0)
            .selectable(Some(self.selected));
        let clicked = sheet.show(ui, self.samples.len(), |at| self.samples[at].row.clone());
        trace::show(ui, view, &sample.trace_rows);
        self.selected = clicked.unwrap_or(self.selected);
    }

    fn roll_sample(&mut self, view: &View, query: &TableQuery) -> Sample {
        self.roll_count += 1;
        let context = view.context().with_vars(&query.vars);
        let mut roll = Roll::traced();
        let mut stream = Stream::new(self.roll_count);
        let drops = match view
            .tables()
            .loot()
            .roll(query.table, &context, &mut stream, &mut roll)
        {
            Ok(()) => Cell::rewards(roll.drops()),
            Err(refusal) => Cell::new(refusal).color(theme::BAD),
        };
        Sample {
            row: [Cell::weak(self.roll_count), drops],
            trace_rows: roll.trace().map(trace::rows).unwrap_or_default(),
        }
    }
}
