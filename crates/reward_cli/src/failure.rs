//! Why a command ends early, and how that is told.

use std::{
    fmt::Display,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anstyle::{AnsiColor, Style};
use reward_core::{
    Id, Refusal,
    diagnostic::{Diagnostics, Escaped},
    loot::odds::Unanswered,
};
use thiserror::Error;

#[derive(Debug, Error)]
pub enum Failure {
    #[error(transparent)]
    Files(#[from] Diagnostics),
    /// The mistakes have been shown already.
    #[error("the tables do not load")]
    Checked,
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Unanswered(#[from] Unanswered),
    /// The command did its work, and the tables are not as it was asked to find them.
    #[error("{0}")]
    Unmet(String),
    /// As `Unmet`, where all has been said already.
    #[error("an expectation is not met")]
    Told,
    #[error(
        "`{}` is not as `publish` left it, so nothing was written; move it, or choose another folder",
        .0.display()
    )]
    Foreign(PathBuf),
    #[error("cannot lay out a page: {0}")]
    Page(#[from] askama::Error),
    #[error("`{}` exists already, so nothing was written; choose another folder", .0.display())]
    Exists(PathBuf),
    #[error("cannot write `{}`: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    pub fn report(self) -> ExitCode {
        match self {
            // The reader has all that it wants, as with `| head`.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Told => {}
            Self::Files(report) => show(&report),
            failure => tell("error", AnsiColor::BrightRed, failure),
        }
        ExitCode::FAILURE
    }
}

pub fn suggestion(nearest: Option<Id>) -> String {
    nearest.map_or_else(String::new, |id| format!("; did you mean `{id}`?"))
}

pub fn show(report: &Diagnostics) {
    if !report.is_empty() {
        _ = writeln!(anstream::stderr(), "{}\n", report.colored());
    }
}

pub fn warn(message: impl Display) {
    tell("warning", AnsiColor::Yellow, message);
}

fn tell(severity: &str, color: AnsiColor, message: impl Display) {
    let style = Style::new().bold().fg_color(Some(color.into()));
    let message = message.to_string();
    _ = writeln!(
        anstream::stderr(),
        "{style}{severity}{style:#}: {}",
        Escaped(&message)
    );
}
