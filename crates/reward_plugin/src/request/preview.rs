//! Serves a request on a copy of the run.

use bevy::prelude::*;
use reward_core::{
    Id, Refusal, Rejection,
    holdings::Holder,
    rules::Outcome,
    session::{Peek, Request, RewardSettings, Run},
};

use super::{
    lookup::Lookup,
    resolved::{Check, Resolved},
};

impl Resolved {
    /// Serves it on a copy. `holding` finds a looter by its entity, and `holding_of` by its id.
    pub(crate) fn preview<H: Holder>(
        self,
        peek: Peek,
        settings: &RewardSettings,
        lookup: Lookup,
        holding: impl Fn(Entity) -> Option<H>,
        holding_of: impl Fn(Id) -> Option<H>,
    ) -> Result<Vec<Outcome>, Refusal> {
        let looter = self.looter.map(|it| holding(it).ok_or(Refusal::NoLooter));
        let looter = looter.transpose()?;
        let request = &self.request?;
        let stand_in;
        let mut peek = peek;
        if let Some(view) = self.looter.and_then(|it| lookup.server_view(it)) {
            if !needs_only_holdings(request) {
                return Err(Refusal::Rejected(Rejection::OnlyOnServer));
            }
            let ware = match self.check {
                Check::Ware(ware) => Some(*ware),
                Check::None | Check::Role => None,
            };
            peek = view.peek(peek.tables);
            stand_in = Run::stand_in(peek.run.vars().clone(), ware);
            peek.run = &stand_in;
        }
        match (&looter, request.other_looter()) {
            (Some(looter), Some(other)) => {
                let other = self.target.map_or_else(|| holding_of(other), &holding);
                let outcomes =
                    peek.preview_pair(settings, looter, &other.ok_or(Refusal::NoLooter)?, request)?;
                Ok([outcomes.looter, outcomes.other].concat())
            }
            _ => {
                let looter = looter.as_ref().map(|it| it as _);
                peek.preview(settings, looter, request, &self.vars)
            }
        }
    }
}

/// Whether a client, which has neither the seed nor the run, can tell if a request would be met.
fn needs_only_holdings(request: &Request) -> bool {
    matches!(
        request,
        Request::Buy { .. }
            | Request::Sell { .. }
            | Request::EquipGear { .. }
            | Request::UnequipGear { .. }
            | Request::SellGear { .. }
            | Request::DiscardGear { .. }
            | Request::DropGoods { .. }
    )
}
