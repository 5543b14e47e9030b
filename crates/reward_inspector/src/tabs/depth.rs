//! The Depth tab: a plot of each monster rank's health or attack by floor, and the figures of one
//! chosen floor.

use bevy_egui::egui::{Color32, DragValue, Ui};
use egui_plot::{Corner, GridMark, Legend, Line, Plot, VLine};
use reward_core::{
    Tables,
    rules::depth::{DepthRules, MonsterFigures},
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

/// A curve over more floors than this skips floors evenly.
const MAX_PLOT_POINTS: u32 = 400;

const RANK_COLORS: [Color32; 5] = [
    theme::ACCENT,
    theme::GOLD,
    theme::BAD,
    theme::GOOD,
    theme::RARE,
];

pub(super) struct DepthTab {
    /// The chosen floor. With `None`, the looter's deepest floor is shown.
    floor: Option<u32>,
    players: u32,
    /// Whether the plot shows attack, and not health.
    plots_attack: bool,
}

impl Default for DepthTab {
    fn default() -> Self {
        Self {
            floor: None,
            players: 1,
            plots_attack: false,
        }
    }
}

impl InspectorTab for DepthTab {
    fn title(&self) -> &str {
        "Depth"
    }

    fn applies_to(&self, tables: &Tables) -> bool {
        tables.depth().is_some()
    }

    fn ui(&mut self, ui: &mut Ui, view: &View) {
        let Some(depth) = view.tables().depth() else {
            return;
        };
        let deepest_entered = view.holder().map_or(0, |it| it.history().deepest_floor());
        let mut floor = self.floor.unwrap_or(deepest_entered).max(1);
        ui.horizontal_wrapped(|ui| {
            let drag = DragValue::new(&mut floor)
                .range(1..=u32::MAX)
                .prefix("floor ");
            if widgets::with_accessible_name(ui.add(drag), "floor").changed() {
                self.floor = Some(floor);
            }
            let drag = DragValue::new(&mut self.players).range(1..=99).speed(0.05);
            widgets::with_accessible_name(ui.add(drag.prefix("party of ")), "players");
            if self.floor.is_some() && ui.button("Follow the looter").clicked() {
                self.floor = None;
            }
            for (title, is_attack) in [("Health", false), ("Attack", true)] {
                if widgets::tab_button(ui, title, self.plots_attack == is_attack).clicked() {
                    self.plots_attack = is_attack;
                }
            }
        });
        self.draw_plot(ui, depth, floor);
        self.draw_floor_details(ui, depth, floor);
        if let Some(level) = view.holder().map(|it| it.experience().level()) {
            ui.weak(match depth.deepest_open(level) {
                Some(deepest) => format!("At level {level}, floors are open down to {deepest}."),
                None => format!("At level {level}, every floor is open."),
            });
        }
    }
}

impl DepthTab {
    /// Plots each rank's curve on a logarithmic scale, since tiers multiply the figures.
    fn draw_plot(&self, ui: &mut Ui, depth: &DepthRules, floor: u32) {
        let last_floor = depth
            .floors_per_tier()
            .saturating_mul(depth.tiers().len() as u32)
            .max(floor);
        let figure = |it: MonsterFigures| {
            if self.plots_attack {
                it.attack
            } else {
                it.health
            }
        };
        // The y values are base-10 logarithms. Only whole ones get a label, which is the figure
        // itself.
        let axis_label =
            |mark: GridMark, _: &_| match mark.value.fract() == 0.0 && mark.value >= 0.0 {
                true => format!("{}", 10_f64.powf(mark.value)),
                false => String::new(),
            };
        let plot = Plot::new("depth")
            .height(200.0)
            .legend(Legend::default().position(Corner::RightBottom))
            .y_axis_formatter(axis_label)
            .y_axis_min_width(52.0)
            .allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .show_x(false)
            .show_y(false);
        plot.show(ui, |plot| {
            for (rank, color) in depth.ranks().zip(RANK_COLORS.into_iter().cycle()) {
                let floors =
                    (1..=last_floor).step_by(last_floor.div_ceil(MAX_PLOT_POINTS) as usize);
                let point = |floor| {
                    let value = figure(depth.figures(floor, self.players, rank).ok()?);
                    Some([f64::from(floor), (value.max(1) as f64).log10()])
                };
                let points: Vec<_> = floors.filter_map(point).collect();
                plot.line(Line::new(rank.to_string(), points).color(color).width(1.5));
            }
            plot.vline(VLine::new("", floor).color(theme::BRIGHT));
        });
    }

    fn draw_floor_details(&self, ui: &mut Ui, depth: &DepthRules, floor: u32) {
        let Ok(tier) = depth.tier(floor) else { return };
        let boss = if depth.is_boss_floor(floor) {
            ", a boss floor"
        } else {
            ""
        };
        widgets::heading(ui, format!("Floor {floor}: tier {}{boss}", tier.number));
        let row = |(rank, color)| {
            let figures = depth.figures(floor, self.players, rank).ok()?;
            Some([
                Cell::new(rank).color(color),
                Cell::new(figures.health),
                Cell::new(figures.attack),
            ])
        };
        let rows: Vec<_> = depth
            .ranks()
            .zip(RANK_COLORS.into_iter().cycle())
            .filter_map(row)
            .collect();
        let columns = [
            Column::text("Rank", 1.0),
            Column::number("Health", 100.0),
            Column::number("Attack", 100.0),
        ];
        Sheet::new("ranks", columns).show_all(ui, &rows);
        let armor = tier.armor.map(|armor| format!("armour {armor}"));
        let vars = tier
            .vars
            .numbers()
            .map(|(name, value)| format!("{name} {value}"));
        widgets::card(ui, |ui| {
            ui.label(widgets::comma_list(armor.into_iter().chain(vars)))
        });
    }
}
