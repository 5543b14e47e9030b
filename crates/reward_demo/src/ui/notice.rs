//! Word from outside the game: tables reloaded or broken, a save that cannot be read.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, RichText, vec2},
};

use super::{Gui, Layer, theme};
use crate::language::{Say, Text, t};

/// Seconds that good news stays up.
const BRIEFLY: f32 = 3.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Shown>()
        .add_observer(post)
        .add_systems(EguiPrimaryContextPass, draw.in_set(Layer::Overlay));
}

#[derive(Event, Clone)]
pub enum Notice {
    /// Shows nothing, but ends a notice of bad tables.
    Loaded,
    Reloaded,
    BadTables {
        title: Text,
        details: String,
    },
    BadSave {
        title: Text,
        details: String,
    },
}

/// The notice, and when it was posted.
#[derive(Resource, Default)]
struct Shown(Option<(Notice, f32)>);

fn post(notice: On<Notice>, time: Res<Time>, mut shown: ResMut<Shown>) {
    match *notice {
        Notice::Loaded => shown
            .0
            .take_if(|(old, _)| matches!(old, Notice::BadTables { .. })),
        _ => shown.0.replace((notice.clone(), time.elapsed_secs())),
    };
}

fn draw(gui: Res<Gui>, time: Res<Time>, mut shown: ResMut<Shown>) {
    let Some((notice, since)) = &shown.0 else {
        return;
    };
    let good = matches!(notice, Notice::Reloaded);
    let mut over = good && time.elapsed_secs() > since + BRIEFLY;
    let color = if good { theme::GREEN } else { theme::RED };
    let frame = egui::Frame::new()
        .fill(theme::PANEL)
        .stroke((2.0, color))
        .corner_radius(4)
        .inner_margin(12);
    let area = egui::Area::new(egui::Id::new(("notice", good))).order(egui::Order::Foreground);
    area.anchor(Align2::RIGHT_TOP, vec2(-12.0, 40.0))
        .show(gui.ctx(), |ui| {
            frame.show(ui, |ui| match notice {
                Notice::Loaded | Notice::Reloaded => {
                    ui.add(
                        egui::Label::new(
                            RichText::new(ui.say(t!("notice-reloaded")))
                                .size(16.0)
                                .color(color),
                        )
                        .extend(),
                    );
                }
                Notice::BadTables { title, details } | Notice::BadSave { title, details } => {
                    ui.set_width(700.0);
                    ui.horizontal(|ui| {
                        over = ui.button(ui.say(t!("notice-dismiss"))).clicked();
                        ui.label(RichText::new(ui.say(title)).size(16.0).color(color));
                    });
                    let scroll = egui::ScrollArea::both()
                        .max_height(220.0)
                        .min_scrolled_height(220.0)
                        .auto_shrink([false, true]);
                    scroll.show(ui, |ui| {
                        ui.add(
                            egui::Label::new(RichText::new(details.trim_end()).monospace())
                                .extend(),
                        )
                    });
                }
            });
        });
    if over {
        shown.0 = None;
    }
}
