//! The top of the Edit tab: saving, undoing, and whatever stands in the way of a save.

use bevy_egui::egui::{Button, Ui};
use reward_core::{diagnostic::Escaped, edit::DraftFile};

use crate::{
    editor::{OnConflict, SaveResult, Saved, Session},
    widgets::{self, theme},
};

type Action = fn(&mut Session);

/// Returns what was clicked.
pub(super) fn ui(ui: &mut Ui, session: &Session) -> Option<Action> {
    let draft = &session.draft;
    let is_unsaved = draft.is_unsaved();
    let has_conflict = !session.conflicts().is_empty();
    let can_save = is_unsaved && session.errors.is_none() && !has_conflict;
    let buttons: [(_, _, Action); 4] = [
        ("Save", can_save, |it| it.save(OnConflict::Stop)),
        ("Undo", draft.can_undo(), |it| it.draft.undo()),
        ("Redo", draft.can_redo(), |it| it.draft.redo()),
        ("Revert", is_unsaved, |it| it.draft.revert()),
    ];
    let mut clicked = None;
    ui.horizontal(|ui| {
        for (name, is_possible, action) in buttons {
            if ui.add_enabled(is_possible, Button::new(name)).clicked() {
                clicked = Some(action);
            }
        }
        draw_state(ui, session);
    });
    if has_conflict {
        clicked = widgets::card(ui, |ui| draw_conflict(ui, session)).or(clicked);
    }
    for Saved { path, result } in &session.last_save {
        let file = draft.files().find(|it| it.path() == *path);
        match (result, file.filter(|it| it.is_unsaved())) {
            (SaveResult::NoFile, Some(file)) => {
                draw_unwritten(
                    ui,
                    file,
                    "it is built in, or is in no folder on this device. Files that were saved may need these edits to load",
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
    clicked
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

fn draw_conflict(ui: &mut Ui, session: &Session) -> Option<Action> {
    let mut clicked: Option<Action> = None;
    let names = widgets::comma_list(session.conflicts());
    ui.colored_label(
        theme::GOLD,
        format!("{names} changed on the disk while you edited it."),
    );
    ui.horizontal_wrapped(|ui| {
        let mine = ui.add_enabled(session.errors.is_none(), Button::new("Save mine"));
        if mine.clicked() {
            clicked = Some(|it| it.save(OnConflict::Overwrite));
        }
        ui.weak("The disk's version is kept in a file beside it.");
    });
    ui.horizontal_wrapped(|ui| {
        if ui.button("Take the disk's").clicked() {
            clicked =
                Some(|it| (it.conflicts().into_iter()).for_each(|path| it.draft.take_theirs(path)));
        }
        ui.weak("Undo brings yours back.");
    });
    clicked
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
