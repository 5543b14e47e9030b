//! Services: buildings that do something for a price.
//!
//! Like a chest or a shop, a service is a *site*: the run keeps its state under its [`RollKey`],
//! and its entity only shows that state.

use bevy::prelude::*;
pub use reward_core::rules::service::{ServiceInfo, ServiceOption, ServiceQuote};
use reward_core::{
    Id, Reward, RollKey, Tables,
    session::{Request, Run},
};

use crate::{
    key::Keyed,
    request::{RewardRequest, lookup::Lookup, receive, resolved::Resolved},
    site::{self, SiteKind},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<ServiceUsed>()
        .add_observer(receive::<UseService>);
}

/// An entry of the `services` section, such as a blacksmith; the default is `service`. Each entity
/// has its own uses.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn dig_well(mut commands: Commands) -> Entity {
///     // It gets `UsedUp` once it has served as often as its `uses` allow.
///     commands.spawn(Service::new("well")).id()
/// }
/// # let tables = r#"(version: 1, services: {"well": (uses: 1,
/// #     options: {"wish": (gives: Currency("gold", 7))})})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # let well = world.run_system_cached(dig_well).unwrap();
/// # world.trigger(UseService::new(well, hero));
/// # world.flush();
/// # assert!(world.entity(well).contains::<UsedUp>());
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Default)]
#[require(RollKey)]
#[non_exhaustive]
pub struct Service {
    /// Which entry.
    pub id: Id,
}

impl Service {
    /// The service with this id in the tables.
    pub fn new(id: impl Into<Id>) -> Self {
        Self { id: id.into() }
    }
}

impl Default for Service {
    fn default() -> Self {
        Self::new("service")
    }
}

impl Keyed for Service {
    const KEY_DOMAIN: &'static str = "service";
}

impl SiteKind for Service {
    const COMPONENT_NAME: &'static str = "Service";

    fn id(&self) -> Id {
        self.id
    }
}

/// The plugin puts this on a [`Service`] that has no uses left.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[component(clone_behavior = Ignore)]
#[reflect(Component, Default)]
pub struct UsedUp;

/// Uses a service, at the price that [`LooterView::quote`](crate::view::LooterView::quote) tells.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn sharpen(
///     mut commands: Commands,
///     smith: Single<Entity, With<Service>>,
///     hero: Single<Entity, With<Looter>>,
/// ) {
///     // A `ServiceUsed` follows, or a `Refused` if the hero cannot pay.
///     commands.trigger(UseService::new(*smith, *hero).with_option("sharpen"));
/// }
/// # let tables = r#"(version: 1, services: {"smith": (price: 5,
/// #     options: {"sharpen": (gives: Stat("attack", 1))})})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn((Looter::default(), Wallet::default().with("gold", 8))).id();
/// # world.spawn(Service::new("smith"));
/// # world.run_system_cached(sharpen).unwrap();
/// # assert_eq!(world.get::<Wallet>(hero).unwrap().get("gold"), 3);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct UseService {
    /// The entity with the [`Service`].
    pub building: Entity,
    /// Who uses it.
    pub looter: Entity,
    /// Which option; `None` is the first.
    pub option: Option<Id>,
    /// What it is used on; see [`with_target`](Self::with_target).
    pub target: Option<u64>,
}

impl UseService {
    /// Has `looter` use the first option of `building`.
    pub fn new(building: Entity, looter: Entity) -> Self {
        Self {
            building,
            looter,
            option: None,
            target: None,
        }
    }

    /// This, for another option.
    #[must_use]
    pub fn with_option(self, option: impl Into<Id>) -> Self {
        Self {
            option: Some(option.into()),
            ..self
        }
    }

    /// This, on a target that the player chose before paying. [`ServiceUsed`] names it again.
    ///
    /// If the option has `targets`, it is a place among the [quote's](ServiceQuote::targets), and
    /// that one is granted. Otherwise it is a number of your own, such as the card to upgrade.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use reward_plugin::prelude::*;
    /// # let mut app = App::new();
    /// app.add_plugins(RewardPlugin::from_ron(r#"(version: 1, services: {"smith": (price: 5,
    ///     options: {"hone": (targets: All([Curio("axe"), Curio("bow")]))})})"#));
    /// # let world = app.world_mut();
    /// # let hero = world.spawn((Looter::default(), Wallet::default().with("gold", 8))).id();
    /// # let smith = world.spawn(Service::new("smith")).id();
    /// world.trigger(UseService::new(smith, hero).with_target(1));
    /// world.flush();
    /// assert_eq!(world.get::<Curios>(hero).unwrap().rank("bow"), 1);
    /// ```
    #[must_use]
    pub fn with_target(self, target: u64) -> Self {
        Self {
            target: Some(target),
            ..self
        }
    }
}

impl RewardRequest for UseService {
    fn resolve(&self, lookup: Lookup) -> Resolved {
        let site = lookup.site::<Service>(self.building);
        let request = site.map(|site| match self.target {
            Some(target) => Request::use_service_on(site, self.option, target),
            None => Request::use_service(site, self.option),
        });
        lookup.resolve_with_target(self.building, self.looter, request)
    }
}

/// A service was used. Its [`Spent`](crate::grant::Spent) and [`Granted`](crate::grant::Granted) events follow.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ServiceUsed {
    /// Who used it.
    #[event_target]
    pub looter: Entity,
    /// Its entity; `None` if the request was loaded from a save, which holds no entities.
    pub building: Option<Entity>,
    /// Its id in the tables.
    pub service: Id,
    /// The option chosen.
    pub option: Id,
    /// What was paid.
    pub price: u64,
    /// What was taken beside that.
    pub costs: Vec<Reward>,
    /// The [target](UseService::with_target) that the request named.
    pub target: Option<u64>,
}

/// Gives a service's entity [`UsedUp`], or takes it away, by the uses that the run has counted.
pub(crate) fn mirror(world: &mut World, entity: Entity) {
    if let (Some(site), Some(tables)) = (
        site::find::<Service>(world, entity),
        world.get_resource::<Tables>(),
    ) {
        let uses = tables
            .services()
            .get(site.id)
            .and_then(|service| service.uses);
        let used_up = uses.is_some_and(|uses| world.resource::<Run>().uses(site.key) >= uses);
        site::mark::<UsedUp>(world, entity, used_up);
    }
}
