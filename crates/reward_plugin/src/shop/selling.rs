//! Selling to a shop.

use bevy::prelude::*;
use reward_core::{Reward, session::Request};

use super::Shop;
use crate::request::{RewardRequest, lookup::Lookup, resolved::Resolved};

/// Sells items, a piece of gear, or custom rewards from a game's own store, to a shop that `buys`. It
/// pays what [`LooterView::proceeds`](crate::view::LooterView::proceeds) tells.
///
/// A shop with `buy_back` then has the goods among its [`Stock`](super::Stock), at what it paid.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{prelude::*, shop::Sell};
/// fn sell_pelts(
///     mut commands: Commands,
///     shop: Single<Entity, With<Shop>>,
///     hero: Single<Entity, With<Looter>>,
/// ) {
///     // A `Sold` follows, or a `Refused` if the hero has fewer or the shop pays nothing.
///     commands.trigger(Sell::new(*shop, *hero, Reward::item("pelt", 3)));
/// }
/// # let tables = r#"(version: 1, items: {"pelt": (price: 10)},
/// #     shops: {"stall": (stock: Nothing, buys: (percent: 80))})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn((Looter::default(), Inventory::default().with("pelt", 3))).id();
/// # world.spawn(Shop::new("stall"));
/// # world.run_system_cached(sell_pelts).unwrap();
/// # assert_eq!(world.get::<Wallet>(hero).unwrap().get("gold"), 24);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct Sell {
    /// The entity with the [`Shop`].
    pub shop: Entity,
    /// Who sells.
    pub looter: Entity,
    /// What. For gear, it is `Reward::gear` of a piece that the looter holds.
    pub goods: Reward,
}

impl Sell {
    /// Has `looter` sell `goods` to `shop`.
    pub fn new(shop: Entity, looter: Entity, goods: Reward) -> Self {
        Self {
            shop,
            looter,
            goods,
        }
    }
}

impl RewardRequest for Sell {
    fn resolve(&self, lookup: Lookup) -> Resolved {
        let site = lookup.site::<Shop>(self.shop);
        let request = site.map(|site| Request::sell(site, self.goods.clone()));
        lookup.resolve_with_target(self.shop, self.looter, request)
    }
}

/// A looter sold something to a shop. Its [`Spent`](crate::grant::Spent) and
/// [`Granted`](crate::grant::Granted) follow.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sold {
    /// Who sold it.
    #[event_target]
    pub looter: Entity,
    /// The shop; `None` if the request was loaded from a save, which holds no entities.
    pub shop: Option<Entity>,
    /// What was sold.
    pub goods: Reward,
    /// What the shop paid.
    pub proceeds: Reward,
}
