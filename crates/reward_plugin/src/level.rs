//! Level-ups, the fights that they wait for, and what a death costs.
//!
//! Experience is recorded at once, and the levels that it pays for come with [`FightEnded`]. A game
//! without fights uses [`RewardPlugin::with_immediate_level_ups`](crate::RewardPlugin::with_immediate_level_ups).

use bevy::prelude::*;
pub use reward_core::rules::level::LevelRules;
use reward_core::session::Request;

use crate::request::{RewardRequest, lookup::Lookup, receive, resolved::Resolved};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<LeveledUp>()
        .add_message::<DeathSettled>()
        .add_observer(receive::<Died>)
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
    fn resolve(&self, _: Lookup) -> Resolved {
        Resolved::new(self.looter, Request::begin_fight())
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
    fn resolve(&self, _: Lookup) -> Resolved {
        Resolved::new(self.looter, Request::end_fight())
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

/// Says that a looter died. Its fight ends, it gains the levels that it has paid for, and then it loses
/// the `levels` section's `death_loss`. The run goes on until the game ends it.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct Died {
    /// Who died.
    pub looter: Entity,
}

impl Died {
    /// Says that `looter` died.
    pub fn new(looter: Entity) -> Self {
        Self { looter }
    }
}

impl RewardRequest for Died {
    fn resolve(&self, _: Lookup) -> Resolved {
        Resolved::new(self.looter, Request::die())
    }
}

/// A [`Died`] was served.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DeathSettled {
    /// Who died.
    #[event_target]
    pub looter: Entity,
    /// The experience that it cost.
    pub exp_lost: u64,
}
