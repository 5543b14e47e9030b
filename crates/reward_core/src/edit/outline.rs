//! Which parts a file has, and where each stands.

use std::{fmt, ops::Range, sync::Arc};

use super::{
    text::Splice,
    value::{Value, unquoted},
};
use crate::{
    reading::scan::{self, Bracket},
    tables::spreadsheet::{is_spreadsheet, layout::Layout},
    words::id::Id,
};

pub(super) const LOOT: &str = "loot";

/// What one [`Form`](super::Form) shows: an entry of a section with ids, such as a table or an item,
/// or a whole section without them, such as `tokens`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Part {
    /// The section's name. That of a table, and of a patch to it, is `loot`.
    pub section: Id,
    /// The entry's id.
    pub id: Option<Id>,
}

impl Part {
    /// The table of this name in the `loot` section.
    pub fn table(name: impl Into<Id>) -> Self {
        Self {
            section: LOOT.into(),
            id: Some(name.into()),
        }
    }
}

/// Writes a table's name, and any other part as `items.bread` or `tokens`.
impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.id {
            Some(id) if self.section == LOOT => id.fmt(f),
            Some(id) => write!(f, "{}.{id}", self.section),
            None => self.section.fmt(f),
        }
    }
}

/// Where a part's value stands in a file. In a spreadsheet, that is one of its rows.
#[derive(Clone)]
pub(super) struct Occurrence {
    pub(super) part: Part,
    pub(super) is_patch: bool,
    pub(super) bytes: Range<usize>,
}

pub(super) struct Outline {
    /// In the order of the file.
    pub(super) occurrences: Vec<Occurrence>,
    /// Present for a spreadsheet.
    pub(super) layout: Option<Arc<Layout>>,
}

impl Outline {
    pub(super) fn of(path: &str, text: &str) -> Self {
        let layout = is_spreadsheet(path).then(|| Arc::new(Layout::of(text)));
        let occurrences = match &layout {
            None => in_ron(text),
            Some(layout) => (layout.rows.iter())
                .map(|row| Occurrence {
                    part: Part::table(row.table),
                    is_patch: false,
                    bytes: row.bytes.clone(),
                })
                .collect(),
        };
        Self {
            occurrences,
            layout,
        }
    }

    /// Follows a splice within one part of a RON file, which spares a scan of the whole. `None` for
    /// any other, after which this must be made anew.
    pub(super) fn follow(&mut self, splice: &Splice) -> Option<()> {
        let Range { start, end } = splice.bytes;
        let holds = |it: &Occurrence| it.bytes.start < start && end < it.bytes.end;
        let at = (self.occurrences.iter().position(holds)).filter(|_| self.layout.is_none())?;
        let shifted = |byte: usize| byte + splice.chars.len() - (end - start);
        self.occurrences[at].bytes.end = shifted(self.occurrences[at].bytes.end);
        for later in &mut self.occurrences[at + 1..] {
            later.bytes = shifted(later.bytes.start)..shifted(later.bytes.end);
        }
        Some(())
    }
}

/// The bracket around all sections of a RON file.
pub(super) fn sections(text: &str) -> Option<Bracket> {
    let opener = scan::marks(text).find(|mark| mark.char == '(' && mark.depth == 1)?;
    Some(scan::bracket(text, opener.at))
}

fn in_ron(text: &str) -> Vec<Occurrence> {
    let mut found = Vec::new();
    for section in sections(text).into_iter().flat_map(|it| it.members) {
        let name = &text[section.key.unwrap_or_default()];
        if matches!(name, "" | "version" | "include") {
            continue;
        }
        let is_patch = name == "patch";
        let section_id = Id::new(if is_patch { LOOT } else { name });
        let occurrence = |id, bytes| Occurrence {
            part: Part {
                section: section_id,
                id,
            },
            is_patch,
            bytes,
        };
        let value = Value::at(text, section.value);
        match value.bracket.filter(|it| it.opener == '{') {
            None => found.push(occurrence(None, value.bytes)),
            Some(map) => found.extend(map.members.into_iter().filter_map(|entry| {
                let id = unquoted(&text[entry.key?]);
                Some(occurrence(Some(id.into()), entry.value))
            })),
        }
    }
    found
}
