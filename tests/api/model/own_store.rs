//! A store of the game's own, and the game's saving of it.

use std::collections::BTreeMap;

use bevy::{ecs::world::DeferredWorld, prelude::*};
use reward_plugin::{
    prelude::*,
    store::{Catalog, Good, Store},
};

use super::{
    journal::{Journal, present},
    setup::is_money,
};

/// It holds money, and up to 9 kinds of item and 90 of each.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Pack(pub BTreeMap<Good, u64>);

impl Store for Pack {
    fn owns(good: Good) -> bool {
        match good {
            Good::Currency(id) => is_money(id),
            _ => matches!(good, Good::Item(_)),
        }
    }

    fn count(&self, good: Good) -> u64 {
        self.0.get(&good).copied().unwrap_or(0)
    }

    fn fits(&self, good: Good, amount: u64, _: &Catalog) -> bool {
        let others = self
            .0
            .keys()
            .filter(|it| matches!(it, Good::Item(_)) && **it != good);
        matches!(good, Good::Currency(_)) || (others.count() < 9 && amount <= 90 - self.count(good))
    }

    fn add(&mut self, good: Good, amount: u64, _: &Catalog) {
        *self.0.entry(good).or_default() += amount;
    }

    fn remove(&mut self, good: Good, amount: u64) {
        *self.0.entry(good).or_default() -= amount;
        self.0.retain(|_, count| *count > 0);
    }
}

/// The packs of looters, by id.
pub type Packs = BTreeMap<Id, Pack>;

/// Marks an app whose looters have packs.
#[derive(Resource)]
struct HasPacks;

pub fn plugin(app: &mut App) {
    app.insert_resource(HasPacks).add_observer(
        |it: On<Despawn, Pack>, mut world: DeferredWorld| {
            let (looter, pack) = world.entity(it.entity).components::<(&Looter, &Pack)>();
            let entry = (looter.id(), pack.clone());
            world.resource_mut::<Journal>().stashed.extend([entry]);
        },
    );
}

/// Gives a looter the pack that the game has kept for it.
pub fn hand_out(world: &mut World, entity: Entity) {
    if let Some(looter) = world
        .get::<Looter>(entity)
        .filter(|_| world.contains_resource::<HasPacks>())
    {
        let pack = world
            .resource::<Journal>()
            .stashed
            .get(&looter.id())
            .cloned();
        world.entity_mut(entity).insert(pack.unwrap_or_default());
    }
}

/// All packs as they are now, for a save.
pub fn capture(world: &World) -> Packs {
    let mut packs = world.resource::<Journal>().stashed.clone();
    let held = |it: EntityRef| Some((it.get::<Looter>()?.id(), it.get::<Pack>()?.clone()));
    packs.extend(present(world).filter_map(held));
    packs
}

pub fn restore(world: &mut World, packs: Packs) {
    world.resource_mut::<Journal>().stashed = packs;
    let mut looters: Vec<_> = present(world).map(|it| it.id()).collect();
    looters.sort();
    looters
        .into_iter()
        .for_each(|looter| hand_out(world, looter));
}
