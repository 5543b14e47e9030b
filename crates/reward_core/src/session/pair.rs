//! The requests that take two looters: a gift, and the confirmation of a trade.

use std::mem::take;

use super::{Session, request::Request};
use crate::{
    holdings::holder::HolderMut,
    rules::{gift, outcome::Outcome},
    words::{refusal::Refusal, reward::Reward, vars::Vars},
};

/// What a gift or a trade's confirmation led to, for each of its looters.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PairOutcomes {
    /// For the one that made the request. They come first.
    pub looter: Vec<Outcome>,
    /// For the receiver of the gift, or the partner in the trade.
    pub other: Vec<Outcome>,
}

impl Session<'_> {
    /// Serves a request that names a [second looter](Request::other_looter), which is `other`.
    ///
    /// # Errors
    ///
    /// Why it was refused. Nothing has then changed, though a looter that was new to the run has
    /// [joined](Self::join) it.
    pub fn serve_pair(
        &mut self,
        looter: &mut dyn HolderMut,
        other: &mut dyn HolderMut,
        request: &Request,
    ) -> Result<PairOutcomes, Refusal> {
        self.workspace.scratch.begin_request();
        if request.other_looter() != Some(other.id()) {
            return Err(Refusal::NoLooter);
        }
        self.admit(looter)?;
        self.admit(other)?;
        let catalog = self.tables.catalog();
        let mut outcomes = PairOutcomes::default();
        match *request {
            Request::Give { ref goods, .. } => {
                gift::check(catalog, looter, other, goods)?;
                self.swap([looter, other], [goods, &[]], &mut outcomes)?;
            }
            Request::ConfirmTrade { revision, .. } => {
                let notices = &mut self.workspace.scratch.notices;
                let deal = (self.run.trades).confirm(catalog, looter, other, revision, notices)?;
                outcomes.looter.extend(notices.take_for(looter.id()));
                outcomes.other.extend(notices.take_for(other.id()));
                if let Some(deal) = deal {
                    let goods = [&deal.from_looter[..], &deal.from_partner];
                    self.swap([looter, other], goods, &mut outcomes)?;
                }
            }
            _ => {}
        }
        Ok(outcomes)
    }

    /// Has each looter give its `goods`, which were checked, to the other. Both hand over before
    /// either receives, since what one gives may make the room for what it gets.
    fn swap(
        &mut self,
        looters: [&mut dyn HolderMut; 2],
        goods: [&[Reward]; 2],
        outcomes: &mut PairOutcomes,
    ) -> Result<(), Refusal> {
        let ids = [looters[0].id(), looters[1].id()];
        let outcomes = [&mut outcomes.looter, &mut outcomes.other];
        let mut parcels = Vec::new();
        for (giver, receiver) in [(0, 1), (1, 0)] {
            if !goods[giver].is_empty() {
                let request = Request::give(ids[receiver], goods[giver].to_vec());
                self.serve_looter(looters[giver], &request, &Vars::new())?;
                outcomes[giver].extend(take(&mut self.workspace.scratch.outcomes));
                parcels.push((receiver, request, self.workspace.scratch.parcel.take()));
            }
        }
        for (receiver, request, parcel) in parcels {
            self.workspace.scratch.parcel = parcel;
            self.serve_looter(looters[receiver], &request, &Vars::new())?;
            outcomes[receiver].extend(take(&mut self.workspace.scratch.outcomes));
        }
        Ok(())
    }
}
