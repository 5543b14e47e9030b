//! Doors that show the reward behind them, for a game that is played room by room.
//!
//! The game lays out its rooms, and the `doors` section of the tables decides what each pays:
//! [`ShowDoors`] spawns an entity with a [`Door`] for each exit, [`TakeDoor`] goes through one, and
//! [`ClaimRoom`] pays once the room is won. [`Run::route`] has the rooms so far and the bags, and
//! [`LooterView::door_odds`](crate::view::LooterView::door_odds) the chances of the next doors.
//!
//! | In the `doors` section | Is |
//! |---|---|
//! | a store | a class of door rewards, such as those for this run or those that last; not a shop |
//! | its bag | copies of those rewards, which doors draw without replacement until it is refilled |
//! | a patron | one of several givers of a reward, such as a god, with a loot table of its own |
//!
//! Each room that is entered is counted, so that one store's share of the rooms can be steered toward a
//! target. `docs/doors.md` has the format.
//!
//! ```
//! use bevy::prelude::*;
//! use reward_plugin::{door::*, prelude::*};
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, RewardPlugin::new(Preset::Gauntlet).with_seed(7)))
//!     .add_observer(|shown: On<DoorsShown>, mut commands: Commands| {
//!         commands.trigger(TakeDoor::new(shown.doors[0], shown.looter));
//!         commands.trigger(ClaimRoom::new(shown.looter));
//!     });
//! let hero = app.world_mut().spawn(Looter::default()).id();
//! app.world_mut().trigger(ShowDoors::new(hero, "catacombs", ["boss", "shop"]));
//! app.update();
//! assert_eq!(app.world().get::<Wallet>(hero).unwrap().get("ichor"), 1);
//! ```

use std::collections::BTreeMap;

use bevy::prelude::*;
pub use reward_core::rules::door::{
    BagEntry, Bounty, Door, DoorOdds, DoorRewardInfo, DoorRules, Passage, PatronInfo, RegionInfo,
    Room, RoomInfo, Route, Steering, StoreInfo, Tally,
};
use reward_core::{
    Id, Refusal, Vars,
    session::{Request, Run},
};

use crate::request::{RewardRequest, lookup::Lookup, receive, resolved::Resolved};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<DoorEntities>()
        .add_message::<DoorsShown>()
        .add_message::<DoorRerolled>()
        .add_message::<DoorTaken>()
        .add_message::<RoomClaimed>()
        .add_message::<RoomForfeited>()
        .add_observer(receive::<ShowDoors>)
        .add_observer(receive::<RerollDoor>)
        .add_observer(receive::<TakeDoor>)
        .add_observer(receive::<ClaimRoom>)
        .add_observer(receive::<ForfeitRoom>);
}

/// Draws the exits of the present room, and spawns an entity with a [`Door`] for each.
///
/// Doors stand until one is taken. Until then this draws nothing, and only spawns again any that
/// the game has despawned.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{door::*, prelude::*};
/// fn open_exits(mut commands: Commands, hero: Single<Entity, With<Looter>>) {
///     // A `DoorsShown` follows, with the two entities.
///     commands.trigger(ShowDoors::new(*hero, "catacombs", ["boss", "shop"]));
/// }
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::new(Preset::Gauntlet)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.run_system_cached(open_exits).unwrap();
/// # assert_eq!(world.query::<&Door>().iter(world).count(), 2);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct ShowDoors {
    /// Whose holdings the tables' `when` conditions read. The doors are the same for all looters.
    pub looter: Entity,
    /// The region that they lead to.
    pub region: Id,
    /// The kind of room behind each, from left to right.
    pub rooms: Vec<Id>,
    /// The request's own variables and flags.
    pub vars: Vars,
}

impl ShowDoors {
    /// A door to each of these kinds of room in `region`.
    pub fn new(
        looter: Entity,
        region: impl Into<Id>,
        rooms: impl IntoIterator<Item = impl Into<Id>>,
    ) -> Self {
        Self {
            looter,
            region: region.into(),
            rooms: rooms.into_iter().map(Into::into).collect(),
            vars: Vars::new(),
        }
    }

    /// This, with these variables and flags.
    #[must_use]
    pub fn with_vars(self, vars: Vars) -> Self {
        Self { vars, ..self }
    }
}

impl RewardRequest for ShowDoors {
    fn resolve(&self, _: Lookup) -> Resolved {
        let region = self.region;
        let rooms = self.rooms.clone();
        let request = Request::show_doors(region, rooms);
        Resolved::new(self.looter, request).with_vars(&self.vars)
    }
}

/// A request about a door's entity, which the core knows by the door's number.
fn about_door(
    lookup: Lookup,
    door: Entity,
    looter: Entity,
    request: fn(u64) -> Request,
) -> Resolved {
    let request = lookup.get::<Door>(door).map(|door| request(door.number));
    lookup.resolve_with_target(door, looter, request.ok_or(Refusal::DoorClosed))
}

/// Spends one of a looter's rerolls on a door. The door draws again from the same store, and gets a
/// reward that no door is showing.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{door::*, prelude::*};
/// fn reroll(
///     mut commands: Commands,
///     door: Single<(Entity, &Door)>,
///     hero: Single<Entity, With<Looter>>,
/// ) {
///     let (entity, door) = *door;
///     if door.rerollable {
///         commands.trigger(RerollDoor::new(entity, *hero));
///     }
/// }
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::new(Preset::Gauntlet).with_seed(7)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.trigger(ShowDoors::new(hero, "catacombs", ["challenge"]));
/// # world.flush();
/// # world.run_system_cached(reroll).unwrap();
/// # assert_eq!(world.query::<&Door>().single(world).unwrap().rerolls, 1);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct RerollDoor {
    /// The entity with the [`Door`].
    pub door: Entity,
    /// Who pays.
    pub looter: Entity,
}

impl RerollDoor {
    /// Has `looter` reroll `door`.
    pub fn new(door: Entity, looter: Entity) -> Self {
        Self { door, looter }
    }
}

impl RewardRequest for RerollDoor {
    fn resolve(&self, lookup: Lookup) -> Resolved {
        about_door(lookup, self.door, self.looter, Request::reroll_door)
    }
}

/// Goes through a door, which counts the room behind it and despawns the door and its siblings.
///
/// It is refused while the present room still owes the looter its reward.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{door::*, prelude::*};
/// fn go_left(shown: On<DoorsShown>, mut commands: Commands) {
///     commands.trigger(TakeDoor::new(shown.doors[0], shown.looter));
/// }
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::new(Preset::Gauntlet)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.add_observer(go_left);
/// # world.trigger(ShowDoors::new(hero, "catacombs", ["boss", "shop"]));
/// # world.flush();
/// # assert_eq!(world.resource::<Run>().route().room().unwrap().door().room, "boss");
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct TakeDoor {
    /// The entity with the [`Door`].
    pub door: Entity,
    /// Who goes first. All looters are then in that room.
    pub looter: Entity,
}

impl TakeDoor {
    /// Has `looter` go through `door`.
    pub fn new(door: Entity, looter: Entity) -> Self {
        Self { door, looter }
    }
}

impl RewardRequest for TakeDoor {
    fn resolve(&self, lookup: Lookup) -> Resolved {
        about_door(lookup, self.door, self.looter, Request::take_door)
    }
}

/// Pays a looter what the present room's door showed. A reward with several patrons is claimed
/// once for each, so a game can put a fight between them.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{door::*, prelude::*};
/// fn on_room_won(mut commands: Commands, hero: Single<Entity, With<Looter>>) {
///     // A `RoomClaimed` follows, then the grants of what the door showed.
///     commands.trigger(ClaimRoom::new(*hero));
/// }
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::new(Preset::Gauntlet)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.trigger(ShowDoors::new(hero, "catacombs", ["boss"]));
/// # world.flush();
/// # let door = world.query_filtered::<Entity, With<Door>>().single(world).unwrap();
/// # world.trigger(TakeDoor::new(door, hero));
/// # world.flush();
/// # world.run_system_cached(on_room_won).unwrap();
/// # assert_eq!(world.get::<Wallet>(hero).unwrap().get("ichor"), 1);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct ClaimRoom {
    /// Who is paid.
    pub looter: Entity,
    /// Which patron pays; `None` is the first that has not.
    pub patron: Option<Id>,
}

impl ClaimRoom {
    /// Claims the room for `looter`.
    pub fn new(looter: Entity) -> Self {
        Self {
            looter,
            patron: None,
        }
    }

    /// This, from one of the door's patrons.
    #[must_use]
    pub fn from_patron(self, patron: impl Into<Id>) -> Self {
        Self {
            patron: Some(patron.into()),
            ..self
        }
    }
}

impl RewardRequest for ClaimRoom {
    fn resolve(&self, _: Lookup) -> Resolved {
        let patron = self.patron;
        Resolved::new(self.looter, Request::claim_room(patron))
    }
}

/// Gives up what the present room still owes a looter, as when a challenge is failed. The room
/// stays counted.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{door::*, prelude::*};
/// fn on_time_out(mut commands: Commands, hero: Single<Entity, With<Looter>>) {
///     // The hero gets nothing, and may take the next door.
///     commands.trigger(ForfeitRoom::new(*hero));
/// }
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::new(Preset::Gauntlet)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.trigger(ShowDoors::new(hero, "catacombs", ["boss"]));
/// # world.flush();
/// # let door = world.query_filtered::<Entity, With<Door>>().single(world).unwrap();
/// # world.trigger(TakeDoor::new(door, hero));
/// # world.flush();
/// # world.run_system_cached(on_time_out).unwrap();
/// # assert!(world.resource::<Run>().route().room().unwrap().is_forfeited("looter"));
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct ForfeitRoom {
    /// Who goes without.
    pub looter: Entity,
}

impl ForfeitRoom {
    /// Forfeits the room for `looter`.
    pub fn new(looter: Entity) -> Self {
        Self { looter }
    }
}

impl RewardRequest for ForfeitRoom {
    fn resolve(&self, _: Lookup) -> Resolved {
        Resolved::new(self.looter, Request::forfeit_room())
    }
}

/// A [`ShowDoors`] was served, and the entities are in place.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DoorsShown {
    /// Who asked.
    #[event_target]
    pub looter: Entity,
    /// The entities with a [`Door`], from left to right.
    pub doors: Vec<Entity>,
}

/// A door was rerolled, and its entity has the new [`Door`]. Its [`Spent`](crate::grant::Spent) follows.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DoorRerolled {
    /// Who paid.
    #[event_target]
    pub looter: Entity,
    /// What it shows now.
    pub door: Door,
}

/// A door was taken, and its entity and those of its siblings despawned.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DoorTaken {
    /// Who took it.
    #[event_target]
    pub looter: Entity,
    /// What it showed.
    pub door: Door,
}

/// A room paid a looter. Its grants follow.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoomClaimed {
    /// Who is paid.
    #[event_target]
    pub looter: Entity,
    /// The door that led there.
    pub door: Door,
    /// The patron that pays, if the reward has any.
    pub patron: Option<Id>,
    /// The door's patrons that the looter has passed over so far. Each can still be claimed.
    pub spurned: Vec<Id>,
}

/// A [`ForfeitRoom`] was served.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoomForfeited {
    /// Who goes without.
    #[event_target]
    pub looter: Entity,
    /// The door that led there.
    pub door: Door,
}

/// The entity of each door that is showing, by its number.
#[derive(Resource, Default)]
struct DoorEntities(BTreeMap<u64, Entity>);

/// Makes the door entities those that the run shows, and returns them from left to right.
pub(crate) fn mirror(world: &mut World) -> Vec<Entity> {
    let doors = world.resource::<Run>().route().doors().to_vec();
    let mut stale = std::mem::take(&mut world.resource_mut::<DoorEntities>().0);
    let kept: Vec<_> = doors.iter().map(|it| stale.remove(&it.number)).collect();
    for entity in stale.into_values() {
        _ = world.try_despawn(entity);
    }
    let show = |(door, kept): (Door, Option<Entity>)| {
        let number = door.number;
        let entity = match kept.and_then(|entity| world.get_entity_mut(entity).ok()) {
            Some(entity) if entity.get() == Some(&door) => entity.id(),
            Some(mut entity) => entity.insert(door).id(),
            None => world.spawn((Name::new("Door"), door)).id(),
        };
        world
            .resource_mut::<DoorEntities>()
            .0
            .insert(number, entity);
        entity
    };
    doors.into_iter().zip(kept).map(show).collect()
}
