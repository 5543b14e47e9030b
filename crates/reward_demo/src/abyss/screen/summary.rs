//! The end of a descent: what it earned, what was banked, and what a death cost.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, RichText, Ui, vec2};
use reward_plugin::prelude::*;

use super::gear;
use crate::{
    abyss::{Abyss, WAVE, descent::ReturnToCamp},
    hero::{self, Hero},
    mode::Screen,
    run::{Ended, Outcome, Playthrough},
    ui::{
        Gui,
        summary::{heading, rows, section},
        theme,
        widgets::{self, Dialog},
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
    let (held, catalog) = (&summary.holdings, hero.catalog());
    let died = run.outcome == Some(Outcome::Death);
    let (icon, title) = if died {
        ("skeleton", "The abyss took you")
    } else {
        ("campfire", "Back with the spoils")
    };
    let subtitle = &format!("{}. Seed {}.", run.title, run.seed);
    let (mut ui, mut buttons) = Dialog {
        icon,
        title,
        subtitle,
        size: vec2(900.0, 670.0),
    }
    .show(&gui);
    ui.horizontal(|ui| {
        widgets::figure(
            ui,
            "stairs",
            format!("Floors {} to {}", abyss.first_floor, run.floor),
            theme::TEXT,
            205.0,
        );
        widgets::figure(
            ui,
            "star",
            format!("Level {} to {}", abyss.first_level, held.experience.level()),
            theme::TEXT,
            205.0,
        );
        widgets::figure(
            ui,
            "sword",
            format!("Kills: {}", held.history.kills()),
            theme::TEXT,
            205.0,
        );
        widgets::figure(
            ui,
            "crystal",
            format!("Waves: {}", held.history.counter(WAVE)),
            theme::TEXT,
            205.0,
        );
    });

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
            section(ui, "Banked", rows(&banked, catalog));
            ui.horizontal_wrapped(|ui| {
                for piece in pieces.iter().filter_map(Reward::piece) {
                    gear::cell(ui, piece, false).on_hover_ui(|ui| gear::compare(ui, piece, &hero));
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

fn death(ui: &mut Ui, exp_lost: u64, left_behind: &[Reward], hero: &Hero) {
    heading(ui, "What death cost");
    ui.horizontal_wrapped(|ui| {
        widgets::figure(
            ui,
            "star",
            hero::name(&Reward::exp(exp_lost), hero.catalog()),
            theme::RED,
            205.0,
        );
        for (icon, text) in rows(left_behind, hero.catalog()) {
            widgets::figure(ui, icon, text, theme::RED, 205.0);
        }
    });
    ui.label(
        RichText::new(
            "A share of the way to the next level, and all that still lay on the ground.",
        )
        .small()
        .weak(),
    );
}
