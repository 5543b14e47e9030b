//! The card of the selected row: all its fields, its place in its list, what can be added to it, and
//! its text.

use bevy_egui::egui::{Button, Id as UiId, ScrollArea, TextEdit, Ui, UiBuilder};
use reward_core::{
    Id,
    diagnostic::Escaped,
    edit::{Field, FieldKind, Form, IdKind, Part, Row},
};

use super::{
    Change,
    field::{self, Typing},
};
use crate::{
    jump::{self, Written},
    memo::{Memo, TablesVersion},
    view::View,
    widgets,
};

const MOST_SUGGESTIONS: usize = 8;

#[derive(Default)]
pub(super) struct Details {
    new_id: String,
    /// Every id of the set, with its kind.
    ids: Memo<TablesVersion, Vec<(IdKind, Id)>>,
    suggestions: Memo<(TablesVersion, Option<IdKind>, String), Vec<(IdKind, Id)>>,
    rewrite: Option<Rewrite>,
}

/// A row's RON while it is typed anew.
struct Rewrite {
    original: String,
    typed: String,
}

impl Details {
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        view: &View,
        form: &Form,
        part: Part,
        at: usize,
    ) -> Option<Change> {
        let row = &form.rows()[at];
        let own_id = UiBuilder::new().id(UiId::new(("edit details", part, at)));
        let shown = ui.scope_builder(own_id, |ui| {
            widgets::card(ui, |ui| {
                let set = self.draw_fields(ui, view, form, row);
                let moved = ui.horizontal_wrapped(|ui| {
                    draw_links(ui, view, row);
                    self.draw_buttons(ui, form, at)
                });
                let added = row
                    .is_list()
                    .then(|| self.draw_new_drop(ui, view, form, at));
                let rewritten = self.draw_rewrite(ui, form, row);
                set.or(moved.inner).or(added.flatten()).or(rewritten)
            })
        });
        shown.inner
    }

    fn draw_fields(&mut self, ui: &mut Ui, view: &View, form: &Form, row: &Row) -> Option<Change> {
        let mut change = None;
        let mut id_in_focus = None;
        ui.horizontal_wrapped(|ui| {
            for it in &row.fields {
                let width = match it.kind {
                    FieldKind::Condition | FieldKind::Text => 170.0,
                    FieldKind::Id(_) => 120.0,
                    _ if it.text.len() > 6 => 120.0,
                    _ => 44.0,
                };
                // A field stays on the line of its name.
                if ui.available_size_before_wrap().x < width + 7.0 * it.name.len() as f32 + 20.0 {
                    ui.end_row();
                }
                ui.weak(Escaped(&it.name).to_string());
                if let FieldKind::Id(kind) = it.kind {
                    let typing = Typing::show(ui, &it.text, &it.name, width);
                    if typing.was_begun {
                        id_in_focus = Some((it, kind, typing));
                    }
                } else {
                    change = field::ui(ui, form, it, &it.name, width).or(change.take());
                }
            }
        });
        let completed = id_in_focus
            .and_then(|(it, kind, typing)| self.complete(ui, view, form, it, kind, typing));
        completed.or(change)
    }

    /// Offers the ids that fit what is typed into a field.
    fn complete(
        &mut self,
        ui: &mut Ui,
        view: &View,
        form: &Form,
        field: &Field,
        kind: IdKind,
        typing: Typing,
    ) -> Option<Change> {
        let chosen = self.draw_suggestions(ui, view, Some(kind), &typing.text);
        let id = (chosen.map(|(_, id)| id.as_str().to_owned())).or_else(|| typing.finished())?;
        (id != field.text).then(|| form.set(field, &id).into())
    }

    /// Draws a button for each of the first ids that hold `typed`, and returns the one clicked.
    fn draw_suggestions(
        &mut self,
        ui: &mut Ui,
        view: &View,
        only_kind: Option<IdKind>,
        typed: &str,
    ) -> Option<(IdKind, Id)> {
        let tables = view.tables();
        let ids = self.ids.get(TablesVersion::of(tables), || {
            let of_kind =
                |&kind: &IdKind| kind.ids_in(tables).into_iter().map(move |id| (kind, id));
            IdKind::ALL.iter().flat_map(of_kind).collect()
        });
        let key = (TablesVersion::of(tables), only_kind, typed.to_owned());
        let suggestions = self.suggestions.get(key, || {
            let fits = |(kind, id): &(IdKind, Id)| {
                only_kind.is_none_or(|it| it == *kind)
                    && widgets::matches_search(typed, id.as_str())
            };
            let mut found: Vec<_> = ids.iter().copied().filter(fits).collect();
            found.sort_by_key(|(_, id)| (!id.as_str().starts_with(typed), id.as_str().len()));
            found.truncate(MOST_SUGGESTIONS);
            found
        });
        let shown = ui.horizontal_wrapped(|ui| {
            let is_clicked =
                |(kind, id): &(IdKind, Id)| ui.button(format!("{kind} {id}")).clicked();
            (suggestions.iter().copied().filter(is_clicked)).fold(None, |_, it| Some(it))
        });
        shown.inner
    }

    fn draw_buttons(&mut self, ui: &mut Ui, form: &Form, at: usize) -> Option<Change> {
        let row = &form.rows()[at];
        let mut change = None;
        if row.is_in_list() {
            let [previous, next] = [form.previous_in_list(at), form.next_in_list(at)];
            let mut button =
                |name, is_possible| ui.add_enabled(is_possible, Button::new(name)).clicked();
            let moved = |edit, row_after| Change {
                row_after,
                ..Ok(edit).into()
            };
            if button("Move up", previous.is_some()) {
                change =
                    (previous.and_then(|it| form.swap_with_next(it))).map(|it| moved(it, previous));
            }
            if button("Move down", next.is_some()) {
                let row_after = next.map(|next| at + rows_of(form, next));
                change = form.swap_with_next(at).map(|it| moved(it, row_after));
            }
            if button("Remove", true) {
                change = form
                    .remove(row)
                    .map(|it| moved(it, previous.or(at.checked_sub(1))));
            }
        }
        if form.can_rewrite(row)
            && ui
                .selectable_label(self.rewrite.is_some(), "As text")
                .clicked()
        {
            self.rewrite = self.rewrite.is_none().then(|| Rewrite {
                original: form.text(row).to_owned(),
                typed: form.text(row).to_owned(),
            });
        }
        change
    }

    fn draw_new_drop(
        &mut self,
        ui: &mut Ui,
        view: &View,
        form: &Form,
        at: usize,
    ) -> Option<Change> {
        let add_item = ui.horizontal(|ui| {
            widgets::text_field(ui, &mut self.new_id, "Add a drop or a table", 200.0);
            // Without a catalogue, an item needs no other mention.
            let is_free_form = view.tables().catalog().items.is_empty();
            is_free_form && !self.new_id.is_empty() && ui.button("Add as a new item").clicked()
        });
        let typed = Some(self.new_id.trim().to_owned()).filter(|it| !it.is_empty())?;
        let chosen = self.draw_suggestions(ui, view, None, &typed);
        let (kind, id) =
            chosen.or_else(|| add_item.inner.then(|| (IdKind::Item, Id::new(&typed))))?;
        self.new_id.clear();
        Some(Change {
            row_after: Some(at + rows_of(form, at)),
            ..form.add(&form.rows()[at], kind, id.as_str()).into()
        })
    }

    fn draw_rewrite(&mut self, ui: &mut Ui, form: &Form, row: &Row) -> Option<Change> {
        self.rewrite.take_if(|it| it.original != form.text(row));
        let typed = &mut self.rewrite.as_mut()?.typed;
        ScrollArea::vertical().max_height(160.0).show(ui, |ui| {
            let editor = TextEdit::multiline(typed).code_editor().desired_rows(2);
            widgets::with_accessible_name(ui.add(editor.desired_width(f32::INFINITY)), "RON");
        });
        (ui.button("Apply").clicked()).then(|| form.rewrite(row, typed).into())
    }
}

/// A button for each table that the row names.
fn draw_links(ui: &mut Ui, view: &View, row: &Row) {
    let links = (row.fields.iter()).filter(|it| it.kind == FieldKind::Id(IdKind::Table));
    for table in links.map(|it| Id::new(&it.text)) {
        if ui.button(format!("Open {table}")).clicked() {
            jump::edit(view, Written::Table(table));
        }
    }
}

/// How many rows `rows[at]` and those under it are.
fn rows_of(form: &Form, at: usize) -> usize {
    let rows = &form.rows()[at..];
    1 + (rows[1..].iter().take_while(|it| it.depth > rows[0].depth)).count()
}
