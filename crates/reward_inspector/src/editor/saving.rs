//! Writes a draft's files to the disk.
//!
//! Every file is first compared with what the draft knows of it, and written beside itself. Only if
//! all of that went well is each renamed into place, so no file is ever half written. A built-in file has
//! no place on the disk, and does not hold up the others.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use bevy::{
    asset::{AssetPath, io::AssetReaderError},
    prelude::*,
    tasks::block_on,
};
use reward_core::{
    Id, Tables,
    edit::{Draft, DraftFile},
};
use reward_plugin::tables::TableStatus;
use tempfile::NamedTempFile;

/// What a save does with a file whose conflict the designer has been shown.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OnConflict {
    Stop,
    /// The disk's version is kept in a file beside it.
    Overwrite,
}

/// How saving went for one file.
pub(crate) struct Saved {
    pub(crate) path: Id,
    pub(crate) result: SaveResult,
}

pub(crate) enum SaveResult {
    Written {
        bytes: Vec<u8>,
        /// Where the version that was overwritten is kept.
        theirs: Option<PathBuf>,
    },
    /// It holds these bytes now, so nothing was saved.
    ChangedOnDisk(Vec<u8>),
    /// It is built in, or its asset source is not a folder on the disk.
    NoFile,
    Failed(String),
}

/// One file to save.
struct Order {
    path: Id,
    asset: Option<AssetPath<'static>>,
    bytes: Vec<u8>,
    /// What the disk must hold.
    expected: Vec<u8>,
    keeps_expected: bool,
}

/// A file that is written beside its place.
struct Staged {
    order: Order,
    place: PathBuf,
    file: NamedTempFile,
}

/// The work of saving each file that has unsaved edits, to be done on any thread.
pub(super) fn prepare(
    world: &World,
    draft: &Draft,
    on_conflict: OnConflict,
) -> impl FnOnce() -> Vec<Saved> + Send + use<> {
    let order = |file: &DraftFile| {
        let theirs = file
            .conflict()
            .filter(|_| on_conflict == OnConflict::Overwrite);
        Order {
            path: file.path(),
            asset: asset_of(world, file.path()),
            bytes: file.bytes(),
            expected: theirs.unwrap_or(file.saved_bytes()).to_vec(),
            keeps_expected: theirs.is_some(),
        }
    };
    let is_due = |file: &&DraftFile| file.is_unsaved() || file.conflict().is_some();
    let orders: Vec<_> = draft.files().filter(is_due).map(order).collect();
    let server = world.get_resource::<AssetServer>().cloned();
    move || save(server.as_ref(), orders)
}

fn asset_of(world: &World, path: Id) -> Option<AssetPath<'static>> {
    (world.resource::<TableStatus>()).asset_of(world.resource::<Tables>(), path.as_str())
}

/// What a file of the set holds now, if it is on the disk.
pub(super) fn read(world: &World, path: Id) -> Option<Vec<u8>> {
    fs::read(locate(world.get_resource()?, &asset_of(world, path)?)?).ok()
}

fn save(server: Option<&AssetServer>, orders: Vec<Order>) -> Vec<Saved> {
    let mut staged = Vec::new();
    let mut results = Vec::new();
    for order in orders {
        let path = order.path;
        match stage(server, order) {
            Ok(it) => staged.push(it),
            Err(result) => results.push(Saved { path, result }),
        }
    }
    // An edit to one file may need that to another.
    if (results.iter()).all(|it| matches!(it.result, SaveResult::NoFile)) {
        results.extend(staged.into_iter().map(|it| Saved {
            path: it.order.path,
            result: it.commit().unwrap_or_else(SaveResult::from),
        }));
    }
    results
}

fn stage(server: Option<&AssetServer>, order: Order) -> Result<Staged, SaveResult> {
    let place = (server.zip(order.asset.as_ref())).and_then(|(server, it)| locate(server, it));
    // A symbolic link stays one.
    let place = fs::canonicalize(place.ok_or(SaveResult::NoFile)?)?;
    let on_disk = fs::read(&place)?;
    if on_disk != order.expected && on_disk != order.bytes {
        return Err(SaveResult::ChangedOnDisk(on_disk));
    }
    // A rename would replace a file that version control has locked in this way.
    let permissions = fs::metadata(&place)?.permissions();
    if permissions.readonly() {
        return Err(SaveResult::Failed("the file is read-only".into()));
    }
    let file = write_beside(&place, ".unfinished-", "", &order.bytes)?;
    file.as_file().set_permissions(permissions)?;
    Ok(Staged { order, place, file })
}

impl Staged {
    fn commit(self) -> io::Result<SaveResult> {
        let mut theirs = None;
        if self.order.keeps_expected {
            let name = self.place.file_name().unwrap_or_default().to_string_lossy();
            let prefix = format!("{name}.theirs-");
            let copy = write_beside(&self.place, &prefix, ".bak", &self.order.expected)?;
            theirs = Some(copy.keep()?.1);
        }
        self.file.persist(&self.place)?;
        let bytes = self.order.bytes;
        Ok(SaveResult::Written { bytes, theirs })
    }
}

fn write_beside(
    place: &Path,
    prefix: &str,
    suffix: &str,
    bytes: &[u8],
) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    let mut file = (builder.prefix(prefix).suffix(suffix)).tempfile_in(place.with_file_name(""))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// Where an asset is on the disk.
///
/// An asset source's own writer cannot keep a file's permissions or a link, nor wait for the disk. A
/// source does not tell its folder either, except in the error for a file that is not there. One that
/// has no folder gives back just the path that it was asked for.
fn locate(server: &AssetServer, asset: &AssetPath) -> Option<PathBuf> {
    // The web has no writer, and could not wait for its reader.
    let source = (server.get_source(asset.source()).ok()).filter(|it| it.writer().is_ok())?;
    let absent = asset.path().with_file_name(".no-such-asset");
    match block_on(source.reader().read(&absent)) {
        Err(AssetReaderError::NotFound(whole)) if whole != absent => {
            Some(whole.with_file_name(asset.path().file_name()?))
        }
        _ => None,
    }
}

impl From<io::Error> for SaveResult {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}
