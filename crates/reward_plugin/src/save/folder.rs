//! Save files that a crash cannot spoil.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::{Serialize, de::DeserializeOwned};
use tempfile::NamedTempFile;
use thiserror::Error;

/// How the name of a save that is still being written starts.
const DRAFT: &str = ".unfinished-save-";

/// A folder of RON saves, each written atomically: a process that dies while saving leaves the
/// earlier save whole.
///
/// It stores any serde value. Put the run, the profile and your own state in one, and they can never
/// be out of step. `RunSave` and `ProfileSave` check their own version as they are read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveFolder(PathBuf);

/// Why a save could not be written or read. The file is as it was.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The system refused.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The file is cut off, damaged, or of a newer version.
    #[error("{}:{line}:{column}: cannot read this save: {cause}", path.display())]
    #[non_exhaustive]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// Where reading stopped.
        line: usize,
        /// Where reading stopped.
        column: usize,
        /// Why.
        cause: String,
    },
}

impl SaveFolder {
    /// The saves in this folder. It is made when the first is written.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }

    /// The saves of the game with this name, in the user's data folder; `None` on a system that has
    /// no such folder.
    pub fn for_game(name: &str) -> Option<Self> {
        directories::ProjectDirs::from("", "", name).map(|dirs| Self::new(dirs.data_dir()))
    }

    /// The folder.
    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// The file of the save with this name.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(format!("{name}.ron"))
    }

    /// Writes a save beside its file, flushes it to the disk, and only then puts it in its place.
    ///
    /// # Errors
    ///
    /// The system refused, or the value cannot be written as RON.
    pub fn write(&self, name: &str, save: &impl Serialize) -> Result<(), SaveError> {
        let path = self.path(name);
        let write = || {
            // Only the outer four levels get a line for each field, which keeps a large save short.
            let text =
                ron::ser::to_string_pretty(save, ron::ser::PrettyConfig::new().depth_limit(4));
            fs::create_dir_all(&self.0)?;
            self.clear_drafts();
            let mut draft = self.new_draft()?;
            draft.write_all(text.map_err(io::Error::other)?.as_bytes())?;
            draft.as_file().sync_all()?;
            draft.persist(&path)?;
            Ok(())
        };
        write().map_err(|cause| SaveError::Io { path, cause })
    }

    /// An empty draft, locked so that another writer's `clear_drafts` leaves it alone.
    fn new_draft(&self) -> io::Result<NamedTempFile> {
        loop {
            let draft = tempfile::Builder::new()
                .prefix(DRAFT)
                .tempfile_in(&self.0)?;
            // On a file system without locks `clear_drafts` deletes nothing, so failing here does
            // no harm.
            _ = draft.as_file().lock();
            // Another writer may have cleared it before it was locked.
            if draft.path().try_exists()? {
                return Ok(draft);
            }
        }
    }

    /// Deletes the drafts that nobody has locked: those of processes that died while saving.
    fn clear_drafts(&self) {
        for entry in fs::read_dir(&self.0).into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(DRAFT)
                && let Ok(draft) = fs::File::open(entry.path())
                && draft.try_lock().is_ok()
            {
                // The lock is held until the draft is gone, so its writer cannot miss that.
                _ = fs::remove_file(entry.path());
            }
        }
    }

    /// Reads a save; `None` if there is none.
    ///
    /// # Errors
    ///
    /// The system refused, or the file is cut off, damaged or of a newer version.
    pub fn read<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, SaveError> {
        let path = self.path(name);
        let bytes = match fs::read(&path) {
            Ok(bytes) => bytes,
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(cause) => return Err(SaveError::Io { path, cause }),
        };
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        ron::de::from_bytes(bytes).map(Some).map_err(|error| {
            let ron::error::Position { line, col: column } = error.span.end;
            let cause = match is_cut_off(bytes) {
                true => "it seems to be cut off".into(),
                false => error.code.to_string(),
            };
            SaveError::Unreadable {
                path,
                line,
                column,
                cause,
            }
        })
    }

    /// Deletes a save, if there is one.
    ///
    /// # Errors
    ///
    /// The system refused.
    pub fn remove(&self, name: &str) -> Result<(), SaveError> {
        let path = self.path(name);
        match fs::remove_file(&path) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                Err(SaveError::Io { path, cause })
            }
            _ => Ok(()),
        }
    }
}

/// Whether RON text is empty, or ends inside brackets or a string.
fn is_cut_off(text: &[u8]) -> bool {
    let mut open = 0_i64;
    let mut in_string = false;
    let mut bytes = text.iter();
    while let Some(byte) = bytes.next() {
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => _ = bytes.next(),
            (b'(' | b'[' | b'{', false) => open += 1,
            (b')' | b']' | b'}', false) => open -= 1,
            _ => {}
        }
    }
    open > 0 || in_string || text.trim_ascii().is_empty()
}
