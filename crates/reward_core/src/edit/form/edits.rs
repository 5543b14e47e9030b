//! The edits that can be made to a form's rows and fields, each as one replacement in one file.

use thiserror::Error;

use super::{Field, FieldKind, Form, List, Member, Membership, Row, Source, Target};
use crate::{
    edit::{
        file::DraftFile,
        ids::IdKind,
        members,
        outline::{LOOT, sections},
        text::Replacement,
        value::{self, Value},
    },
    reading::{encoding::with_plain_line_ends, notation::quoted},
    tables::spreadsheet::layout::Layout,
    words::id::Id,
};

/// A change to one file, for [`Draft::apply`](crate::edit::Draft::apply). It keeps the file's
/// brackets and cells whole; whether the tables still check shows when the draft is compiled.
#[derive(Clone, Debug)]
#[must_use]
pub struct Edit {
    pub(in crate::edit) version: u64,
    pub(in crate::edit) file: usize,
    pub(in crate::edit) replacement: Replacement,
}

/// Why an edit cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum EditError {
    /// Nothing was typed where something is needed.
    #[error("this cannot be empty")]
    Empty,
    /// The text is not one whole RON value.
    #[error("this is not one whole value; check its brackets, commas and quotes")]
    NotOneValue,
    /// The row is no list, or is in a spreadsheet and so has no RON.
    #[error("this row cannot be edited in that way")]
    WrongRow,
    /// The spreadsheet lacks this column.
    #[error("the spreadsheet has no column `{0}`; add it to the header")]
    NoColumn(&'static str),
    /// A table has this name already.
    #[error("there is a table `{0}` already")]
    TableExists(Id),
}

impl Form {
    fn edit(&self, source: &Source, replacement: Replacement) -> Edit {
        Edit {
            version: self.version,
            file: source.file,
            replacement,
        }
    }

    /// Gives a field what a designer typed: a formula or an id needs no quotes. An empty text leaves
    /// out a field that is optional.
    ///
    /// # Errors
    ///
    /// The field is needed, or takes a bare word and this is none.
    pub fn set(&self, field: &Field, typed: &str) -> Result<Edit, EditError> {
        let source = &self.sources[field.source];
        let typed = with_plain_line_ends(typed.trim());
        let ron = || match field.kind {
            FieldKind::Text => Ok(quoted(&typed)),
            _ if typed.is_empty() => Err(EditError::Empty),
            FieldKind::Id(_) => Ok(quoted(&typed)),
            FieldKind::Quantity => Ok(value::quantity(&typed)),
            FieldKind::Condition => Ok(value::condition(&typed)),
            FieldKind::Word => one_value(&typed),
        };
        let replacement = match field.target.clone() {
            Target::Value(_, Some(Member { bracket, position })) if typed.is_empty() => {
                members::remove(&source.text, &source.brackets[bracket], position)
            }
            Target::Value(bytes, _) => Replacement {
                bytes,
                chars: ron()?,
            },
            Target::Absent { bracket, is_named } => {
                let member = match is_named {
                    true => format!("{}: {}", field.name, ron()?),
                    false => ron()?,
                };
                members::append(&source.text, &source.brackets[bracket], &member)
            }
            Target::Cell { row, position } => {
                let layout = source.layout.as_ref().ok_or(EditError::WrongRow)?;
                let cell = match field.kind {
                    FieldKind::Quantity => layout.quantity_cell(&typed),
                    _ => layout.cell(&typed),
                };
                set_cell(layout, row, position, cell)
            }
        };
        Ok(self.edit(source, replacement))
    }

    /// Replaces all of a row's [text](Self::text) with other RON.
    ///
    /// # Errors
    ///
    /// That is not one whole value, or the row is in a spreadsheet.
    pub fn rewrite(&self, row: &Row, ron: &str) -> Result<Edit, EditError> {
        let source = &self.sources[row.source];
        if source.layout.is_some() {
            return Err(EditError::WrongRow);
        }
        let replacement = Replacement {
            bytes: row.bytes.clone(),
            chars: one_value(&with_plain_line_ends(ron.trim()))?,
        };
        Ok(self.edit(source, replacement))
    }

    /// Whether [`rewrite`](Self::rewrite) takes this row.
    pub fn can_rewrite(&self, row: &Row) -> bool {
        self.sources[row.source].layout.is_none()
    }

    /// Adds a drop at the end of a [list](Row::is_list), with a weight of 1 if the list has weights.
    ///
    /// # Errors
    ///
    /// The id is empty, the row is no list, or its spreadsheet has no column for the kind.
    pub fn add(&self, list: &Row, kind: IdKind, id: &str) -> Result<Edit, EditError> {
        let source = &self.sources[list.source];
        let id = Some(with_plain_line_ends(id.trim())).filter(|it| !it.is_empty());
        let id = id.ok_or(EditError::Empty)?;
        let replacement = match (list.list, &source.layout) {
            (
                Some(List::Ron {
                    bracket,
                    is_weighted,
                }),
                _,
            ) => {
                let member = match is_weighted {
                    true => format!("(weight: 1, drop: {})", kind.node(&id)),
                    false => kind.node(&id),
                };
                members::append(&source.text, &source.brackets[bracket], &member)
            }
            (
                Some(List::Sheet {
                    last_row,
                    is_weighted,
                }),
                Some(layout),
            ) => {
                let last = &layout.rows[last_row];
                let kind_word = kind.to_string();
                let mut cells = vec![("table", last.table.as_str()), ("id", &id)];
                cells.extend(is_weighted.then_some(("weight", "1")));
                if kind != IdKind::Item || layout.position("kind").is_some() {
                    cells.push(("kind", &kind_word));
                }
                insert_row(layout, last.bytes.end, &cells)?
            }
            _ => return Err(EditError::WrongRow),
        };
        Ok(self.edit(source, replacement))
    }

    /// Removes a row from its list. `None` if it is in none.
    pub fn remove(&self, row: &Row) -> Option<Edit> {
        let source = &self.sources[row.source];
        let replacement = match row.membership? {
            Membership::Ron(Member { bracket, position }) => {
                members::remove(&source.text, &source.brackets[bracket], position)
            }
            Membership::Sheet => Replacement {
                bytes: row.bytes.start..source.text.len().min(row.bytes.end + 1),
                chars: String::new(),
            },
        };
        Some(self.edit(source, replacement))
    }

    /// The index of the next row in the list that `rows[index]` is in.
    pub fn next_in_list(&self, index: usize) -> Option<usize> {
        self.neighbour(index, index + 1..self.rows.len())
    }

    /// The index of the row before `rows[index]` in its list.
    pub fn previous_in_list(&self, index: usize) -> Option<usize> {
        self.neighbour(index, (0..index).rev())
    }

    fn neighbour(&self, index: usize, mut others: impl Iterator<Item = usize>) -> Option<usize> {
        let row = self.rows.get(index).filter(|it| it.membership.is_some())?;
        let found = others.find(|at| self.rows[*at].depth <= row.depth)?;
        (self.rows[found].depth == row.depth).then_some(found)
    }

    /// Swaps `rows[index]` with the next in its list. `None` if there is none.
    pub fn swap_with_next(&self, index: usize) -> Option<Edit> {
        let next = &self.rows[self.next_in_list(index)?];
        let row = &self.rows[index];
        let source = &self.sources[row.source];
        let replacement = match row.membership? {
            Membership::Ron(Member { bracket, position }) => {
                let bracket = &source.brackets[bracket];
                bracket.members.get(position + 1)?;
                members::swap(&source.text, bracket, position)
            }
            Membership::Sheet => {
                members::swap_bytes(&source.text, row.bytes.clone(), next.bytes.clone())
            }
        };
        Some(self.edit(source, replacement))
    }
}

impl Edit {
    /// Adds a table that drops nothing to the draft's file at `index`.
    pub(in crate::edit) fn new_table(
        version: u64,
        index: usize,
        file: &DraftFile,
        name: &str,
    ) -> Result<Self, EditError> {
        let text = file.text();
        let replacement = if let Some(layout) = &file.outline.layout {
            let cells = [("table", name), ("kind", "nothing"), ("weight", "1")];
            insert_row(layout, text.trim_end_matches('\n').len(), &cells)?
        } else {
            let table = format!("{}: OneOf([(weight: 1, drop: Nothing)])", quoted(name));
            let sections = sections(text).ok_or(EditError::NotOneValue)?;
            let mut loot = (sections.members.iter())
                .filter(|it| it.key.clone().is_some_and(|key| text[key] == *LOOT));
            match loot.find_map(|it| Value::at(text, it.value.clone()).bracket) {
                Some(tables) => members::append(text, &tables, &table),
                None => members::append(text, &sections, &format!("{LOOT}: {{{table}}}")),
            }
        };
        Ok(Self {
            version,
            file: index,
            replacement,
        })
    }
}

fn one_value(typed: &str) -> Result<String, EditError> {
    (value::is_one_value(typed).then(|| typed.to_owned())).ok_or(EditError::NotOneValue)
}

fn set_cell(layout: &Layout, row: usize, position: usize, cell: String) -> Replacement {
    let row = &layout.rows[row];
    match row.cells.get(position) {
        Some(old) => Replacement {
            bytes: old.bytes.clone(),
            chars: cell,
        },
        None => Replacement {
            bytes: row.bytes.end..row.bytes.end,
            chars: (layout.separator.to_string()).repeat(position + 1 - row.cells.len()) + &cell,
        },
    }
}

/// A row after the line that ends at the byte `at`, with these texts in the columns of these names.
fn insert_row(
    layout: &Layout,
    at: usize,
    texts: &[(&'static str, &str)],
) -> Result<Replacement, EditError> {
    let mut cells = vec![String::new(); layout.width];
    for (column, text) in texts {
        cells[layout.position(column).ok_or(EditError::NoColumn(column))?] = layout.cell(text);
    }
    Ok(Replacement {
        bytes: at..at,
        chars: format!("\n{}", cells.join(&layout.separator.to_string())),
    })
}
