//! The camp's page of contracts.

use bevy::prelude::*;
use bevy_egui::egui::{Ui, vec2};
use reward_plugin::contract::{ReleaseContract, SignContract};

use crate::{
    hero::Hero,
    ui::{
        choice::{self, Choice, Picking},
        theme, widgets,
    },
};

pub fn page(ui: &mut Ui, hero: &Hero, commands: &mut Commands) {
    let Some(rules) = hero.tables.contracts() else {
        ui.label("These tables have no contracts.");
        return;
    };
    let signed = |id| hero.curios().has(id);
    let used = rules.curios.iter().filter(|&&id| signed(id)).count() as i64;
    let slots = hero.stats().get(rules.slots);
    widgets::heading(ui, &format!("Signed: {used} of {slots}"));
    ui.label(
        "Each is a gain with a curse, and holds until you release it. Levels open more slots.",
    );
    ui.add_space(12.0);
    let face = |&id| {
        let label = hero.catalog().curios.get(id).map(|info| &info.label);
        Choice {
            lines: label
                .iter()
                .flat_map(|label| label.about.split_inclusive(". "))
                .map(str::to_owned)
                .collect(),
            note: hero.meanings(id),
            footer: if signed(id) {
                "Signed. Release it"
            } else if used < slots {
                "Sign"
            } else {
                "No free slot"
            }
            .into(),
            accent: if signed(id) {
                theme::GOLD
            } else {
                theme::PURPLE
            },
            selected: signed(id),
            enabled: signed(id) || used < slots,
            ..Choice::new(
                if crate::art::exists(id.as_str()) {
                    id.as_str()
                } else {
                    "contract"
                },
                label.map_or("", |label| &label.name),
            )
        }
    };
    let faces: Vec<_> = rules.curios.iter().map(face).collect();
    match choice::row(ui, &faces, vec2(220.0, 270.0), Picking::ByClickOrKey)
        .map(|index| rules.curios[index])
    {
        Some(id) if signed(id) => commands.trigger(ReleaseContract::new(hero.entity(), id)),
        Some(id) => commands.trigger(SignContract::new(hero.entity(), id)),
        None => {}
    }
}
