//! Answers that are worked out when their question changes, not in every frame.

use std::thread::{self, JoinHandle};

use reward_core::Tables;

/// An answer that is quick enough to work out while drawing.
pub(crate) struct Memo<K, V>(Option<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    pub(crate) fn get(&mut self, key: K, work: impl FnOnce() -> V) -> &V {
        self.0.take_if(|(known, _)| *known != key);
        &self.0.get_or_insert_with(|| (key, work())).1
    }
}

/// A key that changes when the tables are loaded again.
#[derive(Clone)]
pub(crate) struct Load(Tables);

impl Load {
    pub(crate) fn of(tables: &Tables) -> Self {
        Self(tables.clone())
    }
}

impl PartialEq for Load {
    fn eq(&self, other: &Self) -> bool {
        self.0.is_same(&other.0)
    }
}

/// Work on a thread of its own: Bevy's pools run on the main thread without `multi_threaded`.
pub(crate) enum Job<V> {
    Running(JoinHandle<V>),
    Done(V),
}

impl<V: Send + 'static> Job<V> {
    pub(crate) fn start(work: impl FnOnce() -> V + Send + 'static) -> Self {
        if cfg!(target_family = "wasm") {
            Self::Done(work())
        } else {
            Self::Running(thread::spawn(work))
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        match self {
            Self::Running(thread) => thread.is_finished(),
            Self::Done(_) => true,
        }
    }

    pub(crate) fn finish(self) -> V {
        match self {
            Self::Running(thread) => {
                (thread.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            }
            Self::Done(value) => value,
        }
    }
}

/// An answer that may take many frames. One question is worked on at a time, and the last answer
/// stands meanwhile, so a game that changes in every frame neither stalls nor flickers.
pub(crate) struct Slow<K, V> {
    answer: Option<(K, V)>,
    job: Option<(K, Job<V>)>,
}

impl<K, V> Default for Slow<K, V> {
    fn default() -> Self {
        Self {
            answer: None,
            job: None,
        }
    }
}

impl<K: PartialEq, V: Send + 'static> Slow<K, V> {
    /// The latest answer, with the question that it answers.
    pub(crate) fn get<W>(&mut self, key: K, prepare: impl FnOnce() -> W) -> Option<&(K, V)>
    where
        W: FnOnce() -> V + Send + 'static,
    {
        if let Some((asked, job)) = self.job.take_if(|(_, job)| job.is_finished()) {
            self.answer = Some((asked, job.finish()));
        }
        if self.job.is_none() && self.answer.as_ref().is_none_or(|(known, _)| *known != key) {
            self.job = Some((key, Job::start(prepare())));
        }
        self.answer.as_ref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_memo_works_once_for_each_change_of_its_key() {
        let mut memo = Memo::default();
        let mut worked = Vec::new();
        for key in [1, 1, 2, 2, 1] {
            memo.get(key, || worked.push(key));
        }
        assert_eq!(worked, [1, 2, 1]);
    }

    #[test]
    fn a_slow_answer_stands_until_the_next_is_ready() {
        let mut slow = Slow::default();
        while slow.get(1, || || "first").is_none() {
            thread::yield_now();
        }
        let (release, gate) = std::sync::mpsc::channel::<()>();
        slow.get(2, || move || gate.recv().map_or("second", |()| "never"));
        assert_eq!(slow.get(3, || || "skipped"), Some(&(1, "first")));
        drop(release);
        while slow.get(2, || || "again") != Some(&(2, "second")) {
            thread::yield_now();
        }
        assert!(slow.job.is_none());
    }
}
