//! Knobs that override variables and flags for the panel's questions, without setting them in the
//! game. All tabs share their values.

use bevy::prelude::{Resource, World};
use bevy_egui::egui::{DragValue, Ui};
use reward_core::{Id, Tables, Vars, loot::Inputs};

use crate::{
    memo::{Memo, TablesVersion},
    view::View,
    widgets,
};

/// At most this many variables get a control, and at most this many flags.
const MAX_CONTROLS: usize = 32;

/// The value of each knob that has been touched.
#[derive(Resource)]
struct Overrides(Vars);

pub(crate) fn overrides(view: &View) -> Vars {
    let overrides = view.world().get_resource::<Overrides>();
    overrides.map(|it| it.0.clone()).unwrap_or_default()
}

/// One tab's row of knobs.
#[derive(Default)]
pub(crate) struct WhatIf(Memo<(TablesVersion, Option<Id>), Inputs>);

impl WhatIf {
    /// What `table` reads, or without one what the whole set does.
    pub(crate) fn inputs(&mut self, tables: &Tables, table: Option<Id>) -> &Inputs {
        self.0
            .get((TablesVersion::of(tables), table), || match table {
                Some(table) => tables.loot().inputs(table).unwrap_or_default(),
                None => tables.inputs(),
            })
    }

    /// Draws a control for each of those [inputs](Self::inputs). A control shows the game's value
    /// until it is changed.
    pub(crate) fn ui(&mut self, ui: &mut Ui, view: &View, table: Option<Id>) {
        let inputs = self.inputs(view.tables(), table);
        let has_no_inputs = inputs.variables.is_empty() && inputs.flags.is_empty();
        ui.weak(if has_no_inputs {
            "reads no variable or flag."
        } else {
            "if"
        });
        let context = view.context();
        let before = overrides(view);
        let mut after = before.clone();
        for name in inputs.variables.iter().take(MAX_CONTROLS) {
            let mut value = before.get(*name).unwrap_or_else(|| context.get(*name));
            let control = DragValue::new(&mut value).speed(0.05);
            let control = ui.add(control.prefix(format!("{name} = ")));
            if widgets::with_accessible_name(control, name.as_str()).changed() {
                after.set(*name, value);
            }
        }
        for name in inputs.flags.iter().take(MAX_CONTROLS) {
            let mut on = before.flag(*name).unwrap_or_else(|| context.is_on(*name));
            if ui.checkbox(&mut on, name.to_string()).changed() {
                after.set_flag(*name, on);
            }
        }
        if !before.is_empty() && ui.button("Follow the game").clicked() {
            after = Vars::new();
        }
        if after != before {
            view.queue(|world: &mut World| world.insert_resource(Overrides(after)));
        }
    }
}
