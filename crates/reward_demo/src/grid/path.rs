//! Shortest walks.

use super::{Map, Tile};

/// The shortest walk from one tile to every other.
pub struct Routes<'a> {
    map: &'a Map,
    /// For each tile reached, its distance and the tile before it.
    reached: Vec<Option<(u32, Tile)>>,
    order: Vec<Tile>,
}

impl<'a> Routes<'a> {
    /// A walk may end on any floor tile, but passes only through those that are `clear`.
    pub fn from(start: Tile, map: &'a Map, clear: impl Fn(Tile) -> bool) -> Self {
        let mut reached = vec![None; map.0.cells.len()];
        let mut order = vec![start];
        if let Some(index) = map.0.index(start) {
            reached[index] = Some((0, start));
        }
        let mut next = 0;
        while let Some(&tile) = order.get(next) {
            next += 1;
            let Some((distance, _)) = map.0.index(tile).and_then(|index| reached[index]) else {
                continue;
            };
            if distance > 0 && !clear(tile) {
                continue;
            }
            for neighbor in tile.neighbors() {
                if let Some(index) = map.0.index(neighbor)
                    && map.0.cells[index]
                    && reached[index].is_none()
                {
                    reached[index] = Some((distance + 1, tile));
                    order.push(neighbor);
                }
            }
        }
        Self {
            map,
            reached,
            order,
        }
    }

    fn entry(&self, tile: Tile) -> Option<(u32, Tile)> {
        self.reached[self.map.0.index(tile)?]
    }

    pub fn distance(&self, to: Tile) -> Option<u32> {
        self.entry(to).map(|(distance, _)| distance)
    }

    /// The tiles that can be reached, nearest first.
    pub fn nearest_first(&self) -> impl Iterator<Item = Tile> {
        self.order.iter().copied()
    }

    /// The tiles to step on, in order and ending with `to`. Empty if there is no way.
    pub fn path(&self, mut to: Tile) -> Vec<Tile> {
        let mut path = Vec::new();
        while let Some((1.., before)) = self.entry(to) {
            path.push(to);
            to = before;
        }
        path.reverse();
        path
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_walk_goes_round_an_obstacle_but_may_end_on_it() {
        let map = Map::hall(Tile::new(5, 4));
        let start = Tile::new(1, 1);
        let obstacle = Tile::new(2, 1);
        let goal = Tile::new(3, 1);
        let routes = Routes::from(start, &map, |tile| tile != obstacle);
        assert_eq!(routes.path(obstacle), [obstacle]);
        assert_eq!(
            routes.path(goal),
            [Tile::new(1, 2), Tile::new(2, 2), Tile::new(3, 2), goal]
        );
        assert_eq!(routes.path(Tile::new(0, 0)), []);
    }
}
