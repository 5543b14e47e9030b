//! Registers the reflected types, and says what it means when a scene writes one of them.
//!
//! Bevy writes a scene one component at a time, and changes in place a component that the entity has
//! already, which no observer sees. A scene that was taken from a running game also holds what the
//! plugin derived there. So for these types, the way in which reflection writes them is replaced.

use std::any::TypeId;

use bevy::{
    ecs::{
        entity::EntityMapper,
        reflect::{ReflectComponentFns, from_reflect_with_fallback},
        relationship::RelationshipHookMode,
        world::DeferredWorld,
    },
    prelude::*,
    reflect::{GetTypeRegistration, TypeRegistration, TypeRegistry},
};
use reward_core::{
    Preset, RollKey, Tables, Vars,
    holdings::Profile,
    rules::token::TokenPool,
    session::{RewardSettings, Run},
};
use serde::{Deserialize, de::IgnoredAny};

use crate::{
    building::{Building, NewMonsters},
    chest::{Chest, Opened},
    door::Door,
    key::{self, KeyCounters},
    kill::{ExpMult, GoldMult, Monster, StoredChest, life::Life},
    ledger::Ledger,
    looter::{Curios, Experience, Health, History, Inventory, Looter, Stats, Wallet, spawning},
    mirror::{self, SceneCopy},
    offer::{CurrentOffer, Offer, OfferedTo},
    pickup::Pickup,
    queue,
    run::RunWasLoaded,
    service::{Service, UsedUp},
    shop::{Shop, SoldBy, Stock, Ware},
    tables::{self, TableStatus},
    trade::Trade,
};

/// A component or a resource that scenes can hold.
trait Reflected: Component + FromReflect + TypePath + GetTypeRegistration {}

impl<C: Component + FromReflect + TypePath + GetTypeRegistration> Reflected for C {}

/// Has scenes write each of these types by the function after it, in which `C` stands for the type.
macro_rules! written_by {
    ($registry:ident; $($($type:ty),* => $write:expr;)*) => {$($({
        type C = $type;
        let mut functions = ReflectComponentFns::new::<C>();
        functions.apply_or_insert_mapped = |entity, value, registry, _, _| {
            $write(entity, value, registry);
        };
        registration::<C>($registry).insert(ReflectComponent::new(functions));
    })*)*};
}

pub(crate) fn plugin(app: &mut App) {
    let registry = app.world_mut().get_resource_or_init::<AppTypeRegistry>();
    let registry = &mut *registry.write();
    written_by! { registry;
        Looter, Wallet, Experience, Stats, Inventory, Curios, History, Vars, Health => insert::<C>;
        TokenPool, RewardSettings => insert::<C>;
        Building, Chest, Shop, Service, GoldMult, ExpMult, StoredChest => patch::<C>;
        Monster => write_monster;
        RollKey => write_key;
        Life => write_life;
        KeyCounters => write_counters;
        Run, Profile => write_run_state::<C>;
        Offer, Ware, Pickup, Door => mark_copy::<C>;
        CurrentOffer, OfferedTo, Stock, SoldBy, Opened, UsedUp, Trade => skip;
    }
    // These three are written as summaries, so that tools can read them. A scene never changes them.
    macro_rules! read_only {
        ($($type:ty: $stand_in:expr,)*) => {$(
            let mut functions = ReflectComponentFns::new::<$type>();
            functions.insert = skip;
            functions.apply = |_, _| {};
            functions.apply_or_insert_mapped = |_, _, _, _, _| {};
            let entry = registration::<$type>(registry);
            entry.insert(ReflectComponent::new(functions));
            entry.insert(ReflectDeserialize {
                func: |summary| IgnoredAny::deserialize(summary).map(|_| Box::new($stand_in) as _),
            });
        )*};
    }
    read_only! {
        Tables: Preset::Dungeon.tables(),
        TableStatus: TableStatus::new(Preset::Dungeon.into()),
        Ledger: Ledger::new(0),
    }
}

fn registration<C: Reflected>(registry: &mut TypeRegistry) -> &mut TypeRegistration {
    registry.register::<C>();
    let registration = registry.get_mut(TypeId::of::<C>());
    registration.expect("the type was registered on the line above")
}

fn read<C: Reflected>(
    entity: &mut EntityWorldMut,
    value: &dyn PartialReflect,
    registry: &TypeRegistry,
) -> C {
    entity.world_scope(|world| from_reflect_with_fallback(value, world, registry))
}

/// Inserts the component as a bundle would, so that observers see it.
fn insert<C: Reflected>(
    entity: &mut EntityWorldMut,
    value: &dyn PartialReflect,
    registry: &TypeRegistry,
) {
    let component = read::<C>(entity, value, registry);
    entity.insert(component);
}

/// Bevy's own way: changes the component in place, or else inserts it.
fn patch<C: Reflected>(
    entity: &mut EntityWorldMut,
    value: &dyn PartialReflect,
    registry: &TypeRegistry,
) {
    let write = ReflectComponentFns::new::<C>().apply_or_insert_mapped;
    let no_mapping: &mut dyn EntityMapper = &mut ();
    write(
        entity,
        value,
        registry,
        no_mapping,
        RelationshipHookMode::Skip,
    );
}

/// Leaves out what the plugin derives from the run.
fn skip(_: &mut EntityWorldMut, _: &dyn PartialReflect, _: &TypeRegistry) {}

/// Leaves out what the plugin spawns from the run, and marks the rest of its entity to be despawned.
fn mark_copy<C: Component>(entity: &mut EntityWorldMut, _: &dyn PartialReflect, _: &TypeRegistry) {
    // An entity that has the component already is the plugin's own, which the scene is written over.
    if !entity.contains::<C>() {
        entity.insert(SceneCopy);
    }
}

/// The scene's level stands, also for a building whose level the plugin has just drawn.
fn write_monster(entity: &mut EntityWorldMut, value: &dyn PartialReflect, registry: &TypeRegistry) {
    let id = entity.id();
    entity.resource_mut::<NewMonsters>().0.remove(&id);
    patch::<Monster>(entity, value, registry);
}

/// A key that the plugin gave to an entity that is still there marks a copy, which gets its own.
fn write_key(entity: &mut EntityWorldMut, value: &dyn PartialReflect, registry: &TypeRegistry) {
    let key = read::<RollKey>(entity, value, registry);
    let is_taken = !key.is_chosen() && key::owner(entity.world(), key).is_some();
    match key == RollKey::default() || is_taken {
        true => entity.insert_if_new(RollKey::default()),
        false => entity.insert(key),
    };
}

fn write_life(entity: &mut EntityWorldMut, value: &dyn PartialReflect, registry: &TypeRegistry) {
    let saved = read::<Life>(entity, value, registry);
    let mut life = entity.entry::<Life>().or_default();
    life.get_mut().resume_if_later(saved);
}

fn write_counters(
    entity: &mut EntityWorldMut,
    value: &dyn PartialReflect,
    registry: &TypeRegistry,
) {
    let counters = read::<KeyCounters>(entity, value, registry);
    entity.world_scope(|world| key::restore(&mut DeferredWorld::from(world), counters));
}

/// Replaces the run or the profile as a load does: after the requests that wait, and with all
/// entities brought in line.
fn write_run_state<C: Reflected + PartialEq>(
    entity: &mut EntityWorldMut,
    value: &dyn PartialReflect,
    registry: &TypeRegistry,
) {
    let state = read::<C>(entity, value, registry);
    // A save with the same state may have been loaded first, and its requests must stay waiting.
    if entity.get() == Some(&state) {
        return;
    }
    entity.world_scope(queue::drain_all);
    entity.insert(state);
    entity.world_scope(|world| {
        world.resource_mut::<RunWasLoaded>().0 |= TypeId::of::<C>() == TypeId::of::<Run>();
        spawning::restore_snapshots(world);
        tables::adopt(world);
        mirror::all(world);
    });
}
