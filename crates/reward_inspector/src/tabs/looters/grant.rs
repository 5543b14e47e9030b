//! A form that grants the selected looter a reward of any kind but gear, as a debug request.

use bevy::prelude::Entity;
use bevy_egui::egui::{Button, ComboBox, DragValue, Ui};
use reward_core::{Id, Reward, RewardKind, Tables};
use reward_plugin::grant::Grant;

use crate::{
    memo::{Memo, TablesVersion},
    view::View,
    widgets::{
        self,
        sheet::{Cell, Column, Sheet},
    },
};

/// Gear is missing, since only a table can make a piece: the Tables tab rolls and grants one.
const GRANTABLE_KINDS: [RewardKind; 11] = [
    RewardKind::Currency,
    RewardKind::Exp,
    RewardKind::Item,
    RewardKind::Curio,
    RewardKind::Stat,
    RewardKind::StatPercent,
    RewardKind::Heal,
    RewardKind::HealPercent,
    RewardKind::Offer,
    RewardKind::Building,
    RewardKind::Custom,
];

pub(super) struct GrantForm {
    kind: RewardKind,
    id: String,
    amount: i64,
    suggested_ids: Memo<(TablesVersion, RewardKind), Vec<Id>>,
}

impl Default for GrantForm {
    fn default() -> Self {
        Self {
            kind: RewardKind::Currency,
            id: String::new(),
            amount: 1,
            suggested_ids: Memo::default(),
        }
    }
}

impl GrantForm {
    pub(super) fn ui(&mut self, ui: &mut Ui, view: &View, looter: Entity) {
        widgets::card(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                let kinds = ComboBox::from_id_salt("kind").selected_text(self.kind.name());
                let kinds = kinds.height(f32::INFINITY).show_ui(ui, |ui| {
                    for kind in GRANTABLE_KINDS {
                        if ui
                            .selectable_value(&mut self.kind, kind, kind.name())
                            .changed()
                        {
                            self.id.clear();
                        }
                    }
                });
                widgets::with_accessible_name(kinds.response, "Kind");
                let has_id = !matches!(
                    self.kind,
                    RewardKind::Exp | RewardKind::Heal | RewardKind::HealPercent
                );
                if has_id {
                    self.draw_id_field(ui, view.tables());
                }
                if self.kind != RewardKind::Offer {
                    widgets::with_accessible_name(
                        ui.add(DragValue::new(&mut self.amount)),
                        "Amount",
                    );
                }
                // An offer needs no id: without one, it is an offer of tokens.
                let is_complete =
                    !has_id || self.kind == RewardKind::Offer || !self.id.trim().is_empty();
                if ui.add_enabled(is_complete, Button::new("Grant")).clicked() {
                    view.request(Grant::new(looter, self.reward()).because("inspector"));
                }
            });
        });
    }

    fn draw_id_field(&mut self, ui: &mut Ui, tables: &Tables) {
        let kind = self.kind;
        let known = self
            .suggested_ids
            .get((TablesVersion::of(tables), kind), || {
                known_ids(tables, kind)
            });
        widgets::text_field(ui, &mut self.id, "Id", 130.0);
        ui.add_enabled_ui(!known.is_empty(), |ui| {
            ui.menu_button("Choose", |ui| {
                ui.set_width(220.0);
                let sheet = Sheet::new("ids", [Column::text("", 1.0)]).selectable(None);
                if let Some(at) = sheet.show(ui, known.len(), |at| [Cell::new(known[at])]) {
                    self.id = known[at].as_str().into();
                }
            });
        });
    }

    fn reward(&self) -> Reward {
        let id = self.id.trim();
        let one = match self.kind {
            RewardKind::Currency => Reward::currency(id, 1),
            RewardKind::Exp => Reward::exp(1),
            RewardKind::Item => Reward::item(id, 1),
            RewardKind::Curio => Reward::curio(id),
            RewardKind::Stat => Reward::stat(id, 1),
            RewardKind::StatPercent => Reward::stat_percent(id, 1),
            RewardKind::Heal => Reward::heal(1),
            RewardKind::HealPercent => Reward::heal_percent(1),
            RewardKind::Offer if id.is_empty() => Reward::token_offer(),
            RewardKind::Offer => Reward::offer(id),
            RewardKind::Building => Reward::building(id, 1),
            _ => Reward::custom(id, 1),
        };
        one.with_amount(self.amount)
    }
}

/// The ids of a kind that the catalogue lists or a table drops.
fn known_ids(tables: &Tables, kind: RewardKind) -> Vec<Id> {
    let catalog = tables.catalog();
    let mut ids: Vec<_> = match kind {
        RewardKind::Currency => catalog.currencies.ids().collect(),
        RewardKind::Item => catalog.items.ids().collect(),
        RewardKind::Curio => catalog.curios.ids().collect(),
        RewardKind::Custom => catalog.customs.ids().collect(),
        RewardKind::Stat | RewardKind::StatPercent => catalog.stats.ids().collect(),
        RewardKind::Offer => tables.loot().names().collect(),
        _ => Vec::new(),
    };
    let dropped = tables.loot().subjects().iter().filter(|it| it.kind == kind);
    ids.extend(dropped.filter_map(|subject| subject.id));
    ids.sort_unstable();
    ids.dedup();
    ids
}
