//! The "How long?" page: the rolls until each drop of a table, from where the looter's pity stands.

use bevy_egui::egui::Ui;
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
    },
};

#[derive(Default)]
pub(super) struct WaitsPage(BackgroundMemo<TableQuery, Result<Vec<[Cell; 6]>, Unanswered>>);

impl WaitsPage {
    pub(super) fn ui(&mut self, ui: &mut Ui, view: &View, query: &TableQuery) {
        widgets::heading(ui, "Rolls until the next, with pity and limits");
        let latest = self.0.get(query.clone(), || {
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
                let sheet = Sheet::new("waits", columns).max_height(ui.available_height());
                sheet.show_all(ui, rows);
            }
        }
    }
}

/// The longest wait first.
fn rows(forecast: &Forecast) -> Vec<[Cell; 6]> {
    let now = forecast.drops().map(|(row, wait)| (row.subject, wait));
    let later = (forecast.later_drops()).map(|(subject, wait)| (subject, wait.clone()));
    let mut waits: Vec<_> = now.chain(later).collect();
    let mean = |wait: &Wait| wait.mean().unwrap_or(f64::INFINITY);
    waits.sort_by(|a, b| mean(&b.1).total_cmp(&mean(&a.1)));
    (waits.iter().map(|(subject, wait)| row(*subject, wait))).collect()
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
