//! The closing summary.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Color32, Key, Ui, vec2},
};
use reward_plugin::prelude::*;

use super::{Gui, Layer, dialog::Dialog, theme, widgets};
use crate::{
    hero,
    language::{Text, t},
    mode::{Mode, Screen},
    run::{Ended, Outcome, Playthrough},
};

pub fn plugin(app: &mut App) {
    // The abyss has more to tell, in a summary of its own.
    let wanted = not(resource_equals(Mode::Abyss));
    app.add_systems(
        EguiPrimaryContextPass,
        draw.in_set(Layer::Dialog).run_if(wanted),
    );
}

fn draw(
    gui: Res<Gui>,
    run: Res<Playthrough>,
    ended: If<Res<Ended>>,
    mode: Res<Mode>,
    tables: Res<Tables>,
    mut commands: Commands,
) {
    let (icon, title) = match run.outcome {
        None => return,
        Some(Outcome::Victory) => ("trophy", t!("victory")),
        Some(Outcome::Death) => ("skeleton", t!("summary-died")),
        Some(Outcome::Retreat) => ("boots", t!("summary-retreated")),
    };
    let (mut ui, mut buttons) = frame(&gui, &run, icon, title, 560.0);
    let Ended(summary) = &**ended;
    let held = &summary.holdings;
    let mut figures = vec![("stairs", (mode.info().floor)(run.floor))];
    figures.extend(
        tables
            .levels()
            .map(|_| ("star", t!("level", level = held.experience.level()))),
    );
    let earned = held.history.earned().get("gold");
    let left = held.wallet.get("gold");
    figures.extend([
        ("sword", t!("summary-kills", kills = held.history.kills())),
        ("gold", t!("summary-gold", earned, left)),
    ]);
    headline(&mut ui, figures);

    let rows = |rewards: &[Reward]| rows(rewards, &tables);
    widgets::scrolling(&mut ui, |ui| {
        section(
            ui,
            t!("summary-picks", picks = run.picks.len()),
            rows(&run.picks),
        );
        section(ui, t!("banked"), rows(&summary.banked));
        if tables.achievements().is_empty() {
            return;
        }
        section(
            ui,
            t!("achievements"),
            run.achievements
                .iter()
                .map(|name| ("trophy", name.clone()))
                .collect(),
        );
    });
    if widgets::button(&mut buttons, t!("summary-to-title"), Key::Enter, true) {
        commands.set_state(Screen::Title);
    }
}

/// A summary's box: its body, and its row of buttons.
pub fn frame(gui: &Gui, run: &Playthrough, icon: &str, title: Text, height: f32) -> (Ui, Ui) {
    let subtitle = match &run.killer {
        Some(killer) => t!(
            "summary-run-slain",
            hero = run.title,
            seed = run.seed,
            killer
        ),
        None => t!("summary-run", hero = run.title, seed = run.seed),
    };
    Dialog {
        icon,
        title,
        subtitle,
    }
    .show(gui, vec2(800.0, height))
}

/// The run in one row of figures. The last may be long.
pub fn headline(ui: &mut Ui, figures: Vec<(&str, Text)>) {
    ui.horizontal(|ui| {
        for (icon, text) in figures {
            widgets::figure(ui, icon, text, theme::TEXT, 160.0);
        }
    });
}

/// Each kind of reward once, with its total.
pub fn totals(rewards: &[Reward]) -> Vec<Reward> {
    let mut totals: Vec<Reward> = Vec::new();
    for reward in rewards {
        let alike =
            |total: &&mut Reward| total.subject() == reward.subject() && reward.piece().is_none();
        match totals.iter_mut().find(alike) {
            Some(total) => {
                *total = total
                    .clone()
                    .with_amount(total.amount().saturating_add(reward.amount()));
            }
            None => totals.push(reward.clone()),
        }
    }
    totals
}

/// An icon and a name for each kind of reward, with its total.
pub fn rows(rewards: &[Reward], tables: &Tables) -> Vec<(&'static str, Text)> {
    totals(rewards)
        .iter()
        .map(|total| (hero::icon(total), hero::name(total, tables)))
        .collect()
}

pub fn heading(ui: &mut Ui, title: Text) {
    ui.add_space(8.0);
    ui.separator();
    ui.add_space(4.0);
    widgets::heading(ui, title);
}

pub fn section(ui: &mut Ui, title: Text, rows: Vec<(&str, Text)>) {
    heading(ui, title);
    if rows.is_empty() {
        widgets::faint(ui, t!("summary-none"));
    }
    columns(ui, rows, theme::TEXT);
}

/// Three to a row.
pub fn columns(ui: &mut Ui, rows: Vec<(&str, Text)>, color: Color32) {
    let width = ui.available_width() / 3.0 - ui.spacing().item_spacing.x;
    ui.horizontal_wrapped(|ui| {
        for (icon, text) in rows {
            widgets::figure(ui, icon, text, color, width);
        }
    });
}
