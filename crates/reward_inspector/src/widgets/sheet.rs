//! `Sheet`, a scrolling grid of text cells under column titles. Only the rows in view are built and
//! drawn.

use bevy_egui::egui::{
    Align, Color32, FontId, Rect, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, pos2,
    text::{LayoutJob, TextWrapping},
    vec2,
};
use reward_core::{Reward, Subject, loot::Location};

use super::{comma_list, file_and_line, percent, theme};

pub(crate) const ROW_HEIGHT: f32 = 19.0;
const PADDING: f32 = 6.0;
const INDENT: f32 = 12.0;
/// Deeper rows are indented no further than this, so that their text still has room.
const MAX_INDENT_DEPTH: u32 = 12;

#[derive(Clone, Copy)]
enum Width {
    Points(f32),
    /// A weight. Such columns divide the width that the `Points` columns leave, in proportion.
    Share(f32),
}

#[derive(Clone, Copy)]
pub(crate) struct Column {
    title: &'static str,
    width: Width,
    align: Align,
}

impl Column {
    /// The column for [`Cell::location`].
    pub(crate) const LOCATION: Self = Self::number("Written at", 124.0);

    /// A left-aligned column. Text columns divide the free width in proportion to their `share`.
    pub(crate) const fn text(title: &'static str, share: f32) -> Self {
        Self {
            title,
            width: Width::Share(share),
            align: Align::Min,
        }
    }

    /// A right-aligned column of a fixed width.
    pub(crate) const fn number(title: &'static str, points: f32) -> Self {
        Self {
            title,
            width: Width::Points(points),
            align: Align::Max,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Cell {
    text: String,
    color: Color32,
    /// How many levels the text is indented.
    depth: u32,
    /// How much of the cell, from 0 to 1, is filled by a bar behind the text.
    bar: Option<f32>,
}

impl Cell {
    pub(crate) fn new(text: impl ToString) -> Self {
        Self {
            text: text.to_string(),
            color: theme::TEXT,
            depth: 0,
            bar: None,
        }
    }

    pub(crate) fn weak(text: impl ToString) -> Self {
        Self::new(text).color(theme::WEAK)
    }

    pub(crate) fn reward(reward: &Reward) -> Self {
        Self::new(reward).color(theme::kind_color(reward.kind()))
    }

    /// Several rewards in one line. Only the first `MAX_LISTED` are named, to keep layout cheap.
    pub(crate) fn rewards(rewards: &[Reward]) -> Self {
        const MAX_LISTED: usize = 40;
        match rewards {
            [] => Self::weak("nothing"),
            [one] => Self::reward(one),
            _ if rewards.len() <= MAX_LISTED => Self::new(comma_list(rewards)),
            _ => Self::new(format!(
                "{} and {} more",
                comma_list(&rewards[..MAX_LISTED]),
                rewards.len() - MAX_LISTED
            )),
        }
    }

    /// A reward without its amount, such as `gold`, in the colour of its kind.
    pub(crate) fn subject(subject: Subject) -> Self {
        Self::new(subject).color(theme::kind_color(subject.kind))
    }

    pub(crate) fn location(location: Option<Location>) -> Self {
        Self::weak(
            location
                .map(|it| file_and_line(it.file, it.line))
                .unwrap_or_default(),
        )
    }

    /// A percentage over its bar.
    pub(crate) fn chance(chance: f64) -> Self {
        Self::new(percent(chance)).bar(chance)
    }

    pub(crate) fn color(self, color: Color32) -> Self {
        Self { color, ..self }
    }

    /// Indents the text, as a node at this depth of a tree.
    pub(crate) fn indent(self, depth: u32) -> Self {
        Self { depth, ..self }
    }

    pub(crate) fn bar(self, share: f64) -> Self {
        Self {
            bar: Some(share.clamp(0.0, 1.0) as f32),
            ..self
        }
    }

    /// Returns whether the text was truncated to fit.
    fn paint(&self, ui: &Ui, rect: Rect, align: Align) -> bool {
        let painter = ui.painter();
        if let Some(share) = self.bar {
            let track = rect.shrink(2.0);
            let filled = track.with_max_x(track.left() + track.width() * share);
            painter.rect_filled(filled, 3, theme::ACCENT.gamma_multiply(0.22));
        }
        let mut rect = rect.shrink2(vec2(PADDING, 0.0));
        for _ in 0..self.depth.min(MAX_INDENT_DEPTH) {
            painter.vline(rect.left() + 3.0, rect.y_range(), (1.0, theme::LINE));
            rect.min.x += INDENT;
        }
        let font = FontId::proportional(theme::TEXT_SIZE);
        let mut job = LayoutJob::simple_singleline(self.text.clone(), font, self.color);
        job.wrap = TextWrapping::truncate_at_width(rect.width().max(0.0));
        let text = painter.layout_job(job);
        let left = align
            .align_size_within_range(text.size().x, rect.x_range())
            .min;
        let is_truncated = text.elided;
        painter.galley(
            pos2(left, rect.center().y - text.size().y / 2.0),
            text,
            self.color,
        );
        is_truncated
    }
}

/// A builder for a grid of `N` columns. A `show` method draws it.
pub(crate) struct Sheet<const N: usize> {
    id: &'static str,
    columns: [Column; N],
    max_height: f32,
    /// `Some` if rows can be clicked. The inner value is the highlighted row, if any.
    selected: Option<Option<usize>>,
}

impl<const N: usize> Sheet<N> {
    /// A sheet that scrolls past 12 rows. It has no header if no column has a title.
    pub(crate) fn new(id: &'static str, columns: [Column; N]) -> Self {
        Self {
            id,
            columns,
            max_height: 0.0,
            selected: None,
        }
        .max_rows(12)
    }

    /// Limits the height to that of a header and this many rows. A sheet without a header fits one
    /// more.
    pub(crate) fn max_rows(self, rows: usize) -> Self {
        self.max_height((rows + 1) as f32 * ROW_HEIGHT)
    }

    /// Limits the height, header included. The limit always leaves room for three rows.
    pub(crate) fn max_height(self, points: f32) -> Self {
        Self {
            max_height: points.max(4.0 * ROW_HEIGHT),
            ..self
        }
    }

    /// Makes the rows clickable, and highlights the `selected` one.
    pub(crate) fn selectable(self, selected: Option<usize>) -> Self {
        Self {
            selected: Some(selected),
            ..self
        }
    }

    /// Like `show`, for rows that are already built.
    pub(crate) fn show_all(self, ui: &mut Ui, rows: &[[Cell; N]]) -> Option<usize> {
        self.show(ui, rows.len(), |at| rows[at].clone())
    }

    /// Draws the sheet, calling `row` for each of the `len` rows that is in view. Returns the index
    /// of the row that was clicked.
    pub(crate) fn show(
        self,
        ui: &mut Ui,
        len: usize,
        mut row: impl FnMut(usize) -> [Cell; N],
    ) -> Option<usize> {
        let selected = self.selected;
        self.show_with_selection(ui, len, |at| (row(at), selected.map(|it| it == Some(at))))
    }

    /// Like `show`, but `row` also returns whether the row is highlighted, or `None` if it cannot
    /// be clicked.
    fn show_with_selection(
        self,
        ui: &mut Ui,
        len: usize,
        mut row: impl FnMut(usize) -> ([Cell; N], Option<bool>),
    ) -> Option<usize> {
        let shown = ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let mut height = self.max_height;
            let width = ui.available_width();
            let scrolls = (len + 1) as f32 * ROW_HEIGHT > height;
            let width = (width
                - if scrolls {
                    ui.spacing().scroll.allocated_width()
                } else {
                    0.0
                })
            .max(0.0);
            if self.columns.iter().any(|column| !column.title.is_empty()) {
                let (_, rect) = ui.allocate_space(vec2(width, ROW_HEIGHT));
                self.paint_cells(
                    ui,
                    rect,
                    &self.columns.map(|column| Cell::weak(column.title)),
                );
                ui.painter()
                    .hline(rect.x_range(), rect.bottom() - 0.5, (1.0, theme::LINE));
                height -= ROW_HEIGHT;
            }
            // Inside another scroll area there may be no height left, so `min_scrolled_height`
            // keeps this one from shrinking.
            let area = ScrollArea::vertical().id_salt(self.id).max_height(height);
            let area =
                area.min_scrolled_height(height)
                    .show_rows(ui, ROW_HEIGHT, len, |ui, rows| {
                        let clicked = rows.filter(|at| self.show_row(ui, *at, width, row(*at)));
                        // The filter is what draws each row, so it must run to the end.
                        clicked.fold(None, |_, at| Some(at))
                    });
            area.inner
        });
        shown.inner
    }

    /// Draws one row, with its full text as a tooltip if any is truncated. Returns whether it was
    /// clicked.
    fn show_row(
        &self,
        ui: &mut Ui,
        at: usize,
        width: f32,
        (cells, selected): ([Cell; N], Option<bool>),
    ) -> bool {
        let (sense, kind) = match selected {
            Some(_) => (Sense::click(), WidgetType::Button),
            None => (Sense::hover(), WidgetType::Label),
        };
        let (rect, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), sense);
        let row_text = || {
            let texts = cells.iter().map(|cell| cell.text.as_str());
            texts
                .filter(|text| !text.is_empty())
                .collect::<Vec<_>>()
                .join(" · ")
        };
        response.widget_info(|| WidgetInfo::labeled(kind, true, row_text()));
        let is_pointed_at = selected.is_some() && (response.hovered() || response.has_focus());
        let fill = if selected == Some(true) {
            theme::SELECTED
        } else if is_pointed_at {
            theme::LINE
        } else {
            [Color32::TRANSPARENT, theme::CARD.gamma_multiply(0.7)][at % 2]
        };
        ui.painter().rect_filled(rect, 3, fill);
        let clicked = response.clicked();
        if self.paint_cells(ui, rect, &cells) {
            response.on_hover_ui(|ui| _ = ui.label(row_text()));
        }
        clicked
    }

    /// Returns whether any cell's text was truncated to fit.
    fn paint_cells(&self, ui: &Ui, row: Rect, cells: &[Cell; N]) -> bool {
        let mut free_width = row.width();
        let mut total_shares = 0.0;
        for column in &self.columns {
            match column.width {
                Width::Points(points) => free_width -= points,
                Width::Share(share) => total_shares += share,
            }
        }
        let width = |at: usize| match self.columns[at].width {
            Width::Points(points) => points,
            Width::Share(share) => free_width.max(0.0) * share / total_shares,
        };
        let is_plain_text =
            |at: usize| self.columns[at].align == Align::Min && cells[at].bar.is_none();
        let mut left = row.left();
        let mut is_truncated = false;
        for (at, cell) in cells.iter().enumerate() {
            // Text runs on over the empty text cells after it, as in a spreadsheet.
            let is_free = |next: &usize| is_plain_text(*next) && cells[*next].text.is_empty();
            let free = (at + 1..N).take_while(|next| is_plain_text(at) && is_free(next));
            let right = left + width(at) + free.map(width).sum::<f32>();
            let rect = Rect::from_x_y_ranges(left..=right, row.y_range());
            is_truncated |= cell.paint(ui, rect, self.columns[at].align);
            left += width(at);
        }
        is_truncated
    }
}

impl Sheet<1> {
    /// Draws `items` as a list with `chosen` highlighted, and returns the item that was clicked.
    pub(crate) fn show_picker<T: Copy + PartialEq>(
        self,
        ui: &mut Ui,
        items: &[T],
        chosen: Option<T>,
        cell: fn(T) -> Cell,
    ) -> Option<T> {
        let clicked = self.show_with_selection(ui, items.len(), |at| {
            ([cell(items[at])], Some(Some(items[at]) == chosen))
        });
        clicked.map(|at| items[at])
    }
}
