//! Notices the changes that Bevy's watcher does not report: a file that was written earlier and is
//! only renamed over a table (which changes no contents), a file deleted, or a missing include that
//! appears.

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

/// Reads a file up to one byte past the limit on a whole set's size. That byte is enough for the
/// core to refuse the set, so a huge file is never held in memory.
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

    /// The same files as they are now.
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
    /// The files as the latest load read them.
    loaded: Snapshot,
    /// The files as the latest poll read them.
    polled: Snapshot,
    /// How many polls in a row have read the same as `polled`.
    agreeing_polls: u32,
    running_poll: Option<Task<Snapshot>>,
    last_poll_began: Option<Instant>,
}

impl FilePoller {
    /// Notes what a load has read, and says whether that is new.
    pub(super) fn accept(&mut self, loaded: &Snapshot) -> bool {
        let is_new = self.loaded != *loaded;
        if is_new {
            *self = Self {
                loaded: loaded.clone(),
                last_poll_began: self.last_poll_began,
                ..default()
            };
        }
        is_new
    }

    /// Call it each frame. It is true once for each change, when two polls in a row agree on it: by
    /// then a file that was being written is whole, and Bevy's watcher has had its chance to
    /// reload.
    pub(super) fn sees_change(&mut self, server: &AssetServer) -> bool {
        // With the asset processor on, loads read its output and not these files, so the two would
        // never be in step.
        if !server.watching_for_changes() || server.mode() != AssetServerMode::Unprocessed {
            return false;
        }
        let Some(poll) = &mut self.running_poll else {
            if self
                .last_poll_began
                .is_none_or(|began| began.elapsed() >= POLL_INTERVAL)
            {
                self.last_poll_began = Some(Instant::now());
                let poll = self.loaded.clone().retake(server.clone());
                self.running_poll = Some(IoTaskPool::get().spawn(poll));
            }
            return false;
        };
        let Some(now) = check_ready(poll) else {
            return false;
        };
        self.running_poll = None;
        self.agreeing_polls = if now == self.polled {
            self.agreeing_polls.saturating_add(1)
        } else {
            1
        };
        self.polled = now;
        self.agreeing_polls == 2 && self.polled != self.loaded
    }
}
