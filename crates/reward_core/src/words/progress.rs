//! Runs a long simulation as jobs, while another thread watches its progress or cancels it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// How many jobs run before their results are handed over. It bounds the results held in memory.
const JOBS_PER_BATCH: u64 = 256;

/// How far a simulation has come. Share it with the thread that draws the progress bar.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    /// A progress of zero, not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many steps are finished: rolls, runs, tables, entries or expectations.
    pub fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    /// The finished share of the work, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        (self.done() as f32 / self.total.load(Relaxed).max(1) as f32).min(1.0)
    }

    /// Asks the work to stop. A simulation then returns what it has finished, and any other question
    /// says that it was cancelled.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    #[inline]
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    pub(crate) fn start(&self, total: u64) {
        self.done.store(0, Relaxed);
        self.total.store(total, Relaxed);
    }

    pub(crate) fn advance(&self, by: u64) {
        self.done.fetch_add(by, Relaxed);
    }

    /// Calls `work` for each job number in `0..jobs`, on all threads with the `parallel` feature,
    /// and passes the results to `take` in job order. If jobs fail, the error is that of the one
    /// with the lowest number, however the threads were scheduled.
    pub(crate) fn spread<T: Send, E: Send>(
        &self,
        jobs: u64,
        work: impl Fn(u64) -> Result<T, E> + Sync,
        mut take: impl FnMut(T),
    ) -> Result<(), E> {
        let first_failed = AtomicU64::new(u64::MAX);
        let work = |job| {
            // A job after a failed one is skipped. An earlier job still runs, since its error would
            // take precedence.
            let wanted = job < first_failed.load(Relaxed) && !self.is_cancelled();
            wanted.then(|| work(job).inspect_err(|_| _ = first_failed.fetch_min(job, Relaxed)))
        };
        let mut batch_start = 0;
        while batch_start < jobs && !self.is_cancelled() {
            let batch = 0..JOBS_PER_BATCH.min(jobs - batch_start) as usize;
            #[cfg(feature = "parallel")]
            let results: Vec<_> = {
                use rayon::prelude::*;
                let batch = batch.into_par_iter().with_max_len(1);
                batch.map(|at| work(batch_start + at as u64)).collect()
            };
            #[cfg(not(feature = "parallel"))]
            let results = batch.map(|at| work(batch_start + at as u64));
            for result in results.into_iter().flatten() {
                take(result?);
            }
            batch_start = batch_start.saturating_add(JOBS_PER_BATCH);
        }
        Ok(())
    }
}
