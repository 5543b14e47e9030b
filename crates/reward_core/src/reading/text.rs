//! RON text to be parsed, with the way back from its bytes to what an author wrote.
//!
//! The two differ where a misspelt word was corrected so that more mistakes can be found, where a
//! spreadsheet was translated, and where the fields of several layers were spliced into one section.

use std::{
    fmt,
    ops::Range,
    sync::{Arc, OnceLock},
};

use super::spanned::Span;
use crate::words::{
    diagnostic::{Diagnostic, Place},
    id::Id,
    location::Location,
};

#[derive(Clone)]
pub(crate) struct FileText {
    path: Id,
    /// The text that is parsed.
    pub(crate) text: Arc<str>,
    /// The text as it is in the file.
    written: Arc<str>,
    /// The first byte of each line of `written`.
    line_starts: OnceLock<Vec<usize>>,
    origin: Origin,
}

/// How the parsed text came about. Each list is in the order of that text.
#[derive(Clone)]
enum Origin {
    /// It is the file's, but for these corrections.
    Ron(Vec<Repair>),
    Spreadsheet(Arc<[TranslatedCell]>),
    Spliced(Arc<[Piece]>),
}

/// Where a correction ends, in the parsed text and in the file's.
#[derive(Clone)]
struct Repair {
    end: usize,
    written_end: usize,
}

/// Bytes of the parsed text that stand for one cell of a spreadsheet.
pub(crate) struct TranslatedCell {
    pub(crate) bytes: Range<usize>,
    pub(crate) cell: CellPlace,
}

/// Where a cell stands.
#[derive(Clone)]
pub(crate) struct CellPlace {
    /// The row as a spreadsheet numbers it.
    pub(crate) row: usize,
    /// The column, from 0.
    pub(crate) column: usize,
    /// The column's name, if it is one that is read.
    pub(crate) name: Option<&'static str>,
    /// The cell's bytes in the file.
    pub(crate) bytes: Range<usize>,
}

/// Writes ``row 3, column D (`weight`)``.
impl fmt::Display for CellPlace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut letters = String::new();
        let mut rest = self.column + 1;
        while rest > 0 {
            letters.insert(0, char::from(b'A' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
        write!(f, "row {}, column {letters}", self.row)?;
        self.name.map_or(Ok(()), |name| write!(f, " (`{name}`)"))
    }
}

/// A part of spliced text, which begins at the byte `start` and is a copy of `source`.
pub(crate) struct Piece {
    pub(crate) start: usize,
    pub(crate) source: Span,
}

impl FileText {
    pub(crate) fn new(path: &str, text: Arc<str>) -> Self {
        Self {
            path: path.into(),
            line_starts: OnceLock::new(),
            written: text.clone(),
            text,
            origin: Origin::Ron(Vec::new()),
        }
    }

    /// The spreadsheet `written`, which says the same as the RON `text`.
    pub(crate) fn translated(
        path: &str,
        written: Arc<str>,
        text: &str,
        cells: Vec<TranslatedCell>,
    ) -> Self {
        Self {
            text: text.into(),
            origin: Origin::Spreadsheet(cells.into()),
            ..Self::new(path, written)
        }
    }

    /// Text that is in no file, and is made of `pieces` that are.
    pub(crate) fn spliced(text: &str, pieces: Vec<Piece>) -> Self {
        Self {
            origin: Origin::Spliced(pieces.into()),
            ..Self::new("", text.into())
        }
    }

    /// Replaces `bytes` of a RON file's text with `word`. `None` unless they come after every
    /// earlier repair.
    pub(crate) fn repair(&mut self, bytes: Range<usize>, word: &str) -> Option<()> {
        let Origin::Ron(repairs) = &mut self.origin else {
            return None;
        };
        if repairs.last().is_some_and(|last| bytes.start < last.end) {
            return None;
        }
        repairs.push(Repair {
            end: bytes.start + word.len(),
            written_end: before_repairs(repairs, bytes.end),
        });
        self.text = [&self.text[..bytes.start], word, &self.text[bytes.end..]]
            .concat()
            .into();
        Some(())
    }

    /// What some bytes of spliced text are a copy of. `None` for the text of a file.
    pub(crate) fn copied_from(&self, bytes: Range<usize>) -> Option<Span> {
        let Origin::Spliced(pieces) = &self.origin else {
            return None;
        };
        let before = pieces.partition_point(|it| it.start <= bytes.start);
        let Piece { start, source } = pieces[..before].last()?;
        let offset = (bytes.start - start).min(source.len);
        Some(Span {
            address: source.address + offset,
            len: bytes.len().min(source.len - offset),
        })
    }

    /// The first cell that ends after the byte `at` of a translated spreadsheet.
    fn cell(&self, at: usize) -> Option<&TranslatedCell> {
        let Origin::Spreadsheet(cells) = &self.origin else {
            return None;
        };
        (cells.get(cells.partition_point(|it| it.bytes.end <= at))).or(cells.last())
    }

    /// Where some bytes of the parsed text stand in the file.
    pub(crate) fn place(&self, bytes: Range<usize>) -> Place {
        Place::new(self.path.as_str(), &self.written, self.as_written(bytes))
    }

    /// As `place`, for a node of `table`. This is quick enough to ask for every node.
    pub(crate) fn location(&self, bytes: Range<usize>, table: Id) -> Location {
        let starts = self.line_starts.get_or_init(|| {
            let ends = self.written.match_indices('\n').map(|(at, _)| at + 1);
            [0].into_iter().chain(ends).collect()
        });
        let at = self.as_written(bytes).start;
        let line = starts.partition_point(|start| *start <= at);
        Location {
            table,
            file: self.path,
            line: line as u32,
            indent: (at - starts[line - 1]) as u32,
        }
    }

    fn as_written(&self, bytes: Range<usize>) -> Range<usize> {
        match (&self.origin, self.cell(bytes.start)) {
            (Origin::Ron(repairs), _) => {
                before_repairs(repairs, bytes.start)..before_repairs(repairs, bytes.end)
            }
            (_, Some(translated)) => self.within_cell(translated, bytes),
            (_, None) => 0..0,
        }
    }

    /// The bytes of the file for `bytes` of a translated cell. A mistake inside a formula keeps its
    /// exact place if the formula was copied as it stands; any other gets the whole cell.
    fn within_cell(&self, translated: &TranslatedCell, bytes: Range<usize>) -> Range<usize> {
        let whole = translated.cell.bytes.clone();
        let inner = translated.bytes.start + 1..translated.bytes.end - 1;
        let is_inside = inner.start <= bytes.start && bytes.end <= inner.end;
        let formula = self.text.get(inner.clone()).filter(|_| is_inside);
        let found = formula.and_then(|it| self.written.get(whole.clone())?.find(it));
        match found {
            Some(at) => {
                let start = whole.start + at + bytes.start - inner.start;
                start..start + bytes.len()
            }
            None => whole,
        }
    }

    /// An error at some bytes of the parsed text. In a spreadsheet, it names the row and the column.
    pub(crate) fn error(&self, bytes: Range<usize>, message: impl fmt::Display) -> Diagnostic {
        let error = match self.cell(bytes.start) {
            Some(TranslatedCell { cell, .. }) => {
                Diagnostic::error(format_args!("{cell}: {message}"))
            }
            None => Diagnostic::error(message),
        };
        error.at(self.place(bytes))
    }
}

/// Converts a byte offset in the corrected text to the matching offset in the file's.
fn before_repairs(repairs: &[Repair], at: usize) -> usize {
    let repair = repairs.iter().rfind(|it| it.end <= at);
    repair.map_or(at, |it| at - it.end + it.written_end)
}
