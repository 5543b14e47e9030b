//! The camp's page of quests.

use bevy_egui::egui::{self, Align, Layout, RichText, Ui, vec2};
use reward_plugin::{
    odds::DropOdds, prelude::*, quest::QuestKind, translation::Entry, view::Context,
};

use crate::{
    hero::{self, Hero},
    language::{Say, Text, t},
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
    widgets::scrolling(ui, |ui| {
        for (id, quest) in hero.tables.quests().iter() {
            let progress = quest.progress(hero.history());
            let (kind, tint) = match quest.kind {
                QuestKind::Daily => (t!("quest-daily"), theme::BLUE),
                QuestKind::Tutorial => (t!("quest-tutorial"), theme::GREEN),
                _ => (t!("quest-once"), theme::PURPLE),
            };
            ui.allocate_ui_with_layout(
                vec2(ui.available_width(), 38.0),
                Layout::left_to_right(Align::Center),
                |ui| {
                    widgets::icon(ui, if progress.done { "trophy" } else { "no_trophy" }, 2.0);
                    let kind = RichText::new(ui.say(kind)).color(tint);
                    cell(ui, 60.0, &[kind]);
                    let name = RichText::new(ui.say(Text::name(Entry::Quest(id), &hero.tables)))
                        .size(17.0);
                    let about = RichText::new(ui.say(Text::about(Entry::Quest(id), &hero.tables)))
                        .small()
                        .weak();
                    cell(ui, 270.0 * scale, &[name, about]);
                    let prize = RichText::new(ui.say(prize(hero, quest.gives)));
                    cell(ui, 280.0 * scale, &[prize.color(theme::GOLD)]);
                    let text = if progress.done {
                        t!("quest-done")
                    } else {
                        Text::plain(format!("{} / {}", progress.count, progress.goal))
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
fn prize(hero: &Hero, table: Id) -> Text {
    let odds = hero.tables.loot().odds(table, &Context::new());
    let mut drops = odds.map(|odds| odds.drops).unwrap_or_default();
    drops.sort_by(|a, b| b.mean.total_cmp(&a.mean));

    let name = |drop: &DropOdds| match (drop.subject.kind, drop.subject.id) {
        (RewardKind::Currency, Some(id)) => hero::name(
            &Reward::currency(id, drop.mean.round() as u64),
            &hero.tables,
        ),
        (RewardKind::Exp, _) => t!("quest-exp", amount = drop.mean.round() as u64),
        _ => t!(
            "quest-prize",
            name = hero::label(drop.subject, &hero.tables)
        ),
    };
    let all_sure = drops.iter().all(|drop| drop.chance > 0.999);
    let between = if all_sure {
        t!("between-items")
    } else {
        t!("between-either")
    };
    Text::join(drops.iter().map(name), between)
}
