//! The page of the hero's gear: what is worn, the pack, and the selected piece.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Ui, vec2};
use reward_plugin::{
    gear::{EquipGear, GearRules, Piece, PieceId, Reforged, SellGear, UnequipGear},
    translation::Entry,
};

use super::{
    forge,
    piece::{cell, compare, details, name},
};
use crate::{
    abyss::Abyss,
    hero::Hero,
    language::{Text, t},
    ui::{Gui, dialog::Dialog, widgets},
};

/// What the selected piece and the forge need. The pack has the rest.
const FORGE_WIDTH: f32 = 440.0;
/// Selling in bulk takes the unworn pieces of this many of the lowest rarities.
const JUNK_RARITIES: usize = 2;

#[derive(Resource, Default)]
pub struct Selection {
    piece: Option<PieceId>,
    /// The last piece to be reforged, as it was before.
    before: Option<Piece>,
}

pub fn remember_reforge(reforged: On<Reforged>, mut selection: ResMut<Selection>) {
    selection.before = Some(reforged.before.clone());
}

/// The gear page during a descent, where there is no forge.
pub fn draw_pack(
    gui: Res<Gui>,
    mut abyss: ResMut<Abyss>,
    hero: Hero,
    mut selection: ResMut<Selection>,
    mut commands: Commands,
) {
    if !abyss.pack_open {
        return;
    }
    let dialog = Dialog {
        icon: "armor_piece",
        title: t!("gear"),
        subtitle: t!("gear-subtitle"),
    };
    let (mut body, mut buttons) = dialog.show(&gui, vec2(930.0, 560.0));
    page(&mut body, &hero, &mut selection, false, &mut commands);
    if widgets::button(&mut buttons, t!("close"), Key::Escape, true) {
        abyss.toggle_pack();
    }
}

pub fn page(
    ui: &mut Ui,
    hero: &Hero,
    selection: &mut Selection,
    in_camp: bool,
    commands: &mut Commands,
) {
    let Some(rules) = hero.tables.gear() else {
        widgets::label(ui, t!("gear-none"));
        return;
    };
    let gear = hero.inventory().gear();
    let rank = |piece: &Piece| {
        rules
            .rarities
            .ids()
            .position(|id| id == piece.rarity())
            .unwrap_or(usize::MAX)
    };
    let (worn, mut spare): (Vec<_>, Vec<_>) = gear
        .pieces()
        .partition(|piece| gear.is_equipped(piece.id()));
    spare.sort_by_key(|piece| std::cmp::Reverse((rank(piece), piece.slot(), piece.id())));
    let selected = selection
        .piece
        .and_then(|id| gear.get(id))
        .or(worn.first().or(spare.first()).copied());
    let all: Vec<_> = worn.iter().chain(&spare).collect();
    let place = all
        .iter()
        .position(|piece| Some(**piece) == selected)
        .unwrap_or(0);
    for (key, next) in [
        (Key::ArrowUp, place.wrapping_sub(1)),
        (Key::ArrowDown, place + 1),
    ] {
        if let Some(piece) = all.get(next).filter(|_| widgets::pressed(ui.ctx(), key)) {
            selection.piece = Some(piece.id());
        }
    }
    let width = ui.available_width();
    let height = ui.available_height();
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(width - FORGE_WIDTH);
            let mut show = |ui: &mut Ui, piece: &Piece| {
                let response = cell(ui, piece, selected == Some(piece))
                    .on_hover_ui(|ui| compare(ui, piece, hero));
                if response.clicked() {
                    selection.piece = Some(piece.id());
                }
                if response.secondary_clicked() && !gear.is_equipped(piece.id()) {
                    commands.trigger(EquipGear::new(hero.entity(), piece.id()));
                }
            };
            widgets::heading(ui, t!("gear-worn"));
            for slot in rules.slots.ids() {
                ui.horizontal(|ui| match gear.equipped(slot) {
                    Some(piece) => {
                        show(ui, piece);
                        ui.add(egui::Label::new(name(ui, piece, hero)).truncate());
                    }
                    None => widgets::faint(
                        ui,
                        t!(
                            "gear-bare",
                            slot = Text::name(Entry::GearSlot(slot), &hero.tables)
                        ),
                    ),
                });
            }
            ui.add_space(6.0);
            widgets::heading(
                ui,
                hero.bag().map_or(t!("gear-bag"), |bag| {
                    t!("gear-bag-slots", used = bag.used, slots = bag.slots)
                }),
            );
            let room = height - ui.min_rect().height() - 48.0;
            egui::ScrollArea::vertical()
                .id_salt("pack")
                .max_height(room)
                .auto_shrink(false)
                .show(ui, |ui| {
                    ui.horizontal_wrapped(|ui| spare.iter().for_each(|piece| show(ui, piece)));
                });
            let junk: Vec<_> = spare
                .iter()
                .filter(|piece| rank(piece) < JUNK_RARITIES)
                .collect();
            let rarities = rules.rarities.ids().take(JUNK_RARITIES);
            let rarities = rarities.map(|id| Text::name(Entry::Rarity(id), &hero.tables));
            let price: i64 = junk
                .iter()
                .map(|piece| rules.sale_price(piece).amount())
                .fold(0, i64::saturating_add);
            let text = t!(
                "gear-sell-junk",
                pieces = junk.len(),
                rarities = Text::join(rarities, t!("between-all")),
                price
            );
            if !junk.is_empty() && widgets::button(ui, &text, Key::J, true) {
                junk.iter()
                    .for_each(|piece| commands.trigger(SellGear::new(hero.entity(), piece.id())));
            }
        });
        ui.separator();
        ui.add_space(6.0);
        ui.vertical(|ui| {
            let Some(piece) = selected else {
                widgets::faint(ui, t!("gear-hint"));
                return;
            };
            egui::ScrollArea::vertical()
                .id_salt("piece")
                .auto_shrink(false)
                .show(ui, |ui| {
                    actions(ui, piece, hero, rules, commands);
                    details(ui, piece, hero);
                    if in_camp {
                        forge::show(ui, piece, hero, rules, selection.before.as_ref(), commands);
                    }
                });
        });
    });
}

fn actions(ui: &mut Ui, piece: &Piece, hero: &Hero, rules: &GearRules, commands: &mut Commands) {
    let looter = hero.entity();
    let id = piece.id();
    let worn = hero.inventory().gear().is_equipped(id);
    ui.label(name(ui, piece, hero).size(21.0));
    ui.horizontal(|ui| {
        match (
            widgets::button(
                ui,
                if worn {
                    t!("gear-take-off")
                } else {
                    t!("gear-wear")
                },
                Key::E,
                true,
            ),
            worn,
        ) {
            (true, true) => commands.trigger(UnequipGear::new(looter, id)),
            (true, false) => commands.trigger(EquipGear::new(looter, id)),
            _ => {}
        }
        let sell = t!("gear-sell", price = rules.sale_price(piece).amount());
        if !worn && widgets::button(ui, &sell, Key::V, true) {
            commands.trigger(SellGear::new(looter, id));
        }
    });
}
