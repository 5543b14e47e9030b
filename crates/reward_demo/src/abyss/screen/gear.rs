//! The hero's gear: the pack, comparing a piece with the one worn, and the forge.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Key, RichText, Sense, Ui, vec2};
use reward_plugin::{
    gear::{Affix, Equip, GearRules, Piece, PieceId, Reforge, Reforged, SellGear, Unequip},
    prelude::*,
};

use crate::{
    abyss::Abyss,
    hero::{self, Hero},
    ui::{Gui, dialog::Dialog, theme, widgets},
};

const CELL: f32 = 52.0;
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
        title: "Gear",
        subtitle: "Changing gear takes no time. The forge is in the camp.",
    };
    let (mut body, mut buttons) = dialog.show(&gui, vec2(930.0, 560.0));
    page(&mut body, &hero, &mut selection, false, &mut commands);
    if widgets::button(&mut buttons, "Close", Key::Escape, true) {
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
        ui.label("These tables have no gear.");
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
    let (width, height) = (ui.available_width(), ui.available_height());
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
                    commands.trigger(Equip::new(hero.entity(), piece.id()));
                }
            };
            widgets::heading(ui, "Worn");
            for (slot, info) in rules.slots.iter() {
                ui.horizontal(|ui| match gear.equipped(slot) {
                    Some(piece) => {
                        show(ui, piece);
                        ui.add(egui::Label::new(name(piece)).truncate());
                    }
                    None => _ = ui.label(RichText::new(format!("No {}", info.label.name)).weak()),
                });
            }
            ui.add_space(6.0);
            widgets::heading(ui, &format!("Pack: {}", spare.len()));
            let room = height - ui.min_rect().height() - if in_camp { 48.0 } else { 8.0 };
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
            let kinds: Vec<_> = rules
                .rarities
                .iter()
                .take(JUNK_RARITIES)
                .map(|(_, info)| info.label.name.to_lowercase())
                .collect();
            let price: i64 = junk
                .iter()
                .map(|piece| rules.sale_price(piece).amount())
                .fold(0, i64::saturating_add);
            let text = format!("Sell {} {} for {price}", junk.len(), kinds.join(" and "));
            if in_camp && !junk.is_empty() && ui.button(text).clicked() {
                junk.iter()
                    .for_each(|piece| commands.trigger(SellGear::new(hero.entity(), piece.id())));
            }
        });
        ui.separator();
        ui.add_space(6.0);
        ui.vertical(|ui| {
            let Some(piece) = selected else {
                ui.label(
                    RichText::new("Monsters drop gear, and waves and quests give more.").weak(),
                );
                return;
            };
            egui::ScrollArea::vertical()
                .id_salt("piece")
                .auto_shrink(false)
                .show(ui, |ui| {
                    actions(ui, piece, hero, rules, in_camp, commands);
                    details(ui, piece, hero);
                    if in_camp {
                        forge(ui, piece, hero, rules, selection.before.as_ref(), commands);
                    }
                });
        });
    });
}

/// A rarity and slot, such as `epic_armor`, in the tables' words.
pub fn kind_name(kind: Id, hero: &Hero) -> Option<String> {
    let rules = hero.tables.gear()?;
    let (rarity, slot) = kind.as_str().split_once('_')?;
    let (rarity, slot) = (rules.rarities.get(rarity)?, rules.slots.get(slot)?);
    Some(format!("{} {}", rarity.label.name, slot.label.name).to_lowercase())
}

fn tint(piece: &Piece) -> Color32 {
    theme::tier(piece.rarity().as_str())
}

fn name(piece: &Piece) -> RichText {
    RichText::new(piece.name()).size(17.0).color(tint(piece))
}

/// A piece's picture, in its rarity's colour, with a pip for each affix.
pub fn cell(ui: &mut Ui, piece: &Piece, selected: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(CELL, CELL), Sense::CLICK);
    let edge = if selected || response.hovered() {
        theme::GOLD
    } else {
        tint(piece).gamma_multiply(0.7)
    };
    widgets::plate(
        ui.painter(),
        rect,
        theme::RAISED.lerp_to_gamma(tint(piece), 0.12),
        edge,
    );
    widgets::sprite(
        ui.painter(),
        hero::piece_icon(piece),
        rect.center(),
        3.0,
        tint(piece),
    );
    for pip in 0..piece.affixes().len() {
        let at = rect.right_bottom() - vec2(5.0 + pip as f32 * 7.0, 5.0);
        ui.painter().rect(
            Align2::RIGHT_BOTTOM.anchor_size(at, vec2(5.0, 5.0)),
            0,
            theme::GOLD,
            (1.0, theme::NIGHT),
            egui::StrokeKind::Outside,
        );
    }
    response
}

fn amount(affix: &Affix) -> i64 {
    affix.flat.saturating_add(affix.percent)
}

fn affix_name(id: Id, hero: &Hero) -> String {
    let info = hero.tables.gear().and_then(|rules| rules.affixes.get(id));
    info.map_or_else(|| id.to_string(), |info| info.label.name.clone())
}

fn bonus(affix: &Affix, amount: i64, hero: &Hero) -> String {
    format!(
        "{amount:+}{} {}",
        if affix.percent == 0 { "" } else { "%" },
        affix_name(affix.id, hero).to_lowercase()
    )
}

/// The tooltip of a piece, set against the one that is worn in its slot.
pub fn compare(ui: &mut Ui, piece: &Piece, hero: &Hero) {
    theme::enlarge(ui.style_mut());
    ui.set_max_width(320.0);
    ui.label(name(piece));
    details(ui, piece, hero);
}

fn details(ui: &mut Ui, piece: &Piece, hero: &Hero) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let bonuses: Vec<_> = piece
        .affixes()
        .iter()
        // A line may break between bonuses, but not inside one.
        .map(|affix| bonus(affix, amount(affix), hero).replace(' ', "\u{a0}"))
        .collect();
    ui.label(if bonuses.is_empty() {
        "No affixes".to_owned()
    } else {
        bonuses.join(",  ")
    });
    let Some(worn) = hero
        .inventory()
        .gear()
        .equipped(piece.slot())
        .filter(|worn| *worn != piece)
    else {
        return;
    };
    ui.add_space(6.0);
    ui.label(RichText::new(format!("In place of your {}:", worn.name().to_lowercase())).weak());
    let only_worn = worn
        .affixes()
        .iter()
        .filter(|affix| piece.affix(affix.id).is_none());
    let change = |affix: &Affix| {
        piece.affix(affix.id).map_or(0, amount) - worn.affix(affix.id).map_or(0, amount)
    };
    let changes: Vec<_> = piece
        .affixes()
        .iter()
        .chain(only_worn)
        .filter(|affix| change(affix) != 0)
        .collect();
    for affix in &changes {
        ui.colored_label(
            if change(affix) > 0 {
                theme::GREEN
            } else {
                theme::RED
            },
            bonus(affix, change(affix), hero),
        );
    }
    if changes.is_empty() {
        ui.label("No change");
    }
}

fn actions(
    ui: &mut Ui,
    piece: &Piece,
    hero: &Hero,
    rules: &GearRules,
    in_camp: bool,
    commands: &mut Commands,
) {
    let (looter, id) = (hero.entity(), piece.id());
    let worn = hero.inventory().gear().is_equipped(id);
    ui.label(name(piece).size(21.0));
    ui.horizontal(|ui| {
        match (
            widgets::button(ui, if worn { "Take off" } else { "Wear" }, Key::E, true),
            worn,
        ) {
            (true, true) => commands.trigger(Unequip::new(looter, id)),
            (true, false) => commands.trigger(Equip::new(looter, id)),
            _ => {}
        }
        if in_camp
            && !worn
            && ui
                .button(format!("Sell for {}", rules.sale_price(piece).amount()))
                .clicked()
        {
            commands.trigger(SellGear::new(looter, id));
        }
    });
}

/// The price of a reforge, and the exact chance of each affix that it may bring.
fn forge(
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
        &format!("Reforge for {}", hero::name(&quote.cost, hero.catalog())),
        Key::R,
        affordable,
    ) {
        commands.trigger(Reforge::new(hero.entity(), piece.id()));
    }
    let note = match before
        .filter(|before| before.id() == piece.id())
        .map(Piece::affixes)
    {
        None => "It keeps its slot and rarity, and all its affixes are rolled again.".to_owned(),
        Some([]) => "It had no affixes.".to_owned(),
        Some(had) => format!(
            "It had {}.",
            had.iter()
                .map(|affix| bonus(affix, amount(affix), hero))
                .collect::<Vec<_>>()
                .join(", ")
        ),
    };
    ui.add_space(4.0);
    widgets::aside(ui, note);
    ui.add_space(4.0);
    egui::Grid::new("odds")
        .spacing(vec2(16.0, 3.0))
        .show(ui, |ui| {
            for heading in ["Affix", "Chance", "Mean cost to get it"] {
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
                    affix_name(row.id, hero),
                );
                let (rect, _) = ui.allocate_exact_size(vec2(150.0, 20.0), Sense::hover());
                widgets::paint_bar(
                    ui.painter(),
                    rect,
                    row.chance as f32,
                    theme::VIOLET,
                    &format!("{:.1}%", row.chance * 100.0),
                );
                ui.label(
                    row.reforge_cost
                        .map_or(String::new(), |cost| format!("{cost:.0}")),
                );
                ui.end_row();
            }
        });
}
