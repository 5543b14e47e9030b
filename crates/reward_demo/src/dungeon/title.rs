//! The dungeon's page of the title screen: class, difficulty and the profile.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, RichText, Ui, vec2},
};
use reward_plugin::prelude::*;

use super::PLAN;
use crate::{
    hero,
    mode::Mode,
    options::Options,
    ui::{
        Gui,
        choice::{self, Choice, Picking},
        theme,
        title::{self, TitlePage},
        widgets,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw.in_set(TitlePage(Mode::Dungeon)),
    );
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
    widgets::heading(ui, "Class");
    let chosen = PLAN.class(options.class.as_deref());
    let faces: Vec<_> = (PLAN.classes.iter())
        .map(|class| Choice {
            lines: vec![class.about.clone()],
            note: class.deck_in_words(),
            selected: class.id == chosen.id,
            ..Choice::new(&class.id, &class.name)
        })
        .collect();
    if let Some(index) = choice::row(ui, &faces, vec2(200.0, 236.0), Picking::ByClickOrKey) {
        options.class = Some(PLAN.classes[index].id.clone());
    }
}

fn difficulties(ui: &mut Ui, options: &mut Options) {
    widgets::heading(ui, "Difficulty");
    let chosen = PLAN.difficulty(options.difficulty.as_deref());
    let mut by_strength: Vec<_> = PLAN.difficulties.iter().collect();
    by_strength.sort_by_key(|difficulty| difficulty.strength);
    ui.horizontal(|ui| {
        for difficulty in by_strength {
            let button = egui::Button::new(&difficulty.name).selected(difficulty.id == chosen.id);
            if ui.add_sized(vec2(201.0, 36.0), button).clicked() {
                options.difficulty = Some(difficulty.id.clone());
            }
        }
    });
    ui.label(RichText::new(&chosen.about).weak());
}

fn records(ui: &mut Ui, profile: &Profile, tables: &Tables) {
    widgets::heading(ui, "Achievements");
    for (id, info) in tables.achievements().iter() {
        let earned = profile.has_achievement(id);
        let (icon, color) = if earned {
            ("trophy", theme::GOLD)
        } else {
            ("no_trophy", theme::FAINT)
        };
        widgets::figure(ui, icon, &info.label.name, color, 280.0);
        widgets::aside(ui, &info.label.about);
    }
    ui.add_space(16.0);
    widgets::heading(ui, "Banked");
    let mut banked = Vec::new();
    if let Some(account) = profile.account(hero::ID) {
        banked.extend(
            account
                .currencies()
                .iter()
                .map(|(id, amount)| Reward::currency(id, amount)),
        );
        banked.extend(
            account
                .items()
                .iter()
                .map(|(id, count)| Reward::item(id, count)),
        );
    }
    for reward in &banked {
        widgets::figure(
            ui,
            hero::icon(reward),
            hero::name(reward, tables.catalog()),
            theme::TEXT,
            280.0,
        );
    }
    if banked.is_empty() {
        widgets::aside(ui, "Keystones and magic items are kept when a run ends.");
    }
}
