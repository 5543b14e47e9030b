//! Save files that a crash cannot spoil.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::{Serialize, de::DeserializeOwned};
use thiserror::Error;

/// A folder of RON saves, each written atomically: a process that dies while saving leaves the
/// earlier save whole.
///
/// It stores any serde value. Put the run, the profile and your own state in one, and they can never
/// be out of step.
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
            let text =
                ron::ser::to_string_pretty(save, ron::ser::PrettyConfig::new().depth_limit(4));
            fs::create_dir_all(&self.0)?;
            let mut draft = tempfile::Builder::new()
                .prefix(".draft")
                .tempfile_in(&self.0)?;
            draft.write_all(text.map_err(io::Error::other)?.as_bytes())?;
            draft.as_file().sync_all()?;
            draft.persist(&path)?;
            Ok(())
        };
        write().map_err(|cause| SaveError::Io { path, cause })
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
            let lines = bytes.trim_ascii_end().split(|byte| *byte == b'\n').count();
            let cause = match line >= lines && !matches!(error.code, ron::Error::Message(_)) {
                true => format!("it seems to be cut off ({})", error.code),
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
