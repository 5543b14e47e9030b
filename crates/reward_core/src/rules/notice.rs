//! Outcomes for other looters than the one that made the request.

use super::outcome::Outcome;
use crate::words::id::Id;

/// An outcome that concerns a looter, though another made the request: a partner's move in a trade,
/// a bid, or a share of a kill. It has changed none of that looter's holdings.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Notice {
    /// Whom it concerns.
    pub looter: Id,
    /// What happened.
    pub outcome: Outcome,
}

/// The notices of one request. A rule notes all whom it concerns, and the session then moves those of
/// the request's own looter to its outcomes.
#[derive(Debug, Default)]
pub(crate) struct Notices(pub(crate) Vec<Notice>);

impl Notices {
    pub(crate) fn push(&mut self, looter: Id, outcome: Outcome) {
        self.0.push(Notice { looter, outcome });
    }

    /// Takes out those for one looter.
    pub(crate) fn take_for(&mut self, looter: Id) -> impl Iterator<Item = Outcome> {
        let own = self.0.extract_if(.., move |it| it.looter == looter);
        own.map(|notice| notice.outcome)
    }
}
