//! Plays a scenario many times over, on the tables in force.

mod bands;

use std::sync::Arc;

use bevy::prelude::Resource;
use bevy_egui::egui::{Button, CollapsingHeader, DragValue, ProgressBar, ScrollArea, TextEdit, Ui};
use reward_core::{
    Preset, Progress, Tables, Vars,
    balance::{Balance, Scenario},
    diagnostic::Diagnostics,
};

use self::bands::Bands;
use super::status;
use crate::{
    memo::{Job, Load, Memo},
    tab::InspectorTab,
    view::View,
    widgets::{self, theme},
};

/// For tables that come with no scenario: a start to edit.
const STARTER: &str = r#"(
    version: 1,
    steps: [
        Kill(level: 1, count: 10),
        Checkpoint("early"),
        Kill(level: (min: 2, max: 4), count: 10),
        Checkpoint("middle"),
        Kill(level: (min: 5, max: 8), count: 10),
        Checkpoint("late"),
    ],
)"#;

/// The text of the scenario that the game gave the plugin.
#[derive(Resource)]
pub(crate) struct GameScenario(pub(crate) String);

pub(super) struct BalanceTab {
    offered: Memo<Load, String>,
    /// The scenario, once it was typed over.
    edited: Option<String>,
    runs: u64,
    seed: u64,
    simulation: Option<Simulation>,
    result: Option<(Load, Result<Balance, Diagnostics>)>,
    bands: Bands,
}

struct Simulation {
    tables: Load,
    job: Job<Result<Balance, Diagnostics>>,
    progress: Arc<Progress>,
}

impl Default for BalanceTab {
    fn default() -> Self {
        Self {
            offered: Memo::default(),
            edited: None,
            runs: 1000,
            seed: 1,
            simulation: None,
            result: None,
            bands: Bands::default(),
        }
    }
}

impl InspectorTab for BalanceTab {
    fn title(&self) -> &str {
        "Balance"
    }

    fn ui(&mut self, ui: &mut Ui, view: &View) {
        if let Some(done) = self.simulation.take_if(|it| it.job.is_finished()) {
            self.result = Some((done.tables, done.job.finish()));
        }
        let offered = self.offered.get(Load::of(view.tables()), || offered(view));
        let mut text = self.edited.as_ref().unwrap_or(offered).clone();
        self.controls(ui, view.tables(), &text);
        CollapsingHeader::new("Scenario").show_unindented(ui, |ui| {
            ScrollArea::vertical().max_height(220.0).show(ui, |ui| {
                let editor = TextEdit::multiline(&mut text)
                    .code_editor()
                    .desired_width(f32::INFINITY);
                if widgets::named(ui.add(editor), "Scenario text").changed() {
                    self.edited = Some(text);
                }
            });
            if ui
                .add_enabled(self.edited.is_some(), Button::new("Undo all edits"))
                .clicked()
            {
                self.edited = None;
            }
        });
        match &self.result {
            None => widgets::notice(
                ui,
                "Run the scenario to see how its players end up. Each run has a looter of its own, so the game is not touched.",
            ),
            Some((_, Err(errors))) => status::diagnostics(ui, errors),
            Some((tables, Ok(balance))) => {
                if *tables != Load::of(view.tables()) {
                    ui.colored_label(theme::GOLD, "The tables have changed since. Run it again.");
                }
                self.bands.ui(ui, balance);
            }
        }
    }
}

impl BalanceTab {
    fn controls(&mut self, ui: &mut Ui, tables: &Tables, text: &str) {
        ui.horizontal(|ui| {
            let runs = DragValue::new(&mut self.runs)
                .range(1..=10_000_000)
                .speed(50)
                .suffix(" runs");
            widgets::named(ui.add(runs), "Runs");
            widgets::named(
                ui.add(DragValue::new(&mut self.seed).prefix("seed ")),
                "Seed",
            );
            if let Some(Simulation { progress, .. }) = &self.simulation {
                if ui.button("Stop").clicked() {
                    progress.cancel();
                }
                let bar = ProgressBar::new(progress.fraction()).corner_radius(4);
                ui.add(bar.text(format!("{} played", progress.done())));
            } else if ui.button("Run").clicked() {
                self.simulation = Some(self.start(tables.clone(), text.into()));
            }
        });
    }

    fn start(&self, tables: Tables, text: String) -> Simulation {
        let seed = self.seed;
        let runs = self.runs;
        let progress = Arc::new(Progress::new());
        Simulation {
            tables: Load::of(&tables),
            progress: Arc::clone(&progress),
            job: Job::start(move || {
                Scenario::from_ron(&text, &tables)?.simulate(&Vars::new(), seed, runs, &progress)
            }),
        }
    }
}

/// The game's scenario. Failing that a preset's, if the tables have all that it names.
fn offered(view: &View) -> String {
    if let Some(GameScenario(text)) = view.world().get_resource() {
        return text.clone();
    }
    let mut presets = Preset::ALL.iter().filter_map(|preset| preset.scenario());
    let fitting = presets.find(|text| Scenario::from_ron(text, view.tables()).is_ok());
    fitting.unwrap_or(STARTER).into()
}
