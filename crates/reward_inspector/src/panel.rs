//! Draws the panel: the tab bar, the selected tab, and a footer with the looter and the seed.

use bevy::{ecs::world::CommandQueue, prelude::*};
use bevy_egui::egui::{self, Align, ComboBox, Layout, RichText, ScrollArea, Ui, UiBuilder};
use reward_core::{Id, Tables, session::Run};
use reward_plugin::{looter::Looter, tables::TableStatus};

use crate::{
    editor::{self, Editor},
    inspector::Inspector,
    jump::EDIT_TAB,
    tabs::status,
    typing,
    view::View,
    widgets::{self, theme},
};

const FOOTER_HEIGHT: f32 = 29.0;
const MIN_SIZE: egui::Vec2 = egui::vec2(400.0, 200.0);

/// Draws the whole panel into `ui`, filling the space that is left there, and then serves the debug
/// actions that were clicked.
///
/// With [`RewardInspectorPlugin::docked`](crate::RewardInspectorPlugin::docked), rolls are traced
/// for as long as this is called in every frame.
pub fn draw_inspector(ui: &mut Ui, world: &mut World) {
    #[cfg(feature = "chinese_font")]
    crate::font::add_chinese_font(ui.ctx());
    world.init_resource::<Inspector>();
    editor::advance(world);
    let mut actions = world.resource_scope(|world, mut inspector: Mut<Inspector>| {
        inspector.was_drawn = true;
        let looters = looters_by_id(world);
        inspector.selection.refresh(world, &looters);
        // A child of a fixed size, so that no tab can make the window around it grow.
        let (_, rect) = ui.allocate_space(ui.available_size_before_wrap().max(MIN_SIZE));
        ui.painter().rect_filled(rect, 7, theme::BACKGROUND);
        let inside = UiBuilder::new().max_rect(rect.shrink2(egui::vec2(10.0, 6.0)));
        let mut ui = ui.new_child(inside.layout(Layout::top_down(Align::Min)));
        ui.shrink_clip_rect(rect);
        theme::apply(ui.style_mut());
        let draw = |ui: &mut Ui| draw_contents(ui, world, &mut inspector, &looters);
        let (actions, is_typing) = typing::with_keys(&mut ui, draw);
        inspector.is_typing |= is_typing;
        actions
    });
    actions.apply(world);
}

fn looters_by_id(world: &mut World) -> Vec<(Id, Entity)> {
    let mut query = world.query::<(&Looter, Entity)>();
    let mut looters: Vec<_> = (query.iter(world))
        .map(|(looter, entity)| (looter.id(), entity))
        .collect();
    looters.sort_unstable();
    looters
}

/// Returns the commands that the selected tab queued.
fn draw_contents(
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
    draw_tab_bar(ui, inspector, tables);

    let height = (ui.available_height() - FOOTER_HEIGHT).max(0.0);
    let page = ScrollArea::vertical()
        .id_salt(inspector.selected_tab)
        .auto_shrink(false)
        .max_height(height);
    let page = page.show(ui, |ui| {
        let Some(tables) = tables else {
            status::draw_without_tables(ui, status);
            return CommandQueue::default();
        };
        let view = View::new(world, tables, &inspector.selection);
        ui.push_id(inspector.selected_tab, |ui| {
            inspector.tabs[inspector.selected_tab].ui(ui, &view);
        });
        view.into_actions()
    });
    draw_footer(ui, world, inspector, looters);
    page.inner
}

fn draw_tab_bar(ui: &mut Ui, inspector: &mut Inspector, tables: Option<&Tables>) {
    let Inspector {
        tabs, selected_tab, ..
    } = inspector;
    let is_listed = |at: &usize| tables.is_none_or(|tables| tabs[*at].applies_to(tables));
    if !is_listed(selected_tab) {
        *selected_tab = 0;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(0.0, 2.0);
        for at in (0..tabs.len()).filter(is_listed) {
            if widgets::tab_button(ui, tabs[at].title(), at == *selected_tab).clicked() {
                *selected_tab = at;
            }
        }
    });
    widgets::separator(ui);
}

fn draw_footer(ui: &mut Ui, world: &World, inspector: &mut Inspector, looters: &[(Id, Entity)]) {
    widgets::separator(ui);
    ui.horizontal(|ui| {
        let selection = &mut inspector.selection;
        match looters.iter().find(|it| Some(it.1) == selection.looter) {
            None => _ = ui.weak("no looter"),
            Some((id, _)) if looters.len() == 1 => _ = ui.weak(format!("for {id}")),
            Some((id, _)) => {
                let label = ui.weak("for");
                let picker = ComboBox::from_id_salt("looter").selected_text(id.to_string());
                let picker = picker.show_ui(ui, |ui| {
                    for (id, entity) in looters {
                        ui.selectable_value(&mut selection.looter, Some(*entity), id.to_string());
                    }
                });
                picker.response.labelled_by(label.id);
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.weak(format!("seed {}", world.resource::<Run>().seed()));
            if world.resource::<TableStatus>().errors().is_some() {
                let warning = RichText::new("The files have errors").color(theme::BAD);
                if ui.small_button(warning).clicked() {
                    inspector.select_tab(status::TITLE);
                }
            }
            let unsaved = RichText::new("Unsaved edits").color(theme::GOLD);
            if Editor::is_unsaved(world) && ui.small_button(unsaved).clicked() {
                inspector.select_tab(EDIT_TAB);
            }
        });
    });
}
