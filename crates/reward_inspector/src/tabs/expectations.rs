//! The Expect tab: each expectation of a file as a pass or a failure, for the tables in force. So an
//! unsaved edit shows at once what it would break.

use bevy::prelude::Resource;
use bevy_egui::egui::Ui;
use reward_core::{
    Id, Progress, Tables, Vars,
    diagnostic::Diagnostics,
    questions::{Check, Expectations, Figure, Verdict},
};

use crate::{
    jump::{self, Written},
    memo::{BackgroundMemo, TablesVersion},
    tab::InspectorTab,
    view::View,
    what_if,
    widgets::{
        self,
        sheet::{Cell, Column, Sheet},
        theme,
    },
};

/// The text of the expectations that the game gave the plugin.
#[derive(Resource)]
pub(crate) struct GameExpectations(pub(crate) String);

#[derive(Default)]
pub(super) struct ExpectationsTab {
    typed_path: String,
    /// The file that is read in place of the game's text.
    opened: Option<OpenedFile>,
    report: BackgroundMemo<Run, Result<Report, Diagnostics>>,
}

#[derive(Clone, PartialEq)]
struct OpenedFile {
    path: String,
    /// It goes up with each click on Read, so that the file is read again.
    reading: u64,
}

#[derive(PartialEq)]
struct Run {
    tables: TablesVersion,
    file: Option<OpenedFile>,
    vars: Vars,
}

struct Report {
    /// One for each figure, the failures first.
    rows: Vec<Row>,
    failures: usize,
    warnings: Diagnostics,
}

struct Row {
    table: Id,
    holds: bool,
    cells: [Cell; 5],
}

impl InspectorTab for ExpectationsTab {
    fn title(&self) -> &str {
        "Expect"
    }

    fn ui(&mut self, ui: &mut Ui, view: &View) {
        ui.horizontal(|ui| {
            widgets::text_field(
                ui,
                &mut self.typed_path,
                "Path of an expectations file",
                300.0,
            );
            if ui.button("Read").clicked() {
                self.opened = (!self.typed_path.trim().is_empty()).then(|| OpenedFile {
                    path: self.typed_path.trim().to_owned(),
                    reading: self.opened.as_ref().map_or(0, |it| it.reading + 1),
                });
            }
        });
        let games = view.world().get_resource::<GameExpectations>();
        if games.is_none() && self.opened.is_none() {
            let how = "Read a file of the odds that the tables must keep, as `rewards test` takes it; \
                       or give its text to `RewardInspectorPlugin::with_expectations`.";
            return widgets::notice(ui, how);
        }
        let run = Run {
            tables: TablesVersion::of(view.tables()),
            file: self.opened.clone(),
            vars: what_if::overrides(view),
        };
        let latest = self.report.get(run, || {
            let tables = view.tables().clone();
            let path = self.opened.as_ref().map(|it| it.path.clone());
            let text = games.map(|it| it.0.clone()).unwrap_or_default();
            let vars = what_if::overrides(view);
            move || Report::new(&tables, path, &text, &vars)
        });
        match latest {
            None => widgets::spinner(ui),
            Some((_, Err(errors))) => widgets::diagnostic::draw_all(ui, errors),
            Some((run, Ok(report))) => report.ui(ui, view, &run.vars),
        }
    }
}

impl Report {
    fn new(
        tables: &Tables,
        path: Option<String>,
        text: &str,
        vars: &Vars,
    ) -> Result<Self, Diagnostics> {
        let expectations = match path {
            Some(path) => Expectations::from_path(path, tables),
            None => Expectations::from_bytes("expectations", text.as_bytes(), tables),
        }?;
        let mut rows = Vec::new();
        for verdict in expectations.run(vars, &Progress::new())? {
            rows.extend(verdict.checks.iter().map(|check| Row::new(&verdict, check)));
        }
        rows.sort_by_key(|row| row.holds);
        Ok(Self {
            failures: rows.partition_point(|row| !row.holds),
            rows,
            warnings: expectations.warnings().clone(),
        })
    }

    fn ui(&self, ui: &mut Ui, view: &View, vars: &Vars) {
        let all = self.rows.len();
        ui.horizontal_wrapped(|ui| {
            match self.failures {
                0 => ui.colored_label(theme::GOOD, format!("All {all} pass")),
                failures => ui.colored_label(theme::BAD, format!("{failures} of {all} fail")),
            };
            if !vars.is_empty() {
                ui.weak(format!("with the knobs' {}", widgets::vars_text(vars)));
            }
        });
        widgets::diagnostic::draw_all(ui, &self.warnings);
        let columns = [
            Column::number("", 40.0),
            Column::text("What", 2.2),
            Column::text("Expected", 1.0),
            Column::number("Got", 64.0),
            Column::number("Line", 40.0),
        ];
        let sheet = Sheet::new("expectations", columns).max_height(ui.available_height());
        let clicked = (sheet.selectable(None)).show(ui, all, |at| self.rows[at].cells.clone());
        if let Some(at) = clicked {
            jump::edit(view, Written::Table(self.rows[at].table));
        }
    }
}

impl Row {
    fn new(verdict: &Verdict, check: &Check) -> Self {
        let Verdict { table, subject, .. } = *verdict;
        let figure = match check.figure {
            Figure::Chance => widgets::percent,
            _ => widgets::decimal,
        };
        let expected = match (*check.expected.start(), *check.expected.end()) {
            (least, f64::INFINITY) => format!("{} or more", figure(least)),
            (f64::NEG_INFINITY, most) => format!("{} or less", figure(most)),
            (least, most) if least == most => figure(least),
            (least, most) => format!("{} to {}", figure(least), figure(most)),
        };
        let mut what = format!("{table}: {} of {subject}", check.figure);
        if verdict.rolls > 1 {
            what = format!("{what} in {} rolls", verdict.rolls);
        }
        if !verdict.vars.is_empty() {
            what = format!("{what}, {}", widgets::vars_text(&verdict.vars));
        }
        let mark = if check.interval.is_some() { "~" } else { "" };
        let got = (check.got).map_or("never".into(), |it| format!("{mark}{}", figure(it)));
        let (word, color) = match check.holds() {
            true => ("pass", theme::GOOD),
            false => ("FAIL", theme::BAD),
        };
        Self {
            table,
            holds: check.holds(),
            cells: [
                Cell::new(word).color(color),
                Cell::new(what),
                Cell::weak(expected),
                Cell::new(got).color(color),
                Cell::weak(check.place.line),
            ],
        }
    }
}
