//! Offers: a choice among [tokens](crate::token), or among the picks of a loot table.
//!
//! Tables open one with an `Offer` or `TokenOffer` node, and a game with [`OpenOffer`]. It is then an
//! entity with an [`Offer`], which the looter's [`CurrentOffer`] names, until [`PickChoice`] or [`SkipOffer`].

use bevy::prelude::*;
pub use reward_core::rules::offer::{Choice, Offer, OfferRules};
use reward_core::{
    Id, Refusal, Reward, Source, Vars,
    session::{Request, Run},
};

use crate::{
    looter::Looter,
    replica::is_replica,
    request::{RewardRequest, lookup::Lookup, receive, resolved::Resolved},
    site::Original,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<SpawningOffer>()
        .add_message::<OfferOpened>()
        .add_message::<OfferClosed>()
        .add_message::<OfferEmpty>()
        .add_observer(receive::<OpenOffer>)
        .add_observer(receive::<PickChoice>)
        .add_observer(receive::<SkipOffer>)
        .add_observer(receive::<RerollOffer>)
        .add_observer(receive::<BanishChoice>)
        .add_observer(respawn);
}

/// The looter that this [`Offer`] is open for.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[relationship(relationship_target = CurrentOffer)]
#[reflect(Component)]
pub struct OfferedTo(pub Entity);

/// The entity of a looter's open [`Offer`]. Only [`PickChoice`] and [`SkipOffer`] end an offer: if the game
/// despawns the entity, it comes back with the same choices.
#[derive(Component, Reflect, Debug, Deref)]
#[relationship_target(relationship = OfferedTo, linked_spawn)]
#[reflect(Component)]
pub struct CurrentOffer(Entity);

/// Gives a looter an offer. If one is open, this one waits its turn and is drawn then.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn after_battle(mut commands: Commands, hero: Single<Entity, With<Looter>>) {
///     // An `OfferOpened` follows, with the choices to show.
///     commands.trigger(OpenOffer::table(*hero, "cards"));
/// }
/// # let tables = r#"(version: 1, loot: {"cards": All([Item("strike"), Item("guard")])})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.run_system_cached(after_battle).unwrap();
/// # assert_eq!(world.query::<&Offer>().single(world).unwrap().choices().len(), 2);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct OpenOffer {
    /// Who chooses.
    pub looter: Entity,
    /// The table whose top-level picks are the choices, or `None` for the token pool.
    pub table: Option<Id>,
    /// The request's own variables and flags, which its rerolls read too.
    pub vars: Vars,
}

impl OpenOffer {
    /// An offer from the token pool.
    pub fn tokens(looter: Entity) -> Self {
        Self {
            looter,
            table: None,
            vars: Vars::new(),
        }
    }

    /// An offer from a loot table.
    pub fn table(looter: Entity, table: impl Into<Id>) -> Self {
        Self {
            table: Some(table.into()),
            ..Self::tokens(looter)
        }
    }

    /// This, with these variables and flags.
    #[must_use]
    pub fn with_vars(self, vars: Vars) -> Self {
        Self { vars, ..self }
    }
}

impl RewardRequest for OpenOffer {
    fn resolve(&self, _: Lookup) -> Resolved {
        let reward = self.table.map_or_else(Reward::token_offer, Reward::offer);
        Resolved::new(self.looter, Request::grant(reward, Source::Game)).with_vars(&self.vars)
    }
}

/// A request about an offer's entity, made for the looter that the offer is open for.
fn about_offer(lookup: Lookup, offer: Entity, request: impl FnOnce(u64) -> Request) -> Resolved {
    let open = lookup
        .get::<Offer>(offer)
        .zip(lookup.get::<OfferedTo>(offer));
    let looter = open.map(|(_, looter)| looter.0);
    let request = open.map(|(offer, _)| request(offer.number()));
    lookup.resolve_with_target(offer, looter, request.ok_or(Refusal::OfferClosed))
}

/// Takes one of an offer's choices. In a token offer, the others return to the token pool.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn take_the_first(opened: On<OfferOpened>, mut commands: Commands) {
///     // An `OfferClosed` follows, then the choice's grants.
///     commands.trigger(PickChoice::new(opened.offer, 0));
/// }
/// # let tables = r#"(version: 1, loot: {"cards": All([Item("strike"), Item("guard")])})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.add_observer(take_the_first);
/// # world.trigger(OpenOffer::table(hero, "cards"));
/// # world.flush();
/// # assert_eq!(world.get::<Inventory>(hero).unwrap().count("strike"), 1);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct PickChoice {
    /// The entity with the [`Offer`].
    pub offer: Entity,
    /// Which choice, from 0.
    pub choice: usize,
}

impl PickChoice {
    /// Takes this choice of `offer`.
    pub fn new(offer: Entity, choice: usize) -> Self {
        Self { offer, choice }
    }
}

impl RewardRequest for PickChoice {
    fn resolve(&self, lookup: Lookup) -> Resolved {
        about_offer(lookup, self.offer, |offer| {
            Request::pick_choice(offer, self.choice)
        })
    }
}

/// Ends an offer without taking anything. Any tokens in it return to the token pool.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn on_skip_button(mut commands: Commands, offer: Single<Entity, With<Offer>>) {
///     commands.trigger(SkipOffer::new(*offer));
/// }
/// # let tables = r#"(version: 1, loot: {"cards": All([Item("strike"), Item("guard")])})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.trigger(OpenOffer::table(hero, "cards"));
/// # world.flush();
/// # world.run_system_cached(on_skip_button).unwrap();
/// # assert!(world.get::<CurrentOffer>(hero).is_none());
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct SkipOffer {
    /// The entity with the [`Offer`].
    pub offer: Entity,
}

impl SkipOffer {
    /// Skips `offer`.
    pub fn new(offer: Entity) -> Self {
        Self { offer }
    }
}

impl RewardRequest for SkipOffer {
    fn resolve(&self, lookup: Lookup) -> Resolved {
        about_offer(lookup, self.offer, Request::skip_offer)
    }
}

/// Spends one of the looter's rerolls, and replaces all of an offer's choices. Any tokens in it
/// return to the token pool. It is refused if nothing else could show.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn on_reroll_button(mut commands: Commands, offer: Single<Entity, With<Offer>>) {
///     // Another `OfferOpened` follows, or a `Refused` if the looter has no reroll left.
///     commands.trigger(RerollOffer::new(*offer));
/// }
/// # let tables = r#"(version: 1, loot: {"cards": Item("strike", (min: 1, max: 9))})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn((Looter::default(), Wallet::default().with("rerolls", 2))).id();
/// # world.trigger(OpenOffer::table(hero, "cards"));
/// # world.flush();
/// # world.run_system_cached(on_reroll_button).unwrap();
/// # assert_eq!(world.get::<Wallet>(hero).unwrap().get("rerolls"), 1);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct RerollOffer {
    /// The entity with the [`Offer`].
    pub offer: Entity,
}

impl RerollOffer {
    /// Rerolls `offer`.
    pub fn new(offer: Entity) -> Self {
        Self { offer }
    }
}

impl RewardRequest for RerollOffer {
    fn resolve(&self, lookup: Lookup) -> Resolved {
        about_offer(lookup, self.offer, Request::reroll_offer)
    }
}

/// Excludes a choice's reward (the first, if it has several) from the looter's offers for the rest
/// of the run, and draws another choice in its place.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn banish_the_first(mut commands: Commands, offer: Single<Entity, With<Offer>>) {
///     // The offer stays open, and another `OfferOpened` tells its choices.
///     commands.trigger(BanishChoice::new(*offer, 0));
/// }
/// # let tables = r#"(version: 1, loot: {"cards": All([Item("strike"), Item("guard")])})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.trigger(OpenOffer::table(hero, "cards"));
/// # world.flush();
/// # world.run_system_cached(banish_the_first).unwrap();
/// # assert!(world.get::<History>(hero).unwrap().banished().eq([Subject::item("strike")]));
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct BanishChoice {
    /// The entity with the [`Offer`].
    pub offer: Entity,
    /// Which choice, from 0.
    pub choice: usize,
}

impl BanishChoice {
    /// Banishes this choice of `offer`.
    pub fn new(offer: Entity, choice: usize) -> Self {
        Self { offer, choice }
    }
}

impl RewardRequest for BanishChoice {
    fn resolve(&self, lookup: Lookup) -> Resolved {
        about_offer(lookup, self.offer, |offer| {
            Request::banish_choice(offer, self.choice)
        })
    }
}

/// An offer was drawn, or drawn again by a [`RerollOffer`] or a [`BanishChoice`]. Its entity is in place.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OfferOpened {
    /// Who chooses.
    #[event_target]
    pub looter: Entity,
    /// The entity with the [`Offer`].
    pub offer: Entity,
    /// Its table, or `None` for the token pool.
    pub table: Option<Id>,
    /// Its choices.
    pub choices: Vec<Choice>,
}

/// An offer was picked from or skipped, and its entity despawned. The pick's grants follow.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OfferClosed {
    /// Who chose.
    #[event_target]
    pub looter: Entity,
    /// The entity that it had; `None` if the request was loaded from a save, which holds no
    /// entities.
    pub offer: Option<Entity>,
    /// What was picked.
    pub picked: Option<Choice>,
}

/// An offer had no choices: the pool is exhausted, or nothing in its table is eligible. Its
/// fallback's grants follow.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OfferEmpty {
    /// Whom it was for.
    #[event_target]
    pub looter: Entity,
    /// Its table, or `None` for the token pool.
    pub table: Option<Id>,
}

/// The looter whose offer entity is being spawned.
#[derive(Resource, Default)]
struct SpawningOffer(Option<Entity>);

/// When a looter's offer entity is despawned, spawns one for the offer that the run has open: the
/// next in the looter's queue, or the same one if the game despawned it. An entity that an observer
/// despawns as it is spawned stays away, or this would never end.
fn respawn(remove: On<Remove, CurrentOffer>, spawning: Res<SpawningOffer>, mut commands: Commands) {
    let looter = remove.entity;
    if spawning.0 != Some(looter) {
        commands.queue(move |world: &mut World| _ = mirror(world, looter));
    }
}

/// Makes a looter's offer entity show what the run has open for it, and returns that entity.
pub(crate) fn mirror(world: &mut World, looter: Entity) -> Option<Entity> {
    if is_replica(world, looter) {
        return None;
    }
    let open = world
        .get::<Looter>(looter)
        .and_then(|it| world.resource::<Run>().offer(it.id()))
        .cloned();
    let current = |world: &World| world.get::<CurrentOffer>(looter).map(|current| current.0);
    let Some(entity) = current(world) else {
        let offer = (Name::new("Offer"), open?, OfferedTo(looter), Original);
        let outer = world.resource_mut::<SpawningOffer>().0.replace(looter);
        world.spawn(offer);
        world.resource_mut::<SpawningOffer>().0 = outer;
        return current(world);
    };
    match (world.get::<Offer>(entity), open) {
        (Some(shown), Some(open)) if shown.number() == open.number() => {
            if *shown != open {
                world.entity_mut(entity).insert(open);
            }
        }
        // The shown offer has closed. Despawning it sets off `respawn`, which spawns the next.
        (Some(_), _) => _ = world.despawn(entity),
        // A clone of a looter comes with a `CurrentOffer` that names nothing.
        (None, _) => _ = world.entity_mut(looter).remove::<CurrentOffer>(),
    }
    world.flush();
    current(world)
}
