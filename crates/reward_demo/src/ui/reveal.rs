//! The moment before a reward is read: cards that lie face down in their rarity's colour, and rays of light.

use std::f32::consts::TAU;

use bevy_egui::egui::{self, Color32, Painter, Pos2, Rect, Vec2};

use super::{choice::Choice, theme, widgets};

/// Seconds until the first card turns.
const FIRST: f64 = 0.45;
/// Seconds between one card and the next.
const NEXT: f64 = 0.15;

/// A row of cards that is being shown.
#[derive(Clone, Copy)]
struct Showing {
    titles: egui::Id,
    since: f64,
    last_frame: u64,
}

/// Turns the cards of a `row` over one by one, from when they first show.
pub fn turn_over(ctx: &egui::Context, row: &str, faces: &mut [Choice]) {
    let now = ctx.input(|input| input.time);
    let frame = ctx.cumulative_frame_nr();
    let id = egui::Id::new(("reveal", row));
    let titles = faces.iter().fold(id, |id, face| id.with(&face.title));
    let since = ctx
        .data(|data| data.get_temp::<Showing>(id))
        .filter(|it| it.titles == titles && it.last_frame + 1 >= frame)
        .map_or(now, |it| it.since);
    ctx.data_mut(|data| {
        data.insert_temp(
            id,
            Showing {
                titles,
                since,
                last_frame: frame,
            },
        )
    });
    for (place, face) in faces.iter_mut().enumerate() {
        face.face_down = now - since < FIRST + NEXT * place as f64;
    }
}

/// The back of a card.
pub fn back(painter: &Painter, rect: Rect, rarity: Color32) {
    let now = painter.ctx().input(|input| input.time) as f32;
    widgets::plate(
        painter,
        rect,
        theme::RAISED.lerp_to_gamma(rarity, 0.25),
        rarity,
    );
    rays(
        &painter.with_clip_rect(rect),
        rect.center(),
        rect.height() * 0.6,
        rarity,
        now,
    );
    widgets::sprite(painter, "star", rect.center(), 4.0, Color32::WHITE);
}

/// A wheel of light that turns with `now`.
pub fn rays(painter: &Painter, center: Pos2, radius: f32, color: Color32, now: f32) {
    const RAYS: u32 = 12;
    let mut mesh = egui::Mesh::default();
    for ray in 0..RAYS {
        let angle = now * 0.6 + TAU * ray as f32 / RAYS as f32;
        mesh.colored_vertex(center, color.gamma_multiply(0.8));
        for edge in [angle, angle + TAU / RAYS as f32 / 2.0] {
            mesh.colored_vertex(center + Vec2::angled(edge) * radius, Color32::TRANSPARENT);
        }
        mesh.add_triangle(ray * 3, ray * 3 + 1, ray * 3 + 2);
    }
    painter.add(mesh);
}
