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

/// As much as a main thread has, for the odds of the deepest tables.
const STACK: usize = 8 << 20;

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
        .stack_size(STACK)
        .build()?;
    let template = "{bar:30.cyan} {human_pos} of {human_len} {msg}, {eta} left";
    let bar = ProgressBar::new(total).with_message(unit);
    let draw = |bar: &ProgressBar, progress: &Progress| bar.set_position(progress.done());
    Ok(watched(bar, template, draw, |it| pool.install(|| work(it))))
}

/// Does work whose size is not known beforehand, with a sign of life if it takes long.
pub fn with_spinner<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let template = "{spinner:.cyan} working for {elapsed}{msg}";
    let draw = |bar: &ProgressBar, progress: &Progress| {
        if progress.fraction() > 0.0 {
            bar.set_message(format!(", {:.0}% done", progress.fraction() * 100.0));
        }
        bar.tick();
    };
    watched(ProgressBar::new_spinner(), template, draw, work)
}

fn watched<T>(
    bar: ProgressBar,
    template: &str,
    draw: fn(&ProgressBar, &Progress),
    work: impl FnOnce(&Progress) -> T,
) -> T {
    let style = ProgressStyle::with_template(template);
    let bar = bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let progress = &Progress::new();
    let (finished, wait) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while wait.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                draw(&bar, progress);
            }
            bar.finish_and_clear();
        });
        let _ends_the_bar = finished;
        work(progress)
    })
}
