//! Tells the game, and its log, of a refusal.

use bevy::prelude::*;
use reward_core::{Refusal, Rejection};

use crate::{emit::emit, origin::Origin, queue::Queue, request::Refused};

/// The request of a client that a server is serving just now.
#[derive(Resource, Default)]
pub(crate) struct Serving(pub(crate) Option<ClientRequest>);

#[derive(Default)]
pub(crate) struct ClientRequest {
    /// What to answer the client, if the request was not met.
    pub(crate) refusal: Option<Refusal>,
}

/// Tells the game that the request at `origin` was not met.
pub(crate) fn refuse(world: &mut World, origin: &Origin, reason: Refusal) {
    if let Some(request) = &mut world.resource_mut::<Serving>().0
        && origin.depth == 0
    {
        request.refusal = Some(reason.clone());
    }
    emit_refused(world, origin, reason, false);
}

pub(super) fn emit_refused(
    world: &mut World,
    origin: &Origin,
    reason: Refusal,
    is_follow_up: bool,
) {
    let request = origin.request;
    // A client could fill the log with warnings.
    let is_clients = origin.depth == 0 && world.resource::<Serving>().0.is_some();
    if reason == Refusal::ChainTooDeep {
        world.resource_mut::<Queue>().chain.log(request);
    } else if is_routine(&reason) || (is_clients && !is_follow_up) {
        debug!("refused `{request}`: {reason}");
    } else {
        warn!("refused `{request}`: {reason}");
    }
    emit(
        world,
        Refused {
            request,
            looter: origin.looter,
            target: origin.target,
            reason,
            is_follow_up,
        },
    );
}

/// Whether a player can bring a refusal about. Any other is a mistake in the game or its tables.
fn is_routine(reason: &Refusal) -> bool {
    matches!(
        reason,
        Refusal::CannotAfford { .. }
            | Refusal::AlreadyPaid
            | Refusal::OfferClosed
            | Refusal::DoorClosed
            | Refusal::DoorFixed
            | Refusal::NothingElseToShow
            | Refusal::RoomUnclaimed
            | Refusal::FullHealth
            | Refusal::FullWallet(_)
            | Refusal::Locked { .. }
            | Refusal::NoFreeSlot { .. }
            | Refusal::FloorClosed { .. }
            | Refusal::HighestRank(_)
            | Refusal::NoEffect
            | Refusal::NoRoom(_)
            | Refusal::HoldsMost(_)
            | Refusal::NotWanted(_)
            | Refusal::NotYours
            | Refusal::BiddingOpen
            | Refusal::BiddingClosed
            | Refusal::NoTrade
            | Refusal::AlreadyTrading(_)
            | Refusal::TradeChanged
            | Refusal::PartnerCannotTrade(_)
            | Refusal::Rejected(Rejection::Stale | Rejection::Vetoed(_) | Rejection::NotConnected)
    )
}
