//! Pixel art: sprites drawn as text grids, served to Bevy's sprites and to egui alike.

pub mod terrain;

use std::collections::HashMap;

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use bevy_egui::egui;

/// The side of a map tile, in art pixels.
pub const TILE: usize = 12;
/// The side of a sprite: a tile, and an outline all round.
pub const SPRITE: usize = TILE + 2;

/// Every sheet of sprites. A later sheet may repaint or replace an earlier one's.
const SHEETS: &[&str] = &[
    include_str!("art/sprites.txt"),
    include_str!("abyss/sprites.txt"),
    include_str!("gauntlet/sprites.txt"),
];
/// Stands in for a name that no sheet has, such as a building that a designer just added.
const UNKNOWN: &str = "unknown";

pub fn plugin(app: &mut App) {
    app.init_resource::<Art>();
}

/// A colour as `0xRRGGBB`.
pub type Rgb = u32;

fn palette(letter: char) -> Option<Rgb> {
    Some(match letter {
        'k' => 0x1a1523,
        'd' => 0x45425c,
        's' => 0x747a99,
        'l' => 0xb0b8cd,
        'w' => 0xf4f1e8,
        'r' => 0xe0484f,
        'R' => 0x94283c,
        'o' => 0xf08a3c,
        'y' => 0xffd85a,
        'Y' => 0xc9962e,
        'g' => 0x84c95a,
        'G' => 0x3f8448,
        'b' => 0x4f9be8,
        'B' => 0x3356a8,
        'c' => 0x8fe8e8,
        'C' => 0x35a3a8,
        'p' => 0xb878e6,
        'P' => 0x6f42a8,
        'n' => 0xb07844,
        'N' => 0x6e482e,
        'f' => 0xf2b98f,
        'm' => 0xf58bb0,
        _ => return None,
    })
}

/// A rectangle of RGBA pixels, clear until painted.
#[derive(Clone)]
pub struct Canvas {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 4]>,
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        let pixels = vec![[0; 4]; width * height];
        Self {
            width,
            height,
            pixels,
        }
    }

    pub fn put(&mut self, x: usize, y: usize, color: Rgb, alpha: u8) {
        let [_, r, g, b] = color.to_be_bytes();
        self.pixels[y * self.width + x] = [r, g, b, alpha];
    }

    pub fn to_image(&self) -> Image {
        Image::new(
            Extent3d {
                width: self.width as u32,
                height: self.height as u32,
                depth_or_array_layers: 1,
            },
            TextureDimension::D2,
            self.pixels.as_flattened().to_vec(),
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::default(),
        )
    }

    pub fn to_texture(&self, ctx: &egui::Context, name: &str) -> egui::TextureHandle {
        let size = [self.width, self.height];
        let image = egui::ColorImage::from_rgba_unmultiplied(size, self.pixels.as_flattened());
        ctx.load_texture(name, image, egui::TextureOptions::NEAREST)
    }

    /// Paints a grid of letters, with a dark outline.
    fn from_grid(rows: &[String]) -> Self {
        let mut canvas = Self::new(SPRITE, SPRITE);
        let mut painted = Vec::new();
        for (y, row) in rows.iter().take(TILE).enumerate() {
            for (x, letter) in row.chars().take(TILE).enumerate() {
                painted.extend(palette(letter).map(|color| (x + 1, y + 1, color)));
            }
        }
        for &(x, y, _) in &painted {
            for (x, y) in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
                canvas.put(x, y, 0x120e1a, 255);
            }
        }
        for (x, y, color) in painted {
            canvas.put(x, y, color, 255);
        }
        canvas
    }
}

/// Reads the sheets into a grid of letters for each name.
fn grids() -> HashMap<&'static str, Vec<String>> {
    let mut grids = HashMap::<_, Vec<String>>::new();
    let mut current = UNKNOWN;
    for line in SHEETS.iter().flat_map(|sheet| sheet.lines()) {
        if let Some(header) = line.strip_prefix("@ ") {
            let mut words = header.split_whitespace();
            current = words.next().unwrap_or(UNKNOWN);
            let base = words.nth(1).and_then(|base| grids.get(base));
            let swaps: HashMap<char, char> = words
                .filter_map(|swap| swap.chars().next().zip(swap.chars().nth(2)))
                .collect();
            let repaint =
                |row: &String| row.chars().map(|c| *swaps.get(&c).unwrap_or(&c)).collect();
            let rows = base.into_iter().flatten().map(repaint).collect();
            grids.insert(current, rows);
        } else if !line.is_empty() && !line.starts_with('#') {
            grids.entry(current).or_default().push(line.to_owned());
        }
    }
    grids
}

static CANVASES: std::sync::LazyLock<HashMap<&str, Canvas>> = std::sync::LazyLock::new(|| {
    let paint = |(name, rows): (_, Vec<String>)| (name, Canvas::from_grid(&rows));
    grids().into_iter().map(paint).collect()
});

pub fn exists(name: &str) -> bool {
    CANVASES.contains_key(name)
}

/// Every sprite as a Bevy image.
#[derive(Resource)]
pub struct Art(HashMap<&'static str, Handle<Image>>);

impl FromWorld for Art {
    fn from_world(world: &mut World) -> Self {
        let mut images = world.resource_mut::<Assets<Image>>();
        let upload =
            |(name, canvas): (&&'static str, &Canvas)| (*name, images.add(canvas.to_image()));
        Self(CANVASES.iter().map(upload).collect())
    }
}

impl Art {
    pub fn image(&self, name: &str) -> Handle<Image> {
        self.0.get(name).unwrap_or(&self.0[UNKNOWN]).clone()
    }
}

/// A sprite as an egui texture, uploaded on first use.
pub fn texture(ctx: &egui::Context, name: &str) -> egui::TextureId {
    cached_texture(ctx, egui::Id::new(("sprite", name)), || {
        CANVASES.get(name).unwrap_or(&CANVASES[UNKNOWN]).clone()
    })
}

/// The texture that egui holds under `id`, painted only the first time.
pub fn cached_texture(
    ctx: &egui::Context,
    id: egui::Id,
    paint: impl FnOnce() -> Canvas,
) -> egui::TextureId {
    if let Some(texture) = ctx.data(|data| data.get_temp::<egui::TextureHandle>(id)) {
        return texture.id();
    }
    let texture = paint().to_texture(ctx, "art");
    let texture_id = texture.id();
    ctx.data_mut(|data| data.insert_temp(id, texture));
    texture_id
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sprite_fits_a_tile_and_uses_the_palette() {
        for (name, rows) in grids() {
            assert!(
                (1..=TILE).contains(&rows.len()),
                "{name} has {} rows",
                rows.len()
            );
            for row in rows {
                assert_eq!(row.len(), TILE, "{name}: {row}");
                assert!(
                    row.chars().all(|c| c == '.' || palette(c).is_some()),
                    "{name}: {row}"
                );
            }
        }
    }
}
