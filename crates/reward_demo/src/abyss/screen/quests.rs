//! The camp's page of quests.

use bevy_egui::egui::{self, Align, Layout, RichText, Ui, vec2};
use reward_plugin::{odds::DropOdds, prelude::*, quest::QuestKind, view::Context};

use crate::{
    hero::{self, Hero},
    ui::{theme, widgets},
};

pub fn page(ui: &mut Ui, hero: &Hero) {
    let scale = ui.available_width() / 900.0;
    let cell = |ui: &mut Ui, width: f32, lines: &[RichText]| {
        ui.vertical(|ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add_space(if lines.len() == 1 { 10.0 } else { 1.0 });
            for line in lines {
                ui.add(egui::Label::new(line.clone()).truncate());
            }
        });
    };
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| {
            for (_, quest) in hero.tables.quests().iter() {
                let progress = quest.progress(hero.history());
                let (kind, tint) = match quest.kind {
                    QuestKind::Daily => ("Daily", theme::BLUE),
                    QuestKind::Tutorial => ("Tutorial", theme::GREEN),
                    _ => ("Once", theme::PURPLE),
                };
                ui.allocate_ui_with_layout(
                    vec2(ui.available_width(), 38.0),
                    Layout::left_to_right(Align::Center),
                    |ui| {
                        widgets::icon(ui, if progress.done { "trophy" } else { "no_trophy" }, 2.0);
                        cell(ui, 60.0, &[RichText::new(kind).color(tint)]);
                        let name = RichText::new(&quest.label.name).size(17.0);
                        let about = RichText::new(&quest.label.about).small().weak();
                        cell(ui, 270.0 * scale, &[name, about]);
                        let prize = RichText::new(prize(hero, quest.gives));
                        cell(ui, 280.0 * scale, &[prize.color(theme::GOLD)]);
                        let text = if progress.done {
                            "Done".into()
                        } else {
                            format!("{} / {}", progress.count, progress.goal)
                        };
                        widgets::bar(
                            ui,
                            progress.count as f32 / progress.goal.max(1) as f32,
                            theme::VIOLET,
                            &text,
                        );
                    },
                );
            }
        });
}

/// What a table gives on average, from its odds.
fn prize(hero: &Hero, table: Id) -> String {
    let odds = hero.tables.loot().odds(table, &Context::new());
    let mut drops = odds.map(|odds| odds.drops).unwrap_or_default();
    drops.sort_by(|a, b| b.mean.total_cmp(&a.mean));
    let gear = hero.tables.gear();
    let name = |drop: &DropOdds| match (drop.subject.kind, drop.subject.id) {
        (RewardKind::Currency, Some(id)) => hero::name(
            &Reward::currency(id, drop.mean.round() as u64),
            hero.catalog(),
        ),
        (RewardKind::Gear, Some(id))
            if let Some(name) = gear.and_then(|it| it.name_of_kind(id)) =>
        {
            name.to_lowercase()
        }
        (_, Some(id)) => id.as_str().replace('_', " "),
        (kind, None) => format!("{:.0} {kind}", drop.mean),
    };
    let all_sure = drops.iter().all(|drop| drop.chance > 0.999);
    drops
        .iter()
        .map(name)
        .collect::<Vec<_>>()
        .join(if all_sure { ", " } else { " or " })
}
