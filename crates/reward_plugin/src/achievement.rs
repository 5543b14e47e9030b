//! Achievements: flags that the profile keeps, each of which pays once.

use bevy::prelude::*;
pub use reward_core::rules::achievement::AchievementInfo;
use reward_core::{Id, session::Request};

use crate::request::{RewardRequest, lookup::Lookup, receive, resolved::Resolved};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Achieved>()
        .add_observer(receive::<Achieve>);
}

/// Earns an entry of the `achievements` section. It pays once, and is a flag from then on. It goes
/// to the profile at once, with what the tables keep of its pay.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct Achieve {
    /// Who is paid.
    pub looter: Entity,
    /// Which achievement.
    pub id: Id,
}

impl Achieve {
    /// Says that `looter` has earned this achievement.
    pub fn new(looter: Entity, id: impl Into<Id>) -> Self {
        Self {
            looter,
            id: id.into(),
        }
    }
}

impl RewardRequest for Achieve {
    fn resolve(&self, _: Lookup) -> Resolved {
        Resolved::new(self.looter, Request::achieve(self.id))
    }
}

/// An achievement went into the [`Profile`](crate::run::Profile). Its grants follow.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Achieved {
    /// Who earned it.
    #[event_target]
    pub looter: Entity,
    /// Which achievement.
    pub id: Id,
}
