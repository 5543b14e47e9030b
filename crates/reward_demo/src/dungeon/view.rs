//! The floor on screen, and the keys and clicks that walk it.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, FontId, Rect, vec2},
};

use super::{
    Dungeon, PLAN,
    encounter::Visit,
    floor::{Role, Thing, What},
    sites::Sites,
    walk::{Step, WalkTo},
};
use crate::{
    board::{BoardView, Piece, STEP_KEYS, Shroud, Stance, Terrain},
    focus::mode_in_front,
    hero::Hero,
    language::{Say, Text, t},
    mode::Screen,
    run::Playthrough,
    ui::{Gui, Layer, floating::Anchors, lettering, theme, widgets},
};

pub fn plugin(app: &mut App) {
    let exploring = |dungeon: If<Res<Dungeon>>| dungeon.visit.is_none();
    app.add_systems(
        Update,
        (show_ground, show_pieces)
            .run_if(in_state(Screen::Playing))
            .run_if(resource_exists::<Dungeon>),
    )
    .add_systems(
        EguiPrimaryContextPass,
        (
            annotate,
            (point, steer).run_if(mode_in_front).run_if(exploring),
        )
            .chain()
            .in_set(Layer::Board)
            .run_if(resource_exists::<Dungeon>),
    );
}

/// The piece that stands for the hero.
#[derive(Component)]
struct Pawn;

fn show_ground(
    dungeon: Res<Dungeon>,
    run: Res<Playthrough>,
    shown: Option<(
        Single<&mut Terrain>,
        Single<&mut Shroud>,
        Single<&mut Piece, With<Pawn>>,
    )>,
    mut commands: Commands,
) {
    let floor = &dungeon.floor;
    let terrain = Terrain {
        map: floor.map.clone(),
        look: PLAN.floor(floor.number).look,
    };
    let shroud = Shroud(floor.fog.clone());
    let pawn = Piece {
        sprite: run.class.clone(),
        tile: floor.hero,
        stance: Stance::Alive,
    };
    if let Some((mut old_terrain, mut old_shroud, mut old_pawn)) = shown {
        old_terrain.set_if_neq(terrain);
        old_shroud.set_if_neq(shroud);
        old_pawn.set_if_neq(pawn);
    } else {
        commands.spawn((terrain, DespawnOnExit(Screen::Playing)));
        commands.spawn((shroud, DespawnOnExit(Screen::Playing)));
        commands.spawn((
            Name::new("Pawn"),
            Pawn,
            pawn,
            DespawnOnExit(Screen::Playing),
        ));
    }
}

fn show_pieces(dungeon: Res<Dungeon>, sites: Sites, pieces: Query<&Piece>, mut commands: Commands) {
    for thing in &dungeon.floor.things {
        let (sprite, stance) = match &thing.what {
            What::Building(id) if sites.is_spent(thing) => (
                if *id == "chest" {
                    "chest_open"
                } else {
                    id.as_str()
                },
                Stance::Spent,
            ),
            What::Building(id) => (id.as_str(), Stance::Still),
            What::Monster {
                role: Role::Mimic, ..
            } => ("chest", Stance::Still),
            What::Monster {
                kind,
                role: Role::Boss,
                ..
            } => (kind.id(), Stance::Looming),
            What::Monster { kind, .. } => (kind.id(), Stance::Alive),
            What::Stairs => ("stairs", Stance::Still),
        };
        let stance = if dungeon.floor.fog.is_seen(thing.at) {
            stance
        } else {
            Stance::Hidden
        };
        let piece = Piece {
            sprite: sprite.to_owned(),
            tile: thing.at,
            stance,
        };
        if let Some(entity) = thing
            .entity
            .filter(|&entity| pieces.get(entity) != Ok(&piece))
        {
            commands.entity(entity).try_insert(piece);
        }
    }
}

/// The floor's name, a hint, and each monster's level.
fn annotate(
    gui: Res<Gui>,
    dungeon: Res<Dungeon>,
    view: Res<BoardView>,
    hero: Hero,
    mut anchors: ResMut<Anchors>,
) {
    let painter = gui.painter();
    let stage = gui.stage();
    let floor = &dungeon.floor;
    anchors.room = Some(stage.shrink2(vec2(4.0, 34.0)));
    anchors.hero = view.rect(floor.hero).center();
    // An open chest stands in the heading's place.
    if !matches!(dungeon.visit, Some(Visit::Chest(_))) {
        let heading = painter.say(PLAN.floor_title(floor.number));
        lettering::paint(
            &painter,
            stage.center_top() + vec2(0.0, 11.0),
            Align2::CENTER_TOP,
            &heading,
            3.0,
            theme::TEXT,
        );
    }
    let goal = if floor.things.iter().any(|thing| thing.what == What::Stairs) {
        t!("dungeon-goal-stairs")
    } else {
        t!("dungeon-goal-boss")
    };
    let hint = t!("dungeon-hint", goal);
    painter.text(
        stage.center_bottom() - vec2(0.0, 9.0),
        Align2::CENTER_BOTTOM,
        painter.say(hint),
        FontId::proportional(14.0),
        theme::FAINT,
    );

    for thing in floor
        .things
        .iter()
        .filter(|thing| floor.fog.is_seen(thing.at))
    {
        if let What::Monster { level, role, .. } = thing.what
            && role != Role::Mimic
        {
            let dangerous = role == Role::Boss || level > hero.experience().level();
            let color = if dangerous { theme::RED } else { theme::TEXT };
            let text = level.to_string();
            let badge = Rect::from_center_size(
                view.rect(thing.at).right_bottom() - vec2(4.0, 4.0),
                lettering::size(&text, 2.0) + vec2(8.0, 6.0),
            );
            painter.rect(
                badge,
                2,
                theme::NIGHT,
                (1.0, color.gamma_multiply(0.6)),
                egui::StrokeKind::Inside,
            );
            lettering::paint(
                &painter,
                badge.center(),
                Align2::CENTER_CENTER,
                &text,
                2.0,
                color,
            );
        }
    }
}

/// The way to the tile under the pointer, and a tooltip for what stands there.
fn point(gui: Res<Gui>, dungeon: Res<Dungeon>, view: Res<BoardView>, sites: Sites) {
    let floor = &dungeon.floor;
    let Some(tile) = view
        .hovered()
        .filter(|&tile| floor.fog.is_seen(tile) && floor.map.is_floor(tile))
    else {
        return;
    };
    let painter = gui.painter();
    let path = floor.routes().path(tile);
    for &step in path.iter().rev().skip(1) {
        painter.circle_filled(
            view.rect(step).center(),
            2.5,
            theme::GOLD.gamma_multiply(0.6),
        );
    }
    let color = if path.is_empty() {
        theme::FAINT
    } else {
        theme::GOLD
    };
    painter.rect_stroke(view.rect(tile), 3, (2.0, color), egui::StrokeKind::Outside);
    if let (Some(thing), Some(response)) = (floor.thing_at(tile), view.response.clone()) {
        let (title, lines) = tooltip(thing, &dungeon, &sites);
        response.on_hover_ui_at_pointer(|ui| widgets::tip(ui, &title, &lines));
    }
}

fn tooltip(thing: &Thing, dungeon: &Dungeon, sites: &Sites) -> (Text, Vec<Text>) {
    match &thing.what {
        What::Monster {
            role: Role::Mimic, ..
        } => sites.tooltip("chest".into(), None),
        What::Monster { kind, level, .. } => {
            let foe = dungeon.foe(kind, *level);
            let mut lines = vec![kind.about(), t!("dungeon-foe-health", health = foe.health)];
            lines.extend(sites.bounty(thing));
            (t!("foe-with-level", name = kind.name(), level), lines)
        }
        What::Building(id) => sites.tooltip(*id, Some(thing)),
        What::Stairs if sites.on_last_floor() => (t!("dungeon-exit"), vec![t!("dungeon-exit-tip")]),
        What::Stairs => (t!("dungeon-stairs"), vec![t!("dungeon-stairs-tip")]),
    }
}

fn steer(gui: Res<Gui>, view: Res<BoardView>, mut commands: Commands) {
    if let Some(tile) = view.clicked() {
        commands.trigger(WalkTo(tile));
    }
    if gui.ctx().text_edit_focused() {
        return;
    }
    for (arrow, letter, step) in STEP_KEYS {
        if gui
            .ctx()
            .input(|input| input.key_pressed(arrow) || input.key_pressed(letter))
        {
            commands.trigger(Step(step));
        }
    }
}
