//! Fog: what the hero sees, and what the hero remembers.

use serde::{Deserialize, Serialize};

use super::{Map, Mask, Tile};

/// How many steps away the hero can see.
const RANGE: u32 = 6;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fog {
    seen: Mask,
    lit: Mask,
}

impl Fog {
    pub fn over(map: &Map) -> Self {
        Self {
            seen: Mask::new(map.size()),
            lit: Mask::new(map.size()),
        }
    }

    /// Light spreads over the floor from `eye` as a walker would, stops at tiles that are not
    /// `clear`, and shows all that it touches.
    pub fn look(&mut self, eye: Tile, map: &Map, clear: impl Fn(Tile) -> bool) {
        self.lit.cells.fill(false);
        let mut flooded = Mask::new(map.size());
        flooded.set(eye, true);
        let mut edge = vec![eye];
        for _ in 0..RANGE {
            for tile in std::mem::take(&mut edge) {
                for y in -1..2 {
                    for x in -1..2 {
                        let near = tile + Tile::new(x, y);
                        self.lit.set(near, true);
                        self.seen.set(near, true);
                    }
                }
                for next in tile.neighbors() {
                    if map.is_floor(next) && !flooded.contains(next) && clear(next) {
                        flooded.set(next, true);
                        edge.push(next);
                    }
                }
            }
        }
    }

    pub fn is_seen(&self, tile: Tile) -> bool {
        self.seen.contains(tile)
    }

    pub fn is_lit(&self, tile: Tile) -> bool {
        self.lit.contains(tile)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guard_is_seen_but_hides_what_is_behind_it() {
        let map = Map::hall(Tile::new(9, 3));
        let guard = Tile::new(3, 1);
        let mut fog = Fog::over(&map);
        fog.look(Tile::new(1, 1), &map, |tile| tile != guard);
        assert!(fog.is_lit(guard));
        assert!(!fog.is_seen(Tile::new(4, 1)));

        fog.look(Tile::new(7, 1), &map, |tile| tile != guard);
        assert!(fog.is_seen(Tile::new(1, 1)) && !fog.is_lit(Tile::new(1, 1)));
    }
}
