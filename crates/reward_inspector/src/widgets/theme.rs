//! The panel's colours and sizes. They apply inside the panel only, whatever the game's style is.

use bevy_egui::egui::{
    Color32, CornerRadius, FontId, Frame, Margin, RichText, Shadow, Spacing, Stroke, Style,
    TextStyle, Visuals, style::ScrollStyle, vec2,
};
use reward_core::RewardKind;

pub(crate) const BACKGROUND: Color32 = Color32::from_rgb(20, 22, 28);
pub(crate) const CARD: Color32 = Color32::from_rgb(29, 32, 41);
pub(crate) const LINE: Color32 = Color32::from_rgb(46, 51, 64);
pub(crate) const SELECTED: Color32 = Color32::from_rgb(43, 62, 96);
pub(crate) const BRIGHT: Color32 = Color32::from_rgb(245, 247, 252);
pub(crate) const TEXT: Color32 = Color32::from_rgb(212, 217, 228);
pub(crate) const WEAK: Color32 = Color32::from_rgb(146, 154, 172);
pub(crate) const ACCENT: Color32 = Color32::from_rgb(126, 178, 255);
pub(crate) const GOOD: Color32 = Color32::from_rgb(128, 212, 152);
pub(crate) const GOLD: Color32 = Color32::from_rgb(240, 198, 106);
pub(crate) const BAD: Color32 = Color32::from_rgb(250, 128, 124);
pub(crate) const RARE: Color32 = Color32::from_rgb(200, 162, 255);

pub(crate) const TEXT_SIZE: f32 = 13.0;

/// The colour that a kind of reward has in every tab.
pub(crate) fn kind_color(kind: RewardKind) -> Color32 {
    match kind {
        RewardKind::Currency => GOLD,
        RewardKind::Exp | RewardKind::Offer => ACCENT,
        RewardKind::Heal | RewardKind::HealPercent | RewardKind::Stat | RewardKind::StatPercent => {
            GOOD
        }
        RewardKind::Curio | RewardKind::Gear => RARE,
        _ => BRIGHT,
    }
}

/// Overrides the game's fonts, spacing and colours in the panel's own `style`.
pub(crate) fn apply(style: &mut Style) {
    style.override_font_id = None;
    style.override_text_style = None;
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(11.0)),
        (TextStyle::Body, FontId::proportional(TEXT_SIZE)),
        (TextStyle::Button, FontId::proportional(TEXT_SIZE)),
        (TextStyle::Heading, FontId::proportional(17.0)),
        (TextStyle::Monospace, FontId::monospace(11.5)),
    ]);
    style.interaction.selectable_labels = false;
    style.spacing = Spacing {
        item_spacing: vec2(6.0, 4.0),
        button_padding: vec2(8.0, 2.0),
        interact_size: vec2(40.0, 20.0),
        scroll: ScrollStyle::thin(),
        ..Spacing::default()
    };
    style.visuals = Visuals {
        weak_text_color: Some(WEAK),
        hyperlink_color: ACCENT,
        extreme_bg_color: Color32::from_rgb(13, 15, 19),
        faint_bg_color: CARD,
        warn_fg_color: GOLD,
        error_fg_color: BAD,
        ..Visuals::dark()
    };
    style.visuals.selection.bg_fill = SELECTED;
    style.visuals.selection.stroke.color = BRIGHT;
    let widgets = &mut style.visuals.widgets;
    widgets.noninteractive.bg_stroke.color = LINE;
    for (widget, fill, text) in [
        (&mut widgets.noninteractive, CARD, TEXT),
        (&mut widgets.inactive, LINE, TEXT),
        (&mut widgets.hovered, SELECTED, BRIGHT),
        (&mut widgets.active, SELECTED, BRIGHT),
        (&mut widgets.open, SELECTED, BRIGHT),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.fg_stroke.color = text;
        widget.corner_radius = CornerRadius::same(4);
    }
}

pub(crate) fn window_frame() -> Frame {
    let shadow = Shadow {
        offset: [0, 4],
        blur: 16,
        spread: 0,
        color: Color32::from_black_alpha(110),
    };
    (Frame::NONE.fill(BACKGROUND).corner_radius(8))
        .stroke(Stroke::new(1.0, LINE))
        .shadow(shadow)
}

pub(crate) fn title_frame() -> Frame {
    Frame::NONE
        .fill(CARD)
        .corner_radius(8)
        .inner_margin(Margin::symmetric(8, 3))
}

pub(crate) fn title(text: &str) -> RichText {
    RichText::new(text).size(TEXT_SIZE).color(WEAK)
}
