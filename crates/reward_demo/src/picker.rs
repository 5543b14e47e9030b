//! The picker: the screen of an open offer, from the token pool or from a table.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Key};
use reward_plugin::prelude::*;

use crate::{
    focus::{Attention, Focus},
    hero::Hero,
    language::{Text, t},
    ui::{
        Gui, Layer,
        choice::{Choice, Picking},
        dialog::Dialog,
        rarity::Rarity,
        reveal, widgets,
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

/// What is too slow to work out about an offer in every frame.
#[derive(Default)]
struct Answers {
    offer: Option<Entity>,
    rerolls: u64,
    can_reroll: bool,
    chances: Vec<f64>,
}

fn draw(
    gui: Res<Gui>,
    attention: Attention,
    offers: Query<Ref<Offer>>,
    hero: Hero,
    pool: Res<TokenPool>,
    mut shows_odds: Local<bool>,
    mut answers: Local<Answers>,
    mut commands: Commands,
) {
    let Focus::Picker(entity) = attention.focus() else {
        return;
    };
    let Ok(offer) = offers.get(entity) else {
        return;
    };
    let rerolls = hero.wallet().get(hero.tables.offers().reroll);
    let is_same = answers.offer == Some(entity) && answers.rerolls == rerolls;
    if !is_same || offer.is_changed() || hero.tables.is_changed() {
        *answers = Answers {
            offer: Some(entity),
            rerolls,
            can_reroll: hero.rewards.preview(&RerollOffer::new(entity)).is_ok(),
            chances: chances(&offer, &hero),
        };
    }
    let giver = offer.table().and_then(|table| hero.giver(table));
    let (icon, title, subtitle) = match (&giver, offer.table()) {
        (Some(giver), _) => (&*giver.icon, giver.title.clone(), giver.note.clone()),
        (None, Some(_)) => ("reward_node", t!("offer-title"), t!("offer-subtitle")),
        (None, None) => (
            "reward_node",
            t!("offer-token-title"),
            t!("offer-token-subtitle", tokens = pool.remaining()),
        ),
    };
    let mut faces: Vec<_> = offer
        .choices()
        .iter()
        .map(|choice| face(choice, &hero, &pool))
        .collect();
    if *shows_odds {
        for (face, chance) in faces.iter_mut().zip(&answers.chances) {
            face.footer = t!(
                "offer-chance",
                percent = Text::plain(format!("{:.1}", chance * 100.0))
            );
        }
    }
    reveal::turn_over(gui.ctx(), "offer", &mut faces);
    let dialog = Dialog {
        icon,
        title,
        subtitle,
    };
    let (picked, mut buttons) = dialog.cards(&gui, &faces, 310.0, Picking::ByClickOrKey);
    if let Some(index) = picked {
        commands.trigger(PickerInput::Pick(index));
    }
    if widgets::button(&mut buttons, t!("offer-skip"), Key::X, true) {
        commands.trigger(PickerInput::Skip);
    }
    if widgets::button(
        &mut buttons,
        t!("offer-reroll", rerolls),
        Key::R,
        answers.can_reroll,
    ) {
        commands.trigger(PickerInput::Reroll);
    }
    let text = if *shows_odds {
        t!("offer-hide-odds")
    } else {
        t!("offer-odds")
    };
    *shows_odds ^= widgets::button(&mut buttons, text, Key::O, true);
}

/// For each choice, the chance that an offer like this one holds it, as the hero stands now.
fn chances(offer: &Offer, hero: &Hero) -> Vec<f64> {
    let Some(view) = hero.view() else {
        return Vec::new();
    };
    let choices = offer.choices().iter();
    let chances = match offer.table() {
        Some(table) => view.choice_odds(table).map(|odds| {
            let of = |reward: &Reward| odds.of(reward.subject()).map(|it| it.chance);
            choices
                .map(|choice| choice.rewards.first().and_then(of).unwrap_or(0.0))
                .collect()
        }),
        None => view.offer_odds().map(|odds| {
            let of = |token| {
                odds.cells
                    .iter()
                    .find(|it| it.of == token)
                    .map(|it| it.chance)
            };
            choices
                .map(|choice| choice.token.and_then(of).unwrap_or(0.0))
                .collect()
        }),
    };
    chances.unwrap_or_default()
}

fn face(choice: &reward_plugin::offer::Choice, hero: &Hero, pool: &TokenPool) -> Choice {
    let mut parts = choice.rewards.iter().map(|reward| hero.describe(reward));
    let mut face = parts
        .next()
        .unwrap_or_else(|| Choice::new("unknown", t!("offer-nothing")));
    face.lines
        .extend(parts.map(|part| t!("offer-also", reward = part.title)));
    if let Some(token) = choice.token {
        let cell = pool.cells().iter().find(|cell| cell.token == token);
        let alike = cell.map_or(0, |cell| cell.count.saturating_sub(cell.taken));
        face.rarity = Rarity::named(token.tier);
        face.accent = face.rarity.color();
        face.footer = t!("offer-token-tier", tier = tier_name(token.tier), alike);
    }
    face
}

pub fn tier_name(tier: Id) -> Text {
    Text::written(format_args!("tier.{tier}.name"), tier.as_str())
}
