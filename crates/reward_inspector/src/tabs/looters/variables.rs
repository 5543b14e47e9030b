//! The Variables page: the variables and flags of the run and of the selected looter, and a form
//! that sets them by a debug request.

use bevy::prelude::Entity;
use bevy_egui::egui::{DragValue, Ui};
use reward_core::{Id, Vars, holdings::Holder};
use reward_plugin::vars::SetVars;

use crate::{
    view::View,
    widgets::{
        self,
        sheet::{Cell, Column, Sheet},
        theme,
    },
};

#[derive(Default)]
pub(super) struct VariableForm {
    name: String,
    value: i64,
    /// Whether the form sets the value on the looter, and not on the run.
    for_looter: bool,
}

impl VariableForm {
    pub(super) fn ui(&mut self, ui: &mut Ui, view: &View, looter: Entity, holder: &dyn Holder) {
        ui.horizontal_wrapped(|ui| {
            widgets::text_field(ui, &mut self.name, "Name", 110.0);
            widgets::with_accessible_name(
                ui.add(DragValue::new(&mut self.value).speed(0.1)),
                "Value",
            );
            let name = self.name.trim();
            let set = ui.add_enabled_ui(!name.is_empty(), |ui| {
                let number = ui
                    .button("Set")
                    .clicked()
                    .then(|| SetVars::var(name, self.value));
                let on = ui
                    .button("Flag on")
                    .clicked()
                    .then(|| SetVars::flag(name, true));
                let off = ui
                    .button("Flag off")
                    .clicked()
                    .then(|| SetVars::flag(name, false));
                number.or(on).or(off)
            });
            ui.checkbox(&mut self.for_looter, "Looter's");
            if let Some(set) = set.inner {
                view.request(if self.for_looter {
                    set.for_looter(looter)
                } else {
                    set
                });
            }
        });

        let tables = view.tables();
        let context = view.context();
        let run_vars = view.peek().run.vars();
        let looter_vars = holder.vars();
        let all_names = |names: fn(&Vars) -> Vec<Id>, listed: Vec<Id>| {
            let mut names = [listed, names(run_vars), names(looter_vars)].concat();
            names.sort_unstable();
            names.dedup();
            names
        };
        let numbers = all_names(
            |vars| vars.numbers().map(|it| it.0).collect(),
            tables.variables().ids().collect(),
        );
        let flags = all_names(
            |vars| vars.flags().map(|it| it.0).collect(),
            tables.flags().ids().collect(),
        );
        let names = [&numbers[..], &flags[..]].concat();
        if names.is_empty() {
            return widgets::notice(ui, "No variable or flag is set, and the tables list none.");
        }
        let columns = [
            Column::text("Name", 1.0),
            Column::number("Value", 60.0),
            Column::text("About", 2.2),
        ];
        let selected = names.iter().position(|name| *name == self.name.as_str());
        let sheet = Sheet::new("variables", columns).max_height(ui.available_height());
        let clicked = sheet.selectable(selected).show(ui, names.len(), |at| {
            let name = names[at];
            let (value, label) = if at < numbers.len() {
                let info = tables.variables().get(name);
                (Cell::new(context.get(name)), info.map(|it| &it.label))
            } else {
                let state = match context.is_on(name) {
                    true => Cell::new("on").color(theme::GOOD),
                    false => Cell::weak("off"),
                };
                (state, tables.flags().get(name).map(|it| &it.label))
            };
            [
                Cell::new(name),
                value,
                Cell::weak(label.map_or("", |it| &it.about)),
            ]
        });
        if let Some(name) = clicked.map(|at| names[at]) {
            self.name = name.as_str().into();
            self.value = context.get(name);
            // A looter's own value hides the run's, so if it has one, edit that: setting the run's
            // would seem to do nothing.
            self.for_looter = looter_vars.get(name).is_some() || looter_vars.flag(name).is_some();
        }
    }
}
