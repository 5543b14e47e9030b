//! The World tab: the monsters, chests, shops, offers and pickups in the world, each with what it
//! would give the selected looter now.

mod reward_entity;

use std::collections::HashMap;

use bevy::prelude::Entity;
use bevy_egui::egui::{Button, Ui};

use self::reward_entity::{EntityKind, Preview, RewardEntity};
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
    only_kind: Option<EntityKind>,
    selected: Option<RewardEntity>,
    /// Each preview serves a request on a copy of the run, which is costly, so only rows that have
    /// been in view have one. The `u64` changes when the entity's reward components do.
    previews: HashMap<RewardEntity, Memo<u64, Preview>>,
    /// The version of the game's state that `previews` are for. All are dropped when it changes.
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
            self.previews.clear();
        }
        let kinds = EntityKind::ALL.map(|kind| (kind, kind.find_all(view.world())));
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(&mut self.only_kind, None, "All");
            for (kind, targets) in &kinds {
                ui.selectable_value(
                    &mut self.only_kind,
                    Some(*kind),
                    format!("{} ({})", kind.plural(), targets.len()),
                );
            }
        });
        let shown = kinds
            .into_iter()
            .filter(|(kind, _)| self.only_kind.is_none_or(|only_kind| only_kind == *kind));
        let targets: Vec<_> = shown.flat_map(|(_, targets)| targets).collect();
        if targets.is_empty() {
            return widgets::notice(ui, "There is nothing of the kind in the world now.");
        }

        let at = targets
            .iter()
            .position(|target| Some(*target) == self.selected);
        let height_share = if at.is_some() { 0.5 } else { 1.0 };
        let columns = [Column::text("What", 1.0), Column::text("Would pay", 1.0)];
        let sheet = Sheet::new("things", columns).max_height(ui.available_height() * height_share);
        let clicked = sheet.selectable(at).show(ui, targets.len(), |at| {
            let name = Cell::new(targets[at].name(view.world()));
            [
                name,
                self.preview(view, targets[at], looter).summary.clone(),
            ]
        });
        if let Some(at) = at {
            self.draw_details(ui, view, targets[at], looter);
        }
        if let Some(clicked) = clicked {
            self.selected = (at != Some(clicked)).then_some(targets[clicked]);
        }
    }
}

impl WorldTab {
    fn preview(&mut self, view: &View, target: RewardEntity, looter: Entity) -> &Preview {
        let memo = self.previews.entry(target).or_default();
        memo.get(target.change_hash(view.world()), || {
            target.preview(view, looter)
        })
    }

    fn draw_details(&mut self, ui: &mut Ui, view: &View, target: RewardEntity, looter: Entity) {
        widgets::heading(ui, target.name(view.world()));
        let preview = self.preview(view, target, looter);
        ui.horizontal_wrapped(|ui| {
            for (label, action) in &preview.actions {
                if ui
                    .add_enabled(!preview.is_refused, Button::new(label))
                    .clicked()
                {
                    action.request(view, target.entity, looter);
                }
            }
        });
        let height_share = if preview.trace_rows.is_empty() {
            1.0
        } else {
            0.4
        };
        let sheet = Sheet::new("pays", [Column::text("", 1.0), Column::text("", 1.0)]);
        sheet
            .max_height(ui.available_height() * height_share)
            .show_all(ui, &preview.reward_rows);
        if !preview.trace_rows.is_empty() {
            trace::show(ui, view, &preview.trace_rows);
        }
    }
}
