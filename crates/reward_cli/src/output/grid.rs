//! Aligned tables.

use std::{fmt, sync::LazyLock};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::{DIM, markdown};

/// A longer cell runs over, so that one long id does not push every row off the screen.
const WIDEST: usize = SPACES.len();
const SPACES: &str = "                                                ";

#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    Words(&'static str),
    Figures(&'static str),
    Bar,
}

/// A table for the terminal. A column whose cells are all empty is left out.
pub struct Grid<const N: usize> {
    columns: [Column; N],
    rows: Vec<[String; N]>,
    is_markdown: bool,
}

impl Column {
    fn title(self) -> &'static str {
        match self {
            Self::Words(title) | Self::Figures(title) => title,
            Self::Bar => "",
        }
    }
}

impl<const N: usize> Grid<N> {
    /// The cells must be safe to print.
    pub fn new(columns: [Column; N], rows: impl IntoIterator<Item = [String; N]>) -> Self {
        let rows = rows.into_iter().collect();
        Self {
            columns,
            rows,
            is_markdown: false,
        }
    }

    pub fn into_markdown_if(self, is_markdown: bool) -> Self {
        Self {
            is_markdown,
            ..self
        }
    }

    fn write_markdown(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rules = self.columns.map(|column| match column {
            Column::Figures(_) => "--:",
            Column::Words(_) | Column::Bar => "---",
        });
        writeln!(f, "| {} |", self.columns.map(Column::title).join(" | "))?;
        writeln!(f, "|{}|", rules.join("|"))?;
        self.rows.iter().try_for_each(|row| {
            let cells = row.each_ref().map(|cell| markdown::escaped(cell));
            writeln!(f, "| {} |", cells.join(" | "))
        })
    }

    fn width(&self, at: usize) -> Option<usize> {
        let widest = self.rows.iter().map(|row| width_of(&row[at])).max();
        let widest = widest.filter(|widest| *widest > 0)?;
        Some(widest.min(WIDEST).max(self.columns[at].title().len()))
    }

    /// Lays out one row in `line`, which is reused because a whole set has very many rows.
    fn lay_out(&self, cells: [&str; N], widths: &[Option<usize>], line: &mut String) {
        static COLOR: LazyLock<[String; 2]> = LazyLock::new(|| {
            let color = Style::new().fg_color(Some(AnsiColor::Cyan.into()));
            [format!("{color}"), format!("{color:#}")]
        });
        line.clear();
        for ((column, cell), width) in self.columns.iter().zip(cells).zip(widths) {
            let Some(width) = width else { continue };
            let gap = &SPACES[..width.saturating_sub(width_of(cell)).min(WIDEST)];
            match column {
                Column::Bar if !cell.is_empty() => line.extend([&COLOR[0], cell, &COLOR[1], gap]),
                Column::Figures(_) => line.extend([gap, cell]),
                _ => line.extend([cell, gap]),
            }
            line.push_str("  ");
        }
        line.truncate(line.trim_end().len());
    }
}

/// Most cells are ASCII, which needs no look-up.
fn width_of(cell: &str) -> usize {
    if cell.is_ascii() {
        cell.len()
    } else {
        cell.width()
    }
}

impl<const N: usize> fmt::Display for Grid<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_markdown {
            return self.write_markdown(f);
        }
        let widths: Vec<_> = (0..N).map(|at| self.width(at)).collect();
        let mut line = String::new();
        self.lay_out(self.columns.map(Column::title), &widths, &mut line);
        writeln!(f, "{DIM}{line}{DIM:#}")?;
        self.rows.iter().try_for_each(|row| {
            self.lay_out(row.each_ref().map(String::as_str), &widths, &mut line);
            writeln!(f, "{line}")
        })
    }
}
