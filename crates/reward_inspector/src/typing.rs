//! Keeps what is typed into the panel from the game, whether that reads Bevy's input or egui's.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};
use bevy_egui::egui::{self, Event, Ui};

use crate::inspector::Inspector;

/// While a field of the panel has the focus, this takes the keys out of egui's input as each pass
/// begins, and lends them to the panel alone.
#[derive(Default)]
struct KeyKeeper {
    /// Whether a field of the panel had the focus as the last pass ended.
    is_typing: bool,
    kept: Option<Vec<Event>>,
}

impl egui::Plugin for KeyKeeper {
    fn debug_name(&self) -> &'static str {
        "reward_inspector::KeyKeeper"
    }

    fn on_begin_pass(&mut self, ui: &mut Ui) {
        self.kept = std::mem::take(&mut self.is_typing).then(|| take_keys(ui));
    }
}

fn take_keys(ui: &Ui) -> Vec<Event> {
    use Event::{Copy, Cut, Ime, Key, Paste, Text};
    let is_typed =
        |it: &mut Event| matches!(it, Key { .. } | Text(_) | Ime(_) | Copy | Cut | Paste(_));
    ui.input_mut(|input| {
        input.keys_down.clear();
        input.events.extract_if(.., is_typed).collect()
    })
}

/// Draws the panel into `ui`, and says too whether one of its fields now has the focus.
pub(crate) fn with_keys<R>(ui: &mut Ui, draw: impl FnOnce(&mut Ui) -> R) -> (R, bool) {
    let keeper = ui.ctx().plugin_or_default::<KeyKeeper>();
    let kept = keeper.lock().kept.take();
    let was_typing = kept.is_some();
    ui.input_mut(|input| input.events.extend(kept.unwrap_or_default()));
    let drawn = draw(ui);
    if was_typing {
        take_keys(ui);
    }
    let focused = (ui.memory(egui::Memory::focused)).and_then(|id| ui.ctx().read_response(id));
    let is_inside = |it: egui::Response| {
        it.layer_id == ui.layer_id() && ui.clip_rect().x_range().contains(it.rect.center().x)
    };
    let is_typing = ui.ctx().text_edit_focused() && focused.is_some_and(is_inside);
    keeper.lock().is_typing = is_typing;
    (drawn, is_typing)
}

/// Clears Bevy's keyboard input while a field has the focus. It runs once egui has read that input.
pub(crate) fn hide_keys(
    mut inspector: ResMut<Inspector>,
    codes: Option<ResMut<ButtonInput<KeyCode>>>,
    keys: Option<ResMut<ButtonInput<Key>>>,
    messages: Option<ResMut<Messages<KeyboardInput>>>,
) {
    if std::mem::take(&mut inspector.bypass_change_detection().is_typing) {
        codes.into_iter().for_each(|mut it| it.reset_all());
        keys.into_iter().for_each(|mut it| it.reset_all());
        messages.into_iter().for_each(|mut it| it.clear());
    }
}
