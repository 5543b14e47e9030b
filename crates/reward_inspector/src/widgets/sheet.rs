//! Rows under column titles. Only the rows in view are made and drawn.

use bevy_egui::egui::{
    Align, Color32, FontId, Rect, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, pos2,
    text::{LayoutJob, TextWrapping},
    vec2,
};
use reward_core::{Reward, Subject};

use super::{list, percent, theme};

pub(crate) const ROW_HEIGHT: f32 = 19.0;
const PADDING: f32 = 6.0;
const INDENT: f32 = 12.0;
/// Deeper rows stay at this depth, where they can still be read.
const DEEPEST: u32 = 12;

#[derive(Clone, Copy)]
enum Width {
    Points(f32),
    /// Of what the columns in points leave.
    Share(f32),
}

#[derive(Clone, Copy)]
pub(crate) struct Column {
    title: &'static str,
    width: Width,
    align: Align,
}

impl Column {
    /// Text that takes this share of the free width.
    pub(crate) const fn text(title: &'static str, share: f32) -> Self {
        Self {
            title,
            width: Width::Share(share),
            align: Align::Min,
        }
    }

    /// Figures of a fixed width, set to the right.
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
    depth: u32,
    /// How much of the cell a bar fills.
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
        Self::new(reward).color(theme::of_kind(reward.kind()))
    }

    /// Several rewards in one line, which is cut long before it could be costly to lay out.
    pub(crate) fn rewards(rewards: &[Reward]) -> Self {
        const MOST: usize = 40;
        match rewards {
            [] => Self::weak("nothing"),
            [one] => Self::reward(one),
            _ if rewards.len() <= MOST => Self::new(list(rewards)),
            _ => Self::new(format!(
                "{} and {} more",
                list(&rewards[..MOST]),
                rewards.len() - MOST
            )),
        }
    }

    pub(crate) fn subject(subject: Subject) -> Self {
        Self::new(subject).color(theme::of_kind(subject.kind))
    }

    /// A percentage over its bar.
    pub(crate) fn chance(chance: f64) -> Self {
        Self::new(percent(chance)).bar(chance)
    }

    pub(crate) fn color(self, color: Color32) -> Self {
        Self { color, ..self }
    }

    /// This, as a node of a tree.
    pub(crate) fn indent(self, depth: u32) -> Self {
        Self { depth, ..self }
    }

    pub(crate) fn bar(self, share: f64) -> Self {
        Self {
            bar: Some(share.clamp(0.0, 1.0) as f32),
            ..self
        }
    }

    /// Says whether the text had to be cut.
    fn paint(&self, ui: &Ui, rect: Rect, align: Align) -> bool {
        let painter = ui.painter();
        if let Some(share) = self.bar {
            let track = rect.shrink(2.0);
            let filled = track.with_max_x(track.left() + track.width() * share);
            painter.rect_filled(filled, 3, theme::ACCENT.gamma_multiply(0.22));
        }
        let mut rect = rect.shrink2(vec2(PADDING, 0.0));
        for _ in 0..self.depth.min(DEEPEST) {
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
        let is_cut = text.elided;
        painter.galley(
            pos2(left, rect.center().y - text.size().y / 2.0),
            text,
            self.color,
        );
        is_cut
    }
}

pub(crate) struct Sheet<const N: usize> {
    id: &'static str,
    columns: [Column; N],
    height: f32,
    /// `Some` if rows can be clicked.
    selected: Option<Option<usize>>,
}

impl<const N: usize> Sheet<N> {
    /// A sheet that scrolls past 12 rows. It has no header if no column has a title.
    pub(crate) fn new(id: &'static str, columns: [Column; N]) -> Self {
        Self {
            id,
            columns,
            height: 0.0,
            selected: None,
        }
        .rows(12)
    }

    /// This, scrolling past so many rows.
    pub(crate) fn rows(self, rows: usize) -> Self {
        self.height((rows + 1) as f32 * ROW_HEIGHT)
    }

    /// This, at most so high with its header, but with room for three rows.
    pub(crate) fn height(self, points: f32) -> Self {
        Self {
            height: points.max(4.0 * ROW_HEIGHT),
            ..self
        }
    }

    /// This, with rows that can be clicked, of which one may stand out.
    pub(crate) fn selectable(self, selected: Option<usize>) -> Self {
        Self {
            selected: Some(selected),
            ..self
        }
    }

    /// Draws rows that are made already.
    pub(crate) fn show_all(self, ui: &mut Ui, rows: &[[Cell; N]]) -> Option<usize> {
        self.show(ui, rows.len(), |at| rows[at].clone())
    }

    /// Draws the rows in view, and tells which was clicked.
    pub(crate) fn show(
        self,
        ui: &mut Ui,
        len: usize,
        mut row: impl FnMut(usize) -> [Cell; N],
    ) -> Option<usize> {
        let selected = self.selected;
        self.show_marked(ui, len, |at| (row(at), selected.map(|it| it == Some(at))))
    }

    /// `row` also tells whether the row stands out, or `None` if it cannot be clicked.
    fn show_marked(
        self,
        ui: &mut Ui,
        len: usize,
        mut row: impl FnMut(usize) -> ([Cell; N], Option<bool>),
    ) -> Option<usize> {
        let shown = ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let mut height = self.height;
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
                self.paint(
                    ui,
                    rect,
                    &self.columns.map(|column| Cell::weak(column.title)),
                );
                ui.painter()
                    .hline(rect.x_range(), rect.bottom() - 0.5, (1.0, theme::LINE));
                height -= ROW_HEIGHT;
            }
            // Inside another scroll area there may be no height left to take.
            let area = ScrollArea::vertical().id_salt(self.id).max_height(height);
            let area =
                area.min_scrolled_height(height)
                    .show_rows(ui, ROW_HEIGHT, len, |ui, rows| {
                        let clicked = rows.filter(|at| self.row(ui, *at, width, row(*at)));
                        clicked.fold(None, |_, at| Some(at))
                    });
            area.inner
        });
        shown.inner
    }

    fn row(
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
        let words = || {
            let texts = cells.iter().map(|cell| cell.text.as_str());
            texts
                .filter(|text| !text.is_empty())
                .collect::<Vec<_>>()
                .join(" · ")
        };
        response.widget_info(|| WidgetInfo::labeled(kind, true, words()));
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
        if self.paint(ui, rect, &cells) {
            response.on_hover_ui(|ui| _ = ui.label(words()));
        }
        clicked
    }

    /// Says whether any text had to be cut.
    fn paint(&self, ui: &Ui, row: Rect, cells: &[Cell; N]) -> bool {
        let mut free = row.width();
        let mut shares = 0.0;
        for column in &self.columns {
            match column.width {
                Width::Points(points) => free -= points,
                Width::Share(share) => shares += share,
            }
        }
        let mut left = row.left();
        let mut is_cut = false;
        for (column, cell) in self.columns.iter().zip(cells) {
            let width = match column.width {
                Width::Points(points) => points,
                Width::Share(share) => free.max(0.0) * share / shares,
            };
            let rect = Rect::from_x_y_ranges(left..=left + width, row.y_range());
            is_cut |= cell.paint(ui, rect, column.align);
            left += width;
        }
        is_cut
    }
}

impl Sheet<1> {
    /// Draws a list to choose from, and tells what was clicked.
    pub(crate) fn show_picker<T: Copy + PartialEq>(
        self,
        ui: &mut Ui,
        all: &[T],
        chosen: Option<T>,
        cell: fn(T) -> Cell,
    ) -> Option<T> {
        let clicked = self.show_marked(ui, all.len(), |at| {
            ([cell(all[at])], Some(Some(all[at]) == chosen))
        });
        clicked.map(|at| all[at])
    }
}
