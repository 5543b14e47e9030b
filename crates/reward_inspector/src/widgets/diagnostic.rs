//! Draws the errors and warnings of a file.

use bevy_egui::egui::{Color32, FontId, RichText, TextFormat, Ui, text::LayoutJob};
use reward_core::diagnostic::{Diagnostic, Diagnostics, Escaped, Place, Severity};

use super::{card, theme};

pub(crate) fn draw_all(ui: &mut Ui, diagnostics: &Diagnostics) {
    for it in diagnostics.iter() {
        card(ui, |ui| draw(ui, it));
    }
    if diagnostics.omitted() > 0 {
        ui.weak(format!("And {} more.", diagnostics.omitted()));
    }
}

pub(crate) fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity == Severity::Error
}

pub(crate) fn color_of(diagnostic: &Diagnostic) -> Color32 {
    if is_error(diagnostic) {
        theme::BAD
    } else {
        theme::GOLD
    }
}

/// Draws the message, then an excerpt of each place with the faulty part underlined, then the help.
pub(crate) fn draw(ui: &mut Ui, diagnostic: &Diagnostic) {
    let color = color_of(diagnostic);
    ui.colored_label(color, &diagnostic.message);
    for place in diagnostic.place.iter().chain(&diagnostic.earlier) {
        let Place {
            file,
            line,
            column,
            excerpt,
            highlight,
            ..
        } = place;
        ui.label(
            RichText::new(format!("{}:{line}:{column}", Escaped(file)))
                .monospace()
                .weak(),
        );
        let plain = TextFormat::simple(FontId::monospace(11.5), theme::TEXT);
        let marked = TextFormat {
            color,
            underline: (1.0, color).into(),
            ..plain.clone()
        };
        let part = |range| excerpt.get(range).unwrap_or_default();
        let mut job = LayoutJob::default();
        job.append(part(0..highlight.start).trim_start(), 8.0, plain.clone());
        job.append(part(highlight.clone()), 0.0, marked);
        job.append(part(highlight.end..excerpt.len()), 0.0, plain);
        ui.label(job);
    }
    if let Some(help) = &diagnostic.help {
        ui.colored_label(theme::GOOD, help);
    }
}
