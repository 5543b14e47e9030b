//! The Doors tab: why doors show the rewards that they do.
//!
//! The rules steer one store's share of rooms toward the region's target. The tab shows that
//! formula, the share so far, what is left in each store's bag, and the doors that are showing.

use bevy_egui::egui::{ComboBox, RichText, Ui};
use egui_plot::{Corner, Legend, Line, LineStyle, Points, uniform_grid_spacer};
use reward_core::{
    Id, Refusal, Tables,
    rules::door::{DoorOdds, DoorRules, Passage, Route, Steering},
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

#[derive(Default)]
pub(super) struct DoorsTab {
    /// The kind of room that the odds are for, once one is chosen.
    chosen_room: Option<Id>,
    odds: Memo<(Revision, Id), Result<DoorOdds, Refusal>>,
}

impl InspectorTab for DoorsTab {
    fn title(&self) -> &str {
        "Doors"
    }

    fn applies_to(&self, tables: &Tables) -> bool {
        tables.doors().is_some()
    }

    fn ui(&mut self, ui: &mut Ui, view: &View) {
        let Some(rules) = view.tables().doors() else {
            return widgets::notice(ui, "The tables have no `doors` section.");
        };
        let peek = view.peek();
        let route = view.peek().run.route();
        let Some((region, mut room)) = current_region(rules, route).zip(self.room_for_odds(rules))
        else {
            return;
        };
        let compute = || peek.door_odds(region, &[room], &view.context());
        let odds = match self.odds.get((view.revision(), room), compute) {
            Ok(odds) => odds,
            Err(refusal) => return widgets::notice(ui, refusal.to_string()),
        };
        draw_formula(ui, rules, region, odds.steering);
        draw_share_plot(ui, rules.steered, route);

        ui.add_space(6.0);
        ui.horizontal(|ui| {
            let label =
                ui.colored_label(theme::ACCENT, "The bags, and the odds of one more door to");
            let picker = ComboBox::from_id_salt("room").selected_text(room.to_string());
            let picker = picker.show_ui(ui, |ui| {
                for id in rules.rooms.ids() {
                    if ui.selectable_value(&mut room, id, id.to_string()).changed() {
                        self.chosen_room = Some(id);
                    }
                }
            });
            picker.response.labelled_by(label.id);
        });
        draw_bags(ui, rules, route, odds);
        draw_current_doors(ui, route);
    }
}

impl DoorsTab {
    /// The chosen kind of room; or else the first whose door draws from the store that the roll
    /// picks; or else the first of all.
    fn room_for_odds(&self, rules: &DoorRules) -> Option<Id> {
        let chosen = self.chosen_room.filter(|id| rules.rooms.get(*id).is_some());
        let rolled = rules.rooms.iter().find(|(_, room)| room.is_rolled());
        chosen
            .or(rolled.map(|(id, _)| id))
            .or(rules.rooms.ids().next())
    }
}

/// The region of the doors that are showing, or else of the present room, or else the first.
fn current_region(rules: &DoorRules, route: &Route) -> Option<Id> {
    let door = route
        .doors()
        .first()
        .or(route.room().map(reward_core::rules::door::Room::door));
    let current = door
        .map(|door| door.region)
        .filter(|id| rules.regions.get(*id).is_some());
    current.or(rules.regions.ids().next())
}

fn draw_formula(ui: &mut Ui, rules: &DoorRules, region: Id, steering: Steering) {
    let store = rules.steered;
    let tally = steering.tally;
    widgets::figure_cards(
        ui,
        &[
            (
                &format!("{store} / rooms"),
                format!("{} / {}", tally.steered, tally.rooms),
            ),
            ("target", format!("{:.3}", steering.target)),
            ("raw chance", format!("{:.3}", steering.raw())),
            ("clamped", widgets::percent(steering.chance())),
        ],
    );
    widgets::card(ui, |ui| {
        ui.weak(format!(
            "chance of {store} = target + pull x (target - {store} / rooms)"
        ));
        ui.label(
            RichText::new(steering.to_string())
                .monospace()
                .color(theme::BRIGHT),
        );
        ui.weak(match steering.lowered {
            0.0 => format!("The target is that of {region}."),
            lowered => format!("The target is that of {region}, lowered by {lowered:.3}."),
        });
    });
}

/// Plots the steered store's share of rooms, and the target, after each room of the run.
fn draw_share_plot(ui: &mut Ui, store: Id, route: &Route) {
    widgets::heading(ui, format!("The {store} share, room by room"));
    let series = |y_of: fn(&Passage) -> Option<f64>| -> Vec<[f64; 2]> {
        let point = |it: &Passage| Some([it.tally.rooms as f64, y_of(it)?]);
        route.path().filter_map(point).collect()
    };
    let shares = series(|it| it.tally.share());
    let targets = series(|it| Some(it.target));
    let Some(&[first, _]) = shares.first() else {
        return widgets::notice(ui, "No room is counted yet.");
    };
    let step = widgets::axis_step(shares.len() as f64 / 10.0);
    // The axes span at least ten rooms and a share of 0.6, so the first rooms do not rescale them.
    let plot = widgets::fixed_plot("share")
        .height(130.0)
        .legend(Legend::default().position(Corner::RightBottom))
        .include_x(first + 9.0)
        .include_y(0.6)
        .x_grid_spacer(uniform_grid_spacer(move |_| [step; 3]))
        .y_grid_spacer(uniform_grid_spacer(|_| [0.2; 3]));
    plot.show(ui, |plot| {
        let dashed = LineStyle::dashed_dense();
        plot.line(
            Line::new("target", targets)
                .color(theme::GOLD)
                .style(dashed),
        );
        plot.line(Line::new("share", shares.clone()).color(theme::ACCENT));
        plot.points(
            Points::new("share", shares)
                .color(theme::ACCENT)
                .radius(2.0),
        );
    });
}

fn draw_current_doors(ui: &mut Ui, route: &Route) {
    if route.doors().is_empty() {
        return;
    }
    widgets::heading(ui, "Showing");
    let columns = [
        Column::text("Room", 1.0),
        Column::text("Reward", 2.0),
        Column::text("From", 1.0),
    ];
    Sheet::new("doors", columns).show(ui, route.doors().len(), |at| {
        let door = &route.doors()[at];
        let mut reward = widgets::comma_list(door.reward);
        if !door.patrons.is_empty() {
            reward += &format!(" of {}", widgets::comma_list(&door.patrons));
        }
        if door.times > 1 {
            reward += &format!(" x {}", door.times);
        }
        let from = match (door.store, &door.bounty) {
            (Some(store), _) => store.to_string(),
            (None, Some(_)) => "bounty".into(),
            (None, None) => "fixed".into(),
        };
        [Cell::new(door.room), Cell::new(reward), Cell::weak(from)]
    });
}

fn draw_bags(ui: &mut Ui, rules: &DoorRules, route: &Route, odds: &DoorOdds) {
    let mut rows = Vec::new();
    for (store, info) in rules.stores.iter() {
        let bag = route.bag(rules, store);
        rows.extend(info.bag.iter().map(|(reward, entry)| {
            let left = bag.get(reward);
            [
                Cell::weak(store),
                Cell::new(reward),
                Cell::new(format!("{left} of {}", entry.copies))
                    .bar(left as f64 / entry.copies.max(1) as f64),
                Cell::chance(odds.reward(reward)),
            ]
        }));
    }
    let columns = [
        Column::text("Store", 1.0),
        Column::text("Reward", 2.0),
        Column::number("Left", 76.0),
        Column::number("Chance", 76.0),
    ];
    Sheet::new("bags", columns)
        .max_rows(rows.len())
        .show_all(ui, &rows);
}
