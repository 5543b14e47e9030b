//! Asks the plugin about the present room: its doors, its gods and its wares.

use bevy::{ecs::system::SystemParam, prelude::*};
use reward_plugin::{
    door::{Door, RerollDoor, Room, Route},
    prelude::*,
};

use crate::{
    deal::{Deal, Deals},
    hero::{self, Hero},
};

/// The present room, as the plugin has it.
#[derive(SystemParam)]
pub struct Here<'w, 's> {
    pub hero: Hero<'w, 's>,
    run: Res<'w, Run>,
    doors: Query<'w, 's, (Entity, &'static Door)>,
    buildings: Query<'w, 's, (Entity, Has<Shop>), With<Building>>,
    deals: Deals<'w, 's>,
}

impl Here<'_, '_> {
    pub fn route(&self) -> &Route {
        self.run.route()
    }

    /// The door that led here.
    pub fn entrance(&self) -> Option<&Door> {
        self.route().room().map(Room::door)
    }

    /// The gods who have yet to give their boon here.
    pub fn gods(&self) -> Vec<Id> {
        let room = self.route().room().into_iter();
        room.flat_map(|room| room.unpaid_patrons(hero::ID))
            .collect()
    }

    pub fn is_owed(&self) -> bool {
        self.route().room().is_some_and(|room| room.owes(hero::ID))
    }

    /// The exits, from left to right.
    pub fn doors(&self) -> Vec<(Entity, &Door)> {
        let mut doors: Vec<_> = self.doors.iter().collect();
        doors.sort_by_key(|(_, door)| door.number);
        doors
    }

    pub fn rerolls(&self) -> u64 {
        let rules = self.hero.tables.doors();
        rules.map_or(0, |rules| self.hero.wallet().get(rules.reroll))
    }

    /// Whether the plugin would grant a reroll of the door in this slot.
    pub fn can_reroll(&self, slot: usize) -> bool {
        let reroll = |&(door, _): &(Entity, &Door)| RerollDoor::new(door, self.hero.entity());
        let reroll = self.doors().get(slot).map(reroll);
        reroll.is_some_and(|reroll| self.hero.rewards.preview(&reroll).is_ok())
    }

    pub fn building(&self) -> Option<Entity> {
        self.buildings.iter().next().map(|(entity, _)| entity)
    }

    pub fn shop(&self) -> Option<Entity> {
        self.buildings
            .iter()
            .find_map(|(entity, is_shop)| is_shop.then_some(entity))
    }

    /// What the room's shop has, by slot.
    pub fn deals(&self) -> Vec<Deal> {
        self.shop()
            .map_or_else(Vec::new, |shop| self.deals.at(shop, &self.hero))
    }
}
