//! Every token of the pool, and the odds of the next offer.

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
};
use reward_plugin::{
    offer::{CurrentOffer, OpenOffer, PickChoice},
    request::DebugRequest,
};

use crate::{
    memo::Memo,
    tab::InspectorTab,
    view::{Revision, View},
    widgets::{
        self,
        sheet::{Cell, Column, Sheet},
        theme,
    },
};

/// From one token's corner to the next.
const PITCH: f32 = 14.0;
/// A larger cell is drawn to scale.
const MOST_DRAWN: u32 = 120;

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
        widgets::figures(
            ui,
            &[
                ("tokens", sum(|cell| cell.count)),
                ("left", sum(TokenCell::left)),
                ("on offer", sum(|cell| cell.on_offer)),
                ("taken", sum(|cell| cell.taken)),
            ],
        );
        grid(ui, rules, peek.pool, odds);
        actions(ui, view);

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

fn tier_color(rarity: usize) -> Color32 {
    [
        theme::WEAK,
        theme::ACCENT,
        theme::RARE,
        theme::GOOD,
        theme::BAD,
    ][rarity % 5]
}

fn grid(ui: &mut Ui, rules: &TokenRules, pool: &TokenPool, odds: &OfferOdds) {
    let cell = |kind, tier| {
        (pool.cells().iter()).find(|it| it.token.kind == kind && it.token.tier == tier)
    };
    let widest = |tier| {
        let cells = pool.cells().iter().filter(|it| it.token.tier == tier);
        cells
            .map(|it| it.count.clamp(1, MOST_DRAWN))
            .max()
            .unwrap_or(1) as f32
    };
    let room = ui.available_width() - 70.0 - 10.0 * rules.tiers.len() as f32;
    let wanted: f32 = rules.tiers.iter().map(|tier| widest(*tier) * PITCH).sum();
    let lines = (wanted / room.max(PITCH)).ceil().max(1.0);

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
                    Some(cell) => tokens(
                        ui,
                        cell,
                        (widest(*tier) / lines).ceil() as u32,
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

fn tokens(ui: &mut Ui, cell: &TokenCell, across: u32, color: Color32, odds: &OfferOdds) {
    let drawn = cell.count.min(MOST_DRAWN);
    let size = vec2(across as f32, drawn.div_ceil(across) as f32) * PITCH;
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    for at in 0..drawn {
        let corner = rect.min + vec2((at % across) as f32, (at / across) as f32) * PITCH;
        let square = Rect::from_min_size(corner, Vec2::splat(PITCH)).shrink(1.5);
        let token = u64::from(at) * u64::from(cell.count) / u64::from(drawn);
        match token.checked_sub(cell.left().into()) {
            None => ui.painter().rect_filled(square, 3, color),
            Some(past) if past < cell.on_offer.into() => {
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
    let words = || {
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
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, words()));
    response.on_hover_ui(|ui| {
        let chance = odds
            .cells
            .iter()
            .find(|it| it.of == cell.token)
            .map_or(0.0, |it| it.chance);
        ui.label(words());
        ui.label(format!(
            "Gives {}. In the next offer: {}",
            cell.reward,
            widgets::percent(chance)
        ));
    });
}

fn actions(ui: &mut Ui, view: &View) {
    let Some(looter) = view.looter() else {
        return widgets::notice(ui, widgets::NO_LOOTER);
    };
    ui.horizontal(|ui| {
        if ui.button("Open an offer").clicked() {
            view.request(OpenOffer::tokens(looter));
        }
        let any = view.peek().pool.remaining() > 0;
        if ui
            .add_enabled(any, Button::new("Take until empty"))
            .clicked()
        {
            view.queue(move |world: &mut World| take_all(world, looter));
        }
    });
}

/// Picks tokens for as long as that shrinks the pool. An offer from a table is the player's to
/// answer, so it stops there.
fn take_all(world: &mut World, looter: Entity) {
    loop {
        let before = world.resource::<TokenPool>().remaining();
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
        if world.resource::<TokenPool>().remaining() >= before {
            return;
        }
    }
}
