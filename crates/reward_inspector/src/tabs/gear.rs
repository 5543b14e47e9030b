//! The Gear tab: the looter's pieces, with buttons to equip, reforge and sell them, and the odds of
//! each affix for a slot and a rarity.

use bevy::prelude::Entity;
use bevy_egui::egui::{Button, Color32, Ui};
use reward_core::{
    Id, Subject, Tables,
    holdings::Holder,
    rules::gear::{AffixOdds, GearRules, Piece, PieceId},
};
use reward_plugin::gear::{EquipGear, ReforgeGear, SellGear, UnequipGear};

use crate::{
    memo::{Memo, TablesVersion},
    tab::InspectorTab,
    view::View,
    widgets::{
        self,
        sheet::{Cell, Column, Sheet},
        theme,
    },
};

#[derive(Default)]
pub(super) struct GearTab {
    selected_piece: Option<PieceId>,
    slot: Option<Id>,
    rarity: Option<Id>,
    /// Keyed by the tables, the slot and the rarity.
    odds: Memo<(TablesVersion, Id, Id), Vec<AffixOdds>>,
}

impl InspectorTab for GearTab {
    fn title(&self) -> &str {
        "Gear"
    }

    fn applies_to(&self, tables: &Tables) -> bool {
        tables.gear().is_some()
    }

    fn ui(&mut self, ui: &mut Ui, view: &View) {
        let Some(rules) = view.tables().gear() else {
            return;
        };
        match view.looter().zip(view.holder()) {
            Some((looter, holder)) => {
                if let Some(piece) = self.draw_pieces(ui, rules, holder) {
                    widgets::card(ui, |ui| {
                        draw_piece_actions(ui, view, rules, (looter, holder), piece);
                    });
                }
            }
            None => widgets::notice(ui, widgets::NO_LOOTER),
        }
        self.draw_affix_odds(ui, view, rules);
    }
}

impl GearTab {
    /// Lists the pieces, worn ones and then the newest first, and returns the one selected.
    fn draw_pieces<'a>(
        &mut self,
        ui: &mut Ui,
        rules: &GearRules,
        holder: &'a dyn Holder,
    ) -> Option<&'a Piece> {
        let gear = holder.inventory().gear();
        let mut pieces: Vec<_> = gear.pieces().rev().collect();
        pieces.sort_by_key(|piece| !gear.is_equipped(piece.id()));
        if pieces.is_empty() {
            widgets::notice(ui, "The looter holds no gear.");
            return None;
        }
        let selected = pieces
            .iter()
            .position(|it| Some(it.id()) == self.selected_piece);
        let columns = [
            Column::number("Id", 42.0),
            Column::text("Piece", 1.0),
            Column::text("Affixes", 1.0),
            Column::number("", 44.0),
        ];
        let sheet = Sheet::new("pieces", columns)
            .max_rows(6)
            .selectable(selected);
        let clicked = sheet.show(ui, pieces.len(), |at| {
            let piece = pieces[at];
            let worn = if gear.is_equipped(piece.id()) {
                "worn"
            } else {
                ""
            };
            [
                Cell::weak(piece.id()),
                Cell::new(piece.name()).color(rarity_color(rules, piece.rarity())),
                Cell::new(widgets::comma_list(piece.affixes())),
                Cell::new(worn).color(theme::GOOD),
            ]
        });
        if let Some(piece) = clicked.map(|at| pieces[at]) {
            self.selected_piece = Some(piece.id());
            self.slot = Some(piece.slot());
            self.rarity = Some(piece.rarity());
        }
        gear.get(self.selected_piece?)
    }

    fn draw_affix_odds(&mut self, ui: &mut Ui, view: &View, rules: &GearRules) {
        widgets::heading(ui, "Affix odds, for a drop and a reforge alike");
        let slot = draw_id_picker(ui, &mut self.slot, rules.slots.ids());
        let rarity = draw_id_picker(ui, &mut self.rarity, rules.rarities.ids());
        let Some((slot, rarity)) = slot.zip(rarity) else {
            return;
        };
        let odds = self
            .odds
            .get((TablesVersion::of(view.tables()), slot, rarity), || {
                let mut odds = rules.affix_odds(slot, rarity).unwrap_or_default();
                odds.sort_by(|a, b| b.chance.total_cmp(&a.chance));
                odds
            });
        if odds.is_empty() {
            return widgets::notice(ui, "Such a piece has no affixes.");
        }
        let columns = [
            Column::text("Affix", 1.0),
            Column::text("By level", 1.2),
            Column::number("Chance", 90.0),
            Column::number("Reforging for it", 120.0),
        ];
        Sheet::new("affixes", columns).show(ui, odds.len(), |at| {
            let AffixOdds {
                id,
                chance,
                reforge_cost,
                ..
            } = odds[at];
            let levels = rules.affixes.get(id).into_iter().flat_map(|it| &it.levels);
            let values = levels.map(|level| match level.percent {
                0 => level.flat.to_string(),
                percent => format!("{percent}%"),
            });
            [
                Cell::new(id),
                Cell::weak(widgets::comma_list(values)),
                Cell::chance(chance),
                Cell::new(reforge_cost.map_or("-".into(), |cost| format!("{cost:.0}")))
                    .color(theme::GOLD),
            ]
        });
    }
}

/// Shows what a piece's next reforge would give, and the buttons that act on the piece.
fn draw_piece_actions(
    ui: &mut Ui,
    view: &View,
    rules: &GearRules,
    (looter, holder): (Entity, &dyn Holder),
    piece: &Piece,
) {
    let id = piece.id();
    let quote = rules.preview_reforge(piece);
    ui.colored_label(rarity_color(rules, piece.rarity()), piece.to_string());
    ui.weak(match &quote {
        Ok(quote) => format!("For {} it becomes {}", quote.cost, quote.piece),
        Err(refusal) => format!("No reforge: {refusal}"),
    });
    ui.horizontal_wrapped(|ui| {
        if holder.inventory().gear().is_equipped(id) {
            if ui.button("Unequip").clicked() {
                view.request(UnequipGear::new(looter, id));
            }
        } else if ui.button("Equip").clicked() {
            view.request(EquipGear::new(looter, id));
        }
        let purse = holder.held(Subject::currency(rules.currency));
        let can_pay = quote.is_ok_and(|quote| quote.cost.amount().unsigned_abs() <= purse);
        let reforge = ui.add_enabled(can_pay, Button::new("Reforge"));
        if reforge
            .on_disabled_hover_text(format!("The looter has {purse} {}.", rules.currency))
            .clicked()
        {
            view.request(ReforgeGear::new(looter, id));
        }
        if ui
            .button(format!("Sell for {}", rules.sale_price(piece)))
            .clicked()
        {
            view.request(SellGear::new(looter, id));
        }
    });
}

/// Draws a button for each id, and returns the highlighted one: `chosen` if that is among `ids`, or
/// else the last id.
fn draw_id_picker(
    ui: &mut Ui,
    chosen: &mut Option<Id>,
    ids: impl Iterator<Item = Id> + Clone,
) -> Option<Id> {
    let shown = ids
        .clone()
        .find(|id| Some(*id) == *chosen)
        .or(ids.clone().last());
    ui.horizontal_wrapped(|ui| {
        for id in ids {
            if widgets::tab_button(ui, &id.to_string(), Some(id) == shown).clicked() {
                *chosen = Some(id);
            }
        }
    });
    shown
}

/// A colour by position among the rarities, lowest first. Those past the sixth share its colour.
fn rarity_color(rules: &GearRules, rarity: Id) -> Color32 {
    const COLORS: [Color32; 6] = [
        theme::TEXT,
        theme::GOOD,
        theme::ACCENT,
        theme::RARE,
        theme::GOLD,
        theme::BAD,
    ];
    let at = rules.rarities.ids().position(|id| id == rarity);
    COLORS[at.unwrap_or(0).min(COLORS.len() - 1)]
}
