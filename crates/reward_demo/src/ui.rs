//! The egui screens that every mode shares, and what they are built from.

mod belongings;
pub mod choice;
pub mod dialog;
pub mod flight;
pub mod floating;
pub mod hud;
pub mod lettering;
pub mod notice;
pub mod rarity;
pub mod reveal;
pub mod summary;
pub mod theme;
pub mod title;
pub mod widgets;

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiContexts, EguiInput, EguiPrimaryContextPass, PrimaryEguiContext,
    egui::{self, LayerId, Rect, Sense, Ui, UiBuilder},
};
use reward_inspector::Inspector;

use crate::{language::Language, mode::Screen};

/// The layout's size in points. A larger window scales it up.
pub const SIZE: egui::Vec2 = egui::vec2(1280.0, 720.0);
const SIDEBAR: f32 = 296.0;
/// Every screen fits a stage this narrow.
const LEAST_STAGE: f32 = 788.0;
/// The room that is made for the open inspector, with a margin on both sides.
const INSPECTOR: f32 = 516.0;
/// The least zoom while the inspector is open. In a small window, the game then runs past the edge.
const LEGIBLE_INSPECTOR: f32 = 0.8;

pub fn plugin(app: &mut App) {
    let playing = (Layer::Board, Layer::Fight, Layer::Dialog, Layer::Hud);
    app.configure_sets(
        EguiPrimaryContextPass,
        (
            Layer::Context,
            Layer::Setup,
            Layer::Title.run_if(in_state(Screen::Title)),
            playing.chain().run_if(in_state(Screen::Playing)),
            Layer::Overlay,
        )
            .chain(),
    )
    .init_resource::<Gui>()
    .add_systems(EguiPrimaryContextPass, speak.in_set(Layer::Setup))
    .add_plugins((
        flight::plugin,
        floating::plugin,
        hud::plugin,
        notice::plugin,
        summary::plugin,
        title::plugin,
    ));
}

/// Draws the screens in the window's egui context.
pub fn window_plugin(app: &mut App) {
    app.add_systems(Update, zoom)
        .add_systems(EguiPrimaryContextPass, attach.in_set(Layer::Context));
}

/// From the bottom up. All share egui's background layer, so windows such as the inspector lie on top.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layer {
    /// Gives the [`Gui`] its context.
    Context,
    Setup,
    Title,
    Board,
    Fight,
    Dialog,
    Hud,
    Overlay,
}

/// The context that screens draw in, and its division into a sidebar and a stage.
#[derive(Resource, Default)]
pub struct Gui {
    ctx: egui::Context,
    /// How far the inspector reaches, while it lies at the left edge.
    covered: f32,
}

impl Gui {
    pub fn ctx(&self) -> &egui::Context {
        &self.ctx
    }

    /// The part of the window that the inspector leaves to the game.
    pub fn area(&self) -> Rect {
        let least = egui::vec2(SIDEBAR + LEAST_STAGE, SIZE.y);
        let screen =
            Rect::from_min_size(egui::Pos2::ZERO, self.ctx.viewport_rect().size().max(least));
        let spare = screen.width() - SIDEBAR - LEAST_STAGE;
        screen.with_min_x(self.covered.min(spare).max(0.0))
    }

    pub fn sidebar(&self) -> Rect {
        let area = self.area();
        area.with_max_x(area.left() + SIDEBAR)
    }

    /// Where the map, fights and dialogs go.
    pub fn stage(&self) -> Rect {
        self.area().with_min_x(self.sidebar().right())
    }

    pub fn painter(&self) -> egui::Painter {
        self.ctx.layer_painter(LayerId::background())
    }

    pub fn ui(&self, id: &str, builder: UiBuilder) -> Ui {
        let mut ui = Ui::new(
            self.ctx.clone(),
            egui::Id::new(id),
            builder.layer_id(LayerId::background()),
        );
        theme::enlarge(ui.style_mut());
        ui
    }

    /// A `Ui` over `rect` that keeps the pointer from whatever was drawn before it.
    pub fn panel(&self, id: &str, rect: Rect) -> Ui {
        let ui = self.ui(id, UiBuilder::new().max_rect(rect));
        ui.interact(rect, ui.id().with("cover"), Sense::CLICK);
        ui
    }
}

fn attach(mut contexts: EguiContexts, mut gui: ResMut<Gui>, inspector: Res<Inspector>) {
    let at_the_edge = inspector.window_rect().filter(|rect| rect.left() < SIDEBAR);
    gui.covered = at_the_edge.map_or(0.0, |rect| rect.right() + 8.0);
    let Ok(ctx) = contexts.ctx_mut() else { return };
    if gui.ctx != *ctx {
        gui.ctx = ctx.clone();
        theme::apply(ctx);
    }
}

fn speak(gui: Res<Gui>, language: Res<Language>) {
    language.speak_in(gui.ctx());
}

/// Fits the layout to the window, and the open inspector beside it. This comes before egui's pass,
/// so that the inspector takes its first size from the zoomed screen.
fn zoom(
    context: Single<(&mut EguiContext, &mut EguiInput), With<PrimaryEguiContext>>,
    window: Single<&Window>,
    inspector: Res<Inspector>,
) {
    // Not the inspector's real width: a zoom that followed its edge would move it under the pointer.
    let (width, least) = match inspector.is_open() {
        true => (INSPECTOR + SIDEBAR + LEAST_STAGE, LEGIBLE_INSPECTOR),
        false => (SIZE.x, 0.25),
    };
    let zoom = (window.width() / width)
        .min(window.height() / SIZE.y)
        .max(least);
    // `set_zoom_factor` scales the last frame's screen, which is wrong for one frame after a resize,
    // and that frame would squeeze the inspector for good.
    let (mut context, mut input) = context.into_inner();
    context
        .get_mut()
        .options_mut(|options| options.zoom_factor = zoom);
    let size = egui::vec2(window.width(), window.height()) / zoom;
    if size.min_elem() >= 1.0 {
        input.screen_rect = Some(Rect::from_min_size(egui::Pos2::ZERO, size));
    }
}
