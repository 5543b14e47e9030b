//! Why a question about odds has no answer.

use thiserror::Error;

use crate::words::{id::Id, refusal::Refusal, subject::Subject};

/// Why a question about odds has no answer. "Never" and "no weight gives it" are answers.
#[derive(Clone, Debug, PartialEq, Error)]
#[non_exhaustive]
pub enum Unanswered {
    /// The tables lack an id, or a roll would be refused.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// A number in the question is 0, or past its [`limit`](crate::limit).
    #[error("a question takes from 1 to {most} {what}, not {asked}")]
    #[non_exhaustive]
    OutOfRange {
        /// What the number counts, such as "rolls".
        what: &'static str,
        /// The number.
        asked: u64,
        /// Its limit.
        most: u64,
    },
    /// The wanted chance is not from 0 to 1.
    #[error("a chance runs from 0 to 1, not {0}")]
    BadChance(f64),
    /// The table gives several kinds of drop with one id.
    #[error("`{table}` gives both {first} and {second}; name one as in `{}`", prefixed(*.first))]
    #[non_exhaustive]
    Ambiguous {
        /// The table.
        table: Id,
        /// One of the drops.
        first: Subject,
        /// Another.
        second: Subject,
    },
    /// The rolls have too many states to follow, and are too many to estimate.
    #[error(
        "`{table}` has too many states to follow over that many rolls; an estimate reaches about {reach}"
    )]
    #[non_exhaustive]
    TooManyRolls {
        /// The table.
        table: Id,
        /// About how many rolls in a row can be estimated.
        reach: u64,
    },
    /// The question needs exact odds, and this table's are estimates.
    #[error("the odds of `{0}` are estimates, and this question needs exact ones")]
    NotExact(Id),
    /// [`Progress::cancel`](crate::Progress::cancel) was called.
    #[error("the work was cancelled")]
    Cancelled,
}

impl Unanswered {
    pub(crate) fn check_range(what: &'static str, asked: u64, most: u64) -> Result<(), Self> {
        match (1..=most).contains(&asked) {
            true => Ok(()),
            false => Err(Self::OutOfRange { what, asked, most }),
        }
    }
}

fn prefixed(subject: Subject) -> String {
    format!("{}:{}", subject.kind, subject.name())
}
