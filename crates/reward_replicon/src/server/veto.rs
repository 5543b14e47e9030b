//! The game's say in what clients ask for.

use bevy::prelude::*;
use reward_plugin::{prelude::*, request::RequestKind};

/// A client's request is about to be served. An observer on the server may [`veto`](Self::veto) it. The
/// plugin knows nothing of distances, so without one a client can use all that it is shown, from anywhere.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_replicon::Intended;
/// fn stay_in_reach(mut intended: On<Intended>, places: Query<&Transform>) {
///     if let Some(target) = intended.target
///         && let Ok([looter, target]) = places.get_many([intended.looter, target])
///         && looter.translation.distance(target.translation) > 3.0
///     {
///         // The client's `Refused` has `Rejection::Vetoed` with this reason.
///         intended.veto("too far");
///     }
/// }
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct Intended {
    /// The entity of the client that asks.
    pub client: Entity,
    /// The looter that it asks for, and plays.
    pub looter: Entity,
    /// Which request, as in `intended.request.is::<Buy>()`.
    pub request: RequestKind,
    /// What the looter would have to be near: the shop, chest, service or pickup, or the partner in a
    /// trade.
    pub target: Option<Entity>,
    /// What it would buy, sell, collect, drop, or lay out in a trade, or the piece of gear that it names.
    pub goods: Vec<Reward>,
    /// For a `UseService`: the option that it names.
    pub service_option: Option<Id>,
    /// For a `UseService`: its `target`, which may be any number that the client chose.
    pub service_target: Option<u64>,
    pub(super) veto: Option<Id>,
}

impl Intended {
    /// Has the request refused, for a reason that the client is told.
    pub fn veto(&mut self, reason: impl Into<Id>) {
        self.veto = Some(reason.into());
    }
}

/// The server has refused a client's message, for a log or to tell a cheat from a slow connection.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{prelude::*, request::Rejection};
/// # use reward_replicon::IntentRefused;
/// fn watch_for_cheats(refused: On<IntentRefused>) {
///     if refused.reason == Refusal::Rejected(Rejection::NotYourLooter) {
///         warn!("client {} acts for another's looter", refused.client);
///     }
/// }
/// ```
#[derive(Event, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct IntentRefused {
    /// The client's entity.
    pub client: Entity,
    /// Why.
    pub reason: Refusal,
}
