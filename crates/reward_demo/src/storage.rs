//! Keeps saves. One that cannot be written is held in memory, so that no run is lost while the game is on.

use std::{collections::HashMap, path::Path};

use serde::{Serialize, de::DeserializeOwned};

use crate::platform::Disk;

pub struct Storage {
    disk: Disk,
    /// By name, as RON.
    unwritten: HashMap<&'static str, String>,
}

impl Storage {
    /// In the folder that is named, or else in the usual place, if the system has one.
    pub fn new(folder: Option<&Path>) -> Option<Self> {
        Some(Self {
            disk: Disk::new(folder)?,
            unwritten: HashMap::new(),
        })
    }

    pub fn read<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, String> {
        match self.unwritten.get(name) {
            Some(text) => ron::from_str(text)
                .map(Some)
                .map_err(|error| error.to_string()),
            None => self.disk.read(name),
        }
    }

    pub fn write(&mut self, name: &'static str, save: &impl Serialize) -> Result<(), String> {
        self.unwritten.remove(name);
        self.disk.write(name, save).inspect_err(|_| {
            self.unwritten
                .extend(ron::to_string(save).map(|text| (name, text)));
        })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_save_that_cannot_be_written_is_read_all_the_same_until_a_later_one_can() {
        let parent = tempfile::tempdir().unwrap();
        let folder = parent.path().join("saves");
        fs::write(&folder, "in the way").unwrap();
        let mut storage = Storage::new(Some(&folder)).unwrap();
        assert!(storage.write("run", &1).is_err());
        assert_eq!(storage.read("run"), Ok(Some(1)));
        fs::remove_file(&folder).unwrap();
        assert_eq!(storage.write("run", &2), Ok(()));
        assert_eq!(storage.read("run"), Ok(Some(2)));
    }
}
