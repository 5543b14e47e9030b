//! The things that are held by the count, and that a game may keep in a store of its own.

use std::fmt;

use super::{
    id::Id,
    subject::{RewardKind, Subject},
};

/// Something that a [`Store`](crate::holdings::Store) can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Good {
    /// The currency with this id.
    Currency(Id),
    /// The item with this id.
    Item(Id),
    /// The custom reward with this id. Only a game's own store holds these.
    Custom(Id),
}

impl Good {
    /// The good that a subject is, if it is one.
    #[inline]
    pub fn of(subject: impl Into<Subject>) -> Option<Self> {
        let Subject { kind, id } = subject.into();
        match kind {
            RewardKind::Currency => id.map(Self::Currency),
            RewardKind::Item => id.map(Self::Item),
            RewardKind::Custom => id.map(Self::Custom),
            _ => None,
        }
    }

    /// Its id in the tables.
    pub fn id(self) -> Id {
        match self {
            Self::Currency(id) | Self::Item(id) | Self::Custom(id) => id,
        }
    }
}

impl From<Good> for Subject {
    #[inline]
    fn from(good: Good) -> Self {
        match good {
            Good::Currency(id) => Self::currency(id),
            Good::Item(id) => Self::item(id),
            Good::Custom(id) => Self::custom(id),
        }
    }
}

impl fmt::Display for Good {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Subject::from(*self).fmt(f)
    }
}
