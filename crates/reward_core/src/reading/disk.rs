//! Reads files and folders from the disk.

use std::{
    fs::{self, File},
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

/// The names in a folder; none if it cannot be listed. An empty path is the working folder.
pub(crate) fn names_in(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter();
    (entries.flatten().flatten())
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect()
}
