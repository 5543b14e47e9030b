//! Capitals five pixels high, for headings.

use bevy_egui::egui::{self, Align2, Color32, Pos2, Rect, Vec2, vec2};

use super::theme;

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
    glyph(letter).find(' ').unwrap_or(0) as f32 + 1.0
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
    let mut mesh = egui::Mesh::default();
    for (offset, color) in [((pixel / 2.0).ceil(), theme::NIGHT), (0.0, color)] {
        let mut pen = origin + Vec2::splat(offset);
        for letter in text.chars() {
            for (y, row) in glyph(letter).split(' ').enumerate() {
                for (x, _) in row.match_indices('#') {
                    let corner = pen + vec2(x as f32, y as f32) * pixel;
                    mesh.add_colored_rect(Rect::from_min_size(corner, Vec2::splat(pixel)), color);
                }
            }
            pen.x += advance(letter) * pixel;
        }
    }
    painter.add(mesh);
}

pub fn heading(ui: &mut egui::Ui, text: &str, pixel: f32, color: Color32) {
    let (rect, _) =
        ui.allocate_exact_size(size(text, pixel) + vec2(0.0, pixel), egui::Sense::hover());
    paint(ui.painter(), rect.min, Align2::LEFT_TOP, text, pixel, color);
}
