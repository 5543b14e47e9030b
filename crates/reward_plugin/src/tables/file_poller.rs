//! Notices the changes that Bevy's watcher does not report: an older file renamed over a table, a
//! file deleted, or a missing include that appears.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    io,
    time::Duration,
};

use bevy::{
    asset::{AssetPath, AssetServerMode, AsyncReadExt, io::Reader},
    platform::time::Instant,
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};
use reward_core::limit;

const POLL_INTERVAL: Duration = Duration::from_millis(500);

/// One byte past the limit is enough to refuse a file of any size.
pub(super) async fn read_bounded(file: &mut dyn Reader) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(limit::SET_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .await?;
    Ok(bytes)
}

/// Each file of a set, with a hash of its bytes if it could be read.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Snapshot(Vec<(AssetPath<'static>, Option<u64>)>);

impl Snapshot {
    pub(super) fn note(&mut self, path: AssetPath<'static>, bytes: Option<&[u8]>) {
        let hash = |bytes: &[u8]| {
            let mut hasher = DefaultHasher::new();
            bytes.hash(&mut hasher);
            hasher.finish()
        };
        self.0.push((path, bytes.map(hash)));
    }

    async fn retake(self, server: AssetServer) -> Self {
        let mut now = Self::default();
        for (path, _) in self.0 {
            let bytes = read(&server, &path).await;
            now.note(path, bytes.as_deref());
        }
        now
    }
}

async fn read(server: &AssetServer, path: &AssetPath<'static>) -> Option<Vec<u8>> {
    let source = server.get_source(path.source()).ok()?;
    let mut file = source.reader().read(path.path()).await.ok()?;
    read_bounded(&mut file).await.ok()
}

/// Reads the files again now and then, off the main thread, while the game watches its assets.
#[derive(Default)]
pub(super) struct FilePoller {
    loaded: Snapshot,
    /// What the latest look found, and how many in a row have found that.
    found: (Snapshot, u32),
    look: Option<Task<Snapshot>>,
    began: Option<Instant>,
}

impl FilePoller {
    /// Notes what a load has read, and says whether that is new.
    pub(super) fn accept(&mut self, loaded: &Snapshot) -> bool {
        let is_new = self.loaded != *loaded;
        if is_new {
            *self = Self {
                loaded: loaded.clone(),
                began: self.began,
                ..default()
            };
        }
        is_new
    }

    /// True once for each change. It takes two looks that agree, so that a file which is being
    /// written can come to rest, and the watcher can be first.
    pub(super) fn sees_change(&mut self, server: &AssetServer) -> bool {
        if !server.watching_for_changes() || server.mode() != AssetServerMode::Unprocessed {
            return false;
        }
        let Some(look) = &mut self.look else {
            if self
                .began
                .is_none_or(|began| began.elapsed() >= POLL_INTERVAL)
            {
                self.began = Some(Instant::now());
                self.look =
                    Some(IoTaskPool::get().spawn(self.loaded.clone().retake(server.clone())));
            }
            return false;
        };
        let Some(now) = check_ready(look) else {
            return false;
        };
        let in_a_row = if now == self.found.0 {
            self.found.1.saturating_add(1)
        } else {
            1
        };
        self.look = None;
        self.found = (now, in_a_row);
        in_a_row == 2 && self.found.0 != self.loaded
    }
}
