//! The Chinese font of the feature `chinese_font`.

use bevy_egui::egui::{
    Context, FontData, FontFamily,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};

/// Makes Droid Sans Fallback the last fallback of both of egui's font families, from the next pass
/// on. It needs the feature `chinese_font`.
///
/// The panel calls this as it draws. Call it yourself if your own egui screens show Chinese before
/// the panel is opened. Further calls do nothing.
pub fn add_chinese_font(context: &Context) {
    let as_fallback = |family| InsertFontFamily {
        family,
        priority: FontPriority::Lowest,
    };
    context.add_font(FontInsert::new(
        "Droid Sans Fallback",
        FontData::from_static(reward_font::DROID_SANS_FALLBACK),
        Vec::from([FontFamily::Proportional, FontFamily::Monospace].map(as_fallback)),
    ));
}
