//! The tab bar, the selected tab, and the line under them.

use bevy::{ecs::world::CommandQueue, prelude::*};
use bevy_egui::egui::{self, Align, ComboBox, Layout, RichText, ScrollArea, Ui, UiBuilder};
use reward_core::{Id, Tables, session::Run};
use reward_plugin::{looter::Looter, tables::TableStatus};

use crate::{
    inspector::Inspector,
    tabs::status,
    view::View,
    widgets::{self, theme},
};

const FOOTER_HEIGHT: f32 = 29.0;
const LEAST_SIZE: egui::Vec2 = egui::vec2(400.0, 200.0);

/// Draws the whole panel into `ui`, filling the space that is left there, and then serves the debug
/// actions that were clicked.
///
/// With [`RewardInspectorPlugin::docked`](crate::RewardInspectorPlugin::docked), rolls are traced
/// for as long as this is called in every frame.
pub fn draw_inspector(ui: &mut Ui, world: &mut World) {
    world.init_resource::<Inspector>();
    let mut actions = world.resource_scope(|world, mut inspector: Mut<Inspector>| {
        inspector.drawn = true;
        let looters = looters(world);
        inspector.focus.refresh(world, &looters);
        // A child of a fixed size, so that no tab can make the window around it grow.
        let (_, rect) = ui.allocate_space(ui.available_size_before_wrap().max(LEAST_SIZE));
        ui.painter().rect_filled(rect, 7, theme::BACKGROUND);
        let inside = UiBuilder::new().max_rect(rect.shrink2(egui::vec2(10.0, 6.0)));
        let mut ui = ui.new_child(inside.layout(Layout::top_down(Align::Min)));
        ui.shrink_clip_rect(rect);
        theme::apply(ui.style_mut());
        contents(&mut ui, world, &mut inspector, &looters)
    });
    actions.apply(world);
}

fn looters(world: &mut World) -> Vec<(Id, Entity)> {
    let mut query = world.query::<(&Looter, Entity)>();
    let mut looters: Vec<_> = (query.iter(world))
        .map(|(looter, entity)| (looter.id(), entity))
        .collect();
    looters.sort_unstable();
    looters
}

fn contents(
    ui: &mut Ui,
    world: &World,
    inspector: &mut Inspector,
    looters: &[(Id, Entity)],
) -> CommandQueue {
    let Some(status) = world.get_resource::<TableStatus>() else {
        widgets::notice(
            ui,
            "There is nothing to inspect: add `RewardPlugin` to the app.",
        );
        return CommandQueue::default();
    };
    let tables = world.get_resource().filter(|_| status.loads() > 0);
    tab_bar(ui, inspector, tables);

    let height = (ui.available_height() - FOOTER_HEIGHT).max(0.0);
    let page = ScrollArea::vertical()
        .id_salt(inspector.selected)
        .auto_shrink(false)
        .max_height(height);
    let page = page.show(ui, |ui| {
        let Some(tables) = tables else {
            status::without_tables(ui, status);
            return CommandQueue::default();
        };
        let view = View::new(world, tables, &inspector.focus);
        ui.push_id(inspector.selected, |ui| {
            inspector.tabs[inspector.selected].ui(ui, &view);
        });
        view.into_actions()
    });
    footer(ui, world, inspector, looters);
    page.inner
}

fn tab_bar(ui: &mut Ui, inspector: &mut Inspector, tables: Option<&Tables>) {
    let Inspector { tabs, selected, .. } = inspector;
    let is_listed = |at: &usize| tables.is_none_or(|tables| tabs[*at].applies_to(tables));
    if !is_listed(selected) {
        *selected = 0;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(0.0, 2.0);
        for at in (0..tabs.len()).filter(is_listed) {
            if widgets::tab(ui, tabs[at].title(), at == *selected).clicked() {
                *selected = at;
            }
        }
    });
    widgets::rule(ui);
}

fn footer(ui: &mut Ui, world: &World, inspector: &mut Inspector, looters: &[(Id, Entity)]) {
    widgets::rule(ui);
    ui.horizontal(|ui| {
        let focus = &mut inspector.focus;
        match looters.iter().find(|it| Some(it.1) == focus.looter) {
            None => _ = ui.weak("no looter"),
            Some((id, _)) if looters.len() == 1 => _ = ui.weak(format!("for {id}")),
            Some((id, _)) => {
                let label = ui.weak("for");
                let picker = ComboBox::from_id_salt("looter").selected_text(id.to_string());
                let picker = picker.show_ui(ui, |ui| {
                    for (id, entity) in looters {
                        ui.selectable_value(&mut focus.looter, Some(*entity), id.to_string());
                    }
                });
                picker.response.labelled_by(label.id);
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.weak(format!("seed {}", world.resource::<Run>().seed()));
            if world.resource::<TableStatus>().errors().is_some() {
                let alarm = RichText::new("The files have errors").color(theme::BAD);
                if ui.small_button(alarm).clicked() {
                    inspector.select_tab(status::TITLE);
                }
            }
        });
    });
}
