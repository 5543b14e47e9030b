//! Generates rooms and the corridors between them.

use super::{Map, Tile};
use crate::dice::Dice;

const COLUMNS: i32 = 4;
const ROWS: i32 = 3;

/// A map whose rooms form a tree: each has one way in from the start, so a monster there guards it.
pub struct Layout {
    pub map: Map,
    /// The starting room is first, and a room comes after the one that leads to it.
    pub rooms: Vec<Room>,
}

pub struct Room {
    min: Tile,
    max: Tile,
    /// The last corridor tile on the way in. The starting room has none.
    pub door: Option<Tile>,
    /// How many rooms lie between the start and this one.
    pub depth: u32,
}

impl Room {
    /// A room inside one cell of the grid, leaving rock on the cell's top and left.
    fn in_cell(cell: Tile, dice: &mut Dice) -> Self {
        let mut span = |index: i32, cells: i32, length: i32| {
            let start = 1 + index * (length - 1) / cells;
            let end = (index + 1) * (length - 1) / cells - 1;
            let size = dice.range(end - start..=end - start + 1);
            let low = dice.range(start..=end + 1 - size);
            (low, low + size - 1)
        };
        let (left, right) = span(cell.x, COLUMNS, Map::SIZE.x);
        let (top, bottom) = span(cell.y, ROWS, Map::SIZE.y);
        Self {
            min: Tile::new(left, top),
            max: Tile::new(right, bottom),
            door: None,
            depth: 0,
        }
    }

    pub fn center(&self) -> Tile {
        Tile::new((self.min.x + self.max.x) / 2, (self.min.y + self.max.y) / 2)
    }

    pub fn contains(&self, tile: Tile) -> bool {
        (self.min.x..=self.max.x).contains(&tile.x) && (self.min.y..=self.max.y).contains(&tile.y)
    }

    pub fn tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        let min = self.min;
        let max = self.max;
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Tile::new(x, y)))
    }

    /// Digs a straight corridor from `from`, which lies one cell back along `step`.
    fn connect(&mut self, from: &Room, step: Tile, map: &mut Map, dice: &mut Dice) {
        let door = if step.y == 0 {
            let y = dice.range(self.min.y.max(from.min.y)..=self.max.y.min(from.max.y));
            let door = Tile::new(
                if step.x > 0 {
                    self.min.x - 1
                } else {
                    self.max.x + 1
                },
                y,
            );
            map.dig(Tile::new(from.center().x, y), door);
            door
        } else {
            let x = dice.range(self.min.x.max(from.min.x)..=self.max.x.min(from.max.x));
            let door = Tile::new(
                x,
                if step.y > 0 {
                    self.min.y - 1
                } else {
                    self.max.y + 1
                },
            );
            map.dig(Tile::new(x, from.center().y), door);
            door
        };
        self.door = Some(door);
        self.depth = from.depth + 1;
    }
}

impl Layout {
    pub fn generate(dice: &mut Dice) -> Self {
        let mut map = Map::solid(Map::SIZE);
        let start = Tile::new(dice.range(0..=1), dice.range(0..=ROWS - 1));
        let mut cells = vec![start];
        let mut rooms = vec![Room::in_cell(start, dice)];
        loop {
            let mut openings = Vec::new();
            for (index, &cell) in cells.iter().enumerate() {
                for step in Tile::default().neighbors() {
                    let next = cell + step;
                    let inside = (0..COLUMNS).contains(&next.x) && (0..ROWS).contains(&next.y);
                    if inside && !cells.contains(&next) {
                        openings.push((index, step));
                    }
                }
            }
            let Some(&(parent, step)) = dice.pick(&openings) else {
                break;
            };
            let mut room = Room::in_cell(cells[parent] + step, dice);
            room.connect(&rooms[parent], step, &mut map, dice);
            cells.push(cells[parent] + step);
            rooms.push(room);
        }
        for room in &rooms {
            map.dig(room.min, room.max);
        }
        Self { map, rooms }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Routes;

    #[test]
    fn every_room_is_reached_through_its_door_and_no_other_way() {
        for seed in 0..50 {
            let Layout { map, rooms } = Layout::generate(&mut Dice::new(seed, 0));
            let start = rooms[0].center();
            let open = Routes::from(start, &map, |_| true);
            for room in &rooms[1..] {
                let shut = Routes::from(start, &map, |tile| Some(tile) != room.door);
                assert!(open.distance(room.center()).is_some(), "seed {seed}");
                assert_eq!(shut.distance(room.center()), None, "seed {seed}");
            }
        }
    }
}
