//! An adventure: floors on one life, each of which pays when it is cleared.

use bevy::prelude::*;
pub use reward_core::rules::adventure::AdventureRules;
use reward_core::session::Request;

use crate::request::{RewardRequest, lookup::Lookup, receive, resolved::Resolved};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<FloorCleared>()
        .add_observer(receive::<ClearFloor>);
}

/// Pays a looter for clearing a floor, once, by the `adventure` section.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn take_stairs(mut commands: Commands, hero: Single<Entity, With<Looter>>) {
///     // A `FloorCleared` follows, then the grants of `clear_heal` and `clear_gives`.
///     commands.trigger(ClearFloor::new(*hero, 1));
/// }
/// # let tables = r#"(version: 1, adventure: (floors: 3, clear_gives: Currency("gold", 10)))"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.run_system_cached(take_stairs).unwrap();
/// # assert_eq!(world.get::<Wallet>(hero).unwrap().get("gold"), 10);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct ClearFloor {
    /// Who cleared it.
    pub looter: Entity,
    /// Which floor, from 1.
    pub floor: u32,
}

impl ClearFloor {
    /// Says that `looter` has cleared `floor`.
    pub fn new(looter: Entity, floor: u32) -> Self {
        Self { looter, floor }
    }
}

impl RewardRequest for ClearFloor {
    fn resolve(&self, _: Lookup) -> Resolved {
        Resolved::new(self.looter, Request::clear_floor(self.floor))
    }
}

/// A [`ClearFloor`] was served. Its grants follow.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FloorCleared {
    /// Who cleared it.
    #[event_target]
    pub looter: Entity,
    /// Which floor.
    pub floor: u32,
    /// Whether it was the adventure's last, which pays nothing.
    pub last: bool,
}
