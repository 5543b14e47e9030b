//! Giving and taking. Every reward, whatever its source, ends in a [`Granted`].

use std::sync::Arc;

use bevy::prelude::*;
use reward_core::{Id, Reward, Source, loot::trace::Trace, session::Request};

use crate::{
    origin::Origin,
    request::{RewardRequest, lookup::Lookup, receive, resolved::Resolved},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Granted>()
        .add_message::<Spent>()
        .add_observer(receive::<Grant>)
        .add_observer(receive::<Spend>);
}

/// Gives a looter any reward, through the same step as every drop. Where the tables list their
/// currencies, items, stats or curios, an id that is not among them is refused.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn refund_fare(mut commands: Commands, hero: Single<Entity, With<Looter>>) {
///     // A `Granted` follows, whose source is `Source::Named("refund")`.
///     commands.trigger(Grant::new(*hero, Reward::currency("gold", 5)).because("refund"));
/// }
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron("(version: 1)")).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.run_system_cached(refund_fare).unwrap();
/// # assert_eq!(world.get::<Wallet>(hero).unwrap().get("gold"), 5);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct Grant {
    /// Who gets it.
    pub looter: Entity,
    /// What.
    pub reward: Reward,
    /// What the ledger, and any stat modifier, gives as its source.
    pub source: Source,
}

impl Grant {
    /// Gives `looter` this reward.
    pub fn new(looter: Entity, reward: Reward) -> Self {
        Self {
            looter,
            reward,
            source: Source::Game,
        }
    }

    /// This, with a reason as its source.
    #[must_use]
    pub fn because(self, reason: impl Into<Id>) -> Self {
        Self {
            source: Source::Named(reason.into()),
            ..self
        }
    }
}

impl RewardRequest for Grant {
    fn resolve(&self, _: Lookup) -> Resolved {
        Resolved::new(
            self.looter,
            Request::grant(self.reward.clone(), self.source),
        )
    }
}

/// Takes currencies, items, gear, curios or experience points from a looter: all of them, or none.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn open_vault(mut commands: Commands, hero: Single<Entity, With<Looter>>) {
///     let toll = Spend::new(*hero, Reward::currency("gold", 50)).and(Reward::item("key", 1));
///     // A `Spent` follows for each cost, or one `Refused` for all.
///     commands.trigger(toll.because("vault"));
/// }
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron("(version: 1)")).world_mut();
/// # let wallet = Wallet::default().with("gold", 60);
/// # let inventory = Inventory::default().with("key", 1);
/// # let hero = world.spawn((Looter::default(), wallet, inventory)).id();
/// # world.run_system_cached(open_vault).unwrap();
/// # assert_eq!(world.get::<Wallet>(hero).unwrap().get("gold"), 10);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct Spend {
    /// Who pays.
    pub looter: Entity,
    /// What.
    pub costs: Vec<Reward>,
    /// What the ledger gives as the source.
    pub source: Source,
}

impl Spend {
    /// Takes this cost from `looter`.
    pub fn new(looter: Entity, cost: Reward) -> Self {
        Self {
            looter,
            costs: vec![cost],
            source: Source::Game,
        }
    }

    /// This, with one more cost.
    #[must_use]
    pub fn and(mut self, cost: Reward) -> Self {
        self.costs.push(cost);
        self
    }

    /// This, with a reason as its source, by which an observer of [`Spent`] can know it.
    #[must_use]
    pub fn because(self, reason: impl Into<Id>) -> Self {
        Self {
            source: Source::Named(reason.into()),
            ..self
        }
    }
}

impl RewardRequest for Spend {
    fn resolve(&self, _: Lookup) -> Resolved {
        Resolved::new(self.looter, Request::spend(self.costs.clone(), self.source))
    }
}

/// A reward went to a looter, from whatever source. It is sent once the holdings have changed, and
/// also for a reward that has no component to land in.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Granted {
    /// Who got it.
    #[event_target]
    pub looter: Entity,
    /// As much of the reward as fitted. A wallet at its `max` or full health makes it less, down to 0;
    /// an [`Overflowed`](crate::pickup::Overflowed) tells of goods that found no room.
    pub reward: Reward,
    /// Where it came from.
    pub source: Source,
    /// The monster, chest, ware or other entity that the request was about. It may be despawned.
    pub from: Option<Entity>,
    /// The path of its roll, if [traces](crate::RewardPlugin::with_traces) are on.
    pub trace: Option<Arc<Trace>>,
}

impl Granted {
    #[inline]
    pub(crate) fn new(
        origin: &Origin,
        reward: Reward,
        source: Source,
        trace: Option<Arc<Trace>>,
    ) -> Self {
        Self {
            looter: origin.recipient(),
            reward,
            source,
            from: origin.target,
            trace,
        }
    }
}

/// A cost left a looter's holdings, or a curio that lasts one fight ran out.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spent {
    /// Who paid.
    #[event_target]
    pub looter: Entity,
    /// What.
    pub cost: Reward,
    /// What for.
    pub source: Source,
}
