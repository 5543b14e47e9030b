//! Counters that the game advances, such as the wave, and the milestones on them.
//!
//! The plugin reads no clock. The game says how far it has come, by [`ReachCount`] or [`AddCount`], and
//! each entry of the `milestones` section that is then due pays: once in a run for each looter, lowest
//! first, also when values were skipped. A milestone tells the game what to spawn with a `Custom` drop.
//!
//! ```
//! # use bevy::prelude::*;
//! use reward_plugin::{milestone::ReachCount, prelude::*};
//!
//! fn count_waves(time: Res<Time>, hero: Single<(Entity, &History)>, mut commands: Commands) {
//!     let (hero, history) = *hero;
//!     let wave = 1 + time.elapsed().as_secs() / 10;
//!     if wave as i64 > history.counter("wave") {
//!         commands.trigger(ReachCount::new(hero, "wave", wave));
//!     }
//! }
//!
//! fn spawn_bosses(granted: On<Granted>, mut commands: Commands) {
//!     if granted.reward == Reward::custom("boss", 1) {
//!         commands.spawn(Monster::new(1).of_kind("elite"));
//!     }
//! }
//! ```
//!
//! A counter needs no declaration, and ends with the run. Tables read it as the variable `counter:ID`,
//! and [quests](crate::quest) can count it. For a track of what is ahead, list
//! [`Tables::milestones`](crate::tables::Tables::milestones) beside
//! [`History::has_reached`](crate::looter::History::has_reached).
//!
//! `docs/progression.md` has the section's format, and `cargo run --example waves_and_quests` shows it
//! at work.

use bevy::prelude::*;
pub use reward_core::rules::milestone::MilestoneInfo;
use reward_core::{Id, session::Request};

use crate::request::{RewardRequest, lookup::Lookup, receive, resolved::Resolved};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<CounterAdvanced>()
        .add_message::<MilestoneReached>()
        .add_observer(receive::<AddCount>)
        .add_observer(receive::<ReachCount>);
}

/// Adds to one of a looter's counters, and pays the milestones that it reaches.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{milestone::AddCount, prelude::*};
/// fn on_catch(mut commands: Commands, hero: Single<Entity, With<Looter>>) {
///     commands.trigger(AddCount::new(*hero, "fish", 1));
/// }
/// # let tables = r#"(version: 1, milestones: {"first_catch": (counter: "fish", at: 1,
/// #     gives: Currency("gold", 50))})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.run_system_cached(on_catch).unwrap();
/// # assert_eq!(world.get::<Wallet>(hero).unwrap().get("gold"), 50);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct AddCount {
    /// Whose counter it is.
    pub looter: Entity,
    /// Which counter.
    pub counter: Id,
    /// How much to add.
    pub by: u64,
}

impl AddCount {
    /// Adds `by` to `looter`'s counter.
    pub fn new(looter: Entity, counter: impl Into<Id>, by: u64) -> Self {
        Self {
            looter,
            counter: counter.into(),
            by,
        }
    }
}

impl RewardRequest for AddCount {
    fn resolve(&self, _: Lookup) -> Resolved {
        Resolved::new(self.looter, Request::add_count(self.counter, self.by))
    }
}

/// Raises one of a looter's counters to a value, and pays the milestones that it reaches. A counter
/// that is higher already stays as it is.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{milestone::ReachCount, prelude::*};
/// fn skip_to_wave_five(mut commands: Commands, hero: Single<Entity, With<Looter>>) {
///     // Also pays the milestones of waves 1 to 4.
///     commands.trigger(ReachCount::new(*hero, "wave", 5));
/// }
/// # let tables = r#"(version: 1, milestones: {"purse": (counter: "wave", at: 3,
/// #     gives: Currency("gold", 50))})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.run_system_cached(skip_to_wave_five).unwrap();
/// # assert_eq!(world.get::<Wallet>(hero).unwrap().get("gold"), 50);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct ReachCount {
    /// Whose counter it is.
    pub looter: Entity,
    /// Which counter.
    pub counter: Id,
    /// The value reached.
    pub value: u64,
}

impl ReachCount {
    /// Says that `looter`'s counter has reached `value`.
    pub fn new(looter: Entity, counter: impl Into<Id>, value: u64) -> Self {
        Self {
            looter,
            counter: counter.into(),
            value,
        }
    }
}

impl RewardRequest for ReachCount {
    fn resolve(&self, _: Lookup) -> Resolved {
        Resolved::new(self.looter, Request::reach_count(self.counter, self.value))
    }
}

/// A counter rose. The milestones that it reached follow.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CounterAdvanced {
    /// Whose counter it is.
    #[event_target]
    pub looter: Entity,
    /// Which counter.
    pub counter: Id,
    /// Its new value.
    pub value: u64,
    /// How much it rose.
    pub by: u64,
}

/// A milestone was reached. Its grants follow.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MilestoneReached {
    /// Who reached it.
    #[event_target]
    pub looter: Entity,
    /// Which milestone.
    pub id: Id,
    /// The counter that it stands on.
    pub counter: Id,
    /// The value that it stands at, which the counter may have passed.
    pub at: u64,
}
