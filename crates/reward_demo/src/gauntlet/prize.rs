//! What a fight is for, in its corner.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align2, Color32, FontId, Pos2, Rect, vec2},
};

use super::{Gauntlet, PLAN, here::Here, signs::Sign};
use crate::{
    fight::Fight,
    hero,
    language::{Say, Text, t},
    ui::{Gui, Layer, theme, widgets},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw.after(Layer::Fight)
            .before(Layer::Dialog)
            .run_if(resource_exists::<Fight>),
    );
}

fn draw(gui: Res<Gui>, gauntlet: If<Res<Gauntlet>>, fight: Res<Fight>, here: Here) {
    room_prize(&gui, &here);
    let Some((wager, prize)) = gauntlet.wager.and_then(|it| Some((it, it.prize()?))) else {
        return;
    };
    let rounds = wager.terms().rounds;
    let (terms, color) = if fight.round <= rounds {
        (t!("prize-in-time", rounds), theme::GOLD)
    } else {
        (t!("prize-too-slow"), theme::RED)
    };
    let corner = gui.stage().min + vec2(12.0, 74.0);
    plate(&gui, corner, "trophy", prize, terms, color);
}

fn room_prize(gui: &Gui, here: &Here) {
    let is_lost = here
        .route()
        .room()
        .is_some_and(|room| room.is_forfeited(hero::ID));
    let Some(mut door) = here
        .entrance()
        .filter(|_| here.is_owed() || is_lost)
        .cloned()
    else {
        return;
    };
    door.patrons = here.gods();
    let sign = Sign::of(&door, &here.hero.tables);
    let (terms, color) = match PLAN.interior(door.room).unhurt {
        true if is_lost => (t!("prize-hurt"), theme::RED),
        true => (t!("prize-unhurt"), sign.color),
        false => (t!("prize-winner"), sign.color),
    };
    let icon = sign.icons.last().map_or("", String::as_str);
    plate(
        gui,
        gui.stage().min + vec2(12.0, 12.0),
        icon,
        sign.title,
        terms,
        color,
    );
}

fn plate(gui: &Gui, corner: Pos2, icon: &str, title: Text, terms: Text, color: Color32) {
    let painter = gui.painter();
    let plate = Rect::from_min_size(corner, vec2(220.0, 56.0));
    widgets::plate(&painter, plate, theme::PANEL, color);
    widgets::sprite(
        &painter,
        icon,
        plate.left_center() + vec2(28.0, 0.0),
        3.0,
        Color32::WHITE,
    );
    for (text, top, size, color) in [(title, 8.0, 17.0, color), (terms, 31.0, 14.0, theme::FAINT)] {
        painter.text(
            plate.min + vec2(56.0, top),
            Align2::LEFT_TOP,
            painter.say(text),
            FontId::proportional(size),
            color,
        );
    }
}
