//! One part of a draft as rows of fields, and the edits that can be made to them.
//!
//! A form is read from the text alone, so it also shows a draft that does not compile. `ron_rows`
//! and `sheet_rows` make the rows of each kind of file, and `edits` the replacements.

mod edits;
mod ron_rows;
mod sheet_rows;

use std::{ops::Range, sync::Arc};

pub use self::edits::{Edit, EditError};
use super::{
    file::DraftFile,
    ids::IdKind,
    outline::Occurrence,
    text::{count_lines, line_start, offset_of},
};
use crate::{
    reading::scan::Bracket,
    tables::spreadsheet::layout::Layout,
    words::{diagnostic::Place, id::Id, location::Location},
};

/// One [`Part`](super::Part) as rows of fields. It is of one [version](super::Draft::version) of its
/// draft, so ask for it again after each edit. Its methods take only its own rows and fields.
pub struct Form {
    version: u64,
    rows: Vec<Row>,
    sources: Vec<Source>,
}

/// A file that some rows stand in.
struct Source {
    /// Its index in the draft.
    file: usize,
    text: Arc<str>,
    layout: Option<Arc<Layout>>,
    /// Those that rows and fields refer to.
    brackets: Vec<Bracket>,
}

/// A node with its entry, a row of a spreadsheet, or any other group of values.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    /// How many rows it lies under.
    pub depth: u32,
    /// The field or the id that it is the value of, or its role, such as `miss`; may be empty.
    pub key: String,
    /// The node, such as `OneOf`; may be empty.
    pub node: String,
    /// The file's path.
    pub file: Id,
    /// The line where it starts, from 1.
    pub line: u32,
    /// Its values in written order, and then those that it could have.
    pub fields: Vec<Field>,
    source: usize,
    bytes: Range<usize>,
    membership: Option<Membership>,
    list: Option<List>,
}

/// The list that a row is in.
#[derive(Clone, Copy, Debug)]
enum Membership {
    Ron(Member),

    Sheet,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    bracket: usize,
    position: usize,
}

/// The list of drops that a row holds.
#[derive(Clone, Copy, Debug)]
enum List {
    Ron { bracket: usize, is_weighted: bool },
    Sheet { last_row: usize, is_weighted: bool },
}

/// One value of a [`Row`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Field {
    /// Such as `weight`, or `per.luck`.
    pub name: String,
    /// The value, without its quotes. It is empty for one that is not written.
    pub text: String,
    /// The value, if it is a plain number.
    pub number: Option<f64>,
    /// What may be typed there.
    pub kind: FieldKind,
    source: usize,
    target: Target,
}

/// What a [`Field`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FieldKind {
    /// A number or a formula. An amount may also be a range, as `(min: 1, max: 3)`.
    Quantity,
    /// A formula, or a condition by name.
    Condition,
    /// An id of this kind.
    Id(IdKind),
    /// Any text.
    Text,
    /// A bare word, such as `true`.
    Word,
}

#[derive(Clone, Debug)]
enum Target {
    /// A RON value. One that may be left out has its place in its bracket.
    Value(Range<usize>, Option<Member>),
    /// A RON value that is left out of this bracket.
    Absent {
        bracket: usize,
        is_named: bool,
    },
    Cell {
        row: usize,
        position: usize,
    },
}

impl Row {
    /// The first field of this name.
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// Whether it is a list that [`Form::add`] can add a drop to.
    pub fn is_list(&self) -> bool {
        self.list.is_some()
    }

    /// Whether it is a member of a list or a map, and so can be moved and removed.
    pub fn is_in_list(&self) -> bool {
        self.membership.is_some()
    }

    /// A row with no field, whose `line` is still to be counted.
    fn new(file: &DraftFile, source: usize, depth: u32, bytes: Range<usize>) -> Self {
        Self {
            depth,
            key: String::new(),
            node: String::new(),
            file: file.path,
            line: 0,
            fields: Vec::new(),
            source,
            bytes,
            membership: None,
            list: None,
        }
    }
}

impl Form {
    pub(super) fn new(version: u64) -> Self {
        Self {
            version,
            rows: Vec::new(),
            sources: Vec::new(),
        }
    }

    /// Adds the rows of a part's occurrences in the draft's file at `index`.
    pub(super) fn add_rows<'a>(
        &mut self,
        index: usize,
        file: &DraftFile,
        occurrences: impl Iterator<Item = &'a Occurrence>,
    ) {
        let source = self.sources.len();
        let mut brackets = Vec::new();
        let mut rows = match &file.outline.layout {
            Some(layout) => sheet_rows::read(file, source, layout, occurrences),
            None => ron_rows::read(file, source, &mut brackets, occurrences),
        };
        let mut counted = 0;
        let mut line = 1;
        for row in &mut rows {
            // A patch may be written above its table.
            if row.bytes.start < counted {
                (counted, line) = (0, 1);
            }
            line += count_lines(&file.text()[counted..row.bytes.start]);
            counted = row.bytes.start;
            row.line = line as u32;
        }
        self.rows.append(&mut rows);
        self.sources.push(Source {
            file: index,
            text: file.text.chars.clone(),
            layout: file.outline.layout.clone(),
            brackets,
        });
    }

    /// Every row, depth first.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// All that a row and those under it are written as.
    pub fn text(&self, row: &Row) -> &str {
        &self.sources[row.source].text[row.bytes.clone()]
    }

    /// The index of the row that holds a node.
    pub fn row_of_node(&self, location: Location) -> Option<usize> {
        self.innermost(location.file.as_str(), |text| {
            offset_of(text, location.line as usize, 1) + location.indent as usize
        })
    }

    /// The index of the row that holds a mistake.
    pub fn row_at(&self, place: &Place) -> Option<usize> {
        let inside = self.innermost(&place.file, |text| {
            offset_of(text, place.line, place.column)
        });
        // A mistake in a whole table is reported at its name, which comes before the first row.
        inside.or_else(|| {
            let first = self.rows.iter().position(|it| it.file == &*place.file)?;
            let row = &self.rows[first];
            let text = &self.sources[row.source].text;
            let start = line_start(text, row.bytes.start);
            (offset_of(text, place.line, 1) == start).then_some(first)
        })
    }

    fn innermost(&self, file: &str, offset_in: impl FnOnce(&str) -> usize) -> Option<usize> {
        let source = self.rows.iter().find(|row| row.file == file)?.source;
        let at = offset_in(&self.sources[source].text);
        let holds = |row: &Row| row.file == file && (row.bytes.start..=row.bytes.end).contains(&at);
        self.rows.iter().rposition(holds)
    }
}
