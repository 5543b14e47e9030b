//! Floors and walls, painted from a handful of colours.

use serde::{Deserialize, Serialize};

use super::{Canvas, Rgb, TILE};
use crate::{
    dice::mix,
    grid::{Map, Tile},
};

/// What a place looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    pub ground: Rgb,
    pub wall: Rgb,
    /// Moss, crystals or ore, scattered about.
    pub accent: Rgb,
    pub masonry: Masonry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Masonry {
    /// Earth and boulders, with tufts.
    Cave,
    /// Cracked rock and columns, with glowing mushrooms.
    Cavern,
    /// Flagstones and bricks, with lamps.
    Hall,
}

/// Small things on the ground: `a` is the accent, `l` lighter ground and `d` darker ground.
const TUFT: &[&str] = &["a.a.a", ".aaa.", ".ddd."];
const MUSHROOM: &[&str] = &[".aa.", "aaaa", ".l..", ".ld."];
const PEBBLES: &[&str] = &["ll...", "dd..l", "....d"];
const CRACK: &[&str] = &["d....", ".dd..", "...d.", "..d.d"];
const LAMP: &[&str] = &[".a.", "aaa", "aaa", "ddd", ".d."];

/// `color` at `percent` of its brightness.
fn shade(color: Rgb, percent: u32) -> Rgb {
    let channel = |shift: u32| (((color >> shift) & 0xff) * percent / 100).min(255) << shift;
    channel(16) | channel(8) | channel(0)
}

fn noise(x: usize, y: usize, salt: u64) -> u32 {
    (mix(mix(salt ^ ((x as u64) << 32)) ^ y as u64) % 100) as u32
}

impl Look {
    /// The whole map, a tile to [`TILE`] pixels. Rock that touches no floor stays clear.
    pub fn paint(&self, map: &Map) -> Canvas {
        let size = map.size();
        let mut canvas = Canvas::new(size.x as usize * TILE, size.y as usize * TILE);
        for tile in map.tiles() {
            let open = |x, y| map.is_floor(tile + Tile::new(x, y));
            if !(-1..=1).any(|x| (-1..=1).any(|y| open(x, y))) {
                continue;
            }
            let left = tile.x as usize * TILE;
            let top = tile.y as usize * TILE;
            let floor = open(0, 0);
            let face = open(0, 1);
            let north = open(0, -1);
            let west = open(-1, 0);
            let east = open(1, 0);
            for (x, y) in (0..TILE).flat_map(|y| (0..TILE).map(move |x| (x, y))) {
                let color = if floor {
                    let shadowed = (!north && y < 2) || (!west && x < 1);
                    shade(
                        self.ground_at(left + x, top + y),
                        if shadowed { 68 } else { 100 },
                    )
                } else if face && y >= 3 {
                    self.face_at(left + x, y - 3)
                } else {
                    let rim = (north && y == 0)
                        || (west && x == 0)
                        || (east && x == TILE - 1)
                        || (face && y == 2);
                    let rough = noise((left + x) / 2, (top + y) / 2, 1) / 14;
                    shade(self.wall, if rim { 125 } else { 42 + rough })
                };
                canvas.put(left + x, top + y, color, 255);
            }
            self.decorate(&mut canvas, left, top, floor, face);
        }
        canvas
    }

    fn ground_at(&self, x: usize, y: usize) -> Rgb {
        let slab = noise(x / TILE, y / TILE, 2) / 10;
        let percent = match self.masonry {
            Masonry::Hall if x % TILE == TILE - 1 || y % TILE == TILE - 1 => 76,
            Masonry::Hall if y.is_multiple_of(TILE) => 110,
            Masonry::Hall => 94 + slab,
            _ if noise(x, y, 3) < 4 => 84,
            Masonry::Cave => 92 + slab / 2 + noise(x / 3, y / 2, 4) / 14,
            Masonry::Cavern => 90 + slab + noise((x + y) / 5, y / 3, 5) / 14,
        };
        shade(self.ground, percent)
    }

    /// The side of a wall, `y` pixels below its top.
    fn face_at(&self, x: usize, y: usize) -> Rgb {
        let (width, height) = match self.masonry {
            Masonry::Cave => (5, 4),
            Masonry::Cavern => (3, 9),
            Masonry::Hall => (6, 3),
        };
        let course = y / height;
        let along = x + y / height * 3;
        let percent = if y % height == height - 1 || along.is_multiple_of(width) {
            58
        } else {
            92 + noise(along / width, course, 6) / 4 - y as u32 * 3
        };
        shade(self.wall, percent)
    }

    fn decorate(&self, canvas: &mut Canvas, left: usize, top: usize, floor: bool, face: bool) {
        let stamp = match (self.masonry, noise(left, top, 7)) {
            (Masonry::Hall, 0..25) if !floor && face => LAMP,
            (Masonry::Cave, 0..25) if !floor && face => TUFT,
            _ if !floor => return,
            (Masonry::Cave, 0..9) => TUFT,
            (Masonry::Cavern, 0..9) => MUSHROOM,
            (_, 9..15) => PEBBLES,
            (_, 15..21) => CRACK,
            _ => return,
        };
        let left = left + 2 + noise(left, top, 8) as usize % 5;
        let top = top
            + 4
            + if floor {
                noise(left, top, 9) as usize % 4
            } else {
                0
            };
        for (y, row) in stamp.iter().enumerate() {
            for (x, letter) in row.chars().enumerate() {
                let color = match letter {
                    'a' => self.accent,
                    'l' => shade(self.ground, 140),
                    'd' => shade(self.ground, 70),
                    _ => continue,
                };
                canvas.put(left + x, top + y, color, 255);
            }
        }
    }
}
