//! One piece of gear: its picture, its name, and how it compares with the one worn.

use bevy_egui::egui::{self, Align2, Color32, RichText, Sense, Ui, vec2};
use reward_plugin::{
    gear::{Affix, Piece},
    prelude::*,
    translation::Entry,
};

use crate::{
    hero::{self, Hero},
    language::{Say, Text, t},
    ui::{rarity::Rarity, theme, widgets},
};

const CELL: f32 = 52.0;

fn tint(piece: &Piece) -> Color32 {
    Rarity::named(piece.rarity()).color()
}

pub fn name(ui: &Ui, piece: &Piece, hero: &Hero) -> RichText {
    RichText::new(ui.say(hero::piece_name(piece, &hero.tables)))
        .size(17.0)
        .color(tint(piece))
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

pub fn amount(affix: &Affix) -> i64 {
    affix.flat.saturating_add(affix.percent)
}

pub fn affix_name(id: Id, hero: &Hero) -> Text {
    Text::name(Entry::Affix(id), &hero.tables)
}

pub fn bonus(affix: &Affix, amount: i64, hero: &Hero) -> Text {
    let unit = if affix.percent == 0 { "" } else { "%" };
    t!(
        "reward-stat",
        change = Text::plain(format!("{amount:+}{unit}")),
        name = affix_name(affix.id, hero)
    )
}

/// The tooltip of a piece, set against the one that is worn in its slot.
pub fn compare(ui: &mut Ui, piece: &Piece, hero: &Hero) {
    theme::enlarge(ui.style_mut());
    ui.set_max_width(320.0);
    ui.label(name(ui, piece, hero));
    details(ui, piece, hero);
}

pub fn details(ui: &mut Ui, piece: &Piece, hero: &Hero) {
    ui.spacing_mut().item_spacing.y = 2.0;
    // A unique's own stats are rules.
    for implicit in piece.implicits() {
        let perk = hero.perk(Subject::new(RewardKind::Stat, implicit.stat));
        for line in perk
            .into_iter()
            .flat_map(|perk| perk.lines(amount(implicit).unsigned_abs()))
        {
            ui.colored_label(theme::GOLD, ui.say(line));
        }
    }
    let bonuses: Vec<_> = piece
        .affixes()
        .iter()
        // A line may break between bonuses, but not inside one.
        .map(|affix| {
            Text::plain(
                ui.say(bonus(affix, amount(affix), hero))
                    .replace(' ', "\u{a0}"),
            )
        })
        .collect();
    widgets::label(
        ui,
        if bonuses.is_empty() {
            t!("piece-no-affixes")
        } else {
            Text::join(bonuses, t!("between-bonuses"))
        },
    );
    let Some(worn) = hero
        .inventory()
        .gear()
        .equipped(piece.slot())
        .filter(|worn| *worn != piece)
    else {
        return;
    };
    ui.add_space(6.0);
    widgets::faint(
        ui,
        t!(
            "piece-in-place-of",
            worn = hero::piece_name(worn, &hero.tables)
        ),
    );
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
            ui.say(bonus(affix, change(affix), hero)),
        );
    }
    if worn.is_unique() {
        ui.colored_label(theme::RED, ui.say(t!("piece-rule-lost")));
    } else if changes.is_empty() {
        widgets::label(ui, t!("piece-no-change"));
    }
}
