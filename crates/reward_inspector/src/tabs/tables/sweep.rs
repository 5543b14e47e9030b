//! The Sweep page: one drop's chance and mean at each value of a variable.

use std::collections::BTreeSet;

use bevy_egui::egui::{ComboBox, DragValue, Ui};
use egui_plot::{Line, Points};
use reward_core::{Id, Refusal, Subject, loot::odds::Odds};

use super::TableQuery;
use crate::{
    job,
    memo::BackgroundMemo,
    view::{Snapshot, View},
    widgets::{
        self,
        sheet::{Cell, Column, Sheet},
        theme,
    },
};

/// A wider range is taken in steps.
const MOST_VALUES: u64 = 101;

pub(super) struct SweepPage {
    variable: Option<Id>,
    ends: [i64; 2],
    shows_mean: bool,
    sweep: BackgroundMemo<(TableQuery, Id, [i64; 2]), Sweep>,
}

impl Default for SweepPage {
    fn default() -> Self {
        Self {
            variable: None,
            ends: [0, 10],
            shows_mean: false,
            sweep: BackgroundMemo::default(),
        }
    }
}

struct Sweep {
    points: Vec<(i64, Result<Odds, Refusal>)>,
    /// What drops at any of the values.
    subjects: Vec<Subject>,
}

impl SweepPage {
    /// `variables` are those that the table reads, and `subject` is the selected drop.
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        view: &View,
        query: &TableQuery,
        variables: &[Id],
        subject: &mut Option<Subject>,
    ) {
        let chosen = self.variable.filter(|it| variables.contains(it));
        let Some(mut variable) = chosen.or(variables.first().copied()) else {
            return widgets::notice(ui, "This table reads no variable.");
        };
        ui.horizontal_wrapped(|ui| {
            draw_picker(ui, "Variable", variables, &mut variable);
            for (end, name) in self.ends.iter_mut().zip(["from", "to"]) {
                let field = DragValue::new(end).speed(0.2).prefix(format!("{name} "));
                widgets::with_accessible_name(ui.add(field), name);
            }
            ui.selectable_value(&mut self.shows_mean, false, "Chance");
            ui.selectable_value(&mut self.shows_mean, true, "Mean");
        });
        self.variable = Some(variable);
        let ends = self.ends;
        let latest = self
            .sweep
            .get_in_steps((query.clone(), variable, ends), || {
                let snapshot = view.snapshot();
                let query = query.clone();
                Sweep::new(snapshot, query, variable, ends)
            });
        let is_wanted =
            |asked: &TableQuery, swept: Id| (asked.table, swept) == (query.table, variable);
        let Some((_, sweep)) = latest.filter(|((asked, swept, _), _)| is_wanted(asked, *swept))
        else {
            return widgets::spinner(ui);
        };
        let chosen = subject.filter(|it| sweep.subjects.contains(it));
        let Some(mut shown) = chosen.or(sweep.subjects.first().copied()) else {
            let refusal = sweep
                .points
                .iter()
                .find_map(|(_, odds)| odds.as_ref().err());
            let why = refusal.map_or(
                "It drops nothing at these values.".into(),
                Refusal::to_string,
            );
            return widgets::notice(ui, why);
        };
        draw_picker(ui, "Swept drop", &sweep.subjects, &mut shown);
        *subject = Some(shown);
        sweep.draw_plot(ui, shown, self.shows_mean);
        sweep.draw_sheet(ui, shown);
    }
}

fn draw_picker<T: Copy + PartialEq + ToString>(ui: &mut Ui, name: &str, all: &[T], chosen: &mut T) {
    let picker = ComboBox::from_id_salt(name).selected_text(chosen.to_string());
    let picker = picker.show_ui(ui, |ui| {
        for it in all {
            ui.selectable_value(chosen, *it, it.to_string());
        }
    });
    widgets::with_accessible_name(picker.response, name);
}

impl Sweep {
    async fn new(
        snapshot: Snapshot,
        mut query: TableQuery,
        variable: Id,
        [a, b]: [i64; 2],
    ) -> Self {
        let step = a.abs_diff(b).div_ceil(MOST_VALUES - 1).max(1);
        let next = |value: &i64| {
            value
                .checked_add_unsigned(step)
                .filter(|it| *it <= a.max(b))
        };
        let mut points = Vec::new();
        for value in std::iter::successors(Some(a.min(b)), next) {
            query.vars.set(variable, value);
            let odds = (snapshot.tables.loot())
                .odds(query.table, &snapshot.context().with_vars(&query.vars));
            points.push((value, odds));
            job::end_step().await;
        }
        let drops = points
            .iter()
            .flat_map(|(_, odds)| odds)
            .flat_map(|it| &it.drops);
        let subjects: BTreeSet<_> = drops.map(|it| it.subject).collect();
        Self {
            subjects: subjects.into_iter().collect(),
            points,
        }
    }

    fn draw_plot(&self, ui: &mut Ui, subject: Subject, shows_mean: bool) {
        let figure = |odds: &Odds| match shows_mean {
            true => odds.of(subject).map_or(0.0, |it| it.mean),
            false => odds.chance(subject) * 100.0,
        };
        let point = |(value, odds): &(i64, Result<Odds, _>)| {
            Some([*value as f64, figure(odds.as_ref().ok()?)])
        };
        let points: Vec<_> = self.points.iter().filter_map(point).collect();
        let unit = if shows_mean { "" } else { "%" };
        let span =
            (points.first().zip(points.last())).map_or(1.0, |(first, last)| last[0] - first[0]);
        widgets::fixed_plot("sweep")
            .x_grid_spacer(widgets::axis_marks(span, 1.0))
            .height((ui.available_height() / 2.0).clamp(100.0, 200.0))
            .y_axis_formatter(|mark, _| format!("{}{unit}", widgets::decimal(mark.value)))
            .show(ui, |plot| {
                plot.line(Line::new("", points.clone()).color(theme::ACCENT));
                plot.points(Points::new("", points).radius(2.5).color(theme::ACCENT));
            });
    }

    fn draw_sheet(&self, ui: &mut Ui, subject: Subject) {
        let columns = [
            Column::number("Value", 64.0),
            Column::text("", 1.0),
            Column::number("Chance", 110.0),
            Column::number("Mean", 64.0),
        ];
        let sheet = Sheet::new("sweep", columns).max_height(ui.available_height());
        sheet.show(ui, self.points.len(), |at| {
            let (value, odds) = &self.points[at];
            let row = odds.as_ref().map(|odds| odds.of(subject));
            let [note, chance, mean] = match row {
                Err(refusal) => [refusal.to_string(), String::new(), String::new()].map(Cell::weak),
                Ok(None) => ["", "0%", "0"].map(Cell::weak),
                Ok(Some(row)) => {
                    let [note, chance, _, mean] = super::odds::row(Cell::new(""), row);
                    [note, chance, mean]
                }
            };
            [Cell::new(value), note, chance, mean]
        });
    }
}
