//! The end of a descent: what it earned, what was banked, and what a death cost.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Ui};
use reward_plugin::{prelude::*, translation::Entry};

use super::piece::{cell, compare};
use crate::{
    abyss::{Abyss, WAVE, descent::ReturnToCamp},
    hero::Hero,
    language::{Text, t},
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
        ("skeleton", t!("descent-died"))
    } else {
        ("campfire", t!("descent-returned"))
    };
    let (mut ui, mut buttons) = frame(&gui, &run, icon, title, if died { 704.0 } else { 560.0 });
    let figures = vec![
        ("stairs", floors(abyss.first_floor, run.floor)),
        ("star", levels(abyss.first_level, held.experience.level())),
        ("sword", t!("summary-kills", kills = held.history.kills())),
        (
            "crystal",
            t!("descent-waves", waves = held.history.counter(WAVE)),
        ),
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
        .map(|&id| ("trophy", Text::name(Entry::Quest(id), &hero.tables)));
    widgets::scrolling(&mut ui, |ui| {
        if died {
            death(ui, held.history.exp_lost(), &abyss.left_behind, &hero);
        }
        if banked.is_empty() && !pieces.is_empty() {
            heading(ui, t!("banked"));
        } else {
            section(ui, t!("banked"), rows(&banked, &hero.tables));
        }
        ui.horizontal_wrapped(|ui| {
            for piece in pieces.iter().filter_map(Reward::piece) {
                cell(ui, piece, false).on_hover_ui(|ui| compare(ui, piece, &hero));
            }
        });
        section(ui, t!("descent-fleeting"), rows(&spent, &hero.tables));
        section(ui, t!("descent-quests"), quests.collect());
    });
    if widgets::button(&mut buttons, t!("descent-to-camp"), Key::Enter, true) {
        commands.insert_resource(ReturnToCamp);
        commands.set_state(Screen::Title);
    }
}

fn floors(first: u32, last: u32) -> Text {
    match first == last {
        true => t!("floor", number = first),
        false => t!("descent-floors", first, last),
    }
}

fn levels(first: u32, last: u32) -> Text {
    match first == last {
        true => t!("level", level = first),
        false => t!("descent-levels", first, last),
    }
}

fn death(ui: &mut Ui, exp_lost: u64, left_behind: &[Reward], hero: &Hero) {
    heading(ui, t!("descent-death"));
    let lost = [&[Reward::exp(exp_lost)], left_behind].concat();
    columns(ui, rows(&lost, &hero.tables), theme::RED);
    widgets::aside(ui, t!("descent-death-about"));
}
