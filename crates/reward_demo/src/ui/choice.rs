//! A card-shaped button: a token, a ware, a service, a class or a card in the hand.

use bevy_egui::egui::{self, Align2, Color32, FontId, Key, Rect, Response, Sense, Ui, Vec2, vec2};

use super::{rarity::Rarity, reveal, theme, widgets};
use crate::language::{Say, Text, t};

const NUMBER_KEYS: [Key; 9] = [
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
];
const GAP: f32 = 10.0;

#[derive(Clone)]
pub struct Choice {
    pub icon: String,
    pub title: Text,
    /// What it does.
    pub lines: Vec<Text>,
    /// Fainter words under those.
    pub note: Text,
    /// A price or a tier, along the bottom.
    pub footer: Text,
    /// The accent, if none is given.
    pub footer_color: Option<Color32>,
    /// Action points and mana, as rows of icons in the top corner.
    pub cost: [i32; 2],
    pub accent: Color32,
    /// Its back has this one's colour.
    pub rarity: Rarity,
    /// Whether it lies face down, and shows only its rarity.
    pub face_down: bool,
    pub enabled: bool,
    pub selected: bool,
}

impl Choice {
    pub fn new(icon: impl Into<String>, title: Text) -> Self {
        Self {
            icon: icon.into(),
            title,
            lines: Vec::new(),
            note: Text::default(),
            footer: Text::default(),
            footer_color: None,
            cost: [0, 0],
            accent: theme::FAINT,
            rarity: Rarity::Common,
            face_down: false,
            enabled: true,
            selected: false,
        }
    }

    fn paint(&self, ui: &Ui, response: &Response, key: Option<usize>) {
        let rect = response.rect;
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::WidgetType::Button, self.enabled, ui.say(&self.title))
        });
        if self.face_down {
            return reveal::back(ui.painter(), rect, self.rarity.color());
        }
        let hovered = self.enabled && response.sense.senses_click() && response.hovered();
        let mut painter = ui.painter().clone();
        painter.multiply_opacity(if self.enabled { 1.0 } else { 0.65 });
        let fill = if hovered || self.selected {
            theme::HOVERED
        } else {
            theme::RAISED
        };
        let edge = match (self.selected, hovered) {
            (true, _) => theme::GOLD,
            (_, true) => theme::TEXT,
            _ => self.accent.gamma_multiply(0.8),
        };
        widgets::plate(&painter, rect, fill, edge);

        let large = rect.height() > 200.0;
        let (scale, font) = if large { (5.0, 15.0) } else { (3.0, 14.0) };
        let picture = rect
            .shrink(2.0)
            .with_max_y(rect.top() + scale * 14.0 + 16.0);
        painter.rect_filled(picture, 2, self.accent.gamma_multiply(0.14));
        widgets::sprite(
            &painter,
            &self.icon,
            picture.center(),
            scale,
            Color32::WHITE,
        );
        if let Some(key) = key {
            let at = rect.left_top() + vec2(9.0, 6.0);
            painter.text(
                at,
                Align2::LEFT_TOP,
                key,
                FontId::proportional(font),
                theme::GOLD,
            );
        }
        for (row, (icon, count)) in ["action", "mana"].into_iter().zip(self.cost).enumerate() {
            for pip in 0..count {
                let at =
                    rect.right_top() + vec2(-12.0 - pip as f32 * 11.0, 13.0 + row as f32 * 17.0);
                widgets::sprite(&painter, icon, at, 1.0, Color32::WHITE);
            }
        }

        let (title, gap) = if large {
            (font + 5.0, 8.0)
        } else {
            (font + 2.0, 3.0)
        };
        let heading = ui.say(&self.title);
        // A Chinese rule breaks after its occasion, which only a large card has room for.
        let line = |text: &Text| ui.say(text).replace('\n', if large { "\n" } else { "" });
        let body: Vec<_> = self
            .lines
            .iter()
            .map(line)
            .filter(|it| !it.is_empty())
            .collect();
        let body = body.join("\n");
        let note = ui.say(&self.note);
        let lines = [
            (
                &*heading,
                title,
                self.accent.lerp_to_gamma(Color32::WHITE, 0.4),
            ),
            (&body, font, theme::TEXT),
            (&note, font - 2.0, theme::FAINT),
        ];
        let foot = if self.footer.is_empty() { 4.0 } else { 27.0 };
        widgets::paragraphs(
            &painter,
            rect.with_min_y(picture.bottom() + 6.0)
                .with_max_y(rect.bottom() - foot),
            gap,
            &lines,
        );
        let at = rect.center_bottom() - vec2(0.0, 9.0);
        let color = if self.enabled {
            self.footer_color.unwrap_or(self.accent)
        } else {
            theme::RED
        };
        // One line, in smaller type on a card that is too narrow for it.
        let mut font = FontId::proportional(font + 1.0);
        let footer = ui.say(&self.footer);
        let line = painter.layout_no_wrap(footer.clone(), font.clone(), color);
        font.size = (font.size * (rect.width() - 16.0) / line.size().x)
            .floor()
            .clamp(8.0, font.size);
        painter.text(at, Align2::CENTER_BOTTOM, footer, font, color);
    }
}

/// Whether choices can be chosen, and how.
#[derive(Clone, Copy, PartialEq)]
pub enum Picking {
    /// They are only there to be read.
    Never,
    ByClick,
    /// Nine have number keys.
    ByClickOrKey,
}

fn show_all(
    ui: &Ui,
    choices: &[Choice],
    pick: Picking,
    first_with_key: usize,
    place: impl Fn(usize) -> Rect,
) -> Option<usize> {
    let mut chosen = None;
    for (index, choice) in choices.iter().enumerate() {
        let number = (index.checked_sub(first_with_key)).filter(|_| pick == Picking::ByClickOrKey);
        let key = number.and_then(|number| NUMBER_KEYS.get(number));
        let sense = if pick == Picking::Never {
            Sense::hover()
        } else {
            Sense::CLICK
        };
        let response = ui.interact(place(index), ui.id().with(("choice", index)), sense);
        choice.paint(ui, &response, key.and(number).map(|number| number + 1));
        if choice.enabled
            && (response.clicked() || key.is_some_and(|&key| widgets::pressed(ui.ctx(), key)))
        {
            chosen = Some(index);
        }
    }
    chosen
}

/// A centred row, narrowed to fit. Returns the one that was chosen.
pub fn row(ui: &mut Ui, choices: &[Choice], size: Vec2, pick: Picking) -> Option<usize> {
    let (line, _) = ui.allocate_exact_size(vec2(ui.available_width(), size.y), Sense::hover());
    let count = choices.len() as f32;
    let stride = (size.x + GAP).min((line.width() + GAP) / count);
    let start = line.center_top() - vec2((stride * count - GAP) / 2.0, 0.0);
    show_all(ui, choices, pick, 0, |index| {
        Rect::from_min_size(
            start + vec2(stride * index as f32, 0.0),
            vec2(stride - GAP, size.y),
        )
    })
}

/// As many rows as it takes, scrolling if they do not fit. Returns the one that was chosen.
pub fn grid(ui: &mut Ui, choices: &[Choice], size: Vec2, pick: Picking) -> Option<usize> {
    let lacks_keys = pick == Picking::ByClickOrKey && choices.len() > NUMBER_KEYS.len();
    if lacks_keys {
        widgets::aside(ui, t!("choice-move-keys"));
    }
    let contents = |ui: &mut Ui| {
        let stride = size + Vec2::splat(GAP);
        let columns = (((ui.available_width() + GAP) / stride.x) as usize).max(1);
        let height = stride.y * choices.len().div_ceil(columns).max(1) as f32 - GAP;
        let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        let start = area.center_top() - vec2((stride.x * columns as f32 - GAP) / 2.0, 0.0);
        let place = |index| {
            let cell = vec2((index % columns) as f32, (index / columns) as f32);
            Rect::from_min_size(start + cell * stride, size)
        };
        let first_with_key = match lacks_keys {
            true => move_keys(ui, choices.len(), columns, place),
            false => 0,
        };
        show_all(ui, choices, pick, first_with_key, place)
    };
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, contents)
        .inner
}

/// The first of `count` choices that has a number key. Up and Down move it by a row.
fn move_keys(ui: &Ui, count: usize, columns: usize, place: impl Fn(usize) -> Rect) -> usize {
    let id = ui.id().with(("row with keys", count));
    let before: usize = ui.data(|data| data.get_temp(id)).unwrap_or(0);
    let steps = |key| usize::from(widgets::pressed(ui.ctx(), key));
    let last = (count - NUMBER_KEYS.len()).div_ceil(columns);
    let row = (before + steps(Key::ArrowDown))
        .saturating_sub(steps(Key::ArrowUp))
        .min(last);
    if row != before {
        ui.data_mut(|data| data.insert_temp(id, row));
        ui.scroll_to_rect(place(row * columns), Some(egui::Align::Min));
    }
    row * columns
}
