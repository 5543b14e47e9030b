//! The dungeon's page of the title screen: class, difficulty and the profile.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui, vec2};
use reward_plugin::{prelude::*, translation::Entry};

use super::PLAN;
use crate::{
    hero,
    language::{Text, t},
    mode::Mode,
    options::Options,
    ui::{
        Gui,
        choice::{self, Choice, Picking},
        theme, title, widgets,
    },
};

pub fn plugin(app: &mut App) {
    title::add_page(app, Mode::Dungeon, draw);
}

fn draw(gui: Res<Gui>, mut options: ResMut<Options>, profile: Res<Profile>, tables: Res<Tables>) {
    title::page(&gui).horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(620.0);
            classes(ui, &mut options);
            ui.add_space(16.0);
            difficulties(ui, &mut options);
        });
        ui.add_space(24.0);
        ui.vertical(|ui| {
            egui::ScrollArea::vertical().show(ui, |ui| records(ui, &profile, &tables))
        });
    });
}

fn classes(ui: &mut Ui, options: &mut Options) {
    widgets::heading(ui, t!("class"));
    let chosen = PLAN.class(options.class.as_deref());
    let faces: Vec<_> = (PLAN.classes.iter())
        .map(|class| Choice {
            lines: vec![class.about()],
            note: class.deck_in_words(),
            footer: title::builds(&class.builds),
            selected: class.id == chosen.id,
            ..Choice::new(&class.id, class.name())
        })
        .collect();
    if let Some(index) = choice::row(ui, &faces, vec2(200.0, 236.0), Picking::ByClickOrKey) {
        options.class = Some(PLAN.classes[index].id.clone());
    }
}

fn difficulties(ui: &mut Ui, options: &mut Options) {
    widgets::heading(ui, t!("dungeon-difficulty"));
    let chosen = PLAN.difficulty(options.difficulty.as_deref());
    let mut by_strength: Vec<_> = PLAN.difficulties.iter().collect();
    by_strength.sort_by_key(|difficulty| difficulty.strength);
    ui.horizontal(|ui| {
        for difficulty in by_strength {
            let is_chosen = difficulty.id == chosen.id;
            if title::setting(ui, difficulty.name(), vec2(201.0, 36.0), is_chosen).clicked() {
                options.difficulty = Some(difficulty.id.clone());
            }
        }
    });
    widgets::faint(ui, chosen.about());
}

fn records(ui: &mut Ui, profile: &Profile, tables: &Tables) {
    widgets::heading(ui, t!("achievements"));
    for id in tables.achievements().ids() {
        let earned = profile.has_achievement(id);
        let (icon, color) = if earned {
            ("trophy", theme::GOLD)
        } else {
            ("no_trophy", theme::FAINT)
        };
        widgets::figure(
            ui,
            icon,
            Text::name(Entry::Achievement(id), tables),
            color,
            280.0,
        );
        widgets::aside(ui, Text::about(Entry::Achievement(id), tables));
    }
    ui.add_space(16.0);
    widgets::heading(ui, t!("banked"));
    let account = profile.account(hero::ID).cloned().unwrap_or_default();
    let items = account.items().iter();
    let banked: Vec<_> = title::currencies(&account)
        .chain(items.map(|(id, count)| Reward::item(id, count)))
        .collect();
    for reward in &banked {
        title::banked(ui, reward, tables, theme::TEXT, 280.0);
    }
    if banked.is_empty() {
        widgets::aside(ui, t!("dungeon-nothing-banked"));
    }
}
