//! Shows the trace of a roll as a sheet: each node that it visited, what was chosen there, and where
//! it is written.

use bevy_egui::egui::Ui;
use reward_core::loot::{Location, trace::Trace};

use super::{
    sheet::{Cell, Column, Sheet},
    theme,
};
use crate::{
    jump::{self, Written},
    view::View,
};

#[derive(Clone)]
pub(crate) struct TraceRow {
    cells: [Cell; 4],
    location: Option<Location>,
}

/// Draws the rows in the height that is left. A click on one opens its node in the Edit tab.
pub(crate) fn show(ui: &mut Ui, view: &View, rows: &[TraceRow]) {
    let columns = [
        Column::text("Step", 1.7),
        Column::text("Result", 1.0),
        Column::number("Chance", 64.0),
        Column::LOCATION,
    ];
    let sheet = Sheet::new("trace", columns).max_height(ui.available_height());
    let clicked = (sheet.selectable(None)).show(ui, rows.len(), |at| rows[at].cells.clone());
    if let Some(location) = clicked.and_then(|at| rows[at].location) {
        jump::edit(view, Written::Node(location));
    }
}

/// A row for each step, and under it a row for each formula and each entry that was left out.
pub(crate) fn rows(trace: &Trace) -> Vec<TraceRow> {
    let mut rows = Vec::new();
    for step in trace.steps() {
        let location = step.location;
        let mut add = |cells| rows.push(TraceRow { cells, location });
        add([
            Cell::new(&step.node).indent(step.depth),
            Cell::new(step.choice.as_deref().unwrap_or_default()).color(theme::BRIGHT),
            step.chance.map_or(Cell::new(""), Cell::chance),
            Cell::location(location),
        ]);
        for formula in &step.formulas {
            let formula = Cell::weak(formula).indent(step.depth + 1);
            add([formula, Cell::new(""), Cell::weak("formula"), Cell::new("")]);
        }
        for left_out in &step.left_out {
            add([
                Cell::weak(&left_out.entry).indent(step.depth + 1),
                Cell::weak(&left_out.reason),
                Cell::weak("left out"),
                Cell::new(""),
            ]);
        }
    }
    rows.extend(trace.is_cut().then(|| TraceRow {
        cells: ["The path goes on.", "", "", ""].map(Cell::weak),
        location: None,
    }));
    rows
}
