//! The one request that takes two looters.

use super::{Session, request::Request};
use crate::{
    holdings::holder::HolderMut,
    rules::{gift, outcome::Outcome, work::Work},
    words::{refusal::Refusal, reward::Reward, vars::Vars},
};

/// What a gift led to, for each of its looters.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GiftOutcomes {
    /// The spends. They come first.
    pub giver: Vec<Outcome>,
    /// The receipt of the gift, and its grants.
    pub receiver: Vec<Outcome>,
}

impl Session<'_> {
    /// Moves currencies, items and gear from one looter to another: all of them, or none.
    ///
    /// # Errors
    ///
    /// The giver lacks something, or the receiver has no room for all. Nothing has then changed,
    /// though a looter that was new to the run has [joined](Self::join) it.
    pub fn give(
        &mut self,
        giver: &mut dyn HolderMut,
        receiver: &mut dyn HolderMut,
        goods: &[Reward],
    ) -> Result<GiftOutcomes, Refusal> {
        self.workspace.scratch.outcomes.clear();
        self.workspace.scratch.work = Work::default();
        self.join_if_new(giver);
        self.join_if_new(receiver);
        gift::check(self.tables.catalog(), giver, receiver, goods)?;
        let request = Request::give(receiver.id(), goods.to_vec());
        let mut serve = |looter: &mut dyn HolderMut| -> Result<_, Refusal> {
            self.serve_looter(looter, &request, &Vars::new())?;
            Ok(std::mem::take(&mut self.workspace.scratch.outcomes))
        };
        Ok(GiftOutcomes {
            giver: serve(giver)?,
            receiver: serve(receiver)?,
        })
    }
}
