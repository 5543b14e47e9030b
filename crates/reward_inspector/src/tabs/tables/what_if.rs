//! Variables and flags that are changed for the odds alone, and not in the game.

use bevy_egui::egui::{DragValue, Ui};
use reward_core::{Id, Vars, loot::Inputs};

use crate::{
    memo::{Load, Memo},
    view::View,
    widgets,
};

/// A table that reads more gets no more knobs than this, of each sort.
const MOST_KNOBS: usize = 32;

#[derive(Default)]
pub(super) struct WhatIf {
    vars: Vars,
    inputs: Memo<(Load, Id), Inputs>,
}

impl WhatIf {
    pub(super) fn vars(&self) -> &Vars {
        &self.vars
    }

    /// A knob for each thing that `table` reads. One that was not touched follows the game.
    pub(super) fn ui(&mut self, ui: &mut Ui, view: &View, table: Id) {
        let tables = view.tables();
        let inputs = (self.inputs).get((Load::of(tables), table), || {
            tables.loot().inputs(table).unwrap_or_default()
        });
        let is_fixed = inputs.variables.is_empty() && inputs.flags.is_empty();
        ui.weak(if is_fixed {
            "reads no variable or flag."
        } else {
            "if"
        });
        let game = view.context();
        for name in inputs.variables.iter().take(MOST_KNOBS) {
            let mut value = self.vars.get(*name).unwrap_or_else(|| game.get(*name));
            let knob = ui.add(
                DragValue::new(&mut value)
                    .speed(0.05)
                    .prefix(format!("{name} = ")),
            );
            if widgets::named(knob, name.as_str()).changed() {
                self.vars.set(*name, value);
            }
        }
        for name in inputs.flags.iter().take(MOST_KNOBS) {
            let mut on = self.vars.flag(*name).unwrap_or_else(|| game.is_on(*name));
            if ui.checkbox(&mut on, name.to_string()).changed() {
                self.vars.set_flag(*name, on);
            }
        }
        if self.vars != Vars::new() && ui.button("Follow the game").clicked() {
            self.vars = Vars::new();
        }
    }
}
