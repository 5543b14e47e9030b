//! The two rewards that a monster's level pays.

use std::mem::ManuallyDrop;

use crate::{
    holdings::{catalog::Catalog, holder::HolderMut},
    words::{id::Id, reward::Reward, source::Source, subject::Subject},
};

/// Experience or gold. A [`Reward`] may own memory, so each step of a grant writes one out, reads it
/// back and asks for its kind. This is only numbers, and stays in the processor's registers.
#[derive(Clone, Copy)]
pub(crate) enum Payout {
    Exp(u64),
    Gold(Id, u64),
}

impl Payout {
    #[inline]
    pub(crate) fn reward(self) -> Reward {
        match self {
            Self::Exp(amount) => Reward::exp(amount),
            Self::Gold(id, amount) => Reward::currency(id, amount),
        }
    }

    #[inline]
    pub(super) fn subject(self) -> Subject {
        self.reward().subject()
    }

    #[inline]
    pub(crate) fn portable_hash(self) -> u64 {
        // This reward owns nothing, and dropping it would still cost a call.
        ManuallyDrop::new(self.reward()).portable_hash()
    }

    #[inline]
    pub(super) fn is_nothing(self) -> bool {
        matches!(self, Self::Exp(0) | Self::Gold(_, 0))
    }

    /// As [`Catalog::apply`].
    #[inline(always)]
    pub(crate) fn apply(self, catalog: &Catalog, to: &mut dyn HolderMut) -> Self {
        match self {
            Self::Exp(amount) => Self::Exp(to.experience_mut().gain(amount)),
            Self::Gold(id, amount) => {
                Self::Gold(id, catalog.add_currency(to, id, amount, Source::Kill))
            }
        }
    }
}
