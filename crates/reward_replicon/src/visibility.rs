//! What each client may see: only its own looters' holdings, offers and pickups.

mod audience;

use std::marker::PhantomData;

use bevy::prelude::*;
use bevy_replicon::{
    prelude::*,
    server::visibility::{
        client_visibility::ClientVisibility, filters_mask::FilterBit, registry::FilterRegistry,
    },
    shared::replication::registry::receive_fns::MutWrite,
};
use reward_plugin::{
    looter::Health,
    network::{self, ServerView},
    prelude::*,
    trade::Trade,
};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    control::PlayedBy,
    replication::{self, Told},
};

pub(crate) fn plugin(app: &mut App) {
    // Replicon takes at most ten components in one scope.
    hide_from_others::<(Wallet, Experience, Stats, Inventory, Curios, History)>(app);
    hide_from_others::<(Vars, Health, Trade, ServerView, Told)>(app);
    app.add_plugins(audience::plugin);
}

fn add_filter<F: VisibilityFilter>(app: &mut App) -> &mut App {
    app.add_visibility_filter::<F>()
        .add_observer(lift_on_despawn::<F>)
}

/// Replicon tells no client of the despawn of what is hidden from it, even if it was shown until this
/// tick. And it never forgets the filters of an entity that was not `Replicated`.
fn lift_on_despawn<F: VisibilityFilter>(
    despawned: On<Despawn, F>,
    filters: Res<FilterRegistry>,
    mut clients: Query<&mut ClientVisibility>,
) {
    if let Some(bit) = filters.get_bit::<F>() {
        for mut visibility in &mut clients {
            visibility.set(despawned.entity, bit, true);
        }
    }
}

/// Replicates a game's own component of a looter, such as its `Store`. Nothing else can implement it.
pub trait ReplicateToOwner: sealed::Sealed {
    /// Sends each looter's `C` to the client that plays it, and to no other. Call it on both ends, after
    /// adding the plugin and before any looter is spawned.
    ///
    /// ```
    /// # use bevy::{prelude::*, state::app::StatesPlugin};
    /// # use bevy_replicon::prelude::*;
    /// # use reward_plugin::prelude::*;
    /// # use reward_replicon::{ReplicateToOwner, RewardRepliconPlugin};
    /// #[derive(Component, serde::Serialize, serde::Deserialize)]
    /// struct Bag(Vec<Id>);
    ///
    /// # let mut app = App::new();
    /// # app.add_plugins((StatesPlugin, RepliconPlugins, RewardPlugin::default()));
    /// app.add_plugins(RewardRepliconPlugin::default()).replicate_to_owner::<Bag>();
    /// ```
    fn replicate_to_owner<C>(&mut self) -> &mut Self
    where
        C: Component<Mutability: MutWrite<C>> + Serialize + DeserializeOwned;
}

impl ReplicateToOwner for App {
    fn replicate_to_owner<C>(&mut self) -> &mut Self
    where
        C: Component<Mutability: MutWrite<C>> + Serialize + DeserializeOwned,
    {
        self.replicate_with_filtered::<_, With<Looter>>(replication::without_secrets::<C>());
        if self.is_plugin_added::<ServerPlugin>() {
            network::unfiltered(self, hide_from_others::<SingleComponent<C>>);
        }
        self
    }
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for bevy::app::App {}
}

/// Hides the components `S` of a looter from all clients but one. Every looter has it from the start, so
/// that one which nobody plays shows them to nobody.
#[derive(Component)]
#[component(immutable)]
struct OwnerOnly<S: 'static> {
    client: Option<Entity>,
    scope: PhantomData<fn() -> S>,
}

impl<S> OwnerOnly<S> {
    fn new(client: Option<Entity>) -> Self {
        Self {
            client,
            scope: PhantomData,
        }
    }
}

impl<S: FilterScope> VisibilityFilter for OwnerOnly<S> {
    type ClientComponent = AuthorizedClient;
    type Scope = S;

    fn is_visible(&self, client: Entity, _: Option<&AuthorizedClient>) -> bool {
        self.client == Some(client)
    }
}

fn hide_from_others<S: FilterScope + 'static>(app: &mut App) {
    let set_owner = |commands: &mut Commands, looter: Entity| {
        commands.queue(move |world: &mut World| {
            if let Ok(mut looter) = world.get_entity_mut(looter) {
                let client = looter.get::<PlayedBy>().map(|it| it.0);
                looter.insert(OwnerOnly::<S>::new(client));
            }
        });
    };
    add_filter::<OwnerOnly<S>>(app)
        .register_required_components_with::<Looter, _>(|| OwnerOnly::<S>::new(None))
        .add_observer(move |it: On<Insert, PlayedBy>, mut commands: Commands| {
            set_owner(&mut commands, it.entity);
        })
        .add_observer(move |it: On<Remove, PlayedBy>, mut commands: Commands| {
            set_owner(&mut commands, it.entity);
        });
    let world = app.world_mut();
    let bit = world.resource::<FilterRegistry>().get_bit::<OwnerOnly<S>>();
    world.get_resource_or_init::<OwnerOnlyBits>().0.extend(bit);
}

/// Which of replicon's filters are an [`OwnerOnly`].
#[derive(Resource, Default)]
struct OwnerOnlyBits(Vec<FilterBit>);

/// Whether an entity is replicated to a client. Replicon does not tell a filter of whole entities from one
/// of components, so any of the game's own counts as hiding it.
pub(crate) fn is_shown(world: &World, client: Entity, entity: Entity) -> bool {
    let hides_only_holdings = |bit| world.resource::<OwnerOnlyBits>().0.contains(&bit);
    let visibility = world.get::<ClientVisibility>(client);
    world.get::<Replicated>(entity).is_some()
        && visibility.is_some_and(|it| it.get(entity).iter().all(hides_only_holdings))
}
