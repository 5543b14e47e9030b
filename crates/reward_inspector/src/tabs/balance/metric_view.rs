//! Shows one metric of a finished simulation at each checkpoint: the median, and the band from the
//! 5th to the 95th percentile, which holds nine runs in ten.

use std::collections::BTreeSet;

use bevy_egui::egui::{ComboBox, Ui};
use egui_plot::{FilledArea, Line, Points, uniform_grid_spacer};
use reward_core::balance::{Balance, Checkpoint, Metric, Spread};

use crate::widgets::{
    self,
    sheet::{Cell, Column, Sheet},
    theme,
};

#[derive(Default)]
pub(super) struct MetricView {
    /// The chosen metric. With `None`, or one that the results lack, the first `Metric::Earned` is
    /// shown, or else the first metric.
    metric: Option<Metric>,
}

impl MetricView {
    pub(super) fn ui(&mut self, ui: &mut Ui, balance: &Balance) {
        let checkpoints = &balance.checkpoints;
        let spreads = checkpoints.iter().flat_map(|it| &it.spreads);
        let metrics: BTreeSet<_> = spreads.map(|spread| spread.metric).collect();
        let earned = metrics.iter().find(|it| matches!(it, Metric::Earned(_)));
        let chosen = self.metric.filter(|it| metrics.contains(it));
        let Some(metric) = chosen.or(earned.or(metrics.first()).copied()) else {
            return widgets::notice(ui, "No run reached a `Checkpoint` step.");
        };
        ui.horizontal(|ui| {
            let picker = ComboBox::from_id_salt("metric").selected_text(metric.to_string());
            let picker = picker.width(150.0).show_ui(ui, |ui| {
                for it in &metrics {
                    ui.selectable_value(&mut self.metric, Some(*it), it.to_string());
                }
            });
            widgets::with_accessible_name(picker.response, "Metric");
            ui.weak(format!("median and 5% to 95% of {} runs", balance.runs));
        });
        draw_plot(ui, checkpoints, metric);

        let figure = |title| Column::number(title, 68.0);
        let columns = [
            Column::text("Checkpoint", 1.0),
            figure("5%"),
            figure("Median"),
            figure("95%"),
            figure("Mean"),
        ];
        Sheet::new("checkpoints", columns)
            .max_height(ui.available_height())
            .show(ui, checkpoints.len(), |at| {
                let spread = checkpoints[at].of(metric);
                let [low, median, high] = spread.map(Spread::percentiles).unwrap_or_default();
                [
                    Cell::new(checkpoints[at].name),
                    Cell::new(low),
                    Cell::new(median).color(theme::ACCENT),
                    Cell::new(high),
                    Cell::weak(widgets::decimal(spread.map_or(0.0, |it| it.mean))),
                ]
            });
    }
}

fn draw_plot(ui: &mut Ui, checkpoints: &[Checkpoint], metric: Metric) {
    let [low, median, high] = [0, 1, 2].map(|which| {
        let figure = |it: &Spread| it.percentiles()[which].to_f64();
        Vec::from_iter(
            checkpoints
                .iter()
                .map(|it| it.of(metric).map_or(0.0, figure)),
        )
    });
    let xs: Vec<_> = (0..checkpoints.len()).map(|at| at as f64).collect();
    let points = |ys: &[f64]| -> Vec<_> { xs.iter().zip(ys).map(|(x, y)| [*x, *y]).collect() };
    let step = widgets::axis_step(xs.len() as f64 / 5.0);
    let margin = xs.len() as f64 / 16.0;
    widgets::fixed_plot("bands")
        .height((ui.available_height() * 0.6).clamp(140.0, 320.0))
        .include_x(-margin)
        .include_x(xs.len() as f64 - 1.0 + margin)
        .x_grid_spacer(uniform_grid_spacer(move |_| [step; 3]))
        .x_axis_formatter(|mark, _| {
            let checkpoint = checkpoints
                .get(mark.value as usize)
                .filter(|_| mark.value >= 0.0);
            checkpoint.map(|it| it.name.to_string()).unwrap_or_default()
        })
        .show(ui, |plot| {
            plot.add(
                FilledArea::new("5% to 95%", &xs, &low, &high)
                    .fill_color(theme::ACCENT.gamma_multiply(0.2)),
            );
            for edge in [&low, &high] {
                plot.points(
                    Points::new("edge", points(edge))
                        .radius(2.0)
                        .color(theme::ACCENT.gamma_multiply(0.6)),
                );
            }
            plot.line(
                Line::new("median", points(&median))
                    .width(2.0)
                    .color(theme::ACCENT),
            );
            plot.points(
                Points::new("median", points(&median))
                    .radius(3.5)
                    .color(theme::ACCENT),
            );
        });
}
