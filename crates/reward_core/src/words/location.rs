//! Where a node of a table is written.

use std::fmt;

use super::id::Id;

/// Where a node of a table is written. `Display` gives `file:line`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The table that holds it.
    pub table: Id,
    /// The file's path, as [`Tables::files`](crate::Tables::files) has it.
    pub file: Id,
    /// The line, from 1.
    pub line: u32,
    /// How many bytes of that line come before it.
    pub(crate) indent: u32,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}
