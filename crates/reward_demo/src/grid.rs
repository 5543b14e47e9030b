//! A map of square tiles, and the part of it that the hero has seen.

mod layout;
mod path;
mod sight;

use std::ops::Add;

use serde::{Deserialize, Serialize};

pub use self::{
    layout::{Layout, Room},
    path::Routes,
    sight::Fog,
};

/// A place on the map, counted from the top left; or a step between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tile {
    pub x: i32,
    pub y: i32,
}

impl Tile {
    pub const UP: Self = Self::new(0, -1);
    pub const DOWN: Self = Self::new(0, 1);
    pub const LEFT: Self = Self::new(-1, 0);
    pub const RIGHT: Self = Self::new(1, 0);

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn neighbors(self) -> [Self; 4] {
        [
            self + Self::UP,
            self + Self::LEFT,
            self + Self::RIGHT,
            self + Self::DOWN,
        ]
    }

    /// Steps to `other` if nothing were in the way.
    pub fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }
}

impl Add for Tile {
    type Output = Self;

    fn add(self, step: Self) -> Self {
        Self::new(self.x + step.x, self.y + step.y)
    }
}

/// A set of tiles within a rectangle, saved as rows of `#` and `.`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<String>", into = "Vec<String>")]
pub struct Mask {
    size: Tile,
    cells: Vec<bool>,
}

impl Mask {
    pub fn new(size: Tile) -> Self {
        let cells = vec![false; (size.x * size.y) as usize];
        Self { size, cells }
    }

    fn index(&self, tile: Tile) -> Option<usize> {
        let inside = tile.x >= 0 && tile.y >= 0 && tile.x < self.size.x && tile.y < self.size.y;
        if inside {
            Some((tile.y * self.size.x + tile.x) as usize)
        } else {
            None
        }
    }

    pub fn contains(&self, tile: Tile) -> bool {
        matches!(self.index(tile), Some(index) if self.cells[index])
    }

    /// Does nothing outside the rectangle.
    pub fn set(&mut self, tile: Tile, member: bool) {
        if let Some(index) = self.index(tile) {
            self.cells[index] = member;
        }
    }

    /// Every tile of the rectangle, member or not, row by row.
    fn tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| Tile::new(x, y)))
    }
}

impl From<Vec<String>> for Mask {
    fn from(rows: Vec<String>) -> Self {
        let width = rows.first().map_or(0, String::len);
        let mut mask = Self::new(Tile::new(width as i32, rows.len() as i32));
        for (y, row) in (0..).zip(&rows) {
            for (x, cell) in (0..).zip(row.bytes()) {
                mask.set(Tile::new(x, y), cell == b'.');
            }
        }
        mask
    }
}

impl From<Mask> for Vec<String> {
    fn from(mask: Mask) -> Self {
        let row = |cells: &[bool]| cells.iter().map(|&on| if on { '.' } else { '#' }).collect();
        mask.cells
            .chunks(mask.size.x.max(1) as usize)
            .map(row)
            .collect()
    }
}

/// Which tiles are floor. All others are rock.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Map(Mask);

impl Map {
    /// The size that fills the board at three screen pixels to an art pixel.
    pub const SIZE: Tile = Tile::new(27, 18);

    pub fn solid(size: Tile) -> Self {
        Self(Mask::new(size))
    }

    /// One open room, with a wall all round.
    pub fn hall(size: Tile) -> Self {
        let mut map = Self::solid(size);
        map.dig(Tile::new(1, 1), size + Tile::new(-2, -2));
        map
    }

    /// Makes floor of the rectangle with these corners.
    pub fn dig(&mut self, from: Tile, to: Tile) {
        for y in from.y.min(to.y)..=from.y.max(to.y) {
            for x in from.x.min(to.x)..=from.x.max(to.x) {
                self.0.set(Tile::new(x, y), true);
            }
        }
    }

    /// Makes rock of one tile.
    pub fn fill(&mut self, tile: Tile) {
        self.0.set(tile, false);
    }

    pub fn size(&self) -> Tile {
        self.0.size
    }

    pub fn is_floor(&self, tile: Tile) -> bool {
        self.0.contains(tile)
    }

    pub fn tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        self.0.tiles()
    }
}
