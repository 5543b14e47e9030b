//! The game's own purse and bag. They know nothing of the plugin.

use bevy::prelude::*;
use serde::Deserialize;

#[derive(Component, Clone, Default)]
pub struct Purse(pub u64);

/// What one of an item takes in a bag.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bulk {
    width: u32,
    height: u32,
    grams: u32,
}

#[derive(Clone)]
struct Placed {
    name: String,
    cells: URect,
    grams: u32,
}

/// A grid in which each item lies by itself, with a limit on their weight.
#[derive(Component, Clone)]
pub struct Bag {
    size: UVec2,
    most_grams: u32,
    contents: Vec<Placed>,
}

impl Bag {
    pub fn new(size: UVec2, most_grams: u32) -> Self {
        Self {
            size,
            most_grams,
            contents: Vec::new(),
        }
    }

    pub fn grams(&self) -> u32 {
        self.contents.iter().map(|it| it.grams).sum()
    }

    pub fn count_of(&self, name: &str) -> usize {
        self.contents.iter().filter(|it| it.name == name).count()
    }

    /// Puts an item in the first place where it fits, and says whether there was one.
    pub fn put(&mut self, name: &str, bulk: Bulk) -> bool {
        let corners =
            (0..self.size.y).flat_map(|y| (0..self.size.x).map(move |x| UVec2::new(x, y)));
        let size = UVec2::new(bulk.width, bulk.height);
        let mut places = corners.map(|corner| URect::from_corners(corner, corner + size));
        let is_free = |cells: &URect| {
            cells.max.cmple(self.size).all()
                && (self.contents.iter()).all(|it| it.cells.intersect(*cells).is_empty())
        };
        let is_light_enough = self.grams() + bulk.grams <= self.most_grams;
        let place = places.find(is_free).filter(|_| is_light_enough);
        self.contents.extend(place.map(|cells| Placed {
            name: name.to_owned(),
            cells,
            grams: bulk.grams,
        }));
        place.is_some()
    }

    pub fn take_out(&mut self, name: &str) {
        if let Some(at) = self.contents.iter().rposition(|it| it.name == name) {
            self.contents.remove(at);
        }
    }
}
