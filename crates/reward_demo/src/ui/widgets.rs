//! The pieces that every screen is built from.

use std::{borrow::Borrow, sync::Arc};

use bevy_egui::egui::{
    self, Align, Align2, Color32, FontId, Galley, Key, Pos2, Rect, Response, RichText, Sense,
    Stroke, StrokeKind, TextFormat, Ui, Vec2, pos2, text::LayoutJob, vec2,
};

use super::{lettering, theme};
use crate::{
    art::{self, SPRITE, TILE, terrain::Look},
    font,
    grid::{Map, Tile},
    language::{Say, Text, t},
};

/// Whether `key` was just pressed, and not typed into a text box. One press serves one screen.
pub fn pressed(ctx: &egui::Context, key: Key) -> bool {
    let fresh = |event: &egui::Event| matches!(event, egui::Event::Key { key: down, pressed: true, repeat: false, .. } if *down == key);
    !ctx.text_edit_focused()
        && ctx.input_mut(|input| input.events.extract_if(.., |event| fresh(event)).count() > 0)
}

/// Fills the rest of a `Ui`. If the contents do not fit, a bar shows that, and Up and Down scroll too.
pub fn scrolling(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| {
            for (key, points) in [(Key::ArrowUp, 120.0), (Key::ArrowDown, -120.0)] {
                if pressed(ui.ctx(), key) {
                    ui.scroll_with_delta(vec2(0.0, points));
                }
            }
            contents(ui);
        });
}

pub fn sprite(painter: &egui::Painter, name: &str, center: Pos2, scale: f32, tint: Color32) {
    let rect = Rect::from_center_size(center.round(), Vec2::splat(SPRITE as f32 * scale));
    let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
    painter.image(art::texture(painter.ctx(), name), rect, whole, tint);
}

pub fn icon(ui: &mut Ui, name: &str, scale: f32) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(Vec2::splat(SPRITE as f32 * scale), Sense::hover());
    sprite(ui.painter(), name, rect.center(), scale, Color32::WHITE);
    response
}

/// An icon and a figure beside it, in a cell of the given width.
pub fn figure(
    ui: &mut Ui,
    icon: &str,
    text: impl Borrow<Text>,
    color: Color32,
    width: f32,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 28.0), Sense::hover());
    sprite(
        ui.painter(),
        icon,
        rect.left_center() + vec2(14.0, 0.0),
        2.0,
        Color32::WHITE,
    );
    let at = rect.left_center() + vec2(32.0, 0.0);
    ui.painter().text(
        at,
        Align2::LEFT_CENTER,
        ui.say(text),
        FontId::proportional(17.0),
        color,
    );
    response
}

/// Text with a dark edge, which reads over any picture.
pub fn outlined(painter: &egui::Painter, center: Pos2, text: &str, size: f32, color: Color32) {
    let galley = painter.layout_no_wrap(text.to_owned(), FontId::proportional(size), color);
    let corner = center - galley.size() / 2.0;
    let edge = Color32::from_black_alpha(color.a());
    for offset in [
        vec2(-1.0, -1.0),
        vec2(2.0, -1.0),
        vec2(-1.0, 1.5),
        vec2(2.0, 1.5),
    ] {
        painter.galley_with_override_text_color(corner + offset, galley.clone(), edge);
    }
    // Drawn twice, as the Latin typeface is a light one. Chinese strokes would run together.
    if !text.contains(font::is_cjk) {
        painter.galley(corner + vec2(1.0, 0.0), galley.clone(), color);
    }
    painter.galley(corner, galley, color);
}

/// Lays text out, in narrower rows if a row would begin with a Chinese stop or comma. egui breaks
/// Chinese after any character.
pub fn wrap(painter: &egui::Painter, mut job: LayoutJob) -> Arc<Galley> {
    const TRIES: usize = 4;
    const NARROWING: f32 = 8.0;
    let begins_badly = |galley: &Galley| {
        let mut initials = galley.rows.iter().filter_map(|row| row.glyphs.first());
        initials.any(|glyph| "。，、：；！？）%".contains(glyph.chr))
    };
    let mut galley = painter.layout_job(job.clone());
    for _ in 0..TRIES {
        if !begins_badly(&galley) {
            break;
        }
        job.wrap.max_width -= NARROWING;
        galley = painter.layout_job(job.clone());
    }
    galley
}

/// Centred lines, each with its size and colour, from the top of `rect` and wrapped inside it. The
/// type shrinks until they fit.
pub fn paragraphs(painter: &egui::Painter, rect: Rect, gap: f32, lines: &[(&str, f32, Color32)]) {
    const MOST_SHRINKING: f32 = 5.0;
    let lay_out = |shrinking: f32| -> Vec<_> {
        let lines = lines.iter().filter(|line| !line.0.is_empty());
        lines
            .map(|&(text, size, color)| {
                let format = TextFormat::simple(FontId::proportional(size - shrinking), color);
                let mut job = LayoutJob::single_section(text.to_owned(), format);
                job.wrap.max_width = rect.width() - 16.0;
                job.halign = Align::Center;
                wrap(painter, job)
            })
            .collect()
    };
    let mut shrinking = 0.0;
    let mut galleys = lay_out(shrinking);
    while shrinking < MOST_SHRINKING
        && galleys.iter().map(|it| it.size().y + gap).sum::<f32>() - gap > rect.height()
    {
        shrinking += 1.0;
        galleys = lay_out(shrinking);
    }
    let painter = painter.with_clip_rect(rect);
    let mut top = rect.top();
    for galley in galleys {
        let height = galley.size().y;
        painter.galley(pos2(rect.center().x, top), galley, theme::TEXT);
        top += height + gap;
    }
}

/// The heading of one part of a page.
pub fn heading(ui: &mut Ui, text: impl Borrow<Text>) {
    lettering::heading(ui, text, 3.0, theme::FAINT);
}

pub fn label(ui: &mut Ui, text: impl Borrow<Text>) {
    ui.label(ui.say(text));
}

pub fn faint(ui: &mut Ui, text: impl Borrow<Text>) {
    ui.label(RichText::new(ui.say(text)).weak());
}

/// A remark in small, faint type.
pub fn aside(ui: &mut Ui, text: impl Borrow<Text>) {
    ui.label(RichText::new(ui.say(text)).small().weak());
}

pub fn plate(painter: &egui::Painter, rect: Rect, fill: Color32, edge: Color32) {
    painter.rect(rect, 4, fill, Stroke::new(2.0, edge), StrokeKind::Inside);
}

pub fn paint_bar(
    painter: &egui::Painter,
    rect: Rect,
    share: f32,
    color: Color32,
    text: impl Borrow<Text>,
) {
    painter.rect(
        rect,
        3,
        theme::NIGHT,
        Stroke::new(1.0, theme::EDGE),
        StrokeKind::Inside,
    );
    let mut filled = rect.shrink(2.0);
    filled.set_width(filled.width() * share.clamp(0.0, 1.0));
    painter.rect_filled(filled, 2, color);
    painter.text(
        rect.center(),
        Align2::CENTER_CENTER,
        painter.say(text),
        FontId::proportional(14.0),
        Color32::WHITE,
    );
}

pub fn bar(ui: &mut Ui, share: f32, color: Color32, text: impl Borrow<Text>) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::hover());
    paint_bar(ui.painter(), rect, share, color, text);
}

pub fn key_name(key: Key) -> Text {
    match key {
        Key::Escape => Text::plain("Esc"),
        Key::Space => t!("key-space"),
        Key::Enter => t!("key-enter"),
        Key::ArrowLeft => t!("key-left"),
        Key::ArrowRight => t!("key-right"),
        _ => Text::plain(key.name()),
    }
}

/// A button that `key` presses too.
pub fn button(ui: &mut Ui, text: impl Borrow<Text>, key: Key, enabled: bool) -> bool {
    let name = RichText::new(ui.say(key_name(key))).small();
    let button = egui::Button::new((ui.say(text), name.color(theme::GOLD))).gap(10.0);
    let clicked = ui.add_enabled(enabled, button).clicked();
    enabled && (clicked || pressed(ui.ctx(), key))
}

/// A room seen close up, filling `rect`.
pub fn backdrop(painter: &egui::Painter, rect: Rect, look: Look, tint: Color32) {
    const SIZE: Tile = Tile::new(26, 16);
    const SCALE: f32 = 6.0;
    let texture = art::cached_texture(painter.ctx(), egui::Id::new(look), || {
        look.paint(&Map::hall(SIZE))
    });
    let tiles = vec2(SIZE.x as f32, SIZE.y as f32);
    let shown = rect.size() / (TILE as f32 * SCALE) / tiles;
    let shown = shown / (shown.max_elem() / 0.9).max(1.0);
    painter.image(
        texture,
        rect,
        Rect::from_min_size(pos2(0.5 - shown.x / 2.0, 0.0), shown),
        tint,
    );
}

/// A tooltip's first line, and the lines under it.
pub fn tip(ui: &mut Ui, title: &Text, lines: &[Text]) {
    theme::enlarge(ui.style_mut());
    ui.set_max_width(300.0);
    ui.label(RichText::new(ui.say(title)).size(17.0).color(theme::GOLD));
    for line in lines.iter().filter(|line| !line.is_empty()) {
        label(ui, line);
    }
}
