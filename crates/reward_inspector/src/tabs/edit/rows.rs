//! The rows of a part, each with its first numbers to drag and its file and line. Only those in view
//! are drawn.

use bevy_egui::egui::{
    Align, Color32, Id, Layout, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, WidgetType, vec2,
};
use reward_core::{
    diagnostic::Escaped,
    edit::{Field, FieldKind, Part, Row},
};

use super::{Change, Page, Selection, field};
use crate::widgets::{self, theme};

const ROW_HEIGHT: f32 = 22.0;
const FEWEST_IN_VIEW: f32 = 6.0;
/// The room that a row keeps for its title, and about what a number and a letter of its name take.
const TITLE_WIDTH: f32 = 100.0;
const NUMBER_WIDTH: f32 = 52.0;
const LETTER_WIDTH: f32 = 6.0;
const INDENT: f32 = 12.0;

pub(super) fn ui(
    ui: &mut Ui,
    part: Part,
    page: &Page,
    selection: &mut Selection,
) -> Option<Change> {
    let len = page.form.rows().len();
    if len == 0 {
        widgets::notice(ui, "The files have no such part now.");
        return None;
    }
    // A table's odds need the room below.
    let share = if page.table.is_some() { 0.35 } else { 0.6 };
    let height = (ui.available_height() * share).max(FEWEST_IN_VIEW * ROW_HEIGHT);
    let mut area = (ScrollArea::vertical().max_height(height)).min_scrolled_height(height);
    if std::mem::take(&mut selection.is_new) {
        let row = selection.row.unwrap_or(0) as f32;
        area = area.vertical_scroll_offset(((row + 0.5) * ROW_HEIGHT - height / 2.0).max(0.0));
    }
    // With ids of their own, the widgets keep their drag when a notice comes or goes above them.
    let shown = ui.scope_builder(UiBuilder::new().id(Id::new("edit rows")), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        area.show_rows(ui, ROW_HEIGHT, len, |ui, in_view| {
            let changes = in_view.filter_map(|at| draw_row(ui, part, page, at, selection));
            changes.fold(None, |_, change| Some(change))
        })
    });
    shown.inner.inner
}

/// The row in a few words, such as `Item ruby`.
fn title(row: &Row) -> String {
    let id = row.field("id").map_or("", |it| &it.text);
    let words = [&row.key, &row.node, id].into_iter();
    let words: Vec<_> = words.filter(|it| !it.is_empty()).collect();
    Escaped(&words.join(" ")).to_string()
}

/// The first numbers of a row, as many as fit. A weight or a chance stands last, so that those of a
/// list make a column.
fn numbers_from_the_right(row: &Row, width: f32) -> Vec<&Field> {
    let is_shown = |it: &&Field| {
        it.kind == FieldKind::Quantity && !it.text.is_empty() && !it.name.contains("per.")
    };
    let is_odds = |it: &&Field| it.name == "weight" || it.name == "chance";
    let mut numbers: Vec<_> = row.fields.iter().filter(is_shown).collect();
    numbers.sort_by_key(|it| !is_odds(it));
    let mut room = width - TITLE_WIDTH;
    let fitting = numbers.iter().take_while(|it| {
        room -= NUMBER_WIDTH + LETTER_WIDTH * it.name.len() as f32;
        room >= 0.0
    });
    numbers.truncate(fitting.count().max(1));
    // Half a range would read as the whole amount.
    numbers.pop_if(|it| it.name == "min" && row.field("max").is_some());
    let odds = numbers.partition_point(is_odds);
    numbers[odds..].reverse();
    numbers
}

fn draw_row(
    ui: &mut Ui,
    part: Part,
    page: &Page,
    at: usize,
    selection: &mut Selection,
) -> Option<Change> {
    let row = &page.form.rows()[at];
    let title = Some(title(row)).filter(|it| !it.is_empty());
    let title = title.unwrap_or_else(|| {
        if at == 0 {
            part.to_string()
        } else {
            "-".into()
        }
    });
    let place = widgets::file_and_line(row.file, row.line);
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let id = Id::new(("edit row", part, at));
    let response = ui.interact(rect, id.with("click"), Sense::click());
    response.widget_info(|| {
        WidgetInfo::labeled(WidgetType::Button, true, format!("{title} · {place}"))
    });
    let is_selected = selection.row == Some(at);
    if response.clicked() {
        selection.row = (!is_selected).then_some(at);
    }
    let fill = match (is_selected, response.hovered() || response.has_focus()) {
        (true, _) => theme::SELECTED,
        (false, true) => theme::CARD,
        (false, false) => [Color32::TRANSPARENT, theme::CARD.gamma_multiply(0.7)][at % 2],
    };
    ui.painter().rect_filled(rect, 3, fill);

    let inside = UiBuilder::new()
        .id(id)
        .max_rect(rect.shrink2(vec2(6.0, 1.0)));
    let mut ui = ui.new_child(inside.layout(Layout::right_to_left(Align::Center)));
    ui.spacing_mut().interact_size.y = ROW_HEIGHT - 4.0;
    ui.weak(place)
        .on_hover_text(format!("{}:{}", row.file, row.line));
    let mut change = None;
    for it in numbers_from_the_right(row, ui.available_width()) {
        let name = format!("{} of {title}", it.name);
        change = field::ui(&mut ui, &page.form, it, &name, 76.0).or(change);
        ui.weak(Escaped(&it.name).to_string());
    }
    let mistake = page.mistakes.iter().find(|(row, _)| *row == at);
    let color = mistake.map_or(theme::TEXT, |(_, it)| widgets::diagnostic::color_of(it));
    let condition = row.field("when").filter(|it| !it.text.is_empty());
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add_space(INDENT * row.depth.min(8) as f32);
        widgets::line(ui, color, title);
        if let Some(it) = condition.filter(|_| ui.available_width() > 30.0) {
            widgets::line(ui, theme::WEAK, format!("when {}", Escaped(&it.text)));
        }
    });
    change
}
