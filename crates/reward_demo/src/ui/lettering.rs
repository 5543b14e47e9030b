//! Capitals five pixels high, for headings. A letter that has no such form, as in Chinese, comes from
//! the font, emboldened to match.

use std::borrow::Borrow;

use bevy_egui::egui::{self, Align2, Color32, FontId, Pos2, Rect, Vec2, vec2};

use super::theme;
use crate::language::{Say, Text};

/// The size of a letter from the font, in pixels of the lettering.
const TYPE_SIZE: f32 = 6.0;

/// A letter's rows, from the top.
fn glyph(letter: char) -> &'static str {
    match letter.to_ascii_uppercase() {
        'A' => ".##. #..# #### #..# #..#",
        'B' => "###. #..# ###. #..# ###.",
        'C' => ".### #... #... #... .###",
        'D' => "###. #..# #..# #..# ###.",
        'E' => "#### #... ###. #... ####",
        'F' => "#### #... ###. #... #...",
        'G' => ".### #... #.## #..# .###",
        'H' => "#..# #..# #### #..# #..#",
        'I' => "### .#. .#. .#. ###",
        'J' => "..## ...# ...# #..# .##.",
        'K' => "#..# #.#. ##.. #.#. #..#",
        'L' => "#... #... #... #... ####",
        'M' => "#...# ##.## #.#.# #...# #...#",
        'N' => "#..# ##.# #.## #..# #..#",
        'O' => ".##. #..# #..# #..# .##.",
        'P' => "###. #..# ###. #... #...",
        'Q' => ".##. #..# #..# #.#. .#.#",
        'R' => "###. #..# ###. #.#. #..#",
        'S' => ".### #... .##. ...# ###.",
        'T' => "##### ..#.. ..#.. ..#.. ..#..",
        'U' => "#..# #..# #..# #..# .##.",
        'V' => "#...# #...# #...# .#.#. ..#..",
        'W' => "#...# #...# #.#.# ##.## #...#",
        'X' => "#...# .#.#. ..#.. .#.#. #...#",
        'Y' => "#...# .#.#. ..#.. ..#.. ..#..",
        'Z' => "#### ...# .##. #... ####",
        '0' => ".##. #.## ##.# #..# .##.",
        '1' => ".#. ##. .#. .#. ###",
        '2' => "### ..# ### #.. ###",
        '3' => "### ..# .## ..# ###",
        '4' => "#.# #.# ### ..# ..#",
        '5' => "### #.. ### ..# ###",
        '6' => "### #.. ### #.# ###",
        '7' => "### ..# ..# .#. .#.",
        '8' => "### #.# ### #.# ###",
        '9' => "### #.# ### ..# ###",
        '?' => "##. ..# .#. ... .#.",
        '!' => "# # # . #",
        ':' => ". # . # .",
        '\'' => "# # . . .",
        '-' => "... ... ### ... ...",
        '+' => "... .#. ### .#. ...",
        _ => ".. .. .. .. ..",
    }
}

/// A glyph's width, and the gap after it.
fn advance(letter: char) -> f32 {
    if is_from_font(letter) {
        return TYPE_SIZE + 0.5;
    }
    glyph(letter).find(' ').unwrap_or(0) as f32 + 1.0
}

fn is_from_font(letter: char) -> bool {
    !letter.is_ascii()
}

/// Paints a letter in the cell at `pen`, several times over for bolder strokes.
fn paint_from_font(painter: &egui::Painter, pen: Pos2, letter: char, pixel: f32, color: Color32) {
    let lay_out = |letter: char| {
        painter.layout_no_wrap(
            letter.into(),
            FontId::proportional(TYPE_SIZE * pixel),
            color,
        )
    };
    // This one fills its square, so its middle is that of any other.
    let middle = lay_out('中').mesh_bounds.center().y;
    let galley = lay_out(letter);
    let corner = pen
        + vec2(
            (TYPE_SIZE * pixel - galley.size().x) / 2.0,
            2.5 * pixel - middle,
        );
    let weight = (pixel / 5.0).round().max(1.0);
    let rise = (pixel / 8.0).floor();
    for offset in [
        vec2(0.0, 0.0),
        vec2(-weight, 0.0),
        vec2(0.0, -rise),
        vec2(-weight, -rise),
    ] {
        painter.galley(corner + offset, galley.clone(), color);
    }
}

pub fn size(text: &str, pixel: f32) -> Vec2 {
    vec2(text.chars().map(advance).sum::<f32>() - 1.0, 5.0) * pixel
}

pub fn paint(
    painter: &egui::Painter,
    at: Pos2,
    align: Align2,
    text: &str,
    pixel: f32,
    color: Color32,
) {
    // Whole screen pixels keep the strokes even at any zoom. Mostly down, to stay inside `size`.
    let density = painter.pixels_per_point();
    let exact = pixel * density;
    let pixel = (exact + if exact < 2.0 { 0.5 } else { 0.25 })
        .floor()
        .max(1.0)
        / density;
    let origin = align.anchor_size(at, size(text, pixel)).min.round();
    for (offset, color) in [((pixel / 2.0).ceil(), theme::NIGHT), (0.0, color)] {
        let mut mesh = egui::Mesh::default();
        let mut pen = origin + Vec2::splat(offset);
        for letter in text.chars() {
            if is_from_font(letter) {
                paint_from_font(painter, pen, letter, pixel, color);
            }
            for (y, row) in glyph(letter).split(' ').enumerate() {
                for (x, _) in row.match_indices('#') {
                    let corner = pen + vec2(x as f32, y as f32) * pixel;
                    mesh.add_colored_rect(Rect::from_min_size(corner, Vec2::splat(pixel)), color);
                }
            }
            pen.x += advance(letter) * pixel;
        }
        painter.add(mesh);
    }
}

pub fn heading(ui: &mut egui::Ui, text: impl Borrow<Text>, pixel: f32, color: Color32) {
    let text = &ui.say(text);
    let (rect, _) =
        ui.allocate_exact_size(size(text, pixel) + vec2(0.0, pixel), egui::Sense::hover());
    paint(ui.painter(), rect.min, Align2::LEFT_TOP, text, pixel, color);
}
