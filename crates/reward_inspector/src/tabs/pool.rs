//! The Pool tab: the token pool as a grid of squares by kind and tier, and the odds of the next
//! offer.

use bevy::prelude::{Command, Entity, World};
use bevy_egui::egui::{
    Button, Color32, Grid, Rect, RichText, Sense, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType,
    vec2,
};
use reward_core::{
    Refusal,
    rules::{
        offer::Offer,
        token::{OfferOdds, TokenCell, TokenPool, TokenRules},
    },
    session::Peek,
};
use reward_plugin::{
    looter::Looter,
    offer::{CurrentOffer, OpenOffer, PickChoice},
    request::DebugRequest,
};

use crate::{
    jump::{self, Written},
    memo::Memo,
    tab::InspectorTab,
    view::{Revision, View},
    widgets::{
        self,
        sheet::{Cell, Column, Sheet},
        theme,
    },
};

/// The distance in points from one square's corner to the next.
const SQUARE_SPACING: f32 = 14.0;
/// A cell with more tokens is drawn with this many squares, each standing for several tokens.
const MAX_SQUARES: u32 = 120;

#[derive(Default)]
pub(super) struct PoolTab {
    odds: Memo<Revision, Result<OfferOdds, Refusal>>,
}

impl InspectorTab for PoolTab {
    fn title(&self) -> &str {
        "Pool"
    }

    fn ui(&mut self, ui: &mut Ui, view: &View) {
        let peek = view.peek();
        let odds = self
            .odds
            .get(view.revision(), || peek.offer_odds(view.holder()));
        let (Some(rules), Ok(odds)) = (view.tables().tokens(), odds) else {
            return widgets::notice(
                ui,
                "There is no token pool: the tables have no `tokens` section.",
            );
        };
        let sum = |of: fn(&TokenCell) -> u32| {
            let counts = peek.pool.cells().iter().map(|cell| u64::from(of(cell)));
            counts.sum::<u64>().to_string()
        };
        widgets::figure_cards(
            ui,
            &[
                ("tokens", sum(|cell| cell.count)),
                ("left", sum(TokenCell::left)),
                ("on offer", sum(|cell| cell.on_offer)),
                ("taken", sum(|cell| cell.taken)),
            ],
        );
        draw_grid(ui, rules, peek.pool, odds);
        draw_actions(ui, view);

        let how = if odds.exact { "" } else { " (estimated)" };
        widgets::heading(
            ui,
            format!("The next offer of {} holds{how}", rules.offer_size),
        );
        ui.columns_const(|[tiers, kinds]| {
            for (ui, title, rows) in [(tiers, "Tier", &odds.tiers), (kinds, "Kind", &odds.kinds)] {
                let columns = [
                    Column::text(title, 1.0),
                    Column::number("Any", 76.0),
                    Column::number("Mean", 50.0),
                ];
                Sheet::new(title, columns).show(ui, rows.len(), |at| {
                    let row = &rows[at];
                    [
                        Cell::new(row.of),
                        Cell::chance(row.chance),
                        Cell::weak(widgets::decimal(row.mean)),
                    ]
                });
            }
        });
    }
}

/// `rarity` is the tier's position, commonest first.
fn tier_color(rarity: usize) -> Color32 {
    [
        theme::WEAK,
        theme::ACCENT,
        theme::RARE,
        theme::GOOD,
        theme::BAD,
    ][rarity % 5]
}

/// Draws a row for each kind and a column for each tier. If the columns would not fit, each cell's
/// squares wrap over several lines.
fn draw_grid(ui: &mut Ui, rules: &TokenRules, pool: &TokenPool, odds: &OfferOdds) {
    let cell = |kind, tier| {
        (pool.cells().iter()).find(|it| it.token.kind == kind && it.token.tier == tier)
    };
    let most_squares = |tier| {
        let cells = pool.cells().iter().filter(|it| it.token.tier == tier);
        cells
            .map(|it| it.count.clamp(1, MAX_SQUARES))
            .max()
            .unwrap_or(1) as f32
    };
    // Leaves 70 points for the names of the kinds, and 10 for the gap before each column.
    let free_width = ui.available_width() - 70.0 - 10.0 * rules.tiers.len() as f32;
    let unwrapped_width: f32 = rules
        .tiers
        .iter()
        .map(|tier| most_squares(*tier) * SQUARE_SPACING)
        .sum();
    let lines_per_cell = (unwrapped_width / free_width.max(SQUARE_SPACING))
        .ceil()
        .max(1.0);

    ui.add_space(4.0);
    Grid::new("tokens").spacing([10.0, 2.0]).show(ui, |ui| {
        ui.label("");
        for (rarity, tier) in rules.tiers.iter().enumerate() {
            ui.label(RichText::new(tier.to_string()).color(tier_color(rarity)));
        }
        ui.end_row();
        for kind in rules.kinds.ids() {
            ui.label(kind.to_string());
            for (rarity, tier) in rules.tiers.iter().enumerate() {
                match cell(kind, *tier) {
                    Some(cell) => draw_cell(
                        ui,
                        cell,
                        (most_squares(*tier) / lines_per_cell).ceil() as u32,
                        tier_color(rarity),
                        odds,
                    ),
                    None => _ = ui.label(""),
                }
            }
            ui.end_row();
        }
    });
    ui.label(
        RichText::new("Filled tokens are left, gold ones are on offer, and hollow ones are taken.")
            .small()
            .weak(),
    );
}

/// Draws the tokens of one kind and tier: first those left, then those on offer, then those taken.
fn draw_cell(ui: &mut Ui, cell: &TokenCell, per_line: u32, color: Color32, odds: &OfferOdds) {
    let squares = cell.count.min(MAX_SQUARES);
    let size = vec2(per_line as f32, squares.div_ceil(per_line) as f32) * SQUARE_SPACING;
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    for at in 0..squares {
        let corner =
            rect.min + vec2((at % per_line) as f32, (at / per_line) as f32) * SQUARE_SPACING;
        let square = Rect::from_min_size(corner, Vec2::splat(SQUARE_SPACING)).shrink(1.5);
        // The index of the token that this square stands for.
        let token = u64::from(at) * u64::from(cell.count) / u64::from(squares);
        match token.checked_sub(cell.left().into()) {
            None => ui.painter().rect_filled(square, 3, color),
            Some(beyond_left) if beyond_left < cell.on_offer.into() => {
                ui.painter().rect_filled(square, 3, theme::GOLD)
            }
            Some(_) => ui.painter().rect_stroke(
                square,
                3,
                (1.0, color.gamma_multiply(0.4)),
                StrokeKind::Inside,
            ),
        };
    }
    let summary = || {
        let TokenCell {
            token,
            on_offer,
            taken,
            ..
        } = cell;
        format!(
            "{} {}: {} left, {on_offer} on offer, {taken} taken",
            token.tier,
            token.kind,
            cell.left()
        )
    };
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, summary()));
    response.on_hover_ui(|ui| {
        let chance = odds
            .cells
            .iter()
            .find(|it| it.of == cell.token)
            .map_or(0.0, |it| it.chance);
        ui.label(summary());
        ui.label(format!(
            "Gives {}. In the next offer: {}",
            cell.reward,
            widgets::percent(chance)
        ));
    });
}

fn draw_actions(ui: &mut Ui, view: &View) {
    let Some(looter) = view.looter() else {
        return widgets::notice(ui, widgets::NO_LOOTER);
    };
    ui.horizontal(|ui| {
        if ui.button("Open an offer").clicked() {
            view.request(OpenOffer::tokens(looter));
        }
        let has_tokens = view.peek().pool.remaining() > 0;
        if ui
            .add_enabled(has_tokens, Button::new("Take until empty"))
            .clicked()
        {
            view.queue(move |world: &mut World| take_all_tokens(world, looter));
        }
        if ui.button("Edit counts and values").clicked() {
            jump::edit(view, Written::Section("tokens"));
        }
    });
}

/// Opens token offers and picks the rarest choice of each, for as long as that shrinks the pool. It
/// stops at an offer from a loot table, which is left for the player to answer.
fn take_all_tokens(world: &mut World, looter: Entity) {
    loop {
        let before = tokens_left(world, looter);
        if before == 0 {
            return;
        }
        if world.get::<CurrentOffer>(looter).is_none() {
            DebugRequest(OpenOffer::tokens(looter)).apply(world);
        }
        if let Some(entity) = world.get::<CurrentOffer>(looter).map(|it| **it)
            && let Some(offer) = world.get::<Offer>(entity).filter(|it| it.table().is_none())
        {
            DebugRequest(PickChoice::new(entity, offer.rarest())).apply(world);
        }
        if tokens_left(world, looter) >= before {
            return;
        }
    }
}

/// How many tokens are left in the pool that a looter draws from.
fn tokens_left(world: &World, looter: Entity) -> usize {
    let Some((tables, looter)) = world.get_resource().zip(world.get::<Looter>(looter)) else {
        return 0;
    };
    let shared = Peek::new(tables, world.resource(), world.resource(), world.resource());
    shared.of(looter.id()).pool.remaining()
}
