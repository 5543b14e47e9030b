//! Supplies a reader from the disk, from memory, or from the files that a compiled set has kept.

use std::sync::Arc;

use super::{File, TableReader};
use crate::{reading::disk, tables::Tables, words::diagnostic::Diagnostics};

/// The files that a set was read from, kept so that it can be edited, or a layer laid over it.
pub(crate) struct SetFiles {
    pub(crate) paths: Vec<String>,
    /// For each of `paths`.
    pub(crate) bytes: Vec<Arc<[u8]>>,
    /// The index of each layer's own file.
    pub(crate) layers: Vec<usize>,
}

impl SetFiles {
    /// Whether a later layer has another file under the path of this one.
    pub(crate) fn is_shadowed(&self, at: usize) -> bool {
        let mut later = self.paths.iter().zip(&self.bytes).skip(at + 1);
        later.any(|(path, bytes)| *path == self.paths[at] && *bytes != self.bytes[at])
    }

    pub(super) fn of(files: Vec<File>) -> Self {
        Self {
            bytes: files
                .iter()
                .filter_map(|it| it.bytes.clone()?.ok())
                .collect(),
            layers: (1..files.len())
                .filter(|at| files[*at].root == *at)
                .collect(),
            paths: files.into_iter().map(|it| it.path).collect(),
        }
    }
}

impl TableReader {
    /// Starts with the files that `tables` were read from, which it does not want again. This is
    /// how a layer is laid over a preset.
    ///
    /// ```
    /// # use reward_core::{Preset, TableReader};
    /// let files = [("mod.ron", r#"(version: 1, loot: {"pot": Currency("gold", 3)})"#)];
    /// let reader = TableReader::over(&Preset::Dungeon.tables()).with_layer("mod.ron");
    /// let tables = reader.read_from(&files)?;
    /// assert!(tables.loot().contains("pot") && tables.loot().contains("chest"));
    /// # Ok::<(), reward_core::diagnostic::Diagnostics>(())
    /// ```
    pub fn over(tables: &Tables) -> Self {
        let files = &tables.0.files;
        let root = Self::new(files.paths.first().map_or("", String::as_str));
        let layers = files.layers.iter().map(|at| files.paths[*at].as_str());
        let mut reader = layers.fold(root, Self::with_layer);
        for bytes in &files.bytes {
            reader.supply(Ok::<_, &str>(bytes));
        }
        // These files may be in no folder that the caller can list.
        reader.next_spelling = reader.files.len();
        reader
    }

    /// Supplies each wanted file from these paths and contents, and [finishes](Self::finish).
    ///
    /// # Errors
    ///
    /// Every mistake that was found.
    pub fn read_from(mut self, files: &[(&str, impl AsRef<[u8]>)]) -> Result<Tables, Diagnostics> {
        while let Some(wanted) = self.wanted() {
            let file = files.iter().find(|(path, _)| *path == wanted);
            self.supply(file.map(|(_, bytes)| bytes).ok_or("there is no such file"));
        }
        while let Some(folder) = self.wanted_folder() {
            let inside = files
                .iter()
                .filter_map(|(path, _)| path.strip_prefix(&folder));
            let names = inside.filter_map(|path| path.split('/').next());
            let names = names.map(str::to_owned).collect();
            self.supply_folder(folder, names);
        }
        self.finish()
    }

    /// Supplies each wanted file from the disk, and [finishes](Self::finish).
    ///
    /// # Errors
    ///
    /// Every mistake that was found, and each file that cannot be read.
    pub fn read_from_disk(mut self) -> Result<Tables, Diagnostics> {
        while let Some(path) = self.wanted() {
            self.supply(disk::read_bounded(path));
        }
        while let Some(folder) = self.wanted_folder() {
            let names = disk::names_in(&folder);
            self.supply_folder(folder, names);
        }
        self.finish()
    }
}
