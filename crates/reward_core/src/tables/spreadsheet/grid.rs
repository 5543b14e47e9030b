//! Splits CSV text into rows and cells, each with its place.

use std::ops::Range;

use csv::{ReaderBuilder, StringRecord, StringRecordsIntoIter};

use super::Report;
use crate::{
    reading::text::CellPlace,
    words::lookalike::{ascii_equivalent, is_invisible},
};

/// The rows of a text whose lines end in `\n`.
pub(super) struct Rows<'a> {
    text: &'a str,
    separator: u8,
    records: StringRecordsIntoIter<&'a [u8]>,
    /// The number of the row that starts at the byte `counted_to`.
    next_number: usize,
    counted_to: usize,
}

impl<'a> Rows<'a> {
    pub(super) fn new(text: &'a str, separator: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder
            .delimiter(separator)
            .has_headers(false)
            .flexible(true);
        Self {
            text,
            separator,
            records: builder.from_reader(text.as_bytes()).into_records(),
            // Excel does not show a `sep=` line, so the row after that is its first.
            next_number: usize::from(stated_separator(text).is_none()),
            counted_to: 0,
        }
    }
}

/// The separator that a first line such as `sep=;` states.
pub(super) fn stated_separator(text: &str) -> Option<u8> {
    let (word, rest) = text.trim_start_matches('"').split_at_checked(4)?;
    (rest.bytes().next()).filter(|it| word.eq_ignore_ascii_case("sep=") && it.is_ascii())
}

impl<'a> Iterator for Rows<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        // Rows of any length from valid UTF-8 in memory leave the reader nothing to fail on.
        let record = self.records.next()?.ok()?;
        let end = self.records.reader().position().byte() as usize;
        // The reader skips empty lines, which a spreadsheet counts as rows.
        let written = self
            .text
            .get(self.counted_to..end)?
            .trim_start_matches('\n');
        let start = end - written.len();
        let number = self.next_number + (start - self.counted_to);
        self.next_number = number + 1;
        self.counted_to = end;
        Some(Row {
            text: self.text,
            separator: char::from(self.separator),
            number,
            bytes: start..start + written.strip_suffix('\n').unwrap_or(written).len(),
            record,
        })
    }
}

pub(super) struct Row<'a> {
    text: &'a str,
    separator: char,
    pub(super) number: usize,
    pub(super) bytes: Range<usize>,
    record: StringRecord,
}

pub(super) struct Cell<'a> {
    /// Its content, without the padding around it.
    pub(super) text: &'a str,
    pub(super) place: CellPlace,
}

impl Row<'_> {
    pub(super) fn width(&self) -> usize {
        self.record.len()
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        let mut start = self.bytes.start;
        // The reader gives no place for a cell, so its length as written is worked out again.
        self.record
            .iter()
            .enumerate()
            .map(move |(column, content)| {
                let rest = self.text.get(start..self.bytes.end).unwrap_or_default();
                let quotes = if rest.starts_with('"') {
                    2 + content.matches('"').count()
                } else {
                    0
                };
                let least = rest.floor_char_boundary(content.len() + quotes);
                let len = rest[least..]
                    .find(self.separator)
                    .map_or(rest.len(), |at| least + at);
                let bytes = start..start + len;
                start = self.bytes.end.min(bytes.end + 1);
                Cell {
                    text: content.trim_matches(|c: char| c.is_whitespace() || is_invisible(c)),
                    place: CellPlace {
                        row: self.number,
                        column,
                        name: None,
                        bytes,
                    },
                }
            })
    }

    /// `None`, after an error, if a quote is left open. The reader would take the rows after it for
    /// the rest of that cell.
    pub(super) fn check_quotes(&self, report: &mut Report) -> Option<()> {
        let mut cells = self.cells().zip(&self.record);
        let open = cells.find(|(cell, content)| {
            let written = &self.text[cell.place.bytes.clone()];
            content.contains('\n')
                && written.trim_end_matches(' ') != format!("\"{}\"", content.replace('"', "\"\""))
        });
        let Some((cell, _)) = open else {
            return Some(());
        };
        report.error(
            &cell.place,
            "this cell's quote is not closed",
            "add the missing `\"`, or remove this one",
        );
        None
    }
}

/// `text` with the plain character for each full-width or typographic one, and none that is invisible.
pub(super) fn as_plain(text: &str) -> String {
    let visible = text.chars().filter(|c| !is_invisible(*c));
    let plain = |c: char| match c {
        // Swiss thousands are parted by this apostrophe.
        '’' => '\'',
        _ if c.is_whitespace() => ' ',
        _ => ascii_equivalent(c).unwrap_or(c),
    };
    visible.map(plain).collect()
}

/// `text` without a pair of quotes around it. The reader leaves them if a space comes before the
/// first, or if they were typed into the cell.
pub(super) fn unquoted(text: &str) -> &str {
    let inner = text.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    inner.map_or(text, str::trim)
}
