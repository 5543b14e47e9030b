//! A box over the stage, and the two kinds that hold a row of cards.

use bevy_egui::egui::{
    Align, Align2, Color32, FontId, Key, Layout, Rect, RichText, Ui, UiBuilder, Vec2, vec2,
};

use super::{
    Gui,
    choice::{self, Choice, Picking},
    lettering, theme,
    widgets::{self, plate, sprite},
};
use crate::language::{Say, Text, t};

const CARD_WIDTH: f32 = 210.0;

/// What a player can do at a counter.
pub enum AtCounter {
    Take(usize),
    Sell,
    Leave,
}

/// A box in the middle of the stage. It dims the stage and takes its clicks.
#[derive(Clone)]
pub struct Dialog<'a> {
    pub icon: &'a str,
    pub title: Text,
    pub subtitle: Text,
}

impl Dialog<'_> {
    /// Returns a `Ui` for the body, and one for a row of buttons that fills from the right.
    pub fn show(&self, gui: &Gui, size: Vec2) -> (Ui, Ui) {
        let veil = gui.panel("veil", gui.stage());
        let painter = veil.painter();
        painter.rect_filled(gui.stage(), 0, Color32::from_black_alpha(200));
        let size = size.min(gui.stage().shrink(8.0).size());
        let frame = Rect::from_center_size(gui.stage().center(), size);
        plate(painter, frame, theme::PANEL, theme::EDGE);
        let inner = frame.shrink(22.0);
        sprite(
            painter,
            self.icon,
            inner.min + vec2(28.0, 24.0),
            4.0,
            Color32::WHITE,
        );
        lettering::paint(
            painter,
            inner.min + vec2(70.0, 2.0),
            Align2::LEFT_TOP,
            &painter.say(&self.title),
            4.0,
            theme::GOLD,
        );
        let font = FontId::proportional(15.0);
        painter.text(
            inner.min + vec2(70.0, 32.0),
            Align2::LEFT_TOP,
            painter.say(&self.subtitle),
            font,
            theme::FAINT,
        );

        let body = inner
            .with_min_y(inner.top() + 70.0)
            .with_max_y(inner.bottom() - 46.0);
        let buttons = UiBuilder::new()
            .max_rect(inner.with_min_y(inner.bottom() - 34.0))
            .layout(Layout::right_to_left(Align::Center));
        (
            gui.ui("dialog", UiBuilder::new().max_rect(body)),
            gui.ui("buttons", buttons),
        )
    }

    /// A row of cards of this height. Returns the one that was chosen, and the row of buttons.
    pub fn cards(
        &self,
        gui: &Gui,
        faces: &[Choice],
        height: f32,
        pick: Picking,
    ) -> (Option<usize>, Ui) {
        let width = (faces.len() as f32 * (CARD_WIDTH + 10.0) + 34.0).clamp(694.0, 940.0);
        let (mut body, buttons) = self.show(gui, vec2(width, height + 170.0));
        if faces.is_empty() {
            let text = RichText::new(body.say(t!("dialog-empty")))
                .size(20.0)
                .weak();
            body.centered_and_justified(|ui| ui.label(text));
            return (None, buttons);
        }
        (
            choice::row(&mut body, faces, vec2(CARD_WIDTH, height), pick),
            buttons,
        )
    }

    /// Wares for a hero with this much gold, who `can_sell` something here or not.
    pub fn counter(
        &self,
        gui: &Gui,
        faces: &[Choice],
        gold: u64,
        can_sell: bool,
    ) -> Option<AtCounter> {
        let (taken, mut buttons) = self.cards(gui, faces, 310.0, Picking::ByClickOrKey);
        let left = dismiss(&mut buttons, t!("shop-leave"));
        let sells = can_sell && widgets::button(&mut buttons, t!("shop-sell"), Key::V, true);
        purse(&mut buttons, gold);
        (taken.map(AtCounter::Take))
            .or(sells.then_some(AtCounter::Sell))
            .or(left.then_some(AtCounter::Leave))
    }
}

/// Fills the rest of a row of buttons with the hero's gold.
pub fn purse(buttons: &mut Ui, gold: u64) {
    let rest = buttons.available_width();
    widgets::figure(buttons, "gold", t!("shop-purse", gold), theme::GOLD, rest);
}

/// A button that Space and Escape both press.
pub fn dismiss(buttons: &mut Ui, text: Text) -> bool {
    widgets::button(buttons, text, Key::Space, true) || widgets::pressed(buttons.ctx(), Key::Escape)
}
