//! The price of a reforge, and the exact chance of each affix that it may bring.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Sense, Ui, vec2};
use reward_plugin::gear::{GearRules, Piece, ReforgeGear};

use super::piece::{affix_name, amount, bonus};
use crate::{
    hero::{self, Hero},
    language::{Say, Text, t},
    ui::{theme, widgets},
};

pub fn show(
    ui: &mut Ui,
    piece: &Piece,
    hero: &Hero,
    rules: &GearRules,
    before: Option<&Piece>,
    commands: &mut Commands,
) {
    let (Ok(quote), Ok(odds)) = (
        rules.preview_reforge(piece),
        rules.affix_odds(piece.slot(), piece.rarity()),
    ) else {
        return;
    };
    ui.add_space(10.0);
    ui.separator();
    ui.add_space(6.0);
    let affordable = hero.wallet().get(rules.currency) >= quote.cost.amount().unsigned_abs();
    if widgets::button(
        ui,
        t!(
            "forge-reforge",
            cost = hero::name(&quote.cost, &hero.tables)
        ),
        Key::R,
        affordable,
    ) {
        commands.trigger(ReforgeGear::new(hero.entity(), piece.id()));
    }
    let note = match before
        .filter(|before| before.id() == piece.id())
        .map(Piece::affixes)
    {
        None => t!("forge-about"),
        Some([]) => t!("forge-had-none"),
        Some(had) => t!(
            "forge-had",
            bonuses = Text::list(had.iter().map(|affix| bonus(affix, amount(affix), hero)))
        ),
    };
    ui.add_space(4.0);
    widgets::aside(ui, note);
    ui.add_space(4.0);
    egui::Grid::new("odds")
        .spacing(vec2(16.0, 3.0))
        .show(ui, |ui| {
            for heading in [t!("forge-affix"), t!("forge-chance"), t!("forge-mean-cost")] {
                widgets::aside(ui, heading);
            }
            ui.end_row();
            for row in odds {
                ui.colored_label(
                    if piece.affix(row.id).is_some() {
                        theme::GOLD
                    } else {
                        theme::TEXT
                    },
                    ui.say(affix_name(row.id, hero)),
                );
                let (rect, _) = ui.allocate_exact_size(vec2(150.0, 20.0), Sense::hover());
                widgets::paint_bar(
                    ui.painter(),
                    rect,
                    row.chance as f32,
                    theme::VIOLET,
                    Text::plain(format!("{:.1}%", row.chance * 100.0)),
                );
                ui.label(
                    row.reforge_cost
                        .map_or(String::new(), |cost| format!("{cost:.0}")),
                );
                ui.end_row();
            }
        });
}
