//! Sends an event in both of the ways that a game may listen: as a message, and to observers.

use bevy::{ecs::event::EventKey, prelude::*};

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

/// As [`emit`], for an event that is too large to copy for observers unless it has any.
pub(crate) fn emit_large<E: Message + Clone + for<'a> Event<Trigger<'a>: Default>>(
    world: &mut World,
    event: E,
) {
    let key = world.event_key::<E>();
    if key.is_some_and(|key| has_observer(world, key)) {
        return emit(world, event);
    }
    world.write_message(event);
    world.flush();
}

/// Whether the event with this key may have an observer.
#[inline]
pub(crate) fn has_observer(world: &World, key: EventKey) -> bool {
    world.observers().try_get_observers(key).is_some()
}
