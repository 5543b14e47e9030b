//! Caches that recompute a value when its key changes, and not in every frame.
//!
//! `Memo` computes on the spot. `BackgroundMemo` computes in a `BackgroundJob`.

use reward_core::Tables;

use crate::job::BackgroundJob;

/// Caches the value for the most recent key. For values that are quick enough to compute while
/// drawing.
pub(crate) struct Memo<K, V>(Option<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    pub(crate) fn get(&mut self, key: K, compute: impl FnOnce() -> V) -> &V {
        self.0.take_if(|(cached_key, _)| *cached_key != key);
        &self.0.get_or_insert_with(|| (key, compute())).1
    }
}

/// A cache key that changes when the tables are loaded again. It compares by identity, not by
/// contents.
#[derive(Clone)]
pub(crate) struct TablesVersion(Tables);

impl TablesVersion {
    pub(crate) fn of(tables: &Tables) -> Self {
        Self(tables.clone())
    }
}

impl PartialEq for TablesVersion {
    fn eq(&self, other: &Self) -> bool {
        self.0.is_same(&other.0)
    }
}

/// Caches a value that may take many frames to compute. One job runs at a time, and the previous
/// value is returned meanwhile, so the panel neither stalls nor flickers if the key changes in
/// every frame.
pub(crate) struct BackgroundMemo<K, V> {
    latest: Option<(K, V)>,
    job: Option<(K, BackgroundJob<V>)>,
}

impl<K, V> Default for BackgroundMemo<K, V> {
    fn default() -> Self {
        Self {
            latest: None,
            job: None,
        }
    }
}

impl<K: PartialEq, V: Send + 'static> BackgroundMemo<K, V> {
    /// The latest finished value with its key, which may be older than `key`.
    ///
    /// If no job is running and the value is not for `key`, this starts one. `prepare` runs on this
    /// thread to copy the job's inputs, and returns the closure that the job runs.
    pub(crate) fn get<W>(&mut self, key: K, prepare: impl FnOnce() -> W) -> Option<&(K, V)>
    where
        W: FnOnce() -> V + Send + 'static,
    {
        self.get_in_steps(key, || {
            let compute = prepare();
            async { compute() }
        })
    }

    /// As [`get`](Self::get), for work [in steps](BackgroundJob::in_steps).
    pub(crate) fn get_in_steps<W>(&mut self, key: K, prepare: impl FnOnce() -> W) -> Option<&(K, V)>
    where
        W: Future<Output = V> + Send + 'static,
    {
        if let Some((job_key, job)) = self.job.take_if(|(_, job)| job.is_finished()) {
            self.latest = Some((job_key, job.finish()));
        }
        if self.job.is_none()
            && self
                .latest
                .as_ref()
                .is_none_or(|(cached_key, _)| *cached_key != key)
        {
            self.job = Some((key, BackgroundJob::in_steps(prepare())));
        }
        self.latest.as_ref()
    }

    /// As [`get`](Self::get), but it neither starts a job nor takes in one that has finished.
    pub(crate) fn latest(&self) -> Option<&(K, V)> {
        self.latest.as_ref()
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    #[test]
    fn a_memo_computes_once_for_each_change_of_its_key() {
        let mut memo = Memo::default();
        let mut computed = Vec::new();
        for key in [1, 1, 2, 2, 1] {
            memo.get(key, || computed.push(key));
        }
        assert_eq!(computed, [1, 2, 1]);
    }

    #[test]
    fn a_background_memo_returns_the_old_value_until_the_next_is_ready() {
        let mut memo = BackgroundMemo::default();
        while memo.get(1, || || "first").is_none() {
            thread::yield_now();
        }
        let (sender, receiver) = std::sync::mpsc::channel::<()>();
        memo.get(2, || move || receiver.recv().map_or("second", |()| "never"));
        assert_eq!(memo.get(3, || || "skipped"), Some(&(1, "first")));
        drop(sender);
        while memo.get(2, || || "again") != Some(&(2, "second")) {
            thread::yield_now();
        }
        assert!(memo.job.is_none());
    }
}
