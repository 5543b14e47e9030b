//! Which of the plugin's components are replicated, and in what form. The run is not among them.

use bevy::{ecs::relationship::Relationship, prelude::*};
use bevy_replicon::{
    postcard_utils::{entity_from_buf, entity_to_extend_mut},
    prelude::*,
    shared::replication::registry::rule_fns::{default_deserialize, default_serialize},
};
use reward_plugin::{door::Door, looter::Health, network::ServerView, prelude::*, trade::Trade};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub(crate) fn plugin(app: &mut App) {
    // The variables on a shop or a service are part of its prices. Those on a chest would give its
    // contents away.
    type HasPrices = Or<(With<Shop>, With<Service>)>;
    app.replicate_as::<Looter, ById>()
        .replicate::<Wallet>()
        .replicate::<Experience>()
        .replicate::<Stats>()
        .replicate::<Curios>()
        .replicate::<Health>()
        .replicate::<ServerView>()
        .replicate::<Told>()
        .replicate_with(without_secrets::<Inventory>())
        .replicate_with(without_secrets::<History>())
        .replicate_with(without_secrets::<Trade>())
        .replicate_filtered::<Vars, Or<(With<Looter>, With<Shop>, With<Service>)>>()
        .replicate_with(without_secrets::<Offer>())
        .replicate_with(relationship::<OfferedTo>())
        .replicate_with(without_secrets::<Pickup>())
        .replicate_with(without_secrets::<Ware>())
        .replicate_with(relationship::<SoldBy>())
        .replicate::<Door>()
        .replicate_as::<Chest, ById>()
        .replicate_as::<Opened, Present>()
        .replicate_as::<Shop, ById>()
        .replicate_as::<Service, ById>()
        .replicate_as::<UsedUp, Present>()
        .replicate_filtered::<RollKey, HasPrices>();
}

/// Taken off an entity and put back whenever an outcome names it.
///
/// Replicon sends a change to a component unreliably, so it could arrive after the event that tells of
/// it. But with an insertion or a removal all of that entity's changes go reliably, and events wait for
/// those. So a client's observer of `Granted` finds the wallet changed, as in a local game.
#[derive(Component, Serialize, Deserialize)]
pub(crate) struct Told;

/// The rule for a component that may hold gear, whose seed would tell every reforge to come.
pub(crate) fn without_secrets<C: Component + Serialize + DeserializeOwned>() -> RuleFns<C> {
    RuleFns::new(
        |context, component, bytes| {
            reward_core::without_secrets(|| default_serialize(context, component, bytes))
        },
        default_deserialize,
    )
}

fn relationship<R: Relationship>() -> RuleFns<R> {
    RuleFns::new(
        |_, relationship: &R, bytes| Ok(entity_to_extend_mut(&relationship.get(), bytes)?),
        |context, bytes| Ok(R::from(context.get_mapped(entity_from_buf(bytes)?))),
    )
}

/// A component that holds nothing but an id.
#[derive(Serialize, Deserialize)]
struct ById(Id);

/// A component that holds nothing.
#[derive(Serialize, Deserialize)]
struct Present;

macro_rules! conversions {
    ($($component:ty, $wire:ty: $to:expr, $from:expr;)*) => {$(
        impl From<$component> for $wire {
            fn from(component: $component) -> Self {
                $to(component)
            }
        }

        impl From<$wire> for $component {
            fn from(wire: $wire) -> Self {
                $from(wire)
            }
        }
    )*};
}

conversions! {
    Looter, ById: |it: Looter| ById(it.id()), |it: ById| Looter::new(it.0);
    Chest, ById: |it: Chest| ById(it.table), |it: ById| Chest::new(it.0);
    Shop, ById: |it: Shop| ById(it.id), |it: ById| Shop::new(it.0);
    Service, ById: |it: Service| ById(it.id), |it: ById| Service::new(it.0);
    Opened, Present: |_| Present, |_| Opened;
    UsedUp, Present: |_| Present, |_| UsedUp;
}
