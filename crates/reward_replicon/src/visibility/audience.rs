//! Shows an offer or a pickup only to the clients whose looters it is for.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use reward_plugin::prelude::*;

use super::add_filter;
use crate::control::{PlayedBy, Plays};

pub(super) fn plugin(app: &mut App) {
    add_filter::<Audience>(app)
        .add_observer(follow_control)
        .add_observer(follow_loss_of_control)
        .add_observer(show_offer)
        .add_observer(show_pickup);
}

/// Hides an offer or a pickup from all clients but those that play a looter with one of these ids.
#[derive(Component, PartialEq)]
#[component(immutable)]
struct Audience(Vec<Id>);

/// The ids of the looters that a client plays.
#[derive(Component, PartialEq)]
#[component(immutable)]
struct PlayedIds(Vec<Id>);

impl VisibilityFilter for Audience {
    type ClientComponent = PlayedIds;
    type Scope = Entity;

    fn is_visible(&self, _: Entity, played: Option<&PlayedIds>) -> bool {
        played.is_some_and(|played| played.0.iter().any(|id| self.0.contains(id)))
    }
}

fn follow_control(
    inserted: On<Insert, (PlayedBy, Looter)>,
    looters: Query<&PlayedBy>,
    mut commands: Commands,
) {
    if let Ok(&PlayedBy(client)) = looters.get(inserted.entity) {
        commands.queue(move |world: &mut World| list_played_ids(world, client));
    }
}

fn follow_loss_of_control(
    discarded: On<Discard, PlayedBy>,
    looters: Query<&PlayedBy>,
    mut commands: Commands,
) {
    if let Ok(&PlayedBy(client)) = looters.get(discarded.entity) {
        commands.queue(move |world: &mut World| list_played_ids(world, client));
    }
}

fn list_played_ids(world: &mut World, client: Entity) {
    // Bevy's own commands for the relationship may still be queued.
    world.flush();
    let looters = world.get::<Plays>(client).into_iter().flat_map(Plays::iter);
    let ids = looters.filter_map(|it| world.get(it).map(Looter::id));
    let ids = PlayedIds(ids.collect());
    if let Ok(mut client) = world.get_entity_mut(client)
        && client.get() != Some(&ids)
    {
        client.insert(ids);
    }
}

fn show_offer(
    added: On<Add, OfferedTo>,
    offers: Query<&OfferedTo, Without<Remote>>,
    looters: Query<&Looter>,
    mut commands: Commands,
) {
    if let Ok(looter) = offers.get(added.entity).and_then(|it| looters.get(it.0)) {
        let audience = Audience(vec![looter.id()]);
        (commands.entity(added.entity)).try_insert((Replicated, audience));
    }
}

fn show_pickup(
    inserted: On<Insert, Pickup>,
    pickups: Query<(&Pickup, Option<&Audience>), Without<Remote>>,
    mut commands: Commands,
) {
    let Ok((pickup, shown_to)) = pickups.get(inserted.entity) else {
        return;
    };
    let audience = match pickup.bidding() {
        Some(bidding) => Some(Audience(bidding.bids().map(|(id, _)| id).collect())),
        None => pickup.is_reserved().then(|| Audience(vec![pickup.owner])),
    };
    let mut entity = commands.entity(inserted.entity);
    // Replicon weighs a filter against every client each time that it is inserted.
    match audience {
        _ if audience.as_ref() == shown_to => {}
        Some(audience) => _ = entity.try_insert(audience),
        None => _ = entity.try_remove::<Audience>(),
    }
    entity.try_insert_if_new(Replicated);
}
