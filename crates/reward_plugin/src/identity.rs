//! Settles which monster, chest, shop, service or building an entity is.
//!
//! Its components may arrive in any order and at any time, so this is done anew for each of them:
//! the entity gets a key unless it has one, and then the state that the run has under that key.

use bevy::{ecs::world::DeferredWorld, prelude::*};
use reward_core::{Id, RollKey};

use crate::{
    building::Building,
    chest::Chest,
    key::{self, Keyed},
    kill::{
        Monster,
        life::{self, Life},
    },
    mirror,
    service::Service,
    shop::Shop,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(settle);
}

/// The key domains, in the order in which one is chosen for an entity of several kinds. They are
/// kept as ids, so that no text is looked up for each entity.
struct Domains([Id; 5]);

impl Default for Domains {
    fn default() -> Self {
        let names = [
            Building::KEY_DOMAIN,
            Monster::KEY_DOMAIN,
            Chest::KEY_DOMAIN,
            Shop::KEY_DOMAIN,
            Service::KEY_DOMAIN,
        ];
        Self(names.map(Id::new))
    }
}

fn settle(
    insert: On<Insert, (RollKey, Building, Monster, Chest, Shop, Service)>,
    domains: Local<Domains>,
    mut world: DeferredWorld,
) {
    let entity = insert.entity;
    let Ok(parts) = world.get_entity(entity) else {
        return;
    };
    let kinds @ [_, _, is_chest, is_shop, is_service] = [
        parts.contains::<Building>(),
        parts.contains::<Monster>(),
        parts.contains::<Chest>(),
        parts.contains::<Shop>(),
        parts.contains::<Service>(),
    ];
    let domain = kinds.iter().position(|is| *is).map(|at| domains.0[at]);
    let Some(key) = domain.and_then(|domain| key::settle(&mut world, entity, domain)) else {
        return;
    };
    let monster = world.component_id::<Monster>();
    if monster.is_some_and(|id| insert.trigger().components.contains(&id))
        && let Some(mut life) = world.get_mut::<Life>(entity)
    {
        life.begin();
    }
    life::resume_saved(&mut world, entity, key);
    if is_chest || is_shop || is_service {
        (world.commands()).queue(move |world: &mut World| mirror::site(world, entity));
    }
}
