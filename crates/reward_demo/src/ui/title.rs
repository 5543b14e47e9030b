//! The title screen's frame: the mode, the seed, and the buttons. Each mode fills the page between.

use bevy::{ecs::system::ScheduleSystem, prelude::*};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{
        self, Align, Align2, Color32, Key, Layout, Rect, Response, RichText, Ui, UiBuilder, Vec2,
        vec2,
    },
};
use clap::ValueEnum;
use reward_plugin::{Id, Reward, run::Account, tables::Tables};

use super::{Gui, Layer, lettering, theme, widgets};
use crate::{
    hero,
    language::{Language, Say, Text, t},
    menu::AskForRun,
    mode::Mode,
    perk,
    save::{Continue, Saves},
    settings::Settings,
    tables::SwitchMode,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (draw, choose_language).chain().in_set(Layer::Title),
    );
}

/// Adds the system that draws a mode's [`page`]. It runs only in that mode, and over the frame.
pub fn add_page<M>(app: &mut App, mode: Mode, page: impl IntoScheduleConfigs<ScheduleSystem, M>) {
    let page = page.in_set(Layer::Title).after(draw);
    app.add_systems(EguiPrimaryContextPass, page.run_if(resource_equals(mode)));
}

fn frame(gui: &Gui) -> Rect {
    Rect::from_center_size(gui.area().center() + vec2(0.0, 72.0), vec2(1000.0, 520.0))
}

/// The strip above the frame.
fn tabs(gui: &Gui) -> Rect {
    let frame = frame(gui);
    Rect::from_min_size(frame.min - vec2(0.0, 34.0), vec2(frame.width(), 32.0))
}

/// The part of the title screen that is the mode's own, 952 by 412 points.
pub fn page(gui: &Gui) -> Ui {
    let inner = frame(gui).shrink(24.0);
    gui.ui(
        "title page",
        UiBuilder::new().max_rect(inner.with_max_y(inner.bottom() - 60.0)),
    )
}

/// One of a row of buttons that choose a setting of the next run.
pub fn setting(ui: &mut Ui, text: Text, size: Vec2, is_chosen: bool) -> Response {
    ui.add_sized(size, egui::Button::new(ui.say(text)).selected(is_chosen))
}

/// The builds that suit a class, in a line.
pub fn builds(builds: &[Id]) -> Text {
    t!(
        "title-builds",
        builds = Text::list(builds.iter().copied().map(perk::build_name))
    )
}

/// Each currency that an account holds.
pub fn currencies(account: &Account) -> impl Iterator<Item = Reward> {
    let held = account.currencies().iter();
    held.map(|(id, amount)| Reward::currency(id, amount))
}

/// The icon and the name of something that the hero has banked, in a cell of the given width.
pub fn banked(ui: &mut Ui, reward: &Reward, tables: &Tables, color: Color32, width: f32) {
    let name = hero::name(reward, tables);
    widgets::figure(ui, hero::icon(reward), name, color, width);
}

fn draw(
    gui: Res<Gui>,
    mode: Res<Mode>,
    saves: Res<Saves>,
    mut seed: Local<String>,
    mut commands: Commands,
) {
    let painter = gui.painter();
    let frame = frame(&gui);
    let info = mode.info();
    widgets::backdrop(
        &painter,
        gui.ctx().viewport_rect(),
        (info.look)(),
        Color32::from_gray(110),
    );
    let top = frame.center_top();
    lettering::paint(
        &painter,
        top - vec2(0.0, 140.0),
        Align2::CENTER_TOP,
        &painter.say(t!("title")),
        12.0,
        theme::GOLD,
    );
    widgets::sprite(
        &painter,
        "chest",
        top + vec2(-420.0, -114.0),
        8.0,
        Color32::WHITE,
    );
    widgets::sprite(
        &painter,
        "mimic",
        top + vec2(420.0, -110.0),
        8.0,
        Color32::WHITE,
    );
    widgets::outlined(
        &painter,
        top - vec2(0.0, 54.0),
        &painter.say((info.tagline)()),
        18.0,
        theme::TEXT,
    );
    widgets::plate(&painter, frame, theme::PANEL, theme::EDGE);

    let mut ui = gui.ui(
        "modes",
        UiBuilder::new()
            .max_rect(tabs(&gui))
            .layout(Layout::left_to_right(Align::Center)),
    );
    for &other in Mode::value_variants() {
        let name = (other.info().name)();
        let name = if other != *mode && saves.is_waiting_in(other) {
            t!("title-run-waits", name)
        } else {
            name
        };
        if ui
            .add(egui::Button::new(ui.say(name)).selected(other == *mode))
            .clicked()
            && other != *mode
        {
            commands.trigger(SwitchMode(other));
        }
    }

    widgets::aside(&mut ui, t!("title-mode-key"));
    if widgets::pressed(gui.ctx(), Key::M) {
        let modes = Mode::value_variants();
        commands.trigger(SwitchMode(modes[(*mode as usize + 1) % modes.len()]));
    }

    let inner = frame.shrink(24.0);
    let foot = UiBuilder::new().max_rect(inner.with_min_y(inner.bottom() - 36.0));
    painter.hline(inner.x_range(), inner.bottom() - 50.0, (1.0, theme::EDGE));
    let mut left = gui.ui(
        "seed",
        foot.clone().layout(Layout::left_to_right(Align::Center)),
    );
    widgets::label(&mut left, t!("title-seed"));
    left.add(
        egui::TextEdit::singleline(&mut *seed)
            .hint_text(left.say(t!("title-seed-hint")))
            .desired_width(180.0)
            .margin(6),
    );
    let parsed = Some(seed.trim())
        .filter(|text| !text.is_empty())
        .map(str::parse)
        .transpose();
    if parsed.is_err() {
        left.label(RichText::new(left.say(t!("title-bad-seed"))).color(theme::RED));
    }

    let mut right = gui.ui("start", foot.layout(Layout::right_to_left(Align::Center)));
    // Enter continues a run that waits, unless a seed was typed.
    let continues = saves.saved_run().is_some() && seed.trim().is_empty();
    if let Some(saved) = saves.saved_run() {
        let key = if continues { Key::Enter } else { Key::C };
        if widgets::button(&mut right, t!("title-continue", saved), key, true) {
            commands.trigger(Continue);
        }
    }
    let key = if continues { Key::N } else { Key::Enter };
    if widgets::button(&mut right, t!("title-new-run"), key, parsed.is_ok()) {
        commands.trigger(AskForRun {
            seed: parsed.unwrap_or_default(),
        });
    }
}

/// The button names the other language in that language, for a player who cannot read this one.
fn choose_language(gui: Res<Gui>, mut language: ResMut<Language>, mut settings: ResMut<Settings>) {
    let corner = UiBuilder::new().max_rect(tabs(&gui));
    let mut ui = gui.ui(
        "language",
        corner.layout(Layout::right_to_left(Align::Center)),
    );
    if widgets::button(&mut ui, language.next().own_name(), Key::L, true) {
        *language = language.next();
        settings.language = Some(*language);
    }
}
