//! The Players page: every looter and player side by side, with what it has of its own and what waits
//! for it.

use std::collections::BTreeMap;

use bevy_egui::egui::Ui;
use reward_core::{Id, session::Peek};
use reward_plugin::looter::Looter;

use crate::{
    view::View,
    widgets::{
        self,
        sheet::{Cell, Column, Sheet},
        theme,
    },
};

#[derive(Clone, Copy, PartialEq)]
enum Presence {
    Spawned,
    /// Loaded, and without an entity.
    Loaded,
    Unloaded,
}

/// A row for each looter that is spawned, and each player that the run knows.
pub(super) struct PlayerRows {
    rows: Vec<[Cell; 5]>,
}

impl PlayerRows {
    pub(super) fn of(view: &View) -> Self {
        let shared = view.shared_peek();
        let mut all = BTreeMap::new();
        all.extend(shared.run.players_away().map(|id| (id, Presence::Unloaded)));
        all.extend(shared.run.players().map(|id| (id, Presence::Loaded)));
        let world = view.world();
        if let Some(mut looters) = world.try_query::<&Looter>() {
            for looter in looters.iter(world) {
                let presence = all.entry(looter.id()).or_insert(Presence::Loaded);
                if *presence == Presence::Loaded {
                    *presence = Presence::Spawned;
                }
            }
        }
        let rows = all
            .into_iter()
            .map(|(id, presence)| row(shared, id, presence));
        Self {
            rows: rows.collect(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn ui(&self, ui: &mut Ui) {
        let columns = [
            Column::text("Looter", 0.9),
            Column::text("State", 1.0),
            Column::text("Achievements", 1.4),
            Column::number("Tokens", 76.0),
            Column::text("Waiting", 2.0),
        ];
        Sheet::new("players", columns)
            .max_height(ui.available_height())
            .show_all(ui, &self.rows);
    }
}

fn row(shared: Peek, id: Id, presence: Presence) -> [Cell; 5] {
    let own = shared.of(id);
    let state = match presence {
        Presence::Spawned if shared.run.has_player(id) => Cell::new("player").color(theme::GOOD),
        Presence::Spawned => Cell::weak("shared"),
        Presence::Loaded => Cell::new("no entity").color(theme::GOLD),
        Presence::Unloaded => Cell::weak("unloaded"),
    };
    let waiting = Cell::new(waiting_for(shared, id));
    if presence == Presence::Unloaded {
        return [Cell::new(id), state, Cell::new(""), Cell::new(""), waiting];
    }
    let tokens = match own.pool.remaining() {
        _ if own.tables.tokens().is_none() => Cell::new(""),
        left if std::ptr::eq(own.pool, shared.pool) => Cell::weak(format!("{left} shared")),
        left => Cell::new(left),
    };
    let achievements = Cell::new(widgets::comma_list(own.profile.achievements()));
    [Cell::new(id), state, achievements, tokens, waiting]
}

/// A looter's trade, offers and unclaimed shares, in words.
fn waiting_for(peek: Peek, id: Id) -> String {
    let trade = peek.run.trade(id).map(|trade| {
        let verb = if trade.has_confirmed {
            "agrees to give"
        } else {
            "would give"
        };
        format!(
            "{verb} {} {} for {}",
            trade.partner,
            widgets::comma_list(&trade.gives),
            widgets::comma_list(&trade.gets)
        )
    });
    let offers = usize::from(peek.run.offer(id).is_some()) + peek.run.offers_waiting(id);
    let offers = (offers > 0).then(|| format!("offers: {offers}"));
    let mut shares = peek.run.shares_due(id).peekable();
    let shares = (shares.peek().is_some()).then(|| format!("due: {}", widgets::comma_list(shares)));
    let parts: Vec<_> = [trade, offers, shares].into_iter().flatten().collect();
    parts.join("; ")
}
