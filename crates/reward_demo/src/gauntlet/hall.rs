//! The room between fights: its doors, the hero, and the way through the region.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{
        self, Align, Align2, Color32, FontId, Key, Layout, Pos2, Rect, Sense, Ui, UiBuilder, pos2,
        vec2,
    },
};
use reward_plugin::{door::Door, prelude::*};

use super::{
    Gauntlet, PLAN, Phase,
    exits::MOST_DOORS,
    here::Here,
    input::RoomInput,
    signs::{self, Sign},
};
use crate::{
    fight::Fight,
    focus::{Attention, Focus},
    language::{Say, t},
    run::Playthrough,
    ui::{Gui, Layer, floating::Anchors, lettering, theme, widgets},
};

const TAKE_KEYS: [Key; MOST_DOORS] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5];
const REROLL_KEYS: [Key; MOST_DOORS] = [Key::Q, Key::W, Key::E, Key::R, Key::T];
/// A door with its sign under it.
const DOOR: egui::Vec2 = vec2(250.0, 330.0);
const ARCH_SCALE: f32 = 14.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw.in_set(Layer::Board)
            .run_if(not(resource_exists::<Fight>)),
    );
}

fn draw(
    gui: Res<Gui>,
    gauntlet: If<Res<Gauntlet>>,
    run: Res<Playthrough>,
    here: Here,
    attention: Attention,
    time: Res<Time>,
    mut anchors: ResMut<Anchors>,
    mut commands: Commands,
) {
    let stage = gui.stage();
    let now = time.elapsed_secs();
    let ui = gui.panel("hall", stage);
    let painter = ui.painter();
    widgets::backdrop(
        painter,
        stage,
        gauntlet.room().1.look,
        Color32::from_gray(170),
    );
    way(painter, stage, &gauntlet, &here.hero.tables);

    let feet = stage.center_bottom() - vec2(0.0, 52.0);
    painter.add(egui::Shape::ellipse_filled(
        feet,
        vec2(44.0, 10.0),
        Color32::from_black_alpha(90),
    ));
    anchors.room = Some(
        stage
            .with_min_y(stage.bottom() - 175.0)
            .with_max_y(stage.bottom() - 34.0),
    );
    anchors.hero = feet - vec2(0.0, 46.0 - (now * 3.0).sin() * 2.0);
    widgets::sprite(painter, &run.class, anchors.hero, 7.0, Color32::WHITE);
    if let Some(building) = gauntlet.building {
        widgets::sprite(
            painter,
            building.as_str(),
            feet - vec2(200.0, 52.0),
            8.0,
            Color32::WHITE,
        );
    }
    if gauntlet.phase != Phase::AtTheDoors || attention.focus() != Focus::Mode {
        return;
    }

    let doors = here.doors();
    let stride = (DOOR.x + 50.0).min((stage.width() - 16.0) / doors.len() as f32);
    let size = vec2(DOOR.x.min(stride - 12.0), DOOR.y);
    for (slot, (_, door)) in doors.iter().enumerate() {
        let across = (slot as f32 - (doors.len() - 1) as f32 / 2.0) * stride;
        let rect = Rect::from_center_size(stage.center() + vec2(across, -55.0), size);
        let is_pressed = TAKE_KEYS
            .get(slot)
            .is_some_and(|key| widgets::pressed(gui.ctx(), *key));
        if exit(&ui, rect, slot, door, &here.hero.tables, now) || is_pressed {
            commands.trigger(RoomInput::TakeDoor(slot));
        }
        if let Some(key) = REROLL_KEYS
            .get(slot)
            .filter(|_| door.rerollable && here.rerolls() > 0)
        {
            let mut ui = centred(
                &gui,
                &format!("reroll {slot}"),
                rect.center_bottom() + vec2(0.0, 26.0),
            );
            if widgets::button(
                &mut ui,
                t!("door-reroll", rerolls = here.rerolls()),
                *key,
                true,
            ) {
                commands.trigger(RoomInput::RerollDoor(slot));
            }
        }
    }
    if here.shop().is_some()
        && widgets::button(
            &mut centred(&gui, "shop", feet - vec2(320.0, 40.0)),
            t!("door-wares"),
            Key::S,
            true,
        )
    {
        commands.trigger(RoomInput::OpenShop);
    }
    let tally = here.route().tally();
    if tally.rooms > 0 {
        let text = t!("door-tally", blue = tally.steered, rooms = tally.rooms);
        widgets::outlined(
            painter,
            stage.center_bottom() - vec2(0.0, 20.0),
            &painter.say(text),
            14.0,
            theme::BLUE,
        );
    }
}

fn centred(gui: &Gui, id: &str, at: Pos2) -> Ui {
    let rect = Rect::from_center_size(at, vec2(DOOR.x, 34.0));
    gui.ui(
        id,
        UiBuilder::new()
            .max_rect(rect)
            .layout(Layout::top_down(Align::Center)),
    )
}

/// The region's name, and a mark for each of its rooms.
fn way(painter: &egui::Painter, stage: Rect, gauntlet: &Gauntlet, tables: &Tables) {
    let (_, region, step) = gauntlet.room();
    let banner = Rect::from_center_size(stage.center_top() + vec2(0.0, 52.0), vec2(560.0, 84.0));
    widgets::plate(painter, banner, theme::PANEL, theme::EDGE);
    let title = signs::region(region.id, tables);
    lettering::paint(
        painter,
        banner.center_top() + vec2(0.0, 13.0),
        Align2::CENTER_TOP,
        &painter.say(title),
        4.0,
        theme::GOLD,
    );
    let place = |at: usize| {
        pos2(
            banner.center().x + (at as f32 - (region.steps.len() - 1) as f32 / 2.0) * 42.0,
            banner.bottom() - 24.0,
        )
    };
    painter.line_segment(
        [place(0), place(region.steps.len() - 1)],
        (2.0, theme::EDGE),
    );
    for (at, room) in region.steps.iter().enumerate() {
        let is_behind = gauntlet.depth > 0 && at <= step;
        if is_behind && at == step {
            painter.circle(place(at), 16.0, theme::HOVERED, (2.0, theme::GOLD));
        }
        let interior = PLAN.interior(*room);
        match interior
            .badge
            .or(interior.building)
            .or(Some(*room).filter(|it| *it == "shop"))
        {
            Some(icon) => widgets::sprite(painter, icon.as_str(), place(at), 2.0, Color32::WHITE),
            None => {
                _ = painter.circle_filled(
                    place(at),
                    6.0,
                    if is_behind { theme::GOLD } else { theme::EDGE },
                );
            }
        }
    }
}

/// Draws a door and its sign, and says whether it was clicked.
fn exit(ui: &Ui, rect: Rect, slot: usize, door: &Door, tables: &Tables, now: f32) -> bool {
    let sign = Sign::of(door, tables);
    let painter = ui.painter();
    let response = ui.interact(rect, ui.id().with(slot), Sense::CLICK);
    let [title, about, room] = [&sign.title, &sign.about, &sign.room].map(|text| ui.say(text));
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &title));
    let arch = rect.center_top() + vec2(0.0, 110.0);
    widgets::sprite(
        painter,
        "doorway",
        arch,
        ARCH_SCALE.min((rect.width() / 13.0).floor()),
        Color32::from_gray(if response.hovered() { 255 } else { 205 }),
    );
    if let Some(badge) = PLAN.interior(door.room).badge {
        widgets::sprite(
            painter,
            badge.as_str(),
            arch - vec2(0.0, 84.0),
            4.0,
            Color32::WHITE,
        );
    }
    let prize = arch + vec2(0.0, 16.0 + (now * 2.5 + slot as f32).sin() * 3.0);
    for (radius, glow) in [(54.0, 0.10), (46.0, 0.14), (38.0, 0.18)] {
        painter.circle_filled(prize, radius, sign.color.gamma_multiply(glow));
    }
    let many = sign.icons.len() as f32 - 1.0;
    for (at, icon) in sign.icons.iter().enumerate() {
        let offset = (at as f32 - many / 2.0) * vec2(44.0, 36.0);
        widgets::sprite(
            painter,
            icon,
            prize + offset,
            if many > 0.0 { 4.0 } else { 6.0 },
            Color32::WHITE,
        );
    }

    let plate = rect.with_min_y(arch.y + 92.0);
    let (fill, edge) = if response.hovered() {
        (theme::HOVERED, theme::TEXT)
    } else {
        (theme::PANEL, sign.color)
    };
    widgets::plate(painter, plate, fill, edge);
    painter.text(
        plate.left_bottom() + vec2(8.0, -6.0),
        Align2::LEFT_BOTTOM,
        slot + 1,
        FontId::proportional(16.0),
        theme::GOLD,
    );
    let lines = [
        (&*title, 19.0, sign.color),
        (&about, 15.0, theme::TEXT),
        (&room, 14.0, theme::FAINT),
    ];
    widgets::paragraphs(painter, plate.with_min_y(plate.top() + 9.0), 6.0, &lines);
    response.clicked()
}
