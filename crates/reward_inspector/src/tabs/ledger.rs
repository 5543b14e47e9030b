//! Each grant, spend and refusal, and why it came about.

use std::collections::VecDeque;

use bevy_egui::egui::Ui;
use reward_plugin::ledger::{Ledger, LedgerEntry, LedgerEvent};

use crate::{
    memo::Memo,
    tab::InspectorTab,
    view::View,
    widgets::{
        self,
        sheet::{Cell, Column, Sheet},
        theme, trace,
    },
};

#[derive(Default)]
pub(super) struct LedgerTab {
    filter: Filter,
    /// The ledger as it stood, while paused.
    paused: Option<Ledger>,
    matching: Matching,
    /// A copy, which outlasts its place in the ring.
    opened: Option<LedgerEntry>,
    path: Memo<u64, Vec<[Cell; 3]>>,
}

#[derive(Clone, Default, PartialEq)]
struct Filter {
    search: String,
    only: Option<Kind>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Grant,
    Spend,
    Refusal,
}

/// An entry in words.
struct Line {
    kind: Option<Kind>,
    what: String,
    why: String,
    who: String,
    mark: &'static str,
}

impl Line {
    fn of(entry: &LedgerEntry) -> Self {
        let (kind, what, why) = match &entry.event {
            LedgerEvent::Granted { reward, source, .. } => {
                (Some(Kind::Grant), reward.to_string(), source.to_string())
            }
            LedgerEvent::Spent { cost, source, .. } => (
                Some(Kind::Spend),
                format!("spent {cost}"),
                source.to_string(),
            ),
            LedgerEvent::Refused {
                request, reason, ..
            } => (
                Some(Kind::Refusal),
                format!("refused {request}"),
                reason.to_string(),
            ),
            other => (None, format!("{other:?}"), String::new()),
        };
        let who = entry.looter.map(|id| id.to_string()).unwrap_or_default();
        let mark = if entry.debug { "debug" } else { "" };
        Self {
            kind,
            what,
            why,
            who,
            mark,
        }
    }
}

impl Filter {
    fn admits(&self, entry: &LedgerEntry) -> bool {
        if *self == Self::default() {
            return true;
        }
        let Line {
            kind,
            what,
            why,
            who,
            mark,
        } = Line::of(entry);
        self.only.is_none_or(|only| Some(only) == kind)
            && widgets::matches(&self.search, &format!("{what} {why} {who} {mark}"))
    }
}

/// The numbers of the entries that pass a filter, newest first. Each entry is tried once.
#[derive(Default)]
struct Matching {
    filter: Filter,
    numbers: VecDeque<u64>,
    tried: u64,
}

impl Matching {
    fn follow(&mut self, ledger: &Ledger, filter: &Filter) {
        if self.filter != *filter {
            *self = Self {
                filter: filter.clone(),
                ..Self::default()
            };
        }
        let oldest = ledger.recorded() - ledger.iter().len() as u64;
        for number in self.tried.max(oldest)..ledger.recorded() {
            if ledger.get(number).is_some_and(|entry| filter.admits(entry)) {
                self.numbers.push_front(number);
            }
        }
        self.tried = ledger.recorded();
        self.numbers
            .truncate(self.numbers.partition_point(|number| *number >= oldest));
    }
}

impl InspectorTab for LedgerTab {
    fn title(&self) -> &str {
        "Ledger"
    }

    fn ui(&mut self, ui: &mut Ui, view: &View) {
        let live = view.world().resource::<Ledger>();
        if live.capacity() == 0 {
            return widgets::notice(ui, "The ledger is off: its capacity is 0.");
        }
        self.toolbar(ui, live);
        let ledger = self.paused.as_ref().unwrap_or(live);
        self.matching.follow(ledger, &self.filter);
        let numbers = &self.matching.numbers;
        if numbers.is_empty() {
            let why = match (ledger.recorded(), view.looter()) {
                (0, None) => widgets::NO_LOOTER,
                (0, _) => "Nothing was granted, spent or refused yet.",
                _ => "No entry passes the filter.",
            };
            return widgets::notice(ui, why);
        }

        let columns = [
            Column::number("#", 48.0),
            Column::text("What", 3.4),
            Column::text("Source", 3.1),
            Column::text("Looter", 1.2),
            Column::number("", 52.0),
        ];
        let opened = self.opened.as_ref().map(|entry| entry.number);
        let at = opened.and_then(|opened| numbers.binary_search_by(|it| opened.cmp(it)).ok());
        let share = if opened.is_some() { 0.45 } else { 1.0 };
        let sheet = Sheet::new("ledger", columns).height(ui.available_height() * share);
        let clicked = sheet.selectable(at).show(ui, numbers.len(), |at| {
            (ledger.get(numbers[at])).map_or_else(|| [""; 5].map(Cell::new), row)
        });
        if let Some(clicked) = clicked {
            self.opened = ledger
                .get(numbers[clicked])
                .filter(|_| at != Some(clicked))
                .cloned();
        }
        self.explain(ui);
    }
}

impl LedgerTab {
    fn toolbar(&mut self, ui: &mut Ui, live: &Ledger) {
        ui.horizontal_wrapped(|ui| {
            widgets::field(ui, &mut self.filter.search, "Filter", 110.0);
            for (only, name) in [
                (None, "All"),
                (Some(Kind::Grant), "Grants"),
                (Some(Kind::Spend), "Spends"),
                (Some(Kind::Refusal), "Refusals"),
            ] {
                ui.selectable_value(&mut self.filter.only, only, name);
            }
            let label = self.paused.as_ref().map_or("Pause".into(), |paused| {
                format!("Resume (+{})", live.recorded() - paused.recorded())
            });
            if ui.button(label).clicked() {
                self.paused = self.paused.is_none().then(|| live.clone());
            }
        });
    }

    fn explain(&mut self, ui: &mut Ui) {
        let Some(entry) = &self.opened else { return };
        let Line { what, why, .. } = Line::of(entry);
        widgets::heading(ui, format!("Why #{}: {what}", entry.number));
        match &entry.event {
            LedgerEvent::Granted {
                trace: Some(path), ..
            } if !path.steps().is_empty() => {
                let rows = self.path.get(entry.number, || trace::rows(path));
                trace::sheet()
                    .height(ui.available_height())
                    .show_all(ui, rows);
            }
            LedgerEvent::Granted { .. } => widgets::notice(
                ui,
                format!(
                    "From {why}, with no path: no table was rolled, or the inspector was closed. \
                     `RewardPlugin::with_traces` records every roll."
                ),
            ),
            _ => widgets::notice(ui, why),
        }
    }
}

fn row(entry: &LedgerEntry) -> [Cell; 5] {
    let Line {
        what,
        why,
        who,
        mark,
        ..
    } = Line::of(entry);
    let color = match &entry.event {
        LedgerEvent::Granted { reward, .. } => theme::of_kind(reward.kind()),
        LedgerEvent::Refused { .. } => theme::BAD,
        _ => theme::WEAK,
    };
    [
        Cell::weak(entry.number),
        Cell::new(what).color(color),
        Cell::new(why),
        Cell::weak(who),
        Cell::new(mark).color(theme::RARE),
    ]
}
