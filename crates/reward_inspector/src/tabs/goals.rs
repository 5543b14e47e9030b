//! The Goals tab: the looter's progress in each quest and milestone.

use bevy::prelude::Entity;
use bevy_egui::egui::Ui;
use reward_core::{Tables, holdings::History, rules::quest::QuestKind};
use reward_plugin::milestone::AddCount;

use crate::{
    tab::InspectorTab,
    view::View,
    widgets::{
        self,
        sheet::{Cell, Column, Sheet},
        theme,
    },
};

pub(super) struct GoalsTab;

impl InspectorTab for GoalsTab {
    fn title(&self) -> &str {
        "Goals"
    }

    fn applies_to(&self, tables: &Tables) -> bool {
        !(tables.quests().is_empty() && tables.milestones().is_empty())
    }

    fn ui(&mut self, ui: &mut Ui, view: &View) {
        let Some((looter, holder)) = view.looter().zip(view.holder()) else {
            return widgets::notice(ui, widgets::NO_LOOTER);
        };
        if !view.tables().quests().is_empty() {
            draw_quests(ui, view, holder.history());
        }
        if !view.tables().milestones().is_empty() {
            draw_milestones(ui, view, looter, holder.history());
        }
    }
}

fn progress_cell(count: u64, goal: u64, paid: bool) -> Cell {
    match paid {
        true => Cell::new("paid").color(theme::GOOD),
        false => Cell::new(format!("{count} of {goal}")).bar(count as f64 / goal as f64),
    }
}

fn draw_quests(ui: &mut Ui, view: &View, history: &History) {
    widgets::heading(ui, "Quests");
    let all: Vec<_> = view.tables().quests().iter().collect();
    let columns = [
        Column::text("Quest", 1.0),
        Column::text("About", 1.6),
        Column::number("Kind", 60.0),
        Column::number("Progress", 90.0),
    ];
    Sheet::new("quests", columns)
        .max_rows(10)
        .show(ui, all.len(), |at| {
            let (id, quest) = all[at];
            let so_far = quest.progress(history);
            let kind = match quest.kind {
                QuestKind::Daily => "daily",
                QuestKind::Tutorial => "tutorial",
                _ => "once",
            };
            [
                Cell::new(id),
                Cell::weak(&quest.label.about),
                Cell::weak(kind),
                progress_cell(so_far.count, so_far.goal, so_far.done),
            ]
        });
    ui.weak(match history.day() {
        Some(day) => format!("It is day {day}."),
        None => "Daily quests wait for the game to trigger `BeginDay`.".into(),
    });
}

fn draw_milestones(ui: &mut Ui, view: &View, looter: Entity, history: &History) {
    widgets::heading(ui, "Milestones");
    let mut all: Vec<_> = view.tables().milestones().iter().collect();
    all.sort_by_key(|(_, milestone)| (milestone.counter, milestone.at));
    ui.horizontal_wrapped(|ui| {
        for same_counter in all.chunk_by(|a, b| a.1.counter == b.1.counter) {
            let counter = same_counter[0].1.counter;
            ui.label(format!("{counter} is {}", history.counter(counter)));
            if ui.button(format!("Add 1 to {counter}")).clicked() {
                view.request(AddCount::new(looter, counter, 1));
            }
        }
    });
    let columns = [
        Column::text("Milestone", 1.0),
        Column::text("Gives", 1.3),
        Column::number("At", 80.0),
        Column::number("Progress", 90.0),
    ];
    Sheet::new("milestones", columns)
        .max_rows(10)
        .show(ui, all.len(), |at| {
            let (id, milestone) = all[at];
            let outline = milestone
                .gives
                .and_then(|table| view.tables().loot().outline(table).ok());
            let nodes = outline.unwrap_or_default();
            // The outline is depth first, so a node is a leaf unless the next one is deeper.
            let is_leaf = |at: &usize| {
                nodes
                    .get(at + 1)
                    .is_none_or(|next| next.depth <= nodes[*at].depth)
            };
            let gives = (0..nodes.len()).filter(is_leaf).map(|at| &nodes[at].node);
            [
                Cell::new(id),
                Cell::weak(widgets::comma_list(gives)),
                Cell::weak(format_args!("{} {}", milestone.counter, milestone.at)),
                progress_cell(
                    history.counter(milestone.counter).max(0).unsigned_abs(),
                    milestone.at,
                    history.has_reached(id),
                ),
            ]
        });
}
