//! Keeping currencies and items in a component of the game's own.
//!
//! Implement [`Store`] for the component, and name it in
//! [`RewardPlugin::with_store`](crate::RewardPlugin::with_store). Drops, shops, recipes, conditions
//! such as `held:key`, and the inspector then use it on each looter that has it.
//!
//! ```
//! # use bevy::{platform::collections::HashMap, prelude::*};
//! # use reward_plugin::prelude::*;
//! use reward_plugin::store::{Catalog, Good, Store};
//!
//! #[derive(Component, Clone, Default)]
//! struct Bag(HashMap<Id, u64>);
//!
//! impl Store for Bag {
//!     fn owns(good: Good) -> bool {
//!         matches!(good, Good::Item(_))
//!     }
//!
//!     fn count(&self, good: Good) -> u64 {
//!         self.0.get(&good.id()).copied().unwrap_or(0)
//!     }
//!
//!     fn fits(&self, _: Good, amount: u64, _: &Catalog) -> bool {
//!         amount <= 10_u64.saturating_sub(self.0.values().sum())
//!     }
//!
//!     fn add(&mut self, good: Good, amount: u64, _: &Catalog) {
//!         *self.0.entry(good.id()).or_default() += amount;
//!     }
//!
//!     fn remove(&mut self, good: Good, amount: u64) {
//!         *self.0.entry(good.id()).or_default() -= amount;
//!     }
//! }
//!
//! # let mut app = App::new();
//! app.add_plugins(RewardPlugin::from_ron("(version: 1)").with_store::<Bag>());
//! let world = app.world_mut();
//! let hero = world.spawn((Looter::default(), Bag::default())).id();
//! world.trigger(Grant::new(hero, Reward::item("ore", 12)));
//! world.flush();
//! assert_eq!(world.get::<Bag>(hero).unwrap().0[&Id::new("ore")], 10);
//! assert_eq!(world.query::<&Pickup>().single(world).unwrap().reward, Reward::item("ore", 2));
//! ```
//!
//! - The component is the only record of what it holds. Change it whenever you like: each request
//!   reads it anew, and writes it back before any outcome is sent. But if shops buy, use up what was
//!   bought with [`Spend`](crate::grant::Spend), or its receipt caps the price of the next one found.
//! - What no store [owns](Store::owns) goes to the plugin's `Wallet` or `Inventory`. So a store that maps
//!   ids to an enum should own every item, and say in [`fits`](Store::fits) that one it does not know
//!   does not fit. A misspelt item then lies on the ground, and cannot be bought.
//! - It is yours to fill, clear and save. No run's start or end touches it, it is in no
//!   [`RunSave`](crate::save::RunSave), and a currency that it owns gets no `start`. Put a saved one
//!   back in an observer of [`SaveLoaded`](crate::save::SaveLoaded).
//! - What a looter is paid while it lacks the component, as between a despawn and its return, waits
//!   in its `Wallet` or `Inventory`. It moves to the store once that is there and has room. A custom
//!   reward has no such place, so it goes to the ground.
//! - [`Rewards`](crate::view::Rewards) does not borrow the component, so one system can have both. It
//!   sees the component as of the looter's last request or the last
//!   [`RewardSystems::Refresh`](crate::RewardSystems::Refresh). A UI that redraws only when the
//!   component has changed must run after that set, in `PostUpdate`.

use std::{any::TypeId, sync::Arc};

use bevy::{
    ecs::{component::Mutable, entity_disabling::Disabled, world::DeferredWorld},
    prelude::*,
};
pub use reward_core::{
    Good,
    holdings::{Store, catalog::Catalog},
};
use reward_core::{
    Tables,
    holdings::{HolderMut, Stores},
};

use crate::{
    looter::{
        HoldingMut, Looter,
        enrolment::{self, StoreComponents},
    },
    queue::{self, Queue},
};

/// What the plugin can do with one type of store.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StoreKind {
    type_id: TypeId,
    pub(crate) owns: fn(Good) -> bool,
    build: fn(&mut App),
    /// The system that keeps the copies fresh between requests.
    pub(crate) refresh: fn() -> Box<dyn System<In = (), Out = ()>>,
    read: fn(&mut World, &Catalog, Entity),
    read_into: fn(EntityRef, &Catalog, &mut dyn HolderMut),
    write: fn(&mut World, Entity),
}

impl StoreKind {
    pub(crate) fn of<S: Store + Component<Mutability = Mutable>>() -> Self {
        Self {
            type_id: TypeId::of::<S>(),
            owns: S::owns,
            build: |app| {
                let id = app.world_mut().register_component::<S>();
                app.world_mut().resource_mut::<StoreComponents>().0.push(id);
                app.add_observer(join_with_store::<S>);
            },
            refresh: || Box::new(IntoSystem::into_system(refresh::<S>)),
            read: read::<S>,
            read_into: |entity, catalog, holder| catalog.follow_store(holder, entity.get::<S>()),
            write: write::<S>,
        }
    }
}

impl PartialEq for StoreKind {
    fn eq(&self, other: &Self) -> bool {
        self.type_id == other.type_id
    }
}

/// The game's types of store. It is absent if there are none.
#[derive(Resource, Clone)]
pub(crate) struct StoreKinds {
    kinds: Arc<[StoreKind]>,
    /// The `owns` of each.
    owns: Arc<[fn(Good) -> bool]>,
}

pub(crate) fn build(app: &mut App, kinds: &[StoreKind]) {
    if !kinds.is_empty() {
        app.register_required_components::<Looter, Stores>();
        let owns = kinds.iter().map(|kind| kind.owns).collect();
        app.insert_resource(StoreKinds {
            kinds: kinds.into(),
            owns,
        })
        .init_resource::<StoreComponents>();
        kinds.iter().for_each(|kind| (kind.build)(app));
    }
}

impl StoreKinds {
    #[inline]
    pub(crate) fn of(world: &World) -> Option<Self> {
        world.get_resource().cloned()
    }

    /// The `owns` of each kind, if there are any.
    pub(crate) fn owns(kinds: Option<&Self>) -> &[fn(Good) -> bool] {
        kinds.map_or(&[], |it| &it.owns)
    }

    /// Runs `work` on fresh copies of these looters' stores, and writes back those that it changes.
    pub(crate) fn lend<T>(
        &self,
        world: &mut World,
        looters: &[Entity],
        work: impl FnOnce(&mut World) -> T,
    ) -> T {
        let pairs =
            || (looters.iter()).flat_map(|it| self.kinds.iter().map(move |kind| (*it, kind)));
        if let Some(tables) = world.get_resource::<Tables>().cloned() {
            pairs().for_each(|(looter, kind)| (kind.read)(world, tables.catalog(), looter));
        }
        let result = work(world);
        pairs().for_each(|(looter, kind)| (kind.write)(world, looter));
        result
    }

    /// Gives a copy of a looter the stores that its entity has now.
    pub(crate) fn read_into(&self, entity: EntityRef, catalog: &Catalog, copy: &mut dyn HolderMut) {
        (self.kinds.iter()).for_each(|kind| (kind.read_into)(entity, catalog, copy));
    }

    /// Warns of starting money that no looter will get.
    pub(crate) fn check(&self, catalog: &Catalog) {
        for (id, _) in catalog.currencies.iter().filter(|(_, it)| it.start > 0) {
            if self
                .kinds
                .iter()
                .any(|kind| (kind.owns)(Good::Currency(id)))
            {
                warn!("`{id}` gets no `start`, since the game's own store holds it; fill that");
            }
        }
    }
}

fn read<S: Store + Component>(world: &mut World, catalog: &Catalog, looter: Entity) {
    if let Ok(mut entity) = world.get_entity_mut(looter)
        && let Ok((mut holding, store)) = entity.get_components_mut::<(HoldingMut, Option<&S>)>()
    {
        catalog.follow_store(&mut holding, store);
    }
}

fn write<S: Store + Component<Mutability = Mutable>>(world: &mut World, looter: Entity) {
    let copies = world.get_mut::<Stores>(looter);
    if let Some(changed) = copies.and_then(|mut copies| copies.take_changed::<S>())
        && let Some(mut store) = world.get_mut::<S>(looter)
    {
        *store = changed;
    }
}

/// Copies the stores that the game has changed or removed, for previews and for the effects of items.
fn refresh<S: Store + Component>(
    tables: Option<Res<Tables>>,
    changed: Query<Entity, (Changed<S>, Allow<Disabled>)>,
    mut removed: RemovedComponents<S>,
    mut looters: Query<(HoldingMut, Option<&S>), Allow<Disabled>>,
) {
    let Some(tables) = tables else { return };
    for looter in changed.iter().chain(removed.read()) {
        if let Ok((mut holding, store)) = looters.get_mut(looter) {
            tables.catalog().follow_store(&mut holding, store);
        }
    }
}

/// Has a looter join again with a store that has just arrived, which hands it what has waited for it.
fn join_with_store<S: Component>(insert: On<Insert, S>, mut world: DeferredWorld) {
    if let Some(join) = enrolment::join_again(&world, insert.entity) {
        let is_complete = enrolment::completes_a_load(&world, insert.entity);
        queue::edit(&mut world, |queue| {
            queue.push_front(join);
            if is_complete {
                queue.hurry_restored();
            }
        });
    }
}

/// Has every looter join again with its stores, as the next jobs.
pub(crate) fn join_all_again(world: &mut World) {
    if StoreKinds::of(world).is_some() {
        for looter in enrolment::entities_in_run(world).into_iter().rev() {
            let join = enrolment::join_again(world, looter);
            join.into_iter()
                .for_each(|it| world.resource_mut::<Queue>().push_front(it));
        }
    }
}
