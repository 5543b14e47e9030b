//! Contracts: gains with curses, which a looter takes and gives up at will.
//!
//! A contract is a curio that the `contracts` section lists. A looter holds as many as one of its stats
//! says, so levels, gear or anything else can open slots. Signing is a [`Granted`](crate::grant::Granted) and
//! releasing a [`Spent`](crate::grant::Spent), both with [`Source::Contract`](crate::Source::Contract).
//!
//! ```
//! # use bevy::prelude::*;
//! use reward_plugin::{
//!     contract::{ReleaseContract, SignContract},
//!     prelude::*,
//! };
//!
//! fn toggle_greed(hero: Single<(Entity, &Curios)>, mut commands: Commands) {
//!     let (hero, curios) = *hero;
//!     match curios.has("greed") {
//!         true => commands.trigger(ReleaseContract::new(hero, "greed")),
//!         false => commands.trigger(SignContract::new(hero, "greed")),
//!     }
//! }
//! ```
//!
//! The limit holds for every source: a contract that drops for a looter without a free slot is not
//! gained. [`Tables::contracts`](crate::tables::Tables::contracts) lists them, and
//! `docs/progression.md` has the section's format.

use bevy::prelude::*;
pub use reward_core::rules::contract::ContractRules;
use reward_core::{Id, session::Request};

use crate::request::{RewardRequest, lookup::Lookup, receive, resolved::Resolved};

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(receive::<SignContract>)
        .add_observer(receive::<ReleaseContract>);
}

/// Takes a contract into a free slot.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{contract::SignContract, prelude::*};
/// fn sign(mut commands: Commands, hero: Single<Entity, With<Looter>>) {
///     // Refused if the hero has no free slot.
///     commands.trigger(SignContract::new(*hero, "fury"));
/// }
/// # let tables = r#"(version: 1, stats: {"pacts": (base: 1)}, curios: {"fury": ()},
/// #     contracts: (curios: ["fury"], slots: "pacts"))"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.run_system_cached(sign).unwrap();
/// # assert!(world.get::<Curios>(hero).unwrap().has("fury"));
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct SignContract {
    /// Who signs.
    pub looter: Entity,
    /// Which contract.
    pub contract: Id,
}

impl SignContract {
    /// Has `looter` sign this contract.
    pub fn new(looter: Entity, contract: impl Into<Id>) -> Self {
        Self {
            looter,
            contract: contract.into(),
        }
    }
}

impl RewardRequest for SignContract {
    fn resolve(&self, _: Lookup) -> Resolved {
        Resolved::new(self.looter, Request::sign_contract(self.contract))
    }
}

/// Gives a contract up, with its gain and its curse.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{contract::*, prelude::*};
/// fn swap(mut commands: Commands, hero: Single<Entity, With<Looter>>) {
///     // Requests are served in order, so the slot is free for the second.
///     commands.trigger(ReleaseContract::new(*hero, "fury"));
///     commands.trigger(SignContract::new(*hero, "stone"));
/// }
/// # let tables = r#"(version: 1, stats: {"pacts": (base: 1)}, curios: {"fury": (), "stone": ()},
/// #     contracts: (curios: ["fury", "stone"], slots: "pacts"))"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.trigger(SignContract::new(hero, "fury"));
/// # world.flush();
/// # world.run_system_cached(swap).unwrap();
/// # assert!(world.get::<Curios>(hero).unwrap().has("stone"));
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct ReleaseContract {
    /// Who holds it.
    pub looter: Entity,
    /// Which contract.
    pub contract: Id,
}

impl ReleaseContract {
    /// Has `looter` give this contract up.
    pub fn new(looter: Entity, contract: impl Into<Id>) -> Self {
        Self {
            looter,
            contract: contract.into(),
        }
    }
}

impl RewardRequest for ReleaseContract {
    fn resolve(&self, _: Lookup) -> Resolved {
        Resolved::new(self.looter, Request::release_contract(self.contract))
    }
}
