//! Giving to another looter.

use bevy::prelude::*;
use reward_core::{Id, Refusal, Reward, session::Request};

use crate::{
    looter::Looter,
    request::{RewardRequest, lookup::Lookup, receive, resolved::Resolved},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<GiftReceived>()
        .add_observer(receive::<Give>);
}

/// Moves currencies, items, gear, or what a game's own store holds, from one looter to another: all
/// of it, or none. It is refused if the giver lacks any, or the receiver has no room for all.
///
/// A gift counts for no quest.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{gift::Give, prelude::*};
/// fn lend_a_hand(In((knight, witch)): In<(Entity, Entity)>, mut commands: Commands) {
///     // A `Spent` follows for the knight, then a `GiftReceived` and a `Granted` for the witch.
///     commands.trigger(Give::new(knight, witch, Reward::currency("gold", 15)));
/// }
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron("(version: 1)")).world_mut();
/// # let knight = world.spawn((Looter::new("knight"), Wallet::default().with("gold", 20))).id();
/// # let witch = world.spawn(Looter::new("witch")).id();
/// # world.run_system_cached_with(lend_a_hand, (knight, witch)).unwrap();
/// # assert_eq!([knight, witch].map(|it| world.get::<Wallet>(it).unwrap().get("gold")), [5, 15]);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct Give {
    /// Who gives.
    pub looter: Entity,
    /// Who gets it.
    pub receiver: Entity,
    /// What.
    pub goods: Vec<Reward>,
}

impl Give {
    /// Has `looter` give `goods` to `receiver`.
    pub fn new(looter: Entity, receiver: Entity, goods: Reward) -> Self {
        Self {
            looter,
            receiver,
            goods: vec![goods],
        }
    }

    /// This, with more in the same gift.
    #[must_use]
    pub fn and(mut self, goods: Reward) -> Self {
        self.goods.push(goods);
        self
    }
}

impl RewardRequest for Give {
    fn resolve(&self, lookup: Lookup) -> Resolved {
        let receiver = lookup.get::<Looter>(self.receiver).ok_or(Refusal::NoLooter);
        let request = receiver.map(|to| Request::give(to.id(), self.goods.clone()));
        let resolved = lookup.resolve_with_target(self.receiver, self.looter, request);
        resolved.with_vars(&default())
    }
}

/// A looter was given something by another. Its [`Granted`](crate::grant::Granted) events follow.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GiftReceived {
    /// Who got it.
    #[event_target]
    pub looter: Entity,
    /// The giver's id.
    pub giver: Id,
    /// What. A piece of gear gets a new id as it is granted.
    pub goods: Vec<Reward>,
}
