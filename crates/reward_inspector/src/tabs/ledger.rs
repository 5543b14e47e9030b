//! The Ledger tab: each grant, spend and refusal, newest first. Clicking an entry shows its source,
//! or the trace of the roll that gave it.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::{App, Commands, On, Res, Resource};
use bevy_egui::egui::Ui;
use reward_core::{
    Reward,
    loot::{Location, trace::Trace},
};
use reward_plugin::{
    ledger::{Ledger, LedgerEntry, LedgerEvent},
    save::SaveLoaded,
};

use crate::{
    jump::{self, Written},
    memo::Memo,
    tab::InspectorTab,
    view::View,
    widgets::{
        self,
        sheet::{Cell, Column, Sheet},
        theme, trace,
    },
};

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(
        |loaded: On<SaveLoaded>, ledger: Res<Ledger>, mut commands: Commands| {
            if loaded.run {
                commands.insert_resource(FirstAfterLoad(ledger.recorded()));
            }
        },
    );
}

/// The number of the first entry since a run was loaded. A save holds no ledger.
#[derive(Resource)]
struct FirstAfterLoad(u64);

#[derive(Default)]
pub(super) struct LedgerTab {
    filter: Filter,
    /// While paused, the copy of the ledger that is shown in place of the live one.
    paused: Option<Ledger>,
    matching: MatchingEntries,
    /// The entry whose details are shown. It is a copy, so it stays after the ledger drops it.
    opened: Option<LedgerEntry>,
    /// The opened entry's trace, keyed by the entry's number.
    trace_rows: Memo<u64, Vec<trace::TraceRow>>,
    /// The node that dropped the opened entry.
    origin: Option<Location>,
}

#[derive(Clone, Default, PartialEq)]
struct Filter {
    search: String,
    only_kind: Option<EntryKind>,
}

#[derive(Clone, Copy, PartialEq)]
enum EntryKind {
    Grant,
    Spend,
    Refusal,
}

/// The texts of a ledger entry, which are both shown and searched.
struct EntryText {
    kind: Option<EntryKind>,
    what: String,
    /// The source of a grant or a spend, or the reason for a refusal.
    why: String,
    who: String,
    /// "debug" for an entry that a debug request caused; otherwise empty.
    mark: &'static str,
}

impl EntryText {
    fn of(entry: &LedgerEntry) -> Self {
        let (kind, what, why) = match &entry.event {
            LedgerEvent::Granted { reward, source, .. } => (
                Some(EntryKind::Grant),
                reward.to_string(),
                source.to_string(),
            ),
            LedgerEvent::Spent { cost, source, .. } => (
                Some(EntryKind::Spend),
                format!("spent {cost}"),
                source.to_string(),
            ),
            LedgerEvent::Refused {
                request, reason, ..
            } => (
                Some(EntryKind::Refusal),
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
    fn matches(&self, entry: &LedgerEntry) -> bool {
        if *self == Self::default() {
            return true;
        }
        let EntryText {
            kind,
            what,
            why,
            who,
            mark,
        } = EntryText::of(entry);
        self.only_kind
            .is_none_or(|only_kind| Some(only_kind) == kind)
            && widgets::matches_search(&self.search, &format!("{what} {why} {who} {mark}"))
    }
}

/// The numbers of the entries that pass a filter, newest first. Each entry is checked only once,
/// until the filter changes.
#[derive(Default)]
struct MatchingEntries {
    filter: Filter,
    numbers: VecDeque<u64>,
    next_unchecked: u64,
}

impl MatchingEntries {
    /// Adds the matching entries that were recorded since the last call, and removes those that the
    /// ledger has dropped.
    fn update(&mut self, ledger: &Ledger, filter: &Filter) {
        if self.filter != *filter {
            *self = Self {
                filter: filter.clone(),
                ..Self::default()
            };
        }
        let oldest = ledger.recorded() - ledger.iter().len() as u64;
        for number in self.next_unchecked.max(oldest)..ledger.recorded() {
            if ledger
                .get(number)
                .is_some_and(|entry| filter.matches(entry))
            {
                self.numbers.push_front(number);
            }
        }
        self.next_unchecked = ledger.recorded();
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
        self.draw_toolbar(ui, live);
        let ledger = self.paused.as_ref().unwrap_or(live);
        self.matching.update(ledger, &self.filter);
        let numbers = &self.matching.numbers;
        let load = view.world().get_resource::<FirstAfterLoad>();
        if let Some(FirstAfterLoad(first)) = load {
            ui.weak(format!(
                "A save holds no ledger, so this run's starts at its load, with #{first}."
            ));
        }
        if numbers.is_empty() {
            let why = match (ledger.recorded(), view.looter()) {
                (0, None) => widgets::NO_LOOTER,
                (0, _) if load.is_some() => "Nothing was granted, spent or refused since the load.",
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
        // The comparison is reversed because `numbers` is in descending order.
        let at = opened.and_then(|opened| numbers.binary_search_by(|it| opened.cmp(it)).ok());
        let height_share = if opened.is_some() { 0.45 } else { 1.0 };
        let sheet = Sheet::new("ledger", columns).max_height(ui.available_height() * height_share);
        let clicked = sheet.selectable(at).show(ui, numbers.len(), |at| {
            (ledger.get(numbers[at])).map_or_else(|| [""; 5].map(Cell::new), entry_row)
        });
        if let Some(clicked) = clicked {
            self.opened = ledger
                .get(numbers[clicked])
                .filter(|_| at != Some(clicked))
                .cloned();
            self.origin = origin(ledger, numbers[clicked]);
        }
        self.draw_opened_entry(ui, view);
    }
}

impl LedgerTab {
    fn draw_toolbar(&mut self, ui: &mut Ui, live: &Ledger) {
        ui.horizontal_wrapped(|ui| {
            widgets::text_field(ui, &mut self.filter.search, "Filter", 110.0);
            for (only_kind, name) in [
                (None, "All"),
                (Some(EntryKind::Grant), "Grants"),
                (Some(EntryKind::Spend), "Spends"),
                (Some(EntryKind::Refusal), "Refusals"),
            ] {
                ui.selectable_value(&mut self.filter.only_kind, only_kind, name);
            }
            let label = self.paused.as_ref().map_or("Pause".into(), |paused| {
                format!("Resume (+{})", live.recorded() - paused.recorded())
            });
            if ui.button(label).clicked() {
                self.paused = self.paused.is_none().then(|| live.clone());
            }
        });
    }

    fn draw_opened_entry(&mut self, ui: &mut Ui, view: &View) {
        let Some(entry) = &self.opened else { return };
        let EntryText { what, why, .. } = EntryText::of(entry);
        widgets::heading(ui, format!("Why #{}: {what}", entry.number));
        if let Some(origin) = self.origin {
            let place = widgets::file_and_line(origin.file, origin.line);
            if ui
                .button(format!("Edit the entry that dropped it, {place}"))
                .clicked()
            {
                jump::edit(view, Written::Node(origin));
            }
        }
        match &entry.event {
            LedgerEvent::Granted {
                trace: Some(roll_trace),
                ..
            } if !roll_trace.steps().is_empty() => {
                let rows = self
                    .trace_rows
                    .get(entry.number, || trace::rows(roll_trace));
                trace::show(ui, view, rows);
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

/// The reward of an entry that a traced roll granted.
fn traced_grant(ledger: &Ledger, number: u64) -> Option<(&Reward, &Arc<Trace>)> {
    match &ledger.get(number)?.event {
        LedgerEvent::Granted { reward, trace, .. } => Some((reward, trace.as_ref()?)),
        _ => None,
    }
}

/// Where the leaf that dropped an entry is written.
///
/// Several leaves of a roll may drop the same thing. Those that dropped just this amount are
/// preferred, and the nth such grant of the roll is from the nth of them.
fn origin(ledger: &Ledger, number: u64) -> Option<Location> {
    let (reward, trace) = traced_grant(ledger, number)?;
    let is_equal = |it: &Reward| it == reward;
    let is_alike = |it: &Reward| it.subject() == reward.subject();
    let nth_leaf = |fits: &dyn Fn(&Reward) -> bool| {
        let earlier = (0..number).rev().take(ledger.iter().len());
        let earlier = (earlier.filter_map(|it| traced_grant(ledger, it)))
            .filter(|(reward, its)| Arc::ptr_eq(its, trace) && fits(reward));
        let leaves = (trace.steps().iter()).filter(|it| it.drop.as_ref().is_some_and(fits));
        leaves.take(earlier.count() + 1).last()?.location
    };
    nth_leaf(&is_equal).or_else(|| nth_leaf(&is_alike))
}

fn entry_row(entry: &LedgerEntry) -> [Cell; 5] {
    let EntryText {
        what,
        why,
        who,
        mark,
        ..
    } = EntryText::of(entry);
    let color = match &entry.event {
        LedgerEvent::Granted { reward, .. } => theme::kind_color(reward.kind()),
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
