//! One floor: its map, and where everything stands. The reward tables say which buildings it has.

use bevy::prelude::*;
use reward_plugin::prelude::Id;
use serde::{Deserialize, Serialize};

use super::plan::PLAN;
use crate::{
    dice::Dice,
    fight::FoeKind,
    grid::{Fog, Layout, Map, Mask, Room, Routes, Tile},
};

/// How many steps a goblin hoarder runs before it is out of breath.
const HOARDER_STAMINA: u32 = 7;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Floor {
    pub number: u32,
    pub map: Map,
    pub fog: Fog,
    pub hero: Tile,
    pub things: Vec<Thing>,
}

/// Names a thing within its floor, and so keys its rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slot(pub u32);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Thing {
    pub slot: Slot,
    pub at: Tile,
    pub what: What,
    pub visits: u32,
    /// The entity that the plugin knows it by.
    #[serde(skip)]
    pub entity: Option<Entity>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum What {
    Building(Id),
    Monster {
        kind: FoeKind,
        level: u32,
        role: Role,
    },
    Stairs,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Role {
    Guard,
    Boss,
    Hoarder { stamina: u32 },
    Mimic,
}

impl Role {
    /// The role of one of the tables' kinds of monster, when a floor lists it among its buildings.
    pub fn listed(kind: &str) -> Self {
        match kind {
            "mimic" => Self::Mimic,
            _ => Self::Hoarder {
                stamina: HOARDER_STAMINA,
            },
        }
    }
}

impl Floor {
    /// Places `buildings` anywhere, the first of `nodes` by the start, and the other nodes behind
    /// guards. Also returns how many found no room.
    pub fn generate(
        number: u32,
        buildings: &[What],
        nodes: &[What],
        dice: &mut Dice,
    ) -> (Self, usize) {
        let plan = PLAN.floor(number);
        let Layout { map, rooms } = Layout::generate(dice);
        let mut floor = Self {
            number,
            fog: Fog::over(&map),
            hero: rooms[0].center(),
            map,
            things: Vec::new(),
        };

        let mut by_depth: Vec<_> = rooms[1..].iter().collect();
        by_depth.sort_by_key(|room| room.depth);
        let (lair, guarded) = by_depth.split_last().expect("a layout has many rooms");
        let boss = What::Monster {
            kind: plan.boss.clone(),
            level: plan.boss_level,
            role: Role::Boss,
        };
        floor.add(lair.center(), boss);
        let (lowest, highest) = plan.levels;
        for (rank, room) in (0..).zip(guarded) {
            let level = lowest + rank * (highest - lowest + 1) / guarded.len() as u32;
            if let (Some(door), Some(kind)) = (room.door, dice.pick(&plan.monsters)) {
                floor.add(
                    door,
                    What::Monster {
                        kind: kind.clone(),
                        level,
                        role: Role::Guard,
                    },
                );
            }
        }

        let mut hosts = guarded.to_vec();
        dice.shuffle(&mut hosts);
        hosts.insert(0, &rooms[0]);
        let mut left_out = 0;
        for (index, what) in nodes.iter().chain(buildings).enumerate() {
            let mut spots = Vec::new();
            for room in hosts.iter().cycle().skip(index).take(hosts.len()) {
                spots.extend(room.tiles().filter(|&tile| floor.has_space_at(tile, room)));
                if !spots.is_empty() {
                    break;
                }
            }
            match dice.pick(&spots) {
                Some(&spot) => floor.add(spot, what.clone()),
                None => left_out += 1,
            }
        }
        floor.look();
        (floor, left_out)
    }

    /// Things that touch neither each other nor a corridor can never wall anything off.
    fn has_space_at(&self, tile: Tile, room: &Room) -> bool {
        let apart = |other: Tile| (tile.x - other.x).abs() > 1 || (tile.y - other.y).abs() > 1;
        let corridor = |near: Tile| self.map.is_floor(near) && !room.contains(near);
        apart(self.hero)
            && !tile.neighbors().into_iter().any(corridor)
            && self.things.iter().all(|thing| apart(thing.at))
    }

    fn add(&mut self, at: Tile, what: What) {
        let slot = Slot(self.things.len() as u32);
        self.things.push(Thing {
            slot,
            at,
            what,
            visits: 0,
            entity: None,
        });
    }

    pub fn thing_at(&self, tile: Tile) -> Option<&Thing> {
        self.things.iter().find(|thing| thing.at == tile)
    }

    pub fn thing(&self, slot: Slot) -> Option<&Thing> {
        self.things.iter().find(|thing| thing.slot == slot)
    }

    pub fn thing_mut(&mut self, slot: Slot) -> Option<&mut Thing> {
        self.things.iter_mut().find(|thing| thing.slot == slot)
    }

    fn tiles_of(&self, wanted: impl Fn(&What) -> bool) -> Mask {
        let mut mask = Mask::new(self.map.size());
        for thing in self.things.iter().filter(|thing| wanted(&thing.what)) {
            mask.set(thing.at, true);
        }
        mask
    }

    pub fn look(&mut self) {
        let guards = self.tiles_of(|what| {
            matches!(
                what,
                What::Monster {
                    role: Role::Guard,
                    ..
                }
            )
        });
        self.fog
            .look(self.hero, &self.map, |tile| !guards.contains(tile));
    }

    /// Walks from the hero over tiles that are known to be empty.
    pub fn routes(&self) -> Routes<'_> {
        let taken = self.tiles_of(|_| true);
        Routes::from(self.hero, &self.map, |tile| {
            self.fog.is_seen(tile) && !taken.contains(tile)
        })
    }

    /// Moves the hero to an empty tile, and lets hoarders nearby run. Says whether one did.
    pub fn step_to(&mut self, tile: Tile) -> bool {
        self.hero = tile;
        let mut ran = false;
        for index in 0..self.things.len() {
            let at = self.things[index].at;
            if !matches!(
                self.things[index].what,
                What::Monster {
                    role: Role::Hoarder { stamina: 1.. },
                    ..
                }
            ) || at.distance(tile) > 2
            {
                continue;
            }
            let refuge = |&next: &Tile| {
                self.map.is_floor(next)
                    && self.thing_at(next).is_none()
                    && next.distance(tile) > at.distance(tile)
            };
            if let Some(next) = at.neighbors().into_iter().find(refuge)
                && let What::Monster {
                    role: Role::Hoarder { stamina },
                    ..
                } = &mut self.things[index].what
            {
                *stamina -= 1;
                self.things[index].at = next;
                ran = true;
            }
        }
        self.look();
        ran
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn floor(seed: u64, chests: usize) -> (Floor, usize) {
        let nodes = vec![What::Building("reward_node".into()); 4];
        Floor::generate(
            1,
            &vec![What::Building("chest".into()); chests],
            &nodes,
            &mut Dice::new(seed, 1),
        )
    }

    #[test]
    fn one_reward_node_is_by_the_start_and_three_are_behind_guards() {
        for seed in 0..30 {
            let (floor, left_out) = floor(seed, 18);
            let routes = Routes::from(floor.hero, &floor.map, |tile| {
                floor.thing_at(tile).is_none()
            });
            let nodes = floor
                .things
                .iter()
                .filter(|thing| thing.what == What::Building("reward_node".into()));
            let open: Vec<_> = nodes
                .map(|node| routes.distance(node.at).is_some())
                .collect();
            assert_eq!(
                (open, left_out),
                (vec![true, false, false, false], 0),
                "seed {seed}"
            );
        }
    }

    #[test]
    fn a_crowded_floor_leaves_buildings_out_and_walls_nothing_off() {
        for seed in 0..10 {
            let (floor, left_out) = floor(seed, 100);
            let solid = floor.tiles_of(|what| matches!(what, What::Building(_)));
            let routes = Routes::from(floor.hero, &floor.map, |tile| !solid.contains(tile));
            assert!(left_out > 0);
            assert!(
                floor
                    .things
                    .iter()
                    .all(|thing| routes.distance(thing.at).is_some()),
                "seed {seed}"
            );
        }
    }
}
