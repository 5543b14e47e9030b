//! The abyss's page of the title screen: its six places, and what the profile holds.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, FontId, Rect, Sense, vec2};
use reward_plugin::prelude::*;

use super::{color, effects::particles};
use crate::{
    abyss::{Abyss, codex::CODEX},
    hero,
    language::{Say, t},
    mode::{Mode, Screen},
    run::{self, Camper},
    save::SavedRun,
    ui::{Gui, theme, title, widgets},
};

pub fn plugin(app: &mut App) {
    title::add_page(app, Mode::Abyss, draw);
    app.add_systems(
        Update,
        wake_hero
            .run_if(in_state(Screen::Title))
            .run_if(resource_equals(Mode::Abyss))
            .run_if(resource_exists::<SavedRun<Abyss>>)
            .run_if(not(any_with_component::<Looter>)),
    );
}

/// A saved run has yet to bank what it holds, so the profile would be out of date.
fn wake_hero(mut commands: Commands) {
    commands
        .spawn((Camper, run::hero_bundle()))
        .insert(DespawnOnExit(Screen::Title));
}

fn draw(
    gui: Res<Gui>,
    waiting: Option<Single<(&Experience, &Inventory, &Wallet), With<Camper>>>,
    profile: Res<Profile>,
    tables: Res<Tables>,
    time: Res<Time>,
) {
    let mut ui = title::page(&gui);
    widgets::heading(&mut ui, t!("abyss-places"));
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 210.0), Sense::hover());
    let stride = (row.width() + 8.0) / CODEX.themes.len() as f32;
    for (index, place) in CODEX.themes.iter().enumerate() {
        let card = Rect::from_min_size(
            row.min + vec2(stride * index as f32, 0.0),
            vec2(stride - 8.0, row.height()),
        );
        let painter = ui.painter().with_clip_rect(card);
        let picture = card.with_max_y(card.bottom() - 50.0).shrink(2.0);
        widgets::plate(&painter, card, theme::RAISED, color(place.look.wall));
        widgets::backdrop(&painter, picture, place.look, Color32::WHITE);
        widgets::sprite(
            &painter,
            place.boss.sprite.as_str(),
            picture.center() + vec2(0.0, 26.0),
            6.0,
            Color32::WHITE,
        );
        let (kind, rgb) = place.particles;
        let sky = Rect::from_center_size(picture.center(), picture.size() * 2.0);
        particles(
            &painter.with_clip_rect(picture),
            sky,
            kind,
            color(rgb),
            time.elapsed_secs_wrapped(),
        );
        let under = picture.center_bottom() + vec2(0.0, 6.0);
        painter.text(
            under,
            Align2::CENTER_TOP,
            painter.say(place.name()),
            FontId::proportional(16.0),
            theme::TEXT,
        );
        painter.text(
            under + vec2(0.0, 21.0),
            Align2::CENTER_TOP,
            painter.say(CODEX.monster_name(place.boss.name)),
            FontId::proportional(13.0),
            theme::FAINT,
        );
    }

    ui.add_space(18.0);
    widgets::heading(&mut ui, t!("abyss-hero"));
    let account = profile.account(hero::ID).cloned().unwrap_or_default();
    let held = waiting.as_deref();
    let level = held.map_or(account.level(), |(experience, ..)| experience.level());
    let gear = held.map_or(account.gear(), |(_, inventory, _)| inventory.gear());
    let kept = tables
        .catalog()
        .currencies
        .iter()
        .filter(|(_, info)| info.kept);
    let currencies = kept.map(|(id, _)| {
        Reward::currency(
            id,
            held.map_or(account.currencies().get(id), |(.., wallet)| wallet.get(id)),
        )
    });
    ui.horizontal_wrapped(|ui| {
        widgets::figure(ui, "star", t!("level", level), theme::TEXT, 150.0);
        widgets::figure(
            ui,
            "weapon_piece",
            t!("abyss-pieces", pieces = gear.pieces().len()),
            theme::TEXT,
            150.0,
        );
        for currency in currencies {
            title::banked(ui, &currency, &tables, theme::GOLD, 190.0);
        }
    });
    ui.add_space(8.0);
    widgets::faint(&mut ui, t!("abyss-about"));
}
