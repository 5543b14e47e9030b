//! Long work that another thread can watch and stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// How many jobs' results are held at once.
const JOBS_A_BATCH: u64 = 256;

/// How far a simulation has come. Share it with the thread that draws the progress bar.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    /// Nothing is done yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many rolls or runs are finished.
    pub fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    /// The finished share of the work, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        (self.done() as f32 / self.total.load(Relaxed).max(1) as f32).min(1.0)
    }

    /// Asks the work to stop. It soon returns the result of what it has finished.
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

    /// Does numbered jobs, on all threads if there are any, and hands over their results in order.
    /// The error is that of the first job to fail.
    pub(crate) fn spread<T: Send, E: Send>(
        &self,
        jobs: u64,
        work: impl Fn(u64) -> Result<T, E> + Sync,
        mut take: impl FnMut(T),
    ) -> Result<(), E> {
        let first_failed = AtomicU64::new(u64::MAX);
        let work = |job| {
            let wanted = job < first_failed.load(Relaxed) && !self.is_cancelled();
            wanted.then(|| work(job).inspect_err(|_| _ = first_failed.fetch_min(job, Relaxed)))
        };
        let mut from = 0;
        while from < jobs && !self.is_cancelled() {
            let batch = 0..JOBS_A_BATCH.min(jobs - from) as usize;
            #[cfg(feature = "parallel")]
            let results: Vec<_> = {
                use rayon::prelude::*;
                let batch = batch.into_par_iter().with_max_len(1);
                batch.map(|at| work(from + at as u64)).collect()
            };
            #[cfg(not(feature = "parallel"))]
            let results = batch.map(|at| work(from + at as u64));
            for result in results.into_iter().flatten() {
                take(result?);
            }
            from = from.saturating_add(JOBS_A_BATCH);
        }
        Ok(())
    }
}
