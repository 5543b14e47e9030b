//! The camp's page of contracts.

use bevy::prelude::*;
use bevy_egui::egui::{Ui, vec2};
use reward_plugin::{
    contract::{ReleaseContract, SignContract},
    translation::Entry,
};

use crate::{
    hero::Hero,
    language::{Say, Text, t},
    ui::{
        choice::{self, Choice, Picking},
        theme, widgets,
    },
};

pub fn page(ui: &mut Ui, hero: &Hero, commands: &mut Commands) {
    let Some(rules) = hero.tables.contracts() else {
        widgets::label(ui, t!("contracts-none"));
        return;
    };
    let signed = |id| hero.curios().has(id);
    let used = rules.curios.iter().filter(|&&id| signed(id)).count() as i64;
    let slots = hero.stats().get(rules.slots);
    widgets::heading(ui, t!("contracts-signed", used, slots));
    widgets::label(ui, t!("contracts-about"));
    ui.add_space(12.0);
    let face = |&id| {
        let about = ui.say(Text::about(Entry::Curio(id), &hero.tables));
        let sentences = about
            .split_inclusive(". ")
            .flat_map(|it| it.split_inclusive('。'));
        Choice {
            lines: sentences.map(Text::plain).collect(),
            note: hero.meanings(id),
            footer: if signed(id) {
                t!("contract-release")
            } else if used < slots {
                t!("contract-sign")
            } else {
                t!("contract-no-slot")
            },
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
                Text::name(Entry::Curio(id), &hero.tables),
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
