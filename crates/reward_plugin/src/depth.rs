//! Depth: how monsters grow with the floor, which floors are open, and what a descent risks.
//!
//! The `depth` section is a table of tiers. [`DepthRules::figures`] gives a monster's health, attack, armour
//! and drop rates for a floor, a party size and a rank; it is a plain question, and changes nothing.
//!
//! [`EnterFloor`] refuses a floor that the looter's level has not opened, charges for passing floors
//! over, and sets the run's variable `floor`. Kills then pay by that floor's tier, through the tables'
//! `AtDepth` nodes.
//!
//! ```
//! # use bevy::prelude::*;
//! use reward_plugin::{depth::FloorEntered, prelude::*};
//!
//! #[derive(Component)]
//! struct Fighter {
//!     health: u64,
//!     attack: u64,
//! }
//!
//! fn populate(entered: On<FloorEntered>, tables: Res<Tables>, mut commands: Commands) -> Result {
//!     let depth = tables.depth().ok_or("the tables have no `depth`")?;
//!     let rank = if depth.is_boss_floor(entered.floor) { "boss" } else { "ordinary" };
//!     let figures = depth.figures(entered.floor, 1, rank)?;
//!     commands.spawn((
//!         Monster::new(entered.tier).of_kind(rank),
//!         Fighter { health: figures.health, attack: figures.attack },
//!     ));
//!     Ok(())
//! }
//! ```
//!
//! # A descent
//!
//! | The player | The game triggers |
//! |---|---|
//! | leaves the camp | [`StartRun`](crate::run::StartRun), then [`EnterFloor`] |
//! | goes deeper | [`ClearFloor`](crate::adventure::ClearFloor), then [`EnterFloor`] |
//! | retreats | [`EndRun`](crate::run::EndRun) |
//! | dies | [`Died`](crate::level::Died), then [`EndRun`](crate::run::EndRun) |
//!
//! Ending the run banks what the tables mark as `kept`, once, and drops the rest. Its
//! [`RunSummary`](crate::run::RunSummary) has what was banked, and a history with what was earned, the deepest
//! floor and what dying cost. To offer only the floors that will be granted, a camp asks
//! [`DepthRules::deepest_open`] and [`DepthRules::toll`].
//!
//! `docs/progression.md` has the section's format.

use bevy::prelude::*;
pub use reward_core::rules::depth::{DepthRules, MonsterFigures, Tier};
use reward_core::session::Request;

use crate::request::{RewardRequest, lookup::Lookup, receive, resolved::Resolved};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<FloorEntered>()
        .add_observer(receive::<EnterFloor>);
}

/// Takes a looter to a floor. It is refused for floor 0, for a floor that the looter's level has not
/// opened, without the price of any floors passed over, and between runs.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{depth::EnterFloor, prelude::*};
/// fn descend(mut commands: Commands, hero: Single<(Entity, &History)>) {
///     let (hero, history) = *hero;
///     commands.trigger(EnterFloor::new(hero, history.deepest_floor() + 1));
/// }
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::new(Preset::Abyss)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.run_system_cached(descend).unwrap();
/// # assert_eq!(world.resource::<Run>().vars().get("floor"), Some(1));
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct EnterFloor {
    /// Who enters.
    pub looter: Entity,
    /// Which floor, from 1.
    pub floor: u32,
}

impl EnterFloor {
    /// Has `looter` enter `floor`.
    pub fn new(looter: Entity, floor: u32) -> Self {
        Self { looter, floor }
    }
}

impl RewardRequest for EnterFloor {
    fn resolve(&self, _: Lookup) -> Resolved {
        Resolved::new(self.looter, Request::enter_floor(self.floor))
    }
}

/// An [`EnterFloor`] was served, and the run's variable `floor` is set.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FloorEntered {
    /// Who entered.
    #[event_target]
    pub looter: Entity,
    /// Which floor.
    pub floor: u32,
    /// That floor's tier.
    pub tier: u32,
}
