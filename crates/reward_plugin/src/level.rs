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
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn start_ambush(mut commands: Commands, hero: Single<Entity, With<Looter>>) {
///     commands.trigger(FightBegan::new(*hero));
///     // Recorded at once, but any level that it pays for waits for `FightEnded`.
///     commands.trigger(Grant::new(*hero, Reward::exp(5)));
/// }
/// # let tables = r#"(version: 1, levels: (costs: [5]))"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.run_system_cached(start_ambush).unwrap();
/// # assert!(world.get::<Experience>(hero).unwrap().is_level_up_pending());
/// ```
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
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn end_fight_when_clear(
///     mut commands: Commands,
///     monsters: Query<(), With<Monster>>,
///     hero: Single<(Entity, &History)>,
/// ) {
///     let (hero, history) = *hero;
///     if history.in_fight() && monsters.is_empty() {
///         // A `LeveledUp` follows for each level that the fight paid for.
///         commands.trigger(FightEnded::new(hero));
///     }
/// }
/// # let tables = r#"(version: 1, levels: (costs: [5]))"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.trigger(FightBegan::new(hero));
/// # world.trigger(Grant::new(hero, Reward::exp(5)));
/// # world.flush();
/// # world.run_system_cached(end_fight_when_clear).unwrap();
/// # world.run_schedule(PostUpdate);
/// # assert_eq!(world.get::<Experience>(hero).unwrap().level(), 2);
/// ```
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
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{level::Died, prelude::*};
/// fn on_death(mut commands: Commands, hero: Single<Entity, With<Looter>>) {
///     // A `DeathSettled` follows, with the experience that was lost.
///     commands.trigger(Died::new(*hero));
/// }
/// # let tables = r#"(version: 1, levels: (costs: [100], death_loss: 10))"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.trigger(Grant::new(hero, Reward::exp(50)));
/// # world.flush();
/// # world.run_system_cached(on_death).unwrap();
/// # assert!(world.get::<History>(hero).unwrap().exp_lost() > 0);
/// ```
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
