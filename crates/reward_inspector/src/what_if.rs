//! Controls that override a table's variables and flags in the Tables tab, without setting them in
//! the game.

use bevy_egui::egui::{DragValue, Ui};
use reward_core::{Id, Vars, loot::Inputs};

use crate::{
    memo::{Memo, TablesVersion},
    view::View,
    widgets,
};

/// At most this many variables get a control, and at most this many flags.
const MAX_CONTROLS: usize = 32;

#[derive(Default)]
pub(super) struct WhatIf {
    overrides: Vars,
    inputs: Memo<(TablesVersion, Id), Inputs>,
}

impl WhatIf {
    pub(super) fn overrides(&self) -> &Vars {
        &self.overrides
    }

    /// Draws a control for each variable and flag that `table` reads. A control shows the game's
    /// value until it is changed.
    pub(super) fn ui(&mut self, ui: &mut Ui, view: &View, table: Id) {
        let tables = view.tables();
        let inputs = (self.inputs).get((TablesVersion::of(tables), table), || {
            tables.loot().inputs(table).unwrap_or_default()
        });
        let has_no_inputs = inputs.variables.is_empty() && inputs.flags.is_empty();
        ui.weak(if has_no_inputs {
            "reads no variable or flag."
        } else {
            "if"
        });
        let context = view.context();
        for name in inputs.variables.iter().take(MAX_CONTROLS) {
            let mut value = self
                .overrides
                .get(*name)
                .unwrap_or_else(|| context.get(*name));
            let control = ui.add(
                DragValue::new(&mut value)
                    .speed(0.05)
                    .prefix(format!("{name} = ")),
            );
            if widgets::with_accessible_name(control, name.as_str()).changed() {
                self.overrides.set(*name, value);
            }
        }
        for name in inputs.flags.iter().take(MAX_CONTROLS) {
            let mut on = self
                .overrides
                .flag(*name)
                .unwrap_or_else(|| context.is_on(*name));
            if ui.checkbox(&mut on, name.to_string()).changed() {
                self.overrides.set_flag(*name, on);
            }
        }
        if self.overrides != Vars::new() && ui.button("Follow the game").clicked() {
            self.overrides = Vars::new();
        }
    }
}
