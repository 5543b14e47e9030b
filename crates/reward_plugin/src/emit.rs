//! Sends an event in both of the ways that a game may listen: as a message, and to observers.

use bevy::prelude::*;

/// Writes `event` as a message, and then [`trigger`]s it.
#[inline]
pub(crate) fn emit<E: Message + Clone + for<'a> Event<Trigger<'a>: Default>>(
    world: &mut World,
    event: E,
) {
    world.write_message(event.clone());
    trigger(world, event);
}

/// Runs the observers of `event` and applies their commands, so that the next event's observers see
/// the result. Alone, it is for an event whose message is written already.
#[inline]
pub(crate) fn trigger<E: for<'a> Event<Trigger<'a>: Default>>(world: &mut World, event: E) {
    world.trigger(event);
    world.flush();
}
