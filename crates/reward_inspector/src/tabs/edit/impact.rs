//! What the unsaved edits do: a table's odds before and after, and the other tables that move. Both
//! are worked out on other threads.

use std::collections::{BTreeMap, BTreeSet};

use bevy_egui::egui::Ui;
use reward_core::{
    Id, Progress, Refusal, Subject, Tables, Vars,
    loot::{Context, odds::DropOdds},
    questions::{ChangeOf, ChangeSide, Diff},
};

use super::{Change, wanted_chance::WantedChance};
use crate::{
    editor::Session,
    jump::{self, Written},
    memo::{BackgroundMemo, TablesVersion},
    view::{Revision, View},
    what_if,
    widgets::{
        self,
        sheet::{Cell, Column, Sheet},
        theme,
    },
};

#[derive(Default)]
pub(super) struct Impact {
    odds: BackgroundMemo<(Comparison, Id, Revision), Result<Vec<DropChange>, Refusal>>,
    /// It does not follow the game's state, since a large set would be compared without pause.
    others: BackgroundMemo<Comparison, Vec<TableChange>>,
    selected: Option<Subject>,
    wanted: WantedChance,
}

#[derive(Clone, PartialEq)]
struct Comparison {
    before: TablesVersion,
    after: TablesVersion,
    vars: Vars,
}

struct DropChange {
    subject: Subject,
    before: Figures,
    after: Figures,
}

#[derive(Clone, Copy, Default)]
struct Figures {
    chance: f64,
    mean: f64,
    is_estimate: bool,
}

/// The row that moved most in one table.
struct TableChange {
    table: Id,
    what: String,
    before: Figures,
    after: Figures,
}

impl Impact {
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        view: &View,
        session: &Session,
        table: Option<Id>,
    ) -> Option<Change> {
        let comparison = Comparison {
            before: TablesVersion::of(&session.saved_tables),
            after: TablesVersion::of(view.tables()),
            vars: what_if::overrides(view),
        };
        let mut is_current = true;
        let mut change = None;
        if let Some(table) = table {
            is_current = self.draw_odds(ui, view, session, &comparison, table);
            change = (self.selected).and_then(|it| self.wanted.ui(ui, view, session, table, it));
        }
        if comparison.before != comparison.after {
            self.draw_others(ui, view, session, comparison, table, is_current);
        }
        change
    }

    /// Returns whether they are for the tables in force.
    fn draw_odds(
        &mut self,
        ui: &mut Ui,
        view: &View,
        session: &Session,
        comparison: &Comparison,
        table: Id,
    ) -> bool {
        let key = (comparison.clone(), table, view.revision());
        let latest = self.odds.get(key, || {
            let snapshot = view.snapshot();
            let before = session.saved_tables.clone();
            let vars = comparison.vars.clone();
            move || {
                compare(
                    &before,
                    &snapshot.tables,
                    table,
                    &snapshot.context().with_vars(&vars),
                )
            }
        });
        let Some(((shown, ..), drops)) = latest.filter(|((_, it, _), _)| *it == table) else {
            widgets::spinner(ui);
            return false;
        };
        match drops {
            Err(refusal) => widgets::notice(ui, refusal.to_string()),
            Ok(drops) if drops.is_empty() => {
                widgets::notice(ui, "It drops nothing with these variables and flags.");
            }
            Ok(drops) => {
                let at = drops
                    .iter()
                    .position(|it| Some(it.subject) == self.selected);
                let columns = [
                    Column::text("In one roll", 1.0),
                    Column::number("Saved", 70.0),
                    Column::number("Now", 90.0),
                    Column::number("Saved mean", 84.0),
                    Column::number("Now", 56.0),
                ];
                let sheet = Sheet::new("edited odds", columns)
                    .max_rows(7)
                    .selectable(at);
                let clicked = sheet.show(ui, drops.len(), |at| drops[at].cells());
                let at = clicked.map_or(at, |it| Some(it).filter(|_| clicked != at));
                self.selected = at.map(|at| drops[at].subject);
                if at.is_none() {
                    ui.weak("Click a drop to type the chance that it should have.");
                }
            }
        }
        shown == comparison
    }

    /// The comparison of a whole set begins only if `may_start`, so that it holds up no table's odds.
    fn draw_others(
        &mut self,
        ui: &mut Ui,
        view: &View,
        session: &Session,
        comparison: Comparison,
        table: Option<Id>,
        may_start: bool,
    ) {
        let latest = match may_start {
            false => self.others.latest(),
            true => self.others.get(comparison.clone(), || {
                let snapshot = view.snapshot();
                let before = session.saved_tables.clone();
                let vars = comparison.vars.clone();
                move || {
                    let context = snapshot.context().with_vars(&vars);
                    let diff = before.diff(&snapshot.tables, &context, &Progress::new());
                    largest_changes(&diff.unwrap_or_default())
                }
            }),
        };
        let Some((shown, changes)) = latest.filter(|(it, _)| it.before == comparison.before) else {
            return widgets::spinner(ui);
        };
        let others: Vec<_> = changes
            .iter()
            .filter(|it| Some(it.table) != table)
            .collect();
        let still = if *shown == comparison { "" } else { " ..." };
        if others.is_empty() {
            ui.weak(format!("No other table moves.{still}"));
            return;
        }
        widgets::heading(
            ui,
            format!("Other tables that move: {}{still}", others.len()),
        );
        let columns = [
            Column::text("Table", 1.0),
            Column::text("Moves most", 1.2),
            Column::number("Saved", 84.0),
            Column::number("Now", 84.0),
        ];
        let sheet = Sheet::new("moved", columns).max_rows(6).selectable(None);
        if let Some(at) = sheet.show(ui, others.len(), |at| others[at].cells()) {
            jump::edit(view, Written::Table(others[at].table));
        }
    }
}

/// The rows keep the order of the saved odds, so that none jumps about during a drag.
fn compare(
    before: &Tables,
    after: &Tables,
    table: Id,
    context: &Context,
) -> Result<Vec<DropChange>, Refusal> {
    let now = after.loot().odds(table, context)?.drops;
    // The table may be new.
    let saved = (before.loot().odds(table, context)).map_or(Vec::new(), |it| it.drops);
    let mut rows = BTreeMap::<Subject, [Figures; 2]>::new();
    for (side, drops) in [saved, now].iter().enumerate() {
        for drop in drops {
            rows.entry(drop.subject).or_default()[side] = Figures::of(drop);
        }
    }
    let row = |(subject, [before, after]): (_, [_; 2])| DropChange {
        subject,
        before,
        after,
    };
    let mut rows: Vec<_> = rows.into_iter().map(row).collect();
    rows.sort_by(|a, b| b.before.chance.total_cmp(&a.before.chance));
    Ok(rows)
}

fn largest_changes(diff: &Diff) -> Vec<TableChange> {
    let figures = |it: Option<ChangeSide>| {
        it.map_or(Figures::default(), |it| Figures {
            chance: it.chance,
            mean: it.mean,
            is_estimate: !it.exact,
        })
    };
    let drops = diff.changes.iter().map(|it| TableChange {
        table: it.table,
        what: match it.of {
            ChangeOf::Drop(subject) => subject.to_string(),
            ChangeOf::Affix(id) => format!("affix {id}"),
            _ => String::new(),
        },
        before: figures(it.old),
        after: figures(it.new),
    });
    let mut seen = BTreeSet::new();
    drops.filter(|it| seen.insert(it.table)).collect()
}

impl Figures {
    fn of(odds: &DropOdds) -> Self {
        Self {
            chance: odds.chance,
            mean: odds.mean,
            is_estimate: !odds.is_exact(),
        }
    }

    fn mark(self) -> &'static str {
        if self.is_estimate { "~" } else { "" }
    }

    fn chance_text(self) -> String {
        format!("{}{}", self.mark(), widgets::percent(self.chance))
    }

    fn mean_text(self) -> String {
        format!("{}{}", self.mark(), widgets::decimal(self.mean))
    }
}

/// A new figure, in a colour that tells which way it went.
fn moved(text: String, before: f64, after: f64) -> Cell {
    Cell::new(text).color(if is_same(before, after) {
        theme::TEXT
    } else if after > before {
        theme::GOOD
    } else {
        theme::BAD
    })
}

fn is_same(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-10 * a.abs().max(b.abs())
}

impl DropChange {
    fn cells(&self) -> [Cell; 5] {
        let Self { before, after, .. } = *self;
        [
            Cell::subject(self.subject),
            Cell::weak(before.chance_text()),
            moved(after.chance_text(), before.chance, after.chance).bar(after.chance),
            Cell::weak(before.mean_text()),
            moved(after.mean_text(), before.mean, after.mean),
        ]
    }
}

impl TableChange {
    fn cells(&self) -> [Cell; 4] {
        let Self { before, after, .. } = *self;
        let [old, new] = match is_same(before.chance, after.chance) {
            true => [before, after].map(|it| (format!("mean {}", it.mean_text()), it.mean)),
            false => [before, after].map(|it| (it.chance_text(), it.chance)),
        };
        [
            Cell::new(self.table),
            Cell::new(&self.what),
            Cell::weak(old.0),
            moved(new.0, old.1, new.1),
        ]
    }
}
