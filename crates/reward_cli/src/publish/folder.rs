//! The folder of a published site, in which only what `publish` wrote is replaced or removed.
//!
//! A list in the folder has the hash and the path of each file. A line is added before its file is
//! written, so the next run can go on after one that was stopped.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::file_names::hash;
use crate::failure::Failure;

const LIST: &str = ".rewards-site";
const HEADING: &str = "# The files that `rewards publish` wrote, and may replace.\n";

/// Each file is written here and then renamed, so that none is ever left half written.
const DRAFT: &str = ".rewards-site.draft";

const SUBFOLDERS: [&str; 2] = ["tables", "drops"];

pub struct Folder {
    root: PathBuf,
    /// The hashes that each file has had from earlier runs.
    earlier: BTreeMap<String, BTreeSet<u64>>,
    written: BTreeMap<String, u64>,
    list: File,
}

impl Folder {
    /// Fails, having changed nothing, if someone else's file stands where one of `files` goes.
    pub fn open(root: &Path, files: &[String]) -> Result<Self, Failure> {
        let list_path = root.join(LIST);
        let list = match plain_file(&list_path)?.map(String::from_utf8) {
            None if root.join(DRAFT).symlink_metadata().is_ok() => {
                return Err(Failure::Foreign(root.join(DRAFT)));
            }
            None => String::new(),
            Some(Ok(text)) if text.is_empty() || text.starts_with(HEADING) => text,
            Some(_) => return Err(Failure::Foreign(list_path)),
        };
        let mut earlier = BTreeMap::<_, BTreeSet<_>>::new();
        for (hash, file) in list.lines().filter_map(parse_line) {
            earlier.entry(file.to_owned()).or_default().insert(hash);
        }
        for folder in SUBFOLDERS.map(|name| root.join(name)) {
            // A link could lead out of the site.
            if folder.symlink_metadata().is_ok_and(|it| !it.is_dir()) {
                return Err(Failure::Foreign(folder));
            }
        }
        for file in files {
            let path = root.join(file);
            let is_ours = |bytes: Vec<u8>| {
                earlier
                    .get(file)
                    .is_some_and(|it| it.contains(&hash(&bytes)))
            };
            if !plain_file(&path)?.is_none_or(is_ours) {
                return Err(Failure::Foreign(path));
            }
        }
        for folder in SUBFOLDERS.map(|name| root.join(name)) {
            fs::create_dir_all(&folder).map_err(|cause| Failure::Write(folder, cause))?;
        }
        // A stopped run may have left its last line unfinished.
        let start = if list.is_empty() { HEADING } else { "\n" };
        let list = File::options().create(true).append(true).open(&list_path);
        let list = list.and_then(|mut file| file.write_all(start.as_bytes()).map(|()| file));
        Ok(Self {
            root: root.into(),
            written: BTreeMap::new(),
            list: list.map_err(|cause| Failure::Write(list_path, cause))?,
            earlier,
        })
    }

    pub fn write(&mut self, file: &str, text: &str) -> Result<(), Failure> {
        let hash = hash(text.as_bytes());
        self.written.insert(file.to_owned(), hash);
        let listed = self.list.write_all(line(file, hash).as_bytes());
        listed.map_err(|cause| Failure::Write(self.root.join(LIST), cause))?;
        replace(&self.root, file, text)
    }

    /// Removes the pages that the site no longer has, unless someone has changed them.
    pub fn finish(self) -> Result<(), Failure> {
        for (file, hashes) in &self.earlier {
            let path = self.root.join(file);
            let is_ours = |bytes: Vec<u8>| hashes.contains(&hash(&bytes));
            if !self.written.contains_key(file)
                && plain_file(&path).ok().flatten().is_some_and(is_ours)
            {
                fs::remove_file(&path).map_err(|cause| Failure::Write(path, cause))?;
            }
        }
        drop(self.list);
        let lines = self.written.iter().map(|(file, hash)| line(file, *hash));
        replace(
            &self.root,
            LIST,
            &lines.fold(HEADING.to_owned(), |all, it| all + &it),
        )
    }
}

fn replace(root: &Path, file: &str, text: &str) -> Result<(), Failure> {
    let draft = root.join(DRAFT);
    let path = root.join(file);
    _ = fs::remove_file(&draft);
    let written = File::create_new(&draft).and_then(|mut it| it.write_all(text.as_bytes()));
    (written.and_then(|()| fs::rename(&draft, &path))).map_err(|cause| Failure::Write(path, cause))
}

/// A file's bytes; `None` if nothing has that name, and an error if it is a link or a folder.
fn plain_file(path: &Path) -> Result<Option<Vec<u8>>, Failure> {
    let unreadable = |cause| Failure::Write(path.into(), cause);
    match path.symlink_metadata() {
        Ok(found) if found.is_file() => fs::read(path).map(Some).map_err(unreadable),
        Ok(_) => Err(Failure::Foreign(path.into())),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(unreadable(cause)),
    }
}

fn line(file: &str, hash: u64) -> String {
    format!("{hash:016x} {file}\n")
}

/// `None` unless the line names a file within the site, so that an edited list removes no other.
fn parse_line(line: &str) -> Option<(u64, &str)> {
    let (hash, file) = line.split_once(' ')?;
    let name = match file.split_once('/') {
        Some((folder, name)) => SUBFOLDERS.contains(&folder).then_some(name)?,
        None => file,
    };
    let is_safe = |c: char| c.is_ascii_alphanumeric() || "_-.".contains(c);
    let is_within = name.chars().all(is_safe) && !name.starts_with('.');
    Some((u64::from_str_radix(hash, 16).ok()?, file)).filter(|_| is_within)
}
