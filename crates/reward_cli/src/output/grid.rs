//! Aligned tables.

use std::fmt;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::{DIM, markdown};

/// A longer cell runs over, so that one long id does not push every row off the screen.
const WIDEST: usize = 48;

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
        let widest = self.rows.iter().map(|row| row[at].width()).max();
        let widest = widest.filter(|widest| *widest > 0)?;
        Some(widest.min(WIDEST).max(self.columns[at].title().len()))
    }

    fn line(&self, cells: [&str; N], widths: &[Option<usize>]) -> String {
        let mut line = String::new();
        for ((column, cell), width) in self.columns.iter().zip(cells).zip(widths) {
            let Some(width) = width else { continue };
            let gap = " ".repeat(width.saturating_sub(cell.width()));
            let color = Style::new().fg_color(Some(AnsiColor::Cyan.into()));
            line += &match column {
                Column::Bar if !cell.is_empty() => format!("{color}{cell}{color:#}{gap}  "),
                Column::Figures(_) => format!("{gap}{cell}  "),
                _ => format!("{cell}{gap}  "),
            };
        }
        line.trim_end().to_owned()
    }
}

impl<const N: usize> fmt::Display for Grid<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_markdown {
            return self.write_markdown(f);
        }
        let widths: Vec<_> = (0..N).map(|at| self.width(at)).collect();
        let titles = self.line(self.columns.map(Column::title), &widths);
        writeln!(f, "{DIM}{titles}{DIM:#}")?;
        let mut rows = self
            .rows
            .iter()
            .map(|row| row.each_ref().map(String::as_str));
        rows.try_for_each(|row| writeln!(f, "{}", self.line(row, &widths)))
    }
}
