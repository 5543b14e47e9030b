//! The widget for one field: a number that can be dragged or typed over, or a line of text.

use std::cell::Cell;

use bevy_egui::egui::{DragValue, Id, Key, Response, TextEdit, Ui};
use reward_core::edit::{Field, Form};

use super::Change;
use crate::widgets;

/// Draws a field that screen readers know as `name`. Typing changes it when it loses the focus, so
/// that half a number or formula is never tried.
pub(super) fn ui(
    ui: &mut Ui,
    form: &Form,
    field: &Field,
    name: &str,
    width: f32,
) -> Option<Change> {
    match field.number {
        Some(number) => drag(ui, form, field, name, number),
        None => {
            let typed = Typing::show(ui, &field.text, name, width).finished()?;
            (typed != field.text).then(|| form.set(field, &typed).into())
        }
    }
}

fn drag(ui: &mut Ui, form: &Form, field: &Field, name: &str, number: f64) -> Option<Change> {
    let is_chance = field.name.ends_with("chance");
    let is_whole = number.fract() == 0.0 && !is_chance;
    let least_speed = if is_whole { 0.1 } else { 0.000_1 };
    let least = if is_chance || field.name == "weight" {
        0.0
    } else {
        f64::MIN
    };
    let typed = Cell::new(None);
    let mut value = number;
    let widget = DragValue::new(&mut value)
        .speed((number.abs() / 100.0).max(least_speed))
        .range(least..=if is_chance { 1.0 } else { f64::MAX })
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .custom_formatter(|_, _| field.text.clone())
        // What is typed may be a formula, so it goes to the file as text.
        .custom_parser(|text| {
            typed.set(Some(text.to_owned()));
            None
        });
    let response = widgets::with_accessible_name(ui.add(widget), name);
    // `DragValue` hands over its text in the pass after an Escape too.
    let escape = response.id.with("escape");
    let pass = ui.ctx().cumulative_pass_nr();
    if ui.input(|it| it.key_pressed(Key::Escape)) {
        ui.data_mut(|data| data.insert_temp(escape, pass + 1));
    }
    let is_cancelled = ui.data(|data| data.get_temp(escape)) == Some(pass);
    if let Some(typed) = typed.take().filter(|it| *it != field.text && !is_cancelled) {
        return Some(form.set(field, &typed).into());
    }
    let has_moved = response.id.with("has moved");
    if !response.dragged() {
        ui.data_mut(|data| data.remove::<bool>(has_moved));
    }
    let value = if is_whole { value.round() + 0.0 } else { value };
    (value != number).then(|| Change {
        continues: ui
            .data_mut(|data| std::mem::replace(data.get_temp_mut_or(has_moved, false), true)),
        ..form.set(field, &value.to_string()).into()
    })
}

/// A line of text, which holds what is typed for as long as it has the focus.
pub(super) struct Typing {
    pub(super) response: Response,
    pub(super) text: String,
    /// Whether it had the focus before this frame.
    pub(super) was_begun: bool,
}

impl Typing {
    pub(super) fn show(ui: &mut Ui, written: &str, name: &str, width: f32) -> Self {
        let id: Id = ui.next_auto_id().with("typed");
        let pass = ui.ctx().cumulative_pass_nr();
        // What was left in a field as it went out of view may now be for another entry.
        let begun: Option<(u64, String)> = ui.data_mut(|data| data.remove_temp(id));
        let begun = begun.and_then(|(typed_in, text)| (typed_in + 1 == pass).then_some(text));
        let was_begun = begun.is_some();
        let mut text = begun.unwrap_or_else(|| written.to_owned());
        let response = ui.add(TextEdit::singleline(&mut text).desired_width(width));
        if response.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, (pass, text.clone())));
        }
        Self {
            response: widgets::with_accessible_name(response, name),
            text,
            was_begun,
        }
    }

    /// The text, in the frame in which typing ends by anything but Escape.
    pub(super) fn finished(self) -> Option<String> {
        let is_cancelled = self.response.ctx.input(|it| it.key_pressed(Key::Escape));
        (self.was_begun && !self.response.has_focus() && !is_cancelled).then_some(self.text)
    }
}
