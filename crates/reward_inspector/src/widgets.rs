//! The small widgets and text formatters that the tabs share.

pub(crate) mod diagnostic;
pub(crate) mod sheet;
pub(crate) mod theme;
pub(crate) mod trace;

use bevy_egui::egui::{
    Align2, Color32, FontId, Frame, Label, Response, RichText, Sense, TextEdit, Ui, WidgetInfo,
    WidgetType, vec2,
};
use egui_plot::{GridInput, GridMark, Plot, uniform_grid_spacer};
use reward_core::{Id, Vars, diagnostic::Escaped};

/// The notice that a tab shows if it needs a looter and the game has none.
pub(crate) const NO_LOOTER: &str = "There is no looter. Spawn an entity with `Looter`.";

/// The title of a section of a tab.
pub(crate) fn heading(ui: &mut Ui, text: impl Into<String>) {
    ui.add_space(6.0);
    ui.add(Label::new(RichText::new(text).color(theme::ACCENT)).truncate());
}

/// One line of text, cut short where the room ends.
pub(crate) fn line(ui: &mut Ui, color: Color32, text: String) {
    ui.add(Label::new(RichText::new(text).color(color)).truncate());
}

/// A card of dim text, which says why there is nothing to show.
pub(crate) fn notice(ui: &mut Ui, text: impl Into<String>) {
    card(ui, |ui| ui.weak(text.into()));
}

/// Shown in place of a value that is still being computed.
pub(crate) fn spinner(ui: &mut Ui) {
    ui.spinner();
}

/// A plot whose y axis includes 0. It cannot be dragged or zoomed, so the mouse wheel scrolls the
/// tab.
pub(crate) fn fixed_plot<'a>(id: &'static str) -> Plot<'a> {
    (Plot::new(id).include_y(0.0).y_axis_min_width(34.0))
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_crosshair(false)
        .show_grid([false, true])
        .grid_color(theme::LINE)
}

/// The marks of an axis that spans this much: at most six, so that each has room for its label.
pub(crate) fn axis_marks(span: f64, unit: f64) -> impl Fn(GridInput) -> Vec<GridMark> {
    let step = axis_step(span / 6.0) * unit;
    // `egui_plot` wants three levels of grid line, which all get this step.
    uniform_grid_spacer(move |_| [step; 3])
}

/// A round step for an axis: the first of 1, 2, 5, 10, 20 and so on that is at least `min`.
pub(crate) fn axis_step(min: f64) -> f64 {
    let power = 10f64.powf(min.max(1.0).log10().floor());
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|step| step * power);
    steps.find(|step| *step >= min).unwrap_or(10.0 * power)
}

/// Draws `contents` in a rounded box of full width.
pub(crate) fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::NONE
        .fill(theme::CARD)
        .corner_radius(5)
        .inner_margin(8);
    let shown = frame.show(ui, |ui| {
        ui.take_available_width();
        contents(ui)
    });
    shown.inner
}

/// A hairline across the tab.
pub(crate) fn separator(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 1.0), Sense::hover());
    ui.painter().rect_filled(rect, 0, theme::LINE);
}

/// A button of a tab bar, highlighted if `selected`.
pub(crate) fn tab_button(ui: &mut Ui, title: &str, selected: bool) -> Response {
    let font = FontId::proportional(theme::TEXT_SIZE + 1.0);
    let text = (ui.painter()).layout_no_wrap(title.into(), font, Color32::PLACEHOLDER);
    let (rect, response) = ui.allocate_exact_size(text.size() + vec2(16.0, 8.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, selected, title));
    let color = match (selected, response.hovered() || response.has_focus()) {
        (true, _) => theme::BRIGHT,
        (false, true) => theme::TEXT,
        (false, false) => theme::WEAK,
    };
    if selected {
        ui.painter().rect_filled(rect, 4, theme::SELECTED);
    }
    (ui.painter()).galley(rect.center() - text.size() / 2.0, text, color);
    response
}

/// A one-line text input. `hint` is both its placeholder and its name for screen readers.
pub(crate) fn text_field(
    ui: &mut Ui,
    text: &mut String,
    hint: &'static str,
    width: f32,
) -> Response {
    let response = ui.add(
        TextEdit::singleline(text)
            .hint_text(hint)
            .desired_width(width),
    );
    with_accessible_name(response, hint)
}

/// Names a widget that has no label beside it, for screen readers.
pub(crate) fn with_accessible_name(response: Response, name: &str) -> Response {
    (response.ctx).accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// Whether `text` contains every word of `search`, ignoring case.
pub(crate) fn matches_search(search: &str, text: &str) -> bool {
    let text = text.to_lowercase();
    (search.split_whitespace()).all(|word| text.contains(&word.to_lowercase()))
}

/// A card for each `(caption, figure)`, four to a row at most, with the figure in large type.
pub(crate) fn figure_cards(ui: &mut Ui, figures: &[(&str, String)]) {
    let gap = ui.spacing().item_spacing.x;
    let per_row = figures.len().clamp(1, 4) as f32;
    let size = vec2(
        ((ui.available_width() + gap) / per_row - gap)
            .floor()
            .max(0.0),
        44.0,
    );
    ui.horizontal_wrapped(|ui| {
        for (caption, figure) in figures {
            let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
            let label = || format!("{caption}: {figure}");
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, label()));
            let painter = ui.painter_at(rect);
            let inner = rect.shrink2(vec2(8.0, 4.0));
            painter.rect_filled(rect, 5, theme::CARD);
            let large = FontId::proportional(17.0);
            let small = FontId::proportional(11.5);
            painter.text(
                inner.left_top(),
                Align2::LEFT_TOP,
                figure,
                large,
                theme::BRIGHT,
            );
            painter.text(
                inner.left_bottom(),
                Align2::LEFT_BOTTOM,
                caption,
                small,
                theme::WEAK,
            );
        }
    });
}

/// A chance from 0 to 1 as a percentage. A tiny chance is not rounded to 0%, nor a near certainty
/// to 100%.
pub(crate) fn percent(chance: f64) -> String {
    match chance * 100.0 {
        ..=0.0 => "0%".into(),
        // This close to 100, the difference is taken to be floating-point error.
        99.999_999_9.. => "100%".into(),
        99.99.. => ">99.99%".into(),
        tiny @ ..0.01 => format!("{tiny:.1e}%"),
        percent => format!("{}%", decimal(percent)),
    }
}

/// A number to two decimals, without trailing zeros. One under 0.01 is written like `1.2e-3`.
pub(crate) fn decimal(number: f64) -> String {
    if number != 0.0 && number.abs() < 0.01 {
        return format!("{number:.1e}");
    }
    ((number * 100.0).round() / 100.0).to_string()
}

/// A path without its folder.
pub(crate) fn file_name(path: Id) -> String {
    Escaped(path.as_str().rsplit(['/', '\\']).next().unwrap_or_default()).to_string()
}

/// Such as `gems.ron:12`. A long name is cut short, so that the line always shows.
pub(crate) fn file_and_line(path: Id, line: u32) -> String {
    const LONGEST: usize = 16;
    let name = file_name(path);
    if name.chars().count() <= LONGEST {
        return format!("{name}:{line}");
    }
    let stem = name.chars().take_while(|c| *c != '.').take(LONGEST - 2);
    format!("{}…:{line}", String::from_iter(stem))
}

/// Such as `floor = 2, night`.
pub(crate) fn vars_text(vars: &Vars) -> String {
    let numbers = vars
        .numbers()
        .map(|(name, value)| format!("{name} = {value}"));
    let flag = |(name, on): (Id, bool)| format!("{}{name}", if on { "" } else { "not " });
    comma_list(numbers.chain(vars.flags().map(flag)))
}

/// The items joined by commas, or "nothing" if there are none.
pub(crate) fn comma_list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<_> = items.into_iter().map(|it| it.to_string()).collect();
    if items.is_empty() {
        "nothing".into()
    } else {
        items.join(", ")
    }
}

#[cfg(test)]
mod tests {
    use super::percent;

    #[test]
    fn a_chance_is_never_rounded_to_certainty_or_to_nothing() {
        let shown = [0.0, 1e-7, 0.125, 0.999_999, 1.0].map(percent);
        assert_eq!(shown, ["0%", "1.0e-5%", "12.5%", ">99.99%", "100%"]);
    }
}
