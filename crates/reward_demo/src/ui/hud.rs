//! The sidebar: the hero's health, level, money, stats and belongings, and the log.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align, Key, Layout, Ui, UiBuilder, vec2},
};
use reward_plugin::{catalog::Label, prelude::*};

use super::{Gui, Layer, lettering, theme, widgets};
use crate::{
    abyss::Abyss,
    deck::DeckInput,
    fight::Card,
    hero::{self, Hero},
    mode::{Mode, Screen},
    run::{Finish, Outcome, Playthrough, Tone},
    save::Saves,
};

/// Those of these that the tables have are shown.
const STATS: [&str; 15] = [
    "attack",
    "magic_attack",
    "armor",
    "ap",
    "max_mana",
    "crit_chance",
    "ward",
    "spikes",
    "venom",
    "ambush",
    "recovery",
    "break",
    "protection",
    "lifesteal",
    "movespeed",
];
/// Three to a row.
const CELL: f32 = 82.0;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(Layer::Hud));
}

fn draw(
    gui: Res<Gui>,
    run: Res<Playthrough>,
    mode: Res<Mode>,
    hero: Hero,
    saves: Res<Saves>,
    mut abyss: Option<ResMut<Abyss>>,
    mut commands: Commands,
) {
    let side = gui.sidebar();
    let panel = gui.panel("sidebar", side);
    panel.painter().rect_filled(side, 0, theme::PANEL);
    panel
        .painter()
        .vline(side.right() - 1.0, side.y_range(), (2.0, theme::EDGE));
    let inner = side.shrink(14.0);
    panel.painter().text(
        inner.left_bottom() - vec2(0.0, 42.0),
        egui::Align2::LEFT_BOTTOM,
        "F1 shows the odds and rolls behind the loot.",
        egui::FontId::proportional(13.0),
        theme::FAINT,
    );
    let mut ui = gui.ui(
        "hud",
        UiBuilder::new().max_rect(inner.with_max_y(inner.bottom() - 64.0)),
    );

    ui.horizontal(|ui| {
        widgets::icon(ui, &run.class, 4.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            lettering::heading(
                ui,
                &match hero.tables.levels() {
                    Some(_) => format!("Level {}", hero.experience().level()),
                    None => format!("{} {}", mode.info().floor, run.floor),
                },
                4.0,
                theme::GOLD,
            );
            ui.label(&run.title);
            widgets::aside(ui, format!("Seed {}", run.seed));
        });
    });
    bars(&mut ui, &hero);
    figures(&mut ui, &hero);
    belongings(&mut ui, &hero);
    ui.separator();
    log(&mut ui, &run);

    let foot = UiBuilder::new().max_rect(inner.with_min_y(inner.bottom() - 34.0));
    let mut ui = gui.ui(
        "hud buttons",
        foot.layout(Layout::left_to_right(Align::Center)),
    );
    let playing = run.outcome.is_none();
    let deck = format!("Deck ({})", run.deck.cards.len());
    if let Some(abyss) = &mut abyss {
        if !abyss.in_camp() && widgets::button(&mut ui, "Gear", Key::G, playing) {
            abyss.toggle_pack();
        }
    } else if widgets::button(&mut ui, &deck, Key::C, playing && run.deck.owed.is_empty()) {
        commands.trigger(if run.deck.open {
            DeckInput::Close
        } else {
            DeckInput::Open
        });
    }
    ui.add_enabled_ui(playing, |ui| {
        ui.menu_button("Leave", |ui| {
            theme::enlarge(ui.style_mut());
            if ui
                .add_enabled(
                    saves.enabled(),
                    egui::Button::new("Save, and go to the title"),
                )
                .clicked()
            {
                commands.trigger(crate::save::SaveNow);
                commands.set_state(Screen::Title);
            }
            // The abyss lets a hero retreat only between floors.
            if abyss.is_none() && ui.button("Retreat, and end this run").clicked() {
                commands.trigger(Finish(Outcome::Retreat));
            }
        });
    });
}

fn bars(ui: &mut Ui, hero: &Hero) {
    let health = hero.health();
    let max = hero.max_health();
    widgets::bar(
        ui,
        health as f32 / max.max(1) as f32,
        theme::BLOOD,
        &format!("Health {health} / {max}"),
    );
    let experience = hero.experience();
    let points = experience.progress();
    match experience.next_cost() {
        _ if hero.tables.levels().is_none() => {}
        _ if experience.is_level_up_pending() => {
            widgets::bar(
                ui,
                1.0,
                theme::GOLD.gamma_multiply(0.6),
                "Level up after this fight!",
            );
        }
        Some(cost) => widgets::bar(
            ui,
            points as f32 / cost as f32,
            theme::VIOLET,
            &format!("Experience {points} / {cost}"),
        ),
        None => widgets::bar(ui, 1.0, theme::VIOLET, "Highest level"),
    }
}

fn figures(ui: &mut Ui, hero: &Hero) {
    let catalog = hero.catalog();
    ui.horizontal_wrapped(|ui| {
        for (id, info) in catalog
            .currencies
            .iter()
            .filter(|(id, _)| *id != "achievement_points")
        {
            let icon = hero::icon(&Reward::currency(id, 1));
            widgets::figure(
                ui,
                icon,
                brief(hero.wallet().get(id).into()),
                theme::GOLD,
                CELL,
            )
            .on_hover_ui(|ui| explain(ui, &info.label));
        }
    });
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        for (id, info) in STATS
            .into_iter()
            .filter_map(|id| Some((id, catalog.stats.get(id)?)))
        {
            let unit = hero::unit(id.into(), catalog);
            widgets::figure(
                ui,
                id,
                format!("{}{unit}", brief(hero.stats().get(id).into())),
                theme::TEXT,
                CELL,
            )
            .on_hover_ui(|ui| explain(ui, &info.label));
        }
    });
}

/// A figure short enough for its cell.
fn brief(figure: i128) -> String {
    match figure.abs() {
        ..100_000 => figure.to_string(),
        100_000..10_000_000 => format!("{}k", figure / 1_000),
        _ => format!("{}M", figure / 1_000_000),
    }
}

fn explain(ui: &mut Ui, label: &Label) {
    widgets::tip(ui, &label.name, std::slice::from_ref(&label.about));
}

/// Gear and curios. Cards are in the deck instead.
fn belongings(ui: &mut Ui, hero: &Hero) {
    let items = hero
        .inventory()
        .iter()
        .filter(|(id, _)| Card::new(id.as_str()).is_none());
    let curios = hero
        .curios()
        .iter()
        .map(|(id, rank)| Reward::curio(id).with_amount(rank as i64));
    let held: Vec<_> = items
        .map(|(id, count)| Reward::item(id, count))
        .chain(curios)
        .collect();
    if held.is_empty() {
        return;
    }
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        for reward in &held {
            widgets::icon(ui, hero::icon(reward), 2.0).on_hover_ui(|ui| {
                let mut face = hero.describe(reward);
                face.lines.push(face.note);
                widgets::tip(ui, &face.title, &face.lines);
            });
        }
    });
}

/// The newest lines first, as many as fit.
fn log(ui: &mut Ui, run: &Playthrough) {
    let room = ui.available_rect_before_wrap();
    let mut top = room.top();
    for (age, (tone, text)) in run.log.iter().enumerate() {
        let color = match tone {
            Tone::Plain => theme::TEXT,
            Tone::Good => theme::GREEN,
            Tone::Loot => theme::GOLD,
            Tone::Bad => theme::RED,
        };
        let color = color.gamma_multiply((1.0 - age as f32 * 0.04).max(0.45));
        let galley = ui.painter().layout(
            text.clone(),
            egui::FontId::proportional(14.0),
            color,
            room.width(),
        );
        let bottom = top + galley.size().y;
        if bottom > room.bottom() {
            break;
        }
        ui.painter()
            .galley(egui::pos2(room.left(), top), galley, color);
        top = bottom + 3.0;
    }
}
