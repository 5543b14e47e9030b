//! The Odds page: each drop's chance and mean in one roll of a table, and a histogram of the
//! selected drop.

use bevy_egui::egui::Ui;
use reward_core::{
    Refusal, Subject,
    loot::odds::{DropOdds, Odds},
};

use super::{TableQuery, histogram::Histogram};
use crate::{
    memo::BackgroundMemo,
    view::View,
    widgets::{
        self,
        sheet::{Cell, Column, Sheet},
        theme,
    },
};

#[derive(Default)]
pub(super) struct OddsPage {
    odds: BackgroundMemo<TableQuery, Result<Odds, Refusal>>,
    histogram: Histogram,
}

impl OddsPage {
    /// `subject` is the selected drop. It is set to the clicked row, or to the first row if the
    /// table does not give that drop.
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        view: &View,
        query: &TableQuery,
        subject: &mut Option<Subject>,
    ) {
        let latest = self.odds.get(query.clone(), || {
            let snapshot = view.snapshot();
            let TableQuery { table, vars, .. } = query.clone();
            move || {
                let mut odds = snapshot
                    .tables
                    .loot()
                    .odds(table, &snapshot.context().with_vars(&vars))?;
                odds.drops.sort_by(|a, b| b.chance.total_cmp(&a.chance));
                Ok(odds)
            }
        });
        let odds = match latest.filter(|(cached_query, _)| cached_query.table == query.table) {
            None => return widgets::spinner(ui),
            Some((_, Err(refusal))) => return widgets::notice(ui, refusal.to_string()),
            Some((_, Ok(odds))) => odds,
        };
        for pity in &odds.pity {
            let id = pity.id;
            let misses = pity.misses;
            let next = widgets::percent(pity.next_chance);
            ui.colored_label(
                theme::GOLD,
                format!("Pity {id}: {misses} misses, {next} on the next try"),
            );
        }
        let drops = &odds.drops;
        if drops.is_empty() {
            return widgets::notice(ui, "It drops nothing with these variables and flags.");
        }
        let at = drops
            .iter()
            .position(|row| Some(row.subject) == *subject)
            .unwrap_or(0);
        let sheet = Sheet::new("odds", columns("Drop"))
            .max_height(ui.available_height() - Histogram::HEIGHT);
        let clicked = sheet.selectable(Some(at)).show(ui, drops.len(), |at| {
            row(Cell::subject(drops[at].subject), &drops[at])
        });
        let shown = drops[clicked.unwrap_or(at)].subject;
        *subject = Some(shown);
        self.histogram.ui(ui, view, query, shown);
    }
}

/// The columns for `row`. `first` is the title of the name column.
pub(super) fn columns(first: &'static str) -> [Column; 4] {
    [
        Column::text(first, 1.0),
        Column::number("Chance", 110.0),
        Column::number("One in", 64.0),
        Column::number("Mean", 64.0),
    ]
}

/// One drop's odds as a row. Estimated figures are marked with a tilde.
pub(super) fn row(name: Cell, odds: &DropOdds) -> [Cell; 4] {
    let mark = if odds.is_exact() { "" } else { "~" };
    let one_in = (odds.chance > 0.0).then(|| widgets::decimal((10.0 / odds.chance).round() / 10.0));
    [
        name,
        Cell::new(format!("{mark}{}", widgets::percent(odds.chance))).bar(odds.chance),
        Cell::weak(one_in.unwrap_or_default()),
        Cell::new(format!("{mark}{}", widgets::decimal(odds.mean))),
    ]
}
