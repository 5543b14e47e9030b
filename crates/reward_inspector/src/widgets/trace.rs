//! Shows the trace of a roll as a sheet: each node that it visited, and what was chosen there.

use reward_core::loot::trace::Trace;

use super::{
    sheet::{Cell, Column, Sheet},
    theme,
};

pub(crate) fn sheet() -> Sheet<3> {
    let columns = [
        Column::text("Step", 1.6),
        Column::text("Result", 1.0),
        Column::number("Chance", 68.0),
    ];
    Sheet::new("trace", columns)
}

/// A row for each step, and under it a row for each formula and each entry that was left out.
pub(crate) fn rows(trace: &Trace) -> Vec<[Cell; 3]> {
    let mut rows = Vec::new();
    for step in trace.steps() {
        rows.push([
            Cell::new(&step.node).indent(step.depth),
            Cell::new(step.choice.as_deref().unwrap_or_default()).color(theme::BRIGHT),
            step.chance.map_or(Cell::new(""), Cell::chance),
        ]);
        rows.extend(step.formulas.iter().map(|formula| {
            let formula = Cell::weak(formula).indent(step.depth + 1);
            [formula, Cell::new(""), Cell::weak("formula")]
        }));
        rows.extend(step.left_out.iter().map(|left_out| {
            [
                Cell::weak(&left_out.entry).indent(step.depth + 1),
                Cell::weak(&left_out.reason),
                Cell::weak("left out"),
            ]
        }));
    }
    if trace.is_cut() {
        rows.push(["The path goes on.", "", ""].map(Cell::weak));
    }
    rows
}
