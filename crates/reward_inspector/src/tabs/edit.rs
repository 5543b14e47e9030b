//! The Edit tab: choose a table or any other part of the files, change it in place, see what that
//! does to the odds, and save it.
//!
//! From the top: `toolbar`, the choice of a part, its `rows`, the `details` of the selected row, and
//! the `impact` of the unsaved edits.

mod details;
mod field;
mod impact;
mod rows;
mod toolbar;
mod wanted_chance;

use bevy::prelude::World;
use bevy_egui::egui::Ui;
use reward_core::{
    Id,
    diagnostic::{Diagnostic, Diagnostics},
    edit::{Draft, Edit, EditError, Form, Part},
};

use self::{details::Details, impact::Impact};
use crate::{
    editor::{Editor, Session},
    jump::{self, EDIT_TAB, Trail, Wanted, Written},
    memo::{Memo, TablesVersion},
    tab::InspectorTab,
    view::View,
    what_if::WhatIf,
    widgets::{
        self,
        sheet::{Cell, Column, Sheet},
        theme,
    },
};

#[derive(Default)]
pub(super) struct EditTab {
    search: String,
    /// Whether the list of parts is folded away.
    has_chosen: bool,
    /// Keyed by the draft's version.
    matching: Memo<(u64, String), Vec<Part>>,
    trail: Trail<Part>,
    page: Memo<PageKey, Page>,
    selection: Selection,
    /// Why the last edit could not be made.
    refusal: Option<EditError>,
    what_if: WhatIf,
    details: Details,
    impact: Impact,
}

#[derive(PartialEq)]
struct PageKey {
    version: u64,
    part: Part,
    tables: TablesVersion,
    mistakes: Vec<Diagnostic>,
}

/// All that is shown of one part.
struct Page {
    form: Form,
    /// The errors or warnings that lie in a row, each with that row's index.
    mistakes: Vec<(usize, Diagnostic)>,
    /// The table whose odds go with the part.
    table: Option<Id>,
}

#[derive(Default)]
struct Selection {
    part: Option<Part>,
    row: Option<usize>,
    /// Whether the list is still to be scrolled to the row.
    is_new: bool,
}

impl Selection {
    fn reveal(&mut self, row: Option<usize>) {
        self.row = row;
        self.is_new = true;
    }
}

/// An edit that a widget asks for.
struct Change {
    edit: Result<Edit, EditError>,
    /// Whether it goes on with the drag that made the last.
    continues: bool,
    /// The row to select afterwards, if that is another.
    row_after: Option<usize>,
}

impl From<Result<Edit, EditError>> for Change {
    fn from(edit: Result<Edit, EditError>) -> Self {
        Self {
            edit,
            continues: false,
            row_after: None,
        }
    }
}

impl InspectorTab for EditTab {
    fn title(&self) -> &str {
        EDIT_TAB
    }

    fn ui(&mut self, ui: &mut Ui, view: &View) {
        let Some(session) = Editor::session(view.world()) else {
            Editor::change(view, |_| {});
            return widgets::spinner(ui);
        };
        let wanted = self.take_wanted(view, &session.draft);
        let clicked = toolbar::ui(ui, session);
        let added = self.draw_choice(ui, &session.draft);
        let edited = (self.trail.here())
            .and_then(|part| self.draw_part(ui, view, session, part, wanted.as_ref()));
        if let Some(change) = added.or(edited) {
            self.make(view, change);
        }
        // A click on Save also ends the typing in a field, whose edit must come first.
        if let Some(action) = clicked {
            Editor::change(view, action);
        }
    }
}

impl EditTab {
    /// Goes to the part that another tab has asked for.
    fn take_wanted(&mut self, view: &View, draft: &Draft) -> Option<Written> {
        let Wanted(written) = view.world().get_resource()?;
        view.queue(|world: &mut World| _ = world.remove_resource::<Wanted>());
        let part = match written {
            Written::Table(table) => draft.part_of_table(*table),
            Written::Node(location) => draft.part_of_table(location.table),
            Written::Mistake(place) => draft.part_at(place),
            Written::Section(name) => draft.parts().into_iter().find(|it| it.section == *name),
        };
        self.trail.go_to(part?);
        self.has_chosen = true;
        Some(written.clone())
    }

    fn make(&mut self, view: &View, change: Change) {
        self.refusal = change.edit.as_ref().err().cloned();
        let Ok(edit) = change.edit else { return };
        if change.row_after.is_some() {
            self.selection.reveal(change.row_after);
        }
        Editor::change(view, move |session| match change.continues {
            true => session.draft.amend(edit),
            false => session.draft.apply(edit),
        });
    }

    /// Draws the search for a part, which also names a new table.
    fn draw_choice(&mut self, ui: &mut Ui, draft: &Draft) -> Option<Change> {
        ui.horizontal_wrapped(|ui| {
            let hint = "Find a table, item, shop or section";
            self.has_chosen &= !widgets::text_field(ui, &mut self.search, hint, 230.0).has_focus();
            self.trail.back_button(ui);
        });
        if self.has_chosen {
            return None;
        }
        let search = &self.search;
        let parts = self.matching.get((draft.version(), search.clone()), || {
            let mut parts = draft.parts();
            parts.retain(|part| {
                search.is_empty() || widgets::matches_search(search, &part.to_string())
            });
            parts
        });
        let rows = if self.trail.here().is_some() { 5 } else { 20 };
        let sheet = Sheet::new("parts", [Column::text("", 1.0)]).max_rows(rows);
        if let Some(part) = sheet.show_picker(ui, parts, self.trail.here(), Cell::new) {
            self.trail.go_to(part);
            self.has_chosen = true;
        }
        let name = search.trim();
        let is_taken = |part: &Part| part.id.is_some_and(|id| id == name) && part.section == "loot";
        let is_free = !name.is_empty() && !parts.iter().any(is_taken);
        if !(is_free && ui.button(format!("Add the table {name}")).clicked()) {
            return None;
        }
        let edit = draft.add_table(name, self.trail.here());
        if edit.is_ok() {
            self.trail.go_to(Part::table(name));
            self.has_chosen = true;
        }
        Some(edit.into())
    }

    fn draw_part(
        &mut self,
        ui: &mut Ui,
        view: &View,
        session: &Session,
        part: Part,
        wanted: Option<&Written>,
    ) -> Option<Change> {
        let mistakes = session.errors.as_ref().unwrap_or(view.tables().warnings());
        let key = PageKey {
            version: session.draft.version(),
            part,
            tables: TablesVersion::of(view.tables()),
            mistakes: mistakes.iter().cloned().collect(),
        };
        let page = (self.page).get(key, || Page::new(view, session, part, mistakes.iter()));
        if self.selection.part.replace(part) != Some(part) {
            self.selection.reveal(None);
            self.refusal = None;
        }
        match wanted {
            Some(Written::Node(location)) => {
                self.selection.reveal(page.form.row_of_node(*location));
            }
            Some(Written::Mistake(place)) => self.selection.reveal(page.form.row_at(place)),
            _ => {}
        }
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(theme::ACCENT, part.to_string());
            if page.table.is_some() {
                self.what_if.ui(ui, view, page.table);
            }
        });
        let selected = self.selection.row.filter(|at| *at < page.form.rows().len());
        let in_rows = rows::ui(ui, part, page, &mut self.selection);
        if let Some(refusal) = &self.refusal {
            ui.colored_label(theme::BAD, refusal.to_string());
        }
        draw_mistakes(ui, view, session, page);
        // A field that loses its focus by a click on another row is still drawn, and so commits.
        let in_details = selected.and_then(|row| self.details.ui(ui, view, &page.form, part, row));
        let solved = self.impact.ui(ui, view, session, page.table);
        in_rows.or(in_details).or(solved)
    }
}

impl Page {
    fn new<'a>(
        view: &View,
        session: &Session,
        part: Part,
        mistakes: impl Iterator<Item = &'a Diagnostic>,
    ) -> Self {
        let form = session.draft.form(part);
        let in_row = |it: &Diagnostic| Some((form.row_at(it.place.as_ref()?)?, it.clone()));
        let loot = view.tables().loot();
        let table = match part.id.filter(|_| part.section == "loot") {
            Some(table) => Some(table).filter(|it| loot.contains(*it)),
            None => {
                let start = format!("{part}.");
                loot.names().find(|it| it.as_str().starts_with(&start))
            }
        };
        Self {
            mistakes: mistakes.filter_map(in_row).collect(),
            table,
            form,
        }
    }
}

/// Draws the mistakes in this part's rows, and then a way to each error elsewhere.
fn draw_mistakes(ui: &mut Ui, view: &View, session: &Session, page: &Page) {
    for (_, mistake) in &page.mistakes {
        widgets::card(ui, |ui| widgets::diagnostic::draw(ui, mistake));
    }
    let errors = session.errors.iter().flat_map(Diagnostics::iter);
    let is_elsewhere = |it: &&Diagnostic| {
        widgets::diagnostic::is_error(it) && page.mistakes.iter().all(|(_, here)| here != *it)
    };
    for error in errors.filter(is_elsewhere) {
        widgets::card(ui, |ui| {
            widgets::diagnostic::draw(ui, error);
            if let Some(place) = error
                .place
                .as_ref()
                .filter(|_| ui.button("Go there").clicked())
            {
                jump::edit(view, Written::Mistake(place.clone()));
            }
        });
    }
}
