//! The tooltip for whatever is under the pointer on the field.

use bevy::prelude::*;
use bevy_egui::egui::StrokeKind;
use reward_plugin::prelude::*;

use super::piece::compare;
use crate::{
    abyss::{
        Abyss,
        battle::{Foe, Mechanic, Origin, Rank},
        codex::{CODEX, material_name},
        spoils::tile_of,
    },
    board::BoardView,
    hero::{self, Hero},
    language::{Text, t},
    ui::{Gui, theme, widgets},
};

pub fn point(
    gui: Res<Gui>,
    abyss: Res<Abyss>,
    view: Res<BoardView>,
    hero: Hero,
    pickups: Query<&Pickup>,
) {
    let (Some(battle), Some(tile), Some(response)) =
        (&abyss.battle, view.hovered(), view.response.clone())
    else {
        return;
    };
    if !battle.map.is_floor(tile) {
        return;
    }
    gui.painter().rect_stroke(
        view.rect(tile),
        3,
        (2.0, theme::GOLD.gamma_multiply(0.7)),
        StrokeKind::Outside,
    );
    let lying: Vec<_> = pickups
        .iter()
        .filter(|pickup| tile_of(pickup) == tile)
        .map(|pickup| &pickup.reward)
        .collect();
    let (title, lines) = if let Some(foe) = battle.seen().find(|foe| foe.at == tile) {
        monster(foe)
    } else if let Some(piece) = lying.iter().find_map(|reward| reward.piece()) {
        response.on_hover_ui_at_pointer(|ui| compare(ui, piece, &hero));
        return;
    } else if battle.crystals.contains(&tile) {
        (t!("tip-crystal"), vec![t!("tip-crystal-about")])
    } else if battle.circles.iter().any(|circle| circle.fallen.at == tile) {
        (t!("tip-circle"), vec![t!("tip-circle-about")])
    } else if let Some(ally) = battle.allies.iter().find(|ally| ally.at == tile) {
        let health = (ally.max_health > 0)
            .then(|| t!("health", health = ally.health, max = ally.max_health));
        (ally.kind.name(), Vec::from_iter(health))
    } else if !lying.is_empty() {
        (
            t!("tip-ground"),
            lying
                .iter()
                .map(|reward| hero::name(reward, &hero.tables))
                .collect(),
        )
    } else {
        return;
    };
    response.on_hover_ui_at_pointer(|ui| widgets::tip(ui, &title, &lines));
}

fn monster(foe: &Foe) -> (Text, Vec<Text>) {
    let name = CODEX.monster_name(foe.name);
    let title = match (foe.origin, foe.rank) {
        (Origin::Spawned, Rank::Elite) if !foe.is_champion => t!("tip-elite", name),
        (Origin::Spawned, _) => name,
        _ => t!("tip-unpaid", name),
    };
    let worn = foe
        .worn
        .iter()
        .map(|piece| match material_name(piece.material) {
            material if piece.enchanted => t!("tip-enchanted", material),
            material => material,
        });
    let mut lines = vec![
        t!(
            "tip-figures",
            health = foe.health,
            max = foe.max_health,
            attack = foe.attack
        ),
        match foe.shield {
            0 => t!("tip-broken"),
            points => t!("tip-shield", points, max = foe.max_shield),
        },
        t!("tip-armour", percent = foe.armor(), worn = Text::list(worn)),
    ];
    lines.extend(foe.mechanics.iter().map(|&(mechanic, _)| habit(mechanic)));
    (title, lines)
}

fn habit(mechanic: Mechanic) -> Text {
    match mechanic {
        Mechanic::Charge => t!("habit-charge"),
        Mechanic::Split => t!("habit-split"),
        Mechanic::Shield => t!("habit-shield"),
        Mechanic::Repair => t!("habit-repair"),
        Mechanic::Kite => t!("habit-kite"),
        Mechanic::Blink => t!("habit-blink"),
        Mechanic::Stealth => t!("habit-stealth"),
        Mechanic::Explode => t!("habit-explode"),
        Mechanic::Snare => t!("habit-snare"),
        Mechanic::Curse => t!("habit-curse"),
        Mechanic::Revive => t!("habit-revive"),
        Mechanic::Mirage => t!("habit-mirage"),
    }
}
