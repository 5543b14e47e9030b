//! Work that may take many frames.

use std::{
    pin::Pin,
    task::{Context, Poll, Waker},
    thread::{self, JoinHandle},
    time::Duration,
};

pub(crate) use bevy::tasks::futures_lite::future::yield_now as end_step;
use bevy::{
    platform::{cell::SyncCell, time::Instant},
    tasks::futures_lite::future::block_on,
};

/// Whether a job gets a thread. Bevy's task pools would not do, since they run on the main thread
/// without the `multi_threaded` feature.
pub(crate) const HAS_THREADS: bool = !cfg!(target_family = "wasm");

/// How long a job without a thread goes on taking steps in one frame.
const SLICE: Duration = Duration::from_millis(12);

/// A computation on a thread of its own or, on the web, in a slice of each frame.
pub(crate) enum BackgroundJob<V> {
    Running(JoinHandle<V>),
    Sliced(SyncCell<Pin<Box<dyn Future<Output = V> + Send>>>),
    Done(V),
}

impl<V: Send + 'static> BackgroundJob<V> {
    /// Starts work that is one step.
    pub(crate) fn start(compute: impl FnOnce() -> V + Send + 'static) -> Self {
        Self::in_steps(async { compute() })
    }

    /// Starts work that awaits [`end_step`] wherever a slice may end.
    pub(crate) fn in_steps(work: impl Future<Output = V> + Send + 'static) -> Self {
        match HAS_THREADS {
            true => Self::Running(thread::spawn(|| block_on(work))),
            false => Self::Sliced(SyncCell::new(Box::pin(work))),
        }
    }

    /// Call it in each frame, since a job without a thread works only here.
    pub(crate) fn is_finished(&mut self) -> bool {
        let start = Instant::now();
        while let Self::Sliced(work) = self
            && start.elapsed() < SLICE
        {
            let mut context = Context::from_waker(Waker::noop());
            if let Poll::Ready(value) = work.get().as_mut().poll(&mut context) {
                *self = Self::Done(value);
            }
        }
        match self {
            Self::Running(thread) => thread.is_finished(),
            Self::Sliced(_) => false,
            Self::Done(_) => true,
        }
    }

    /// Waits for the value. If the thread panicked, the panic continues on this thread.
    pub(crate) fn finish(self) -> V {
        match self {
            Self::Running(thread) => {
                (thread.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            }
            Self::Sliced(work) => block_on(SyncCell::to_inner(work)),
            Self::Done(value) => value,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    };

    use super::*;

    #[test]
    fn a_job_without_a_thread_gives_the_frame_back_and_goes_on_in_the_next() {
        let may_end = Arc::new(AtomicBool::new(false));
        let is_to_end = Arc::clone(&may_end);
        let mut job = BackgroundJob::Sliced(SyncCell::new(Box::pin(async move {
            while !is_to_end.load(Relaxed) {
                end_step().await;
            }
            "done"
        })));
        assert!(!job.is_finished());
        may_end.store(true, Relaxed);
        while !job.is_finished() {}
        assert_eq!(job.finish(), "done");
    }
}
