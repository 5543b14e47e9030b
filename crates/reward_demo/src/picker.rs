//! The picker: the screen of an open offer, from the token pool or from a table.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Key};
use reward_plugin::prelude::*;

use crate::{
    focus::{Attention, Focus},
    hero::Hero,
    ui::{
        Gui, Layer,
        choice::{Choice, Picking},
        dialog::Dialog,
        theme, widgets,
    },
};

pub fn plugin(app: &mut App) {
    app.add_observer(obey);
}

pub fn screen_plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(Layer::Dialog));
}

#[derive(Event, Clone, Copy)]
pub enum PickerInput {
    Pick(usize),
    Skip,
    Reroll,
}

fn obey(input: On<PickerInput>, attention: Attention, mut commands: Commands) {
    let Focus::Picker(offer) = attention.focus() else {
        return;
    };
    match *input {
        PickerInput::Pick(index) => commands.trigger(PickChoice::new(offer, index)),
        PickerInput::Skip => commands.trigger(SkipOffer::new(offer)),
        PickerInput::Reroll => commands.trigger(RerollOffer::new(offer)),
    }
}

fn draw(
    gui: Res<Gui>,
    attention: Attention,
    offers: Query<&Offer>,
    hero: Hero,
    pool: Res<TokenPool>,
    mut commands: Commands,
) {
    let Focus::Picker(offer) = attention.focus() else {
        return;
    };
    let Ok(offer) = offers.get(offer) else { return };
    let giver = offer.table().and_then(|table| hero.giver(table));
    let (icon, title, subtitle) = match (&giver, offer.table()) {
        (Some(giver), _) => (&*giver.icon, &*giver.title, giver.note.clone()),
        (None, Some(_)) => (
            "reward_node",
            "Choose one",
            "The others are lost.".to_owned(),
        ),
        (None, None) => (
            "reward_node",
            "Choose a token",
            format!(
                "{} tokens left. The one you take leaves the pool for good.",
                pool.remaining()
            ),
        ),
    };
    let faces: Vec<_> = offer
        .choices()
        .iter()
        .map(|choice| face(choice, &hero, &pool))
        .collect();
    let dialog = Dialog {
        icon,
        title,
        subtitle: &subtitle,
    };
    let (picked, mut buttons) = dialog.cards(&gui, &faces, 230.0, Picking::ByClickOrKey);
    if let Some(index) = picked {
        commands.trigger(PickerInput::Pick(index));
    }
    if widgets::button(&mut buttons, "Skip", Key::X, true) {
        commands.trigger(PickerInput::Skip);
    }
    let rerolls = hero.wallet().get(hero.tables.offers().reroll);
    if widgets::button(
        &mut buttons,
        &format!("Reroll ({rerolls} left)"),
        Key::R,
        rerolls > 0,
    ) {
        commands.trigger(PickerInput::Reroll);
    }
}

fn face(choice: &reward_plugin::offer::Choice, hero: &Hero, pool: &TokenPool) -> Choice {
    let mut parts = choice.rewards.iter().map(|reward| hero.describe(reward));
    let mut face = parts
        .next()
        .unwrap_or_else(|| Choice::new("unknown", "Nothing"));
    face.lines.extend(
        choice
            .rewards
            .first()
            .and_then(|reward| hero.change(reward)),
    );
    face.lines
        .extend(parts.map(|part| format!("and {}", part.title)));
    if let Some(token) = choice.token {
        let cell = pool.cells().iter().find(|cell| cell.token == token);
        let alike = cell.map_or(0, |cell| cell.count.saturating_sub(cell.taken));
        face.accent = theme::tier(token.tier.as_str());
        face.footer = format!(
            "{}, {alike} in the pool",
            token.tier.as_str().to_uppercase()
        );
    }
    face
}
