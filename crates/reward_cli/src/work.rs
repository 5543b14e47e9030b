//! Long work: its threads, and its progress bar.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};
use reward_core::Progress;

use crate::{args::Shared, failure::Failure};

/// Work that ends sooner than this never shows a bar.
const TICK: Duration = Duration::from_millis(200);

/// Does `total` units of work, with a bar on standard error if that is a terminal.
pub fn with_progress<T: Send>(
    shared: &Shared,
    total: u64,
    unit: &'static str,
    work: impl FnOnce(&Progress) -> T + Send,
) -> Result<T, Failure> {
    let threads = shared.threads.map_or(0, usize::from);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()?;
    let style =
        ProgressStyle::with_template("{bar:30.cyan} {human_pos} of {human_len} {msg}, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    let progress = &Progress::new();
    let (finished, wait) = mpsc::channel::<()>();
    Ok(std::thread::scope(|scope| {
        scope.spawn(move || {
            let bar = ProgressBar::new(total).with_style(style).with_message(unit);
            while wait.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                bar.set_position(progress.done());
            }
            bar.finish_and_clear();
        });
        let _ends_the_bar = finished;
        pool.install(|| work(progress))
    }))
}
