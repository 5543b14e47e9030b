//! The "How long?" page: the rolls until each drop of a table, from where the looter's pity stands,
//! and the selected drop's chance over many rolls as a curve.

use bevy_egui::egui::{DragValue, Ui};
use egui_plot::{Line, Points};
use reward_core::{
    Progress, Subject,
    loot::odds::{Forecast, Unanswered, Wait},
};

use super::TableQuery;
use crate::{
    memo::BackgroundMemo,
    view::View,
    widgets::{
        self,
        sheet::{Cell, Column, Sheet},
        theme,
    },
};

/// The height that the list leaves for the curve and its caption.
const CURVE_HEIGHT: f32 = 170.0;
const CURVE_POINTS: u64 = 200;

#[derive(Default)]
pub(super) struct WaitsPage {
    waits: BackgroundMemo<TableQuery, Result<Vec<DropWait>, Unanswered>>,
    /// The number of rolls that was typed. Without one, the curve runs until the drop is all but sure.
    rolls: Option<u64>,
}

struct DropWait {
    subject: Subject,
    wait: Wait,
    cells: [Cell; 6],
}

impl WaitsPage {
    /// `subject` is the selected drop.
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        view: &View,
        query: &TableQuery,
        subject: &mut Option<Subject>,
    ) {
        widgets::heading(ui, "Rolls until the next, with pity and limits");
        let latest = self.waits.get(query.clone(), || {
            let snapshot = view.snapshot();
            let TableQuery { table, vars, .. } = query.clone();
            move || {
                let context = snapshot.context().with_vars(&vars);
                let loot = snapshot.tables.loot();
                Ok(rows(&loot.forecast(
                    table,
                    1,
                    &context,
                    &Progress::new(),
                )?))
            }
        });
        match latest.filter(|(cached_query, _)| cached_query.table == query.table) {
            None => widgets::spinner(ui),
            Some((_, Err(cause))) => widgets::notice(ui, cause.to_string()),
            Some((_, Ok(rows))) if rows.is_empty() => {
                widgets::notice(ui, "It drops nothing with these variables and flags.");
            }
            Some((_, Ok(rows))) => {
                let number = |title| Column::number(title, 52.0);
                let [mean, half, most, nearly_all, sure] =
                    ["Mean", "50%", "90%", "99%", "Most"].map(number);
                let columns = [
                    Column::text("Drop", 1.0),
                    mean,
                    half,
                    most,
                    nearly_all,
                    sure,
                ];
                let at = rows
                    .iter()
                    .position(|it| Some(it.subject) == *subject)
                    .unwrap_or(0);
                let sheet = Sheet::new("waits", columns).selectable(Some(at));
                let sheet = sheet.max_height(ui.available_height() - CURVE_HEIGHT);
                let clicked = sheet.show(ui, rows.len(), |at| rows[at].cells.clone());
                let shown = &rows[clicked.unwrap_or(at)];
                *subject = Some(shown.subject);
                draw_curve(ui, shown, &mut self.rolls);
            }
        }
    }
}

fn draw_curve(ui: &mut Ui, DropWait { subject, wait, .. }: &DropWait, typed: &mut Option<u64>) {
    // Past its horizon, a wait is not known.
    let most = wait
        .horizon()
        .unwrap_or(reward_core::limit::ODDS_ROLLS)
        .max(1);
    let all_but_sure = wait
        .rolls_for(0.99 * wait.eventually())
        .unwrap_or(100)
        .max(5);
    let mut rolls = typed.unwrap_or(all_but_sure).min(most);
    ui.horizontal_wrapped(|ui| {
        ui.label("Within");
        let speed = (rolls as f64 / 100.0).max(0.2);
        let field = DragValue::new(&mut rolls).range(1..=most).speed(speed);
        if widgets::with_accessible_name(ui.add(field.suffix(" rolls")), "Rolls").changed() {
            *typed = Some(rolls);
        }
        let mark = if wait.is_exact() { "" } else { "~" };
        let chance = widgets::percent(wait.chance_within(rolls));
        ui.colored_label(
            theme::ACCENT,
            format!("{subject} drops with a chance of {mark}{chance}"),
        );
    });
    let point = |rolls: u64| [rolls as f64, wait.chance_within(rolls) * 100.0];
    let curve = (0..=CURVE_POINTS).map(|at| point(rolls * at / CURVE_POINTS));
    widgets::fixed_plot("curve")
        .height(ui.available_height().clamp(100.0, 240.0))
        .x_grid_spacer(widgets::axis_marks(rolls as f64, 1.0))
        .y_grid_spacer(widgets::axis_marks(wait.chance_within(rolls) * 2e4, 0.01))
        .y_axis_formatter(|mark, _| format!("{}%", widgets::decimal(mark.value)))
        .show(ui, |plot| {
            plot.line(Line::new("", Vec::from_iter(curve)).color(theme::ACCENT));
            plot.points(Points::new("", point(rolls)).radius(3.0).color(theme::GOLD));
        });
}

/// The longest wait first.
fn rows(forecast: &Forecast) -> Vec<DropWait> {
    let now = forecast.drops().map(|(row, wait)| (row.subject, wait));
    let later = (forecast.later_drops()).map(|(subject, wait)| (subject, wait.clone()));
    let mut waits: Vec<_> = now.chain(later).collect();
    let mean = |wait: &Wait| wait.mean().unwrap_or(f64::INFINITY);
    waits.sort_by(|a, b| mean(&b.1).total_cmp(&mean(&a.1)));
    let with_cells = |(subject, wait)| DropWait {
        cells: row(subject, &wait),
        subject,
        wait,
    };
    waits.into_iter().map(with_cells).collect()
}

fn row(subject: Subject, wait: &Wait) -> [Cell; 6] {
    let mark = if wait.is_exact() { "" } else { "~" };
    let figure = |figure: Option<String>| match (figure, wait.horizon()) {
        (Some(figure), _) => Cell::new(format!("{mark}{figure}")),
        (None, Some(horizon)) => Cell::weak(format!(">{horizon}")),
        (None, None) => Cell::weak("-"),
    };
    let rolls = |confidence| figure(wait.rolls_for(confidence).map(|it| it.to_string()));
    [
        Cell::subject(subject),
        wait.mean()
            .map_or(Cell::weak("-"), |it| figure(Some(widgets::decimal(it)))),
        rolls(0.5),
        rolls(0.9),
        rolls(0.99),
        wait.most().map_or(Cell::weak("-"), Cell::new),
    ]
}
