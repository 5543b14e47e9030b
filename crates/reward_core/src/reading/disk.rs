//! Reads a file from the disk.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use crate::words::limit;

/// Reads a file up to one byte past the limit on size. That byte is enough for the caller to refuse
/// the file, so a huge one is never held in memory.
pub(crate) fn read_bounded(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(limit::SET_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}
