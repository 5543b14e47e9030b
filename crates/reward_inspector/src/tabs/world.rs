//! Monsters, chests, shops and offers, each with what it would pay.

mod thing;

use std::collections::HashMap;

use bevy::prelude::Entity;
use bevy_egui::egui::{Button, Ui};

use self::thing::{Forecast, Kind, Thing};
use crate::{
    memo::Memo,
    tab::InspectorTab,
    view::{Revision, View},
    widgets::{
        self,
        sheet::{Cell, Column, Sheet},
        trace,
    },
};

#[derive(Default)]
pub(super) struct WorldTab {
    only: Option<Kind>,
    selected: Option<Thing>,
    /// Each is a request served on a copy of the run, so only rows that were in view have one.
    forecasts: HashMap<Thing, Memo<u64, Forecast>>,
    revision: Revision,
}

impl InspectorTab for WorldTab {
    fn title(&self) -> &str {
        "World"
    }

    fn ui(&mut self, ui: &mut Ui, view: &View) {
        let Some(looter) = view.looter() else {
            return widgets::notice(ui, widgets::NO_LOOTER);
        };
        if std::mem::replace(&mut self.revision, view.revision()) != self.revision {
            self.forecasts.clear();
        }
        let kinds = Kind::ALL.map(|kind| (kind, kind.things(view.world())));
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(&mut self.only, None, "All");
            for (kind, things) in &kinds {
                ui.selectable_value(
                    &mut self.only,
                    Some(*kind),
                    format!("{} ({})", kind.plural(), things.len()),
                );
            }
        });
        let shown = kinds
            .into_iter()
            .filter(|(kind, _)| self.only.is_none_or(|only| only == *kind));
        let things: Vec<_> = shown.flat_map(|(_, things)| things).collect();
        if things.is_empty() {
            return widgets::notice(ui, "There is nothing of the kind in the world now.");
        }

        let at = things
            .iter()
            .position(|thing| Some(*thing) == self.selected);
        let share = if at.is_some() { 0.5 } else { 1.0 };
        let columns = [Column::text("What", 1.0), Column::text("Would pay", 1.0)];
        let sheet = Sheet::new("things", columns).height(ui.available_height() * share);
        let clicked = sheet.selectable(at).show(ui, things.len(), |at| {
            let name = Cell::new(things[at].name(view.world()));
            [
                name,
                self.forecast(view, things[at], looter).summary.clone(),
            ]
        });
        if let Some(at) = at {
            self.details(ui, view, things[at], looter);
        }
        if let Some(clicked) = clicked {
            self.selected = (at != Some(clicked)).then_some(things[clicked]);
        }
    }
}

impl WorldTab {
    fn forecast(&mut self, view: &View, thing: Thing, looter: Entity) -> &Forecast {
        let memo = self.forecasts.entry(thing).or_default();
        memo.get(thing.stamp(view.world()), || thing.forecast(view, looter))
    }

    fn details(&mut self, ui: &mut Ui, view: &View, thing: Thing, looter: Entity) {
        widgets::heading(ui, thing.name(view.world()));
        let forecast = self.forecast(view, thing, looter);
        ui.horizontal_wrapped(|ui| {
            for (label, action) in &forecast.actions {
                if ui
                    .add_enabled(!forecast.is_refused, Button::new(label))
                    .clicked()
                {
                    action.request(view, thing.entity, looter);
                }
            }
        });
        let share = if forecast.path.is_empty() { 1.0 } else { 0.4 };
        let sheet = Sheet::new("pays", [Column::text("", 1.0), Column::text("", 1.0)]);
        sheet
            .height(ui.available_height() * share)
            .show_all(ui, &forecast.lines);
        if !forecast.path.is_empty() {
            trace::sheet()
                .height(ui.available_height())
                .show_all(ui, &forecast.path);
        }
    }
}
