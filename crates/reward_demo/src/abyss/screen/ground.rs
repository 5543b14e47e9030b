//! The floor, and what lies on it: warnings, revival circles and drops.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, vec2};
use reward_plugin::prelude::*;

use crate::{
    abyss::{
        Abyss,
        battle::{AllyKind, gap},
        codex::CODEX,
        spoils::tile_of,
    },
    board::{BoardView, Terrain},
    hero,
    mode::Screen,
    ui::{Gui, lettering, rarity::Rarity, theme, widgets},
};

pub fn show_terrain(
    abyss: Res<Abyss>,
    shown: Option<Single<(Entity, &mut Terrain)>>,
    mut commands: Commands,
) {
    let wanted = abyss.battle.as_ref().map(|battle| Terrain {
        map: battle.map.clone(),
        look: battle.theme().look,
    });
    match (wanted, shown) {
        (Some(wanted), Some(mut shown)) => _ = shown.1.set_if_neq(wanted),
        (Some(wanted), None) => _ = commands.spawn((wanted, DespawnOnExit(Screen::Playing))),
        (None, Some(shown)) => commands.entity(shown.0).despawn(),
        (None, None) => {}
    }
}

pub fn draw(
    gui: Res<Gui>,
    abyss: Res<Abyss>,
    view: Res<BoardView>,
    pickups: Query<&Pickup>,
    time: Res<Time>,
) {
    let Some(battle) = &abyss.battle else { return };
    let painter = gui.painter();
    let pulse = 0.5 + 0.5 * (time.elapsed_secs_wrapped() * 5.0).sin();
    let floor = || battle.map.tiles().filter(|&tile| battle.map.is_floor(tile));
    let countdown = |at, seconds: f32, color| {
        lettering::paint(
            &painter,
            at,
            egui::Align2::CENTER_CENTER,
            &seconds.ceil().to_string(),
            3.0,
            color,
        );
    };

    if let Some(tower) = battle
        .allies
        .iter()
        .rfind(|ally| ally.kind == AllyKind::FrostTower)
    {
        for tile in floor().filter(|&tile| gap(tile, tower.at) <= CODEX.summons.frost_tower.range) {
            painter.rect_filled(view.rect(tile), 0, theme::BLUE.gamma_multiply(0.08));
        }
    }
    for blast in &battle.blasts {
        for tile in floor().filter(|&tile| gap(tile, blast.at) <= blast.radius) {
            painter.rect_filled(
                view.rect(tile).shrink(1.0),
                2,
                Color32::RED.gamma_multiply(0.2 + pulse * 0.12),
            );
        }
        let below = view.rect(blast.at).center_bottom() + vec2(0.0, 14.0);
        countdown(below, blast.lands.left(battle.clock), theme::TEXT);
    }
    for circle in &battle.circles {
        let rect = view.rect(circle.fallen.at);
        let fill = theme::VIOLET.gamma_multiply(0.5);
        let edge = theme::PURPLE.gamma_multiply(0.6 + pulse * 0.4);
        painter.circle(rect.center(), rect.width() * 0.5, fill, (3.0, edge));
        countdown(rect.center(), circle.rises.left(battle.clock), theme::TEXT);
    }

    // Gear lies on top of the coins that fell with it.
    let mut pickups: Vec<_> = pickups.iter().collect();
    pickups.sort_by_key(|pickup| (pickup.reward.piece().is_some(), pickup.number));
    for pickup in pickups {
        let rect = view.rect(tile_of(pickup));
        let corner = [vec2(-1.0, 1.0), vec2(1.0, 0.6), vec2(0.0, -1.0)][pickup.number as usize % 3];
        let at = rect.center() + corner * rect.width() * 0.2;
        let scale = rect.width() / 18.0;
        let Some(piece) = pickup.reward.piece() else {
            widgets::sprite(
                &painter,
                hero::icon(&pickup.reward),
                at - vec2(0.0, pulse * 2.0),
                scale,
                Color32::WHITE,
            );
            continue;
        };
        let tint = Rarity::named(piece.rarity()).color();
        let mut beam = egui::Mesh::default();
        for (offset, color) in [(-5.0, 0.0), (5.0, 0.0), (-5.0, -1.8), (5.0, -1.8)].map(|(x, y)| {
            (
                vec2(x, y * rect.height()),
                tint.gamma_multiply(if y == 0.0 { 0.6 + pulse * 0.3 } else { 0.0 }),
            )
        }) {
            beam.colored_vertex(at + offset, color);
        }
        beam.indices = vec![0, 1, 2, 1, 2, 3];
        painter.add(beam);
        painter.circle(
            at,
            rect.width() * 0.42,
            tint.gamma_multiply(0.3),
            (1.5, tint),
        );
        widgets::sprite(&painter, hero::icon(&pickup.reward), at, scale, tint);
    }
}
