//! The Gear tab: the looter's pieces, with buttons to equip, reforge and sell them, and the odds of
//! each affix for a kind of piece.

mod affix_odds;

use bevy::prelude::Entity;
use bevy_egui::egui::{Button, Color32, Ui};
use reward_core::{
    Id, Subject, Tables,
    holdings::Holder,
    rules::gear::{GearRules, Piece, PieceId},
};
use reward_plugin::gear::{EquipGear, ReforgeGear, SellGear, UnequipGear};

use self::affix_odds::AffixOddsView;
use crate::{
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
    affix_odds: AffixOddsView,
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
        self.affix_odds.ui(ui, view, rules);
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
            Column::text("Stats", 1.0),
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
                Cell::new(widgets::comma_list(
                    piece.implicits().iter().chain(piece.affixes()),
                )),
                Cell::new(worn).color(theme::GOOD),
            ]
        });
        if let Some(piece) = clicked.map(|at| pieces[at]) {
            self.selected_piece = Some(piece.id());
            self.affix_odds.choose_as(piece);
        }
        gear.get(self.selected_piece?)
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
    if let Some(level) = piece.item_level() {
        ui.weak(format!("Item level {level}"));
    }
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
