//! Quests: goals that pay once, or once a day.
//!
//! Each entry of the `quests` section counts one thing: kills, reforges and other outcomes of the
//! plugin's, or a [counter](crate::milestone) of the game's. Nothing needs to be accepted or claimed.
//! A quest pays within the request that completes it, after that request's own outcomes.
//!
//! The plugin reads no clock, so the game numbers the days and says when one begins. Daily quests
//! count from the first [`BeginDay`] on, and a login reward is a daily quest that counts `Days`. A day
//! that is not later than every day before changes nothing, so turning the clock back pays nothing.
//!
//! ```
//! # use bevy::prelude::*;
//! use std::time::{SystemTime, UNIX_EPOCH};
//!
//! use reward_plugin::{prelude::*, quest::BeginDay};
//!
//! fn log_in(hero: Single<Entity, With<Looter>>, mut commands: Commands) {
//!     let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
//!     commands.trigger(BeginDay::new(*hero, now.as_secs() / 86_400));
//! }
//!
//! fn journal(tables: Res<Tables>, history: Single<&History, Changed<History>>) {
//!     for (_, quest) in tables.quests().iter() {
//!         let progress = quest.progress(&history);
//!         info!("{}: {} of {}", quest.label.name, progress.count, progress.goal);
//!     }
//! }
//! ```
//!
//! Progress is each looter's own, and outlives the run. It goes to the [`Profile`](crate::run::Profile)
//! together with what the quests paid, so a save never holds one without the other.
//!
//! `docs/progression.md` lists all that a quest can count, and `cargo run --example waves_and_quests`
//! shows some.

use bevy::prelude::*;
pub use reward_core::rules::quest::{QuestInfo, QuestKind, QuestProgress};
use reward_core::{Id, session::Request};

use crate::request::{RewardRequest, lookup::Lookup, receive, resolved::Resolved};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<DayBegan>()
        .add_message::<QuestAdvanced>()
        .add_message::<QuestCompleted>()
        .add_observer(receive::<BeginDay>);
}

/// Begins a day for a looter, and with it the daily quests. If that day or a later one has begun,
/// nothing happens, so a game can send this whenever it starts.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{prelude::*, quest::BeginDay};
/// fn sleep_at_the_inn(mut commands: Commands, hero: Single<(Entity, &History)>) {
///     let (hero, history) = *hero;
///     let tomorrow = history.day().map_or(1, |today| today + 1);
///     commands.trigger(BeginDay::new(hero, tomorrow));
/// }
/// # let tables = r#"(version: 1, quests: {"login": (kind: Daily, counts: Days,
/// #     gives: Currency("gold", 10))})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.run_system_cached(sleep_at_the_inn).unwrap();
/// # assert_eq!(world.get::<Wallet>(hero).unwrap().get("gold"), 10);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct BeginDay {
    /// Whose day it is.
    pub looter: Entity,
    /// The day's number, counted from any day that the game likes.
    pub day: u64,
}

impl BeginDay {
    /// Says that it is `day` for `looter`.
    pub fn new(looter: Entity, day: u64) -> Self {
        Self { looter, day }
    }
}

impl RewardRequest for BeginDay {
    fn resolve(&self, _: Lookup) -> Resolved {
        Resolved::new(self.looter, Request::begin_day(self.day))
    }
}

/// A day later than all before began, and the daily quests are at 0.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DayBegan {
    /// Whose day it is.
    #[event_target]
    pub looter: Entity,
    /// The day's number.
    pub day: u64,
}

/// A quest came nearer to its goal, or reached it.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct QuestAdvanced {
    /// Whose quest it is.
    #[event_target]
    pub looter: Entity,
    /// Which quest.
    pub id: Id,
    /// What has been counted, up to the goal.
    pub count: u64,
    /// The count that completes it.
    pub goal: u64,
}

/// A quest was completed. Its grants follow.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct QuestCompleted {
    /// Who completed it.
    #[event_target]
    pub looter: Entity,
    /// Which quest.
    pub id: Id,
}
