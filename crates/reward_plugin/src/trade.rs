//! A trade between two looters.
//!
//! After [`OpenTrade`] both have a [`Trade`] component, each from its own side. Each lays out goods with
//! [`SetTradeGoods`], and the goods change hands when both have sent [`ConfirmTrade`] for the same
//! terms. Any change withdraws both confirmations, also when a looter spends or reforges what it has
//! laid out. What is traded counts as a [gift](crate::gift) each way.
//!
//! ```
//! # use bevy::prelude::*;
//! # use reward_plugin::{prelude::*, trade::*};
//! # let mut app = App::new();
//! # let world = app.add_plugins(RewardPlugin::from_ron("(version: 1)")).world_mut();
//! let knight = world.spawn((Looter::new("knight"), Wallet::default().with("gold", 20))).id();
//! let witch = world.spawn((Looter::new("witch"), Inventory::default().with("potion", 1))).id();
//! world.trigger(OpenTrade::new(knight, witch));
//! world.trigger(SetTradeGoods::new(knight, [Reward::currency("gold", 15)]));
//! world.trigger(SetTradeGoods::new(witch, [Reward::item("potion", 1)]));
//! world.flush();
//! for looter in [knight, witch] {
//!     let shown = world.get::<Trade>(looter).unwrap();
//!     world.trigger(ConfirmTrade::new(looter, shown));
//! }
//! world.flush();
//! assert_eq!(world.get::<Inventory>(knight).unwrap().count("potion"), 1);
//! assert_eq!(world.get::<Wallet>(witch).unwrap().get("gold"), 15);
//! ```

use bevy::prelude::*;
pub use reward_core::rules::trade::Trade;
use reward_core::{
    Id, Refusal, Reward,
    session::{Request, Run},
};

use crate::{
    looter::Looter,
    request::{RewardRequest, lookup::Lookup, receive, resolved::Resolved},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<TradeOpened>()
        .add_message::<TradeChanged>()
        .add_message::<TradeClosed>()
        .add_observer(receive::<OpenTrade>)
        .add_observer(receive::<SetTradeGoods>)
        .add_observer(receive::<ConfirmTrade>)
        .add_observer(receive::<CancelTrade>);
}

/// Begins a trade between two looters, neither of which is in one. The [module](self) has an example.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct OpenTrade {
    /// Who asks.
    pub looter: Entity,
    /// With whom. To decline, it sends [`CancelTrade`].
    pub partner: Entity,
}

impl OpenTrade {
    /// Has `looter` begin a trade with `partner`.
    pub fn new(looter: Entity, partner: Entity) -> Self {
        Self { looter, partner }
    }
}

impl RewardRequest for OpenTrade {
    fn resolve(&self, lookup: Lookup) -> Resolved {
        let partner = lookup.get::<Looter>(self.partner).ok_or(Refusal::NoLooter);
        Resolved {
            target: Some(self.partner),
            ..Resolved::of(self.looter, partner.map(|it| Request::open_trade(it.id())))
        }
    }
}

/// Lays out what a looter would give, in place of what it had laid out: currencies, items, gear, or
/// what a game's own store holds. It must have them all. The [module](self) has an example.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct SetTradeGoods {
    /// Who would give them.
    pub looter: Entity,
    /// What; none for its side of a present.
    pub goods: Vec<Reward>,
}

impl SetTradeGoods {
    /// Has `looter` lay out `goods`.
    pub fn new(looter: Entity, goods: impl IntoIterator<Item = Reward>) -> Self {
        Self {
            looter,
            goods: goods.into_iter().collect(),
        }
    }
}

impl RewardRequest for SetTradeGoods {
    fn resolve(&self, _: Lookup) -> Resolved {
        Resolved::new(self.looter, Request::set_trade_goods(self.goods.clone()))
    }
}

/// Agrees to a trade's terms as the looter was shown them. It is refused if they have changed since,
/// or if the looter has no room for what it would get. The [module](self) has an example.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct ConfirmTrade {
    /// Who agrees.
    pub looter: Entity,
    /// The `partner` of its [`Trade`].
    pub partner: Id,
    /// The `revision` of its [`Trade`].
    pub revision: u64,
}

impl ConfirmTrade {
    /// Has `looter` agree to the terms that it was `shown`.
    pub fn new(looter: Entity, shown: &Trade) -> Self {
        Self {
            looter,
            partner: shown.partner,
            revision: shown.revision,
        }
    }
}

impl RewardRequest for ConfirmTrade {
    fn resolve(&self, _: Lookup) -> Resolved {
        let request = Request::confirm_trade(self.partner, self.revision);
        Resolved::new(self.looter, request)
    }
}

/// Calls a looter's trade off. Despawning either looter does so too.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::trade::{CancelTrade, TradeOpened};
/// #[derive(Component)]
/// struct Hermit;
///
/// fn decline(opened: On<TradeOpened>, hermits: Query<&Hermit>, mut commands: Commands) {
///     if hermits.contains(opened.looter) {
///         commands.trigger(CancelTrade::new(opened.looter));
///     }
/// }
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct CancelTrade {
    /// Who calls it off.
    pub looter: Entity,
}

impl CancelTrade {
    /// Has `looter` call its trade off.
    pub fn new(looter: Entity) -> Self {
        Self { looter }
    }
}

impl RewardRequest for CancelTrade {
    fn resolve(&self, _: Lookup) -> Resolved {
        Resolved::new(self.looter, Request::cancel_trade())
    }
}

/// A looter is now in a trade, and has a [`Trade`]. It is sent for both.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TradeOpened {
    /// Who is told.
    #[event_target]
    pub looter: Entity,
    /// The trade, from its side.
    pub trade: Trade,
}

/// The goods or the confirmations of a trade have changed. It is sent for both looters.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TradeChanged {
    /// Who is told.
    #[event_target]
    pub looter: Entity,
    /// The trade, from its side.
    pub trade: Trade,
}

/// A trade has ended. It is sent for both looters. The start or the end of a run, or a load, removes
/// their [`Trade`] without it.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TradeClosed {
    /// Who is told.
    #[event_target]
    pub looter: Entity,
    /// The other's id.
    pub partner: Id,
    /// Whether the goods have changed hands. The looter's [`Spent`](crate::grant::Spent) and
    /// [`Granted`](crate::grant::Granted) events then follow.
    pub is_made: bool,
}

/// Makes a looter's [`Trade`] the one that the run has for it.
pub(crate) fn mirror(world: &mut World, looter: Entity) {
    let run = world.resource::<Run>();
    let open = world
        .get::<Looter>(looter)
        .and_then(|it| run.trade(it.id()));
    if open != world.get::<Trade>(looter) {
        match open.cloned() {
            Some(open) => _ = world.entity_mut(looter).insert(open),
            None => _ = world.entity_mut(looter).remove::<Trade>(),
        }
        world.flush();
    }
}
