//! Colours and egui's style.

use bevy_egui::egui::{self, Color32, CornerRadius, FontId, Stroke, TextStyle, vec2};

pub const NIGHT: Color32 = Color32::from_rgb(0x0d, 0x0b, 0x14);
pub const PANEL: Color32 = Color32::from_rgb(0x1b, 0x17, 0x28);
pub const RAISED: Color32 = Color32::from_rgb(0x29, 0x24, 0x3c);
pub const HOVERED: Color32 = Color32::from_rgb(0x3a, 0x33, 0x55);
pub const EDGE: Color32 = Color32::from_rgb(0x4d, 0x45, 0x6c);
pub const TEXT: Color32 = Color32::from_rgb(0xf0, 0xec, 0xe2);
pub const FAINT: Color32 = Color32::from_rgb(0xa8, 0xa2, 0xc0);
pub const GOLD: Color32 = Color32::from_rgb(0xff, 0xd8, 0x5a);
pub const RED: Color32 = Color32::from_rgb(0xff, 0x6b, 0x6b);
pub const BLOOD: Color32 = Color32::from_rgb(0xb8, 0x34, 0x48);
pub const ORANGE: Color32 = Color32::from_rgb(0xff, 0xa0, 0x4c);
pub const GREEN: Color32 = Color32::from_rgb(0x8f, 0xdc, 0x6a);
pub const BLUE: Color32 = Color32::from_rgb(0x6c, 0xb4, 0xff);
pub const PURPLE: Color32 = Color32::from_rgb(0xcc, 0x96, 0xff);
pub const VIOLET: Color32 = Color32::from_rgb(0x6f, 0x42, 0xa8);

pub const COMMON: Color32 = Color32::from_rgb(0xb0, 0xb8, 0xcd);

pub fn apply(ctx: &egui::Context) {
    ctx.set_theme(egui::Theme::Dark);
    // The game scales itself to the window.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.all_styles_mut(|style| {
        let visuals = &mut style.visuals;
        visuals.window_fill = PANEL;
        visuals.panel_fill = PANEL;
        visuals.extreme_bg_color = NIGHT;
        visuals.window_stroke = Stroke::new(1.0, EDGE);
        visuals.selection.bg_fill = VIOLET;
        visuals.selection.stroke = Stroke::new(1.0, TEXT);
        visuals.weak_text_color = Some(FAINT);
        let widgets = &mut visuals.widgets;
        for (widget, fill, edge) in [
            (&mut widgets.noninteractive, PANEL, EDGE),
            (&mut widgets.inactive, RAISED, EDGE),
            (&mut widgets.hovered, HOVERED, GOLD),
            (&mut widgets.active, VIOLET, GOLD),
            (&mut widgets.open, HOVERED, EDGE),
        ] {
            widget.bg_fill = fill;
            widget.weak_bg_fill = fill;
            widget.bg_stroke = Stroke::new(1.0, edge);
            widget.fg_stroke.color = TEXT;
            widget.corner_radius = CornerRadius::same(3);
        }
        style.interaction.tooltip_delay = 0.1;
        style.interaction.show_tooltips_only_when_still = false;
    });
}

/// The game's own panels use larger type than the inspector does.
pub fn enlarge(style: &mut egui::Style) {
    for (text, size) in [
        (TextStyle::Small, 13.0),
        (TextStyle::Body, 15.0),
        (TextStyle::Button, 16.0),
    ] {
        style.text_styles.insert(text, FontId::proportional(size));
    }
    style.spacing.item_spacing = vec2(8.0, 6.0);
    style.spacing.button_padding = vec2(14.0, 7.0);
    style.interaction.selectable_labels = false;
}
