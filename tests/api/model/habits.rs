//! The ways in which a Bevy game puts an entity together. All must come to the same.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use reward_core::Stream;
use reward_plugin::{looter::Health, prelude::*};

use super::player::Part;
use crate::scenes;

/// Spawns an actor: as one bundle or, given dice, in any way.
pub fn embody(world: &mut World, part: Part, key: RollKey, dice: Option<&mut Stream>) -> Entity {
    let habit = dice.map_or(0, |dice| dice.below(8));
    // An entity that gets its key second has used up a number, which changes the keys of later ones.
    let habit = if key == RollKey::default() {
        habit
    } else {
        habit & !1
    };
    match part {
        Part::Looter(id) => spawn(
            world,
            habit,
            Looter::new(id),
            (Health::default(), Wallet::default()),
        ),
        Part::Monster(monster) => spawn(world, habit, monster, (key, StoredChest::default())),
        Part::Chest(table) => spawn(world, habit, Chest::new(table), key),
        Part::Shop(id) => spawn(world, habit, Shop::new(id), key),
        Part::Service(id) => spawn(world, habit, Service::new(id), key),
    }
}

/// The odd habits insert `kind` before the `rest`.
fn spawn(world: &mut World, habit: u64, kind: impl Component, rest: impl Bundle) -> Entity {
    match habit {
        1 => {
            let mut scene = scenes::prefab(&scenes::registry(world), (kind, rest));
            scenes::write(world, &mut scene)
        }
        2 => world.spawn(rest).insert(kind).id(),
        3 => {
            // Inserting an unset key would ask for another number.
            let mut entity = world.spawn(kind);
            match entity.contains::<RollKey>() {
                true => entity.insert_if_new(rest).id(),
                false => entity.insert(rest).id(),
            }
        }
        4 => world
            .spawn((kind, rest, Disabled))
            .remove::<Disabled>()
            .id(),
        5 | 6 => world.spawn((kind, rest, Disabled)).id(),
        _ => world.spawn((kind, rest)).id(),
    }
}

/// Does something to an actor that must make no difference.
pub fn fidget(world: &mut World, actor: Entity, dice: &mut Stream) {
    let Ok(mut entity) = world.get_entity_mut(actor) else {
        return;
    };
    match (dice.below(3), entity.get::<Looter>().copied()) {
        (0, Some(looter)) => entity.insert(looter),
        (1, _) => entity.insert(Disabled),
        _ => entity.remove::<Disabled>(),
    };
}
