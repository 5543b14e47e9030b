//! Shops, and their wares.
//!
//! Spawn a [`Shop`], trigger [`StockShop`] when a looter walks in, and [`Buy`] one of its [`Stock`].

use bevy::prelude::*;
pub use reward_core::rules::shop::{ShopInfo, Ware};
use reward_core::{
    Id, Refusal, RollKey, Vars,
    rules::Outcome,
    session::{Request, Run},
};

use crate::{
    key::Keyed,
    outcome::emit,
    queue::Origin,
    request::{RewardRequest, asked::Asked, lookup::Lookup, receive},
    site::{self, SiteKind},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<ShopStocked>()
        .add_message::<Bought>()
        .add_observer(receive::<StockShop>)
        .add_observer(receive::<Buy>);
}

/// An entry of the `shops` section; the default is `shop`. After [`StockShop`], its [`Stock`] lists
/// an entity for each [`Ware`].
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
    const DOMAIN: &'static str = "shop";
}

impl SiteKind for Shop {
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
#[derive(Component, Reflect, Debug, Deref)]
#[relationship_target(relationship = SoldBy, linked_spawn)]
#[reflect(Component)]
pub struct Stock(Vec<Entity>);

/// Rolls a shop's stock for a looter. A shop is stocked once, so this can be sent on every visit.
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
    fn resolve(&self, world: Lookup) -> Asked {
        world.about(
            self.shop,
            self.looter,
            Refusal::MissingComponent("Shop"),
            |it| it.shop().map(Request::stock_shop),
        )
    }
}

/// Sells a ware to a looter, at the price that [`LooterView::price`](crate::view::LooterView::price) tells.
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
    fn resolve(&self, world: Lookup) -> Asked {
        let otherwise = world.paid_or_missing(self.ware, "Ware");
        let asked = world.about(self.ware, self.looter, otherwise, |it| {
            it.ware
                .map(|(ware, _)| Request::buy(ware.shop.key, ware.slot))
        });
        let shop_vars = || world.get(world.get(self.ware)?.ware?.1.0)?.vars;
        asked.with_vars(shop_vars().unwrap_or(&Vars::new()))
    }
}

/// A [`StockShop`] was served, and the shop's [`Stock`] is in place.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShopStocked {
    /// Who asked.
    #[event_target]
    pub looter: Entity,
    /// The shop; `None` if the request came from a save.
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
    /// What was paid.
    pub price: u64,
}

pub(crate) fn mirror(world: &mut World, shop: Entity) {
    let Some(site) = site::find::<Shop>(world, shop) else {
        return;
    };
    let mut missing = world
        .resource::<Run>()
        .wares(site.key)
        .unwrap_or_default()
        .to_vec();
    let mut shown = Vec::new();
    for entity in world
        .get::<Stock>(shop)
        .map(|stock| stock.to_vec())
        .unwrap_or_default()
    {
        match missing
            .iter()
            .position(|ware| world.get(entity) == Some(ware))
        {
            Some(at) => shown.push((missing.remove(at).slot, entity)),
            None => _ = world.try_despawn(entity),
        }
    }
    if missing.is_empty() {
        return;
    }
    shown.extend(
        missing
            .into_iter()
            .map(|ware| (ware.slot, world.spawn((Name::new("Ware"), ware)).id())),
    );
    shown.sort();
    // Relating each again puts them in order, also when a load brings a sold ware back.
    for (_, ware) in shown {
        if let Ok(mut ware) = world.get_entity_mut(ware) {
            ware.insert(SoldBy(shop));
        }
    }
}

pub(crate) fn announce(world: &mut World, origin: &Origin, outcome: Outcome) {
    let looter = origin.recipient();
    match outcome {
        Outcome::ShopStocked { .. } => {
            let shop = origin.target;
            site::mirror_or_all(world, shop);
            let stock = shop.and_then(|shop| world.get::<Stock>(shop));
            let wares = stock.map(|stock| stock.to_vec()).unwrap_or_default();
            emit(
                world,
                ShopStocked {
                    looter,
                    shop,
                    wares,
                },
            );
        }
        Outcome::Bought { ware, price, .. } => {
            let sold_by = origin.target.and_then(|ware| world.get::<SoldBy>(ware));
            let (shop, ware) = (sold_by.map(|shop| shop.0), *ware);
            site::mirror_or_all(world, shop);
            emit(
                world,
                Bought {
                    looter,
                    shop,
                    ware,
                    price,
                },
            );
        }
        _ => {}
    }
}
