//! The Status tab: the run's seed, where the tables came from, and their errors and warnings.

use std::time::Duration;

use bevy::prelude::{App, On, Real, Res, ResMut, Resource, Time, World};
use bevy_egui::egui::Ui;
use reward_core::diagnostic::Escaped;
use reward_plugin::{
    RewardSettings,
    tables::{TableSource, TableStatus, TablesLoaded},
};

use crate::{
    tab::InspectorTab,
    view::View,
    widgets::{
        self,
        sheet::{Cell, Column, Sheet},
        theme,
    },
};

pub(crate) const TITLE: &str = "Status";

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<LoadedAt>()
        .add_observer(record_load_time);
}

/// When tables last loaded, in real time since the start.
#[derive(Resource, Default)]
struct LoadedAt(Duration);

fn record_load_time(
    loaded: On<TablesLoaded>,
    time: Option<Res<Time<Real>>>,
    mut at: ResMut<LoadedAt>,
) {
    if !loaded.is_trial {
        at.0 = time.map(|time| time.elapsed()).unwrap_or_default();
    }
}

pub(super) struct StatusTab;

impl InspectorTab for StatusTab {
    fn title(&self) -> &str {
        TITLE
    }

    fn ui(&mut self, ui: &mut Ui, view: &View) {
        let world = view.world();
        let tables = view.tables();
        let run = view.peek().run;
        let status = world.resource::<TableStatus>();
        if let Some(errors) = status.errors() {
            ui.colored_label(
                theme::BAD,
                "The last reload failed. Play goes on with the last good tables.",
            );
            widgets::diagnostic::draw_all(ui, errors);
        }

        widgets::heading(ui, "Run");
        let traces = world.resource::<RewardSettings>().traces;
        draw_facts(
            ui,
            "run",
            [
                ("Seed", run.seed().to_string()),
                ("Digest", format!("{:016x}", run.digest())),
                (
                    "State",
                    if run.is_over() { "over" } else { "running" }.into(),
                ),
                ("Traces", if traces { "on" } else { "off" }.into()),
            ],
        );
        if ui.button("Copy the seed").clicked() {
            ui.copy_text(run.seed().to_string());
        }

        widgets::heading(ui, "Table set");
        draw_facts(
            ui,
            "tables",
            [
                ("Source", source_text(status.source())),
                ("Loot tables", tables.loot().names().len().to_string()),
                ("Last reload", last_reload_text(world, status)),
            ],
        );

        widgets::heading(ui, "Files");
        let files = tables.files();
        Sheet::new("files", [Column::text("", 1.0)])
            .show(ui, files.len(), |at| [Cell::new(Escaped(&files[at]))]);

        if !tables.warnings().is_empty() {
            widgets::heading(ui, "Warnings");
            widgets::diagnostic::draw_all(ui, tables.warnings());
        } else if status.errors().is_none() {
            ui.colored_label(theme::GOOD, "No errors and no warnings.");
        }
    }
}

/// Drawn in place of the selected tab until tables have loaded for the first time.
pub(crate) fn draw_without_tables(ui: &mut Ui, status: &TableStatus) {
    let source = source_text(status.source());
    match status.errors() {
        None => widgets::notice(ui, format!("The tables are loading from {source}.")),
        Some(errors) => {
            ui.colored_label(
                theme::BAD,
                "The tables failed to load, so every request waits.",
            );
            widgets::diagnostic::draw_all(ui, errors);
        }
    }
}

fn draw_facts<const N: usize>(ui: &mut Ui, id: &'static str, facts: [(&str, String); N]) {
    let rows = facts.map(|(name, fact)| [Cell::weak(name), Cell::new(fact)]);
    Sheet::new(id, [Column::text("", 1.0), Column::text("", 3.5)]).show_all(ui, &rows);
}

fn source_text(source: &TableSource) -> String {
    match source {
        TableSource::Layered { base, layers, .. } => (layers.iter())
            .fold(source_text(base), |text, layer| {
                format!("{text} + {}", Escaped(&layer.to_string()))
            }),
        TableSource::Preset(preset) => format!("the {preset} preset"),
        TableSource::Path(path) => Escaped(&path.to_string()).to_string(),
        _ => "the game's code".into(),
    }
}

fn last_reload_text(world: &World, status: &TableStatus) -> String {
    let reloads = status.loads() - 1;
    let clock = world
        .get_resource::<Time<Real>>()
        .zip(world.get_resource::<LoadedAt>());
    match clock.map(|(time, at)| time.elapsed().saturating_sub(at.0).as_secs()) {
        _ if reloads == 0 => "none yet".into(),
        Some(seconds @ ..120) => format!("{seconds} s ago, {reloads} in all"),
        Some(seconds) => format!("{} min ago, {reloads} in all", seconds / 60),
        None => format!("{reloads} in all"),
    }
}
