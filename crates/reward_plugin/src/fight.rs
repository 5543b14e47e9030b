//! Fights, and the level-ups that wait for their end.

use bevy::prelude::*;
use reward_core::Request;

use crate::request::{Asked, RewardRequest, receive};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<LeveledUp>()
        .add_observer(receive::<FightBegan>)
        .add_observer(receive::<FightEnded>);
}

/// Says that a looter's fight has begun, so that level-ups wait from now on. Without it, a fight
/// begins with the first kill.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct FightBegan {
    /// Who fights.
    pub looter: Entity,
}

impl FightBegan {
    /// The start of this looter's fight.
    pub fn new(looter: Entity) -> Self {
        Self { looter }
    }
}

impl RewardRequest for FightBegan {
    fn resolve(&self, _: &World) -> Asked {
        Asked::new(self.looter, Request::BeginFight)
    }
}

/// Says that a looter's fight has ended. Its level-ups follow in
/// [`RewardSystems::LevelUp`](crate::RewardSystems::LevelUp), or sooner if another request follows,
/// and what lasted for one fight ends.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct FightEnded {
    /// Who fought.
    pub looter: Entity,
}

impl FightEnded {
    /// The end of this looter's fight.
    pub fn new(looter: Entity) -> Self {
        Self { looter }
    }
}

impl RewardRequest for FightEnded {
    fn resolve(&self, _: &World) -> Asked {
        Asked::new(self.looter, Request::EndFight)
    }
}

/// A looter gained a level. There is one of these for each level, and that level's grants follow it.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LeveledUp {
    /// Who gained it.
    #[event_target]
    pub looter: Entity,
    /// The level reached.
    pub level: u32,
}
