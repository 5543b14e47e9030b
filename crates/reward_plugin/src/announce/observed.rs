//! Whether the events that a kill sends have any observer, and so must be triggered.

use bevy::{ecs::event::EventKey, prelude::*};
use reward_core::rules::Outcome;

use super::Relayed;
use crate::{emit::has_observer, grant::Granted, kill::KillSettled};

/// Whether the events that every kill sends have any observer, as a batch begins.
#[derive(Clone, Copy)]
pub(crate) struct ObservedEvents {
    pub(super) granted: bool,
    pub(super) kill_settled: bool,
    pub(super) relayed: bool,
}

/// The keys of the events that each outcome of a kill asks about. To find one by its type takes as long
/// as all the rest of that question.
#[derive(Resource, Clone, Copy)]
pub(crate) struct EventKeys {
    granted: EventKey,
    kill_settled: EventKey,
    relayed: EventKey,
}

impl FromWorld for EventKeys {
    fn from_world(world: &mut World) -> Self {
        Self {
            granted: world.register_event_key::<Granted>(),
            kill_settled: world.register_event_key::<KillSettled>(),
            relayed: world.register_event_key::<Relayed>(),
        }
    }
}

impl EventKeys {
    pub(crate) fn observed(self, world: &World) -> ObservedEvents {
        let is_relayed = self.is_relayed(world);
        ObservedEvents {
            granted: is_relayed || has_observer(world, self.granted),
            kill_settled: is_relayed || has_observer(world, self.kill_settled),
            relayed: is_relayed,
        }
    }

    /// Whether an outcome's message is all that there is to tell of it. An event that had no observer
    /// may have got one from an earlier outcome's.
    #[inline]
    pub(super) fn is_unheard(self, world: &World, had: ObservedEvents, outcome: &Outcome) -> bool {
        #[expect(
            clippy::wildcard_enum_match_arm,
            reason = "no other has its message yet"
        )]
        match outcome {
            Outcome::Granted { .. } => !had.granted && !has_observer(world, self.granted),
            Outcome::KillSettled { .. } => {
                !had.kill_settled && !has_observer(world, self.kill_settled)
            }
            _ => false,
        }
    }

    #[inline]
    pub(crate) fn is_relayed(self, world: &World) -> bool {
        has_observer(world, self.relayed)
    }
}
