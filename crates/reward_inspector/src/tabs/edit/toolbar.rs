//! The top of the Edit tab: saving, undoing, and whatever stands in the way of a save.

use bevy_egui::egui::{Button, Ui};
use reward_core::{
    diagnostic::Escaped,
    edit::{Draft, DraftFile},
};

use crate::{
    editor::{Editor, OnConflict, SaveResult, Saved, Session},
    view::View,
    widgets::{self, theme},
};

pub(super) fn ui(ui: &mut Ui, view: &View, session: &Session) {
    let draft = &session.draft;
    let is_unsaved = draft.is_unsaved();
    let conflicts = session.conflicts();
    ui.horizontal(|ui| {
        let can_save = is_unsaved && session.errors.is_none() && conflicts.is_empty();
        if ui.add_enabled(can_save, Button::new("Save")).clicked() {
            Editor::change(view, |session| session.save(OnConflict::Stop));
        }
        let steps: [(_, _, fn(&mut Draft)); 3] = [
            ("Undo", draft.can_undo(), Draft::undo),
            ("Redo", draft.can_redo(), Draft::redo),
            ("Revert", is_unsaved, Draft::revert),
        ];
        for (name, is_possible, step) in steps {
            if ui.add_enabled(is_possible, Button::new(name)).clicked() {
                Editor::change(view, move |session| step(&mut session.draft));
            }
        }
        draw_state(ui, session);
    });
    if !conflicts.is_empty() {
        widgets::card(ui, |ui| draw_conflict(ui, view, session));
    }
    for Saved { path, result } in &session.last_save {
        let file = draft.files().find(|it| it.path() == *path);
        match (result, file.filter(|it| it.is_unsaved())) {
            (SaveResult::NoFile, Some(file)) => {
                draw_unwritten(
                    ui,
                    file,
                    "it is built in, or is in no folder on this device",
                );
            }
            (SaveResult::Failed(cause), Some(file)) => draw_unwritten(ui, file, cause),
            (
                SaveResult::Written {
                    theirs: Some(copy), ..
                },
                None,
            ) => {
                let copy = copy.file_name().unwrap_or_default().to_string_lossy();
                ui.weak(format!(
                    "The other version is kept beside it, as {}",
                    Escaped(&copy)
                ));
            }
            _ => {}
        }
    }
}

fn draw_state(ui: &mut Ui, session: &Session) {
    let unsaved = session.draft.files().filter(|it| it.is_unsaved());
    let names: Vec<_> = unsaved.map(|it| widgets::file_name(it.path())).collect();
    let (color, text) = if session.errors.is_some() {
        (theme::BAD, "Errors; the last good tables stay".into())
    } else if names.is_empty() {
        (theme::WEAK, "No unsaved edits".into())
    } else {
        (theme::GOLD, format!("Unsaved: {}", names.join(", ")))
    };
    widgets::line(ui, color, text);
    if session.is_busy() {
        widgets::spinner(ui);
    }
}

fn draw_conflict(ui: &mut Ui, view: &View, session: &Session) {
    let conflicts = session.conflicts();
    let names = widgets::comma_list(&conflicts);
    ui.colored_label(
        theme::GOLD,
        format!("{names} changed on the disk while you edited it."),
    );
    ui.horizontal_wrapped(|ui| {
        let mine = ui.add_enabled(session.errors.is_none(), Button::new("Save mine"));
        if mine.clicked() {
            Editor::change(view, |session| session.save(OnConflict::Overwrite));
        }
        ui.weak("The disk's version is kept in a file beside it.");
    });
    ui.horizontal_wrapped(|ui| {
        if ui.button("Take the disk's").clicked() {
            Editor::change(view, |session| {
                (conflicts.into_iter()).for_each(|path| session.draft.take_theirs(path));
            });
        }
        ui.weak("Undo brings yours back.");
    });
}

fn draw_unwritten(ui: &mut Ui, file: &DraftFile, cause: &str) {
    widgets::card(ui, |ui| {
        let path = file.path();
        let text = format!(
            "{path} is not saved: {}. The edits stay in force.",
            Escaped(cause)
        );
        ui.colored_label(theme::BAD, text);
        let name = widgets::file_name(path);
        if ui.button(format!("Copy the text of {name}")).clicked() {
            ui.copy_text(file.text().to_owned());
        }
    });
}
