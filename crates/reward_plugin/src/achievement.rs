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
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn on_victory(mut commands: Commands, hero: Single<Entity, With<Looter>>) {
///     // Pays the first time, and is refused after that.
///     commands.trigger(Achieve::new(*hero, "first_boss"));
/// }
/// # let tables = r#"(version: 1, achievements: {"first_boss": (gives: Currency("gems", 5))})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.run_system_cached(on_victory).unwrap();
/// # assert!(world.resource::<Profile>().has_achievement("first_boss"));
/// ```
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
