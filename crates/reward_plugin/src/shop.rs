//! Shops, and their wares.

use bevy::prelude::*;
use reward_core::{Id, Refusal, Request, RollKey, Run, Ware};

use crate::{
    key::Keyed,
    outcome::emit,
    request::{Asked, RewardRequest, receive},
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
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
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
    fn resolve(&self, world: &World) -> Asked {
        let site = site::find::<Shop>(world, self.shop);
        Asked::about(world, self.shop, self.looter, site.map(Request::StockShop))
    }
}

/// Sells a ware to a looter, at the price that [`LooterView::price`](crate::LooterView::price) tells.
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
    fn resolve(&self, world: &World) -> Asked {
        let ware = world.get::<Ware>(self.ware).ok_or(Refusal::NotA("Ware"));
        let request = ware.map(|ware| Request::Buy {
            shop: ware.shop.key,
            slot: ware.slot,
        });
        let shop = world
            .get::<SoldBy>(self.ware)
            .map_or(self.ware, |shop| shop.0);
        Asked::about(world, shop, self.looter, request)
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
    /// What it has left.
    pub wares: Vec<Ware>,
}

/// A ware was sold, and its entity despawned. Its [`Spent`](crate::Spent) and
/// [`Granted`](crate::Granted) follow.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bought {
    /// Who bought it.
    #[event_target]
    pub looter: Entity,
    /// The shop; `None` if the request came from a save.
    pub shop: Option<Entity>,
    /// What was sold.
    pub ware: Ware,
    /// What was paid.
    pub price: u64,
}

pub(crate) fn stocked(world: &mut World, looter: Entity, shop: Option<Entity>, wares: Vec<Ware>) {
    site::mirror_or_all(world, shop);
    emit(
        world,
        ShopStocked {
            looter,
            shop,
            wares,
        },
    );
}

pub(crate) fn mirror(world: &mut World, shop: Entity) {
    let Ok(site) = site::find::<Shop>(world, shop) else {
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
