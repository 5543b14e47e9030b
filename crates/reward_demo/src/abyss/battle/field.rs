//! The ground of a fight: its layout, and moving over it. A step may be diagonal.

use super::Battle;
use crate::{abyss::codex::Tiles, grid::Tile};

/// Leaves room on the stage for a banner above and the hotbar below.
pub const SIZE: Tile = Tile::new(27, 15);
pub const START: Tile = Tile::new(13, 7);
/// Reaches the eight tiles around.
pub const MELEE: Tiles = 1.5;

const STEPS: [Tile; 8] = [
    Tile::UP,
    Tile::LEFT,
    Tile::RIGHT,
    Tile::DOWN,
    Tile::new(-1, -1),
    Tile::new(1, -1),
    Tile::new(-1, 1),
    Tile::new(1, 1),
];

/// The distance in a straight line.
pub fn gap(a: Tile, b: Tile) -> Tiles {
    (square_gap(a, b) as f32).sqrt()
}

pub(super) fn square_gap(a: Tile, b: Tile) -> i32 {
    (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)
}

/// The step that leads most directly from one tile to another.
pub(super) fn heading(from: Tile, to: Tile) -> Tile {
    Tile::new((to.x - from.x).signum(), (to.y - from.y).signum())
}

impl Battle {
    /// Scatters crystals and pillars. None touches another or a wall, so heading straight for a
    /// tile always gets there, and nothing needs to search for a path.
    pub(super) fn lay_out(&mut self) {
        let crystals = if self.threat.boss_floor {
            0
        } else {
            self.count("crystals")
        };
        let wanted = crystals + self.count("pillars");
        let mut spots: Vec<_> = (2..SIZE.y - 2)
            .flat_map(|y| (2..SIZE.x - 2).map(move |x| Tile::new(x, y)))
            .collect();
        self.stream().shuffle(&mut spots);
        let mut taken: Vec<Tile> = Vec::new();
        for spot in spots {
            if taken.len() == wanted {
                break;
            }
            if gap(spot, START) > 3.0 && taken.iter().all(|&other| gap(spot, other) > 3.0) {
                taken.push(spot);
            }
        }
        for pillar in taken.split_off(crystals.min(taken.len())) {
            self.map.fill(pillar);
        }
        self.crystals = taken;
    }

    /// Whether a monster or an ally could stand there.
    pub fn is_free(&self, tile: Tile) -> bool {
        tile != self.hero.at
            && self.is_open(tile)
            && !self.allies.iter().any(|ally| ally.at == tile)
    }

    /// Whether the hero could step there. Allies make way.
    pub fn is_open(&self, tile: Tile) -> bool {
        self.map.is_floor(tile)
            && !self.crystals.contains(&tile)
            && !self.foes.iter().any(|foe| foe.at == tile)
    }

    /// The free tile nearest to `wanted`.
    pub(super) fn room_near(&self, wanted: Tile) -> Tile {
        let ring = |radius: i32| {
            let square = (-radius..=radius)
                .flat_map(|y| (-radius..=radius).map(move |x| wanted + Tile::new(x, y)));
            square
                .filter(|&tile| self.is_free(tile))
                .min_by_key(|&tile| square_gap(tile, wanted))
        };
        (0..SIZE.x).find_map(ring).unwrap_or(wanted)
    }

    /// A free tile along the wall, away from the hero if a few tries find one.
    pub(super) fn entrance(&mut self) -> Tile {
        let mut stream = self.stream();
        let mut door = || {
            let x = stream.between(1, (SIZE.x - 2).into()) as i32;
            let y = stream.between(1, (SIZE.y - 2).into()) as i32;
            [
                Tile::new(x, 1),
                Tile::new(x, SIZE.y - 2),
                Tile::new(1, y),
                Tile::new(SIZE.x - 2, y),
            ][stream.below(4) as usize]
        };
        let doors = [door(), door(), door(), door()];
        self.room_near(
            doors
                .into_iter()
                .find(|&door| gap(door, self.hero.at) > 5.0)
                .unwrap_or(doors[0]),
        )
    }

    /// The tile beside `from` that is `passable` and has the lowest `cost`, if that beats staying.
    fn best_step(
        from: Tile,
        passable: impl Fn(Tile) -> bool,
        cost: impl Fn(Tile) -> i32,
    ) -> Option<Tile> {
        let mut best = (cost(from), None);
        for step in STEPS {
            let tile = from + step;
            let cost = cost(from + step);
            if cost < best.0 && passable(tile) {
                best = (cost, Some(tile));
            }
        }
        best.1
    }

    /// Where up to `steps` steps toward `goal` end, stopping once it is within `reach`.
    pub(super) fn approach(&self, mut at: Tile, goal: Tile, reach: Tiles, steps: u32) -> Tile {
        for _ in 0..steps {
            if gap(at, goal) > reach {
                at = Self::best_step(at, |tile| self.is_free(tile), |tile| square_gap(tile, goal))
                    .unwrap_or(at);
            }
        }
        at
    }

    /// Where up to `steps` steps away from `danger` end.
    pub(super) fn withdraw(&self, mut at: Tile, danger: Tile, steps: u32) -> Tile {
        for _ in 0..steps {
            at = Self::best_step(
                at,
                |tile| self.is_free(tile),
                |tile| -square_gap(tile, danger),
            )
            .unwrap_or(at);
        }
        at
    }

    /// The hero's step toward `goal`, which may be a crystal to break.
    pub fn step_toward(&self, goal: Tile) -> Option<Tile> {
        let passable = |tile| self.is_open(tile) || (tile == goal && self.crystals.contains(&goal));
        let next = Self::best_step(self.hero.at, passable, |tile| square_gap(tile, goal))?;
        Some(heading(self.hero.at, next))
    }

    /// The hero's step away from `danger`.
    pub fn step_away(&self, danger: Tile) -> Option<Tile> {
        let next = Self::best_step(
            self.hero.at,
            |tile| self.is_open(tile),
            |tile| -square_gap(tile, danger),
        )?;
        Some(heading(self.hero.at, next))
    }
}
