//! The end of a descent: what it earned, what was banked, and what a death cost.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Ui};
use reward_plugin::prelude::*;

use super::piece::{cell, compare};
use crate::{
    abyss::{Abyss, WAVE, descent::ReturnToCamp},
    hero::Hero,
    mode::Screen,
    run::{Ended, Outcome, Playthrough},
    ui::{
        Gui,
        summary::{columns, frame, heading, headline, rows, section},
        theme, widgets,
    },
};

pub fn draw(
    gui: Res<Gui>,
    abyss: Res<Abyss>,
    run: Res<Playthrough>,
    ended: If<Res<Ended>>,
    hero: Hero,
    mut commands: Commands,
) {
    let Ended(summary) = &**ended;
    let held = &summary.holdings;
    let catalog = hero.catalog();
    let died = run.outcome == Some(Outcome::Death);
    let (icon, title) = if died {
        ("skeleton", "The abyss took you")
    } else {
        ("campfire", "Back with the spoils")
    };
    let (mut ui, mut buttons) = frame(&gui, &run, icon, title, if died { 704.0 } else { 560.0 });
    let figures = vec![
        ("stairs", span("Floor", abyss.first_floor, run.floor)),
        (
            "star",
            span("Level", abyss.first_level, held.experience.level()),
        ),
        ("sword", format!("Kills: {}", held.history.kills())),
        ("crystal", format!("Waves: {}", held.history.counter(WAVE))),
    ];
    headline(&mut ui, figures);

    let (pieces, banked): (Vec<_>, Vec<_>) = summary
        .banked
        .iter()
        .cloned()
        .partition(|reward| reward.piece().is_some());
    let fleeting = |(id, _): &(Id, u64)| catalog.currencies.get(*id).is_some_and(|info| !info.kept);
    let earned = held
        .history
        .earned()
        .iter()
        .filter(fleeting)
        .map(|(id, amount)| Reward::currency(id, amount));
    let spent: Vec<_> = earned.chain(run.picks.iter().cloned()).collect();
    let quests = abyss
        .quests
        .iter()
        .filter_map(|&id| Some(("trophy", hero.tables.quests().get(id)?.label.name.clone())));
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(&mut ui, |ui| {
            if died {
                death(ui, held.history.exp_lost(), &abyss.left_behind, &hero);
            }
            if banked.is_empty() && !pieces.is_empty() {
                heading(ui, "Banked");
            } else {
                section(ui, "Banked", rows(&banked, catalog));
            }
            ui.horizontal_wrapped(|ui| {
                for piece in pieces.iter().filter_map(Reward::piece) {
                    cell(ui, piece, false).on_hover_ui(|ui| compare(ui, piece, &hero));
                }
            });
            section(ui, "Earned for this descent only", rows(&spent, catalog));
            section(ui, "Quests done", quests.collect());
        });
    if widgets::button(&mut buttons, "To the camp", Key::Enter, true) {
        commands.insert_resource(ReturnToCamp);
        commands.set_state(Screen::Title);
    }
}

fn span(noun: &str, first: u32, last: u32) -> String {
    match first == last {
        true => format!("{noun} {first}"),
        false => format!("{noun} {first} to {last}"),
    }
}

fn death(ui: &mut Ui, exp_lost: u64, left_behind: &[Reward], hero: &Hero) {
    heading(ui, "What death cost");
    let lost = [&[Reward::exp(exp_lost)], left_behind].concat();
    columns(ui, rows(&lost, hero.catalog()), theme::RED);
    widgets::aside(
        ui,
        "A share of the way to the next level, and all that still lay on the ground.",
    );
}
