//! The Balance tab: simulates many runs of a scenario with the loaded tables, in the background,
//! and shows how the results spread. A scenario is RON text that lists what happens in a run.

mod metric_view;
mod offered;

use std::sync::Arc;

use bevy::prelude::Resource;
use bevy_egui::egui::{Button, CollapsingHeader, DragValue, ProgressBar, ScrollArea, TextEdit, Ui};
use reward_core::{
    Progress, Tables, Vars,
    balance::{Balance, Scenario},
    diagnostic::Diagnostics,
};

use self::metric_view::MetricView;
use crate::{
    job::{self, BackgroundJob},
    memo::{Memo, TablesVersion},
    tab::InspectorTab,
    view::View,
    what_if::{self, WhatIf},
    widgets::{self, theme},
};

/// The text of the scenario that the game gave the plugin.
#[derive(Resource)]
pub(crate) struct GameScenario(pub(crate) String);

pub(super) struct BalanceTab {
    initial_text: Memo<TablesVersion, String>,
    /// The scenario's text once the user has edited it. It is then used in place of `initial_text`.
    edited_text: Option<String>,
    what_if: WhatIf,
    runs: u64,
    seed: u64,
    simulation: Option<Simulation>,
    /// The last finished simulation, with the tables that it ran on.
    result: Option<(TablesVersion, Result<Balance, Diagnostics>)>,
    metric_view: MetricView,
}

/// A simulation that is still running.
struct Simulation {
    tables: TablesVersion,
    job: BackgroundJob<Result<Balance, Diagnostics>>,
    progress: Arc<Progress>,
}

impl Default for BalanceTab {
    fn default() -> Self {
        Self {
            initial_text: Memo::default(),
            edited_text: None,
            what_if: WhatIf::default(),
            runs: 1000,
            seed: 1,
            simulation: None,
            result: None,
            metric_view: MetricView::default(),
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
        let initial = self
            .initial_text
            .get(TablesVersion::of(view.tables()), || initial_scenario(view));
        let mut text = self.edited_text.as_ref().unwrap_or(initial).clone();
        self.draw_controls(ui, view, &text);
        let vars = what_if::overrides(view);
        let knobs = match vars.is_empty() {
            true => "Knobs".into(),
            false => format!("Knobs: {}", widgets::vars_text(&vars)),
        };
        CollapsingHeader::new(knobs)
            .id_salt("knobs")
            .show_unindented(ui, |ui| {
                ui.weak("A knob that is touched goes over the scenario's own value at the start.");
                ui.horizontal_wrapped(|ui| self.what_if.ui(ui, view, None));
            });
        CollapsingHeader::new("Scenario").show_unindented(ui, |ui| {
            ScrollArea::vertical().max_height(220.0).show(ui, |ui| {
                let editor = TextEdit::multiline(&mut text)
                    .code_editor()
                    .desired_width(f32::INFINITY);
                if widgets::with_accessible_name(ui.add(editor), "Scenario text").changed() {
                    self.edited_text = Some(text);
                }
            });
            if ui
                .add_enabled(self.edited_text.is_some(), Button::new("Undo all edits"))
                .clicked()
            {
                self.edited_text = None;
            }
        });
        match &self.result {
            None => widgets::notice(
                ui,
                "Run the scenario to see how its players end up. Each run has a looter of its own, so the game is not touched.",
            ),
            Some((_, Err(errors))) => widgets::diagnostic::draw_all(ui, errors),
            Some((tables, Ok(balance))) => {
                if *tables != TablesVersion::of(view.tables()) {
                    ui.colored_label(theme::GOLD, "The tables have changed since. Run it again.");
                }
                self.metric_view.ui(ui, balance);
            }
        }
    }
}

impl BalanceTab {
    fn draw_controls(&mut self, ui: &mut Ui, view: &View, text: &str) {
        ui.horizontal(|ui| {
            let runs = DragValue::new(&mut self.runs)
                .range(1..=10_000_000)
                .speed(50)
                .suffix(" runs");
            widgets::with_accessible_name(ui.add(runs), "Runs");
            widgets::with_accessible_name(
                ui.add(DragValue::new(&mut self.seed).prefix("seed ")),
                "Seed",
            );
            if let Some(Simulation { progress, .. }) = &self.simulation {
                if ui.button("Stop").clicked() {
                    // The job then ends early, with the results of the runs so far.
                    progress.cancel();
                }
                let bar = ProgressBar::new(progress.fraction()).corner_radius(4);
                ui.add(bar.text(format!("{} played", progress.done())));
            } else if ui.button("Run").clicked() {
                let vars = what_if::overrides(view);
                self.simulation =
                    Some(self.start_simulation(view.tables().clone(), text.into(), vars));
            }
        });
    }

    fn start_simulation(&self, tables: Tables, text: String, vars: Vars) -> Simulation {
        let seed = self.seed;
        let runs = self.runs;
        let progress = Arc::new(Progress::new());
        Simulation {
            tables: TablesVersion::of(&tables),
            progress: Arc::clone(&progress),
            job: BackgroundJob::in_steps(async move {
                let scenario = Scenario::from_ron(&text, &tables)?;
                if job::HAS_THREADS {
                    return scenario.simulate(&vars, seed, runs, &progress);
                }
                (scenario.simulate_in_steps(&vars, seed, runs, &progress, job::end_step)).await
            }),
        }
    }
}

fn initial_scenario(view: &View) -> String {
    let games = view.world().get_resource::<GameScenario>();
    games.map_or_else(|| offered::scenario(view.tables()), |it| it.0.clone())
}
