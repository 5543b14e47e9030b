//! The tooltip for whatever is under the pointer on the field.

use bevy::prelude::*;
use bevy_egui::egui::StrokeKind;
use reward_plugin::prelude::*;

use super::piece::compare;
use crate::{
    abyss::{
        Abyss,
        battle::{Foe, Mechanic, Origin, Rank},
        spoils::tile_of,
    },
    board::BoardView,
    hero::{self, Hero},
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
        (
            "Shield crystal".into(),
            vec!["Waves come while it stands. Walk into it with a core.".into()],
        )
    } else if battle.circles.iter().any(|circle| circle.fallen.at == tile) {
        (
            "Revival circle".into(),
            vec!["Step on it, or the monster rises again.".into()],
        )
    } else if let Some(ally) = battle.allies.iter().find(|ally| ally.at == tile) {
        let health =
            (ally.max_health > 0).then(|| format!("Health {} / {}", ally.health, ally.max_health));
        (ally.kind.name().into(), Vec::from_iter(health))
    } else if !lying.is_empty() {
        (
            "On the ground".into(),
            lying
                .iter()
                .map(|reward| hero::name(reward, hero.catalog()))
                .collect(),
        )
    } else {
        return;
    };
    response.on_hover_ui_at_pointer(|ui| widgets::tip(ui, &title, &lines));
}

fn monster(foe: &Foe) -> (String, Vec<String>) {
    let title = match (foe.origin, foe.rank) {
        (Origin::Spawned, Rank::Elite) if !foe.is_champion => format!("{}, elite", foe.name),
        (Origin::Spawned, _) => foe.name.to_string(),
        _ => format!("{}, which pays nothing", foe.name),
    };
    let worn: Vec<_> = foe
        .worn
        .iter()
        .map(|piece| {
            format!(
                "{}{}",
                if piece.enchanted { "enchanted " } else { "" },
                piece.material
            )
        })
        .collect();
    let mut lines = vec![
        format!(
            "Health {} / {}, attack {}",
            foe.health, foe.max_health, foe.attack
        ),
        match foe.shield {
            0 => "Shield broken: stunned, and takes more damage".to_owned(),
            points => format!("Shield {points} / {}", foe.max_shield),
        },
        format!("Takes {}% less: {}", foe.armor(), worn.join(", ")),
    ];
    lines.extend(
        foe.mechanics
            .iter()
            .map(|&(mechanic, _)| habit(mechanic).to_owned()),
    );
    (title, lines)
}

fn habit(mechanic: Mechanic) -> &'static str {
    match mechanic {
        Mechanic::Charge => "Charge: dashes, and speeds up.",
        Mechanic::Split => "Split: dies into smaller copies.",
        Mechanic::Shield => "Shield: takes little damage while it glows.",
        Mechanic::Repair => "Repair: heals if it is left alone.",
        Mechanic::Kite => "Kite: backs away from you.",
        Mechanic::Blink => "Blink: appears behind you.",
        Mechanic::Stealth => "Stealth: once hurt, it is seen only from close by, and hits harder.",
        Mechanic::Explode => "Explode: run, stun it or kill it before the fuse ends.",
        Mechanic::Snare => "Snare: throws a net that slows you.",
        Mechanic::Curse => "Curse: its blows weaken you.",
        Mechanic::Revive => "Revive: rises again unless you stamp on its circle.",
        Mechanic::Mirage => "Mirage: makes doubles when hurt.",
    }
}
