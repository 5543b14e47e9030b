//! Shops, and their wares.
//!
//! Spawn a [`Shop`], trigger [`StockShop`] when a looter walks in, and [`Buy`] one of its
//! [`Stock`]; to one that `buys`, a looter can [`Sell`]. Like a chest or a service, a shop is a *site*:
//! the run keeps its stock under its [`RollKey`], and the entities only show that.

mod selling;
pub(crate) mod wares;

use bevy::prelude::*;
pub use reward_core::rules::shop::{BuyRules, ShopInfo, Ware};
use reward_core::{Id, RollKey, Vars, session::Request};

pub use self::selling::{Sell, Sold};
use crate::{
    key::Keyed,
    request::{
        RewardRequest,
        lookup::Lookup,
        receive,
        resolved::{Check, Resolved},
    },
    site::SiteKind,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<ShopStocked>()
        .add_message::<Bought>()
        .add_observer(receive::<StockShop>)
        .add_observer(receive::<RestockShop>)
        .add_observer(receive::<Buy>)
        .add_message::<Sold>()
        .add_observer(receive::<Sell>)
        .add_observer(wares::queue_discard);
}

/// An entry of the `shops` section; the default is `shop`. After [`StockShop`], its [`Stock`] lists
/// an entity for each [`Ware`].
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn build_stall(mut commands: Commands) -> Entity {
///     // It has no wares until `StockShop`. With a key, it finds them again after a load.
///     commands.spawn((Shop::new("stall"), RollKey::new("market square"))).id()
/// }
/// # let tables = r#"(version: 1, shops: {"stall": (stock: Item("potion"),
/// #     prices: {"potion": 8})})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # let stall = world.run_system_cached(build_stall).unwrap();
/// # world.trigger(StockShop::new(stall, hero));
/// # world.flush();
/// # assert_eq!(world.get::<Stock>(stall).unwrap().len(), 1);
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Default)]
#[require(RollKey)]
#[non_exhaustive]
pub struct Shop {
    /// Which entry.
    pub id: Id,
}

impl Shop {
    /// The shop with this id in the tables.
    pub fn new(id: impl Into<Id>) -> Self {
        Self { id: id.into() }
    }
}

impl Default for Shop {
    fn default() -> Self {
        Self::new("shop")
    }
}

impl Keyed for Shop {
    const KEY_DOMAIN: &'static str = "shop";
}

impl SiteKind for Shop {
    const COMPONENT_NAME: &'static str = "Shop";

    fn id(&self) -> Id {
        self.id
    }
}

/// The [`Shop`] that sells this [`Ware`].
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[relationship(relationship_target = Stock)]
#[reflect(Component)]
pub struct SoldBy(pub Entity);

/// A shop's wares, in order. A shop that is not stocked, or is sold out, lacks this component.
///
/// Despawning a ware takes it out of the shop for good. Despawning the shop does not: its wares are
/// there again when it is spawned with its key.
#[derive(Component, Reflect, Debug, Deref)]
#[relationship_target(relationship = SoldBy, linked_spawn)]
#[reflect(Component)]
pub struct Stock(Vec<Entity>);

/// Rolls a shop's stock for a looter. A shop is stocked once, so this can be sent on every visit;
/// [`RestockShop`] rolls it anew.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn walk_in(
///     mut commands: Commands,
///     shop: Single<Entity, With<Shop>>,
///     hero: Single<Entity, With<Looter>>,
/// ) {
///     // A `ShopStocked` follows, with the wares to show.
///     commands.trigger(StockShop::new(*shop, *hero));
/// }
/// # let tables = r#"(version: 1, shops: {"stall": (stock: Item("potion"),
/// #     prices: {"potion": 8})})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # let stall = world.spawn(Shop::new("stall")).id();
/// # world.run_system_cached(walk_in).unwrap();
/// # assert_eq!(world.get::<Stock>(stall).unwrap().len(), 1);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct StockShop {
    /// Which shop.
    pub shop: Entity,
    /// Whom it is rolled for.
    pub looter: Entity,
}

impl StockShop {
    /// Stocks `shop` for `looter`.
    pub fn new(shop: Entity, looter: Entity) -> Self {
        Self { shop, looter }
    }
}

impl RewardRequest for StockShop {
    fn resolve(&self, lookup: Lookup) -> Resolved {
        let site = lookup.site::<Shop>(self.shop);
        lookup.resolve_with_target(self.shop, self.looter, site.map(Request::stock_shop))
    }
}

/// Replaces what a shop has left with a new roll, as on a new day. Each restocking has its own luck,
/// which a load does not change.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn at_dawn(
///     mut commands: Commands,
///     shops: Query<Entity, With<Shop>>,
///     hero: Single<Entity, With<Looter>>,
/// ) {
///     for shop in &shops {
///         commands.trigger(RestockShop::new(shop, *hero));
///     }
/// }
/// # let tables = r#"(version: 1, shops: {"stall": (stock: Item("potion", (min: 1,
/// #     per: {"day": 1})), prices: {"potion": 8})})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # let stall = world.spawn(Shop::new("stall")).id();
/// # world.trigger(StockShop::new(stall, hero));
/// # world.trigger(SetVars::var("day", 1));
/// # world.flush();
/// # world.run_system_cached(at_dawn).unwrap();
/// # assert_eq!(world.query::<&Ware>().single(world).unwrap().reward, Reward::item("potion", 2));
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct RestockShop {
    /// Which shop.
    pub shop: Entity,
    /// Whom it is rolled for.
    pub looter: Entity,
}

impl RestockShop {
    /// Restocks `shop` for `looter`.
    pub fn new(shop: Entity, looter: Entity) -> Self {
        Self { shop, looter }
    }
}

impl RewardRequest for RestockShop {
    fn resolve(&self, lookup: Lookup) -> Resolved {
        let site = lookup.site::<Shop>(self.shop);
        lookup.resolve_with_target(self.shop, self.looter, site.map(Request::restock_shop))
    }
}

/// Sells a ware to a looter, at the price that [`LooterView::price`](crate::view::LooterView::price) tells
/// and for its further [`costs`](Ware::costs). One that does not fit whole is refused.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn buy_the_first(stocked: On<ShopStocked>, mut commands: Commands) {
///     if let Some(&ware) = stocked.wares.first() {
///         // A `Bought` follows, or a `Refused` if the looter cannot pay.
///         commands.trigger(Buy::new(ware, stocked.looter));
///     }
/// }
/// # let tables = r#"(version: 1, shops: {"stall": (stock: Item("potion"),
/// #     prices: {"potion": 8})})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn((Looter::default(), Wallet::default().with("gold", 10))).id();
/// # world.add_observer(buy_the_first);
/// # let stall = world.spawn(Shop::new("stall")).id();
/// # world.trigger(StockShop::new(stall, hero));
/// # world.flush();
/// # assert_eq!(world.get::<Wallet>(hero).unwrap().get("gold"), 2);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct Buy {
    /// An entity of a shop's [`Stock`].
    pub ware: Entity,
    /// Who buys.
    pub looter: Entity,
}

impl Buy {
    /// Has `looter` buy `ware`.
    pub fn new(ware: Entity, looter: Entity) -> Self {
        Self { ware, looter }
    }
}

impl RewardRequest for Buy {
    fn resolve(&self, lookup: Lookup) -> Resolved {
        let for_sale = lookup
            .get::<Ware>(self.ware)
            .zip(lookup.get::<SoldBy>(self.ware));
        let request = for_sale
            .map(|(ware, _)| Request::buy(ware.shop.key, ware.slot))
            .ok_or_else(|| lookup.paid_or_missing(self.ware, "Ware"));
        // A price reads the variables on the shop, not those on the ware.
        let shop_vars = for_sale.and_then(|(_, shop)| lookup.get::<Vars>(shop.0));
        let resolved = lookup.resolve_with_target(self.ware, self.looter, request);
        Resolved {
            check: for_sale.map_or(Check::None, |(ware, _)| Check::Ware(Box::new(ware.clone()))),
            ..resolved.with_vars(shop_vars.unwrap_or(&Vars::new()))
        }
    }
}

/// A [`StockShop`] or a [`RestockShop`] was served, and the shop's [`Stock`] is in place.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShopStocked {
    /// Who asked.
    #[event_target]
    pub looter: Entity,
    /// The shop; `None` if the request was loaded from a save, which holds no entities.
    pub shop: Option<Entity>,
    /// The entities with a [`Ware`] that it has left, in order; none without a `shop`.
    pub wares: Vec<Entity>,
}

/// A ware was sold, and its entity despawned. Its [`Spent`](crate::grant::Spent) and
/// [`Granted`](crate::grant::Granted) follow.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bought {
    /// Who bought it.
    #[event_target]
    pub looter: Entity,
    /// The shop; `None` if it is gone, or the request came from a save.
    pub shop: Option<Entity>,
    /// What was sold.
    pub ware: Ware,
    /// What was paid, beside the ware's other costs.
    pub price: u64,
    /// Whether it only replaces what a looter had sold, and so counts for no quest.
    pub is_bought_back: bool,
}
